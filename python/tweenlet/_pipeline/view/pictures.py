"""Finding and reading the files of a bank's images."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tweenlet._model.bank import Bank
from tweenlet._model.files import file_in, leaves_folder, read_bytes
from tweenlet._native import Error

from ..formats.pictures import pixels_of
from ..formats.place import Place
from ..formats.sheets import MAX_PICTURE_PIXELS

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels


class PictureFiles:
    """Looks for an image where its importer found it, in `folders`, and beside the bank's own file."""

    def __init__(self, bank: Bank, folders: Sequence[Path]) -> None:
        self._images = {image.name: image for image in bank.images}
        self._folders = [*folders, *([bank.path, bank.path.parent] if bank.path else [])]

    def file(self, name: str) -> Path | bytes | None:
        """The file, or the content of a sheet that an import has made."""
        image = self._images.get(name)
        if image and image._data:
            return image._data
        sheet = image.sheet if image and image.sheet else name
        # A name comes from a file, and must not lead a page to take in pictures from elsewhere.
        places = [] if leaves_folder(sheet) else [file_in(each, sheet) for each in self._folders]
        found = image._file if image else None
        return next((file for file in [*([found] if found else []), *places] if os.path.isfile(file)), None)


class Pictures(PictureFiles):
    """Reads them too."""

    def __init__(self, bank: Bank, folders: Sequence[Path]) -> None:
        super().__init__(bank, folders)
        self._sheets: dict[Path | bytes, Pixels | None] = {}
        self._pixels: dict[str, Pixels | None] = {}

    def has(self, name: str) -> bool:
        return self.pixels(name) is not None

    def size(self, name: str) -> tuple[int, int] | None:
        if name in self._images:
            width, height = self._images[name].size
            return width, height
        pixels = self.pixels(name)
        return pixels.size if pixels else None

    def pixels(self, name: str) -> Pixels | None:
        """An image with its trimmed edges put back, if it is at hand."""
        if name not in self._pixels:
            self._pixels[name] = self._cut(name)
        return self._pixels[name]

    def _cut(self, name: str) -> Pixels | None:
        image, file = self._images.get(name), self.file(name)
        if file and file not in self._sheets:
            self._sheets[file] = _read(file, image.sheet if image else None)
        sheet = self._sheets[file] if file else None
        if sheet is None or image is None:
            return sheet
        (x, y, width, height), (left, top), (whole_width, whole_height) = image.frame, image.offset, image.size
        if not 0 < max(width * height, whole_width * whole_height) <= MAX_PICTURE_PIXELS or 0 in image.size:
            return None
        return sheet.crop((x, y, x + width, y + height)).crop((-left, -top, whole_width - left, whole_height - top))


def _read(source: Path | bytes, sheet: str | None) -> Pixels | None:
    try:
        if isinstance(source, Path):
            return pixels_of(read_bytes(source), Place(str(source), []))
        return pixels_of(source, Place(str(sheet), []))
    except Error as error:
        warnings.warn(f"{error}; a box stands in for it", stacklevel=2)
        return None
