"""A gallery of easings."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from tweenlet._model.keys import Scalar
from tweenlet._model.math import ease

from . import style

_COLUMNS = 6
_BOX_INCHES = (1.2, 0.75)
# In boxes.
_GAP = 0.2
_CAPTION = 0.22
_SAMPLES = 601
_COLORS = {"in_out_": style.SERIES[3], "in_": style.SERIES[0], "out_": style.SERIES[1]}


def draw(easings: Sequence[str], scalar: Scalar) -> Figure:
    xs = np.linspace(0, 1, _SAMPLES)
    figure = Figure()
    axes, top = figure.add_axes((0, 0, 1, 1)), 0.0
    for first in range(0, len(easings), _COLUMNS):
        names = easings[first : first + _COLUMNS]
        curves = np.array([ease(name, xs, scalar=scalar) for name in names])
        # Each row has room for its own overshoot.
        floor = top - _GAP - max(curves.max(), 1)
        top = floor + min(curves.min(), 0) - _CAPTION
        for column, (name, ys) in enumerate(zip(names, curves, strict=True)):
            left = _GAP + column * (1 + _GAP)
            color = next((color for prefix, color in _COLORS.items() if name.startswith(prefix)), style.INK)
            axes.add_patch(Rectangle((left, floor), 1, 1, facecolor=style.FLOOR, edgecolor=style.GRID))
            axes.plot(left + xs, floor + ys, color=color, linewidth=1.6)
            axes.text(left + 0.5, top, name, ha="center", va="baseline", size=min(8.5, 175 / len(name)))
    width, height = _GAP + min(len(easings), _COLUMNS) * (1 + _GAP), _GAP - top
    axes.set(xlim=(0, width), ylim=(-height, 0))
    axes.set_axis_off()
    figure.set_size_inches(width * _BOX_INCHES[0], height * _BOX_INCHES[1])
    return figure
