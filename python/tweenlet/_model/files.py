"""Reading files, with errors of one line."""

from __future__ import annotations

import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np
from charset_normalizer import from_bytes

from tweenlet._native import Error

MAX_FILE_BYTES = 64 << 20
MAX_JSON_DEPTH = 256
MAX_JSON_CONTAINERS = 7_000_000
MAX_JSON_VALUES = 8_000_000
WINDOWS_1252 = "cp1252"

_JSON_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?')
_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))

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


def decode(data: bytes, path: Path) -> tuple[str, str]:
    """The text and its encoding: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252."""
    # Left to judge how natural a text looks, the library takes some valid UTF-8, such as `°C`, for another encoding.
    # So it is held to the Unicode form that the first bytes allow, and has too little to judge by.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), WINDOWS_1252]
    match = from_bytes(
        data, cp_isolation=encodings, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None:
        raise Error(f"{path}: the file is not text in UTF-8, UTF-16, UTF-32 or Windows-1252; save it as UTF-8")
    return str(match), match.encoding


def decode_text(data: bytes, path: Path) -> str:
    return decode(data, path)[0]


def parse_json(
    data: bytes,
    path: Path,
    *,
    members: Callable[[list[tuple[str, Any]]], object] | None = None,
    most_values: int = MAX_JSON_VALUES,
) -> object:
    """All numbers are floats, as in JavaScript. `members` makes each object from its pairs, where names may repeat."""
    text = decode_text(data, path)
    structure = without_strings(text)
    if structure.count(b"[") + structure.count(b"{") > MAX_JSON_CONTAINERS:
        raise Error(f"{path}: the JSON has more than {MAX_JSON_CONTAINERS:,} lists and objects")
    if structure.count(b",") >= most_values:
        raise Error(f"{path}: the JSON has more than {most_values:,} values")
    try:
        root = json.loads(text, parse_int=float, object_pairs_hook=members)
        if _depth(structure) <= MAX_JSON_DEPTH:
            return root
    except json.JSONDecodeError as cause:
        raise Error(f"{path}: line {cause.lineno}, column {cause.colno}: not valid JSON: {cause.msg}") from None
    except RecursionError:
        pass
    raise Error(f"{path}: the JSON is nested more than {MAX_JSON_DEPTH} deep")


def without_strings(text: str) -> bytes:
    """JSON with its strings taken out, in which things can be counted before any of it is built."""
    return _JSON_STRING.sub("", text).encode(errors="replace")


def _depth(structure: bytes) -> int:
    steps = np.frombuffer(structure.translate(_AS_STEPS, _ALL_BUT_BRACKETS), np.int8)
    return int(steps.cumsum(dtype=np.int32).max(initial=0))
