"""Keys that follow a function of time."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from tweenlet import _native
from tweenlet._model.keys import Hermite, Key
from tweenlet._native import TICKS_PER_SECOND

from .probes import Numbers, Ticks

_FIRST_SAMPLES = 65
_MOST_SAMPLES = 4096


def trace(function: Callable[[Ticks], Numbers], start: int, end: int, tolerance: float) -> list[Key]:
    """Lines and cubics within `tolerance` of a continuous function, from one tick up to, but without, another."""
    ticks, values = _samples(function, start, end, tolerance / 4)
    pieces = len(ticks) - 1
    spans = _native.fit(
        ticks.astype(np.float64),
        values,
        range(pieces + 1),
        [False] * pieces,
        tolerance=tolerance * 3 / 4,
        rotation=False,
        cubics=True,
    )
    rows = values if values.shape[1] > 1 else values[:, 0]
    return [
        Key(
            int(ticks[row]) / TICKS_PER_SECOND,
            rows[row],
            ease=Hermite(*shape) if isinstance(shape, tuple) else "linear",
        )
        for row, shape in spans
    ]


def _samples(function: Callable[[Ticks], Numbers], start: int, end: int, tolerance: float) -> tuple[Ticks, Numbers]:
    """Halves the steps between samples until the function is straight in each, to within `tolerance`."""
    ticks = np.unique(np.linspace(start, end, _FIRST_SAMPLES).round().astype(np.int64))
    values = function(ticks)
    bent = np.flatnonzero(np.diff(ticks) > 1)
    while len(bent) and len(ticks) < _MOST_SAMPLES:
        low, high = ticks[bent], ticks[bent + 1]
        middles = (low + high) // 2
        found = function(middles)
        straight = values[bent] + (values[bent + 1] - values[bent]) * ((middles - low) / (high - low))[:, None]
        ticks, values = np.insert(ticks, bent + 1, middles), np.insert(values, bent + 1, found, axis=0)
        inserted = (bent + 1 + np.arange(len(bent)))[np.abs(found - straight).max(axis=1) > tolerance]
        halves = np.union1d(inserted - 1, inserted)
        bent = halves[ticks[halves + 1] - ticks[halves] > 1]
    return ticks, np.ascontiguousarray(values)
