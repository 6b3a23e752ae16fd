"""Sprite queues."""

from __future__ import annotations

from typing import Literal

from tweenlet._native import Engine

from .part import Part

Outcome = Literal["queued", "extended", "ignored"]


class Sprite(Part):
    """A queue of frame animations, of which the highest priority shows while all age. See `Stage.sprite`.

    Its clips are those in the folder of its first: if that was `hero/idle`, `"run"` means `hero/run`. Where a method
    takes several names, the first that the sprite has is used.
    """

    __slots__ = ()
    _kind = "sprite"
    _event_kinds = ()

    @property
    def showing(self) -> str:
        """The name of the clip that shows, without its folder."""
        return self._ask(Engine.sprite_status)[0].rpartition("/")[2]

    @property
    def time(self) -> float:
        """The seconds that the clip is into its pass."""
        return self._ask(Engine.sprite_status)[1]

    @property
    def finished(self) -> bool:
        """Whether the clip does not loop, and has reached its last picture."""
        return self._ask(Engine.sprite_status)[2]

    def request(self, *names: str, lifetime: float | None = None, priority: int | None = None) -> Outcome:
        """Queues a clip. One that it interrupts goes on afterwards from where it was.

        Args:
            lifetime: The seconds that it stays in the queue, seen or not, or `math.inf`. By default, one pass.
            priority: Its rank, if not the clip's own.

        Returns:
            `"queued"`, `"extended"` if it was in the queue, or `"ignored"` if another clip has that priority.
        """
        return self._call(Engine.request_clip, names, lifetime, priority)

    def switch(self, *names: str) -> None:
        """Shows another clip in place of the current one, as far through its pass: a walk that turns in its stride."""
        self._call(Engine.switch_clip, names)

    def set_idle(self, *names: str) -> None:
        """Sets what shows while the queue is empty. With no names, whatever showed last goes on."""
        self._call(Engine.set_idle_clip, names)

    def set_frozen_while_hidden(self, frozen: bool = True) -> None:
        """Sets whether it neither advances nor ages while `visible` is false on its node or on one above that."""
        self._call(Engine.set_frozen_while_hidden, bool(frozen))

    def is_queued(self, name: str) -> bool:
        """Whether a clip is in the queue."""
        return self._ask(Engine.is_queued, name)

    def dequeue(self, name: str) -> None:
        """Takes a clip out of the queue, if it is there."""
        self._call(Engine.dequeue_clip, name)

    def dequeue_priority(self, priority: int) -> None:
        """Takes whatever has this priority out of the queue."""
        self._call(Engine.dequeue_priority, priority)

    def clear(self) -> None:
        """Empties the queue."""
        self._call(Engine.dequeue_all)

    def _summary(self) -> str:
        return f"showing {self.showing!r} at {self.time:g} s"
