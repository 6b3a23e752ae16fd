"""Has the core play a physics clip step by step, for the tools that look at its motion."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from tweenlet._model import routes
from tweenlet._model.clips import Clip
from tweenlet._model.keys import PhysicsKey, Scalar
from tweenlet._model.times import STEPS_PER_SECOND

from .animator import Animator

MAX_STEPS = 10 * 60 * STEPS_PER_SECOND

Step = tuple[list[int], NDArray[np.float64]]


class Simulation:
    """A playback that starts at once, and whose keys have gone through `adapt`.

    A label is entered as in a game: from where the clip has got to by the end of its first pass.
    """

    def __init__(
        self, clip: Clip, label: str | None, scalar: Scalar, adapt: Callable[[PhysicsKey], PhysicsKey]
    ) -> None:
        tracks = [track.replace(keys=map(adapt, routes.physics_keys(track))) for track in clip.tracks]
        animator, lead_in = Animator(scalar=scalar), first_pass(clip)
        clip = clip.replace(tracks=tracks, delay=0, paused=False)
        self.run, self.strings = animator.play(clip), clip.bank._strings
        # No one reads the events, and making them would take most of the time.
        self._engine, self._channels = animator._engine, animator._handles(self.run.channels.values())
        if label is not None:
            self.advance(lead_in)
            self.run.goto(label)
        self._entry = None if label is None else int(clip.labels[label])

    def advance(self, steps: int) -> NDArray[np.float64]:
        """Takes that many steps, and returns each track's number."""
        self._engine.advance(steps / STEPS_PER_SECOND)
        return self._engine.values(self._channels)

    def steps(self, count: int) -> Iterator[Step]:
        """For each step, the time by each track's clock, and the number that the track has after it."""
        tracks = range(len(self._channels))
        for _ in range(min(count, MAX_STEPS)):
            entry, self._entry = self._entry, None
            clocks = [self._engine.track_time(self.run._handle, track) if entry is None else entry for track in tracks]
            yield clocks, self.advance(1)


def first_pass(clip: Clip) -> int:
    return min(routes.course(clip, None).length, MAX_STEPS)


def undisturbed(key: PhysicsKey) -> PhysicsKey:
    """For a simulation in which each track follows its own keys, and nothing else."""
    return key.replace(action=None, shift=None) if key.action or key.shift else key


def unstopped(key: PhysicsKey) -> PhysicsKey:
    """For a simulation in which the clip is resumed as soon as it stops."""
    return key.replace(action=None) if routes.stops(key) else key
