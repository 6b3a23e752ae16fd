"""The files that are open, as one bank."""

from __future__ import annotations

import os
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.images import Image
from tweenlet._model.links import repeated_names
from tweenlet._model.prefabs import Prefab
from tweenlet._model.rigs import Rig
from tweenlet._model.sheets import has_other_pixels
from tweenlet._native import Error
from tweenlet._pipeline import formats
from tweenlet._pipeline.outputs import sheets, twl_json

SUFFIX = ".twl.json"

Part = Clip | Prefab | Image
# For each file that has a part, by number, its place among that file's.
Home = Mapping[int, int]


@dataclass(frozen=True, eq=False)
class File:
    """A `.twl.json`, as it was opened. For an import, `origin` is what was read, and nothing lies at `path` yet."""

    path: Path
    bank: Bank
    origin: Path | None = None

    def text_of(self, bank: Bank) -> bytes:
        """Changes are always made to the text that was opened, so an undo brings back a comment even after a save."""
        return self._document.rewritten(bank) if self._document else twl_json.afresh(bank)

    @cached_property
    def _document(self) -> twl_json.Document | None:
        return twl_json.Document(self.bank._document, self.bank) if self.bank._document else None


@dataclass(frozen=True, eq=False)
class Project:
    """`homes` says by its identity where each clip, prefab and image is saved."""

    files: tuple[File, ...]
    bank: Bank
    homes: Mapping[object, Home]

    @classmethod
    def of(cls, files: Sequence[File]) -> Project:
        """What several files hold alike is one part, and an edit changes it in them all."""
        kept: dict[tuple[bool, bool, str], Part] = {}
        homes: dict[object, dict[int, int]] = {}
        # No edit changes a rig, so each file keeps its own.
        rigs: dict[str, tuple[Rig, File]] = {}
        for number, file in enumerate(files):
            for rig in file.bank.rigs:
                twin, owner = rigs.setdefault(rig.name, (rig, file))
                if twin != rig:
                    raise _clash(rig.name, file, owner)
            for complaint in repeated_names(file.bank.clips, file.bank.prefabs):
                raise Error(f"{file.origin or file.path}: {complaint}; rename one")
            for place, part in enumerate(_parts(file.bank)):
                first = kept.setdefault((isinstance(part, Clip), isinstance(part, Image), part.name), part)
                if first != part or has_other_pixels(first, part):
                    raise _clash(part.name, file, files[min(homes[first._identity])])
                homes.setdefault(first._identity, {})[number] = place
        scalar = next((file.bank.scalar for file in files if file.bank.scalar), None)
        strings = [text for file in files for text in file.bank._first_strings]
        every = [rig for rig, _ in rigs.values()]
        bank = _holding(files[0].bank, list(kept.values()), scalar=scalar, strings=strings, rigs=every)
        bank._warnings = tuple(warning for file in files for warning in file.bank.warnings)
        return cls(tuple(files), bank, homes)

    def with_bank(self, bank: Bank, beside: Part | None) -> Project:
        """What is new goes into the file of the part that it is made `beside`."""
        if bank is self.bank:
            return self
        news = [part._identity for part in _parts(bank) if part._identity not in self.homes]
        homes = {identity: {self.number_of(beside): len(self.homes) + nth} for nth, identity in enumerate(news)}
        return Project(self.files, bank, {**self.homes, **homes} if homes else self.homes)

    def with_texts(self, texts: Mapping[Path, bytes]) -> Project:
        """The project with other contents in some of its files."""
        project = Project.of([self._reread(file, texts.get(file.path, self.texts[file.path])) for file in self.files])
        project.bank._baked(None)
        return project

    def number_of(self, part: Part | None) -> int:
        return min(self.homes[part._identity]) if part else 0

    @cached_property
    def texts(self) -> dict[Path, bytes]:
        """What saving would write."""
        # What cannot be baked could not be read again.
        self.bank._baked(None)
        if len(self.files) == 1:
            return {self.files[0].path: self.files[0].text_of(self.bank)}
        return {file.path: file.text_of(self._share(number)) for number, file in enumerate(self.files)}

    def _share(self, number: int) -> Bank:
        own = (part for part in _parts(self.bank) if number in self.homes[part._identity])
        bank = self.files[number].bank
        places = {self.homes[part._identity][number]: part for part in own}
        # An image that was numbered by hand keeps its number under a new name.
        olds = (each for each in enumerate(_parts(bank)) if isinstance(each[1], Image))
        names = {old.name: places[place].name for place, old in olds if place in places}
        strings = [names.get(text, text) for text in bank._first_strings]
        return _holding(bank, [places[place] for place in sorted(places)], strings=strings)

    def _reread(self, file: File, text: bytes) -> File:
        if not text.strip():
            # That is what a write leaves that has failed, or has only begun.
            raise Error(f"{file.path}: the file is empty")
        bank = formats.load_text(file.path, text)
        # An importer may have found pictures that do not lie beside the file, or made sheets that are not saved yet.
        made = {image.sheet: image._data for image in file.bank.images}
        found = {image.sheet: image._file for image in self.bank.images}
        for image in bank.images:
            vars(image)["_file"] = image._file or found.get(image.sheet)
            vars(image)["_data"] = None if image._file else made.get(image.sheet)
        return replace(file, bank=bank)


def opened(paths: Sequence[Path], options: dict[str, object]) -> Project:
    """Each path is a `.twl.json`, which need not be there yet, or anything else that can be imported."""
    paths = list({os.path.realpath(path): path for path in paths}.values())
    present = [path for path in paths if not _is_blank(path)]
    banks = dict(zip(present, formats.load_each(present, options), strict=True))
    files: list[File] = []
    for path in paths:
        bank = banks[path] if path in banks else _empty(path)
        if path not in banks or (bank._document and os.path.isfile(path)):
            files.append(File(path, bank))
            continue
        # A folder's bank may be that of the one file in it.
        whole = Path(os.path.abspath(path))
        bank = sheets.with_free_names(bank, whole.parent).replace()
        bank._document = None
        stem = whole.name if os.path.isdir(path) else whole.name[: -len(formats.ending_of(whole)) or None]
        taken = {os.path.realpath(each) for each in (*paths, *(file.path for file in files))}
        files.append(File(free_path(whole.parent, stem, SUFFIX, taken), bank, origin=path))
    return Project.of(files)


def free_path(folder: Path, stem: str, suffix: str, taken: Container[str] = ()) -> Path:
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path) and os.path.realpath(path) not in taken)


def _clash(name: str, file: File, other: File) -> Error:
    return Error(
        f"{file.origin or file.path}: its {name!r} differs from that of {other.origin or other.path}: "
        "rename one, or open them apart"
    )


def _is_blank(path: Path) -> bool:
    if not path.name.lower().endswith(SUFFIX):
        if not os.path.lexists(path):
            raise Error(f"{path}: there is no such file, and the name of a new project must end in {SUFFIX}")
        return False
    if not os.path.isdir(path.parent):
        raise Error(f"{path}: there is no folder {path.parent}")
    return not os.path.exists(path) or (os.path.isfile(path) and os.path.getsize(path) == 0)


def _empty(path: Path) -> Bank:
    bank = Bank()
    bank._path = path
    return bank


def _parts(bank: Bank) -> Iterator[Part]:
    return chain(bank.clips, bank.prefabs, bank.images)


def _holding(bank: Bank, parts: list[Part], **changes: object) -> Bank:
    kinds = {"clips": Clip, "prefabs": Prefab, "images": Image}
    lists = {name: [part for part in parts if isinstance(part, kind)] for name, kind in kinds.items()}
    return bank.replace(**lists, **changes)
