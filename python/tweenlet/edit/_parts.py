"""What every edit does to a clip's times and keys."""

from __future__ import annotations

import math
from collections.abc import Container, Iterable, Sequence
from itertools import chain, count
from typing import Any, TypeVar

from tweenlet import _native
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip
from tweenlet._model.keys import Key, PhysicsKey
from tweenlet._native import TICKS_PER_SECOND, Error

AnyClip = TypeVar("AnyClip", bound=Clip)
AnyKey = Key | PhysicsKey


def snapped(clip: Clip, time: float) -> float:
    """A time, or a difference of two, as the clip will hold it. Only snapped times can be compared."""
    if not math.isfinite(time):
        raise Error(f"{clip._place}: a time must be finite, got {time}")
    if not isinstance(clip, PhysicsClip):
        return math.copysign(_native.ticks(abs(time), "a time"), time) / TICKS_PER_SECOND + 0.0
    if time != int(time):
        raise Error(f"{clip._place}: a physics clip counts in whole steps, got {time}")
    return int(time)


def shifted(clip: Clip, key: AnyKey, by: float) -> AnyKey:
    """A key that much later. Its jump goes along, so a loop keeps its length."""
    if isinstance(key, PhysicsKey) and key.jump is not None:
        return key.replace(time=key.time + by, jump=key.jump + by)
    return key.replace(time=later(clip, key.time, by))


def later(clip: Clip, time: float, by: float) -> float:
    return snapped(clip, snapped(clip, time) + by)


def dropped_on(clip: Clip, keys: Iterable[AnyKey], dropped: Sequence[AnyKey]) -> list[AnyKey]:
    """Both sets of keys in order of time, without those that a dropped key lands on."""
    taken = {snapped(clip, key.time) for key in dropped}
    kept = [key for key in keys if snapped(clip, key.time) not in taken]
    return sorted([*kept, *dropped], key=lambda key: snapped(clip, key.time))


def cues_of(clip: Clip) -> Sequence[tuple[str, float]]:
    return clip.cues if isinstance(clip, TimedClip) else ()


def duration_of(clip: Clip) -> float:
    """A physics clip has no end, so its last key or label stands in."""
    if isinstance(clip, TimedClip):
        return clip.duration
    return max([0, *clip.labels.values(), *(track.keys[-1].time for track in clip.tracks)])


def require_names(clip: Clip, noun: str, names: Iterable[str], known: Iterable[str]) -> None:
    known = dict.fromkeys(known)
    for name in names:
        if name not in known:
            raise Error(f"{clip._place} has no {noun} {name!r}; there are: {', '.join(map(repr, known)) or 'none'}")


def revised(clip: AnyClip, **changes: Any) -> AnyClip:
    """The clip with those of these fields changed that it has."""
    if not isinstance(clip, TimedClip):
        return clip.replace(**{name: value for name, value in changes.items() if name not in ("cues", "duration")})
    # A clip that ended with its content goes on doing so, but is never shorter than it was set to be.
    stated = vars(clip).get("_stated_duration", 0) if has_implied_duration(clip) else clip.duration
    result = clip.replace(**{"duration": stated, **changes})
    if "duration" not in changes:
        vars(result)["_stated_duration"] = stated
    return result


def has_implied_duration(clip: TimedClip) -> bool:
    return clip.duration == clip._end_of_content


def edited(clip: AnyClip, **changes: Any) -> AnyClip:
    """`revised`, and checked by the core now, so that an error comes from the edit at fault."""
    result = revised(clip, **changes)
    result.bank.to_bytes()
    return result


def free_name(name: str, taken: Container[str], separator: str = "#") -> str:
    """The name itself if it is free, or else with a number."""
    numbered = (f"{name}{separator}{number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
