"""Tracks and clips: immutable data, which the core bakes for a scalar when it is first needed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tweenlet import _native
from tweenlet._native import Error

from . import limits, writers
from .data import Data
from .keys import Direction, Key, PhysicsKey, Scalar, Value, ValueKind, from_numbers, kind_of, stepped, to_numbers
from .members import adopt, named
from .rigs import Rig

if TYPE_CHECKING:
    from .bank import Bank

_PRESETS = dict(_native.presets())


@dataclass(frozen=True, init=False, repr=False)
class Track(Data):
    """One animated property: its keys, in order of time.

    `kind` comes from the values, unless tuples are to be a `"color"` (0 to 1) or a `"rotation"` (x, y, z, w).

    A track with a `rig` is *compact*: it is baked for that rig's joints, with its numbers rounded to `fraction_bits`
    binary places, and plays only on a pose. `tweenlet.compact` makes such tracks.
    """

    name: str
    keys: tuple[Key | PhysicsKey, ...]
    kind: ValueKind
    rig: Rig | None = field(hash=False)
    fraction_bits: int | None

    def __init__(
        self,
        name: str,
        keys: Iterable[Key | PhysicsKey],
        *,
        kind: ValueKind | None = None,
        rig: Rig | None = None,
        fraction_bits: int | None = None,
    ) -> None:
        keys = tuple(keys)
        if (rig is None) != (fraction_bits is None):
            raise Error(f"track {name!r}: a compact track needs both a rig and fraction_bits")
        if not keys:
            raise Error(f"track {name!r} needs at least one key")
        kind = kind or kind_of(keys[0].value)
        for index, key in enumerate(keys):
            if kind_of(key.value) != ("vector" if kind in ("color", "rotation") else kind):
                raise Error(f"track {name!r}: key {index}: {key.value!r} does not suit a {kind} track")
        if kind in ("bool", "string"):
            keys = tuple(map(stepped, keys))
        vars(self).update(name=name, keys=keys, kind=kind, rig=rig, fraction_bits=fraction_bits)

    @classmethod
    def from_arrays(
        cls, name: str, times: ArrayLike, values: ArrayLike, *, ease: str = "linear", kind: ValueKind | None = None
    ) -> Track:
        """A timed track with a key at each of `times`, in seconds. `values` has shape (n,), or (n, width) for tuples."""
        seconds, rows = np.asarray(times, dtype=np.float64), np.asarray(values)
        if seconds.ndim != 1 or rows.ndim not in (1, 2) or len(rows) != len(seconds):
            raise Error(f"track {name!r}: times of shape {seconds.shape} do not suit values of shape {rows.shape}")
        pairs = zip(seconds.tolist(), rows.tolist(), strict=True)
        return cls(name, (Key(time, value, ease=ease) for time, value in pairs), kind=kind)

    @property
    def width(self) -> int:
        """How many components a value has."""
        value = self.keys[0].value
        return len(value) if isinstance(value, tuple) else 1

    def sample(self, times: ArrayLike, *, scalar: Scalar | None = None) -> NDArray[Any]:
        """A timed track's values at `times`, in seconds: shape (n,), or (n, width) for tuples.

        The scalar is by default the bank's own, or else f32. Before its first key and after its last, a track holds.
        """
        if isinstance(self.keys[0], PhysicsKey):
            raise Error(f"track {self.name!r} is a physics track, and no function of time: play its clip instead")
        clip, index = self._home
        bank, clip_index = clip._home
        if clip._plain is not clip:
            return clip._plain.tracks[index].sample(times, scalar=scalar or bank.scalar)
        seconds = np.asarray(times, dtype=np.float64)
        values = bank._baked(scalar).sample(clip_index, index, np.require(seconds.ravel(), requirements=["C", "A"]))
        if self.kind == "string":
            return np.array(bank._strings, dtype=object)[values.astype(np.intp)].reshape(seconds.shape)
        if self.kind == "bool":
            return values.astype(np.bool_).reshape(seconds.shape)
        return values.reshape(seconds.shape if self.kind == "number" else (*seconds.shape, self.width))

    @cached_property
    def _home(self) -> tuple[Clip, int]:
        return (PhysicsClip if isinstance(self.keys[0], PhysicsKey) else TimedClip)(self.name, [self]), 0

    def __repr__(self) -> str:
        return f"<Track {self.name!r}: {self.kind}, {len(self.keys)} keys>"


@dataclass(frozen=True, repr=False)
class Clip(Data):
    """Tracks that play together: a `TimedClip`, whose times are seconds, or a `PhysicsClip`, whose times are steps.

    Attributes:
        labels: The instants that a playback can go to.
        delay: How long a playback waits before it starts.
        paused: Whether a playback starts paused.
        priority: Its rank in a sprite's queue, from -32768 to 32767.
    """

    name: str
    tracks: Sequence[Track]
    _: KW_ONLY
    labels: Mapping[str, float] = field(default_factory=dict, hash=False)
    delay: float = 0
    paused: bool = False
    priority: int = 0

    def __post_init__(self) -> None:
        if type(self) is Clip:
            raise TypeError("make a TimedClip or a PhysicsClip")
        vars(self).update(tracks=adopt(self, self.tracks, Track), labels=MappingProxyType(dict(self.labels)))
        key_type = PhysicsKey if isinstance(self, PhysicsClip) else Key
        for track in self.tracks:
            if not all(isinstance(key, key_type) for key in track.keys):
                raise Error(f"clip {self.name!r}: track {track.name!r} must have only {key_type.__name__}s")
        for name, count in Counter(track.name for track in self.tracks).items():
            if count > 1:
                raise Error(f"clip {self.name!r} has {count} tracks named {name!r}")

    @property
    def bank(self) -> Bank:
        """The bank that holds the clip. One made by hand has a bank to itself."""
        return self._home[0]

    def track(self, name: str) -> Track:
        """The track of that name."""
        return named(self.tracks, name, f"clip {self.name!r} has no track")

    def to_csv(
        self,
        *,
        fps: float = 60,
        frames: int | None = None,
        scalar: Scalar | None = None,
        seed: int = 0,
        gotos: Iterable[tuple[int, str]] = (),
    ) -> str:
        """Plays the clip, and returns a table of the frame, the time and each track's value.

        A timed clip's frame 0 is at time 0, and a physics clip's follows its first step.

        Args:
            fps: Frames a second.
            frames: By default one pass of a timed clip, or 300.
            scalar: By default the bank's own, or else f32.
            seed: For random shifts and labels.
            gotos: `(frame, label)` for each jump to make, just before that frame.
        """
        return "".join(writers.installed.csv_lines(self, fps=fps, frames=frames, scalar=scalar, seed=seed, gotos=gotos))

    @cached_property
    def _home(self) -> tuple[Bank, int]:
        return _bank_of(self), 0

    @cached_property
    def _is_compact(self) -> bool:
        return any(track.rig for track in self.tracks)

    @property
    def _plain(self) -> Clip:
        """The clip, or if that is compact, one of the same keys whose tracks can be sampled and played on channels."""
        return self._expanded if self._is_compact else self

    @cached_property
    def _expanded(self) -> Clip:
        return self.replace(tracks=[track.replace(rig=None, fraction_bits=None) for track in self.tracks])

    @property
    def _on_channels(self) -> tuple[Bank, int]:
        """`_home`, for a call that plays it on channels."""
        if self._is_compact:
            raise Error(f"clip {self.name!r} is compact, and so plays only on a pose")
        return self._home

    @cached_property
    def _place(self) -> str:
        """What errors call the clip. An importer sets it to the place in its file."""
        return f"clip {self.name!r}"

    def _moved(self) -> None:
        vars(self)["tracks"] = adopt(self, self.tracks, Track)

    def _source(self, string_indices: dict[str, int]) -> dict[str, object]:
        """The clip as the native writer takes it, but for its compact tracks."""
        return {
            "place": self._place,
            "name": self.name,
            "delay": self.delay,
            "paused": bool(self.paused),
            "loops": bool(getattr(self, "loops", False)),
            "priority": self.priority,
            "labels": list(self.labels.items()),
            "smoothing": getattr(self, "smoothing", None),
            "duration": getattr(self, "duration", 0),
            "cues": getattr(self, "cues", ()),
            "tracks": [
                (track.name, track.kind, [(key, to_numbers(key.value, string_indices)) for key in track.keys])
                for track in self.tracks
                if not track.rig
            ],
        }

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}: {', '.join(track.name for track in self.tracks)}>"


@dataclass(frozen=True, repr=False, kw_only=True)
class TimedClip(Clip):
    """A clip whose tracks of `Key`s are pure functions of time, in seconds.

    Attributes:
        cues: `(name, time)` for each instant that a playback announces.
        duration: The length of one pass. It is made long enough for the last key, label and cue.
        loops: Whether it plays endlessly, unless `repeat=` says otherwise.
    """

    cues: Sequence[tuple[str, float]] = ()
    duration: float = 0
    loops: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        cues = tuple(sorted(((name, time) for name, time in self.cues), key=lambda cue: cue[1]))
        _native.ticks(self.duration, "duration")
        vars(self)["cues"] = cues
        vars(self)["duration"] = max(self.duration, self._end_of_content)

    @property
    def _end_of_content(self) -> float:
        times = [*(track.keys[-1].time for track in self.tracks), *self.labels.values(), *(at for _, at in self.cues)]
        # A time that cannot be baked is to be reported where it is, not as the duration.
        return max((time for time in times if time <= _native.LONGEST), default=0)

    @classmethod
    def from_frames(
        cls,
        name: str,
        frames: Sequence[str],
        frame_time: float | Sequence[float],
        *,
        direction: Direction = "forward",
        loops: bool = True,
        **options: Any,
    ) -> TimedClip:
        """A sprite clip: one track, `image`, that shows the images named, for one time or for a time each.

        A ping-pong shows its end frames once. `options` are the constructor's, such as `priority`.
        """
        times = [frame_time] * len(frames) if isinstance(frame_time, int | float) else list(frame_time)
        if fault := _fault_in_frames(len(frames), times):
            raise Error(f"clip {name!r}: {fault}")
        try:
            keys, duration = _native.sprite_keys(times, direction, loops)
        except Error:
            if direction not in get_args(Direction):
                raise
            limit = f"a tick of 1/{_native.TICKS_PER_SECOND:,} s for each frame, and at most {_native.LONGEST:,.0f} s a pass"
            raise Error(f"clip {name!r}: frame_time must give at least {limit}") from None
        track = Track("image", (Key(time, frames[frame]) for time, frame in keys))
        return cls(name, [track], duration=duration, loops=loops, **options)

    def sample(self, time: float, *, scalar: Scalar | None = None) -> dict[str, Value]:
        """Each track's value at `time`."""
        return self.sample_mixed(time, self, time, 0, scalar=scalar)

    def sample_mixed(
        self, time: float, other: TimedClip, other_time: float, weight: float, *, scalar: Scalar | None = None
    ) -> dict[str, Value]:
        """Each track's value at `time`, taken `weight` of the way to that of its namesake in `other` at `other_time`.

        Rotations take the shorter arc; booleans and strings switch at a half. A track with no partner is left unmixed.
        """
        (bank, index), (other_bank, other_index) = self._home, other._home
        scalar = scalar or bank.scalar or other_bank.scalar
        (bank, index), (other_bank, other_index) = self._plain._home, other._plain._home
        if bank._strings != other_bank._strings:
            # Strings are mixed as indices, so both clips must count them alike.
            bank = other_bank = _bank_of(self._plain, other._plain)
            index, other_index = 0, 1
        mixed = bank._baked(scalar).sample_mixed(
            (index, time), other_bank._baked(scalar), (other_index, other_time), weight
        )
        numbers = iter(mixed)
        return {
            track.name: from_numbers([next(numbers) for _ in range(track.width)], track.kind, bank._strings)
            for track in self.tracks
        }


@dataclass(frozen=True, repr=False, kw_only=True)
class PhysicsClip(Clip):
    """A clip whose tracks of `PhysicsKey`s move with inertia, each by its own clock. Times are steps of 1/60 s.

    Attributes:
        smoothing: How smooth keys pull: `(power, damp)`, which may be given as the name of a Thing-Editor preset.
    """

    smoothing: tuple[float, float] | str = "Alive 1s"

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.smoothing, str) and self.smoothing not in _PRESETS:
            raise Error(f"no smoothing preset {self.smoothing!r}; there are: {', '.join(_PRESETS)}")
        vars(self)["smoothing"] = _PRESETS[self.smoothing] if isinstance(self.smoothing, str) else (*self.smoothing,)

    def to_timeline(self, *, dialect: Literal["legacy", "current"] = "current") -> dict[str, Any]:
        """The clip as the `timeline` property of a Thing-Editor node, ready for `json.dump`.

        Raises:
            Error: If that generation of Thing-Editor cannot say what a key does.
        """
        return writers.installed.timeline(self, dialect)


def _fault_in_frames(count: int, times: Sequence[float]) -> str | None:
    if not count:
        return "it needs frames"
    if count > limits.MAX_FRAMES:
        return limits.too_many(count, "frames", limits.MAX_FRAMES)
    if len(times) != count:
        return f"frame_time must be one time, or one for each of the {count} frames, got {len(times)}"
    return next((f"frame_time must be above 0, got {time:g}" for time in times if not time > 0), None)


def _bank_of(*clips: Clip) -> Bank:
    """Only a bank can be baked, and banks are built on this module."""
    from .bank import Bank

    return Bank(clips)
