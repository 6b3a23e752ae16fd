"""The project's files on disk: saving them, noticing changes, and keeping unsaved work beside them."""

from __future__ import annotations

import errno
import glob
import os
import re
import secrets
from pathlib import Path, PureWindowsPath

from tweenlet._model.files import MAX_FILE_BYTES
from tweenlet._native import Error
from tweenlet._pipeline.formats import pictures
from tweenlet._pipeline.outputs import sheets_beside
from tweenlet._pipeline.outputs.atomic import write_all_atomically, write_atomically

from .project import Project, free_path

_DRAFT = ".unsaved"


class Storage:
    def __init__(self, project: Project) -> None:
        # What the editor last read from each file or wrote to it, or has been told that it may replace.
        self._known = {file.path: file.bank._document or _content(file.path) for file in project.files}
        # What others have written since, and those of them that could not be read.
        self._changes: dict[Path, bytes] = {}
        self.unreadable: set[Path] = set()
        self._stamps: dict[Path, object] = {}
        # Each editor has drafts of its own, so a second one on the same files replaces none.
        self._name = secrets.token_hex(4)

    def edited(self, project: Project) -> dict[Path, bytes]:
        return {path: text for path, text in project.texts.items() if text != self._known[path]}

    def unsaved(self, project: Project) -> dict[Path, bytes]:
        """What is edited, and that of which the editor has the only copy that can be read."""
        return self.edited(project) | {path: project.texts[path] for path in self.unreadable}

    def changes(self, *, is_thorough: bool = False) -> dict[Path, bytes]:
        """What others have written, until it is accepted. Unless `is_thorough`, this goes by a file's size and time."""
        for path, known in self._known.items():
            if is_thorough or _stamp(path) != self._stamps.get(path, "unseen"):
                self._stamps[path], content = _stamp(path), _content(path)
                if content != self._changes.pop(path, None) or content is None:
                    self.unreadable.discard(path)
                if content is None:
                    self._known[path] = None
                elif content != known:
                    self._changes[path] = content
        return dict(self._changes)

    def accept(self, changes: dict[Path, bytes]) -> None:
        """From now on a save may replace these."""
        self._known |= changes
        self.unreadable -= changes.keys()
        self._changes = {path: text for path, text in self._changes.items() if text != self._known[path]}

    def save(self, project: Project) -> None:
        texts = self.unsaved(project)
        for path, text in texts.items():
            if len(text) > MAX_FILE_BYTES:
                raise OSError(errno.EFBIG, f"The file would be larger than {MAX_FILE_BYTES >> 20} MiB", os.fspath(path))
        # An import's sheets are written with its first save, and are then the user's to change.
        news = (file for file in project.files if file.path in texts and self._known[file.path] is None)
        sheets = {path: data for file in news for path, data in sheets_beside(file.bank, [file.path]).items()}
        write_all_atomically(sheets | texts)
        self._known |= texts

    def keep_drafts(self, project: Project) -> None:
        unsaved = self.unsaved(project)
        for path in self._known:
            draft = self._draft_of(path)
            if path in unsaved:
                write_atomically(draft, unsaved[path])
            elif os.path.exists(draft):
                draft.unlink()

    def has_drafts(self) -> bool:
        return any(os.path.exists(self._draft_of(path)) for path in self._known)

    def left_drafts(self) -> dict[Path, Path]:
        """For each file, the draft of the latest editor that has left any."""
        found: dict[str, dict[Path, Path]] = {}
        for path in self._known:
            for draft in drafts_of(path):
                found.setdefault(draft.suffixes[-2][1:], {})[path] = draft
        found.pop(self._name, None)
        return max(found.values(), key=lambda drafts: max(map(os.path.getmtime, drafts.values())), default={})

    def _draft_of(self, path: Path) -> Path:
        return path.with_name(f".{path.name}.{self._name}{_DRAFT}")


def drafts_of(path: Path) -> list[Path]:
    return list(path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}{_DRAFT}"))


def store_picture(folder: Path, name: str, data: bytes) -> tuple[Path, bool]:
    """Finds or writes a file with these bytes in the folder, and says whether it is new. It replaces none."""
    stem, dot, ending = re.sub(r"[^\w .-]", "_", PureWindowsPath(name).name).lstrip(". ").rpartition(".")
    if not stem or (suffix := dot + ending.lower()) not in pictures.SUFFIXES:
        raise Error(f"{name}: the name of a picture must end in one of {', '.join(pictures.SUFFIXES)}")
    for twin in sorted(folder.glob(f"{glob.escape(stem)}*")):
        if (
            twin.suffix.lower() == suffix
            and twin.is_file()
            and twin.stat().st_size == len(data)
            and _content(twin) == data
        ):
            return twin, False
    write_atomically(path := free_path(folder, stem, suffix), data)
    return path, True


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _content(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        return None
