"""Reading files, and making their names fit for a bank or a message."""

from __future__ import annotations

import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path, PureWindowsPath

from tweenlet._native import Error

MAX_FILE_BYTES = 64 << 20

_noted: ContextVar[set[Path]] = ContextVar("noted")


@contextmanager
def noting_files() -> Iterator[set[Path]]:
    """Gathers the files that are read or noted meanwhile, so that no output replaces one."""
    files: set[Path] = set()
    token = _noted.set(files)
    try:
        yield files
    finally:
        _noted.reset(token)


def note_file(path: Path) -> None:
    _noted.get(set()).add(path.absolute())


def read_bytes(path: Path) -> bytes:
    note_file(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as cause:
        if isinstance(cause, FileNotFoundError) and path.is_symlink():
            raise Error(f"{path}: it is a link to {path.resolve()}, which is not there") from cause
        raise Error(f"{path}: {cause.strerror}") from cause
    if len(data) > MAX_FILE_BYTES:
        raise Error(f"{path}: the file is larger than {MAX_FILE_BYTES >> 20} MiB")
    if not data.strip():
        raise Error(f"{path}: the file is empty")
    return data


def is_same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except (OSError, ValueError):
        return False


def as_text(name: str) -> str:
    """A file's name need not be valid text, or be read as UTF-8 in this locale; and macOS takes its accents apart."""
    try:
        data = name.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        data = name.encode(errors="replace")
    return unicodedata.normalize("NFC", data.decode(errors="replace"))


def file_in(folder: Path, name: str) -> Path:
    """The file that a bank or a source calls `name`, with either kind of slash. It undoes `as_text`."""
    spellings = [name] if name.isascii() else [name, *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))]
    if sys.getfilesystemencoding() == "ascii":
        spellings = [os.fsdecode(each.encode(errors="replace")) for each in spellings]
    files = [folder.joinpath(*PureWindowsPath(each).parts) for each in dict.fromkeys(spellings)]
    return next(filter(os.path.lexists, files), files[0]) if files[1:] else files[0]


def printable(message: str) -> str:
    """One line of valid text, whatever the names in it."""
    return (
        message
        if message.isprintable()
        else "".join(each if each.isprintable() else ascii(each)[1:-1] for each in message)
    )


def _printable_error(error: Error) -> str:
    return printable(ValueError.__str__(error))


# Any message may quote a name from a file, and end up on a terminal. The class is native, so this is added here.
Error.__str__ = _printable_error  # type: ignore[method-assign, assignment]


def leaves_folder(name: str) -> bool:
    # Windows' rules know both kinds of slash, and drives.
    relative = PureWindowsPath(name)
    return bool(relative.anchor) or ".." in relative.parts or "\0" in name
