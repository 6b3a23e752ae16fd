"""Finding the smallest compact form of one clip that keeps every joint near where it was."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip, Track
from tweenlet._model.compact_tracks import fits
from tweenlet._model.keys import Key, Scalar
from tweenlet._model.rigs import PARTS, Rig
from tweenlet._native import TICKS_PER_SECOND, Error

from ..reduce.probes import Numbers, Ticks, highest, to_ticks
from .kinematics import Yardstick, sampled
from .thinning import Curve, grouped, importance

_MOST_FRACTION_BITS = {"f32": 24, "q16": 16}
_MOST_NUMBER_BITS, _MOST_KEY_BITS = 24, 64
# Every track gets one allowance, as a share of the tolerance. The largest that will do is searched for in this range.
_LEAST_SHARE, _USUAL_SHARE, _MOST_SHARE = 1 / 256, 1 / 4, 2
_HALVINGS = 8
# The search sees only some instants, and no scalar. So it aims lower, and then lower still until the core agrees.
_MARGIN, _RETREAT = 0.97, 0.85
# A track that moves by less than this share of the tolerance has only an exporter's noise.
_NOISE = 1 / 128
_CURVE_PARTS, _TURN_PARTS = 16, 8
# Between rotations that are nearer than this cosine, a chord is as good as an arc.
_NEAR = 0.9995
# A span gets more ticks if a chord misses it by this share of the tolerance. It is probed off centre, where neither an S
# nor even steps can hide.
_BEND, _PROBES, _SPARE_TICKS = 1 / 8, (0.3, 0.62), 1 << 13
_BATCH = 1 << 18


@dataclass(frozen=True)
class _Lane:
    track: Track
    joint: int
    part: str
    curve: Curve


@dataclass(frozen=True)
class _Group:
    lanes: Sequence[_Lane]
    importance: Numbers
    holds: bool = False


@dataclass(frozen=True)
class _Packed:
    lane: _Lane
    # Its keys, as indices of the ticks.
    places: Ticks
    holds: bool
    fraction_bits: int
    keys: Numbers


class Packing:
    """`rigs` are all that the clip may be played on: a track is left out only if it is at rest on each."""

    def __init__(self, clip: TimedClip, rig: Rig, rigs: Sequence[Rig], tolerance: float, reference: Scalar) -> None:
        self._clip, self._rig, self._rigs, self._tolerance, self._reference = clip, rig, rigs, tolerance, reference
        self._alone = Bank([clip], rigs=[rig]).clips[0]
        targets = ((track, rig._target(track.name)) for track in clip.tracks)
        bound = [(track, *target) for track, target in targets if target and fits(track, target[1])]
        self._idle = {track.name for track, _, part in bound if part == "weights" and self._are_at_rest(track)}
        bound = [each for each in bound if each[2] in PARTS]
        self._ticks = np.unique(np.concatenate([[0], *(_telling_ticks(track) for track, *_ in bound)]))
        self._local = sampled(self._alone, rig, self._ticks, reference)
        self._add_ticks_where_it_bends()
        self._yardstick = Yardstick(rig, self._local)
        self._groups = self._grouped(
            [_Lane(track, joint, part, self._curve(joint, part)) for track, joint, part in bound]
        )

    def smallest(self, scalar: Scalar) -> tuple[TimedClip, tuple[float, str, float]]:
        """The clip, and its worst error with the joint and the time of that."""
        low, high = math.log(_LEAST_SHARE), math.log(_MOST_SHARE)
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            local = self._unpacked(self._packed(math.exp(middle) * self._tolerance, scalar))
            low, high = (middle, high) if self._yardstick.worst(local) <= _MARGIN * self._tolerance else (low, middle)
        share = math.exp(low)
        while True:
            clip = self._as_clip(self._packed(share * self._tolerance, scalar))
            error, joint, _ = worst = self._worst(clip, scalar)
            if error <= self._tolerance:
                return clip, worst
            if (share := share * _RETREAT) < _LEAST_SHARE:
                raise Error(
                    f"{self._clip._place}: a tolerance of {self._tolerance:g} is too fine for compact tracks in "
                    f"{scalar}: joint {joint!r} strays by {error:.3g} of the rig's size"
                )

    def _add_ticks_where_it_bends(self) -> None:
        """Until straight lines between all the ticks are well within the tolerance, or there are too many."""
        yardstick, most = Yardstick(self._rig, self._local), 4 * len(self._ticks) + _SPARE_TICKS
        starts = np.flatnonzero(np.diff(self._ticks) > 1)
        while starts.size and len(self._ticks) < most:
            lengths = self._ticks[starts + 1] - self._ticks[starts]
            probes = self._ticks[starts] + np.round(np.outer(_PROBES, lengths)).astype(np.int64)
            is_bent = np.zeros(len(starts), dtype=bool)
            for ticks in probes:
                chords = _between(self._local[starts], self._local[starts + 1], (ticks - self._ticks[starts]) / lengths)
                errors = yardstick.errors(sampled(self._alone, self._rig, ticks, self._reference), chords)
                is_bent |= errors.max(axis=1) > _BEND * self._tolerance
            if not (added := np.unique(probes[:, is_bent])).size:
                return
            self._ticks, order = np.unique(np.concatenate([self._ticks, added]), return_index=True)
            self._local = np.concatenate([self._local, sampled(self._alone, self._rig, added, self._reference)])[order]
            places = np.searchsorted(self._ticks, added)
            starts = np.intersect1d(np.union1d(places - 1, places), np.flatnonzero(np.diff(self._ticks) > 1))

    def _curve(self, joint: int, part: str) -> Curve:
        values = self._local[:, joint, PARTS[part]].copy()
        if part == "rotation":
            values[1:] *= np.cumprod(np.where((values[1:] * values[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
        return Curve(values, self._yardstick.leverage(joint, part))

    def _grouped(self, lanes: Sequence[_Lane]) -> list[_Group]:
        noise = _NOISE * self._tolerance
        still: list[_Lane] = []
        held: list[_Lane] = []
        moving: list[_Lane] = []
        for lane in lanes:
            values, leverage = lane.curve.values, lane.curve.leverage
            if leverage * np.abs(values - values[0]).max() > noise:
                is_held = all(getattr(key, "ease", None) == "hold" for key in lane.track.keys[:-1])
                (held if is_held else moving).append(lane)
            elif all(leverage * _gap(values[0], rest) <= noise for rest in self._rests(lane.track)):
                self._idle.add(lane.track.name)
            else:
                still.append(lane)
        first, changes = np.zeros(len(self._ticks)), np.zeros(len(self._ticks))
        for lane in held:
            changes[1:][np.diff(lane.curve.values, axis=0).any(axis=1)] = np.inf
        first[0] = changes[0] = np.inf
        groups = [_Group(still, first), _Group(held, changes, holds=True)]
        usual, least = _USUAL_SHARE * self._tolerance, _LEAST_SHARE * self._tolerance
        for indices in grouped(
            [int(np.count_nonzero(importance(self._ticks, [each.curve], usual))) for each in moving]
        ):
            own = [moving[index] for index in indices]
            groups.append(_Group(own, importance(self._ticks, [lane.curve for lane in own], least)))
        return [group for group in groups if group.lanes]

    def _rests(self, track: Track) -> Iterator[Sequence[float]]:
        for rig in self._rigs:
            if target := rig._target(track.name):
                yield getattr(rig.skeleton[target[0]], target[1].replace("weights", "morph_weights"))

    def _are_at_rest(self, weights: Track) -> bool:
        values = {tuple(np.ravel(key.value).tolist()) for key in weights.keys}
        is_level = all(isinstance(getattr(key, "ease", None), str) for key in weights.keys)
        return is_level and all(values == {tuple(rest)} for rest in self._rests(weights))

    def _packed(self, allowance: float, scalar: Scalar) -> list[_Packed]:
        """A track whose keys would take too many bits is left out of these, and stays as it is."""
        packed = []
        for group in self._groups:
            places = np.flatnonzero(group.importance > allowance)
            for lane in group.lanes:
                values = lane.curve.values[places]
                # A single key takes no bits, however fine it is.
                wanted = math.ceil(math.log2(lane.curve.leverage / allowance)) if len(places) > 1 else 30
                room = 29 - math.ceil(math.log2(np.abs(values).max() + 1))
                bits = max(min(wanted, room, _MOST_FRACTION_BITS[scalar]), 0)
                counts = np.round(values * 2.0**bits)
                widths = [int(span).bit_length() for span in np.ptp(counts, axis=0)]
                if room >= 0 and max(widths) <= _MOST_NUMBER_BITS and sum(widths) <= _MOST_KEY_BITS:
                    packed.append(_Packed(lane, places, group.holds, bits, counts / 2.0**bits + 0.0))
        return packed

    def _unpacked(self, packed: Sequence[_Packed]) -> Numbers:
        local = self._local.copy()
        for each in packed:
            times = self._ticks[each.places]
            starts = np.searchsorted(times, self._ticks, side="right") - 1
            ends = starts if each.holds else np.minimum(starts + 1, len(times) - 1)
            shares = (self._ticks - times[starts]) / np.maximum(times[ends] - times[starts], 1)
            local[:, each.lane.joint, PARTS[each.lane.part]] = each.lane.curve.between(each.keys, starts, ends, shares)
        return local

    def _as_clip(self, packed: Sequence[_Packed]) -> TimedClip:
        """Its tracks are in the order that a `.twl` file gives them back in."""
        groups: dict[object, list[Track]] = {}
        for each in packed:
            rows = zip((self._ticks[each.places] / TICKS_PER_SECOND).tolist(), each.keys.tolist(), strict=True)
            keys = [Key(time, value, ease="hold" if each.holds else "linear") for time, value in rows]
            track = each.lane.track.replace(keys=keys, rig=self._rig, fraction_bits=each.fraction_bits)
            groups.setdefault((each.places.tobytes(), each.holds), []).append(track)
        gone = self._idle | {each.lane.track.name for each in packed}
        others = [track for track in self._clip.tracks if track.name not in gone]
        return self._clip.replace(tracks=[*others, *(track for group in groups.values() for track in group)])

    def _worst(self, clip: TimedClip, scalar: Scalar) -> tuple[float, str, float]:
        """As the core plays it, at the ticks of the search and between them."""
        result = Bank([clip], rigs=[self._rig]).clips[0]

        def errors(ticks: Ticks) -> Numbers:
            wanted = sampled(self._alone, self._rig, ticks, self._reference)
            return self._yardstick.errors(wanted, sampled(result, self._rig, ticks, scalar))

        def worst(ticks: Ticks) -> Numbers:
            batches = np.array_split(ticks.ravel(), ticks.size * len(self._rig.joints) // _BATCH + 1)
            return np.concatenate([errors(batch).max(axis=1) for batch in batches if batch.size]).reshape(ticks.shape)

        error, tick = highest(worst, np.union1d(self._ticks, (self._ticks[1:] + self._ticks[:-1]) // 2))
        return error, self._rig.joints[int(errors(np.array([tick]))[0].argmax())], tick / TICKS_PER_SECOND


def _between(starts: Numbers, ends: Numbers, shares: Numbers) -> Numbers:
    """Local transforms, as the core plays compact keys."""
    turns, ends = PARTS["rotation"], ends.copy()
    ends[..., turns] *= np.where((starts[..., turns] * ends[..., turns]).sum(axis=-1, keepdims=True) < 0, -1, 1)
    local: Numbers = starts + (ends - starts) * shares[:, None, None]
    local[..., turns] /= np.linalg.norm(local[..., turns], axis=-1, keepdims=True)
    return local


def _gap(value: Numbers, rest: Sequence[float]) -> float:
    """A rotation equals its negative."""
    return float(min(np.abs(value - sign * np.array(rest)).max() for sign in ((1, -1) if len(rest) == 4 else (1,))))


def _telling_ticks(track: Track) -> Ticks:
    """Its keys, the last tick before each jump, and enough between to show a curve or a wide turn."""
    ticks, eases = to_ticks([key.time for key in track.keys]), [getattr(key, "ease", None) for key in track.keys[:-1]]
    parts = np.array([1 if ease in ("linear", "hold") else _CURVE_PARTS for ease in eases], dtype=np.int64)
    is_held = np.array([ease == "hold" for ease in eases], dtype=bool)
    if track.kind == "rotation":
        values = np.array([key.value for key in track.keys])
        parts[(np.abs((values[1:] * values[:-1]).sum(axis=1)) < _NEAR) & (parts == 1) & ~is_held] = _TURN_PARTS
    knots = np.concatenate([[0], parts.cumsum()])
    between = np.interp(np.arange(knots[-1] + 1), knots, ticks).round().astype(np.int64)
    return np.concatenate([between, (ticks[1:][is_held | (np.diff(ticks) == 0) | (parts == _CURVE_PARTS)] - 1).clip(0)])
