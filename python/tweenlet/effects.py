"""Ready-made recipes for the usual states, to play or to give to `Machine.define`.

Each moves a node's offsets, which leave its logical place alone, or else the channels or slots that it is given.
`ease` is the name of a curve.
"""

from __future__ import annotations

from collections.abc import Sequence

from . import _native
from ._model.math import parsed_easing
from ._native import Error
from ._runtime.channels import Target, parts_of
from ._runtime.stage import Node
from ._runtime.steps import Goal, Recipe, Step

__all__ = ["fade_in", "fade_out", "pulse", "scale_in", "scale_out", "slide_in", "slide_out"]

_ALPHA = ("offset.alpha",)
_SCALE = ("offset.scale.x", "offset.scale.y")
_SHIFT = ("offset.x", "offset.y")


def fade_in(target: Node | Target, duration: float = 0.3, *, ease: str = "linear") -> Recipe:
    """From transparent to opaque."""
    return _effect("fade_in", target, _ALPHA, duration, ease)


def fade_out(target: Node | Target, duration: float = 0.3, *, ease: str = "linear") -> Recipe:
    """To transparent."""
    return _effect("fade_out", target, _ALPHA, duration, ease)


def scale_in(target: Node | Target, duration: float = 0.3, *, ease: str = "linear") -> Recipe:
    """From nothing to full size, on two channels."""
    return _effect("scale_in", target, _SCALE, duration, ease)


def scale_out(target: Node | Target, duration: float = 0.3, *, ease: str = "linear") -> Recipe:
    """To nothing, on two channels."""
    return _effect("scale_out", target, _SCALE, duration, ease)


def slide_in(target: Node | Target, start: Sequence[float], duration: float = 0.3, *, ease: str = "linear") -> Recipe:
    """From the offset `start` to none, on two channels."""
    return _effect("slide_in", target, _SHIFT, duration, ease, start)


def slide_out(target: Node | Target, end: Sequence[float], duration: float = 0.3, *, ease: str = "linear") -> Recipe:
    """To the offset `end`, on two channels."""
    return _effect("slide_out", target, _SHIFT, duration, ease, end)


def pulse(target: Node | Target, duration: float = 0.3, *, ease: str = "out_sine") -> Recipe:
    """Three beats, out to 1.05 times the size and 0.3 of the opacity and back, on two scales and an opacity."""
    return _effect("pulse", target, _SCALE + _ALPHA, duration, ease)


def _effect(
    name: str, target: Node | Target, offsets: Sequence[str], duration: float, ease: str, *points: Sequence[float]
) -> Recipe:
    ticks, curve = _native.ticks(duration, "duration"), parsed_easing(ease)
    if isinstance(curve, str):
        raise Error(f"an effect takes a named curve such as 'out_cubic', got {ease!r}")
    if any(len(point) != 2 for point in points):
        raise Error(f"the offset of {name} must have an x and a y")
    parts = tuple(map(target.channel, offsets)) if isinstance(target, Node) else parts_of(target)
    if len(parts) != len(offsets):
        raise Error(f"{name} needs {len(offsets)} channels, got {len(parts)}")
    goals: list[Goal] = [(part._handle, None, None, None) for part in parts]
    return Recipe(Step(name, goals, points=[tuple(point) for point in points], ticks=ticks, ease=curve), parts)
