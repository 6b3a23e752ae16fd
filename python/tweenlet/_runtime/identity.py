"""Tells the channels and clocks that a restore has brought back from later ones that the core gives the same handles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tweenlet._native import Engine

if TYPE_CHECKING:
    from tweenlet._model.rigs import Rig

    from .clock import Clock
    from .pose import Pose


class Identities:
    """A clock or a pose has one object. A channel may have many, so it is known by its handle and the era in which it was made.

    Each restore begins a new era.
    """

    def __init__(self) -> None:
        self.era = 0
        self.clocks: dict[int, Clock] = {}
        self.poses: dict[int, Pose] = {}
        # Of a copy: the poses' rigs then, as their banks may be replaced.
        self._rigs: dict[Pose, Rig] = {}
        # Of the channels that are older than this era. It is replaced, and never changed.
        self._eras: dict[int, int] = {}

    def era_of(self, channel: int) -> int:
        return self._eras.get(channel, self.era)

    def drop_removed_clocks(self, engine: Engine) -> None:
        self.clocks = {clock: self.clocks[clock] for clock in engine.all_clocks() if clock in self.clocks}

    def drop_removed_poses(self, engine: Engine) -> None:
        self.poses = {pose: self.poses[pose] for pose in engine.all_poses() if pose in self.poses}

    def copy(self) -> Identities:
        twin = Identities()
        twin.era, twin._eras, twin.clocks = self.era, self._eras, dict(self.clocks)
        twin.poses, twin._rigs = dict(self.poses), {pose: pose._rig for pose in self.poses.values()}
        return twin

    def restore(self, saved: Identities | None, engine: Engine) -> None:
        """Follows a restore of the engine. With no copy from the snapshot, a handle that both have is taken as the same."""
        source = saved or self
        self._eras = {channel: source.era_of(channel) for channel in engine.all_channels()}
        self.era += 1
        self.clocks, self.poses = source.clocks, source.poses
        for pose, rig in source._rigs.items():
            pose._rig = rig
        self.drop_removed_clocks(engine)
        self.drop_removed_poses(engine)
