"""How a clip's compact tracks are grouped for the native writer, and which rig a clip is for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import Any

from tweenlet._native import Error

from .clips import Clip, Track
from .rigs import PARTS, Rig

# As for any other rotation, which is what a compact one is sampled and drawn as.
_MOST_OF_ROTATION = 2


def fits(track: Track, part: str) -> bool:
    """Whether its values suit that part of a joint."""
    if part == "weights":
        return track.kind in ("number", "vector")
    return track.kind == "rotation" if part == "rotation" else (track.kind, track.width) == ("vector", 3)


def rig_for(clip: Clip, rigs: Sequence[Rig]) -> Rig | None:
    """The rig that most of its tracks move. Of several, it is that of its compact tracks, or else of its own file."""

    def rank(rig: Rig) -> tuple[int, bool, bool]:
        moved = sum(rig._target(track.name) is not None for track in clip.tracks)
        is_of_one_file = bool(vars(rig).get("_sources", frozenset()) & vars(clip).get("_sources", frozenset()))
        return moved, any(track.rig and track.rig.name == rig.name for track in clip.tracks), is_of_one_file

    return next((rig for rig in sorted(rigs, key=rank, reverse=True)[:1] if rank(rig)[0]), None)


def groups(clip: Clip) -> list[dict[str, Any]]:
    """Those that have the same times share them."""
    found: dict[object, dict[str, Any]] = {}
    for track, rig in ((track, track.rig) for track in clip.tracks if track.rig):
        if fault := next(iter(_faults(track, rig)), None):
            raise Error(f"{clip._place}: track {track.name!r}: {fault}")
        times, holds = tuple(key.time for key in track.keys), getattr(track.keys[0], "ease", None) == "hold"
        group = found.setdefault(
            (rig.name, times, holds), {"rig": rig.name, "times": times, "holds": holds, "tracks": []}
        )
        values: Iterable[Sequence[float]] = (key.value for key in track.keys if isinstance(key.value, tuple))
        values = accumulate(values, _nearer) if track.kind == "rotation" and not holds else values
        group["tracks"].append((track.name, track.fraction_bits, [number for value in values for number in value]))
    return list(found.values())


def _nearer(before: Sequence[float], turn: Sequence[float]) -> Sequence[float]:
    """The rotation with the sign that makes the shorter arc, which the player does not look for among compact keys."""
    return [-each for each in turn] if sum(map(mul, before, turn)) < 0 else turn


def _faults(track: Track, rig: Rig) -> Iterable[str]:
    target = rig._target(track.name)
    if not target or target[1] not in PARTS:
        yield f"a compact track must be the translation, rotation or scale of a joint of its rig, {rig.name!r}"
    elif not fits(track, target[1]):
        yield f"a joint's {target[1]} must be {'a rotation' if target[1] == 'rotation' else 'a vector of 3'}"
    for index, key in enumerate(track.keys if track.kind == "rotation" else ()):
        if isinstance(key.value, tuple) and max(map(abs, key.value)) > _MOST_OF_ROTATION:
            yield f"key {index}: a rotation is a quaternion of length 1, got {key.value}"
    if {getattr(key, "ease", None) for key in track.keys[:-1] or track.keys} not in ({"linear"}, {"hold"}):
        yield "a compact track's keys must be all linear or all holds: edit its source, and compact that"
