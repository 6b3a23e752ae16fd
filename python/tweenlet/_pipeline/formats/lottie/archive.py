"""dotLottie, versions 1 and 2: a zip of a manifest, animations, pictures and themes.

Its members are only ever read into memory, so no name in it becomes a path.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from tweenlet._model.files import MAX_FILE_BYTES

from ..allowance import Allowance
from ..parsing import parse_json
from ..place import Place
from ..source import Source
from ..unique import Names
from . import themes
from .document import Document, Fields, name_of

MAX_MEMBERS = 10_000
MAX_ANIMATIONS = 1000
# Of all that is read, counting a member each time: as much as one file may have, for the JSON and for the pictures.
MAX_UNPACKED = MAX_FILE_BYTES

_MANIFEST = "manifest.json"
_ENTRY = b"PK\x01\x02"
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
# What version 1 may ask of a player, and what is played here.
_PLAYING = {"speed": 1, "direction": 1, "playMode": "normal", "intermission": 0}


class Archive:
    def __init__(self, source: Source) -> None:
        self._source, self._place = source, source.place
        self._unpacked = dict.fromkeys(("JSON", "pictures"), 0)
        if source.data.count(_ENTRY) > MAX_MEMBERS:
            raise self._place.error(f"the archive has more than {MAX_MEMBERS:,} members")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(source.data))
        except _FAULTS:
            raise self._place.error("not a zip archive, or one that is damaged or cut short") from None
        members = {each.filename.replace("\\", "/"): each for each in self._zip.infolist()}
        # An archive that was made from a folder has everything one level down.
        tops = [name.removesuffix(_MANIFEST) for name in members if name.rpartition("/")[2] == _MANIFEST]
        top = min(tops, key=len, default="")
        self._members = {name.removeprefix(top): each for name, each in members.items() if name.startswith(top)}
        self._manifest = self._place.within(_MANIFEST).members(self._json(_MANIFEST)[0], "the manifest")

    def documents(self, theme: str | None) -> Iterator[tuple[Document, bool]]:
        """Each animation, and whether it loops. The one that a player starts with comes first."""
        place, manifest = self._place.within(_MANIFEST), self._manifest
        version = name_of(manifest, place, "version").partition(".")[0]
        if version.isdecimal() and version not in ("0", "1", "2"):
            raise place.error(f"it is of version {version[:20]}, and only 1 and 2 are known")
        entries = [
            place.members(each, "an animation") for each in place.items(manifest.get("animations"), "animations")
        ]
        if not 0 < len(entries) <= MAX_ANIMATIONS:
            raise place.error(f"it must list from 1 to {MAX_ANIMATIONS:,} animations, and lists {len(entries):,}")
        if manifest.get("stateMachines") or manifest.get("states"):
            place.lose("its state machines are not imported")
        initial = place.members(manifest.get("initial") or {}, "initial")
        first = initial.get("animation", manifest.get("activeAnimationId"))
        allowance, names = Allowance(self._place), Names()
        for entry in sorted(entries, key=lambda entry: entry.get("id") != first):
            identity = place.string(entry.get("id"), "an animation's id")
            root, own = self._json(f"a/{identity}.json", f"animations/{identity}.json")
            name = self._source.stem + (f"/{names.claim(identity, place)}" if len(entries) > 1 else "")
            slots = self._slots(theme or place.string(entry.get("initialTheme") or "", "initialTheme"), identity)
            if unmet := [key for key, usual in _PLAYING.items() if entry.get(key) not in (None, usual)]:
                place.at("animation", identity).lose(f"left to the program that plays it: {', '.join(unmet)}")
            yield Document(name, root, own, allowance, slots), entry.get("loop") is True

    @property
    def themes(self) -> list[str]:
        names = (name.removesuffix(".json").partition("/") for name in self._members if name.endswith(".json"))
        return [name for folder, _, name in names if folder == "t"]

    def picture(self, name: str) -> bytes | None:
        member = self._find(f"i/{name}", f"images/{name}")
        return self._read(member, "pictures") if member else None

    def _slots(self, theme: str, animation: str) -> Fields:
        if not theme:
            return {}
        if theme not in self.themes:
            raise self._place.error(f"there is no theme {theme!r}; there are: {', '.join(self.themes) or 'none'}")
        root, place = self._json(f"t/{theme}.json")
        return themes.slots(root, animation, place)

    def _find(self, *names: str) -> str | None:
        return next((name for name in names if name in self._members), None)

    def _json(self, *names: str) -> tuple[object, Place]:
        if not (name := self._find(*names)):
            raise self._place.error(f"the archive has no {' or '.join(names)}")
        place = self._place.within(name)
        data = self._read(name, "JSON")
        with self._place.blamed():
            return parse_json(data, Path(name)), place

    def _read(self, name: str, kind: str) -> bytes:
        member, place = self._members[name], self._place.within(name)
        self._unpacked[kind] += member.file_size
        if self._unpacked[kind] > MAX_UNPACKED:
            raise place.error(f"the archive unpacks to more than {MAX_UNPACKED >> 20} MiB of {kind}")
        # zipfile cannot stop the other methods at a size.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
            raise place.error("it is encrypted, or compressed by another method than deflate")
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _FAULTS:
            raise place.error("it is damaged") from None
