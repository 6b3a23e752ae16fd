"""Easings, colours and whole numbers, as pure functions."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tweenlet import _native

from .keys import Scalar

CURVES: tuple[str, ...] = tuple(_native.curves())
"""The names of the built-in curves."""


@overload
def ease(easing: str, x: float, *, scalar: Scalar = "f32") -> float: ...
@overload
def ease(easing: str, x: NDArray[Any] | Sequence[Any], *, scalar: Scalar = "f32") -> NDArray[np.float64]: ...
def ease(easing: str, x: ArrayLike, *, scalar: Scalar = "f32") -> float | NDArray[np.float64]:
    """The share of the way that an easing has gone at `x`, a number or an array, which is clamped to 0..1.

    `easing` is one of `CURVES` in any usual spelling, or CSS: a keyword, `cubic-bezier()`, `steps()` or `linear()`.
    """
    xs = np.asarray(x, dtype=np.float64)
    eased = _native.ease(easing, np.require(xs.ravel(), requirements=["C", "A"]), scalar)
    return eased.reshape(xs.shape) if xs.ndim else float(eased[0])


@lru_cache(maxsize=256)
def parsed_easing(text: str) -> int | str:
    """The number of a named curve, or else the text once it has been checked."""
    number = _native.curve_number(text)
    return text if number is None else number


def rgb565(color: Sequence[float], *, scalar: Scalar = "f32") -> int:
    """Red, green and blue, each clamped to 0..1, packed into 16 bits. Alpha is ignored."""
    return _native.rgb565(color[:3], scalar)


def rgb888(color: Sequence[float], *, scalar: Scalar = "f32") -> tuple[int, int, int]:
    """Red, green and blue, each clamped to 0..1, as bytes. Alpha is ignored."""
    return _native.rgb888(color[:3], scalar)


def parse_color(text: str) -> tuple[float, float, float, float]:
    """Red, green, blue and alpha from 0 to 1, for a CSS name or `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`."""
    return _native.parse_color(text)


def hsv(color: Sequence[float], *, scalar: Scalar = "f32") -> tuple[float, float, float]:
    """Red, green and blue from a hue in turns, which may go round any number of times, a saturation and a value."""
    return _native.hsv(color[:3], scalar)


def luminance(lightness: float, *, scalar: Scalar = "f32") -> float:
    """The share of an LED's full light that looks `lightness` bright, by CIE 1976. Both are clamped to 0..1."""
    return _native.luminance(lightness, scalar)


def pwm(share: float, top: int, *, scalar: Scalar = "f32") -> int:
    """A share from 0 to 1 as the nearest count from 0 to `top`."""
    return _native.pwm(share, top, scalar)


def to_u8(value: float, *, scalar: Scalar = "f32") -> int:
    """The nearest whole number from 0 to 255, halves going up."""
    return _native.wholes(value, scalar)[0]


def to_u16(value: float, *, scalar: Scalar = "f32") -> int:
    """The nearest whole number from 0 to 65,535, halves going up."""
    return _native.wholes(value, scalar)[1]


def to_i16(value: float, *, scalar: Scalar = "f32") -> int:
    """The nearest whole number from -32,768 to 32,767, halves going up."""
    return _native.wholes(value, scalar)[2]
