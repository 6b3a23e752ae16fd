"""What there is to draw of a clip's tracks, for plots and previews alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

import numpy as np
from numpy.typing import NDArray

from tweenlet._model import routes
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.keys import Action, PhysicsKey, Scalar, Value
from tweenlet._native import TICKS_PER_SECOND
from tweenlet._runtime.simulation import Simulation, undisturbed

Array = NDArray[np.float64]

_EVEN_SAMPLES = 1200
_TICK = 1 / TICKS_PER_SECOND
# How long a graph goes on past the last key while something may still swing there, as a share of the whole.
_TAIL = 0.2
_LAPS = 2
_COMPONENTS = {"vector": "xyzw", "rotation": "xyzw", "color": "rgba"}


@dataclass(frozen=True)
class Curve:
    """Values, with a column for each component. A faint curve is a later lap, or lies behind a stop."""

    times: Array
    values: Array
    is_faint: bool = False


@dataclass(frozen=True)
class Point:
    """A key."""

    time: float
    values: Sequence[float]
    is_reached: bool
    jump: int | None
    action: str | None


@dataclass(frozen=True)
class Graph:
    """A track against its own clock. The values of a bool or a string are places in `levels`."""

    track: Track
    components: Sequence[str]
    levels: Sequence[bool | str]
    curves: Sequence[Curve]
    points: Sequence[Point]

    @property
    def limits(self) -> tuple[float, float]:
        """The lowest and the highest value to show, which differ. A runaway's later laps must not flatten the rest."""
        numbers = np.concatenate(
            [
                np.ravel([point.values for point in self.points]),
                *(c.values.ravel() for c in self.curves if not c.is_faint),
            ]
        )
        low, high = float(numbers.min()), float(numbers.max())
        if high - low <= 1e-6 * max(abs(low), abs(high)):
            return low - max(1, abs(low) / 10), high + max(1, abs(low) / 10)
        numbers = np.concatenate([numbers, *(curve.values.ravel() for curve in self.curves)])
        return max(float(numbers.min()), low - (high - low)), min(float(numbers.max()), high + (high - low))


@dataclass(frozen=True)
class Sheet:
    """A clip's graphs, which share an axis of time."""

    clip: Clip
    scalar: Scalar
    unit: str
    start: float
    end: float
    graphs: Sequence[Graph]

    @property
    def cues(self) -> Sequence[tuple[str, float]]:
        return self.clip.cues if isinstance(self.clip, TimedClip) else ()

    @property
    def description(self) -> str:
        clip = self.clip
        if isinstance(clip, TimedClip):
            return f"timed clip, {clip.duration:.4g} s{', loops' if clip.loops else ''}"
        return "physics clip, power {:g}, damp {:g}".format(*cast(PhysicsClip, clip).smoothing)


def sheet(clip: Clip, scalar: Scalar | None) -> Sheet:
    scalar = scalar or clip.bank.scalar or "f32"
    clip.bank.to_bytes(scalar=scalar)
    if isinstance(clip, TimedClip):
        end = clip.duration or 1
        graphs = [_graph(track, [sampled(track, sample_times(end, track), scalar)], None) for track in clip.tracks]
        return Sheet(clip, scalar, "seconds", 0, end, graphs)

    keys = [key for track in clip.tracks for key in routes.physics_keys(track)]
    jumps = [key.jump for key in keys if key.jump is not None]
    end = max([1, *clip.labels.values(), *(key.time for key in keys)])
    curves, reach = _physics_curves(clip, scalar, int(end + max(end * _TAIL, 30))), routes.reach(clip)
    swings = (curve for each in curves.values() for curve in each if not curve.is_faint and _moves_after(curve, end))
    end = max([end, *(curve.times[-1].item() for curve in swings)])
    graphs = [_graph(track, curves[track.name], reach[track.name]) for track in clip.tracks]
    return Sheet(clip, scalar, "steps of 1/60 s", max(min([0, *jumps]), -end), end, graphs)


def sample_times(end: float, *tracks: Track) -> Array:
    """Evenly spread times, with those of the keys, between them, and just before them, where a value may leap."""
    keys = np.unique([key.time for track in tracks for key in track.keys])
    times = [np.linspace(0, end, _EVEN_SAMPLES), keys, keys - _TICK, (keys[:-1] + keys[1:]) / 2]
    return np.unique(np.concatenate(times).clip(0, end))


def sampled(track: Track, times: Array, scalar: Scalar) -> Curve:
    values = track.sample(times, scalar=scalar)
    if levels := levels_of(track):
        places = {level: place for place, level in enumerate(levels)}
        values = np.array([places[value] for value in values.tolist()], dtype=np.float64)
    return Curve(times, values.reshape(len(times), -1))


def numbers(value: Value, levels: Sequence[bool | str]) -> Sequence[float]:
    if isinstance(value, bool | str):
        return [levels.index(value)]
    return value if isinstance(value, tuple) else [value]


def call(action: Action) -> str:
    arguments = ", ".join(f"{each:g}" if isinstance(each, float) else str(each) for each in action.arguments)
    return action.name.removeprefix("this.") + (f"({arguments})" if arguments else "")


def levels_of(track: Track) -> Sequence[bool | str]:
    if track.kind == "bool":
        return [False, True]
    return list(dict.fromkeys(key.value for key in track.keys if isinstance(key.value, str)))


def _graph(track: Track, curves: Sequence[Curve], reach: Sequence[routes.Reach] | None) -> Graph:
    levels, points = levels_of(track), []
    for index, key in enumerate(track.keys):
        jump, action = (key.jump, key.action) if isinstance(key, PhysicsKey) else (None, None)
        is_reached = reach is None or reach[index] == "reached"
        points.append(Point(key.time, numbers(key.value, levels), is_reached, jump, call(action) if action else None))
    return Graph(track, components_of(track), levels, curves, points)


def components_of(track: Track) -> list[str]:
    names = _COMPONENTS.get(track.kind, [""])
    return list(names[: track.width]) if track.width <= len(names) else list(map(str, range(track.width)))


def _moves_after(curve: Curve, time: float) -> bool:
    tail = curve.values[curve.times >= time]
    return len(tail) > 1 and bool(np.ptp(tail) > 0.01 * np.ptp(curve.values))


def _physics_curves(clip: Clip, scalar: Scalar, end: int) -> dict[str, list[Curve]]:
    """Each track as it plays from the start, and from each label as far as that is new."""
    drawn: list[set[int]] = [set() for _ in clip.tracks]
    curves: dict[str, list[Curve]] = {track.name: [] for track in clip.tracks}
    for label in routes.entries(clip):
        course = routes.course(clip, label)
        simulation = Simulation(clip, label, scalar, undisturbed)
        steps = list(simulation.steps(int(min(course.leaves + 1, max(2 * course.last_arrival, end) + 1))))
        for index, track in enumerate(clip.tracks):
            times = np.array([clocks[index] for clocks, _ in steps])
            values = np.array([values[index] for _, values in steps])
            if track.kind == "string":
                levels = levels_of(track)
                values = np.array([levels.index(simulation.strings[int(value)]) for value in values])
            pieces = _pieces(times, values, end, course.stops, drawn[index])
            curves[track.name] += (curve for curve in pieces if label is None or not curve.is_faint)
    return curves


def _pieces(times: Array, values: Array, end: int, stops: float, drawn: set[int]) -> Iterator[Curve]:
    """Splits a track's steps where its clock jumps, and where they begin or cease to be new."""
    is_faint = np.zeros(len(times), dtype=np.bool_)
    for step, time in enumerate(times.tolist()):
        is_faint[step] = step > stops or time in drawn
        if not is_faint[step]:
            drawn.add(time)
    jumps = np.diff(times) != 1
    edges = [0, *(np.flatnonzero(jumps | (is_faint[1:] != is_faint[:-1])) + 1).tolist(), len(times)]
    laps: Counter[float] = Counter()
    for first, stop in pairwise(edges):
        laps[times[first]] += 1
        part = slice(first - 1 if first and not jumps[first - 1] else first, stop)
        inside = times[part] <= end
        if inside.any() and laps[times[first]] <= _LAPS:
            yield Curve(times[part][inside], values[part][inside][:, None], bool(is_faint[first]))
