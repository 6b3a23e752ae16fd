"""What a track's name and kind say about its numbers."""

from __future__ import annotations

import math
import re

import numpy as np
from numpy.typing import NDArray

from ._clips import Track

_ANGLE = re.compile(r"(?:^|[^a-z])(?:rotation|rotate|angle|heading|yaw)(?:$|[^a-z])")


def full_turn(track: Track) -> float | None:
    """One turn in the units of a track of angles: degrees if it says so, or goes far beyond any turn in radians."""
    if track.kind != "number" or not _ANGLE.search(track.name.lower().rpartition("/")[2]):
        return None
    largest = max(abs(key.value) for key in track.keys if isinstance(key.value, int | float))
    return 360 if "deg" in track.name.lower() or largest > 45 else math.tau


def distances(track: Track, first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each pair of rows of a track's values, the largest gap in a component. A rotation equals its negative."""
    gaps: NDArray[np.float64] = np.abs(first - second).max(axis=-1)
    return np.minimum(gaps, np.abs(first + second).max(axis=-1)) if track.kind == "rotation" else gaps
