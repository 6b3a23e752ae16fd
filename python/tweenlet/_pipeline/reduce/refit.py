"""Finding the smallest track that stays near another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import cast

import numpy as np

from tweenlet import _native
from tweenlet._model.clips import Track
from tweenlet._model.keys import Hermite, Key, Scalar
from tweenlet._model.math import CURVES
from tweenlet._model.roles import distances
from tweenlet._native import TICKS_PER_SECOND, Error

from .probes import Numbers, Ticks, highest, probes, sample_rows

# A fit sees only some instants, and no rounding. It gets these shares of the tolerance in turn, until it measures up.
_MARGINS = (0.98, 0.9, 0.7, 0.4)


class Refit:
    """A timed track as `reference` plays it, and stand-ins for it that are played in `scalar`."""

    def __init__(self, track: Track, reference: Scalar, scalar: Scalar) -> None:
        # A copy is baked alone, not with the whole of its bank.
        self._track = track.replace()
        self._keys = cast("Sequence[Key]", track.keys)
        self._reference, self._scalar = reference, scalar
        self._is_rotation = track.kind == "rotation"

    def smallest(self, tolerance: float | None) -> tuple[Track, float, float]:
        """The stand-in of fewest bytes, which may be the track itself; its worst error; and the time of that."""
        if self._track.kind in ("bool", "string"):
            keys = self._keys if tolerance is None else _without_repeats(self._keys)
            return self._track.replace(keys=keys), 0.0, self._keys[0].time
        best = self._track
        is_exact = self._reference == self._scalar
        error, time = (0.0, self._keys[0].time) if is_exact else self._worst_error(best)
        if tolerance is None:
            return best, error, time
        allowed = max(tolerance, error)
        for cubics in (True, False):
            for candidate in self._candidates(tolerance, cubics):
                if self._size(candidate) >= self._size(best):
                    break
                if (measured := self._worst_error(candidate))[0] <= allowed:
                    best, (error, time) = candidate, measured
                    break
        return best, error, time

    def _size(self, track: Track) -> float:
        try:
            return len(track._home[0].bank.to_bytes(scalar=self._scalar))
        except Error:
            # A steep tangent may be more than the scalar holds.
            return np.inf

    def _worst_error(self, stand_in: Track) -> tuple[float, float]:
        def error(ticks: Ticks) -> Numbers:
            wanted = sample_rows(self._track, ticks, self._reference)
            return distances(self._track, wanted, sample_rows(stand_in, ticks, self._scalar))

        worst, tick = highest(error, self._checks)
        return worst, tick / TICKS_PER_SECOND

    @cached_property
    def _checks(self) -> Ticks:
        """Twice as many ticks as the fit sees, and the last one before each key, which may be a jump."""
        ticks, knots = probes(self._keys, 2)
        return np.union1d(ticks, (ticks[knots] - 1).clip(ticks[0]))

    def _candidates(self, tolerance: float, cubics: bool) -> Iterator[Track]:
        for margin in _MARGINS:
            spans = _native.fit(*self._curve, tolerance=margin * tolerance, rotation=self._is_rotation, cubics=cubics)
            ends = [first for first, _ in spans[1:]] + [len(self._keys) - 1]
            keys = [self._key(first, end, shape) for (first, shape), end in zip(spans, ends, strict=False)]
            yield self._track.replace(keys=closed(_without_repeats([*keys, self._keys[-1]])))

    def _key(self, first: int, end: int, shape: bool | tuple[list[float], list[float]]) -> Key:
        key = self._keys[first]
        if isinstance(shape, tuple):
            return Key(key.time, key.value, ease=Hermite(*shape))
        is_as_good = key.ease == "linear" or (key.ease == "hold" and key.value == self._keys[end].value)
        return Key(key.time, key.value) if shape and not is_as_good else key

    @cached_property
    def _curve(self) -> tuple[Numbers, Numbers, list[int], list[bool]]:
        """What the fit takes: ticks, values, the rows that are keys, and the segments that must stay as they are."""
        ticks, knots = probes(self._keys, 1)
        values = sample_rows(self._track, ticks, self._reference)
        # The first key of a jump cannot be sampled.
        instants = np.diff(ticks[knots]) == 0
        for index in np.flatnonzero(instants).tolist():
            value = np.array(self._keys[index].value, dtype=np.float64)
            values[knots[index]] = value / (np.linalg.norm(value) or 1) if self._is_rotation else value
        segments = zip(pairwise(self._keys), instants.tolist(), strict=True)
        fixed = [key.value != after.value and (is_instant or _jumps(key)) for (key, after), is_instant in segments]
        return ticks.astype(np.float64), values, knots.tolist(), fixed


def _jumps(key: Key) -> bool:
    """Whether the key's easing may have steps in it."""
    if not isinstance(key.ease, str):
        return False
    return key.ease.strip().lower().startswith(("hold", "step", "linear("))


def _without_repeats(keys: Sequence[Key]) -> list[Key]:
    """Drops each held key, but for the last of all, that has a value which the track already rests at."""
    kept = [keys[0]]
    for key in keys[1:-1]:
        if key.ease == "hold" and kept[-1].ease in ("hold", "linear") and key.value == kept[-1].value:
            kept[-1] = Key(kept[-1].time, key.value, ease="hold")
        else:
            kept.append(key)
    return [*kept, *keys[1:][-1:]]


def closed(keys: Sequence[Key]) -> list[Key]:
    """Gives the last key, whose easing is never used, the one that takes least room: like keys share a code."""
    *others, last = keys
    ease = others[0].ease if others else "linear"
    is_shared = ease in ("hold", *CURVES) and all(key.ease == ease for key in others)
    return [*others, Key(last.time, last.value, ease=ease if is_shared else "linear")]
