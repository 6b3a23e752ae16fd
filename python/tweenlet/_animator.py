"""The animator."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._channels import BOOLEANS, Channel, Color, Rotation, Slot, Target, Vector, parts_of
from ._clips import Bank, Clip, Track
from ._clock import Clock
from ._events import Event
from ._host import Host
from ._keys import Scalar
from ._native import Engine, Error
from ._playback import Playback
from ._roster import Roster
from ._steps import Recipe, timing

Policy = Literal["replace", "take_over", "reject"]

_Group = TypeVar("_Group", bound=Vector)
_Owned = TypeVar("_Owned", Channel, Clock, Playback)
_GROUPS: dict[str, type[Vector]] = {"vector": Vector, "color": Color, "rotation": Rotation}


class _Snapshot(bytes):
    """The core's state, with the Python objects that it knows only by number. A pickle of it is the bytes alone."""

    roster: Roster
    host: Host

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)


class Animator:
    """Plays recipes and clips on channels, as it is advanced. It grows as needed, and is for one thread at a time.

    Args:
        scalar: What it computes in: 32-bit floats, or Q16.16 as on a chip without them.
        seed: What random shifts and labels are drawn from.
        events: How many events one advance can hold, or four for each playback if that is more.
    """

    def __init__(self, *, scalar: Scalar = "f32", seed: int = 0, events: int = 1024) -> None:
        self._scalar = scalar
        self._host = Host()
        # The garbage collector cannot see through the engine, and the host refers back to this animator.
        self._engine = Engine(scalar, events, weakref.proxy(self._host))
        self._roster = Roster(self)
        self._choices: dict[int, Sequence[bool | str] | None] = {}
        self.set_seed(seed)

    @property
    def scalar(self) -> Scalar:
        """What it computes in."""
        return self._scalar

    def set_seed(self, seed: int) -> None:
        """Sets what random shifts and labels are drawn from."""
        self._engine.set_seed(seed)

    def channel(self, value: float = 0.0) -> Channel:
        """Makes a channel. One that is made from a bool reads as a bool."""
        return self._channel(self._engine.add_channels([value])[0], BOOLEANS if isinstance(value, bool) else None)

    def vector(self, values: Iterable[float]) -> Vector:
        """Makes a channel for each value."""
        return self._group(Vector, values)

    def color(self, values: Iterable[float]) -> Color:
        """Makes channels for red, green, blue and perhaps alpha, from 0 to 1."""
        return self._group(Color, values)

    def rotation(self, values: Iterable[float] = (0, 0, 0, 1)) -> Rotation:
        """Makes channels for a unit quaternion (x, y, z, w)."""
        return self._group(Rotation, values)

    def values(self, channels: Iterable[Target]) -> NDArray[np.float64]:
        """The numbers in many channels, as one array."""
        return self._engine.values(self._handles(channels))

    def changed(self) -> set[Channel]:
        """The channels whose values after the latest advance differed from those after the one before."""
        return {Channel(self, each, self._choices.get(Engine.channel_index(each))) for each in self._engine.changed()}

    def set_flag(self, name: str, channel: Channel) -> None:
        """Gives a channel the name by which a clip's `this.gotoLabelIf` reads it. An unknown name reads as false."""
        self._engine.set_flag(name, self._handle_of(channel))

    @property
    def main_clock(self) -> Clock:
        """The simulation clock, on which things play by default."""
        return Clock(self, 0)

    def clock(self) -> Clock:
        """Makes a clock that runs at normal speed."""
        return Clock(self, self._engine.add_clock(False))

    def presentation_clock(self) -> Clock:
        """Makes a clock for a user interface. Its steps are capped at 50 ms, so time spent hidden is not caught up."""
        return Clock(self, self._engine.add_clock(True))

    def play(
        self,
        motion: Recipe | Clip,
        *,
        delay: float = 0,
        repeat: float | None = None,
        yoyo: bool = False,
        speed: float = 1,
        reverse: bool = False,
        paused: bool | None = None,
        clock: Clock | None = None,
        after: Playback | Iterable[Playback] = (),
        with_: Playback | None = None,
        policy: Policy = "replace",
        priority: int = 0,
        keep: bool = False,
        slots: Iterable[Target] = (),
        channels: Mapping[str, Target] | None = None,
        fade: float = 0,
        fade_ease: str = "linear",
    ) -> Playback:
        """Starts a recipe or a clip. A physics clip takes no repeat, speed, reversal or fade.

        Args:
            delay: Seconds to wait first, once, on top of a clip's own delay.
            repeat: How many *extra* passes to play, or `math.inf`. By default none, unless it is a clip that loops.
            yoyo: Whether every second pass runs backwards.
            speed: A multiple of the clock's speed, from 0 to 100.
            reverse: Whether to play from the end to the start.
            paused: Whether to start paused, whatever a clip says.
            clock: The clock to play on, if not the main one.
            after: Playbacks that must complete first. If one is cancelled, so is this.
            with_: A playback to start together with.
            policy: For a channel that another playback owns: cancel that one, take the channel only, or raise.
            priority: From -128 to 127. A playback is never robbed by one of a lower priority.
            keep: Whether its whole status is to stay readable after its end, until `Playback.forget`.
            slots: The channels that a recipe's `Slot`s stand for. A vector counts as its channels.
            channels: A channel or vector for each of a clip's tracks, by name. By default, new ones are made.
            fade: Seconds over which the channels' difference from a timed clip decays to nothing.
            fade_ease: The named curve of that decay.

        Raises:
            Error: If it is refused. Nothing has changed then.
        """
        leaders = [after] if isinstance(after, Playback) else list(after)
        companions = self._unended([with_] if with_ else [])
        options = {
            "timing": timing(delay, repeat or 0, yoyo),
            "repeats_as_authored": repeat is None,
            "speed": speed,
            "reverse": bool(reverse),
            "paused": None if paused is None else bool(paused),
            "clock": self._own(clock or self.main_clock)._handle,
            "after": self._unended(leaders),
            "with": companions[0] if companions else None,
            "policy": policy,
            "priority": priority,
            "keep": bool(keep),
            "slots": self._handles(slots),
            "fade": _native.ticks(fade, "fade"),
            "fade_ease": fade_ease,
        }
        if isinstance(motion, Clip):
            playback = self._play_clip(motion, channels, options)
        elif not isinstance(motion, Recipe):
            raise TypeError(f"expected a recipe or a clip, got {motion!r}")
        elif channels is not None:
            raise Error("channels= is for clips; a recipe takes slots=")
        else:
            playback = self._play_recipe(motion, options)
        self._settle()
        return playback

    def remove_bank(self, bank: Bank) -> None:
        """Cancels the playbacks of a bank's clips, and lets go of it. An animator holds up to 256 banks."""
        self._engine.remove_bank(bank._baked(self._scalar))
        self._settle()

    def advance(self, seconds: float) -> list[Event]:
        """Moves time on, runs the callbacks, and returns the events since the last advance, in order.

        A callback may start or cancel anything; the events of that come from the next advance. If one raises, the
        others still run, the exception then comes out of this call, and the next advance returns these events too.
        """
        watchers = self._roster.frame_watchers()
        self._engine.advance(seconds)
        self._roster.collect()
        return self._roster.deliver(watchers, seconds)

    def next_wake(self) -> float:
        """Seconds until a value changes or an event comes: 0 if something is moving, `math.inf` if all is idle."""
        return 0.0 if self._roster.has_news() else self._engine.next_wake()

    def checksum(self) -> int:
        """A CRC of the logical state. It is equal on every target and in every language after the same calls."""
        return self._engine.checksum()

    def snapshot(self) -> bytes:
        """All state, for `restore`. It is for this version of Tweenlet only, and is no file format."""
        saved = _Snapshot(self._engine.snapshot())
        saved.roster, saved.host = self._roster.copy(), Host()
        saved.host.restore(self._host, with_variables=True)
        return saved

    def restore(self, snapshot: bytes) -> None:
        """Goes back to a snapshot, and rewrites bound attributes. The same calls then give the same bits again.

        `Playback`s that were running then run again, and those started since are cancelled as `"restored"`.
        A copy of the bytes, or another animator's snapshot, restores the motion but not those objects.
        """
        saved = snapshot if isinstance(snapshot, _Snapshot) else None
        present = Host()
        present.restore(self._host, with_variables=True)
        if saved:
            self._host.restore(saved.host, with_variables=saved.roster.serves(self))
        try:
            self._engine.restore(snapshot)
        except BaseException:
            self._host.restore(present, with_variables=True)
            raise
        self._roster.restore(saved.roster if saved else None)
        self._settle()

    def _settle(self) -> None:
        """Follows each call that may have ended playbacks or called the host."""
        self._roster.collect()
        self._host.raise_failure()

    def _own(self, thing: _Owned) -> _Owned:
        if thing._animator is not self:
            raise Error(f"the {type(thing).__name__.lower()} is another animator's")
        return thing

    def _handle_of(self, channel: Channel | Slot) -> int:
        if not isinstance(channel, Channel):
            raise TypeError(f"expected a channel, got {channel!r}")
        return self._own(channel)._handle

    def _handles(self, targets: Iterable[Target]) -> list[int]:
        return [self._handle_of(part) for target in targets for part in parts_of(target)]

    def _channel(self, handle: int, choices: Sequence[bool | str] | None) -> Channel:
        self._choices[Engine.channel_index(handle)] = choices
        return Channel(self, handle, choices)

    def _group(self, kind: type[_Group], values: Iterable[float]) -> _Group:
        values = list(values)
        kind._check_width(len(values))
        return kind(self._channel(handle, None) for handle in self._engine.add_channels(values))

    def _unended(self, leaders: Sequence[Playback]) -> list[int]:
        """The core forgets what has ended, and there is no need to wait for what has completed."""
        if any(self._own(leader).state == "cancelled" for leader in leaders):
            raise Error("cannot follow a playback that has been cancelled")
        return [leader._handle for leader in leaders if leader.state != "completed"]

    def _play_recipe(self, recipe: Recipe, options: Mapping[str, object]) -> Playback:
        if recipe._animators - {self}:
            raise Error("the recipe moves another animator's channel")
        self._roster.learn_names(recipe._names)
        with self._host.lending(recipe._functions) as numbers:
            playback = self._roster.playback(self._engine.play(recipe._step, numbers, options))
        playback._functions = numbers.values()
        return playback

    def _play_clip(self, clip: Clip, channels: Mapping[str, Target] | None, options: Mapping[str, object]) -> Playback:
        given = None if channels is None else self._handles(_target_of(track, channels) for track in clip.tracks)
        bank, index = clip._home
        handle, handles = self._engine.play_clip(bank._baked(self._scalar), index, given, options)
        playback, unused = self._roster.playback(handle), iter(handles)
        playback._clip = clip
        for track in clip.tracks:
            choices = BOOLEANS if track.kind == "bool" else bank._strings if track.kind == "string" else None
            parts = [self._channel(next(unused), choices) for _ in range(track.width)]
            playback._channels[track.name] = _GROUPS[track.kind](parts) if track.kind in _GROUPS else parts[0]
        return playback

    def __repr__(self) -> str:
        return f"<Animator in {self._scalar}: {self._roster.count()} playbacks>"


def _target_of(track: Track, channels: Mapping[str, Target]) -> Target:
    if track.name not in channels:
        raise Error(f"no channel was given for the track {track.name!r}")
    if (width := len(parts_of(channels[track.name]))) != track.width:
        raise Error(f"the track {track.name!r} needs {track.width} channels, got {width}")
    return channels[track.name]
