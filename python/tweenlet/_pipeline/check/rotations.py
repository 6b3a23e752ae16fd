"""Rotations that may turn the other way than was meant."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tweenlet._model.clips import Clip, Track
from tweenlet._model.keys import Key, PhysicsKey
from tweenlet._model.roles import full_turn

from .finding import Finding

# Rounding to Q16.16 can change the sign of a dot product this small.
_AMBIGUOUS = 1e-4


def check(clip: Clip) -> Iterator[Finding]:
    for track in clip.tracks:
        faults = _quaternions(track) if track.kind == "rotation" else _angles(track)
        yield from (Finding("rotation-flip", clip.name, track.name, time, message) for time, message in faults)


def _quaternions(track: Track) -> Iterator[tuple[float, str]]:
    for key, following in pairwise(track.keys):
        if not (isinstance(key, Key) and _moves(key, following)):
            continue
        dot = np.dot(np.array(key.value), np.array(following.value))
        if isinstance(key.ease, str) and abs(dot) < _AMBIGUOUS:
            yield key.time, "the next key is half a turn away, so rounding picks the direction; add a key between"
        elif not isinstance(key.ease, str) and dot < 0:
            yield key.time, "the next key has the opposite sign, so the cubic turns the long way round"


def _angles(track: Track) -> Iterator[tuple[float, str]]:
    """An angle that wraps takes one long step against the short steps on either side."""
    if (turn := full_turn(track)) is None:
        return
    steps = np.diff(np.array([key.value for key in track.keys], dtype=np.float64)) / turn
    for index in np.flatnonzero((np.abs(steps) > 0.75) & (np.abs(steps) < 0.999)):
        key, following = track.keys[index : index + 2]
        beside = -np.sign(steps[index]) * np.concatenate([steps[:index][-1:], steps[index + 1 :][:1]])
        if _moves(key, following) and len(beside) and ((beside > 0) & (beside < 0.25)).all():
            yield key.time, f"the angle wraps from {key.value:g} to {following.value:g}, and so spins back the long way"


def _moves(key: Key | PhysicsKey, following: Key | PhysicsKey) -> bool:
    if isinstance(following, PhysicsKey):
        return following.mode != "discrete"
    return isinstance(key, Key) and key.ease != "hold" and following.time > key.time
