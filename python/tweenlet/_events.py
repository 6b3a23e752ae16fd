"""What an animator tells its caller."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ._clock import Clock
    from ._playback import Playback

EventKind = Literal[
    "started", "step_ended", "looped", "cue", "action", "rested", "completed", "cancelled", "idle", "frame"
]
Reason = Literal[
    "cancelled",
    "stopped",
    "replaced",
    "overwritten",
    "unavailable",
    "channel_removed",
    "clock_cleared",
    "bank_removed",
    "refused",
    "leader_cancelled",
    "restored",
]


@dataclass(frozen=True, repr=False, kw_only=True, slots=True)
class Event:
    """Something that happened.

    Attributes:
        kind: What. `"frame"` goes only to callbacks.
        playback: To which playback, or None when a clock goes `"idle"`.
        time: Seconds into the advance, or 0 for what another call caused.
        name: The name of the cue, the step that ended, or the action.
        arguments: The arguments of an `"action"`.
        count: How many passes began, when `"looped"`.
        reason: Why the playback was `"cancelled"`.
        clock: The clock that went `"idle"`.
    """

    kind: EventKind
    playback: Playback | None
    time: float
    name: str | int | None = None
    arguments: tuple[float | bool | str, ...] = ()
    count: int | None = None
    reason: Reason | None = None
    clock: Clock | None = None

    def __repr__(self) -> str:
        details = ((each.name, getattr(self, each.name)) for each in fields(self)[3:])
        shown = "".join(f", {name}={value!r}" for name, value in details if value not in (None, ()))
        subject = f" of playback {self.playback.id}" if self.playback else ""
        return f"<Event {self.kind}{subject} at {self.time:g} s{shown}>"
