"""Telling apart the pictures of different inputs. Each input names its own from its own folder."""

from __future__ import annotations

import filecmp
import os
from collections import defaultdict
from pathlib import Path, PureWindowsPath

from .bank import Bank
from .files import as_text
from .images import Image


def has_other_pixels(part: object, twin: object) -> bool:
    """Whether two images that compare equal lie in sheets that are known to differ."""
    if not (isinstance(part, Image) and isinstance(twin, Image)):
        return False
    if part._file and twin._file:
        return _differ(part._file, twin._file)
    return bool(part._data and twin._data) and part._data != twin._data


def with_sheets_told_apart(bank: Bank) -> Bank:
    """Where one name stands for different files, each is named from the folder that holds them all, with a warning."""
    files = defaultdict[str, dict[Path, None]](dict)
    for image in bank.images:
        if image.sheet and image._file:
            files[image.sheet][image._file] = None
    names: dict[tuple[str | None, Path | None], str] = {}
    for sheet, (first, *others) in files.items():
        if any(_differ(first, other) for other in others):
            paths = {file: Path(os.path.abspath(file)) for file in (first, *others)}
            depth = len(PureWindowsPath(sheet).parts)
            homes = [path.parts[:-depth] for path in paths.values()]
            shared = len(os.path.commonprefix(homes))
            names |= {(sheet, file): as_text("/".join(path.parts[shared:])) for file, path in paths.items()}
    if not names:
        return bank
    renamed = bank.replace(
        images=[each.replace(sheet=names.get((each.sheet, each._file), each.sheet)) for each in bank.images]
    )
    renamed._warnings += tuple(
        f"{file}: another input has a different picture {old!r}, so this one is called {new!r}"
        for (old, file), new in names.items()
        if new != old
    )
    return renamed


def _differ(first: Path, second: Path) -> bool:
    try:
        return first != second and not filecmp.cmp(first, second, shallow=False)
    except OSError:
        # Nothing is known of a picture that has gone since it was found.
        return False
