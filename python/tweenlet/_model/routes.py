"""Where a physics clip can go, put together from the core's route for each track and its branches for each action."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from .. import _native
from .clips import Clip, Track
from .keys import PhysicsKey

Reach = Literal["reached", "after_stop", "never"]


@dataclass(frozen=True)
class Leg:
    """A track heading for the key of this index. Steps count from the entry, and a shift makes them uncertain."""

    key: int
    sets_off: float
    earliest: float
    latest: float


@dataclass(frozen=True)
class Course:
    """The legs of each track from one entry, and the steps by which the clip is sure to have left them or stopped."""

    legs: dict[str, list[Leg]]
    leaves: float
    stops: float
    last_arrival: int

    @property
    def length(self) -> int:
        """The steps until it has stopped, left, or been everywhere that it will go."""
        return int(min(self.leaves, self.stops, self.last_arrival)) + 1


def physics_keys(track: Track) -> Sequence[PhysicsKey]:
    return cast(Sequence[PhysicsKey], track.keys)


def key_after(track: Track, time: float) -> PhysicsKey:
    """The key that a clip's track heads for once its clock has passed `time`."""
    ((index, _),) = _route(track, int(min(max(time + 1, 0), 1 << 31)), 1)
    return physics_keys(track)[index]


def _route(track: Track, start: int | None, most: int) -> list[tuple[int, tuple[int, int] | None]]:
    clip, index = track._home
    bank, clip_index = clip._home
    return bank._baked(None).route(clip_index, index, start, most)


def _legs(track: Track, start: int | None) -> Iterator[Leg]:
    earliest, latest = -1.0, -1.0
    for key, steps in _route(track, start, len(track.keys)):
        fewest, most = steps or (math.inf, math.inf)
        yield Leg(key, earliest + 1, earliest + fewest, latest + most)
        earliest, latest = earliest + fewest, latest + most


def course(clip: Clip, label: str | None) -> Course:
    """What becomes of a clip that is played, or sent to a label."""
    time = None if label is None else int(clip.labels[label])
    legs = {track.name: list(_legs(track, time)) for track in clip.tracks}
    arrivals = [(physics_keys(track)[leg.key], leg) for track in clip.tracks for leg in legs[track.name]]
    plays = [leg for key, leg in arrivals if _branches(key) == [("play", None)]]
    halts = (leg for key, leg in arrivals if stops(key) and not any(_may_meet(leg, play) for play in plays))
    return Course(
        legs,
        leaves=min((leg.latest for key, leg in arrivals if always_leaves(clip, key)), default=math.inf),
        stops=min((leg.latest for leg in halts), default=math.inf),
        last_arrival=max((int(leg.latest) for _, leg in arrivals if leg.latest < math.inf), default=0),
    )


def entries(clip: Clip) -> list[str | None]:
    """The ways into a clip: its start, and then its labels in order of time."""
    return [None, *sorted(clip.labels, key=clip.labels.__getitem__)]


def reach(clip: Clip) -> dict[str, list[Reach]]:
    """For each key of each track, whether it can have any effect when the clip is played or sent to a label."""
    found: dict[str, list[Reach]] = {
        track.name: ["never" if index else "reached" for index in range(len(track.keys))] for track in clip.tracks
    }
    for label in entries(clip):
        taken = course(clip, label)
        for track in clip.tracks:
            for leg in taken.legs[track.name]:
                felt = _first_felt(physics_keys(track)[leg.key], leg)
                if felt < math.inf and felt <= taken.leaves and found[track.name][leg.key] != "reached":
                    found[track.name][leg.key] = "reached" if felt <= taken.stops else "after_stop"
    return found


def _first_felt(key: PhysicsKey, leg: Leg) -> float:
    """A key that pulls the value matters on the way, but one that is there for its action only when it arrives."""
    is_inert = key.mode == "discrete" or (key.mode == "linear" and leg.earliest == math.inf)
    return leg.earliest if key.action or is_inert else leg.sets_off


def _branches(key: PhysicsKey) -> list[tuple[str, str | None]]:
    return _native.branches(key.action.name, key.action.arguments) if key.action else [("continue", None)]


def stops(key: PhysicsKey) -> bool:
    return _branches(key) == [("stop", None)]


def _may_meet(first: Leg, second: Leg) -> bool:
    return first.earliest <= second.latest and second.earliest <= first.latest


def always_leaves(clip: Clip, key: PhysicsKey) -> bool:
    """Whether the key's action is sure to send the clip to a label, or to end it."""
    return all(branch == "remove" or label in clip.labels for branch, label in _branches(key))
