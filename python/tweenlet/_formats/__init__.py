"""Reading a bank from a file of any format."""

from __future__ import annotations

import os
from pathlib import Path

from .._clips import Bank
from .._files import parse_json, read_bytes
from . import thing_editor, twl
from .thing_timeline import Dialect


def load(path: str | os.PathLike[str], *, dialect: Dialect | None = None) -> Bank:
    """Reads a `.twl` bank, or a Thing-Editor prefab or scene. `bank.warnings` lists what was left out or repaired.

    `dialect` is the generation of Thing-Editor that wrote the file, for when its name does not tell.

    Raises:
        Error: If the file cannot be read or is faulty. The message names the file and the place in it.
    """
    path = Path(path)
    data = read_bytes(path)
    if path.suffix.lower() == ".twl" or data.startswith(twl.MAGIC):
        return twl.read(data, path)
    return thing_editor.read(parse_json(data, path), path, dialect)
