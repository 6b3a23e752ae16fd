"""Where pictures lie in their sheets. A baked bank holds no pixels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tweenlet._native import Error

from .data import Data

_UNSIGNED = range(1 << 16)
_SIGNED = range(-(1 << 15), 1 << 15)


@dataclass(frozen=True)
class Image(Data):
    """The place and size, in pixels, of the picture that string tracks and nodes call `name`.

    Attributes:
        frame: Its x, y, width and height in the sheet.
        sheet: The file that holds it.
        offset: Where the frame lies in the picture as it was before its empty edges were trimmed.
        size: The width and height before that. By default they are the frame's.
    """

    name: str
    frame: Sequence[int]
    _: KW_ONLY
    sheet: str | None = None
    offset: Sequence[int] = (0, 0)
    size: Sequence[int] = ()

    def __post_init__(self) -> None:
        self._settle("frame", self.frame, 4, _UNSIGNED)
        self._settle("offset", self.offset, 2, _SIGNED)
        self._settle("size", tuple(self.size) or self.frame[2:], 2, _UNSIGNED)

    @cached_property
    def _file(self) -> Path | None:
        """The sheet's file, if an importer found it."""
        return None

    @cached_property
    def _data(self) -> bytes | None:
        """The content of the sheet's file, if an importer made it. It is written when the bank is."""
        return None

    def _notes(self) -> dict[str, Any]:
        return super()._notes() | {"_data": self._data}

    def _source(self, string_indices: Mapping[str, int]) -> tuple[object, ...]:
        """The image as the native writer takes it."""
        sheet = None if self.sheet is None else string_indices[self.sheet]
        return string_indices[self.name], sheet, self.frame, self.offset, self.size

    def _settle(self, field: str, pixels: Sequence[int], count: int, limits: range) -> None:
        if len(pixels) != count or not all(limits[0] <= each <= limits[-1] and each == int(each) for each in pixels):
            expected = f"{count} whole numbers from {limits[0]} to {limits[-1]}"
            raise Error(f"image {self.name!r}: the {field} must be {expected}, got {list(pixels)}")
        vars(self)[field] = tuple(map(int, pixels))
