"""Writing a bank in the format that a file's name asks for."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.files import as_text
from tweenlet._model.keys import Scalar

from . import c_header, rust_module, thing_editor, twl_json
from .atomic import write_atomically
from .csv_writer import lines as csv_lines
from .thing_editor import timeline

__all__ = ["WRITERS", "csv_lines", "render", "save", "suffix_of", "timeline"]

# Each takes the bank, the scalar if one was asked for, and the file's name without the suffix.
WRITERS: dict[str, Callable[[Bank, Scalar | None, str], bytes | str]] = {
    ".twl": lambda bank, scalar, _: bank.to_bytes(scalar=scalar),
    ".twl.json": lambda bank, scalar, _: twl_json.write(bank, scalar),
    ".h": c_header.write,
    ".rs": lambda bank, scalar, _: rust_module.write(bank, scalar),
    ".p.json": lambda bank, _, name: thing_editor.write(bank, "current", name),
    ".prefab.json": lambda bank, _, name: thing_editor.write(bank, "legacy", name),
}


def suffix_of(path: Path) -> str | None:
    return next((suffix for suffix in WRITERS if path.name.lower().endswith(suffix)), None)


def render(bank: Bank, path: Path, scalar: Scalar | None) -> bytes:
    suffix = suffix_of(path) or ".twl"
    written = WRITERS[suffix](bank, scalar, as_text(path.name[: -len(suffix)]))
    return written.encode() if isinstance(written, str) else written


def save(bank: Bank, path: Path, scalar: Scalar | None) -> None:
    write_atomically(path, render(bank, path, scalar))
