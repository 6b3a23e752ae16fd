"""Keeping an animator in step with a counter."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from tweenlet._native import Error, Schedule

if TYPE_CHECKING:
    from .animator import Animator
    from .events import Event


class MainLoop:
    """Keeps an animator or a stage in step with the real time, and says how long to sleep.

    From now on, each call that plays or changes something first catches up with the time. So a motion that is started
    after a sleep, or after slow work, begins at its beginning. A copy or a pickle of the animator has no loop.

    Args:
        counter: Reads a counter to follow in the place of the computer's clock.
        per_second: How fast that counts: by default in milliseconds.
        bits: It wraps at 2 to this power.
        frame_rate: How many frames a second to ask for while something moves.
    """

    def __init__(
        self,
        animator: Animator,
        counter: Callable[[], int] | None = None,
        *,
        per_second: int | None = None,
        bits: int | None = None,
        frame_rate: int = 60,
    ) -> None:
        if counter is None:
            if (per_second, bits) != (None, None):
                raise Error("per_second and bits describe a counter, and none was given")
            counter, per_second = (lambda: time.perf_counter_ns() // 100_000), 10_000
        self._animator: Animator = animator
        self._counter: Callable[[], int] = counter
        self._per_second = 1000 if per_second is None else per_second
        self._schedule = Schedule(self._per_second, 32 if bits is None else bits, frame_rate)
        animator._main_loop = self

    def frame(self) -> list[Event]:
        """Advances to the present, in the place of `Animator.advance`, and like that returns the events."""
        return self._running()._advance(lambda engine: self._schedule.frame(engine, self._now()))

    def sleep_time(self) -> float:
        """The seconds from now until the next frame is due, or `math.inf` if nothing is left to happen."""
        animator = self._running()
        counts = self._schedule.sleep_time(animator._engine, self._now(), animator._registry.has_news())
        return math.inf if counts is None else counts / self._per_second

    def end(self) -> None:
        """Lets the animator go on without the loop."""
        if self._animator._main_loop is self:
            self._animator._main_loop = None

    def _catch_up(self) -> None:
        self._schedule.catch_up(self._animator._engine, self._now())

    def _running(self) -> Animator:
        if self._animator._main_loop is not self:
            raise Error("the main loop has ended, or its animator has been given another")
        return self._animator

    def _now(self) -> int:
        return int(self._counter()) % (1 << 32)
