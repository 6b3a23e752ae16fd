"""What a track's name and kind say about its numbers."""

from __future__ import annotations

import math
import re

import numpy as np
from numpy.typing import NDArray

from .clips import Track
from .keys import PhysicsKey

_ANGLE = re.compile(r"(?:^|[^a-z])(?:rotation|rotate|angle|heading|yaw)(?:$|[^a-z])")


def largest(track: Track) -> float:
    """The largest magnitude among a numeric track's keys."""
    return float(np.abs(np.array([key.value for key in track.keys], dtype=np.float64)).max())


def full_turn(track: Track) -> float | None:
    """One turn in the units of a track of angles. Physics clips count in radians, and Lottie's tracks in degrees."""
    name = track.name.lower().rpartition("/")[2]
    if track.kind != "number" or not _ANGLE.search(name):
        return None
    if isinstance(track.keys[0], PhysicsKey) or "rad" in name.rpartition(".")[2]:
        return math.tau
    return 360 if name.endswith(".rotation") or "deg" in name or largest(track) > 2 * math.tau else math.tau


def distances(track: Track, first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each pair of rows of a track's values, the largest gap in a component. A rotation equals its negative."""
    gaps: NDArray[np.float64] = np.abs(first - second).max(axis=-1)
    return np.minimum(gaps, np.abs(first + second).max(axis=-1)) if track.kind == "rotation" else gaps
