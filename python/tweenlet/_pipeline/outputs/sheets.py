"""Writing the sheets that imports have made, beside the files that name them."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.files import as_text, file_in, is_same_file, leaves_folder, read_bytes
from tweenlet._native import Error

from ..formats import sheets
from . import twl_json
from .sources import refusal


def beside(bank: Bank, outputs: Collection[Path]) -> dict[Path, bytes]:
    """The files that must be written with these outputs. It refuses to replace one that anyone may miss."""
    files = {}
    for name, data in _made(bank).items():
        for path in dict.fromkeys(file_in(output.parent, name) for output in outputs):
            if not _holds(path, data):
                _protect(path, bank, outputs)
                files[path] = data
    return files


def with_free_names(bank: Bank, folder: Path) -> Bank:
    """The bank, with another name for each of its made sheets that would replace a file in `folder`."""
    names = {}
    for name, data in _made(bank).items():
        suffix = sheets.SUFFIX if name.endswith(sheets.SUFFIX) else Path(name).suffix
        stem = name.removesuffix(suffix)
        paths = (file_in(folder, each) for each in chain([name], (f"{stem}-{nth}{suffix}" for nth in count(2))))
        names[name] = next(as_text(path.name) for path in paths if not os.path.lexists(path) or _holds(path, data))
    if all(old == new for old, new in names.items()):
        return bank
    return bank.replace(images=[each.replace(sheet=names.get(each.sheet or "", each.sheet)) for each in bank.images])


def _made(bank: Bank) -> dict[str, bytes]:
    made: dict[str, bytes] = {}
    for image in bank.images:
        if image._data and image.sheet:
            if made.setdefault(image.sheet, image._data) != image._data:
                raise Error(f"two inputs would make the sheet {image.sheet!r}: rename one, or bake them apart")
            if leaves_folder(image.sheet):
                raise Error(f"the sheet {image.sheet!r} would be written outside the output's folder")
    return made


def _holds(path: Path, data: bytes) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) == len(data) and path.read_bytes() == data


def _protect(path: Path, bank: Bank, outputs: Collection[Path]) -> None:
    if not os.path.lexists(path):
        return
    if not (os.path.isfile(path) and sheets.is_made(path)):
        cause = "a sheet would replace this file, which Tweenlet did not write, or which has been edited since"
        raise refusal(path, f"{cause}; move it, or write to another folder")
    name = as_text(path.name)
    places = {(each.frame, each.offset) for each in bank.images if each.sheet == name}
    for file, other in _banks_beside(path):
        is_spoilt = any(each.sheet == name and (each.frame, each.offset) not in places for each in other.images)
        if is_spoilt and not any(is_same_file(file, output) for output in outputs):
            cause = f"the new sheet is laid out differently, and {file.name} still needs the old one"
            raise refusal(path, f"{cause}; write to another folder")


def _banks_beside(sheet: Path) -> Iterator[tuple[Path, Bank]]:
    """Only a `.twl.json` may hold work that cannot be baked again."""
    for file in filter(os.path.isfile, sorted(sheet.parent.glob("*.twl.json"))):
        with suppress(Error):
            yield file, twl_json.read(read_bytes(file))
