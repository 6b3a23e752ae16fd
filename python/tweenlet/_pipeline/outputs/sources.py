"""Keeping an output from taking the place of a source."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.files import file_in, is_same_file, printable
from tweenlet._native import Error

from ..formats import ending_of, is_named_as_source


def protect(output: str | os.PathLike[str], *banks: Bank, folders: Iterable[Path] = ()) -> None:
    """Refuses a file that one of the banks was read from or names. Its pictures may also lie in `folders`."""
    if any(is_source_of(bank, Path(output), folders) for bank in banks):
        raise refusal(output, "the output would replace the input, or a file that it names")
    protect_linked(Path(output))


def protect_linked(output: Path) -> None:
    """A name says what a file holds, but an output is written to where its link leads."""
    target = Path(os.path.realpath(output))
    if os.path.isfile(target) and ending_of(target) != ending_of(output) and is_named_as_source(target):
        raise refusal(output, f"it is a link to {target}, which the output would replace")


def is_source_of(bank: Bank, output: Path, folders: Iterable[Path] = ()) -> bool:
    return os.path.isfile(output) and any(is_same_file(output, file) for file in _files(bank, list(folders)))


def refusal(output: str | os.PathLike[str], cause: str) -> Error:
    return Error(printable(f"{os.fspath(output)}: {cause}"))


def _files(bank: Bank, folders: list[Path]) -> Iterator[Path]:
    yield from bank._sources
    yield from (image._file for image in bank.images if image._file)
    # A text that was added since may name a picture too, which a preview looks for in these.
    folders += [bank.path, bank.path.parent] if bank.path else {file.parent for file in bank._sources}
    yield from (file_in(folder, text) for text in bank.strings for folder in folders)
