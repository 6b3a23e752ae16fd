"""Folders: the animation files in one, or else its pictures as sprite clips."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip
from tweenlet._model.files import as_text

from . import pictures
from .place import Place
from .source import Format, Option, Source
from .thing_project import EDITOR_ONLY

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
        entries = sorted(folder.iterdir(), key=_naturally)
    except OSError as cause:
        raise Place(str(folder), []).error(str(cause.strerror)) from cause
    for entry in entries:
        if entry.name.startswith((".", EDITOR_ONLY)) or entry.name in ("node_modules", "__MACOSX"):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, place, depth + 1)
        else:
            yield entry


def _naturally(path: Path) -> tuple[list[str | int], str]:
    """2 comes before 10, and `walk.png` before `walk 2.png`."""
    parts = re.split("([0-9]+)", path.stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], path.name


def warn_of_skipped(files: Sequence[Path], folder: Path, place: Place) -> None:
    names = [as_text(file.relative_to(folder).as_posix()) for file in files[:_MAX_LISTED]]
    more = f" and {len(files) - _MAX_LISTED:,} more" if len(files) > _MAX_LISTED else ""
    if files:
        place.warn(f"not imported, as they are no animation sources: {', '.join(names)}{more}")


def read_sprites(source: Source, *, frame_time: float = 0.1) -> Bank:
    """A looping clip for each folder of pictures. Names start with that of the folder that was asked for."""
    folder, place = source.path, source.place
    sprite = as_text(Path(os.path.abspath(folder)).name)
    files = files_in(folder, place)
    images, frames = [], dict[str, list[str]]()
    for file in filter(_is_picture, files):
        within = file.relative_to(folder)
        images.append(pictures.measure(file, as_text(f"{sprite}/{within.as_posix()}"), place))
        clip = within.parent.as_posix() if within.parent.parts else "default"
        frames.setdefault(as_text(f"{sprite}/{clip}"), []).append(images[-1].name)
    if not images:
        raise place.error("the folder holds no animation files and no pictures")
    warn_of_skipped([file for file in files if not _is_picture(file)], folder, place)
    with place.blamed():
        return Bank([TimedClip.from_frames(name, shown, frame_time) for name, shown in frames.items()], images=images)


def _is_picture(file: Path) -> bool:
    return file.suffix.lower() in pictures.SUFFIXES and file.is_file()


SPRITES = Format(
    "folders of pictures",
    read_sprites,
    options=(Option("frame_time", "seconds that each picture of a folder shows (default: 0.1)", float),),
)
