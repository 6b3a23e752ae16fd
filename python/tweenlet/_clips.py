"""Tracks, clips and banks: immutable data, which the core bakes for a scalar when it is first needed."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._data import Data
from ._files import printable, write_atomically
from ._images import Image
from ._keys import Direction, Key, PhysicsKey, Scalar, Value, ValueKind, from_numbers, kind_of, stepped, to_numbers
from ._native import Error
from ._prefabs import Prefab, inmost_first

_MAX_STRINGS = 1 << 15
_PRESETS = dict(_native.presets())
_Part = TypeVar("_Part", bound="Track | Clip | Prefab")
_Named = TypeVar("_Named", bound="Track | Clip | Prefab | Image")


@dataclass(frozen=True, init=False, repr=False)
class Track(Data):
    """One animated property: its keys, in order of time.

    `kind` comes from the values, unless tuples are to be a `"color"` (0 to 1) or a `"rotation"` (x, y, z, w).
    """

    name: str
    keys: tuple[Key | PhysicsKey, ...]
    kind: ValueKind

    def __init__(self, name: str, keys: Iterable[Key | PhysicsKey], *, kind: ValueKind | None = None) -> None:
        keys = tuple(keys)
        if not keys:
            raise Error(f"track {name!r} needs at least one key")
        kind = kind or kind_of(keys[0].value)
        for index, key in enumerate(keys):
            if kind_of(key.value) != ("vector" if kind in ("color", "rotation") else kind):
                raise Error(f"track {name!r}: key {index}: {key.value!r} does not suit a {kind} track")
        if kind in ("bool", "string"):
            keys = tuple(map(stepped, keys))
        vars(self).update(name=name, keys=keys, kind=kind)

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
        seconds = np.asarray(times, dtype=np.float64)
        values = bank._baked(scalar).sample(clip_index, index, np.require(seconds.ravel(), requirements=["C", "A"]))
        if self.kind == "string":
            return np.array(bank._strings, dtype=object)[values.astype(np.intp)].reshape(seconds.shape)
        if self.kind == "bool":
            return values.astype(np.bool_).reshape(seconds.shape)
        return values.reshape(seconds.shape if self.kind == "number" else (*seconds.shape, self.width))

    @cached_property
    def _home(self) -> tuple[Clip, int]:
        return TimedClip(self.name, [self]), 0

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
        vars(self).update(tracks=_adopt(self, self.tracks), labels=MappingProxyType(dict(self.labels)))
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
        return _named(self.tracks, name, f"clip {self.name!r} has no track")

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
        # The formats are built on this module.
        from ._formats.csv_writer import lines

        return "".join(lines(self, fps=fps, frames=frames, scalar=scalar, seed=seed, gotos=gotos))

    @cached_property
    def _home(self) -> tuple[Bank, int]:
        return Bank([self]), 0

    @cached_property
    def _place(self) -> str:
        """What errors call the clip. An importer sets it to the place in its file."""
        return f"clip {self.name!r}"

    def _source(self, string_indices: dict[str, int]) -> dict[str, object]:
        """The clip as the native writer takes it."""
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
        times = [*(track.keys[-1].time for track in self.tracks), *self.labels.values(), *(time for _, time in cues)]
        # A time that cannot be baked is to be reported where it is, not as the duration.
        longest = max((time for time in times if time <= _native.LONGEST), default=0)
        _native.ticks(self.duration, "duration")
        vars(self).update(cues=cues, duration=max(self.duration, longest))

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
        if not frames or len(times) != len(frames) or not all(time > 0 for time in times):
            raise Error(f"clip {name!r}: it needs frames, and a time above 0 for all of them or for each")
        keys, duration = _native.sprite_keys(times, direction, loops)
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
        if bank._strings != other_bank._strings:
            # Strings are mixed as indices, so both clips must count them alike.
            bank = other_bank = Bank([self, other])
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
        from ._outputs.thing_editor import timeline

        return timeline(self, dialect)


class Bank:
    """Clips, prefabs and the places of images, which are baked and shipped together. `tweenlet.load` reads one.

    Args:
        strings: Texts to number first, in this order. The others that the bank needs follow.
        scalar: What it is baked and sampled in by default, if not f32.

    Raises:
        Error: If prefabs refer to each other in a circle, or two images have one name.
    """

    def __init__(
        self,
        clips: Iterable[Clip] = (),
        *,
        images: Iterable[Image] = (),
        prefabs: Iterable[Prefab] = (),
        strings: Iterable[str] = (),
        scalar: Scalar | None = None,
    ) -> None:
        self._clips, self._prefabs = _adopt(self, clips), _adopt(self, prefabs)
        self._images = tuple(images)
        for name, count in Counter(image.name for image in self._images).items():
            if count > 1:
                raise Error(f"{count} images are named {name!r}")
        inmost_first(self._prefabs)
        strings, needed = tuple(strings), tuple(dict.fromkeys(self._needed_strings()))
        self._strings = tuple(dict.fromkeys([*strings, *needed]))
        self._first_strings = () if self._strings == needed else strings
        indices = {text: index for index, text in enumerate(self._strings)}
        self._images = tuple(sorted(self._images, key=lambda image: indices[image.name]))
        self._scalar = scalar
        self._is_baked = False
        self._warnings: tuple[str, ...] = ()
        self._path: Path | None = None
        self._bakes: dict[Scalar, _native.Bank] = {}

    @property
    def clips(self) -> tuple[Clip, ...]:
        """The clips, in order."""
        return self._clips

    @property
    def prefabs(self) -> tuple[Prefab, ...]:
        """The prefabs, in order."""
        return self._prefabs

    @property
    def images(self) -> tuple[Image, ...]:
        """The pictures whose places are known."""
        return self._images

    @property
    def strings(self) -> tuple[str, ...]:
        """The texts that string tracks and images hold by their index, which is how C and Rust see them."""
        return self._strings

    @property
    def path(self) -> Path | None:
        """The file or folder that it was loaded from."""
        return self._path

    @property
    def warnings(self) -> list[str]:
        """What was not imported from the file, or was repaired."""
        return list(self._warnings)

    @property
    def scalar(self) -> Scalar | None:
        """What it is baked in by default, if not f32. A bank read from a `.twl` file plays in no other."""
        return self._scalar

    def clip(self, name: str) -> Clip:
        """The first clip of that name, or else the only one whose name ends so: `walk` finds `hero/walk`."""
        return _named(self._clips, name, f"{self._place} has no clip", by_ending=True)

    def prefab(self, name: str) -> Prefab:
        """The prefab of that name, found as a clip is."""
        return _named(self._prefabs, name, f"{self._place} has no prefab", by_ending=True)

    def image(self, name: str) -> Image:
        """The image of that name."""
        return _named(self._images, name, f"{self._place} has no image")

    def replace(self, **changes: Any) -> Bank:
        """A bank with these arguments of its constructor changed. It plays in either scalar."""
        bank = Bank(**{**self._fields(), "scalar": self._scalar, **changes})
        bank._path, bank._warnings = self._path, self._warnings
        return bank

    def to_bytes(self, *, scalar: Scalar | None = None) -> bytes:
        """The bank in the `.twl` format, by default for its own scalar or else f32."""
        return self._baked(scalar).to_bytes()

    def save(self, path: str | os.PathLike[str], *, scalar: Scalar | None = None) -> None:
        """Writes the bank in the format that the name asks for, as `tweenlet bake` does, or else as `.twl`.

        If that fails, the old file is left as it was.
        """
        from ._outputs import render

        write_atomically(path, render(self, Path(path), scalar))

    @property
    def _place(self) -> str:
        return printable(str(self._path or "the bank"))

    def _needed_strings(self) -> Iterator[str]:
        """Images come first, so that their indices count them."""
        yield from (image.name for image in self._images)
        yield from (image.sheet for image in self._images if image.sheet is not None)
        tracks = (track for clip in self._clips for track in clip.tracks if track.kind == "string")
        yield from (str(key.value) for track in tracks for key in track.keys)
        yield from (name for prefab in self._prefabs for name in prefab._image_names)

    def _baked(self, scalar: Scalar | None) -> _native.Bank:
        scalar = scalar or self._scalar or "f32"
        if self._is_baked and scalar != self._scalar:
            raise Error(f"{self._place}: wrong scalar: it was baked for {self._scalar}, not {scalar}")
        if scalar not in self._bakes:
            self._bakes[scalar] = _native.Bank.bake(self._source(), scalar)
        return self._bakes[scalar]

    def _source(self) -> dict[str, object]:
        """The bank as the native writer takes it."""
        if len(self._strings) > _MAX_STRINGS:
            raise Error(f"{self._place}: there are more than {_MAX_STRINGS:,} different texts and images")
        indices = {text: index for index, text in enumerate(self._strings)}
        return {
            "place": self._place,
            "strings": self._strings,
            "images": [image._source(indices) for image in self._images],
            "clips": [clip._source(indices) for clip in self._clips],
            "prefabs": [(prefab._place, prefab._source(indices)) for prefab in self._prefabs],
        }

    def _fields(self) -> dict[str, Any]:
        return {"clips": self._clips, "images": self._images, "prefabs": self._prefabs, "strings": self._first_strings}

    def _contents(self) -> tuple[object, ...]:
        return self._clips, self._images, self._prefabs, self._strings

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bank) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_bakes": {self._scalar: self.to_bytes()} if self._is_baked else {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._clips, self._prefabs = _adopt(self, self._clips), _adopt(self, self._prefabs)
        self._bakes = {scalar: _native.Bank.parse(data) for scalar, data in state["_bakes"].items()}

    def __repr__(self) -> str:
        return f"<Bank of {len(self._clips)} clips, {len(self._prefabs)} prefabs and {len(self._images)} images>"


def _adopt(owner: Clip | Bank, parts: Iterable[_Part]) -> tuple[_Part, ...]:
    """Copies of `parts` that know where they lie, so that they are played and sampled from their owner's bake."""
    copies = []
    for index, part in enumerate(parts):
        if not isinstance(part, Track | Clip | Prefab):
            raise TypeError(f"a {type(owner).__name__} cannot hold {part!r}")
        copies.append(copy := object.__new__(type(part)))
        vars(copy).update(vars(part), _home=(owner, index))
        if isinstance(copy, Clip):
            vars(copy)["tracks"] = _adopt(copy, copy.tracks)
    return tuple(copies)


def _named(parts: Sequence[_Named], name: str, complaint: str, *, by_ending: bool = False) -> _Named:
    for part in parts:
        if part.name == name:
            return part
    if by_ending and len(found := [part for part in parts if part.name.endswith(f"/{name}")]) == 1:
        return found[0]
    raise Error(f"{complaint} {name!r}; there are: {', '.join(repr(part.name) for part in parts) or 'none'}")
