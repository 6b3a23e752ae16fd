"""One property's keyframes, as a curve of frames."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any, NamedTuple

from ..allowance import LARGEST, check_time
from ..place import Place
from .curves import Curve, Point, Span
from .easing import LINEAR, Easing, along

# A path whose handles lie this near to the line between its keys, in pixels, is straight.
_STRAIGHT = 0.01
# Keys that are no more frames apart than this make a jump.
_INSTANT = 1e-9


class _Keyframe(NamedTuple):
    frame: float
    value: Point
    fields: dict[str, Any]
    place: Place


def are_keyframes(value: object) -> bool:
    """They are known by their shape, as early exporters did not mark them."""
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def curve_of(keyframes: list[Any], rate: float, place: Place) -> Curve:
    parsed = _parsed(keyframes, rate, place)
    # A point may come with or without its z, and a colour with or without its alpha.
    width = min(len(each.value) for each in parsed)
    parsed = [each._replace(value=each.value[:width]) if len(each.value) > width else each for each in parsed]
    spans = [_span(key, after) for key, after in pairwise(parsed) if after.frame - key.frame > _INSTANT]
    first, last = parsed[0], parsed[-1]
    return Curve.held(spans or [Span.still(last.frame, last.frame, last.value)], first.value, last.value)


def point(value: object, what: str, place: Place) -> Point:
    """Some exporters write a z of null."""
    numbers = value if isinstance(value, list) and value else [value]
    return tuple(bounded(each, what, place) for each in (numbers[:2] if numbers[2:] == [None] else numbers))


def bounded(value: object, what: str, place: Place) -> float:
    if abs(number := place.number(value, what)) > LARGEST:
        raise place.mismatch(number, what, "within ±2^40")
    return number


def _parsed(keyframes: list[Any], rate: float, within: Place) -> list[_Keyframe]:
    parsed: list[_Keyframe] = []
    for index, keyframe in enumerate(keyframes):
        place = within.at("key", index)
        fields = place.members(keyframe, "the key")
        frame = place.number(fields.get("t"), "t")
        check_time(abs(frame) / rate, place)
        if not parsed:
            value = point(fields.get("s"), "s", place)
        else:
            before = parsed[-1]
            if frame < before.frame:
                raise place.error(f"t falls from {before.frame:g} to {frame:g}")
            # Older files give a segment's end as `e`, and their last key nothing but a time.
            value = point(fields["s"], "s", place) if "s" in fields else _end(before)
            if len(value) != len(before.value) and {len(value), len(before.value)} not in ({2, 3}, {3, 4}):
                raise place.error(f"the value has {len(value)} numbers, but the one before has {len(before.value)}")
        parsed.append(_Keyframe(frame, value, fields, place))
    return parsed


def _end(key: _Keyframe) -> Point:
    if key.fields.get("h") and "e" not in key.fields:
        return key.value
    return point(key.fields.get("e"), "the next key's s, or e,", key.place)


def _span(key: _Keyframe, after: _Keyframe) -> Span:
    start, end, first, last = key.frame, after.frame, key.value, after.value
    if not key.fields.get("h") and (path := _path(key, last)):
        easing = _easing(key, 0, max(math.dist(first, corner) for corner in path))
        return Span(start, end, first, last, course=lambda shares: along(path, easing.at(shares)))
    if key.fields.get("h") or first == last:
        return Span.still(start, end, first)
    # The handles of an axis that does not move may be anything, as exporters divide by its distance.
    moving = {axis: _easing(key, axis, b - a) for axis, (a, b) in enumerate(zip(first, last, strict=True)) if a != b}
    easings = tuple(moving.get(axis, moving[min(moving)]) for axis in range(len(first)))
    span = Span(start, end, first, last, easings)
    return span if all(each.is_playable for each in easings) else Span.following(start, end, span.at)


def _easing(key: _Keyframe, axis: int, distance: float) -> Easing:
    if "o" not in key.fields and "i" not in key.fields:
        return LINEAR

    def part(end: str, xy: str) -> float:
        given, what = key.place.members(key.fields.get(end), end).get(xy), f"{end}.{xy}"
        own = given[axis if axis < len(given) else 0] if isinstance(given, list) and given else given
        number = key.place.number(own, what)
        if abs(number) * (max(abs(distance), 1 / LARGEST) if xy == "y" else 1) > LARGEST:
            raise key.place.mismatch(number, what, "small enough to keep the motion within ±2^40")
        return number

    easing = Easing(part("o", "x"), part("o", "y"), part("i", "x"), part("i", "y"))
    return LINEAR if (easing.x1, easing.x2) == (easing.y1, easing.y2) else easing


def _path(key: _Keyframe, last: Point) -> tuple[Point, ...] | None:
    """The corners of the Bézier that the value follows, unless it goes straight."""
    if len(last) < 2 or not (key.fields.get("to") and key.fields.get("ti")):
        return None

    def handle(name: str, end: Point) -> Point:
        offsets = (*point(key.fields[name], name, key.place), *[0.0] * len(end))
        return tuple(at + offset for at, offset in zip(end, offsets, strict=False))

    handles = handle("to", key.value), handle("ti", last)
    return None if all(_lies_between(each, key.value, last) for each in handles) else (key.value, *handles, last)


def _lies_between(handle: Point, first: Point, last: Point) -> bool:
    share = min(math.dist(first, handle) / (math.dist(first, last) or 1), 1)
    return math.dist(handle, [a + (b - a) * share for a, b in zip(first, last, strict=True)]) <= _STRAIGHT
