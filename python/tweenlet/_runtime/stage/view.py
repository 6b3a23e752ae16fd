"""What a host needs to draw nodes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .node import Node

Matrix = tuple[float, float, float, float, float, float]
Rect = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class View:
    """How a node looks. Rectangles are (left, top, right, bottom).

    Attributes:
        transform: (a, b, c, d, e, f) as in SVG, which takes its own (x, y) to (ax + cy + e, bx + dy + f) in the world.
        rect: Its rectangle in its own space, if it has a size.
        bounds: The least upright rectangle that holds that in the world, less what lies outside the scissor.
        opacity: Its own times that of all above it, from 0 to 1.
        tint: The red, green and blue that multiply its picture, from 0 to 255.
        image: The name of its picture, or `"WHITE"` for a plain rectangle.
        shown: Whether it and all above it are visible and not wholly transparent, in a scene that is shown, and it is
            not wholly outside its scissor.
        scissor: If a node above it clips its children, the part of the world to draw it in.
    """

    node: Node
    transform: Matrix
    rect: Rect | None
    bounds: Rect | None
    opacity: float
    tint: tuple[int, int, int]
    image: str | None
    shown: bool
    scissor: Rect | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Offset:
    """How a node is to look in one layout, such as `Stage.views` makes. It is in no checksum and no snapshot.

    The position and the rotation add to the node's own offsets, and the others multiply. One number scales both axes.
    """

    position: tuple[float, float] = (0, 0)
    rotation: float = 0
    scale: float | tuple[float, float] = 1
    alpha: float = 1


@dataclass(frozen=True, slots=True)
class Change:
    """A part of the screen to redraw.

    Attributes:
        node: The node that looks different, or None for the place of all those that have been removed.
        before: Its bounds when it was last reported, if it showed then.
        after: Its bounds now, if it shows.
    """

    node: Node | None
    before: Rect | None
    after: Rect | None
