"""Writing a bank in the format that a file's name asks for."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from .._clips import Bank
from .._keys import Scalar
from . import twl_json

# Each takes the bank, the scalar if one was asked for, and the file's name without the suffix.
WRITERS: dict[str, Callable[[Bank, Scalar | None, str], bytes | str]] = {
    ".twl": lambda bank, scalar, _: bank.to_bytes(scalar=scalar),
    ".twl.json": lambda bank, scalar, _: twl_json.write(bank, scalar),
}


def suffix_of(path: Path) -> str | None:
    return next((suffix for suffix in WRITERS if path.name.lower().endswith(suffix)), None)


def render(bank: Bank, path: Path, scalar: Scalar | None) -> bytes:
    suffix = suffix_of(path) or ".twl"
    written = WRITERS[suffix](bank, scalar, path.name[: -len(suffix)])
    return written.encode() if isinstance(written, str) else written
