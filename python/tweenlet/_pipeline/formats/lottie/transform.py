"""A layer's transform, as curves of a node's properties."""

from __future__ import annotations

import math

import numpy as np

from ...reduce.probes import Numbers
from ..place import Place
from .curves import Curve, Span, combined
from .document import Document, Fields
from .easing import LINEAR
from .heading import headings
from .keyframes import are_keyframes, point

_RADIANS = math.pi / 180
# A skew of a right angle would be endless.
_STEEPEST = 1000
_PROBES = np.linspace(0, 1, 257)


class Transform:
    def __init__(self, layer: Fields, document: Document, place: Place) -> None:
        self._layer, self._document, self._place = layer, document, place
        self._fields = place.members(layer.get("ks") or {}, "ks")

    def placement(self) -> dict[str, Curve]:
        """What the layer's children inherit, by the names of tracks."""
        position = self._position()
        return {
            **position,
            "pivot": self._curve("a").scaled(1, 1),
            "rotation": _sum(self._rotation(), self._heading(position)),
            **self._skewed(self._curve("s", 100).scaled(0.01, 0.01)),
        }

    def alpha(self) -> Curve:
        return Curve([_clamped(span) for span in self._curve("o", 100).scaled(0.01).spans])

    def remap(self) -> Curve | None:
        """The frame of a precomposition, if that is keyed."""
        return self._curve("tm", within=self._layer).scaled(self._document.rate) if self._layer.get("tm") else None

    def leaves_the_plane(self) -> bool:
        """Whether it ever tilts, or as a 3D layer has a depth. Other layers may have a z that means nothing."""
        axes = [(self._curve("rx"), 0), (self._curve("ry"), 0), (self._curve("or"), 0), (self._curve("or"), 1)]
        if self._layer.get("ddd"):
            position = self._property("p", self._fields)
            depth = (self._curve("z", within=position), 0) if position.get("s") else (self._curve("p"), 2)
            axes += [depth, (self._curve("a"), 2)]
        return not all(_stays_zero(curve, axis) for curve, axis in axes)

    def _property(self, key: str, within: Fields) -> Fields:
        return self._document.filled(self._place.members(within.get(key) or {}, key))

    def _curve(self, key: str, default: float = 0, within: Fields | None = None) -> Curve:
        value, place = self._property(key, within or self._fields).get("k"), self._place.within(key)
        if isinstance(value, list) and are_keyframes(value):
            return self._document.curve(value, place)
        return Curve.constant(*([default] if value in (None, []) else point(value, "k", place)))

    def _position(self) -> dict[str, Curve]:
        if not (position := self._property("p", self._fields)).get("s"):
            return {"position": self._curve("p").scaled(1, 1)}
        return {axis: self._curve(axis, within=position).scaled(1) for axis in "xy"}

    def _rotation(self) -> Curve:
        if "rz" not in self._fields or ("r" in self._fields and "rx" not in self._fields):
            return self._curve("r").scaled(_RADIANS)
        about_z = Curve([_oriented(span) for span in self._curve("or").spans])
        return _sum(self._curve("rz").scaled(_RADIANS), about_z)

    def _heading(self, position: dict[str, Curve]) -> Curve:
        """As in lottie-web, it is 0 unless the position has keys, on both axes if those are separate."""
        if not self._layer.get("ao") or any(len(curve.spans) == 1 for curve in position.values()):
            return Curve.constant(0)
        return headings(*position.values())

    def _skewed(self, scale: Curve) -> dict[str, Curve]:
        """A shear along any axis comes to a turn and a stretch of each of a node's own axes."""
        skew = self._curve("sk").scaled(_RADIANS)
        if skew.is_constant and skew.first == (0,):
            return {"scale": scale}
        angles = skew, self._curve("sa").scaled(_RADIANS)
        leans, stretches = combined(_leans, *angles), combined(_stretches, *angles)
        scale = scale.scaled(*stretches.first) if stretches.is_constant else combined(np.multiply, scale, stretches)
        return {"scale": scale, "skew": leans}


def _stays_zero(curve: Curve, axis: int) -> bool:
    if axis >= len(curve.first):
        return True
    ends = (value[axis] for span in curve.spans for value in (span.first, span.last))
    return not any(ends) and not any(span.at(_PROBES)[:, axis].any() for span in curve.spans if span.course)


def _oriented(span: Span) -> Span:
    """An orientation's turn about z. lottie-web takes the shorter way round, and no notice of the easing."""
    first = span.first[-1] * _RADIANS
    turn = math.remainder(span.last[-1] - span.first[-1], 360) * _RADIANS
    return Span(span.start, span.end, (first,), (first + turn,), (LINEAR,) if turn else None)


def _sheared_axes(skew: Numbers, axis: Numbers) -> tuple[Numbers, Numbers]:
    """How far the y axis and the x axis each reach along their old selves, and how far they lean."""
    shear, sin, cos = np.tan(skew).clip(-_STEEPEST, _STEEPEST), np.sin(axis), np.cos(axis)
    return np.hstack([1 + shear * sin * cos, 1 - shear * sin * cos]), np.hstack([-shear * cos**2, shear * sin**2])


def _leans(skew: Numbers, axis: Numbers) -> Numbers:
    reach, lean = _sheared_axes(skew, axis)
    return np.arctan2(lean, reach)


def _stretches(skew: Numbers, axis: Numbers) -> Numbers:
    lengths: Numbers = np.hypot(*_sheared_axes(skew, axis))
    return lengths[:, ::-1]


def _sum(first: Curve, second: Curve) -> Curve:
    for curve, other in ((first, second), (second, first)):
        if other.is_constant:
            return curve.scaled(1, plus=other.first[0])
    return combined(np.add, first, second)


def _clamped(span: Span) -> Span:
    """An opacity that overshoots stops at nothing and at full."""
    shares = [share for easing in span.easings or () for share in (easing.y1, easing.y2)]
    if not span.course and all(0 <= each <= 1 for each in (*span.first, *span.last, *shares)):
        return span
    if span.is_still:
        return Span.still(span.start, span.end, (min(max(span.first[0], 0), 1),))
    values = span.at(_PROBES)
    if values.min() >= 0 and values.max() <= 1:
        return span
    return Span.following(span.start, span.end, lambda shares: span.at(shares).clip(0, 1))
