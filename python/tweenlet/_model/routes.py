"""Where the clocks of a physics clip's tracks can go. This follows keys and jumps only, and computes no values."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from . import gotos
from .clips import Clip, Track
from .keys import PhysicsKey

Reach = Literal["reached", "after_stop", "never"]

_STOPS = ("this.stop", "this.stopRecursive")
_PLAYS = ("this.play", "this.playRecursive")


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


def index_after(keys: Sequence[PhysicsKey], time: float) -> int:
    """The first key later than `time`, or else the last key."""
    return min(bisect_right(keys, time, key=lambda key: key.time), len(keys) - 1)


def route(keys: Sequence[PhysicsKey], label: int | None) -> Iterator[Leg]:
    """The legs of a track by itself, from its start or the time of a label, until one would come a second time."""
    index, seen = 0 if label is None else index_after(keys, label - 1), set()
    clock, shift = (-1, keys[0].shift or 0) if label is None else (label - 1, 0)
    earliest = latest = -1
    while index not in seen:
        seen.add(index)
        key, sets_off = keys[index], earliest + 1
        if key.time <= clock:
            # The last key has passed. It still pulls, but never arrives.
            yield Leg(index, sets_off, math.inf, math.inf)
            return
        earliest += max(key.time - clock - max(shift, 0), 1)
        latest += key.time - clock - min(shift, 0)
        yield Leg(index, sets_off, earliest, latest)
        clock, shift = key.time if key.jump is None else key.jump, key.shift or 0
        index = index_after(keys, clock)


def course(clip: Clip, label: str | None) -> Course:
    """What becomes of a clip that is played, or sent to a label."""
    time = None if label is None else int(clip.labels[label])
    legs = {track.name: list(route(physics_keys(track), time)) for track in clip.tracks}
    arrivals = [(physics_keys(track)[leg.key], leg) for track in clip.tracks for leg in legs[track.name]]
    plays = [leg for key, leg in arrivals if key.action and key.action.name in _PLAYS]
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


def stops(key: PhysicsKey) -> bool:
    return key.action is not None and key.action.name in _STOPS


def _may_meet(first: Leg, second: Leg) -> bool:
    return first.earliest <= second.latest and second.earliest <= first.latest


def always_leaves(clip: Clip, key: PhysicsKey) -> bool:
    """Whether the key's action is sure to send the clip to a label, or to end it."""
    if key.action is None or key.action.name == gotos.CONDITIONAL:
        return False
    known = [label for label in gotos.label_arguments(key.action).values() if label in clip.labels]
    choices = len(key.action.arguments) if key.action.name == gotos.RANDOM else 1
    return key.action.name == "this.remove" or 0 < len(known) == choices
