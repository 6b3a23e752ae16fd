"""A clip by itself, with nodes made up from the names of its tracks: `arm.position`, `x`, `arm/hand.rotation`."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tweenlet._model.clips import Clip, TimedClip, Track
from tweenlet._model.keys import Scalar, Value
from tweenlet._model.math import rgb888
from tweenlet._model.prefabs import BUILT_IN_IMAGES
from tweenlet._model.roles import full_turn, largest
from tweenlet._runtime.animator import Animator

from .bones import Bones
from .graphs import Array
from .poses import STAND_IN_SIZE, UNTINTED, Images, Look, Playheads, Pose, playheads

_ROLES = {
    "x": "position",
    "y": "position",
    "position": "position",
    "translation": "position",
    "rotation": "rotation",
    "angle": "rotation",
    "scale": "scale",
    "alpha": "opacity",
    "opacity": "opacity",
    "visible": "visible",
    "image": "image",
    "color": "color",
}
_KINDS = {
    "rotation": ("number", "rotation"),
    "opacity": ("number",),
    "visible": ("bool",),
    "image": ("string",),
    "color": ("color",),
}
# Those that move no node are listed so that `pivot.x` is not taken for the x of a node `pivot`.
_NAME = re.compile(
    rf"(?:(.*?)[./])??({'|'.join(_ROLES)}|anchor|pivot|skew|offset)(?:\.([xyz]))?", re.IGNORECASE | re.DOTALL
)
_STAND_INS_ACROSS = 9
_PLAIN_SCALE_LIMIT = 10


@dataclass
class _Part:
    """A track that sets one property of a node, or one axis of it, once it is multiplied by `unit`."""

    track: Track
    role: str
    axis: int
    unit: float


@dataclass
class _Node:
    name: str
    parts: list[_Part] = field(default_factory=list)
    parent: _Node | None = None
    is_leaf: bool = True
    home: tuple[float, float] = (0, 0)


class ClipScene:
    def __init__(self, clip: Clip, scalar: Scalar, seed: int, pictures: Images) -> None:
        self._animator, self._puppet = Animator(scalar=scalar, seed=seed), Puppet(clip, pictures)
        self._run = self._animator.play(clip._plain, paused=False, keep=True)
        self.names: Sequence[str] = self._puppet.names
        self.clips: Sequence[Clip] = [clip]
        self.shows_time_zero = isinstance(clip, TimedClip)

    def advance(self, seconds: float) -> None:
        self._animator._engine.advance(seconds)

    def goto(self, label: str) -> None:
        if self._run.state == "completed":
            self._run = self._animator.play(self.clips[0]._plain, channels=self._run.channels, keep=True)
        self._run.goto(label, recursive=True)

    def playheads(self) -> Playheads:
        return [playheads(self._run)]

    def poses(self) -> Sequence[Pose | None]:
        return self._puppet.poses({name: channel.value for name, channel in self._run.channels.items()})


class Puppet:
    """The nodes that a clip's tracks seem to move, and the bones of a rig that it moves."""

    def __init__(self, clip: Clip, pictures: Images) -> None:
        self._pictures, self._bones = pictures, Bones.of(clip)
        self._nodes = _nodes(track for track in clip.tracks if not (self._bones and track.name in self._bones.tracks))
        self._size = self._bones.size / _STAND_INS_ACROSS if self._bones else _stand_in_size(self._nodes)
        _line_up(self._nodes, self._size)
        # glTF's y points up.
        is_solid = any(track.kind == "rotation" or track.name.endswith("translation") for track in clip.tracks)
        self._world = np.diag([1.0, -1.0 if is_solid else 1.0, 1.0, 1.0])
        self.names = [node.name or clip.name for node in self._nodes] + (self._bones.names if self._bones else [])

    def poses(self, values: Mapping[str, Value]) -> Sequence[Pose | None]:
        placed: dict[str, tuple[Array, float]] = {}
        poses = []
        for node in self._nodes:
            state = self._state(node, values)
            outer, opacity = placed[node.parent.name] if node.parent else (self._world, 1.0)
            opacity *= min(max(state["opacity"], 0), 1) * state["visible"]
            placed[node.name] = outer @ _matrix(state), opacity
            poses.append(self._pose(node, state, *placed[node.name]) if opacity > 0 else None)
        return [*poses, *(self._bones.poses(values) if self._bones else ())]

    def _state(self, node: _Node, values: Mapping[str, Any]) -> dict[str, Any]:
        state: dict[str, Any] = {"position": np.array([*node.home, 0.0]), "scale": np.ones(3), "rotation": 0.0}
        state |= {"opacity": 1.0, "visible": True, "image": None, "color": None}
        for part in node.parts:
            value = values[part.track.name]
            if part.role in ("position", "scale"):
                axes = (
                    slice(part.axis, part.axis + 1)
                    if part.axis >= 0
                    else slice(0, part.track.width if part.track.width > 1 else 2)
                )
                state[part.role][axes] = np.ravel(value)[:3] * part.unit
            else:
                state[part.role] = value * part.unit if isinstance(value, float) else value
        return state

    def _pose(self, node: _Node, state: dict[str, Any], world: Array, opacity: float) -> Pose | None:
        image = state["image"]
        if image == "EMPTY" or (image is None and not node.is_leaf):
            return None
        image = None if image in BUILT_IN_IMAGES else image
        width, height = (image and self._pictures.size(image)) or (self._size, self._size)
        tint = int.from_bytes(rgb888(state["color"]), "big") if state["color"] else UNTINTED
        look: Look = "picture" if image and self._pictures.has(image) else "stand-in"
        matrix = tuple(world[:2, [0, 1, 3]].T.ravel().tolist())
        return Pose(matrix, (-width / 2, -height / 2, width, height), opacity, tint, look, image)


def _nodes(tracks: Iterable[Track]) -> list[_Node]:
    """Parents come before their children."""
    nodes: dict[str, _Node] = {}
    for track in tracks:
        for name, part in _parts(track):
            nodes.setdefault(name, _Node(name)).parts.append(part)
    for node in nodes.values():
        paths = (node.name[:index] for index in reversed(range(len(node.name))) if node.name[index] == "/")
        node.parent = next((nodes[path] for path in paths if path in nodes), None)
        if node.parent:
            node.parent.is_leaf = False
    return sorted(nodes.values(), key=lambda node: node.name.count("/"))


def _parts(track: Track) -> Iterator[tuple[str, _Part]]:
    match = _NAME.fullmatch(track.name)
    role = _ROLES.get(match[2].lower()) if match else None
    if not (match and role) or track.kind not in _KINDS.get(role, ("number", "vector")):
        return
    letter = (match[3] or match[2]).lower()
    axis = "xyz".index(letter) if letter in ("x", "y", "z") else -1
    if track.width > 1 and axis >= 0:
        return
    unit = 1.0
    if role == "rotation":
        unit = math.tau / (full_turn(track) or math.tau)
    elif (role == "scale" and largest(track) > _PLAIN_SCALE_LIMIT) or (role == "opacity" and largest(track) > 2):
        unit = 0.01
    yield match[1] or "", _Part(track, role, axis, unit)


def _positions(nodes: Sequence[_Node]) -> list[Track]:
    return [part.track for node in nodes for part in node.parts if part.role == "position"]


def _stand_in_size(nodes: Sequence[_Node]) -> float:
    """The units are unknown, so it goes by how far the nodes travel."""
    ways = (np.ptp(np.array([key.value for key in track.keys]), axis=0).max() for track in _positions(nodes))
    return float(max(ways, default=0)) / _STAND_INS_ACROSS or STAND_IN_SIZE


def _line_up(nodes: Sequence[_Node], size: float) -> None:
    """Nodes that no track places would lie on top of each other, so they are set out in rows, above the origin."""
    roots = [node for node in nodes if not node.parent]
    loose = [
        root
        for root in roots
        if not _positions([node for node in nodes if f"{node.name}/".startswith(f"{root.name}/")])
    ]
    columns = max(math.ceil(math.sqrt(len(loose))), 3)
    for index, node in enumerate(loose if len(roots) > 1 else ()):
        node.home = (2.5 * size * (index % columns), -2.5 * size * (1 + index // columns))


def _matrix(state: dict[str, Any]) -> Array:
    turn = state["rotation"]
    x, y, z, w = turn if isinstance(turn, tuple) else (0, 0, math.sin(turn / 2), math.cos(turn / 2))
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * state["scale"]
    matrix[:3, 3] = state["position"]
    return matrix
