"""A clip counts in steps or in seconds. Ticks count both exactly, so times are compared and shifted in those."""

from __future__ import annotations

import math
from functools import lru_cache

from tweenlet._native import TICKS_PER_SECOND, Error

from .clips import Clip, PhysicsClip

STEPS_PER_SECOND = 60
TICKS_PER_STEP = TICKS_PER_SECOND // STEPS_PER_SECOND


def to_ticks(seconds: float) -> int:
    try:
        return math.floor(seconds * TICKS_PER_SECOND + 0.5)
    except (OverflowError, ValueError):
        raise Error(f"a time must be finite, got {seconds}") from None


def ticks_of(clip: Clip, time: float) -> int:
    return int(time) * TICKS_PER_STEP if isinstance(clip, PhysicsClip) else to_ticks(time)


def seconds_of(clip: Clip, time: float) -> float:
    return time / STEPS_PER_SECOND if isinstance(clip, PhysicsClip) else time


def time_at(clip: Clip, ticks: float) -> float:
    """The nearest step, or the shortest decimal that gives the nearest tick, as that is what a file will say."""
    if isinstance(clip, PhysicsClip):
        return math.floor(ticks / TICKS_PER_STEP + 0.5)
    return _shortest(math.floor(ticks + 0.5))


@lru_cache(maxsize=1 << 16)
def _shortest(ticks: int) -> float:
    seconds = ticks / TICKS_PER_SECOND
    # A tick is longer than 0.00001 s.
    return next((each for digits in range(5) if to_ticks(each := round(seconds, digits)) == ticks), round(seconds, 5))


def time_near(clip: Clip, seconds: float) -> float:
    return time_at(clip, to_ticks(seconds))
