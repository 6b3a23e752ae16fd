"""Loops whose end does not meet their start."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from tweenlet._model import routes
from tweenlet._model.clips import Clip, TimedClip, Track
from tweenlet._model.keys import PhysicsKey
from tweenlet._model.roles import distances, full_turn

from .finding import Finding

# As shares of a track's range: a gap that no one would see, and one so small that the ends were meant to meet.
_UNSEEN = 0.002
_NEAR_MISS = 0.03


def check(clip: Clip, loop: bool, *, is_of_layer: bool) -> Iterator[Finding]:
    """A clip that was baked for a layer's node ends wherever its scene does, so a near miss means nothing."""
    loops = loop or (isinstance(clip, TimedClip) and clip.loops)
    for track in clip.tracks if loops or not is_of_layer else ():
        turn = math.tau if is_of_layer and track.name == "rotation" else full_turn(track)
        faults = _timed(clip, track, loops, turn) if isinstance(clip, TimedClip) else _physics(track)
        yield from (Finding("loop-seam", clip.name, track.name, time, message) for time, message in faults)


def _timed(clip: TimedClip, track: Track, loops: bool, turn: float | None) -> Iterator[tuple[float, str]]:
    if track.kind in ("bool", "string") or all(getattr(key, "ease", None) == "hold" for key in track.keys[:-1]):
        return
    values = np.array([key.value for key in track.keys], dtype=np.float64).reshape(len(track.keys), -1)
    gap, size = float(distances(track, values[0], values[-1])), np.ptp(values, axis=0).max()
    if turn:
        gap = abs(math.remainder(gap, turn))
    if gap > max(_UNSEEN * size, 1e-5 * np.abs(values).max(), 1e-6) and (loops or gap < _NEAR_MISS * size):
        verb = "jumps" if loops else "would jump"
        yield clip.duration, f"it ends {gap:.3g} from where it starts, and {verb} by that much as it loops"


def _physics(track: Track) -> Iterator[tuple[float, str]]:
    """The key that a loop lands on does not arrive again, and a smooth one a step later has no time to pull."""
    keys = routes.physics_keys(track)
    by_time = {key.time: key for key in keys}
    for key in keys:
        if key.jump is None or key.jump >= key.time:
            continue
        if skipped := by_time.get(key.jump):
            lost = " and ".join([*_value_lost(track, key, skipped), *_effects_lost(track, key, skipped)])
            if lost:
                yield (
                    key.time,
                    f"the jump skips the key at {skipped.time}, so later laps {lost}; jump a step further back",
                )
        elif (soft := by_time.get(key.jump + 1)) and soft.mode == "smooth":
            for lost in _value_lost(track, key, soft):
                yield key.time, f"the key at {soft.time} is smooth, so later laps {lost}; make it discrete"


def _value_lost(track: Track, last: PhysicsKey, first: PhysicsKey) -> Iterator[str]:
    following = routes.key_after(track, first.time)
    if {last.mode, following.mode} <= {"linear", "discrete"} and first.value != last.value:
        yield f"start from {last.value!r} and not {first.value!r}"


def _effects_lost(track: Track, last: PhysicsKey, first: PhysicsKey) -> Iterator[str]:
    if first.speed is not None and last.speed is None and routes.key_after(track, first.time).mode != "linear":
        yield "lack its speed"
    if first.action and not routes.stops(first) and first.action != last.action:
        yield f"lack its {first.action.name}"
