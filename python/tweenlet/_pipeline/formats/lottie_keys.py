"""One Lottie property's keyframes, as keys."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from tweenlet._model.keys import Bezier, Key
from tweenlet._model.math import ease
from tweenlet._native import TICKS_PER_SECOND, ticks

from ..reduce.probes import Numbers, Ticks
from ..reduce.trace import trace
from .place import Place
from .timed import LARGEST, check_time

Point = tuple[float, ...]
Handles = tuple[float, float, float, float]

_LINEAR: Handles = (0, 0, 1, 1)
# How far, in the file's units, keys that stand in for a curve may stray from it.
_TOLERANCE = 0.02
_ARC_STEPS = np.linspace(0, 1, 1025)


@dataclass(frozen=True)
class Timeline:
    """How frames become seconds."""

    rate: float
    origin: float

    def seconds(self, frame: float) -> float:
        return (frame - self.origin) / self.rate


@dataclass(frozen=True)
class Segment:
    """The way from one keyframe to the next. Times are in seconds, and may be negative."""

    start: float
    end: float
    first: Point
    last: Point
    easings: tuple[Handles, ...] | None
    """For each axis, or None for a hold."""
    path: tuple[Point, Point] | None
    """The inner points of the Bézier that the value follows, unless it goes straight."""

    @property
    def is_traced(self) -> bool:
        """Whether no one key can stand for it: it is curved, or cut by the start of the clip."""
        return bool(self.easings) and max(self.start, 0) < self.end and (self.path is not None or self.start < 0)


def segments(keyframes: list[Any], timeline: Timeline, within: Place) -> list[Segment]:
    """The last one takes no time, and holds the final value."""
    parsed: list[tuple[float, Point, dict[str, Any], Place]] = []
    for index, keyframe in enumerate(keyframes):
        place = within.at("key", index)
        fields = place.members(keyframe, "the key")
        time = timeline.seconds(place.number(fields.get("t"), "t"))
        check_time(abs(time), place)
        if not parsed:
            value = _point(fields.get("s"), "s", place)
        else:
            earlier_time, earlier_value, earlier, earlier_place = parsed[-1]
            if time < earlier_time:
                raise place.error(f"t falls from {earlier['t']:g} to {fields['t']:g}")
            # Older files give a segment's end as `e`, and their last key nothing but a time.
            value = _point(fields["s"], "s", place) if "s" in fields else _end(earlier, earlier_value, earlier_place)
            if len(value) != len(earlier_value):
                raise place.error(f"the value has {len(value)} numbers, but the one before has {len(earlier_value)}")
        parsed.append((time, value, fields, place))

    result = []
    for (start, first, fields, place), (end, last, _, _) in pairwise(parsed):
        easings = None if fields.get("h") else _easings(fields, len(first), place)
        result.append(Segment(start, end, first, last, easings, _path(fields, first, last, place) if easings else None))
    return [*result, Segment(time, time, value, value, None, None)]


def keys(segments: list[Segment]) -> Iterator[Key]:
    """Leaves out whatever comes before time 0."""
    for segment in segments:
        if segment.is_traced:
            yield from _traced(segment)
        elif segment.start >= 0 or segment.end > 0 or segment is segments[-1]:
            time = ticks(max(segment.start, 0), "the time") / TICKS_PER_SECOND
            yield Key(time, segment.first if len(segment.first) > 1 else segment.first[0], ease=_ease(segment))


def _point(value: object, what: str, place: Place) -> Point:
    numbers = tuple(place.number(each, what) for each in (value if isinstance(value, list) and value else [value]))
    if abs(largest := max(numbers, key=abs)) > LARGEST:
        raise place.mismatch(largest, what, "within ±2^40")
    return numbers


def _end(fields: dict[str, Any], value: Point, place: Place) -> Point:
    return value if fields.get("h") and "e" not in fields else _point(fields.get("e"), "the next key's s, or e,", place)


def _easings(fields: dict[str, Any], width: int, place: Place) -> tuple[Handles, ...]:
    if "o" not in fields and "i" not in fields:
        return (_LINEAR,) * width
    parts = [_point(place.members(fields.get(end), end).get(xy), f"{end}.{xy}", place) for end in "oi" for xy in "xy"]
    easings = []
    for axis in range(width):
        x1, y1, x2, y2 = (part[axis if axis < len(part) else 0] for part in parts)
        if not (0 <= x1 <= 1 and 0 <= x2 <= 1):
            place.warn("an easing handle lies outside the time between the keys, and is moved to its edge")
            x1, x2 = (min(max(x, 0), 1) for x in (x1, x2))
        easings.append(_LINEAR if (x1, x2) == (y1, y2) else (x1, y1, x2, y2))
    return tuple(easings)


def _path(fields: dict[str, Any], first: Point, last: Point, place: Place) -> tuple[Point, Point] | None:
    if not (fields.get("to") and fields.get("ti")):
        return None

    def handle(name: str, end: Point) -> Point:
        offsets = (*_point(fields[name], name, place), *[0.0] * len(end))
        return tuple(at + offset for at, offset in zip(end, offsets, strict=False))

    handles = handle("to", first), handle("ti", last)
    return None if all(_lies_between(point, first, last) for point in handles) else handles


def _lies_between(point: Point, first: Point, last: Point) -> bool:
    share = min(math.dist(first, point) / (math.dist(first, last) or 1), 1)
    return math.dist(point, [a + (b - a) * share for a, b in zip(first, last, strict=True)]) <= _TOLERANCE / 2


def _ease(segment: Segment) -> str | Bezier:
    if segment.easings is None:
        return "hold"
    axes = list(zip(segment.easings, segment.first, segment.last, strict=True))
    moving = {handles for handles, first, last in axes if first != last} or {_LINEAR}
    if len(moving) == 1:
        return _easing_text(moving.pop())
    return Bezier([(x1, a + (b - a) * y1, x2, a + (b - a) * y2) for (x1, y1, x2, y2), a, b in axes])


def _easing_text(handles: Handles) -> str:
    return "linear" if handles == _LINEAR else "cubic-bezier({:.9g}, {:.9g}, {:.9g}, {:.9g})".format(*handles)


def _traced(segment: Segment) -> list[Key]:
    easings = [_easing_text(handles) for handles in segment.easings or ()]
    points = np.array([segment.first, *(segment.path or ()), segment.last])
    along = _by_arc_length(points) if segment.path else None
    start, end = (math.floor(time * TICKS_PER_SECOND + 0.5) for time in (segment.start, segment.end))

    def values(at: Ticks) -> Numbers:
        shares = (at - start) / max(end - start, 1)
        if along:
            return along(ease(easings[0], shares))
        between: Numbers = points[0] + (points[1] - points[0]) * np.stack([ease(each, shares) for each in easings], 1)
        return between

    # Finer for small things, such as colours, and no finer than f32 can tell.
    extent = float(np.ptp(points, axis=0).max())
    tolerance = max(min(_TOLERANCE, 1e-3 * extent), 1e-5 * extent, 1e-9)
    return trace(values, max(start, 0), end, tolerance)


def _by_arc_length(points: Numbers) -> Callable[[Numbers], Numbers]:
    """The points of a cubic Bézier, by their share of its length. Shares past its ends stop there."""

    def at(t: Numbers) -> Numbers:
        rest = 1 - t
        return np.stack([rest**3, 3 * rest**2 * t, 3 * rest * t**2, t**3], axis=1) @ points

    lengths = np.concatenate([[0], np.linalg.norm(np.diff(at(_ARC_STEPS), axis=0), axis=1).cumsum()])
    return lambda shares: at(np.interp(shares * lengths[-1], lengths, _ARC_STEPS))
