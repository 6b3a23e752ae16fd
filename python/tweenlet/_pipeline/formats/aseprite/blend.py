"""Aseprite's blend modes: those of the W3C's Compositing and Blending, and three more, in its 8-bit arithmetic."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Rows of red, green, blue and perhaps alpha, from 0 to 255 unless they are floats.
Colors = NDArray[Any]

NORMAL = 0
# Hue, saturation, colour and luminosity, which do nothing to greys.
OF_HUES = range(12, 16)

_PIXELS_AT_ONCE = 1 << 18


def product(first: Any, second: Any) -> Any:
    """Of two numbers where 255 stands for 1."""
    rounded = first * second + 128
    return (rounded + (rounded >> 8)) >> 8


def _quotient(first: Colors, second: Colors) -> Colors:
    """At most 1, and 0 for 0 by 0."""
    exact = (first * 255 + second // 2) // np.maximum(second, 1)
    return np.where(first == 0, 0, np.where(first >= second, 255, exact))


def _screen(back: Colors, front: Colors) -> Colors:
    return np.asarray(back + front - product(back, front))


def _hard_light(back: Colors, front: Colors) -> Colors:
    return np.where(front < 128, product(back, 2 * front), _screen(back, 2 * front - 255))


def _soft_light(back: Colors, front: Colors) -> Colors:
    back, strength = back / 255, 2 * front / 255 - 1
    lighter = np.where(back <= 0.25, ((16 * back - 12) * back + 4) * back, np.sqrt(back))
    return np.asarray((back + strength * np.where(strength <= 0, back * (1 - back), lighter - back)) * 255 + 0.5, int)


def _luminosity(colors: Colors) -> Colors:
    return np.asarray(0.3 * colors[:, :1] + 0.59 * colors[:, 1:2] + 0.11 * colors[:, 2:])


def _with_saturation(colors: Colors, model: Colors) -> Colors:
    spread = np.maximum(np.ptp(colors, axis=1, keepdims=True), 1)
    return np.asarray((colors - colors.min(axis=1, keepdims=True)) * np.ptp(model, axis=1, keepdims=True) / spread)


def _with_luminosity(colors: Colors, model: Colors) -> Colors:
    """What would leave the range is drawn towards its grey."""
    grey, tint = _luminosity(model), colors - _luminosity(colors)
    below, above = (np.maximum(each.max(axis=1, keepdims=True), 1e-9) for each in (-tint, tint))
    share = np.minimum(1, np.minimum(grey / below, (255 - grey) / above))
    return np.asarray(grey + tint * share + 1e-6, int)


# By their numbers in a file.
MODES: dict[int, Callable[[Colors, Colors], Colors]] = {
    1: product,
    2: _screen,
    3: lambda back, front: _hard_light(front, back),
    4: np.minimum,
    5: np.maximum,
    6: lambda back, front: _quotient(back, 255 - front),
    7: lambda back, front: 255 - _quotient(255 - back, front),
    8: _hard_light,
    9: _soft_light,
    10: lambda back, front: abs(back - front),
    11: lambda back, front: back + front - 2 * product(back, front),
    12: lambda back, front: _with_luminosity(_with_saturation(front, back), back),
    13: lambda back, front: _with_luminosity(_with_saturation(back, front), back),
    14: lambda back, front: _with_luminosity(front, back),
    15: _with_luminosity,
    16: lambda back, front: np.minimum(back + front, 255),
    17: lambda back, front: np.maximum(back - front, 0),
    18: _quotient,
}


def blend(canvas: NDArray[np.uint8], pixels: NDArray[np.uint8], mode: int, opacity: int) -> None:
    """Draws RGBA pixels onto a canvas of their size."""
    rows = max(_PIXELS_AT_ONCE // canvas.shape[1], 1)
    for top in range(0, len(canvas), rows):
        back, front = canvas[top : top + rows], pixels[top : top + rows]
        to_mix = front[..., 3] > 0
        if mode == NORMAL and opacity == 255:
            is_opaque = front[..., 3] == 255
            np.copyto(back.view(np.uint32), front.view(np.uint32), where=is_opaque[..., None])
            to_mix &= ~is_opaque
        if to_mix.any():
            back[to_mix] = _mixed(back[to_mix].astype(np.int32), front[to_mix].astype(np.int32), mode, opacity)


def _mixed(back: Colors, front: Colors, mode: int, opacity: int) -> Colors:
    under, over = back[:, 3:], product(front[:, 3:], opacity)
    alpha = under + over - product(under, over)
    back, front = back[:, :3], front[:, :3]

    def covered_by(colors: Colors) -> Colors:
        change = (colors - back) * over
        return np.asarray(back + np.sign(change) * (abs(change) // np.maximum(alpha, 1)))

    colors = covered_by(front)
    if mode != NORMAL:
        # The mode counts as far as there is something to blend with.
        blended = covered_by(MODES[mode](back, front))
        for share in (under, product(under, over)):
            colors = colors + product(blended - colors, share)
    return np.hstack([colors, alpha])
