"""A prefab on a stage."""

from __future__ import annotations

from collections.abc import Container, Sequence
from contextlib import suppress

from tweenlet._model.clips import Clip, TimedClip
from tweenlet._model.keys import Scalar
from tweenlet._model.prefabs import Prefab
from tweenlet._native import Error
from tweenlet._runtime.stage import Node, Stage, View

from .poses import STAND_IN_SIZE, Images, Look, Playheads, Pose, playheads


class PrefabScene:
    def __init__(self, prefab: Prefab, scalar: Scalar, seed: int, pictures: Images) -> None:
        self._stage, self._pictures = Stage(scalar=scalar, seed=seed), pictures
        self._root = self._stage.instantiate(prefab)
        self._nodes = list(self._root.walk())
        playing = [(node, run) for node in self._nodes if (run := node.playback)]
        self._bare = {node for node, run in playing if is_bare(node, run._played_clip())}
        # Of the nodes that play one clip, the first has the graphs.
        runs = {run._played_clip().name: run for _, run in reversed(playing)}
        self._runs = [run for _, run in playing if runs[run._played_clip().name] is run]
        self.names: Sequence[str] = [node.name or prefab.name for node in self._nodes]
        self.clips: Sequence[Clip] = [run._played_clip() for run in self._runs]
        self.shows_time_zero = all(isinstance(clip, TimedClip) for clip in self.clips)
        self._playheads = [playheads(run) for run in self._runs]

    def advance(self, seconds: float) -> None:
        self._stage._engine.advance(seconds)

    def goto(self, label: str) -> None:
        if not self._root.removed:
            self._root.goto(label)

    def playheads(self) -> Playheads:
        for index, run in enumerate(self._runs):
            # The playheads of a node that has been removed stay where they were.
            with suppress(Error):
                self._playheads[index] = playheads(run)
        return list(self._playheads)

    def poses(self) -> Sequence[Pose | None]:
        return poses_on(self._stage, self._nodes, self._pictures, self._bare)


def poses_on(stage: Stage, nodes: Sequence[Node], pictures: Images, bare: Container[Node]) -> list[Pose | None]:
    poses = {view.node: pose_of(view, pictures, view.node in bare) for view in stage.views()}
    return [poses.get(node) for node in nodes]


def pose_of(view: View, pictures: Images, is_bare: bool) -> Pose | None:
    """A node that `is_bare` has a stand-in if it has no image."""
    image, look = view.image, _look(view, pictures, is_bare)
    if look is None:
        return None
    if view.rect:
        left, top, right, bottom = view.rect
        box = (left, top, right - left, bottom - top)
    elif look == "rectangle":
        return None
    else:
        width, height = (image and pictures.size(image)) or (STAND_IN_SIZE, STAND_IN_SIZE)
        across, down = view.node.anchor
        box = (-across * width, -down * height, width, height)
    return Pose(view.transform, box, view.opacity, int.from_bytes(view.tint, "big"), look, image, view.scissor)


def is_bare(node: Node, clip: Clip) -> bool:
    """Whether it moves, but never has anything to show that by."""
    return not node.children and all(track.name != "image" for track in clip.tracks)


def _look(view: View, pictures: Images, is_bare: bool) -> Look | None:
    if view.image == "WHITE":
        return "rectangle"
    if view.image is not None:
        return "picture" if pictures.has(view.image) else "stand-in"
    return "stand-in" if is_bare else None
