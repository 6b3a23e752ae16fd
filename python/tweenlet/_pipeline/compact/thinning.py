"""Choosing the times at which tracks that share their keys need one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from ..reduce.probes import Numbers, Ticks

# Each group costs a search when it is played, and is counted as this many bytes for that.
_MOST_GROUPS, _GROUP_BYTES = 3, 200
_TIME_BYTES, _KEY_BYTES = 4, 4
_CUTS_TRIED = 16
# A longer span is split within its middle half, so that the rounds are few whatever the motion.
_LONG_SPAN = 64


@dataclass(frozen=True)
class Curve:
    """A track's value at each tick, with shape (ticks, width), and the error that a change of 1 in it makes."""

    values: Numbers
    leverage: float

    def between(self, keys: Numbers, starts: Ticks, ends: Ticks, shares: Numbers) -> Numbers:
        """As the core plays compact keys."""
        values: Numbers = keys[starts] + (keys[ends] - keys[starts]) * shares[:, None]
        if values.shape[1] == 4:
            values /= np.linalg.norm(values, axis=1, keepdims=True).clip(1e-9)
        return values


def importance(ticks: Ticks, curves: Sequence[Curve], least: float) -> Numbers:
    """For each tick, the error below which the curves need a key there. It is 0 where that is under `least`.

    This is Douglas and Peucker's splitting, for all spans at once.
    """
    found, is_key = np.zeros(len(ticks)), np.zeros(len(ticks), dtype=bool)
    found[[0, -1]], is_key[[0, -1]] = np.inf, True
    inside = np.flatnonzero(~is_key)
    while inside.size:
        keys = np.flatnonzero(is_key)
        after = np.searchsorted(keys, inside)
        starts, ends = keys[after - 1], keys[after]
        shares = (ticks[inside] - ticks[starts]) / (ticks[ends] - ticks[starts])
        errors = np.zeros(len(inside))
        for curve in curves:
            gaps = curve.between(curve.values, starts, ends, shares) - curve.values[inside]
            errors = np.maximum(errors, curve.leverage * np.linalg.norm(gaps, axis=1))
        firsts = np.flatnonzero(np.diff(after, prepend=0))
        spans = np.repeat(np.arange(len(firsts)), np.diff(firsts, append=len(inside)))
        worst = np.maximum.reduceat(errors, firsts)
        is_eligible = (ends - starts <= _LONG_SPAN) | (np.abs(2 * inside - starts - ends) <= (ends - starts) // 2)
        splits = np.lexsort((np.where(is_eligible, -errors, 1), spans))[firsts][worst > least]
        bounds = np.minimum(found[starts[splits]], found[ends[splits]])
        found[inside[splits]], is_key[inside[splits]] = np.minimum(worst[worst > least], bounds), True
        inside = inside[(worst > least)[spans] & ~is_key[inside]]
    return found


def grouped(counts: Sequence[int]) -> list[list[int]]:
    """The indices of tracks that each need so many keys, in a few groups that need about as many as each other."""
    order = sorted(range(len(counts)), key=counts.__getitem__)
    places = sorted({len(order) * share // _CUTS_TRIED for share in range(_CUTS_TRIED)} - {0})

    def groups(cuts: Sequence[int]) -> list[list[int]]:
        return [order[start:end] for start, end in pairwise([0, *cuts, len(order)]) if start < end]

    def size(cuts: Sequence[int]) -> int:
        return sum(_GROUP_BYTES + counts[each[-1]] * (_TIME_BYTES + _KEY_BYTES * len(each)) for each in groups(cuts))

    choices = (cuts for count in range(_MOST_GROUPS) for cuts in combinations(places, count))
    return [sorted(each) for each in groups(min(choices, key=size))]
