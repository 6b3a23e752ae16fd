"""The handles of a timed track's curves: finding, moving and mirroring them, and cutting a curve in two."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, cast

import numpy as np

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip, Track
from tweenlet._model.keys import Bezier, Hermite, Key, Value
from tweenlet._model.math import CURVES, ease, parsed_easing
from tweenlet._model.roles import distances
from tweenlet._model.traces import Array
from tweenlet._native import TICKS_PER_SECOND, Error

from ._banks import tidy, with_clips, with_keys
from ._refs import Edited, KeyRef, Ref, by_clip, key_at
from ._trim import curve_part

Handles = list[list[float]]

# How far a curve may be from its handles, as a share of its range.
_FIT = 0.005
_SHARES = np.linspace(0, 1, 257)
_THIRD = 0.333333
_ALONG = np.linspace(0, 1, 33)
# The weights of a cubic's start, two handles and end, at each of those places.
_BASIS = np.stack([count * _ALONG**power * (1 - _ALONG) ** (3 - power) for power, count in enumerate((1, 3, 3, 1))])


def set_handle(
    bank: Bank, key: KeyRef, side: Literal["leave", "arrive"], share: float, value: float, *, component: int = 0
) -> Edited:
    """Moves a handle of the curve from a timed key to the next, which becomes a `Bezier`.

    Args:
        side: The handle that leaves this key, or the one that arrives at the next.
        share: The handle's time, as a share of that between the keys. It is kept from 0 to 1.
    """
    key_at(bank, key)
    clip = bank.clip(key.clip)
    track = clip.track(key.track)
    handles = handles_of(track, key.index)
    if handles is None or not 0 <= component < len(handles):
        raise Error(f"{clip._place}: track {track.name!r}: the curve from key {key.index} has no such handle")
    at = 0 if side == "leave" else 2
    handles[component][at : at + 2] = round(min(max(share, 0), 1), 4), tidy(value)
    keys = list(track.keys)
    keys[key.index] = keys[key.index].replace(ease=Bezier(handles))
    return Edited(with_clips(bank, [with_keys(clip, {track.name: keys})]), (key,))


def auto_handles(bank: Bank, selection: Iterable[Ref]) -> Edited:
    """Makes the curve pass smoothly through each timed key, level at a peak and with no overshoot."""
    selection, clips = tuple(selection), []
    for picked in by_clip(bank, selection):
        tracks = [track for track in picked.clip.tracks if track.name in picked.keys and _takes_handles(track)]
        clips += (
            [with_keys(picked.clip, {each.name: _smoothed(each, picked.keys[each.name]) for each in tracks})]
            if tracks
            else []
        )
    if not clips:
        raise Error("only the numbers, vectors and colours of a timed clip have handles")
    return Edited(with_clips(bank, clips), selection)


def handles_of(track: Track, index: int) -> Handles | None:
    """Those of each component from a key to the next, unless no cubic is like that curve."""
    if index + 1 >= len(track.keys) or not _takes_handles(track):
        return None
    how = cast(Key, track.keys[index]).ease
    ends = list(zip(_numbers(track.keys[index].value), _numbers(track.keys[index + 1].value), strict=True))
    if isinstance(how, Bezier):
        return list(map(list, how.handles))
    if isinstance(how, Hermite):
        tangents = zip(ends, how.leave, how.arrive, strict=True)
        return [[_THIRD, tidy(a + leave / 3), 2 * _THIRD, tidy(b - arrive / 3)] for (a, b), leave, arrive in tangents]
    if (unit := None if how == "hold" else _unit_handles(how)) is None:
        return None
    t1, v1, t2, v2 = unit
    return [[t1, tidy(a + (b - a) * v1), t2, tidy(a + (b - a) * v2)] for a, b in ends]


def mirrored(track: Track, index: int) -> str | Hermite | Bezier:
    """What takes the curve from a key to the next backwards."""
    how = cast(Key, track.keys[index]).ease
    if isinstance(how, Hermite):
        return Hermite([-each for each in how.arrive], [-each for each in how.leave])
    if isinstance(how, str) and how != "hold" and isinstance(number := parsed_easing(how), int):
        kind, _, family = CURVES[number].rpartition("_")
        return {"in": f"out_{family}", "out": f"in_{family}"}.get(kind, how)
    handles = how.handles if isinstance(how, Bezier) else handles_of(track, index)
    return Bezier([(tidy(1 - t2), v2, tidy(1 - t1), v1) for t1, v1, t2, v2 in handles]) if handles else how


def cut(track: Track, index: int, time: float) -> list[Key]:
    """Keys in place of that one, of which one is at `time`, that move as it does. Only a wavy curve needs over two."""
    key, after = cast(Sequence[Key], track.keys)[index : index + 2]
    sampled: Value = track.sample([time]).tolist()[0]
    middle = Key(time, tidy_value(sampled), ease=key.ease)
    if key.ease in ("hold", "linear"):
        return [key, middle]
    # The value at the next key's own time may be that of a second key there.
    end = after.time - 1 / TICKS_PER_SECOND
    times = [first + _SHARES * (last - first) for first, last in ((key.time, time), (time, end))]
    halves = [track.sample(each).reshape(len(each), -1) for each in times]
    first, second = (Bezier([_fitted(component)[0] for component in half.T]) for half in halves)
    keys = [key.replace(ease=first), middle.replace(ease=second)]
    old = np.concatenate(halves)
    new = track.replace(keys=[*keys, after]).sample(np.concatenate(times)).reshape(old.shape)
    if distances(track, old, new).max() <= _FIT * np.ptp(old, axis=0).max() + 1e-6 * np.abs(old).max():
        return keys
    start, *rest = (
        curve_part(track, key, key.time, time)[:-1] + curve_part(track, key, time, after.time, arrival=after.value)[:-1]
    )
    return [start._in_place_of(key), *rest]


def tidy_value(value: Value) -> Value:
    if isinstance(value, tuple | list):
        return tuple(map(tidy, value))
    return value if isinstance(value, bool | str) else tidy(value)


def _takes_handles(track: Track) -> bool:
    return isinstance(track._home[0], TimedClip) and track.kind in ("number", "vector", "color")


def _numbers(value: Value) -> tuple[float, ...]:
    return value if isinstance(value, tuple) else (float(value),)


def _smoothed(track: Track, indices: set[int]) -> list[Key]:
    keys = list(cast(Sequence[Key], track.keys))
    for index in range(len(keys) - 1):
        span = keys[index + 1].time - keys[index].time
        if keys[index].ease == "hold" or not indices & {index, index + 1}:
            continue
        handles = handles_of(track, index)
        sides = [side for side in (0, 1) if handles is None or index + side in indices]
        handles = handles or [[0.0] * 4 for _ in range(track.width)]
        for side in sides:
            values = (
                np.array(_numbers(keys[index + side].value)) + (1 - 2 * side) * _slope(keys, index + side) * span / 3
            )
            for each, value in zip(handles, values.tolist(), strict=True):
                each[2 * side : 2 * side + 2] = (side + 1) * _THIRD, tidy(value)
        keys[index] = keys[index].replace(ease=Bezier(handles))
    return keys


def _slope(keys: Sequence[Key], index: int) -> Array:
    """The harmonic mean of those on either side, which Fritsch and Butland show to cause no overshoot."""
    near = keys[max(index - 1, 0) : index + 2]
    values, spans = np.array([_numbers(key.value) for key in near]), np.diff([key.time for key in near])
    if len(near) < 3 or not spans.all():
        return np.zeros(values.shape[1])
    before, after = np.diff(values, axis=0) / spans[:, None]
    slope: Array = np.divide(2 * before * after, before + after, out=np.zeros_like(before), where=before * after > 0)
    return slope


@lru_cache(maxsize=256)
def _unit_handles(easing: str) -> tuple[float, ...] | None:
    # A handle that is near enough is better than none.
    handles, error = _fitted(ease(easing, _SHARES))
    return handles if error <= 10 * _FIT else None


def _fitted(values: Array) -> tuple[tuple[float, ...], float]:
    """The handles of the cubic nearest to values at `_SHARES`, and its worst error.

    Once the handles' times are chosen, their values are a linear least squares. So only the times are searched.
    """
    best, reach, solve = np.array([0.5, 0.5]), 0.5, np.linalg.pinv(_BASIS[1:3])
    for _ in range(8):
        grid = np.linspace(-reach, reach, 19)
        times = (best + np.stack(np.meshgrid(grid, grid), axis=-1).reshape(-1, 2)).clip(0, 1)
        wanted = np.interp(times @ _BASIS[1:3] + _BASIS[3], _SHARES, values) - values[[0, -1]] @ _BASIS[[0, 3]]
        heights = wanted @ solve
        errors = np.abs(heights @ _BASIS[1:3] - wanted).max(axis=1)
        # Of equal fits, the one whose handles are evenly spread.
        chosen = (errors + 1e-4 * (np.ptp(values) or 1) * np.abs(times - [1 / 3, 2 / 3]).sum(axis=1)).argmin()
        best, reach = times[chosen], reach / 2.5
    (t1, t2), (v1, v2) = best.tolist(), heights[chosen].tolist()
    digits = 5 - int(np.floor(np.log10(np.ptp(values) or 1)))
    return (round(t1, 4), round(v1, digits), round(t2, 4), round(v2, digits)), float(errors[chosen])
