"""What a preview draws."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tweenlet._model.clips import Clip, TimedClip
from tweenlet._model.keys import Value
from tweenlet._runtime.playback import Playback

Look = Literal["picture", "rectangle", "stand-in"]
Playheads = Sequence[Sequence[tuple[float, Value]]]

UNTINTED = 0xFFFFFF
STAND_IN_SIZE = 48


class Pose(NamedTuple):
    """A node in one frame.

    Attributes:
        matrix: `(a, b, c, d, x, y)`, which takes its own point (u, v) to (a u + c v + x, b u + d v + y).
        box: The x, y, width and height that it covers, in its own coordinates.
        look: A stand-in is for an image that is not at hand, or a node that moves and has none.
        scissor: The left, top, right and bottom of the part of the world that it is drawn in, if it is clipped.
    """

    matrix: tuple[float, ...]
    box: tuple[float, float, float, float]
    opacity: float
    tint: int
    look: Look
    image: str | None
    scissor: tuple[float, float, float, float] | None = None

    def corners(self) -> NDArray[np.float64]:
        """Clockwise from the top left of the box."""
        x, y, width, height = self.box
        own = np.array([(x, y, 1), (x + width, y, 1), (x + width, y + height, 1), (x, y + height, 1)], dtype=np.float64)
        return own @ np.array(self.matrix, dtype=np.float64).reshape(3, 2)


class Images(Protocol):
    def has(self, name: str) -> bool:
        """Whether an image's picture can be shown."""

    def size(self, name: str) -> tuple[int, int] | None:
        """An image's width and height before it was trimmed, if they are known."""


class Scene(Protocol):
    """Nodes, and the clips that the core is playing on them."""

    names: Sequence[str]
    clips: Sequence[Clip]
    shows_time_zero: bool
    """Whether the first frame is at time 0, and not after the first step."""

    def advance(self, seconds: float) -> None: ...

    def goto(self, label: str) -> None: ...

    def poses(self) -> Sequence[Pose | None]:
        """Each node's pose, or None if there is nothing of it to see."""

    def playheads(self) -> Playheads:
        """The clock and the value of each track of each clip."""


def playheads(run: Playback) -> list[tuple[float, Value]]:
    """Where each track's value lies on its graph."""
    clip = run._played_clip()
    if isinstance(clip, TimedClip):
        time = clip.duration * run.progress
        return [(time, run[track.name].value) for track in clip.tracks]
    return [(run.track_time(track.name) - 1, run[track.name].value) for track in clip.tracks]
