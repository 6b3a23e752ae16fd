"""Lottie's easings and motion paths, in double precision.

The core cannot stand in here: it has no use for handles outside a segment's time, and f32 is too coarse for headings.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...reduce.probes import Numbers

_STEPS = np.linspace(0, 1, 2049)


class Easing(NamedTuple):
    """The two handles of a Bézier from (0, 0) to (1, 1)."""

    x1: float
    y1: float
    x2: float
    y2: float

    @property
    def is_playable(self) -> bool:
        """Whether a key can hold it."""
        return 0 <= self.x1 <= 1 and 0 <= self.x2 <= 1

    def reversed(self) -> Easing:
        return Easing(1 - self.x2, 1 - self.y2, 1 - self.x1, 1 - self.y1)

    def at(self, shares: Numbers) -> Numbers:
        if self == LINEAR:
            return shares
        t = np.interp(shares, _reached(self.x1, self.x2), _STEPS)
        slope = 3 * ((1 - t) ** 2 * self.x1 + 2 * (1 - t) * t * (self.x2 - self.x1) + t**2 * (1 - self.x2))
        # One step of Newton's method, which may not leave the table's cell.
        t -= ((_cubic(self.x1, self.x2, t) - shares) / np.maximum(slope, 1e-9)).clip(-_STEPS[1], _STEPS[1])
        return _cubic(self.y1, self.y2, t.clip(0, 1))

    def turns(self) -> list[float]:
        """The shares of the time at which it changes direction."""
        if 0 <= self.y1 <= 1 and 0 <= self.y2 <= 1:
            return []
        roots = np.roots([1 + 3 * (self.y1 - self.y2), 2 * (self.y2 - 2 * self.y1), self.y1])
        ts = roots.real[(roots.imag == 0) & (roots.real > 0) & (roots.real < 1)]
        return sorted(x for x in _cubic(self.x1, self.x2, ts).tolist() if 0 < x < 1)


LINEAR = Easing(0, 0, 1, 1)


def _cubic(first: float, second: float, t: Numbers) -> Numbers:
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t**3


@lru_cache(maxsize=256)
def _reached(x1: float, x2: float) -> Numbers:
    """How far the time has got at each step. Where handles make it run back, players take its first pass."""
    return np.maximum.accumulate(_cubic(x1, x2, _STEPS))


def along(points: tuple[tuple[float, ...], ...], shares: Numbers) -> Numbers:
    """The points of a cubic Bézier, by their share of its length. Past an end, it goes straight on."""
    return _measured(points)(shares)


@lru_cache(maxsize=16)
def _measured(points: tuple[tuple[float, ...], ...]) -> Callable[[Numbers], Numbers]:
    corners = np.array(points)

    def at(t: Numbers) -> Numbers:
        rest = 1 - t
        rows: Numbers = np.stack([rest**3, 3 * rest**2 * t, 3 * rest * t**2, t**3], axis=1) @ corners
        return rows

    lengths = np.concatenate([[0], np.linalg.norm(np.diff(at(_STEPS), axis=0), axis=1).cumsum()])
    backwards, onwards = -_direction(corners), -_direction(corners[::-1])

    def by_length(shares: Numbers) -> Numbers:
        beyond = np.outer((-shares).clip(0), backwards) + np.outer((shares - 1).clip(0), onwards)
        found: Numbers = at(np.interp(shares * lengths[-1], lengths, _STEPS)) + lengths[-1] * beyond
        return found

    return by_length


def _direction(corners: Numbers) -> Numbers:
    """The unit tangent at the first."""
    offsets = corners[1:] - corners[0]
    sizes = np.linalg.norm(offsets, axis=1)
    nearest = np.argmax(sizes > 1e-9)
    tangent: Numbers = offsets[nearest] / max(sizes[nearest], 1e-9)
    return tangent
