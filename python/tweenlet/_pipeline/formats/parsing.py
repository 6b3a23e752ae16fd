"""Bytes as text, and text as JSON."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from charset_normalizer import from_bytes

from tweenlet._native import Error

MAX_JSON_DEPTH = 256
MAX_JSON_CONTAINERS = 7_000_000
MAX_JSON_VALUES = 8_000_000
WINDOWS_1252 = "cp1252"

_JSON_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?')
_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[{]}"))


def decode(data: bytes, path: Path) -> tuple[str, str]:
    """The text and its encoding: UTF-8, UTF-16 or UTF-32, or else Windows-1252.

    With no byte-order mark, UTF-16 and UTF-32 are known only by a first character that is Latin.
    """
    # Left to judge how natural a text looks, the library takes some valid UTF-8, such as `°C`, for another encoding.
    # So it is held to the Unicode form that the first bytes allow, and has too little to judge by.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), WINDOWS_1252]
    match = from_bytes(
        data, cp_isolation=encodings, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None:
        forms = "UTF-8 or Windows-1252, nor in UTF-16 or UTF-32 with a byte-order mark"
        raise Error(f"{path}: the file is not text in {forms}; save it as UTF-8")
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
