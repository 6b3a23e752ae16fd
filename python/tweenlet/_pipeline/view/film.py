"""Recording what a preview shows, frame by frame."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tweenlet._model import routes
from tweenlet._model.clips import Clip, TimedClip
from tweenlet._model.keys import Scalar
from tweenlet._model.prefabs import Prefab
from tweenlet._model.times import STEPS_PER_SECOND
from tweenlet._native import Error, ManualTicker

from .clip_scene import ClipScene
from .pictures import Pictures
from .poses import Playheads, Pose, Scene
from .prefab_scene import PrefabScene
from .style import shortened

MAX_FRAMES = 3600
MAX_LABELS = 16

_DEFAULT_FPS = 60
_SETTLING_SECONDS = 0.75
_SHORTEST_LOOP_SECONDS = 2
# The view holds this share of the nodes throughout, and for the others has at most this much more room each way.
_TAME_SHARE, _ROOM = 0.8, 0.3
_MARGIN = 0.08
_CROWD = 12

View = tuple[float, float, float, float]


@dataclass(frozen=True)
class Script:
    """How to play. See `preview`."""

    fps: float | None
    frames: int | None
    scalar: Scalar
    seed: int
    gotos: Sequence[tuple[int, str]]


@dataclass(frozen=True)
class Frame:
    """Each node's pose, unless it is hidden, and for each track of each clip, its clock and its value."""

    poses: Sequence[Pose | None]
    playheads: Playheads


@dataclass(frozen=True)
class Take:
    """One run, from the start or from a label."""

    label: str | None
    fps: float
    frames: Sequence[Frame]


@dataclass(frozen=True)
class Film:
    name: str
    nodes: Sequence[str]
    clips: Sequence[Clip]
    background: int | None
    takes: Sequence[Take]
    canvas: View | None = None

    def caption(self, node: int, pose: Pose) -> str:
        """What to write under a stand-in. In a crowd, names would only hide the motion."""
        if pose.look != "stand-in" or self._stand_ins > _CROWD:
            return ""
        return shortened(pose.image or self.nodes[node].rpartition("/")[2], 16)

    @cached_property
    def _stand_ins(self) -> int:
        poses = (each for take in self.takes for frame in take.frames for each in enumerate(frame.poses))
        return len({node for node, pose in poses if pose and pose.look == "stand-in"})

    def view(self) -> View | None:
        """The x, y, width and height to show, if any node is ever seen. A few that fly far off may leave it."""
        if self.canvas:
            return self.canvas
        frames = [frame.poses for take in self.takes for frame in take.frames]
        seen = (dict.fromkeys(filter(None, poses)) for poses in zip(*frames, strict=True))
        paths = [np.array([pose.corners() for pose in poses]) for poses in seen if poses]
        if not paths:
            return None
        paths.sort(key=lambda path: np.ptp(path, axis=0).max())
        tame = math.ceil(_TAME_SHARE * len(paths))
        core = np.concatenate([*paths[:tame], *(path[:1] for path in paths[tame:])]).reshape(-1, 2)
        room = _ROOM * np.ptp(core, axis=0).max()
        corners = np.concatenate(paths).reshape(-1, 2).clip(core.min(axis=0) - room, core.max(axis=0) + room)
        low, high = corners.min(axis=0), corners.max(axis=0)
        margin = _MARGIN * (high - low).max() or 1
        (x, y), (width, height) = (low - margin).tolist(), (high - low + 2 * margin).tolist()
        return x, y, width, height


def shoot(subject: Prefab | Clip, script: Script, pictures: Pictures, *, with_labels: bool) -> Film:
    def new_scene() -> Scene:
        if isinstance(subject, Prefab):
            return PrefabScene(subject, script.scalar, script.seed, pictures)
        return ClipScene(subject, script.scalar, script.seed, pictures)

    scene = new_scene()
    labels = list(dict.fromkeys(label for clip in scene.clips for label in routes.entries(clip) if label is not None))
    for _, label in script.gotos:
        if label not in labels:
            raise Error(f"{subject._place} has no label {label!r}; there are: {', '.join(map(repr, labels)) or 'none'}")
    if with_labels and len(labels) > MAX_LABELS:
        warnings.warn(f"{subject._place}: only the first {MAX_LABELS} of {len(labels)} labels are shown", stacklevel=4)
    takes = [
        _take(scene, None, script),
        *(_take(new_scene(), label, script) for label in labels[: MAX_LABELS * with_labels]),
    ]
    background = subject.background if isinstance(subject, Prefab) and subject.background else None
    return Film(subject.name, scene.names, scene.clips, background, takes, _canvas(subject))


def _canvas(subject: Prefab | Clip) -> View | None:
    """A root that has a size and nothing else, as that of a Lottie file does, frames what is in it."""
    root = subject.root if isinstance(subject, Prefab) else None
    if not root or root.clip or root.reference or not root.children or root.properties.keys() != {"width", "height"}:
        return None
    width, height = float(root.properties["width"]), float(root.properties["height"])
    return (0, 0, width, height) if min(width, height) > 0 else None


def _take(scene: Scene, label: str | None, script: Script) -> Take:
    gotos = script.gotos if label is None else [(0, label)]
    fps = script.fps or _DEFAULT_FPS
    if scene.shows_time_zero and not (script.fps or script.frames or script.gotos):
        # A long timed clip is shown whole, in fewer frames. A physics clip would have to take every step anyway.
        fps = min(fps, (MAX_FRAMES - 1) / max(_seconds(scene.clips, label), 1))
    needed = max(frame + math.ceil(round(_seconds(scene.clips, to) * fps, 6)) for frame, to in [(0, label), *gotos])
    # A loop's last instant is its first again.
    needed += scene.shows_time_zero and not any(isinstance(clip, TimedClip) and clip.loops for clip in scene.clips)
    count = script.frames or max(min(needed, MAX_FRAMES), 1)
    if count < needed and not script.frames:
        warnings.warn(f"only the first {count:,} of {needed:,} frames are shown", stacklevel=5)
    for frame, _ in gotos:
        if not 0 <= frame < count:
            raise Error(f"the jump at frame {frame} is not within frames 0 to {count - 1}")
    if label is not None:
        # As in a game, and in the graphs, a label is entered from where the first pass ends.
        scene.advance(min(_first_pass(scene.clips, label), MAX_FRAMES) / STEPS_PER_SECOND)

    ticker, frames = ManualTicker(), []
    for frame in range(count):
        for to in (to for at, to in gotos if at == frame):
            scene.goto(to)
        scene.advance(ticker.step_to((frame + 1 - scene.shows_time_zero) / fps))
        frames.append(Frame(scene.poses(), scene.playheads()))
    return Take(label, fps, frames)


def _first_pass(clips: Sequence[Clip], label: str) -> int:
    physics = (clip for clip in clips if label in clip.labels and not isinstance(clip, TimedClip))
    return max((int(clip.delay) + routes.course(clip, None).length for clip in physics), default=0)


def _seconds(clips: Sequence[Clip], label: str | None) -> float:
    """Long enough to see all that the clips do from there."""
    return max((_clip_seconds(clip, label) for clip in clips if label is None or label in clip.labels), default=0)


def _clip_seconds(clip: Clip, label: str | None) -> float:
    if isinstance(clip, TimedClip):
        return clip.duration + (clip.delay if label is None else -clip.labels[label])
    course = routes.course(clip, label)
    seconds = (course.length + (clip.delay if label is None else 0)) / STEPS_PER_SECOND
    last_keys = (routes.physics_keys(track)[course.legs[track.name][-1].key] for track in clip.tracks)
    if course.stops > course.last_arrival and any(key.jump is not None for key in last_keys):
        return seconds * math.ceil(_SHORTEST_LOOP_SECONDS / seconds)
    return seconds + _SETTLING_SECONDS
