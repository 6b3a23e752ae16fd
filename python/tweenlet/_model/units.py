"""What a track measures, by its kind and name, so that a number that is meant for lengths reaches only those."""

from __future__ import annotations

import re
from typing import Literal

from .clips import Track
from .prefabs import PAIRS, PROPERTIES
from .roles import largest

Quantity = Literal["length", "speed", "angle", "spin", "share"]

# The first that has one of a property's words counts: a `highlight_length` is a share. None is for what has axes, but
# is no place. docs/pipeline.md lists them all.
_WORDS: dict[Quantity | None, str] = {
    "angle": "rotation rotate rot euler angle heading skew orientation yaw pitch roll tilt yfov",
    "share": "scale opacity alpha color colour tint factor weights gradient highlight roundness remap amount copies uv",
    None: "gyro gyroscope accel acceleration accelerometer mag magnetometer velocity speed force torque normal direction",
    "length": "position translation pivot size width height length radius distance expansion feather perspective",
}
_SPEEDS: dict[str, Quantity] = {"xSpeed": "speed", "ySpeed": "speed", "rSpeed": "spin"}
_AXES = ("x", "y", "z")
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_DUPLICATE = re.compile("#[0-9]+$")

_FINEST_SHARE = 1 / 1024
_FINEST_RADIANS = 0.002
_FINEST_DEGREES = 0.1
_FINEST_QUATERNION = 0.0005


def measuring(track: Track, quantity: Quantity | None) -> Track:
    """For an importer that knows better than the track's name."""
    vars(track)["_quantity"] = quantity
    return track


def of_track(track: Track) -> Quantity | None:
    """None if its meaning is unknown, as that of a CSV column is."""
    if track.kind in ("rotation", "color"):
        return "angle" if track.kind == "rotation" else "share"
    if track.kind in ("bool", "string"):
        return None
    quantity: Quantity | None = vars(track).get("_quantity", of_name(track.name, track.width))
    return quantity


def of_name(name: str, width: int = 1) -> Quantity | None:
    *path, own = _DUPLICATE.sub("", name).split("/")
    *owner, last = own.split(".")
    is_axis = last in _AXES
    if (is_axis or last == "value") and owner:
        *owner, last = owner
    if last in _SPEEDS:
        return _SPEEDS[last]
    if last == "anchor":
        # A node's is a share of its size, and a Lottie layer's is a point.
        return "length" if owner else "share"
    if last == "roundness":
        return "length"
    if last in ("start", "end", "offset"):
        if _words(["", *path, *owner][-1]) & {"texture", "uv"}:
            return "share"
        # A gradient's points, or else shares of a path.
        return "length" if is_axis or width > 1 else "share" if owner else None
    words = _words(last)
    return next((each for each, known in _WORDS.items() if words & set(known.split())), "length" if is_axis else None)


def _words(name: str) -> set[str]:
    return set(map(str.lower, _WORD.findall(name)))


def tolerance_for(track: Track, for_lengths: float) -> float:
    """A track of unknown meaning takes the number in its own units. Others get at most what cannot be seen."""
    quantity = of_track(track)
    if quantity in (None, "length"):
        return for_lengths
    if quantity in ("speed", "spin"):
        # Any error would add up on every step.
        return 0
    if track.kind == "rotation":
        return min(for_lengths, _FINEST_QUATERNION)
    # Shares may be of 1, 100 or 255, and angles in radians or degrees, so this goes by the track's own size.
    finest = largest(track) * _FINEST_SHARE
    if quantity == "angle":
        is_in_radians = track.name in PROPERTIES or track.name in PAIRS
        finest = _FINEST_RADIANS if is_in_radians else min(max(finest, _FINEST_RADIANS), _FINEST_DEGREES)
    return min(for_lengths, finest)
