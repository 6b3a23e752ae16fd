"""What the viewport shows while nothing runs: the core lays out nodes that are given the values of their tracks' traces."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.keys import Scalar, Value
from tweenlet._model.prefabs import Prefab, PrefabNode
from tweenlet._model.times import STEPS_PER_SECOND, seconds_of
from tweenlet._model.traces import Trace
from tweenlet._native import Error
from tweenlet._pipeline.view import poses
from tweenlet._pipeline.view.clip_scene import Puppet
from tweenlet._pipeline.view.prefab_scene import is_bare, pose_of, poses_on
from tweenlet._pipeline.view.style import shortened
from tweenlet._runtime.stage import Node, Stage
from tweenlet.edit._parts import duration_of
from tweenlet.edit._properties import driven_by, driver_of, keyed_value
from tweenlet.edit._refs import NodeRef

from .messages import Floats, Frame, Ghost, Pose, SceneView, Settings, Shape
from .state import MAX_NODES, State
from .wire import floats

_GHOST_FRAMES = (-12, -8, -4, 4, 8, 12)
_PATH_FRAMES, _PATH_TAIL = 300, 30
_REACH_TIMES = 17
_IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)

# By clip, and then by track.
AllTraces = Mapping[str, Mapping[str, Trace]]
Values = Mapping[str, Mapping[str, Value]]


class Still:
    """It serves every state that has the same `signature`."""

    def __init__(self, state: State, scalar: Scalar, images: poses.Images) -> None:
        self.signature = signature(state, scalar, images)
        # They keep the objects alive whose ids are in the signature.
        self._state, self._images = state, images
        self._reach: list[tuple[float, float]] = []
        if isinstance(state.part, Clip):
            self._puppet: Puppet | None = Puppet(state.part, images)
            self.names: Sequence[str] = self._puppet.names
            return
        if len(state.members) > MAX_NODES:
            raise Error(f"the prefab has more than {MAX_NODES:,} nodes, which is too many to show")
        self._puppet, self._stage = None, Stage(scalar=scalar)
        self._nodes = list(self._stage.instantiate(_without_clips(state)).walk())
        self.names = [member.name for member in state.members]
        clips = [state.playing.get(member.clip or "") for member in state.members]
        self._players = [(node, clip) for node, clip in zip(self._nodes, clips, strict=True) if clip]
        self._bare = {node for node, clip in self._players if is_bare(node, clip)}

    def view(self, state: State, traces: AllTraces, settings: Settings) -> SceneView:
        ghosts = [self._ghost(state, traces, frames) for frames in _GHOST_FRAMES if settings["ghosts"]]
        values = values_at(state, traces, state.marker)
        scene = scene_of(state, self._poses(values), self.names)
        if state.nodes:
            # Handles sit where the keys at the marker pull to, as that is what they change.
            keyed = {
                clip.name: {name: keyed_value(each, state.marker) for name, each in traces[clip.name].items()}
                for clip in state.shown
            }
            self._pose({**values, **keyed})
            own = {member.owner: node for member, node in zip(state.members, self._nodes, strict=True) if member.is_own}
            scene["frames"] = [self._frame(state, own[ref], ref, traces, settings["paths"]) for ref in state.nodes]
        if isinstance(clip := state.part, Clip) and not self._reach:
            times = np.linspace(0, seconds_of(clip, duration_of(clip)), _REACH_TIMES).tolist()
            every = (pose for time in times for pose in self._poses(values_at(state, traces, time)) if pose)
            places = np.array([pose.matrix[4:] for pose in every]).reshape(-1, 2)
            self._reach = [tuple(end(places, axis=0).tolist()) for end in (np.min, np.max) if places.size]
        return {**scene, "reach": self._reach, "ghosts": [ghost for ghost in ghosts if ghost["poses"]]}

    def _pose(self, values: Values) -> None:
        for node, clip in self._players:
            driven = ((driven_by(track), values[clip.name][track.name]) for track in clip.tracks)
            node.update({name: each for names, value in driven for name, each in _components(names, value)})

    def _poses(self, values: Values) -> Sequence[poses.Pose | None]:
        if self._puppet:
            return self._puppet.poses(*values.values())
        self._pose(values)
        return poses_on(self._stage, self._nodes, self._images, self._bare)

    def _ghost(self, state: State, traces: AllTraces, frames: int) -> Ghost:
        seconds = state.marker + frames / STEPS_PER_SECOND
        every = self._poses(values_at(state, traces, seconds)) if seconds >= 0 else ()
        # Those of the selected nodes, or else of all that move.
        tops = [ref.path for ref in state.nodes] or [member.owner.path for member in state.members if member.clip]
        paths = [member.owner.path for member in state.members]
        wanted = (self._puppet or any(paths[at][: len(top)] == top for top in tops) for at in range(len(every)))
        return {
            "frames": frames,
            "poses": [_drawn(pose, "") for pose, is_wanted in zip(every, wanted, strict=True) if pose and is_wanted],
        }

    def _frame(self, state: State, node: Node, ref: NodeRef, traces: AllTraces, has_path: bool) -> Frame:
        view, parent = node.view, node.parent
        pose, clip = pose_of(view, self._images, node in self._bare), dict(self._players).get(node)
        return {
            "node": ref,
            "matrix": list(view.transform),
            "parent": list(parent.view.transform if parent else _IDENTITY),
            "box": list(pose.box) if pose else None,
            "values": {name: node[name] for name in ("x", "y", "rotation", "scale.x", "scale.y", "pivot.x", "pivot.y")},
            "path": _path(state.marker, node, clip, traces[clip.name]) if clip and has_path else None,
        }


def signature(state: State, scalar: Scalar, images: poses.Images) -> object:
    tracks = [
        (clip.name, [(track.name, track.kind, track.width) for track in clip.tracks]) for clip in state.playing.values()
    ]
    prefabs = [(prefab.name, id(prefab.root)) for prefab in state.bank.prefabs]
    return state.subject, scalar, id(images), tracks, prefabs, state.bank.rigs


def values_at(state: State, traces: AllTraces, seconds: float) -> Values:
    times = state.times(seconds)
    return {clip: {name: trace.at(times[clip]) for name, trace in own.items()} for clip, own in traces.items()}


def scene_of(state: State, every: Sequence[poses.Pose | None], names: Sequence[str]) -> SceneView:
    owners: list[NodeRef | None] = [member.owner for member in state.members]
    owners = owners if owners and every else [None] * len(every)
    shapes: list[Shape] = [
        {"pose": _drawn(pose, name), "node": owner}
        for pose, name, owner in zip(every, names, owners, strict=True)
        if pose
    ]
    color = state.part.background if isinstance(state.part, Prefab) else 0
    return {
        "shapes": shapes,
        "frames": [],
        "ghosts": [],
        "reach": [],
        "background": f"#{color:06x}" if color else None,
        "problem": None,
    }


def _drawn(pose: poses.Pose, name: str) -> Pose:
    shown = pose.image or "" if pose.look == "picture" else shortened(pose.image or name.rpartition("/")[2], 16)
    scissor = list(pose.scissor) if pose.scissor else None
    return list(pose.matrix), list(pose.box), pose.opacity, pose.tint, pose.look, shown, scissor


def _components(names: Sequence[str], value: Any) -> Iterator[tuple[str, Any]]:
    """Without a text that is no image's name, and a number that is."""
    pairs = zip(names, value if isinstance(value, tuple) else (value,), strict=False)
    return ((name, each) for name, each in pairs if isinstance(each, str) == (name == "image"))


def _without_clips(state: State) -> Prefab:
    """Nor has it the references that lead nowhere, so what there is can be shown."""
    bank = state.bank
    known, needed, prefabs = {prefab.name: prefab for prefab in bank.prefabs}, [getattr(state.part, "name", "")], []

    def bare(node: PrefabNode) -> PrefabNode:
        reference = node.reference if node.reference in known else None
        needed.extend([reference] if reference and reference not in needed else [])
        return PrefabNode(properties=node.properties, reference=reference, children=list(map(bare, node.children)))

    for name in needed:
        prefabs.append(Prefab(name, bare(known[name].root)))
    return Bank(images=bank.images, prefabs=prefabs, strings=bank.strings).prefabs[0]


def _path(marker: float, node: Node, clip: Clip, traces: Mapping[str, Trace]) -> Floats | None:
    """Its x and y in each frame between the labels on either side of the marker."""
    drivers = {name: driver_of(clip, name) for name in ("x", "y")}
    ends = [seconds_of(clip, driver[0].keys[-1].time) for driver in drivers.values() if driver]
    if not ends:
        return None
    now = round(marker * STEPS_PER_SECOND)
    labels = [round(seconds_of(clip, time) * STEPS_PER_SECOND) for time in clip.labels.values()]
    first = max([0, now - _PATH_FRAMES, *(frame for frame in labels if frame <= now)])
    stop = min(
        [round(max(ends) * STEPS_PER_SECOND) + _PATH_TAIL, now + _PATH_FRAMES, *(at for at in labels if at > now)]
    )
    frames = np.arange(first, max(stop, first + 1))
    axes = (
        traces[driver[0].name].frames(frames)[:, driver[1]] if driver else np.full(len(frames), node[name])
        for name, driver in drivers.items()
    )
    points = np.column_stack(list(axes))
    return floats(points[~np.isnan(points).any(axis=1)])
