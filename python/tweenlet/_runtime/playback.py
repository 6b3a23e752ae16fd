"""A running recipe or clip."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, get_args

from tweenlet._model.clips import Clip
from tweenlet._native import Engine, Error

from .channels import Channel, Vector, spread
from .clock import Clock
from .events import Callback, EventKind, Listener, PlaybackEventKind, Reason

if TYPE_CHECKING:
    from typing_extensions import Self

    from tweenlet._native import _Status

    from .animator import Animator
    from .stage import Node

State = Literal["playing", "paused", "completed", "cancelled"]
Ending = tuple[State, Reason | None]
StopAt = Literal["current", "start", "end"] | Mapping[Any, Any]


class Playback(Listener):
    """A running recipe or clip, from `Animator.play`.

    Once it has ended it remembers its `state` and `reason`, and pausing, resuming or ending it does nothing.
    The rest of its status can then be read only if it was played with `keep=True`.
    """

    _event_kinds = get_args(PlaybackEventKind)

    def __init__(self, animator: Animator, handle: int) -> None:
        self._animator = animator
        self._handle = handle
        self._id = Engine.playback_id(handle)
        self._clip: Clip | None = None
        self._channels: dict[str, Channel | Vector] = {}
        self._functions: Iterable[int] = ()
        self._node: Node | None = None
        self._is_kept = False
        self._callbacks = {}
        # Until its last event says otherwise, only a restore can have taken it away.
        self._ending: Ending = ("cancelled", "restored")

    @property
    def id(self) -> int:
        """Counts an animator's playbacks as they are played, from 1."""
        return self._id

    @property
    def state(self) -> State:
        """`"playing"`, which includes waiting and resting, `"paused"`, `"completed"` or `"cancelled"`."""
        status = self._find_status()
        return status["state"] if status else self._ending[0]

    @property
    def reason(self) -> Reason | None:
        """Why it was cancelled, if it was."""
        status = self._find_status()
        return status["reason"] if status else self._ending[1]

    @property
    def progress(self) -> float:
        """The share of its duration that has elapsed, or of its pass if it is endless."""
        return 1.0 if not self._find_status() and self.state == "completed" else self._status()["progress"]

    @property
    def elapsed(self) -> float:
        """Its own seconds over all passes, from the end of its delay."""
        return self._status()["elapsed"]

    @property
    def duration(self) -> float:
        """The seconds that all its passes take, or `math.inf` if it is endless or a physics clip."""
        return self._status()["duration"]

    @property
    def delay(self) -> float:
        """The seconds that are left of its start delay."""
        return self._status()["delay"]

    @property
    def pass_index(self) -> int:
        """The pass that it is in, counting from 0."""
        return self._status()["pass_index"]

    @property
    def waiting(self) -> bool:
        """Whether it waits for other playbacks to end."""
        status = self._find_status()
        return status is not None and status["waiting"]

    @property
    def resting(self) -> bool:
        """Whether it is a physics clip whose tracks have all come to rest."""
        status = self._find_status()
        return status is not None and status["resting"]

    @property
    def reversed(self) -> bool:
        """Whether it runs backwards."""
        return self._status()["reversed"]

    @property
    def clock(self) -> Clock:
        """The clock that it plays on."""
        return self._animator._clock(self._status()["clock"])

    @property
    def speed(self) -> float:
        """Its multiple of its clock's speed, from 0 to 100."""
        return self._status()["speed"]

    @speed.setter
    def speed(self, speed: float) -> None:
        self._call(Engine.set_speed, speed)

    @property
    def clip(self) -> Clip | None:
        """The clip that it was given to play, unless that was a recipe or the choice of a machine, sprite or fader."""
        return self._clip

    @property
    def channels(self) -> Mapping[str, Channel | Vector]:
        """A clip's channels by track name. They outlive the playback, and can be played on again."""
        return MappingProxyType(self._channels)

    def __getitem__(self, track: str) -> Any:
        """The `Channel` of a clip's track, or its `Vector`, `Color` or `Rotation`."""
        if (name := self._played_clip().track(track).name) not in self._channels:
            raise Error(
                f"the track {name!r} has no channel: the clip is on a pose, or gained it when its bank was replaced"
            )
        return self._channels[name]

    def track_time(self, track: str) -> int:
        """The own clock of a physics clip's track, in steps."""
        clip = self._played_clip()
        return self._animator._engine.track_time(self._held_handle(), clip.track(track)._home[1])

    def on(self, kind: EventKind, callback: Callback) -> Self:
        """Has `Animator.advance` call `callback(event)` for its events of that kind, and returns the playback.

        `"frame"` comes once in each advance in which the playback is playing or completes, before its completion.
        """
        super().on(kind, callback)
        if kind == "frame":
            self._animator._registry.watch_frames(self)
        return self

    def pause(self) -> None:
        """Holds it where it is. It keeps its channels."""
        self._control_unless_ended("pause")

    def resume(self) -> None:
        """Lets it go on after a pause."""
        self._control_unless_ended("resume")

    def cancel(self) -> None:
        """Ends it where it is."""
        self._control_unless_ended("cancel")

    def finish(self) -> None:
        """Completes it now, on its end values, with none of the events on the way. An endless one ends its pass."""
        self._control_unless_ended("finish")

    def advance_to_end(self) -> None:
        """Finishes it, and raises the events on the way."""
        self._control_unless_ended("advance_to_end")

    def stop(self, at: StopAt = "current") -> None:
        """Cancels it, and leaves its channels where they are, at its start, at its end, or at the values given."""
        self._call(Engine.stop, stop_place(self._animator, at), unless_ended=True)

    def reverse(self) -> None:
        """Turns it round. It retraces its curves, and completes at its start unless it is endless."""
        self._call(Engine.control, "reverse")

    def seek(self, seconds: float) -> None:
        """Puts it at that much of its own time, with no events. A physics clip gets there by replaying its steps."""
        self._call(Engine.seek, seconds)

    def advance_to(self, seconds: float) -> None:
        """Seeks, with the events of all that it crosses."""
        self._call(Engine.advance_to, seconds)

    def goto(self, label: str, *, recursive: bool = False, fade: float = 0, fade_ease: str = "linear") -> None:
        """Has a clip go on from a label at the next advance, and resumes it. A physics clip keeps its inertia.

        `recursive` does what a goto to a tree of clips does to each: it drops the delay, and ignores an unknown label.
        With `fade`, a timed clip blends from its present values to the new place over that many seconds.
        """
        if fade and recursive:
            raise Error("a goto can fade or be recursive, but not both")
        if self._clip and not recursive and label not in self._clip.labels:
            known = ", ".join(map(repr, self._clip.labels)) or "none"
            raise Error(f"clip {self._clip.name!r} has no label {label!r}; there are: {known}")
        if fade:
            self._call(Engine.goto_fading, label, fade, fade_ease)
        else:
            self._call(Engine.goto, label, bool(recursive))

    def release(self, channel: Channel) -> None:
        """Lets go of one channel, which stays where it is, and goes on with the rest."""
        self._call(Engine.release, self._animator._handle_of(channel))

    def lock(self, channel: Channel) -> None:
        """Refuses one of its channels to other playbacks, whatever their priority."""
        self._call(Engine.set_locked, self._animator._handle_of(channel), True)

    def unlock(self, channel: Channel) -> None:
        """Undoes `lock`."""
        self._call(Engine.set_locked, self._animator._handle_of(channel), False)

    def forget(self) -> None:
        """Undoes `keep=True`: frees its place in the animator, now if it has ended, or else when it does."""
        self._control_unless_ended("forget")
        self._animator._registry.drop_if_freed(self)

    def _played_clip(self) -> Clip:
        if self._clip is None:
            raise Error("only the playback of a clip has tracks")
        return self._clip

    def _is_held(self) -> bool:
        return self._animator._registry.holds(self)

    def _held_handle(self) -> int:
        if not self._is_held():
            raise self._ended()
        return self._handle

    def _find_status(self) -> _Status | None:
        return self._animator._engine.status(self._handle) if self._is_held() else None

    def _status(self) -> _Status:
        status = self._find_status()
        if status is None:
            raise self._ended()
        return status

    def _ended(self) -> Error:
        return Error(f"the playback has ended ({self._ending[0]}), and was not played with keep=True")

    def _control_unless_ended(self, verb: str) -> None:
        self._call(Engine.control, verb, unless_ended=True)

    def _call(self, method: Callable[..., None], *arguments: object, unless_ended: bool = False) -> None:
        self._animator._catch_up()
        if unless_ended and not self._is_held():
            return
        try:
            method(self._animator._engine, self._held_handle(), *arguments)
        finally:
            # Even a refused call may have noticed a write to a bound attribute.
            self._animator._settle()

    def __repr__(self) -> str:
        of_clip = f" of {self._clip.name!r}" if self._clip else ""
        return f"<Playback {self.id}{of_clip}: {self.state}{f' ({self.reason})' if self.reason else ''}>"


def stop_place(animator: Animator, at: StopAt) -> str | list[tuple[int, float]]:
    """Where to stop, as the native module takes it."""
    if isinstance(at, str):
        return at
    return [pair for each in at for pair in zip(animator._handles([each]), spread(each, at[each]), strict=True)]
