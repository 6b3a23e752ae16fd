"""A rig as bones, in the pose that the values of a clip's tracks give it."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from tweenlet._model.clips import Clip, TimedClip
from tweenlet._model.compact_tracks import fits, rig_for
from tweenlet._model.keys import Value
from tweenlet._model.rigs import PARTS, Rig, squared

from .graphs import Array
from .poses import Pose
from .style import SERIES

_BONE, _JOINT = (int(color[1:], 16) for color in SERIES[:2])
# As shares of the rig's size.
_BONE_WIDTH, _JOINT_WIDTH = 1 / 90, 1 / 45
_GLANCES = 5


class Bones:
    """It is seen from the front, or from the side if the motion takes more room that way."""

    def __init__(self, clip: TimedClip, rig: Rig) -> None:
        self._rig = rig
        targets = {track.name: (track, rig._target(track.name)) for track in clip.tracks}
        self.tracks = {
            name: at for name, (track, at) in targets.items() if at and at[1] in PARTS and fits(track, at[1])
        }
        self._joints = sorted({*rig._skinned, *(joint for joint, _ in self.tracks.values())})
        shown = set(self._joints)
        self._bones = [(parent, joint) for joint in self._joints if (parent := rig.parents[joint]) in shown]
        self.names = [rig.joints[joint] for joint in (*(joint for _, joint in self._bones), *self._joints)]
        times = np.linspace(0, clip.duration, _GLANCES).tolist()
        places = np.array([self._places(clip.sample(time))[self._joints] for time in times])
        width, _, depth = np.ptp(places, axis=(0, 1))
        # A rig's y points up.
        self._view = np.array([(0, 0), (0, -1), (1, 0)] if depth > width else [(1, 0), (0, -1), (0, 0)])
        self.size = float(np.linalg.norm(np.ptp(places, axis=1), axis=1).max()) or 1.0

    @classmethod
    def of(cls, clip: Clip) -> Bones | None:
        """Those of the rig that the clip moves, if its bank has one."""
        rig = rig_for(clip, clip.bank.rigs)
        return cls(clip, rig) if rig and isinstance(clip, TimedClip) else None

    def poses(self, values: Mapping[str, Value]) -> list[Pose]:
        """The bones, and on top of them the joints."""
        points = (self._places(values) @ self._view).tolist()
        bones = [_bar(points[parent], points[joint], self.size * _BONE_WIDTH, _BONE) for parent, joint in self._bones]
        return bones + [_bar(points[joint], points[joint], self.size * _JOINT_WIDTH, _JOINT) for joint in self._joints]

    def _places(self, values: Mapping[str, Value]) -> Array:
        local, (bank, index) = self._rig._rests.copy(), self._rig._home
        for name, (joint, part) in self.tracks.items():
            local[joint, PARTS[part]] = values[name]
        return squared(bank._baked(None).world_matrices(index, local.tolist()))[:, :3, 3]


def _bar(start: list[float], end: list[float], width: float, tint: int) -> Pose:
    turn = math.atan2(end[1] - start[1], end[0] - start[0])
    matrix = (math.cos(turn), math.sin(turn), -math.sin(turn), math.cos(turn), *start)
    return Pose(matrix, (-width / 2, -width / 2, math.dist(start, end) + width, width), 1.0, tint, "rectangle", None)
