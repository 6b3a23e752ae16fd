"""What an animator tells its caller."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, ClassVar, Literal, get_args

from tweenlet._native import Error

if TYPE_CHECKING:
    from typing_extensions import Self

    from .clock import Clock
    from .playback import Playback
    from .stage import Gauge, Machine, Node, Scene

PlaybackEventKind = Literal[
    "started", "step_ended", "looped", "cue", "action", "rested", "completed", "cancelled", "frame"
]
EventKind = Literal[
    PlaybackEventKind,
    "idle",
    "dropped",
    "node_removed",
    "action_failed",
    "spawned",
    "no_room",
    "covered",
    "revealed",
    "scene_shown",
    "scene_hidden",
    "modal_shown",
    "modal_hidden",
    "state_ended",
    "state_cancelled",
    "gauge_changed",
    "gauge_committed",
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
    "clip_removed",
    "refused",
    "leader_cancelled",
    "restored",
]


@dataclass(frozen=True, repr=False, kw_only=True, slots=True)
class Event:
    """Something that happened.

    Attributes:
        kind: What. `"frame"` goes only to callbacks.
        playback: To which playback, or None for the events of clocks and of a stage's parts.
        time: Seconds into the advance, or 0 for what another call caused.
        name: The name of the cue, the step that ended, the action, or the state.
        arguments: The arguments of an `"action"`.
        count: How many passes began, when `"looped"`. Or how many events were `"dropped"`, which happens only past four
            million in one advance, and never to an ending.
        reason: Why the playback was `"cancelled"`.
        clock: The clock that went `"idle"`.
        node: The node whose clip or delay the playback is, that an action removed or `"spawned"`, or whose action
            failed or found `"no_room"`.
        scene: The scene or modal that was shown or hidden, or the fader that has `"covered"` or `"revealed"`.
        machine: The machine whose state ended or was cancelled.
        last: Whether no other state is left of those that were applied with the one that ended.
        gauge: The gauge that was changed or committed.
        value: Its logical value.
        source: Who changed it.
    """

    kind: EventKind
    playback: Playback | None
    time: float
    name: str | int | None = None
    arguments: tuple[float | bool | str, ...] = ()
    count: int | None = None
    reason: Reason | None = None
    clock: Clock | None = None
    node: Node | None = None
    scene: Scene | None = None
    machine: Machine | None = None
    last: bool | None = None
    gauge: Gauge | None = None
    value: float | None = None
    source: Literal["user", "program"] | None = None

    def __repr__(self) -> str:
        details = ((each.name, getattr(self, each.name)) for each in fields(self)[3:])
        shown = "".join(f", {name}={value!r}" for name, value in details if value not in (None, ()))
        subject = f" of playback {self.playback.id}" if self.playback else ""
        return f"<Event {self.kind}{subject} at {self.time:g} s{shown}>"


Callback = Callable[[Event], object]


class Listener:
    """Something that has events, and keeps the callbacks for them."""

    __slots__ = ()
    _event_kinds: ClassVar[tuple[EventKind, ...]] = tuple(kind for kind in get_args(EventKind) if kind != "frame")
    _callbacks: dict[EventKind, list[Callback]]

    def on(self, kind: EventKind, callback: Callback) -> Self:
        """Has `Animator.advance` call `callback(event)` for each of its events of that kind, and returns itself."""
        self._check_event_kind(kind)
        if not callable(callback):
            raise TypeError(f"expected a function, got {callback!r}")
        self._callbacks.setdefault(kind, []).append(callback)
        return self

    def off(self, kind: EventKind, callback: Callback) -> None:
        """Undoes `on`, if it was done."""
        if callback in self._callbacks.get(kind, ()):
            self._callbacks[kind].remove(callback)

    def _check_event_kind(self, kind: EventKind) -> None:
        if kind not in self._event_kinds:
            known = ", ".join(self._event_kinds) or "none"
            raise Error(f"this {type(self).__name__.lower()} has no event {kind!r}; there are: {known}")
