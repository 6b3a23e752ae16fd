"""Folders: the animation files in one, or else its pictures as sprite clips."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip
from tweenlet._model.files import as_text, read_bytes
from tweenlet._model.images import Image

from . import pictures, progress, sheets, sprites
from .allowance import Allowance
from .animated import Animation
from .place import Place
from .source import Format, Source
from .sprites import Frame, Settings
from .thing_editor.project import EDITOR_ONLY
from .unique import Names

MAX_FILES = 50_000
MAX_DEPTH = 32

_MAX_LISTED = 5


def files_in(folder: Path, place: Place) -> list[Path]:
    """Every file at or below `folder`, in natural order. Hidden ones are left out, and links to folders not followed."""
    files = []
    for file in _walk(folder, place, 0):
        files.append(file)
        if len(files) > MAX_FILES:
            raise place.error(f"the folder holds more than {MAX_FILES:,} files")
    return files


def _walk(folder: Path, place: Place, depth: int) -> Iterator[Path]:
    if depth > MAX_DEPTH:
        raise place.error(f"folders are nested more than {MAX_DEPTH} deep")
    try:
        entries = sorted(folder.iterdir(), key=naturally)
    except OSError as cause:
        raise Place(str(folder), []).error(str(cause.strerror)) from cause
    for entry in entries:
        if entry.name.startswith((".", EDITOR_ONLY)) or entry.name in ("node_modules", "__MACOSX"):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, place, depth + 1)
        else:
            yield entry


def naturally(path: Path) -> tuple[list[str | int], str]:
    """2 comes before 10, and `walk.png` before `walk 2.png`."""
    parts = re.split("([0-9]+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def warn_of_skipped(files: Sequence[Path], folder: Path, place: Place) -> None:
    names = [as_text(file.relative_to(folder).as_posix()) for file in files[:_MAX_LISTED]]
    more = f" and {len(files) - _MAX_LISTED:,} more" if len(files) > _MAX_LISTED else ""
    if files:
        place.warn(f"not imported, as they are no animation sources: {', '.join(names)}{more}")


def read_sprites(source: Source, **options: object) -> Bank:
    """A looping clip for each folder of still pictures, and a clip for each animated one.

    Names start with that of the folder that was asked for.
    """
    folder, place, settings = source.path, source.place, Settings(source, **options)
    sprite = Path(os.path.abspath(folder)).name
    files = [file for file in files_in(folder, place) if not is_made_sheet(file)]
    found = list(filter(_is_picture, files))
    if not found:
        raise place.error("the folder holds no animation files and no pictures")
    warn_of_skipped([file for file in files if not _is_picture(file)], folder, place)

    images: list[Image] = []
    # A folder's clip is made once all its frames are known.
    clips: dict[str, list[Frame] | TimedClip] = {}
    names, of_folders, allowance = Names(), dict[Path, str](), Allowance(place)
    neighbours = Counter(file.parent for file in found)
    for file in progress.steps(found):
        within = file.relative_to(folder)
        path = as_text(f"{sprite}/{within.as_posix()}")
        parent = as_text(f"{sprite}/{within.parent.as_posix() if within.parent.parts else 'default'}")
        if animation := Animation.of(read_bytes(file), place.at("picture", path)):
            sprites.check_count(len(images) + animation.count, place)
            is_alone = bool(within.parent.parts) and neighbours[file.parent] == 1
            name = names.claim(parent if is_alone else path.rpartition(".")[0], place)
            own, clips[name] = animation.imported(name, name, settings, allowance)
            images += own
        else:
            if file.parent not in of_folders:
                of_folders[file.parent] = names.claim(parent, place)
            images.append(pictures.measure(file, path, place))
            cast("list[Frame]", clips.setdefault(of_folders[file.parent], [])).append(Frame(path))
    made = [settings.clip(name, each, place) if isinstance(each, list) else each for name, each in clips.items()]
    with place.blamed():
        return Bank(made, images=images)


def is_made_sheet(file: Path) -> bool:
    """One that was baked into the folder is a product, and no source."""
    return file.name.endswith(sheets.SUFFIX) and file.is_file() and sheets.is_made(file)


def _is_picture(file: Path) -> bool:
    return file.suffix.lower() in pictures.SUFFIXES and file.is_file()


SPRITES = Format("folders of pictures", read_sprites, options=sprites.OPTIONS)
