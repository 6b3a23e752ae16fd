"""Looking at a track between its keys."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tweenlet._model.clips import Track
from tweenlet._model.keys import Hermite, Key, Scalar
from tweenlet._native import TICKS_PER_SECOND

Ticks = NDArray[np.int64]
Numbers = NDArray[np.float64]

_NEAR_THE_WORST = 0.8
_ZOOM = np.linspace(0, 1, 9)


def to_ticks(seconds: ArrayLike) -> Ticks:
    return np.asarray(np.floor(np.asarray(seconds) * TICKS_PER_SECOND + 0.5), dtype=np.int64)


def sample_rows(track: Track, ticks: Ticks, scalar: Scalar) -> Numbers:
    return track.sample(ticks / TICKS_PER_SECOND, scalar=scalar).reshape(*ticks.shape, track.width)


def probes(keys: Sequence[Key], density: int) -> tuple[Ticks, Ticks]:
    """Ticks that are close enough to show the shape of each segment, and the index of each key among them."""
    ticks = to_ticks([key.time for key in keys])
    wanted = density * np.array([_probes_wanted(key) for key in keys[:-1]], dtype=np.int64)
    knots = np.concatenate([[0], np.minimum(wanted, np.diff(ticks)).clip(1).cumsum()])
    return np.interp(np.arange(knots[-1] + 1), knots, ticks).round().astype(np.int64), knots


def _probes_wanted(key: Key) -> int:
    if key.ease in ("linear", "hold"):
        return 4
    return 16 if isinstance(key.ease, Hermite) else 64


def highest(height: Callable[[Ticks], Numbers], ticks: Ticks) -> tuple[float, int]:
    """The top of a function, and its tick. It closes in on each high peak that shows at these rising ticks."""
    heights = height(ticks)
    top = float(heights.max()), int(ticks[heights.argmax()])
    padded = np.pad(heights, 1)
    peaks = np.flatnonzero((heights > padded[:-2]) & (heights >= padded[2:]) & (heights > _NEAR_THE_WORST * top[0]))
    low, high = ticks[(peaks - 1).clip(0)], ticks[(peaks + 1).clip(max=len(ticks) - 1)]
    while len(low):
        grid = (low[:, None] + (high - low)[:, None] * _ZOOM).round().astype(np.int64)
        heights = height(grid)
        if heights.max() > top[0]:
            top = float(heights.max()), int(grid.flat[heights.argmax()])
        rows = np.flatnonzero(high - low >= len(_ZOOM))
        best = heights[rows].argmax(axis=1)
        low, high = grid[rows, (best - 1).clip(0)], grid[rows, (best + 1).clip(max=len(_ZOOM) - 1)]
    return top
