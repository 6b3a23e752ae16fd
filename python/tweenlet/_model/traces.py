"""What a track shows at each place on its own clock, with no actions and no random shifts."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from operator import attrgetter, itemgetter

import numpy as np
from numpy.typing import NDArray

from .clips import PhysicsClip, Track
from .keys import Scalar, Value, from_numbers
from .times import STEPS_PER_SECOND, time_near

Array = NDArray[np.float64]


class Trace:
    """The track is played from the bake of its own bank.

    A physics track plays from its start, and then on from each label that it has not passed.
    """

    def __init__(self, track: Track, scalar: Scalar | None) -> None:
        self.track = track
        self.clip, track_index = track._home
        bank, clip_index = self.clip._plain._home
        self.strings = bank.strings
        self._baked, self._place = bank._baked(scalar), (clip_index, track_index)
        self._latest: tuple[float, Value] | None = None

    @cached_property
    def runs(self) -> list[tuple[int, Array]]:
        """Of a physics track, each unbroken run of steps: the clock at its first, and the number after each."""
        return self._baked.trace(*self._place, self._labels)

    def sample(self, seconds: Array) -> Array:
        """Of a timed track, a row of numbers for each time."""
        return self._baked.sample(*self._place, seconds).reshape(len(seconds), -1)

    def at(self, seconds: float) -> Value:
        """Where no route passes, the value at the key before holds."""
        if self._latest is None or self._latest[0] != seconds:
            self._latest = seconds, self._at(seconds)
        return self._latest[1]

    def _at(self, seconds: float) -> Value:
        if not isinstance(self.clip, PhysicsClip):
            return from_numbers(self.sample(np.array([float(seconds)]))[0].tolist(), self.track.kind, self.strings)
        step, keys = int(time_near(self.clip, seconds)), self.track.keys
        key = keys[max(bisect_right(keys, step, key=attrgetter("time")) - 1, 0)]
        start, values = self.runs[max(bisect_right(self.runs, step, key=itemgetter(0)) - 1, 0)]
        if start + len(values) <= key.time <= step:
            return key.value
        return from_numbers([values.item(min(step - start, len(values) - 1))], self.track.kind, self.strings)

    def frames(self, steps: NDArray[np.int_]) -> Array:
        """A row of numbers for each of these rising steps. It is NaN inside a track where no route passes."""
        if not isinstance(self.clip, PhysicsClip):
            return self.sample(steps / STEPS_PER_SECOND)
        rows = np.full(len(steps), np.nan)
        for start, values in self.runs:
            is_last = start + len(values) > self.track.keys[-1].time
            inside = (steps >= start) & (is_last | (steps < start + len(values)))
            rows[inside] = values[np.minimum(steps[inside] - start, len(values) - 1)]
        return rows[:, None]

    def interruptions(self, first: int, stop: int, label: str, steps: int) -> Array:
        """For each step of the trace from `first` to before `stop`, a row of the values after a goto from there."""
        to = int(self.clip.labels[label])
        return self._baked.interruptions(self._place, self._labels, (first, stop), to, steps).reshape(-1, steps)

    @property
    def _labels(self) -> list[int]:
        return sorted(map(int, self.clip.labels.values()))
