"""Sheets that an import makes, for pictures that no file holds in a form that an engine can draw.

Each is a PNG with a comment that holds a hash of the rest, by which it is told from a file that someone has edited.
"""

from __future__ import annotations

import hashlib
import io
import math
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tweenlet._model.images import Image

from .place import Place

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

SUFFIX = ".sheet.png"
MAX_PICTURE_PIXELS = 8192 * 8192
MAX_PIXELS = 500_000_000
# An image's offset is a signed 16-bit number.
MAX_SIDE = (1 << 15) - 1

_SIDE = 4096
# Keeps a filtered texture from bleeding into its neighbours.
_GAP = 1
_AFTER_HEADER = 33
_WORDS = b"tEXtComment\0Written by Tweenlet, which replaces it until it is edited. "

Pair = tuple[int, int]


def check_size(width: int, height: int, frames: int, place: Place) -> None:
    if min(width, height) < 1:
        raise place.error(f"the picture is {width} by {height} pixels, and so is empty")
    if max(width, height) > MAX_SIDE or width * height > MAX_PICTURE_PIXELS:
        limit = f"{MAX_SIDE:,} a side and {MAX_PICTURE_PIXELS:,} in all"
        raise place.error(f"the picture is {width:,} by {height:,} pixels, and the limit is {limit}")
    if width * height * frames > MAX_PIXELS:
        raise place.error(f"the file has more than {MAX_PIXELS:,} pixels in its frames")


class _Spot(NamedTuple):
    sheet: str
    data: bytes
    frame: tuple[int, int, int, int]


class Packer:
    """Trims pictures, and packs those that differ into `NAME.sheet.png`, `NAME.2.sheet.png` and so on.

    It holds the pixels of about one sheet at a time.
    """

    def __init__(self, name: str) -> None:
        self._stem = name.replace("/", "-").replace("\\", "-").replace(":", "-")
        self._added: list[tuple[str, bytes, Pair, Pair]] = []
        self._waiting: dict[bytes, Pixels] = {}
        self._spots: dict[bytes, _Spot] = {}
        self._area = self._sheets = 0

    def add(self, name: str, pixels: Pixels, offset: Pair = (0, 0), size: Pair | None = None) -> None:
        """`pixels` are RGBA, and lie at `offset` in a picture of `size`, if that is more than they."""
        left, top, right, bottom = pixels.getchannel("A").getbbox() or (0, 0, 1, 1)
        piece = pixels.crop((left, top, right, bottom))
        digest = hashlib.sha256(b"%d " % piece.width + piece.tobytes()).digest()
        self._added.append((name, digest, (offset[0] + left, offset[1] + top), size or pixels.size))
        if digest not in self._spots and digest not in self._waiting:
            if self._area + _area(piece) > _SIDE * _SIDE:
                self._pack()
            self._waiting[digest] = piece
            self._area += _area(piece)

    def images(self) -> list[Image]:
        """One for each picture, in the order in which they were added."""
        self._pack(is_last=True)
        images = []
        for name, digest, offset, size in self._added:
            spot = self._spots[digest]
            images.append(Image(name, spot.frame, sheet=spot.sheet, offset=offset, size=size))
            vars(images[-1])["_data"] = spot.data
        return images

    def _pack(self, *, is_last: bool = False) -> None:
        """Fills a sheet. What does not fit waits for the next, if more is to come."""
        while self._waiting:
            self._write(dict(self._shelved()))
            if not is_last:
                return

    def _shelved(self) -> Iterator[tuple[bytes, tuple[int, int, int, int]]]:
        """Rows of pictures, the tallest first."""
        widest = max(piece.width for piece in self._waiting.values())
        width = max(min(math.isqrt(self._area * 3 // 2), _SIDE), widest)
        x = y = next_row = 0
        for digest, piece in sorted(self._waiting.items(), key=lambda item: -item[1].height):
            if x + piece.width > width:
                x, y = 0, next_row
            if y and y + piece.height > _SIDE:
                return
            yield digest, (x, y, *piece.size)
            x, next_row = x + piece.width + _GAP, max(next_row, y + piece.height + _GAP)

    def _write(self, frames: dict[bytes, tuple[int, int, int, int]]) -> None:
        import PIL.Image

        width, height = (max(frame[axis] + frame[axis + 2] for frame in frames.values()) for axis in (0, 1))
        sheet, file = PIL.Image.new("RGBA", (width, height)), io.BytesIO()
        for digest, frame in frames.items():
            piece = self._waiting.pop(digest)
            self._area -= _area(piece)
            sheet.paste(piece, frame[:2])
        sheet.save(file, "PNG")
        self._sheets += 1
        name = f"{self._stem}{f'.{self._sheets}' if self._sheets > 1 else ''}{SUFFIX}"
        data = _marked(file.getvalue())
        self._spots |= {digest: _Spot(name, data, frame) for digest, frame in frames.items()}


def _area(piece: Pixels) -> int:
    return (piece.width + _GAP) * (piece.height + _GAP)


def _marked(png: bytes) -> bytes:
    chunk = _WORDS + hashlib.sha256(png).hexdigest()[:16].encode()
    length, crc = (number.to_bytes(4, "big") for number in (len(chunk) - 4, zlib.crc32(chunk)))
    return png[:_AFTER_HEADER] + length + chunk + crc + png[_AFTER_HEADER:]


def is_made(file: Path) -> bool:
    """Whether a file is such a sheet, just as it was written."""
    try:
        with file.open("rb") as opened:
            head = opened.read(_AFTER_HEADER + len(_marked(b"")))
            if _WORDS not in head:
                return False
            rest = opened.read()
    except OSError:
        return False
    return head + rest == _marked(head[:_AFTER_HEADER] + rest)
