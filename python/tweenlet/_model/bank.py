"""Banks: what is baked and shipped together."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tweenlet import _native
from tweenlet._native import Error

from . import compact_tracks, limits, writers
from .clips import Clip
from .data import Data
from .excesses import excesses
from .files import printable
from .images import Image
from .keys import Scalar
from .links import following_renames
from .losses import Loss
from .members import adopt, named
from .prefabs import Prefab, inmost_first
from .rigs import Rig

# A bank's clips and prefabs as they were last saved to each file, and under None as they were read.
Editions = dict[str | None, tuple[Clip | Prefab, ...]]


class Bank:
    """Clips, prefabs, rigs and the places of images, which are baked and shipped together. `tweenlet.load` reads one.

    A prefab that names a clip or a prefab which has since been renamed is given the new name.

    Args:
        rigs: Those of the clips' compact tracks are added to these.
        strings: Texts to number first, in this order. The others that the bank needs follow.
        scalar: What it is baked and sampled in by default, if not f32.

    Raises:
        Error: If prefabs refer to each other in a circle, or two images or two rigs have one name.
    """

    def __init__(
        self,
        clips: Iterable[Clip] = (),
        *,
        images: Iterable[Image] = (),
        prefabs: Iterable[Prefab] = (),
        rigs: Iterable[Rig] = (),
        strings: Iterable[str] = (),
        scalar: Scalar | None = None,
    ) -> None:
        self._clips, prefabs = adopt(self, clips, Clip), adopt(self, prefabs, Prefab)
        self._prefabs = adopt(self, following_renames(self._clips, prefabs), Prefab)
        self._rigs = adopt(self, _with_those_of(self._clips, adopt(self, rigs, Rig)), Rig)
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
        # The files that its importers read or were told of, and the text of a `.twl.json`.
        self._files: frozenset[Path] = frozenset()
        self._document: bytes | None = None
        self._editions: Editions = {}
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
    def rigs(self) -> tuple[Rig, ...]:
        """The rigs, in order."""
        return self._rigs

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
        """What was not imported from the file, or was repaired. Those about lost motion also fail `check`."""
        return list(self._warnings)

    @property
    def scalar(self) -> Scalar | None:
        """What it is baked in by default, if not f32. A bank read from a `.twl` file plays in no other."""
        return self._scalar

    def clip(self, name: str) -> Clip:
        """The first clip of that name, or else the only one whose name ends so: `walk` finds `hero/walk`."""
        return named(self._clips, name, f"{self._place} has no clip", by_ending=True)

    def prefab(self, name: str) -> Prefab:
        """The prefab of that name, found as a clip is."""
        return named(self._prefabs, name, f"{self._place} has no prefab", by_ending=True)

    def rig(self, name: str) -> Rig:
        """The rig of that name, found as a clip is."""
        return named(self._rigs, name, f"{self._place} has no rig", by_ending=True)

    def image(self, name: str) -> Image:
        """The image of that name."""
        return named(self._images, name, f"{self._place} has no image")

    def replace(self, **changes: Any) -> Bank:
        """A bank with these arguments of its constructor changed. It plays in either scalar."""
        bank = Bank(**{**self._fields(), "scalar": self._scalar, **changes})
        bank._path, bank._warnings = self._path, self._warnings
        bank._files, bank._document, bank._editions = self._files, self._document, self._editions
        bank._first_strings = bank._first_strings if "strings" in changes else self._first_strings
        return bank

    def to_bytes(self, *, scalar: Scalar | None = None) -> bytes:
        """The bank in the `.twl` format, by default for its own scalar or else f32."""
        return self._baked(scalar).to_bytes()

    def save(self, path: str | os.PathLike[str], *, scalar: Scalar | None = None) -> None:
        """Writes the bank in the format that the name asks for, as `tweenlet bake` does.

        A `.twl.json` keeps its comments, short forms and layout, wherever the bank has not changed.

        Raises:
            Error: If the name asks for no format, or the file there holds something that could not be written back.
                The old file is left as it was, then and after any other failure.
        """
        writers.installed.save(self, Path(path), scalar)

    @property
    def _place(self) -> str:
        return printable(str(self._path or "the bank"))

    @property
    def _losses(self) -> list[Loss]:
        return [warning for warning in self._warnings if isinstance(warning, Loss)]

    @property
    def _sources(self) -> frozenset[Path]:
        """Its own files, and those of the banks that its parts were taken from."""
        return self._files.union(*{vars(part).get("_sources", frozenset()) for part in self._parts})

    @property
    def _parts(self) -> Iterator[Data]:
        """Whatever a script may take from one bank and put into another."""
        yield from (*self._clips, *self._prefabs, *self._rigs)
        yield from (track for clip in self._clips for track in clip.tracks)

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
            source = self._source()
            try:
                self._bakes[scalar] = _native.Bank.bake(source, scalar)
            except Error:
                if excess := next(excesses(self._place, self._strings, self._clips, self._prefabs), None):
                    raise Error(excess) from None
                raise
        return self._bakes[scalar]

    def _source(self) -> dict[str, object]:
        """The bank as the native writer takes it."""
        if len(self._strings) > limits.MAX_STRINGS:
            raise Error(f"{self._place}: there are more than {limits.MAX_STRINGS:,} different texts and images")
        indices = {text: index for index, text in enumerate(self._strings)}
        return {
            "place": self._place,
            "strings": self._strings,
            "images": [image._source(indices) for image in self._images],
            "rigs": [(rig._place, rig._source()) for rig in self._rigs],
            "clips": [clip._source(indices) | {"compact": compact_tracks.groups(clip)} for clip in self._clips],
            "prefabs": [(prefab._place, prefab._source(indices)) for prefab in self._prefabs],
        }

    def _fields(self) -> dict[str, Any]:
        parts = {"clips": self._clips, "images": self._images, "prefabs": self._prefabs, "rigs": self._rigs}
        return parts | {"strings": self._first_strings}

    def _contents(self) -> tuple[object, ...]:
        return self._clips, self._images, self._prefabs, self._rigs, self._strings

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bank) and self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_bakes": {self._scalar: self.to_bytes()} if self._is_baked else {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._clips, self._prefabs = adopt(self, self._clips, Clip), adopt(self, self._prefabs, Prefab)
        self._rigs = adopt(self, self._rigs, Rig)
        self._bakes = {scalar: _native.Bank.parse(data) for scalar, data in state["_bakes"].items()}

    def __repr__(self) -> str:
        rigs = f"{len(self._rigs)} rigs, " if self._rigs else ""
        return f"<Bank of {len(self._clips)} clips, {rigs}{len(self._prefabs)} prefabs and {len(self._images)} images>"


def _with_those_of(clips: Iterable[Clip], rigs: Iterable[Rig]) -> Iterable[Rig]:
    """Compact tracks know their rig by its name once they are baked, so no two may share one."""
    needed = {id(track.rig): track.rig for clip in clips if clip._is_compact for track in clip.tracks if track.rig}
    by_name: dict[str, Rig] = {}
    for rig in (*rigs, *needed.values()):
        if by_name.setdefault(rig.name, rig) != rig:
            hint = ", and one is that of a clip's compact tracks" if id(rig) in needed else ""
            raise Error(f"two different rigs are named {rig.name!r}{hint}")
    return by_name.values()
