"""The animator."""

from __future__ import annotations

import copy
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tweenlet import _native
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, Track
from tweenlet._model.keys import Scalar
from tweenlet._model.rigs import Rig
from tweenlet._native import Engine, Error

from .channels import BOOLEANS, Channel, Color, Rotation, Slot, Strings, Target, Vector, color_of, parts_of
from .clock import Clock
from .events import Event, EventKind, Listener
from .host import Host
from .identity import Identities
from .options import PlayOptions, play_options
from .playback import Playback
from .pose import Blend, Pose, on_pose
from .registry import PlaybackRegistry
from .reload import renewing_objects
from .steps import Recipe, Step

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

    from .main_loop import MainLoop
    from .stage.part import Part, Parts

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Group = TypeVar("_Group", bound=Vector)
_Owned = TypeVar("_Owned", bound="Channel | Clock | Playback | Pose | Part")
_GROUPS: dict[str, type[Vector]] = {"vector": Vector, "color": Color, "rotation": Rotation}


class Snapshot(bytes):
    """The core's state, with the Python objects that it knows only by number. A pickle of it is the bytes alone."""

    registry: PlaybackRegistry
    host: Host
    identities: Identities
    banks: list[_native.Bank]
    event_mask: frozenset[EventKind]
    choices: dict[int, Sequence[bool | str] | None]
    parts: Parts | None = None

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)


class Animator(Listener):
    """Plays recipes and clips on channels, as it is advanced. It grows as needed, and is for one thread at a time.

    A pickle or a copy of it goes on with the same bits. Pickle its channels and playbacks in the same call.

    Args:
        scalar: What it computes in: 32-bit floats, or Q16.16 as on a chip without them.
        seed: What random shifts and labels are drawn from.
        events: How many events to make room for at first.
    """

    def __init__(self, *, scalar: Scalar = "f32", seed: int = 0, events: int = 1024) -> None:
        self._scalar = scalar
        self._host = Host()
        self._callbacks = {}
        self._event_mask = frozenset(self._event_kinds)
        self._main_loop: MainLoop | None = None
        self._start_engine(events)
        self._registry = PlaybackRegistry(self)
        self._identities = Identities()
        self._choices: dict[int, Sequence[bool | str] | None] = {}
        self.set_seed(seed)

    @property
    def scalar(self) -> Scalar:
        """What it computes in."""
        return self._scalar

    def set_seed(self, seed: int) -> None:
        """Sets what random shifts and labels are drawn from."""
        self._engine.set_seed(seed)

    def set_event_mask(self, kinds: Iterable[EventKind] | None) -> None:
        """Sets the kinds of event that are returned and given to callbacks from now on. None is all, as by default.

        The others cost next to nothing. `"dropped"` and `"frame"` come whatever the mask, which a snapshot holds.
        """
        if isinstance(kinds, str):
            raise TypeError(f"expected several kinds of event, such as [{kinds!r}]")
        wanted = list(self._event_kinds if kinds is None else kinds)
        for kind in wanted:
            if kind != "frame":
                self._check_event_kind(kind)
        self._catch_up()
        self._set_event_mask(frozenset([*wanted, "dropped"]))

    def channel(
        self, value: float = 0.0, *, limits: tuple[float, float] | None = None, resolution: float | None = None
    ) -> Channel:
        """Makes a channel. One that is made from a bool reads as a bool.

        Args:
            limits: As for `Channel.set_limits`.
            resolution: As for `Channel.set_resolution`.
        """
        handle = self._engine.add_channel(value, None if limits is None else tuple(limits), resolution)
        return self._channel(handle, BOOLEANS if isinstance(value, bool) else None)

    def vector(self, values: Iterable[float]) -> Vector:
        """Makes a channel for each value."""
        return self._group(Vector, values)

    def color(self, values: Iterable[float] | str) -> Color:
        """Makes channels for red, green, blue and perhaps alpha, from 0 to 1, or from a text as `parse_color` takes.

        A text gives a channel for alpha only if it is not opaque.
        """
        return self._group(Color, color_of(values) if isinstance(values, str) else values)

    def rotation(self, values: Iterable[float] = (0, 0, 0, 1)) -> Rotation:
        """Makes channels for a unit quaternion (x, y, z, w)."""
        return self._group(Rotation, values)

    def pose(
        self, rig: Rig, *, root_motion: str | None = None, root_turn: bool = False, root_height: bool = False
    ) -> Pose:
        """Makes a pose of a rig, at rest.

        Args:
            root_motion: The joint whose travel over the ground is taken out of the pose, for `Pose.take_root_motion`.
            root_turn: Whether its turning about y is taken out as well.
            root_height: Whether its rising and falling are.
        """
        if not isinstance(rig, Rig):
            raise TypeError(f"expected a rig, such as bank.rigs[0], got {rig!r}")
        (bank, index), root = rig._home, None if root_motion is None else rig._index(root_motion)
        return Pose(self, self._with_bank(bank, Engine.add_pose, index, root, bool(root_turn), bool(root_height)), rig)

    def values(self, channels: Iterable[Target]) -> NDArray[np.float64]:
        """The numbers in many channels, as one array. It is quickest for a `Vector`, which may be of any length."""
        return self._engine.values(self._handles(channels))

    def set_values(self, channels: Iterable[Target], values: ArrayLike) -> None:
        """Writes an array to many channels, or one number to all, and cancels their owners. It is all or none."""
        handles, numbers = self._handles(channels), np.asarray(values, dtype=np.float64)
        numbers = np.full(len(handles), numbers) if numbers.ndim == 0 else numbers.ravel()
        if len(numbers) != len(handles):
            raise Error(f"{len(numbers)} values were given for {len(handles)} channels")
        self._catch_up()
        self._engine.set_values(handles, np.require(numbers, requirements=["C", "A"]))
        self._settle()

    def changed(self) -> set[Channel]:
        """The channels whose values after the latest advance differed from those after the one before, visibly."""
        return {Channel(self, each, self._choices.get(Engine.channel_index(each))) for each in self._engine.changed()}

    def set_flag(self, name: str, channel: Channel) -> None:
        """Gives a channel the name by which a clip's `this.gotoLabelIf` reads it. An unknown name reads as false."""
        self._engine.set_flag(name, self._handle_of(channel))

    @property
    def main_clock(self) -> Clock:
        """The simulation clock, on which things play by default."""
        return self._clock(0)

    def clock(self, *, parent: Clock | None = None) -> Clock:
        """Makes a clock that runs at normal speed, inside `parent` if that is given."""
        handle = self._optional_clock_handle(parent)
        clock = self._add_clock(is_presentation=False)
        if handle is not None:
            clock.parent = parent
        return clock

    def presentation_clock(self) -> Clock:
        """Makes a clock for a user interface. Its steps are capped at 50 ms, so time spent hidden is not caught up."""
        return self._add_clock(is_presentation=True)

    def play(
        self,
        motion: Recipe | Clip | Blend,
        *,
        clock: Clock | None = None,
        channels: Mapping[str, Target] | None = None,
        pose: Pose | None = None,
        **options: Unpack[PlayOptions],
    ) -> Playback:
        """Starts a recipe, a clip or a blend. A physics clip takes no repeat, reversal or fade.

        Args:
            delay: Seconds to wait first, once, on top of a clip's own delay.
            repeat: How many *extra* passes to play, or `math.inf`. By default none, unless it is a clip that loops.
            yoyo: Whether every second pass runs backwards.
            speed: A multiple of the clock's speed, from 0 to 100.
            reversed: Whether to play from the end to the start.
            paused: Whether to start paused, whatever a clip says.
            clock: The clock to play on, if not the main one.
            after: Playbacks that must complete first. If one is cancelled, so is this.
            with_: A playback to start together with.
            policy: If a channel is owned: `"replace"` that playback, `"take_over"` the channel, or `"reject"`.
            priority: From -128 to 127. A playback is never robbed by one of a lower priority.
            keep: Whether its whole status is to stay readable after its end, until `Playback.forget`.
            slots: The channels that a recipe's `Slot`s stand for. A vector counts as its channels.
            channels: A channel or vector for each of a clip's tracks, by name. By default, new ones are made.
            pose: The pose or layer to play a timed clip or a blend on, by the names of its joints.
            fade: Seconds over which to fade into a timed clip, from the channels' values or from what the pose plays.
            fade_ease: The named curve of that fade.
            hold_start: Whether to show its first values during its delay.
            in_phase: Whether a timed clip starts as far through its pass as the one that it replaces has got.

        Raises:
            Error: If it is refused. Nothing has changed then.
        """
        converted = play_options(self, clock, **options)
        if pose is not None or isinstance(motion, Blend):
            playback = self._registry.playback(on_pose(self, motion, pose, channels, Engine.play_on_pose, converted))
            playback._clip = motion if isinstance(motion, Clip) else None
        elif isinstance(motion, Clip):
            bank, index = motion._on_channels
            given = None if channels is None else self._track_handles(motion, channels)
            handle, handles = self._with_bank(bank, Engine.play_clip, index, given, converted)
            playback = self._clip_playback(handle, motion, handles)
        else:
            playback = self._play_recipe(motion, channels, partial(self._engine.play, converted))
        playback._is_kept = options.get("keep", False)
        self._settle()
        return playback

    def remove_bank(self, bank: Bank) -> None:
        """Cancels the playbacks of a bank's clips, and lets go of it.

        Up to 256 banks can be in use at once. One that is no longer in use makes way by itself when room is needed.
        """
        self._catch_up()
        self._engine.remove_bank(bank._baked(self._scalar))
        self._settle()

    def replace_bank(self, old: Bank, new: Bank) -> None:
        """Has all that plays from a bank go on with a new edition of it, matched by name, from the same time.

        A playback whose clip has gone is cancelled as `"clip_removed"`. A track that is new is played only on a node.

        Raises:
            Error: If the new bank cannot be baked, or does not suit a node. Nothing has changed then.
        """
        if not isinstance(old, Bank) or not isinstance(new, Bank):
            raise TypeError(f"expected two banks, got {old!r} and {new!r}")
        self._catch_up()
        self._collect()
        baked = old._baked(self._scalar), new._baked(self._scalar)
        with renewing_objects(self, old, new):
            self._engine.replace_bank(*baked)
        self._follow_reload(old, new)
        self._settle()

    def advance(self, seconds: float) -> list[Event]:
        """Moves time on, runs the callbacks, and returns the events since the last advance, in order.

        A callback may start or cancel anything; the events of that come from the next advance. If one raises, the
        others still run, the exception then comes out of this call, and the next advance returns these events too.
        Other threads run meanwhile if the step is a second or more, or the animator is large.
        """
        return self._advance(lambda engine: engine.advance(seconds))

    def next_wake(self) -> float:
        """Seconds until a value changes or an event comes: 0 if one is moving or was just written, `math.inf` if all is idle."""
        return 0.0 if self._registry.has_news() else self._engine.next_wake()

    def checksum(self) -> int:
        """A CRC of the logical state. It is equal on every target and in every language after the same calls."""
        return self._engine.checksum()

    def snapshot(self) -> bytes:
        """All state, for `restore`. It is for this version of Tweenlet only, and is no file format."""
        saved = Snapshot(self._engine.snapshot())
        self._save_objects(saved)
        return saved

    def restore(self, snapshot: bytes) -> None:
        """Goes back to a snapshot, and rewrites bound attributes. The same calls then give the same bits again.

        `Playback`s that were running then run again, and those started since are cancelled as `"restored"`. Channels
        and clocks that were made since count as removed. A copy of the bytes, or another animator's snapshot, restores
        the motion but not the `Playback`s, and keeps the channels and clocks that both states have.
        """
        saved = snapshot if isinstance(snapshot, Snapshot) else None
        self._catch_up()
        present = Host()
        present.restore(self._host, with_variables=True)
        if saved:
            self._host.restore(saved.host, with_variables=saved.registry.serves(self))
        try:
            self._engine.restore(snapshot, saved.banks if saved else None)
        except BaseException:
            self._host.restore(present, with_variables=True)
            raise
        self._set_event_mask(saved.event_mask if saved else self._event_mask)
        self._restore_objects(saved)
        self._settle()

    def _advance(self, advance: Callable[[Engine], float]) -> list[Event]:
        """`advance` returns the seconds that have passed."""
        watchers = self._registry.frame_watchers()
        seconds = advance(self._engine)
        self._collect()
        return self._registry.deliver(watchers, seconds)

    def _set_event_mask(self, kinds: frozenset[EventKind]) -> None:
        self._event_mask = kinds
        self._engine.set_event_mask(list(kinds))

    def _catch_up(self) -> None:
        """Goes before each call whose effect depends on when it is made, and before that looks at any playback."""
        if self._main_loop:
            self._main_loop._catch_up()
            self._collect()

    def _follow_reload(self, old: Bank, new: Bank) -> None:
        """Lets a stage go on with the new bank."""

    def _save_objects(self, saved: Snapshot) -> None:
        # What has no object yet gets one now, or one that is looked up later could not be known for the same.
        self._registry.hold_all(self._engine.all_playbacks())
        for clock in self._engine.all_clocks():
            self._clock(clock)
        saved.registry, saved.identities, saved.host = self._registry.copy(), self._identities.copy(), Host()
        saved.banks, saved.event_mask = self._engine.banks(), self._event_mask
        saved.choices = dict(self._choices)
        saved.host.restore(self._host, with_variables=True)

    def _restore_objects(self, saved: Snapshot | None) -> None:
        self._registry.restore(saved.registry if saved else None)
        self._choices |= saved.choices if saved else {}
        self._identities.restore(saved.identities if saved and saved.registry.serves(self) else None, self._engine)

    def _start_engine(self, events: int) -> None:
        # The garbage collector cannot see through the engine, and the host refers back to this animator.
        self._engine = Engine(self._scalar, events, weakref.proxy(self._host))

    def __getstate__(self) -> dict[str, Any]:
        engine = self._engine.snapshot(), [bank.to_bytes() for bank in self._engine.banks()]
        return vars(self) | {"_engine": engine, "_main_loop": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        snapshot, banks = state["_engine"]
        self._start_engine(events=1)
        # Bound objects bring their own values, and may be only half unpickled as yet.
        variables, self._host.variables = self._host.variables, {}
        self._engine.restore(snapshot, [_native.Bank.parse(bank) for bank in banks])
        self._host.variables = variables

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def _collect(self) -> None:
        self._registry.collect()

    def _name_subjects(self, details: dict[str, Any]) -> None:
        """Lets a stage put objects in place of the handles in one of its events."""

    def _settle(self) -> None:
        """Follows each call that may have ended playbacks or called the host."""
        self._collect()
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
        if isinstance(targets, Vector):
            return targets._handles_in(self)
        return [self._handle_of(part) for target in targets for part in parts_of(target)]

    def _channel(self, handle: int, choices: Sequence[bool | str] | None) -> Channel:
        self._choices[Engine.channel_index(handle)] = choices
        return Channel(self, handle, choices)

    def _clock(self, handle: int) -> Clock:
        """The one object for a handle."""
        if handle not in self._identities.clocks:
            self._identities.clocks[handle] = Clock(self, handle)
        return self._identities.clocks[handle]

    def _optional_clock_handle(self, clock: Clock | None) -> int | None:
        if not isinstance(clock, Clock | None):
            raise TypeError(f"expected a clock or None, got {clock!r}")
        return None if clock is None else self._own(clock)._handle

    def _add_clock(self, *, is_presentation: bool) -> Clock:
        self._identities.drop_removed_clocks(self._engine)
        return self._clock(self._engine.add_clock(is_presentation))

    def _group(self, kind: type[_Group], values: Iterable[float]) -> _Group:
        values = list(values)
        kind._check_width(len(values))
        return kind(self._channel(handle, None) for handle in self._engine.add_channels(values))

    def _with_bank(
        self,
        bank: Bank,
        method: Callable[Concatenate[Engine, _native.Bank, _Arguments], _Result],
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> _Result:
        baked = bank._baked(self._scalar)
        is_new = self._engine.add_bank(baked)
        try:
            return method(self._engine, baked, *arguments, **keywords)
        except BaseException:
            if is_new:
                self._engine.remove_bank(baked)
            raise

    def _with_recipe(
        self, recipe: Recipe, channels: object, call: Callable[[Step, dict[int, int]], _Result]
    ) -> tuple[_Result, Iterable[int]]:
        """Returns the numbers that the host has given to its easing functions too."""
        if not isinstance(recipe, Recipe):
            raise TypeError(f"expected a recipe or a clip, got {recipe!r}")
        if channels is not None:
            raise Error("channels= is for clips; a recipe takes slots=")
        for channel in recipe._channels:
            if channel._animator is not self:
                raise Error("the recipe moves another animator's channel")
            channel._check()
        self._registry.learn_names(recipe._names)
        return self._host.lend(recipe._functions, partial(call, recipe._step))

    def _play_recipe(self, recipe: Recipe, channels: object, play: Callable[[Step, dict[int, int]], int]) -> Playback:
        handle, functions = self._with_recipe(recipe, channels, play)
        playback = self._registry.playback(handle)
        playback._functions = functions
        return playback

    def _clip_playback(self, handle: int, clip: Clip, channels: Iterable[int]) -> Playback:
        playback = self._registry.playback(handle)
        playback._clip, playback._channels = clip, self._track_channels(clip, channels)
        return playback

    def _track_handles(self, clip: Clip, channels: Mapping[str, Target]) -> list[int]:
        return self._handles(_target_of(track, channels) for track in clip.tracks)

    def _track_channels(self, clip: Clip, handles: Iterable[int]) -> dict[str, Channel | Vector]:
        channels: dict[str, Channel | Vector] = {}
        unused = iter(handles)
        for track in clip.tracks:
            parts = [self._channel(next(unused), choices_of(track, clip.bank)) for _ in range(track.width)]
            channels[track.name] = _GROUPS[track.kind](parts) if track.kind in _GROUPS else parts[0]
        return channels

    def __repr__(self) -> str:
        return f"<{type(self).__name__} in {self._scalar}: {self._registry.count()} playbacks>"


def choices_of(track: Track, bank: Bank) -> Sequence[bool | str] | None:
    """What the numbers of a discrete track stand for."""
    return BOOLEANS if track.kind == "bool" else Strings.of(bank, bank._strings) if track.kind == "string" else None


def _target_of(track: Track, channels: Mapping[str, Target]) -> Target:
    if track.name not in channels:
        raise Error(f"no channel was given for the track {track.name!r}")
    if (width := len(parts_of(channels[track.name]))) != track.width:
        raise Error(f"the track {track.name!r} needs {track.width} channels, got {width}")
    return channels[track.name]
