"""What an importer is, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.files import as_text, read_bytes

from .parsing import decode_text, parse_json
from .place import Place


class Source:
    """A file that is being imported. `place` names it in errors, and collects the warnings.

    `root` is the folder that is being imported with it, or else its own.
    """

    def __init__(self, path: Path, root: Path | None = None) -> None:
        self.path = path
        self.root = root or path.parent
        self.place = Place(str(path), [])
        # For each option of its format that was given, why this file has no use for it, or else None.
        self.needless: dict[str, str | None] = {}
        # The real paths of the files that were imported with it, and need not be again.
        self.includes: set[str] = set()
        # The pictures whose pixels went into a sheet that its importer made.
        self.pictures: set[Path] = set()
        # The names of the clips that the options by pattern were tried on.
        self.settable: dict[str, None] = {}

    @classmethod
    def holding(cls, path: Path, data: bytes) -> Source:
        """As if a file with these bytes lay at `path`."""
        source = cls(path)
        source.data = data
        return source

    @cached_property
    def data(self) -> bytes:
        return read_bytes(self.path)

    @cached_property
    def text(self) -> str:
        return decode_text(self.data, self.path)

    @cached_property
    def json(self) -> object:
        return parse_json(self.data, self.path)

    def release(self) -> None:
        """Lets go of the file's content, so that many files can be read in little memory."""
        for name in ("data", "text", "json"):
            vars(self).pop(name, None)

    @property
    def stem(self) -> str:
        """The file's name without its last extension, as valid text."""
        return as_text(self.path.stem)


@dataclass(frozen=True)
class Option:
    """A keyword of `load`, and so a flag of each command. `type` converts the flag's text; a bool is a switch.

    An option `by_pattern` also takes values by patterns of clips' names. That field is what help calls a value.
    """

    name: str
    help: str
    type: Callable[[str], object] = str
    choices: Sequence[str] | None = None
    by_pattern: str | None = None


@dataclass(frozen=True)
class Format:
    """An importer.

    Attributes:
        read: Takes a `Source`, and as keywords those of its `options` that were given.
        suffixes: The endings of the files that it reads, in lower case.
        magic: How its files begin, whatever they are called.
        sniff: Whether the root object of a JSON file of any other name is of this format.
    """

    name: str
    read: Callable[..., Bank]
    suffixes: tuple[str, ...] = ()
    magic: bytes | None = None
    sniff: Callable[[dict[str, Any]], bool] | None = None
    options: tuple[Option, ...] = ()
