"""Picture files, of which a bank keeps the names and sizes."""

from __future__ import annotations

import io
from pathlib import Path

from .._files import read_bytes
from .._images import Image
from .place import Place

SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp")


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
        return Image(name, (0, 0, width, height), sheet=name)
