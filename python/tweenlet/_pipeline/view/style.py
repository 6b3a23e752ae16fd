"""The colours of every picture, and what drawing needs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tweenlet._native import Error

INK = "#1f2933"
MUTED = "#6b7785"
DIMMED = "#aab2bc"
GRID = "#e8ebef"
PAPER = "#ffffff"
FLOOR = "#f4f6f8"
LABEL = "#0e8a74"
LOOP = "#8a4fd3"
ACTION = "#c96a00"
PLAYHEAD = "#e0314b"
SERIES = ("#2368d1", "#d9480f", "#2b9348", "#9c36b5", "#0c8599", "#b08900", "#d6336c", "#5c6773")
_RGBA = ("#d63939", "#2b9348", "#2368d1", "#5c6773")


def series_color(kind: str, component: int) -> str:
    colors = _RGBA if kind == "color" else SERIES
    return colors[component % len(colors)]


def shortened(text: str, length: int) -> str:
    """One line of at most that length. The end of a path says more than its start."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return text if len(text) <= length else "…" + text[1 - length :]


@contextmanager
def needing_matplotlib(what: str) -> Iterator[None]:
    """For the imports of modules that use it."""
    try:
        yield
    except ModuleNotFoundError as cause:
        if (cause.name or "").partition(".")[0] != "matplotlib":
            raise
        raise Error(f"{what} needs another package: pip install matplotlib") from cause
