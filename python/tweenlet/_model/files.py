"""Reading files, with errors of one line."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from tweenlet._native import Error

MAX_FILE_BYTES = 64 << 20
MAX_JSON_DEPTH = 256

_JSON_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


def read_bytes(path: Path) -> bytes:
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


def leaves_folder(name: str) -> bool:
    # Windows' rules know both kinds of slash, and drives.
    relative = PureWindowsPath(name)
    return bool(relative.anchor) or ".." in relative.parts or "\0" in name


def decode_text(data: bytes, path: Path) -> str:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as cause:
        raise Error(f"{path}: byte {cause.start}: not {cause.encoding.upper()} text; save the file as UTF-8") from None


def parse_json(data: bytes, path: Path, *, members: Callable[[list[tuple[str, Any]]], object] | None = None) -> object:
    """All numbers are floats, as in JavaScript. `members` makes each object from its pairs, where names may repeat."""
    text = decode_text(data, path)
    try:
        root = json.loads(text, parse_int=float, object_pairs_hook=members)
        if _depth(text) <= MAX_JSON_DEPTH:
            return root
    except json.JSONDecodeError as cause:
        raise Error(f"{path}: line {cause.lineno}, column {cause.colno}: not valid JSON: {cause.msg}") from None
    except RecursionError:
        pass
    raise Error(f"{path}: the JSON is nested more than {MAX_JSON_DEPTH} deep")


def _depth(valid_json: str) -> int:
    structure = _JSON_STRING.sub("", valid_json).encode().translate(_AS_STEPS, _ALL_BUT_BRACKETS)
    return int(np.frombuffer(structure, np.int8).cumsum(dtype=np.int32).max(initial=0))
