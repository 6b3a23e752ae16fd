"""Values as functions of time, and the ways to make one from others.

A *clock* is a curve too: that of a composition's frame. Each of its spans runs one way only.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...reduce.probes import Numbers
from .easing import LINEAR, Easing

Point = tuple[float, ...]
Course = Callable[[Numbers], Numbers]

# Frames that differ by less than this differ by rounding.
_SAME = 1e-9
_ENDS = np.array([0.0, 1.0])
_HALVINGS = 36


class Span(NamedTuple):
    """The way from `first` at `start` towards `last` at `end`. With no easings and no course, it is still.

    Attributes:
        easings: One for each axis, if a key can stand for it.
        course: Otherwise, the rows of values at some shares of its time.
    """

    start: float
    end: float
    first: Point
    last: Point
    easings: tuple[Easing, ...] | None = None
    course: Course | None = None

    @classmethod
    def still(cls, start: float, end: float, value: Point) -> Span:
        return cls(start, end, value, value)

    @classmethod
    def following(cls, start: float, end: float, course: Course) -> Span:
        first, last = course(_ENDS).tolist()
        return cls(start, end, tuple(first), tuple(last), course=course)

    @property
    def is_still(self) -> bool:
        return not (self.easings or self.course)

    @property
    def is_linear(self) -> bool:
        return self.easings is not None and set(self.easings) == {LINEAR}

    def at(self, shares: Numbers) -> Numbers:
        if self.course:
            return self.course(shares)
        if not self.easings:
            return np.tile(self.first, (len(shares), 1))
        eased = {easing: easing.at(shares) for easing in set(self.easings)}
        gone = np.stack([eased[easing] for easing in self.easings], axis=1)
        rows: Numbers = gone * np.subtract(self.last, self.first) + self.first
        return rows

    def share(self, time: float) -> float:
        share = (time - self.start) / (self.end - self.start or 1)
        return 0 if share < _SAME else 1 if share > 1 - _SAME else share

    def value(self, time: float) -> Point:
        if self.is_still or not (share := self.share(time)):
            return self.first
        if share == 1:
            return self.last
        if self.is_linear:
            return tuple(a + (b - a) * share for a, b in zip(self.first, self.last, strict=True))
        return tuple(self.at(np.array([share]))[0].tolist())

    def part(self, since: float, until: float) -> Span:
        """What it does from one time to another, which may be earlier. The result keeps this span's times."""
        if self.is_still:
            return self
        low, high = self.share(since), self.share(until)
        if (low, high) == (0, 1):
            return self
        if self.is_linear:
            return self._replace(first=self.value(since), last=self.value(until))
        if (low, high) == (1, 0) and self.easings:
            return self._replace(first=self.last, last=self.first, easings=tuple(map(Easing.reversed, self.easings)))
        return Span.following(self.start, self.end, lambda shares: self.at(low + (high - low) * shares))

    def over(self, start: float, end: float) -> Span:
        return Span(start, end, *self[2:])


@dataclass(frozen=True, eq=False)
class Curve:
    """Spans that follow one another with no gap. Where two meet, the later one counts."""

    spans: Sequence[Span]

    @classmethod
    def constant(cls, *value: float) -> Curve:
        return cls([Span.still(-math.inf, math.inf, value)])

    @classmethod
    def held(cls, spans: Sequence[Span], first: Point, last: Point) -> Curve:
        """These, with a value for all time before them and one for all time after."""
        return cls([Span.still(-math.inf, spans[0].start, first), *spans, Span.still(spans[-1].end, math.inf, last)])

    @cached_property
    def is_constant(self) -> bool:
        return all(span.is_still and span.first == self.first for span in self.spans)

    @property
    def first(self) -> Point:
        return self.spans[0].first

    @cached_property
    def _starts(self) -> list[float]:
        return [span.start for span in self.spans]

    def index(self, time: float) -> int:
        return max(bisect_right(self._starts, time + _SAME) - 1, 0)

    def scaled(self, *factors: float, plus: float = 0) -> Curve:
        """An axis for each factor. If it has too few, its last serves for the rest."""
        axes = [min(axis, len(self.first) - 1) for axis in range(len(factors))]

        def point(value: Point) -> Point:
            return tuple(value[axis] * factor + plus for axis, factor in zip(axes, factors, strict=True))

        def span(old: Span) -> Span:
            easings = old.easings and tuple(old.easings[axis] for axis in axes)
            course = (lambda shares: old.at(shares)[:, axes] * factors + plus) if old.course else None
            return Span(old.start, old.end, point(old.first), point(old.last), easings, course)

        return Curve([span(each) for each in self.spans])


def combined(formula: Callable[..., Numbers], *curves: Curve) -> Curve:
    """The curve that `formula` gives, from the rows of values of each of these."""

    def span(start: float, end: float) -> Span:
        parts = [curve.spans[curve.index(start)].part(start, end) for curve in curves]
        whole = Span.following(start, end, lambda shares: formula(*(part.at(shares) for part in parts)))
        return Span.still(start, end, whole.first) if all(part.is_still for part in parts) else whole

    times = sorted({span.start for curve in curves for span in curve.spans})
    return Curve([span(start, end) for start, end in pairwise([*times, math.inf])])


def as_clock(curve: Curve) -> Curve:
    """Cuts each span where its easing turns back."""

    def pieces(span: Span) -> Iterator[Span]:
        shares = span.easings[0].turns() if span.easings else _turns(span) if span.course else []
        times = [span.start, *(span.start + share * (span.end - span.start) for share in shares), span.end]
        return (span.part(start, end).over(start, end) for start, end in pairwise(times) if start < end)

    return Curve([piece for span in curve.spans for piece in pieces(span)])


def _turns(span: Span) -> list[float]:
    shares = np.linspace(0, 1, 1025)
    rises = np.diff(span.at(shares)[:, 0]) >= 0
    return list(shares[1:-1][rises[1:] != rises[:-1]])


def retimed(curve: Curve, clock: Curve) -> Iterator[Span]:
    """What a curve of frames does in the time of a clock, which is ticks."""
    for run in clock.spans:
        (since,), (until,) = run.first, run.last
        if abs(until - since) <= _SAME:
            yield Span.still(run.start, run.end, curve.spans[curve.index(since)].value(since))
            continue
        is_forward = since < until
        if is_forward:
            passed = curve.spans[curve.index(since) : max(curve.index(until - 2 * _SAME), curve.index(since)) + 1]
        else:
            passed = curve.spans[curve.index(until) : curve.index(since) + 1][::-1]
        frames = [since, *(span.start if is_forward else span.end for span in passed[1:]), until]
        times = [run.start, *_times_of(frames[1:-1], run), run.end]
        start = run.start
        for span, after, (low, high), (early, late) in zip(
            passed, [*passed[1:], None], pairwise(frames), pairwise(times), strict=True
        ):
            # Going back, the instant of a jump still has the value of the later frames.
            lingers = not is_forward and after is not None and after.last != span.first
            end = min(max(late + lingers, start), run.end)
            yield _driven(span, run.part(early, late), low, high).over(start, end)
            start = end


def _driven(span: Span, run: Span, low: float, high: float) -> Span:
    """A span, as a clock's run takes it from one frame to another."""
    if span.is_still or run.is_linear:
        return span.part(low, high)
    if span.is_linear and run.easings:
        return span.part(low, high)._replace(easings=run.easings * len(span.first))
    length = span.end - span.start
    return Span.following(0, 1, lambda shares: span.at(((run.at(shares)[:, 0] - span.start) / length).clip(0, 1)))


def _times_of(frames: list[float], run: Span) -> list[float]:
    (since,), (until,) = run.first, run.last
    shares = [min(max((frame - since) / (until - since), 0), 1) for frame in frames]
    if frames and not run.is_linear:
        found, wanted = np.zeros(len(frames)), np.array(frames)
        for step in 0.5 ** np.arange(1, _HALVINGS + 1):
            found += step * ((run.at(found + step)[:, 0] - wanted) * (until - since) < 0)
        shares = found.tolist()
    return [run.start + share * (run.end - run.start) for share in shares]
