"""Writing a bank in the format that a file's name asks for."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.files import as_text, read_bytes
from tweenlet._model.keys import Scalar
from tweenlet._native import Error

from .. import editions, formats
from . import c_header, rust_module, sheets, sources, thing_editor, twl_json
from .atomic import write_all_atomically
from .csv_writer import lines as csv_lines
from .thing_editor import timeline

__all__ = ["WRITERS", "csv_lines", "render", "save", "sheets_beside", "suffix_of", "timeline"]

# Each takes the bank, the scalar if one was asked for, and the file's name without the suffix.
WRITERS: dict[str, Callable[[Bank, Scalar | None, str], bytes | str]] = {
    ".twl": lambda bank, scalar, _: bank.to_bytes(scalar=scalar),
    ".twl.json": lambda bank, scalar, _: twl_json.write(bank, scalar, bank._document),
    ".h": c_header.write,
    ".rs": lambda bank, scalar, _: rust_module.write(bank, scalar),
    ".p.json": lambda bank, _, name: thing_editor.write(bank, "current", name),
    ".prefab.json": lambda bank, _, name: thing_editor.write(bank, "legacy", name),
}
_THING_EDITOR = (".p.json", ".prefab.json")


def suffix_of(path: Path) -> str:
    """The ending by which a name asks for a format."""
    for suffix in WRITERS:
        if path.name.lower().endswith(suffix):
            return suffix
    raise sources.refusal(path, f"the output's name must end in one of {', '.join(WRITERS)}")


def render(bank: Bank, path: Path, scalar: Scalar | None) -> bytes:
    suffix = suffix_of(path)
    if scalar is not None:
        # A format that records no scalar is still checked against it.
        bank._baked(scalar)
    written = WRITERS[suffix](bank, scalar, as_text(path.name[: -len(suffix)]))
    return written.encode() if isinstance(written, str) else written


def save(bank: Bank, path: Path, scalar: Scalar | None) -> None:
    suffix, is_source = suffix_of(path), sources.is_source_of(bank, path)
    sources.protect_linked(path)
    if suffix == ".twl.json" and (is_source or bank._document is None) and (document := _document_at(path)):
        data = twl_json.write(bank, scalar, document, path)
    else:
        data = render(bank, path, scalar)
        protect_unwritable(path, data, is_source=is_source)
    write_all_atomically(sheets_beside(bank, [path]) | {path: data})
    if suffix == ".twl.json":
        editions.note_saved(bank, path)


def sheets_beside(bank: Bank, paths: Iterable[Path]) -> dict[Path, bytes]:
    """The sheets that imports have made, as the files to write with these outputs."""
    return sheets.beside(bank, [path for path in paths if suffix_of(path) not in _THING_EDITOR])


def protect_unwritable(path: Path, data: bytes, *, is_source: bool = False) -> None:
    """Refuses to replace a designer's file, or a source, that holds more than our writer can say."""
    is_designers = suffix_of(path) in _THING_EDITOR and os.path.isfile(path) and os.path.getsize(path) > 0
    if (is_source or is_designers) and read_bytes(path) != data and rewritable(path) is None:
        lost = "nodes, pictures and settings" if is_designers else "parts"
        raise sources.refusal(path, f"the file has {lost} that Tweenlet cannot write back; save under another name")


def rewritable(path: Path) -> Bank | None:
    """The bank in a file, if writing that afresh gives all that the file holds."""
    try:
        bank, old = formats.load(path), read_bytes(path)
        fresh = Bank(
            bank.clips,
            images=bank.images,
            prefabs=bank.prefabs,
            rigs=bank.rigs,
            strings=bank._first_strings,
            scalar=bank.scalar,
        )
        if suffix_of(path) in _THING_EDITOR:
            return bank if thing_editor.is_only_timelines(json.loads(old), bank, path) else None
        return bank if render(fresh, path, None) == old else None
    except (Error, ValueError):
        return None


def _document_at(path: Path) -> bytes | None:
    try:
        return twl_json.read(read_bytes(path))._document if os.path.isfile(path) else None
    except Error:
        return None
