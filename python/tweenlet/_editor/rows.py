"""The timeline's strips and rows."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from tweenlet._model import routes
from tweenlet._model.clips import Clip, PhysicsClip, Track
from tweenlet._model.keys import Key, PhysicsKey, Scalar
from tweenlet._model.times import STEPS_PER_SECOND, seconds_of
from tweenlet._model.traces import Array, Trace
from tweenlet._native import TICKS_PER_SECOND
from tweenlet._pipeline.view.graphs import levels_of, numbers
from tweenlet.edit._handles import handles_of
from tweenlet.edit._parts import cues_of, duration_of
from tweenlet.edit._refs import CueRef, LabelRef

from . import action_text
from .intents import kind_of_clip
from .messages import Curve, Extra, Fan, Handle, Mark, Row, Strip
from .state import State
from .wire import floats

# The most samples of a timed track, and of each of its curves in a row and in a graph.
_SAMPLES_PER_TRACK, _SAMPLES_PER_KEY = 4000, (16, 64)
_FAN_STEPS, _FAN_CURVES, _FAN_STARTS = 120, 60, 3600


@dataclass
class _Known:
    """What has been worked out for one list of keys, which it keeps alive so that its `id` stays its own."""

    keys: object
    trace: Trace
    rows: dict[object, Row] = field(default_factory=dict)


class Traces:
    """Has the core play only the tracks that have changed."""

    def __init__(self) -> None:
        self._known: dict[object, _Known] = {}
        self._used: dict[object, _Known] = {}

    def of(self, clip: Clip, scalar: Scalar) -> dict[str, Trace]:
        return {name: known.trace for name, known in self._of(clip, scalar).items()}

    def rows(
        self, clip: Clip, scalar: Scalar, *, faint: Scalar | None, graphs: Sequence[str], dimmed: frozenset[object]
    ) -> Iterator[tuple[str, Row]]:
        """A row that has not changed is the same object as before. `dimmed` has the identities of keys."""
        others = self.of(clip, faint) if faint else {}
        for name, known in self._of(clip, scalar).items():
            ident = row_id(clip.name, name)
            if (look := (faint, ident in graphs, dimmed)) not in known.rows:
                known.rows = {look: _row(known.trace, others.get(name), ident in graphs, dimmed)}
            yield ident, known.rows[look]

    def forget_unused(self) -> None:
        self._known, self._used = self._used, {}

    def _of(self, clip: Clip, scalar: Scalar) -> dict[str, _Known]:
        shared = (clip.name, scalar, *((clip.smoothing, *clip.labels.items()) if isinstance(clip, PhysicsClip) else ()))
        wanted = {track.name: (id(track.keys), track.name, track.kind, shared) for track in clip.tracks}
        if missing := [track for track in clip.tracks if wanted[track.name] not in self._known]:
            for track in clip.replace(tracks=missing).tracks:
                self._known[wanted[track.name]] = _Known(track.keys, Trace(track, scalar))
        self._used |= {each: self._known[each] for each in wanted.values()}
        return {name: self._known[each] for name, each in wanted.items()}


def row_id(clip: str, track: str) -> str:
    return f"{len(clip)}:{clip}:{track}"


def strips(state: State) -> list[Strip]:
    players: dict[str | None, dict[str, None]] = {}
    for member in state.members:
        players.setdefault(member.clip, {})[member.name] = None
    return [
        {
            "clip": clip.name,
            "title": ", ".join(filter(None, players.get(clip.name, ()))) or clip.name,
            "kind": kind_of_clip(clip),
            "end": seconds_of(clip, duration_of(clip)),
            "marks": list(_marks(clip)),
            "rows": [row_id(clip.name, track.name) for track in clip.tracks],
        }
        for clip in state.shown
    ]


def unreached(clips: Iterable[Clip]) -> frozenset[object]:
    """The identities of the keys that a jump or a stop cuts off, and that no label leads to."""
    found: set[object] = set()
    for clip in clips:
        keys = (key for track in clip.tracks for key in track.keys)
        if any(isinstance(key, PhysicsKey) and (key.jump is not None or key.action) for key in keys):
            reach = routes.reach(clip)
            pairs = (pair for track in clip.tracks for pair in zip(track.keys, reach[track.name], strict=True))
            found.update(key._identity for key, verdict in pairs if verdict != "reached")
    return frozenset(found)


def fan(trace: Trace, label: str, marker: float) -> Fan | None:
    """From each frame between the labels on either side of the marker."""
    step, times = round(marker * STEPS_PER_SECOND), [int(time) for time in trace.clip.labels.values()]
    first = max((time for time in times if time <= step), default=0)
    stop = min((time for time in times if time > step), default=first + _FAN_STARTS)
    values = trace.interruptions(first, min(stop, first + _FAN_STARTS), label, _FAN_STEPS)
    if not len(values):
        return None
    worst = np.abs(values - np.median(values, axis=0)).max(axis=1).argmax()
    chosen = [worst, values.max(axis=1).argmax(), values.min(axis=1).argmin()]
    chosen += np.linspace(0, len(values) - 1, min(len(values), _FAN_CURVES)).astype(np.intp).tolist()
    seconds = floats((trace.clip.labels[label] + np.arange(_FAN_STEPS)) / STEPS_PER_SECOND)
    curves: list[Curve] = [{"times": seconds, "values": floats(values[index])} for index in dict.fromkeys(chosen)]
    return {"curves": curves, "low": float(values.min()), "high": float(values.max())}


def _marks(clip: Clip) -> Iterator[Mark]:
    for name, time in clip.labels.items():
        yield {"ref": LabelRef(clip.name, name), "name": name, "time": seconds_of(clip, time)}
    for index, (name, time) in enumerate(cues_of(clip)):
        yield {"ref": CueRef(clip.name, index), "name": name, "time": time}


def _row(trace: Trace, faint: Trace | None, is_graph: bool, dimmed: frozenset[object]) -> Row:
    track, levels = trace.track, levels_of(trace.track)
    unit = STEPS_PER_SECOND if isinstance(trace.clip, PhysicsClip) else 1
    return {
        "clip": trace.clip.name,
        "track": track.name,
        "kind": track.kind,
        "width": track.width,
        "levels": [each if isinstance(each, str) else json.dumps(each) for each in levels],
        "times": [key.time / unit for key in track.keys],
        "values": floats([numbers(key.value, levels) if levels else key.value for key in track.keys]),
        "hows": [_how(key) for key in track.keys],
        "extras": list(_extras(track)),
        "dimmed": [index for index, key in enumerate(track.keys) if key._identity in dimmed] if dimmed else [],
        "curves": list(_curves(trace, levels, is_graph)),
        "faint": list(_curves(faint, levels, is_graph)) if faint and not levels else [],
        "handles": list(_handles(track)) if is_graph else [],
    }


def _how(key: Key | PhysicsKey) -> str:
    if isinstance(key, PhysicsKey):
        return key.mode
    return key.ease if isinstance(key.ease, str) else "handles"


def _extras(track: Track) -> Iterator[Extra]:
    for index, key in enumerate(track.keys):
        if isinstance(key, PhysicsKey) and (key.jump is not None or key.shift or key.action):
            yield {
                "index": index,
                "jump": None if key.jump is None else key.jump / STEPS_PER_SECOND,
                "shift": (key.shift or 0) / STEPS_PER_SECOND,
                "action": action_text.text_of(key.action) if key.action else None,
                "stops": routes.stops(key),
            }


def _curves(trace: Trace, levels: Sequence[bool | str], is_graph: bool) -> Iterator[Curve]:
    if isinstance(trace.clip, PhysicsClip):
        runs = [(np.arange(start, start + len(values)) / STEPS_PER_SECOND, values) for start, values in trace.runs]
    else:
        runs = [(times := _sample_times(trace.track, _SAMPLES_PER_KEY[is_graph]), trace.sample(times))]
    for times, values in runs:
        if trace.track.kind == "string":
            places = {level: place for place, level in enumerate(levels)}
            values = np.array([places.get(text, 0) for text in trace.strings])[values.astype(np.intp)]
        yield {"times": floats(times), "values": floats(values)}


def _sample_times(track: Track, most: int) -> Array:
    """From 0, through each curve, to just before the next key, where the value may leap."""
    keys = np.array([key.time for key in track.keys], dtype=np.float64)
    count = min(max(_SAMPLES_PER_TRACK // len(keys), 2), most)
    spans = np.maximum(keys[1:] - keys[:-1] - 1 / TICKS_PER_SECOND, 0)
    return np.concatenate(
        [[0], (keys[:-1, None] + spans[:, None] * (np.arange(count) / (count - 1))).ravel(), keys[-1:]]
    )


def _handles(track: Track) -> Iterator[Handle]:
    for index, (key, after) in enumerate(zip(track.keys, track.keys[1:], strict=False)):
        span = after.time - key.time
        for component, (t1, v1, t2, v2) in enumerate((span and handles_of(track, index)) or ()):
            yield {"index": index, "component": component, "side": "leave", "time": key.time + t1 * span, "value": v1}
            yield {"index": index, "component": component, "side": "arrive", "time": key.time + t2 * span, "value": v2}
