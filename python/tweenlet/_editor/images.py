"""The project's pictures, which the page fetches as they are and cuts up itself."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.images import Image
from tweenlet._native import Error
from tweenlet._pipeline.formats import pictures
from tweenlet._pipeline.formats.place import Place
from tweenlet._pipeline.view.pictures import PictureFiles

from .messages import ImageView


class ProjectImages:
    """`files` are all that may be served. Each is a picture by its name and by its content, or a made sheet's PNG."""

    def __init__(self, bank: Bank, folders: Sequence[Path]) -> None:
        finder, listed = PictureFiles(bank, folders), {image.name: image for image in bank.images}
        sheets = {image.sheet for image in bank.images} - listed.keys()
        self.files: list[Path | bytes] = []
        self._views: dict[str, ImageView] = {}
        self._sheets: dict[Path | bytes, tuple[str, Image | None] | None] = {}
        for name in (text for text in bank.strings if text not in sheets):
            sheet = self._sheet(file) if (file := finder.file(name)) else None
            if image := listed.get(name) or (sheet and sheet[1]):
                self._views[name] = {
                    "name": name,
                    "url": sheet and sheet[0],
                    "frame": list(image.frame),
                    "offset": list(image.offset),
                    "size": list(image.size),
                    "is_listed": name in listed,
                }
        self.views = list(self._views.values())

    def has(self, name: str) -> bool:
        return name in self._views and self._views[name]["url"] is not None

    def size(self, name: str) -> tuple[int, int] | None:
        return (view["size"][0], view["size"][1]) if (view := self._views.get(name)) else None

    def _sheet(self, file: Path | bytes) -> tuple[str, Image | None] | None:
        """Its address, which changes when the file does, and the image that fills it."""
        if file not in self._sheets:
            self._sheets[file] = None
            with suppress(Error, OSError):
                if isinstance(file, bytes):
                    self._sheets[file] = f"picture/{len(self.files)}?{zlib.crc32(file)}", None
                    self.files.append(file)
                elif file.suffix.lower() in pictures.SUFFIXES:
                    whole = pictures.measure(file, file.name, Place("", []))
                    status = file.stat()
                    self._sheets[file] = f"picture/{len(self.files)}?{status.st_ino}-{status.st_mtime_ns}", whole
                    self.files.append(file)
        return self._sheets[file]
