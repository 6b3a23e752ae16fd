"""The Python objects of an animator's playbacks, and the delivery of their events."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tweenlet._native import Engine, Error

from .events import Callback, Event, Listener
from .playback import Ending, Playback

if TYPE_CHECKING:
    from tweenlet._model.clips import Clip

    from .animator import Animator
    from .channels import Channel, Vector


class PlaybackRegistry:
    """Holds a playback for as long as the core does, and reads how it ended from its last event."""

    def __init__(self, animator: Animator) -> None:
        self._animator = animator
        self._held: dict[int, Playback] = {}
        self._frame_watchers: dict[Playback, None] = {}
        self._names: dict[int, str] = {}
        # Those that have ended, but that the stage has yet to let go of.
        self._lingering: list[Playback] = []
        # Of a copy: how its playbacks stood then. They may end otherwise before it is restored.
        self._endings: dict[Playback, Ending] = {}
        # And what they played, as their banks may be replaced.
        self._clips: dict[Playback, tuple[Clip | None, dict[str, Channel | Vector]]] = {}
        # Events whose callbacks are yet to run, and events that are yet to be returned because a callback failed.
        self._unheard: list[Event] = []
        self._unreturned: list[Event] = []

    def copy(self) -> PlaybackRegistry:
        twin = PlaybackRegistry(self._animator)
        twin._held, twin._names = dict(self._held), dict(self._names)
        twin._unheard, twin._unreturned = list(self._unheard), list(self._unreturned)
        twin._lingering = list(self._lingering)
        twin._endings = {playback: playback._ending for playback in self._held.values()}
        twin._clips = {playback: (playback._clip, playback._channels) for playback in self._held.values()}
        return twin

    def restore(self, saved: PlaybackRegistry | None) -> None:
        """Goes back to a copy. Of another animator's, only the names are any use."""
        source = saved if saved and saved.serves(self._animator) else PlaybackRegistry(self._animator)
        self._held, self._lingering = dict(source._held), list(source._lingering)
        self._unheard, self._unreturned = list(source._unheard), list(source._unreturned)
        for playback, ending in source._endings.items():
            playback._ending = ending
            playback._clip, playback._channels = source._clips[playback]
        self._names |= saved._names if saved else {}
        self._frame_watchers = {playback: None for playback in self._held.values() if "frame" in playback._callbacks}

    def serves(self, animator: Animator) -> bool:
        return self._animator is animator

    def count(self) -> int:
        return len(self._held)

    def playbacks(self) -> list[Playback]:
        return list(self._held.values())

    def has_news(self) -> bool:
        return bool(self._unheard or self._unreturned)

    def holds(self, playback: Playback) -> bool:
        return self._held.get(playback._id) is playback

    def playback(self, handle: int) -> Playback:
        """The one object for a handle."""
        number = Engine.playback_id(handle)
        if number not in self._held:
            self._held[number] = Playback(self._animator, handle)
        return self._held[number]

    def hold_all(self, handles: list[int]) -> None:
        for handle in handles:
            self.playback(handle)

    def optional_playback(self, handle: int | None) -> Playback | None:
        return None if handle is None else self.playback(handle)

    def watch_frames(self, playback: Playback) -> None:
        if self.holds(playback):
            self._frame_watchers[playback] = None

    def learn_names(self, names: set[tuple[int, str]]) -> None:
        for tag, name in names:
            if self._names.setdefault(tag, name) != name:
                raise Error(f"the names {name!r} and {self._names[tag]!r} have the same CRC: change one")

    def drop_if_freed(self, playback: Playback) -> None:
        if self.holds(playback) and self._animator._engine.status(playback._handle) is None:
            del self._held[playback._id]
            self._frame_watchers.pop(playback, None)
            for number in playback._functions:
                self._animator._host.functions.pop(number, None)

    def collect(self) -> None:
        """Empties the core's queue."""
        records = self._animator._engine.take_events()
        if not (records or self._lingering):
            return
        ended = self._lingering
        for kind, handle, time, details in records:
            if kind == "idle":
                details["clock"] = self._animator._clock(details["clock"])
            elif kind in ("cue", "step_ended"):
                details["name"] = self._names.get(details["name"], details["name"])
            elif not handle:
                self._animator._name_subjects(details)
            playback = self.playback(handle) if handle else None
            if playback and playback._node:
                details["node"] = playback._node
            event = Event(kind=kind, playback=playback, time=time, **details)
            if kind in self._animator._event_mask:
                self._unheard.append(event)
            if playback and (kind == "completed" or kind == "cancelled"):
                playback._ending = (kind, event.reason)
                ended.append(playback)
        for playback in ended:
            self.drop_if_freed(playback)
        self._lingering = [playback for playback in ended if not playback._is_kept and self.holds(playback)]

    def frame_watchers(self) -> list[Playback]:
        """The playbacks that are due a `"frame"` from the advance to come."""
        return [playback for playback in self._frame_watchers if _is_running(playback)]

    def deliver(self, watchers: list[Playback], seconds: float) -> list[Event]:
        """Runs all callbacks, and returns the events. If one fails, it raises and keeps the events for next time."""
        events, self._unheard = self._unheard, []
        failures: list[Exception] = []
        try:
            for event in _with_frames(events, watchers, seconds):
                for callback in _callbacks(event, self._animator):
                    try:
                        callback(event)
                    except Exception as failure:
                        failures.append(failure)
        finally:
            self._unreturned += events
        for other in failures[1:]:
            warnings.warn(f"another callback failed too: {other!r}", RuntimeWarning, stacklevel=3)
        if failures:
            raise failures[0]
        self._animator._host.raise_failure()
        events, self._unreturned = self._unreturned, []
        return events


def _callbacks(event: Event, animator: Animator) -> list[Callback]:
    subject: Listener | None = event.node or event.scene or event.machine or event.gauge
    listeners = (event.playback, subject, animator)
    return [callback for each in listeners if each for callback in each._callbacks.get(event.kind, ())]


def _is_running(playback: Playback) -> bool:
    return playback.state == "playing" and not (playback.clock.paused or playback.clock.suspended)


def _with_frames(events: list[Event], watchers: list[Playback], seconds: float) -> Iterator[Event]:
    """Puts each watcher's frame before its completion, or else after all events if it is not cancelled by then."""
    due = dict.fromkeys(watchers)
    for event in events:
        if event.kind == "completed" and event.playback in due:
            del due[event.playback]
            yield Event(kind="frame", playback=event.playback, time=event.time)
        yield event
    for playback in due:
        if playback.state != "cancelled" and not playback.waiting:
            yield Event(kind="frame", playback=playback, time=seconds)
