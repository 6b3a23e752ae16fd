"""Cutting a clip down to a part of its time."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from tweenlet._model.clips import Clip, TimedClip, Track
from tweenlet._model.keys import Key, PhysicsKey, Value
from tweenlet._model.routes import entries, key_after, physics_keys
from tweenlet._model.times import STEPS_PER_SECOND
from tweenlet._native import TICKS_PER_SECOND, Error, ticks
from tweenlet._pipeline.reduce import reduce
from tweenlet._runtime.simulation import MAX_STEPS, Simulation, undisturbed

from ._parts import AnyClip, cues_of, duration_of, edited, later, shifted, snapped

# How closely the rest of a cut curve is matched, as a share of its range.
_FIT = 1e-4
_ROUNDING = 1e-6
_FIRST_SAMPLES = 257

Array = NDArray[np.float64]
Marks = list[tuple[str, float]]


def trim(clip: AnyClip, start: float = 0, end: float | None = None) -> AnyClip:
    """Keeps the motion from `start` to `end`, which by default is the clip's own, and moves it to time 0.

    Where a cut falls between keys, new keys carry the motion on. A jump to a time that is cut off goes to the cut.
    """
    length = duration_of(clip)
    start, end = snapped(clip, start), snapped(clip, length if end is None else end)
    if not 0 <= start <= min(end, snapped(clip, length)):
        raise Error(f"{clip._place} lasts from 0 to {length:g}, and cannot be trimmed to {start:g}..{end:g}")

    def inside(marks: Marks) -> Marks:
        return [(name, later(clip, time, -start)) for name, time in marks if start <= snapped(clip, time) <= end]

    marks = {"labels": dict(inside(list(clip.labels.items()))), "cues": inside(list(cues_of(clip)))}
    if isinstance(clip, TimedClip):
        tracks = [_timed_track(clip, track, start, end) for track in clip.tracks]
        return edited(clip, tracks=tracks, duration=later(clip, end, -start), **marks)
    return edited(clip, tracks=[_physics_track(clip, track, int(start), int(end)) for track in clip.tracks], **marks)


def _timed_track(clip: Clip, track: Track, start: float, end: float) -> Track:
    keys = [key.replace(time=snapped(clip, key.time)) for key in track.keys if isinstance(key, Key)]
    before, after = [key for key in keys if key.time < start], [key for key in keys if key.time > end]
    kept = keys[len(before) : len(keys) - len(after)]
    if not kept:
        kept = curve_part(track, before[-1], start, end) if before and after else [Key(start, _value(track, start))]
    else:
        if before and kept[0].time > start:
            kept[:0] = curve_part(track, before[-1], start, kept[0].time, arrival=kept[0].value)[:-1]
        if after and kept[-1].time < end:
            first, *rest = curve_part(track, kept[-1], kept[-1].time, end)
            kept[-1:] = [first._in_place_of(kept[-1]), *rest]
    return track.replace(keys=[shifted(clip, key, -start) for key in kept])


def curve_part(track: Track, key: Key, start: float, end: float, *, arrival: Value | None = None) -> list[Key]:
    """Keys from `start` to `end` that follow a part of the segment after `key`."""
    first = Key(start, key.value if start == key.time else _value(track, start), ease=key.ease)
    last = Key(end, _value(track, end) if arrival is None else arrival)
    if start == end:
        return [last]
    if key.ease in ("hold", "linear"):
        return [first, last]
    # The value at `end` itself may be that of a second key there.
    times, values, tolerance = _polyline(track, ticks(start, "start"), ticks(end, "end") - 1)
    dense = Track.from_arrays(track.name, times, values[:, 0] if track.kind == "number" else values, kind=track.kind)
    fitted, _ = reduce(dense.replace(keys=[*dense.keys, last]), tolerance)
    return [key for key in fitted.keys if isinstance(key, Key)]


def _polyline(track: Track, first_tick: int, last_tick: int) -> tuple[Array, Array, float]:
    """The times and values of points so close that straight lines between them stay within the tolerance returned."""

    def sample(at: Array) -> Array:
        return track.sample(at / TICKS_PER_SECOND).reshape(len(at), track.width)

    at = np.unique(np.linspace(first_tick, last_tick, _FIRST_SAMPLES).round())
    values = sample(at)
    tolerance = max(_FIT / 2 * np.ptp(values, axis=0).max(), _ROUNDING * np.abs(values).max())
    while True:
        middles = (at[:-1] + at[1:]) // 2
        found, share = sample(middles), ((middles - at[:-1]) / np.diff(at))[:, None]
        strays = np.abs(values[:-1] + share * np.diff(values, axis=0) - found).max(axis=1) > tolerance / 2
        if not strays.any():
            return at / TICKS_PER_SECOND, values, tolerance
        places = np.flatnonzero(strays) + 1
        at, values = np.insert(at, places, middles[strays]), np.insert(values, places, found[strays], axis=0)


def _value(track: Track, time: float) -> Value:
    value: Value = track.sample([time]).tolist()[0]
    return value


def _physics_track(clip: Clip, track: Track, start: int, end: int) -> Track:
    keys = physics_keys(track)
    kept = [key for key in keys if start <= key.time <= end]
    if start > keys[0].time:
        own = kept.pop(0) if kept and kept[0].time == start else PhysicsKey(start, keys[0].value)
        value, speed = _state(clip, track, start)
        kept.insert(0, own.replace(value=value, mode="discrete", gravity=None, rebound=None, speed=speed or None))
    ahead = key_after(track, end)
    if not kept:
        kept = [PhysicsKey(start, keys[0].value, mode="discrete")]
    elif kept[-1].time < end and ahead.mode != "discrete" and (end < ahead.time or _pulls_on(ahead, start)):
        value = _state(clip, track, end)[0] if ahead.mode == "linear" else ahead.value
        kept.append(PhysicsKey(end, value, mode=ahead.mode, gravity=ahead.gravity, rebound=ahead.rebound))
    return track.replace(keys=[shifted(clip, _jump_within(key, start, end), -start) for key in kept])


def _pulls_on(last: PhysicsKey, time: int) -> bool:
    """A smooth or bouncing last key goes on moving the value after its own time."""
    return last.time <= time and last.mode != "linear"


def _jump_within(key: PhysicsKey, start: int, end: int) -> PhysicsKey:
    if key.jump is None:
        return key
    # Just before the first key is a place of its own: that key then arrives again.
    return key.replace(jump=min(max(key.jump, start - 1) if start else key.jump, end))


def _state(clip: Clip, track: Track, time: int) -> tuple[Value, float]:
    """A track's value and its speed in units a step, when its clock first gets to `time`."""
    if time >= MAX_STEPS:
        raise Error(f"{clip._place}: a physics clip can be cut only within its first {MAX_STEPS:,} steps")
    alone = clip.replace(tracks=[track], labels={**clip.labels, "": time})
    # What lies behind a loop is entered by the nearest label before it, or else directly.
    for label in [None, *(label for label in reversed(entries(clip)[1:]) if label and clip.labels[label] <= time), ""]:
        simulation = Simulation(alone, label, "f32", undisturbed)
        if any(clock == time for (clock,), _ in simulation.steps(time + 1)):
            break
    channel = simulation.run[track.name]
    return channel.value, channel.velocity / STEPS_PER_SECOND
