"""Picture files, of which a bank keeps the names and sizes."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from tweenlet._model.files import leaves_folder, read_bytes
from tweenlet._model.images import Image

from .place import Place

SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".apng")


def measure(file: Path, name: str, place: Place) -> Image:
    """The image that fills a file."""
    import imagesize

    data = read_bytes(file)
    try:
        width, height = imagesize.get(io.BytesIO(data))
    except ValueError:
        width = height = 0
    if min(width, height) <= 0:
        raise place.at("picture", name).error("its size cannot be read: the file is damaged, or no picture")
    with place.blamed():
        image = Image(name, (0, 0, width, height), sheet=name)
    vars(image)["_file"] = file
    return image


def find_sheets(images: Iterable[Image], folder: Path) -> None:
    """Notes the files of the sheets that lie in `folder` or below it."""
    for image in images:
        if image.sheet and not (image._file or image._data) and not leaves_folder(image.sheet):
            file = folder.joinpath(*PureWindowsPath(image.sheet).parts)
            vars(image)["_file"] = file if os.path.isfile(file) else None
