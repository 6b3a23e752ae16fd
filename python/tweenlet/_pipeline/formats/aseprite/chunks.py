"""The parts of an `.aseprite` file, as `docs/ase-file-specs.md` of Aseprite's source gives them. Pixels stay packed."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import sheets, sprites
from ..place import Place
from .tags import DIRECTIONS, Tag

MAGIC = b"\xe0\xa5"
MAX_CHUNKS = 500_000
MAX_DEPTH = 100

_FRAME_MAGIC = 0xF1FA
_HAS_OPACITY, _COMPOSES_GROUPS = 1, 2
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_IMAGE, _GROUP, _TILEMAP = range(3)
_RAW, _LINKED, _COMPRESSED, _TILES = range(4)
_MAX_COLORS = 2_000_000


@dataclass(frozen=True)
class Grid:
    """Rows of pixels or tiles, each of `depth` bytes."""

    width: int
    height: int
    depth: int
    data: memoryview
    is_compressed: bool
    place: Place

    def unpacked(self) -> NDArray[np.uint8]:
        size = self.width * self.height * self.depth
        try:
            data = zlib.decompressobj().decompress(self.data, size) if self.is_compressed and size else self.data[:size]
        except zlib.error:
            raise self.place.error("its compressed pixels are damaged") from None
        if len(data) < size:
            raise self.place.error("its pixels are cut short")
        return np.frombuffer(data, np.uint8).reshape(self.height, self.width, self.depth)


@dataclass(frozen=True)
class Tileset:
    """The tiles lie one below the other. In the oldest files, tile 0 is one like any other."""

    pixels: Grid
    tile_height: int
    has_empty_tile: bool


@dataclass(frozen=True, eq=False)
class Layer:
    """`groups` are those that hold it, from the outermost, and `rank` is its place among its siblings."""

    index: int
    rank: int
    groups: tuple[Layer, ...]
    is_shown: bool
    is_background: bool
    mode: int
    opacity: int
    tileset: int | None
    place: Place


@dataclass(frozen=True)
class Cel:
    """A cel of tiles has `masks`: for a tile's number, and for its flips in x, in y and about the diagonal."""

    layer: Layer
    x: int
    y: int
    opacity: int
    z_index: int
    grid: Grid
    masks: tuple[int, ...] | None


@dataclass
class Frame:
    seconds: float
    palette: NDArray[np.uint8]
    cels: dict[int, Cel] = field(default_factory=dict)


class _Bytes:
    """Reads little-endian fields one after another."""

    def __init__(self, data: memoryview, place: Place) -> None:
        self.rest, self.place = data, place

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self.rest):
            raise self.place.error("the file is damaged, or cut short")
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def fields(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def string(self) -> str:
        return str(self.take(*self.fields("H")), "utf-8", "replace")


class Document:
    """A sprite. `depth` is the bytes of a pixel: 1 for an index, 2 for a grey and its alpha, and 4 for RGBA."""

    def __init__(self, data: bytes, place: Place) -> None:
        if data[4:6] != MAGIC:
            raise place.error("not an Aseprite file, although its name says so")
        file = _Bytes(memoryview(data), place)
        count, width, height, bits, self._flags, speed, clear, *ratio = file.fields("6xHHHHIH8xB5xBB92x")
        if bits not in (8, 16, 32):
            raise place.error(f"a pixel must have 8, 16 or 32 bits, got {bits}")
        if not count:
            raise place.error("the sprite has no frames")
        sprites.check_count(count, place)
        sheets.check_size(width, height, count, place)
        if 0 not in ratio and ratio[0] != ratio[1]:
            place.warn(
                f"its pixels are {ratio[0]} wide to {ratio[1]} high, and are imported as squares: scale its node"
            )

        self.size: tuple[int, int] = width, height
        self.depth: int = bits // 8
        self.clear_index: int = clear
        self.composes_groups = bool(self._flags & _COMPOSES_GROUPS)
        self.layers: list[Layer] = []
        self.frames: list[Frame] = []
        self.tags: list[Tag] = []
        self.tilesets: dict[int, Tileset] = {}
        self._place, self._count = place, count
        self._chunks = self._colors = 0
        self._has_new_palette = False
        # The latest layer at each level, down to the latest of all.
        self._path: list[Layer] = []
        for index in range(count):
            self._frame(file, speed, place.at("frame", index))

    def _frame(self, file: _Bytes, speed: int, place: Place) -> None:
        file.place = place
        size, magic, few_chunks, milliseconds, chunks = file.fields("IHHH2xI")
        if magic != _FRAME_MAGIC:
            raise place.error("the file is damaged: the frame does not start as one must")
        palette = self.frames[-1].palette if self.frames else np.zeros((256, 4), np.uint8)
        self.frames.append(Frame(max(milliseconds or speed, 1) / 1000, palette))
        frame = _Bytes(file.take(size - 16), place)
        chunks = max(chunks, few_chunks) if few_chunks == 0xFFFF else few_chunks or chunks
        self._chunks += chunks
        if self._chunks > MAX_CHUNKS:
            raise self._place.error(f"the file has more than {MAX_CHUNKS:,} cels, layers and other chunks")
        for _ in range(chunks):
            size, kind = frame.fields("IH")
            chunk = _Bytes(frame.take(size - 6), place)
            if kind in _READERS:
                _READERS[kind](self, chunk)

    def _layer(self, chunk: _Bytes) -> None:
        flags, kind, level, mode, opacity = chunk.fields("HHH4xHB3x")
        place = self._place.at("layer", chunk.string())
        if level > min(len(self._path), MAX_DEPTH):
            is_deep = level <= len(self._path)
            raise place.error(f"groups are nested more than {MAX_DEPTH} deep" if is_deep else "its group is missing")
        groups, rank = tuple(self._path[:level]), self._path[level].rank + 1 if level < len(self._path) else 0
        is_shown = flags & (_VISIBLE | _REFERENCE) == _VISIBLE and (not groups or groups[-1].is_shown)
        if is_shown and kind not in (_IMAGE, _GROUP, _TILEMAP):
            place.lose(f"it is of the unknown kind {kind}, and is not drawn")
            is_shown = False
        is_background = bool(flags & _BACKGROUND)
        mode, opacity = (0, 255) if is_background else (mode, opacity if self._flags & _HAS_OPACITY else 255)
        tileset = chunk.fields("I")[0] if kind == _TILEMAP else None
        layer = Layer(len(self.layers), rank, groups, is_shown, is_background, mode, opacity, tileset, place)
        self.layers.append(layer)
        self._path[level:] = [layer]

    def _cel(self, chunk: _Bytes) -> None:
        index, x, y, opacity, kind, z_index = chunk.fields("HhhBHh5x")
        if index >= len(self.layers):
            raise chunk.place.error(f"a cel is in layer {index}, but the sprite has {len(self.layers)} layers")
        layer, cels = self.layers[index], self.frames[-1].cels
        if not layer.is_shown:
            return
        place = layer.place.at("frame", len(self.frames) - 1)
        if kind == _LINKED:
            (frame,) = chunk.fields("H")
            if frame < len(self.frames) and (linked := self.frames[frame].cels.get(index)):
                cels[index] = replace(linked, x=x, y=y, opacity=opacity, z_index=z_index)
        elif kind in (_RAW, _COMPRESSED, _TILES):
            width, height = chunk.fields("HH")
            bits, *masks = chunk.fields("HIIII10x") if kind == _TILES else (8 * self.depth,)
            if bits not in (8, 16, 32):
                raise place.error(f"a tile must have 8, 16 or 32 bits, got {bits}")
            grid = _grid(width, height, bits // 8, chunk.rest, kind != _RAW, place)
            if width and height:
                cels[index] = Cel(layer, x, y, opacity, z_index, grid, tuple(masks) or None)
        else:
            layer.place.lose(f"a cel is of the unknown kind {kind}, and is not drawn")

    def _tileset(self, chunk: _Bytes) -> None:
        number, flags, count, width, height = chunk.fields("IIIHH16x")
        place = self._place.at("tileset", chunk.string() or number)
        chunk.take(8 if flags & 1 else 0)
        if flags & 2 and width and height and count:
            pixels = _grid(width, height * count, self.depth, chunk.take(*chunk.fields("I")), True, place)
            self.tilesets[number] = Tileset(pixels, height, bool(flags & 4))

    def _tags(self, chunk: _Bytes) -> None:
        (count,) = chunk.fields("H8x")
        if len(self.tags) + count > 0xFFFF:
            raise self._place.error("the file has more than 65,535 tags")
        for _ in range(count):
            first, last, direction, passes = chunk.fields("HHBH10x")
            name, end = chunk.string(), self._count - 1
            place = self._place.at("tag", name)
            if not first <= last <= end:
                outcome = "is cut short" if first <= min(last, end) else "is left out"
                place.warn(
                    f"it runs from frame {first} to {last}, but the sprite has frames 0 to {end}, so it {outcome}"
                )
            if first <= min(last, end):
                way = DIRECTIONS[direction if direction < len(DIRECTIONS) else 0]
                self.tags.append(Tag(name, first, min(last, end), place, way, passes))

    def _palette(self, chunk: _Bytes) -> None:
        first, last = chunk.fields("4xII8x")
        self._has_new_palette, colors = True, []
        # A pixel can name only the first 256.
        for _ in range(first, min(last, 255) + 1):
            flags, *color = chunk.fields("HBBBB")
            colors.append(color)
            if flags & 1:
                chunk.string()
        self._set_colors(first, np.array(colors, np.uint8).reshape(-1, 4))

    def _old_palette(self, chunk: _Bytes, *, has_six_bits: bool = False) -> None:
        first = 0
        for _ in range(0 if self._has_new_palette else chunk.fields("H")[0]):
            skip, count = chunk.fields("BB")
            rgb = np.frombuffer(chunk.take(3 * (count or 256)), np.uint8).reshape(-1, 3)
            first += skip
            self._set_colors(first, np.insert(rgb << 2 | rgb >> 4 if has_six_bits else rgb, 3, 255, axis=1))

    def _set_colors(self, first: int, colors: NDArray[np.uint8]) -> None:
        self._colors += max(len(colors), 16)
        if self._colors > _MAX_COLORS:
            raise self._place.error(f"the file has more than {_MAX_COLORS:,} colours in its palettes")
        self.frames[-1].palette = palette = self.frames[-1].palette.copy()
        palette[first : first + len(colors)] = colors[: max(256 - first, 0)]

    def _user_data(self, chunk: _Bytes) -> None:
        (flags,) = chunk.fields("I")
        # Every tag has a colour, which only Aseprite's timeline shows.
        if flags & 4 or (flags & 1 and chunk.string()):
            self._place.warn("the user data of tags, layers and cels is not imported")

    def _slice(self, chunk: _Bytes) -> None:
        if chunk.fields("I")[0] > 1:
            self._place.lose("slices that move are not imported")
        else:
            self._place.warn("slices are not imported")


def _grid(width: int, height: int, depth: int, data: memoryview, is_compressed: bool, place: Place) -> Grid:
    if width * height > sheets.MAX_PICTURE_PIXELS:
        raise place.error(f"it has more than {sheets.MAX_PICTURE_PIXELS:,} pixels")
    return Grid(width, height, depth, data, is_compressed, place)


_READERS: dict[int, Callable[[Document, _Bytes], None]] = {
    0x0004: Document._old_palette,
    0x0011: lambda document, chunk: document._old_palette(chunk, has_six_bits=True),
    0x2004: Document._layer,
    0x2005: Document._cel,
    0x2018: Document._tags,
    0x2019: Document._palette,
    0x2020: Document._user_data,
    0x2022: Document._slice,
    0x2023: Document._tileset,
}
