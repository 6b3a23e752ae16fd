"""Curves of ticks, as keys."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from tweenlet._model.keys import Bezier, Key
from tweenlet._native import TICKS_PER_SECOND

from ...reduce.probes import Numbers, Ticks
from ...reduce.refit import closed
from ...reduce.trace import trace
from .curves import Course, Curve, Point, Span
from .easing import LINEAR

# No finer than f32 can tell, as a share of how far a span goes.
_FINEST = 1e-5
# An easing with a higher handle is kept as values, which Q16.16 is more likely to hold.
_HIGHEST_HANDLE = 16
_PROBES = np.linspace(0, 1, 9)


class Baker:
    """Makes keys, and traces each course once however many copies of a layer follow it."""

    def __init__(self, rate: float) -> None:
        self._are_frames_on_ticks = (TICKS_PER_SECOND / rate).is_integer()
        self._traces: dict[tuple[Course | None, int], list[Key]] = {}

    def tick(self, time: float) -> int:
        """What happens just after a frame must not show in it. If frames lie between ticks, they too are rounded."""
        return math.ceil(time - 1e-5) if self._are_frames_on_ticks else math.floor(time + 0.5)

    def keys(self, curve: Curve, tolerance: float | None = None) -> list[Key]:
        """Keys that stand in for a course stay within `tolerance`, or else within what suits its size."""
        *others, final = curve.spans
        spans = [span for span in others if self.tick(span.start) < self.tick(span.end)]
        keys: list[Key] = []
        for before, span in zip([None, *spans], [*spans, final], strict=True):
            start = self.tick(span.start)
            jumps = before is not None and not _are_same(before.last, span.first)
            if before and before.is_still and not jumps:
                if span.is_still:
                    continue
                # A track holds its first value anyway.
                keys = keys if len(keys) > 1 else []
            elif before and not before.is_still and jumps:
                keys.append(_key(start, before.last))
            keys += self._keys(span, start, tolerance)
        if not final.is_still:
            keys.append(_key(self.tick(final.end), final.last))
        return closed(keys)

    def _keys(self, span: Span, start: int, tolerance: float | None) -> Iterator[Key]:
        length = self.tick(span.end) - start
        if not span.course or not length:
            yield _key(start, span.first, _ease(span))
            return
        if (span.course, length) not in self._traces:
            self._traces[span.course, length] = _traced(span, length, tolerance)
        for key in self._traces[span.course, length]:
            yield Key((start + round(key.time * TICKS_PER_SECOND)) / TICKS_PER_SECOND, key.value, ease=key.ease)


def _key(tick: int, value: Point, ease: str | Bezier = "linear") -> Key:
    return Key(tick / TICKS_PER_SECOND, value if len(value) > 1 else value[0], ease=ease)


def _are_same(first: Point, second: Point) -> bool:
    return first == second or math.dist(first, second) <= 1e-7 * max(1, math.hypot(*first))


def _ease(span: Span) -> str | Bezier:
    if not span.easings:
        return "hold"
    easing, *others = set(span.easings)
    if not others and max(abs(easing.y1), abs(easing.y2)) <= _HIGHEST_HANDLE:
        return "linear" if easing == LINEAR else "cubic-bezier({:.9g}, {:.9g}, {:.9g}, {:.9g})".format(*easing)
    axes = zip(span.easings, span.first, span.last, strict=True)
    return Bezier([(x1, a + (b - a) * y1, x2, a + (b - a) * y2) for (x1, y1, x2, y2), a, b in axes])


def _traced(span: Span, length: int, tolerance: float | None) -> list[Key]:
    def values(ticks: Ticks) -> Numbers:
        return span.at(ticks / length)

    extent = float(np.ptp(span.at(_PROBES), axis=0).max())
    # Finer for small things, such as colours.
    wanted = tolerance or min(0.02, max(1e-3 * extent, 1e-6))
    return trace(values, 0, length, max(wanted, _FINEST * extent))
