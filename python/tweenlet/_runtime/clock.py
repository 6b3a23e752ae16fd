"""Clocks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tweenlet._native import Error

if TYPE_CHECKING:
    from tweenlet._native import _ClockStatus

    from .animator import Animator


class Clock:
    """A group of playbacks with a speed, a pause switch and perhaps a cap on one step. See `Animator.clock`."""

    __slots__ = ("_animator", "_number")

    def __init__(self, animator: Animator, handle: int) -> None:
        self._animator = animator
        self._number = handle

    @property
    def parent(self) -> Clock | None:
        """The clock that it runs inside. Their speeds multiply, and it stops when that does."""
        parent = self._status()["parent"]
        return None if parent is None else self._animator._clock(parent)

    @parent.setter
    def parent(self, parent: Clock | None) -> None:
        self._animator._catch_up()
        self._animator._engine.set_clock_parent(self._handle, self._animator._optional_clock_handle(parent))

    @property
    def speed(self) -> float:
        """Its multiple of its parent's time, or else of the animator's, from 0 to 100."""
        return self._status()["speed"]

    @speed.setter
    def speed(self, speed: float) -> None:
        self._animator._catch_up()
        self._animator._engine.set_clock_speed(self._handle, speed)

    @property
    def cap(self) -> float | None:
        """The most seconds that it takes of one advance. The rest is lost to it."""
        return self._status()["cap"]

    @cap.setter
    def cap(self, seconds: float | None) -> None:
        self._animator._catch_up()
        self._animator._engine.set_clock_cap(self._handle, seconds)

    @property
    def paused(self) -> bool:
        """Whether it is paused."""
        return self._status()["paused"]

    @property
    def suspended(self) -> bool:
        """Whether it is frozen with its scene, or a clock that it runs inside is paused or frozen."""
        return self._status()["suspended"]

    @property
    def playback_count(self) -> int:
        """How many of its playbacks have not ended."""
        return self._status()["playbacks"]

    @property
    def remaining(self) -> float:
        """Its seconds until the last playback would end if none were paused, or `math.inf` if one has no end."""
        return self._status()["remaining"]

    def pause(self) -> None:
        """Stops the clock. The time that passes meanwhile is lost to it."""
        self._control("pause")

    def resume(self) -> None:
        """Starts a paused clock again."""
        self._control("resume")

    def clear(self) -> None:
        """Cancels its playbacks."""
        self._control("clear")

    def remove(self) -> None:
        """Cancels its playbacks and frees it, unless it is the main clock or a scene's.

        The clocks inside it, and the nodes and other parts on it, move out to its parent.
        """
        self._control("remove")
        self._animator._identities.drop_removed_clocks(self._animator._engine)

    @property
    def _handle(self) -> int:
        """After a restore, or many removals, the core may give the handle to another."""
        if self._animator._identities.clocks.get(self._number) is not self:
            raise Error("the clock has been removed, or was made after a snapshot that has been restored")
        return self._number

    def _status(self) -> _ClockStatus:
        return self._animator._engine.clock_status(self._handle)

    def _control(self, verb: str) -> None:
        self._animator._catch_up()
        self._animator._engine.control_clock(self._handle, verb)
        self._animator._settle()

    def __repr__(self) -> str:
        try:
            return f"<Clock {'paused' if self.paused else 'running'} at {self.speed:g}x: {self.playback_count} playing>"
        except Error:
            return "<Clock removed>"
