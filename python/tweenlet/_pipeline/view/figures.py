"""Styling and saving matplotlib's figures, without touching the user's own settings or opening a window."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from tweenlet._native import Error

from ..outputs.atomic import write_atomically
from . import style

_SETTINGS: dict[str, Any] = {
    "font.size": 8.5,
    "text.color": style.INK,
    # Names come from files, and a dollar sign in one is no formula.
    "text.parse_math": False,
    "axes.edgecolor": style.DIMMED,
    "axes.labelcolor": style.MUTED,
    "axes.linewidth": 0.7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": style.GRID,
    "xtick.color": style.DIMMED,
    "ytick.color": style.DIMMED,
    "xtick.labelcolor": style.MUTED,
    "ytick.labelcolor": style.MUTED,
    "legend.frameon": False,
    "lines.solid_capstyle": "round",
    "savefig.dpi": 130,
    "svg.fonttype": "none",
    "svg.hashsalt": "tweenlet",
}
# Without a date, the same input gives the same bytes.
_METADATA: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"Date": None, "Creator": None, "Type": None, "Format": None},
    "pdf": {"CreationDate": None},
}


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        # A letter that the font lacks is drawn as a box, which says as much.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def saved(figure: Figure, path: str | os.PathLike[str] | None) -> Figure:
    if path is not None:
        kind = Path(path).suffix.lower().removeprefix(".")
        if kind not in _METADATA:
            raise Error(f"{path}: the name of a plot must end in .png, .svg or .pdf")
        data = io.BytesIO()
        figure.savefig(data, format=kind, metadata=_METADATA[kind])
        write_atomically(path, data.getvalue())
    return figure
