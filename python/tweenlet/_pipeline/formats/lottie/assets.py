"""The pictures of image layers: files beside the animation, data in it, or members of its archive."""

from __future__ import annotations

import base64
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PureWindowsPath
from urllib.parse import unquote

from tweenlet._model.files import file_in, leaves_folder, note_file
from tweenlet._model.images import Image
from tweenlet._native import Error

from .. import pictures, sheets
from ..place import Place
from ..source import Source
from ..unique import Names
from .document import Document, Fields
from .keyframes import bounded

Properties = dict[str, float | bool | str]

_DATA = re.compile(r"data:[^,]*;base64,", re.IGNORECASE)
_URL = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)


class _Unseen(Exception):
    """Why a picture cannot be shown. That does not stop its layer from moving."""


class Pictures:
    """Those of one file's animations. `packed` gives the bytes of its archive's picture of some name, if it has one."""

    def __init__(self, source: Source, packed: Callable[[str], bytes | None]) -> None:
        self._folder, self._packed = source.path.parent, packed
        self._names, self._packer = Names(), sheets.Packer(source.stem)
        self._known: dict[tuple[Document, str], Properties] = {}
        self._images: list[Image] = []
        self._carried: list[tuple[str, bytes, Place]] = []
        self._pixels = 0

    def note_files(self, document: Document) -> None:
        """No output may replace a picture, even one that no layer shows."""
        for fields, _ in document.assets.values():
            if isinstance(name := fields.get("p"), str) and not _URL.match(name):
                note_file(file_in(self._folder, f"{fields.get('u') or '.'}/{name}".lstrip("/")))

    def properties(self, document: Document, reference: str, layer: Place) -> Properties:
        """Those of a node that shows this asset."""
        if reference not in document.assets:
            layer.warn(f"its picture {reference!r} is not in the file")
            return {}
        if (document, reference) not in self._known:
            fields, place = document.assets[reference]
            fields = fields | document.slot(fields)
            name = self._names.claim(f"{document.name}/{reference}", place)
            stated = [bounded(fields.get(key) or 0.0, key, place) for key in "wh"]
            size = self._add(name, _path(fields, place), stated, place)
            width, height = stated if all(stated) else size
            self._known[document, reference] = {"image": name, "width": width, "height": height}
        return self._known[document, reference]

    def jobs(self) -> Iterator[Callable[[], None]]:
        """Each decodes a picture for the sheet."""
        return (partial(self._pack, *each) for each in self._carried)

    def images(self) -> list[Image]:
        return [*self._images, *self._packer.images()]

    def _add(self, name: str, path: str, stated: list[float], place: Place) -> list[float]:
        """Returns the picture's size."""
        sheet = None
        try:
            data = _decoded(path) if _DATA.match(path) else self._packed(PureWindowsPath(path).name)
            if data is None:
                self._images.append(self._beside(name, sheet := _relative(path), place))
                return list(self._images[-1].size)
            width, height = _size(data, place)
        except _Unseen as cause:
            self._give_up(name, stated, sheet, cause, place)
            return stated
        sheets.check_size(width, height, 1, place)
        self._pixels += width * height
        if self._pixels > sheets.MAX_PIXELS:
            raise place.error(f"the file has more than {sheets.MAX_PIXELS:,} pixels in its pictures")
        self._carried.append((name, data, place))
        return [width, height]

    def _beside(self, name: str, path: str, place: Place) -> Image:
        # To a player the path is a URL, but exporters seldom encode it.
        for sheet in (each for each in (path, unquote(path)) if not leaves_folder(each)):
            if os.path.isfile(file := file_in(self._folder, sheet)):
                try:
                    return pictures.measure(file, sheet, place).replace(name=name)
                except Error:
                    raise _Unseen(f"{sheet!r} cannot be read as a picture") from None
        raise _Unseen(f"there is no file {path[:200]!r}")

    def _pack(self, name: str, data: bytes, place: Place) -> None:
        try:
            pixels = pictures.pixels_of(data, place)
        except Error:
            self._give_up(name, list(_size(data, place)), None, _Unseen("it is damaged"), place)
        else:
            self._packer.add(name, pixels)

    def _give_up(self, name: str, size: list[float], sheet: str | None, cause: _Unseen, place: Place) -> None:
        place.warn(f"its picture cannot be shown: {cause}")
        with place.blamed():
            self._images.append(Image(name, (0, 0, *map(round, size)), sheet=sheet))


def _path(fields: Fields, place: Place) -> str:
    name = place.string(fields.get("p") or "", "p")
    return name if _URL.match(name) else place.string(fields.get("u") or "", "u") + name


def _decoded(uri: str) -> bytes:
    try:
        # Some tools leave out the padding, and too much does no harm.
        return base64.b64decode(uri.partition(",")[2] + "==")
    except ValueError:
        raise _Unseen("its data is not valid base64") from None


def _relative(path: str) -> str:
    if _URL.match(path):
        raise _Unseen("it is at a URL, which is never fetched")
    if leaves_folder(path := path.lstrip("/")):
        raise _Unseen(f"{path[:200]!r} lies outside the animation's folder")
    if not PureWindowsPath(path).parts:
        raise _Unseen("it names no file")
    return PureWindowsPath(path).as_posix()


def _size(data: bytes, place: Place) -> tuple[int, int]:
    try:
        return pictures.size_of(data, place)
    except Error:
        raise _Unseen(f"it is damaged, far too large, or not one of {', '.join(pictures.FORMATS)}") from None
