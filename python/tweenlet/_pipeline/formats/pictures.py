"""Picture files, which Pillow reads. Of most, a bank keeps only the names and sizes."""

from __future__ import annotations

import io
import os
import struct
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tweenlet._model.files import file_in, leaves_folder, read_bytes
from tweenlet._model.images import Image
from tweenlet._native import Error

from .place import Place
from .sheets import MAX_PICTURE_PIXELS, check_size

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

SUFFIXES = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".apng")
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")

_ORIENTATION = 0x0112
_ON_ITS_SIDE = (5, 6, 7, 8)


def opened(data: bytes) -> Any:
    """It reads only the header. Call it while `decoding`."""
    import PIL.Image

    return PIL.Image.open(io.BytesIO(data), formats=FORMATS)


@contextmanager
def decoding(place: Place, *, needs_frames: bool = False) -> Iterator[None]:
    """Turns Pillow's many ways to fail into an error. Of a damaged animation it only warns, and gives a still."""
    from PIL.Image import DecompressionBombError, DecompressionBombWarning

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error" if needs_frames else "ignore", UserWarning)
            warnings.simplefilter("error" if needs_frames else "ignore", DecompressionBombWarning)
            yield
    except Error:
        raise
    except (DecompressionBombError, DecompressionBombWarning):
        raise place.error(f"the picture has more than {MAX_PICTURE_PIXELS:,} pixels") from None
    except (OSError, EOFError, LookupError, struct.error, SyntaxError, UserWarning, ValueError) as cause:
        raise place.error("the picture is damaged, cut short, or of no format that can be read") from cause


def size_of(data: bytes, place: Place) -> tuple[int, int]:
    """As a browser shows it, which stands a photograph upright."""
    with decoding(place):
        picture = opened(data)
        width, height = picture.size
        return (height, width) if _orientation(picture) in _ON_ITS_SIDE else (width, height)


def pixels_of(data: bytes, place: Place) -> Pixels:
    """In RGBA, and of the size that `size_of` gives."""
    from PIL.ImageOps import exif_transpose

    with decoding(place):
        picture = opened(data)
        check_size(picture.width, picture.height, 1, place)
        return as_rgba(exif_transpose(picture) if _orientation(picture) else picture)


def as_rgba(picture: Pixels) -> Pixels:
    """Pillow would clip a grey of 16 bits to 8, and not scale it."""
    from PIL.Image import fromarray

    if picture.mode not in ("I", "I;16"):
        return picture.convert("RGBA")
    levels = np.asarray(picture)
    grey, alpha = levels >> 8, np.where(levels == picture.info.get("transparency"), 0, 255)
    return fromarray(np.dstack([grey, grey, grey, alpha]).astype(np.uint8))


def _orientation(picture: Any) -> object:
    # To find a PNG's, Pillow would decode all of it. MPO is the JPEG of many cameras.
    return picture.getexif().get(_ORIENTATION) if picture.format in ("JPEG", "MPO") else None


def measure(file: Path, name: str, place: Place) -> Image:
    """The image that fills a file."""
    size = size_of(read_bytes(file), place.at("picture", name))
    with place.blamed():
        image = Image(name, (0, 0, *size), sheet=name)
    vars(image)["_file"] = file
    return image


def find_sheets(images: Iterable[Image], folder: Path) -> None:
    """Notes the files of the sheets that lie in `folder` or below it."""
    for image in images:
        if image.sheet and not (image._file or image._data) and not leaves_folder(image.sheet):
            file = file_in(folder, image.sheet)
            vars(image)["_file"] = file if os.path.isfile(file) else None
