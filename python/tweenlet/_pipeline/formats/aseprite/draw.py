"""Drawing the frames of an `.aseprite` file, as Aseprite shows them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..place import Place
from .blend import MODES, NORMAL, OF_HUES, blend, product
from .chunks import Cel, Document, Frame, Layer, Tileset

MAX_DRAWN = 2_000_000_000
MAX_TILE_PIXELS = 100_000_000

Pixels = NDArray[np.uint8]


class _Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return max(self.right - self.left, 0) * max(self.bottom - self.top, 0)

    def of(self, pixels: Pixels, x: int, y: int) -> Pixels:
        """The part in this box of pixels that lie at x and y."""
        return pixels[self.top - y : self.bottom - y, self.left - x : self.right - x]

    def blank(self) -> Pixels:
        return np.zeros((self.bottom - self.top, self.right - self.left, 4), np.uint8)


class Painter:
    """It refuses a sprite that would take too long before it draws any of it."""

    def __init__(self, document: Document, place: Place) -> None:
        self._document = document
        self._tiles: dict[int, Pixels] = {}
        if sum(each.pixels.width * each.pixels.height for each in document.tilesets.values()) > MAX_TILE_PIXELS:
            raise place.error(f"the file has more than {MAX_TILE_PIXELS:,} pixels in its tilesets")
        if sum(map(self._work, document.frames)) > MAX_DRAWN:
            raise place.error(f"the file has more than {MAX_DRAWN:,} pixels in the layers of its frames")
        self._has_background = any(layer.is_background and layer.is_shown for layer in document.layers)

    def draw(self, frame: Frame) -> tuple[Pixels, tuple[int, int]]:
        """The RGBA pixels of the part that has any, and where that lies."""
        document = self._document
        cels = [cel for cel in frame.cels.values() if self._box(cel).area]
        is_filled = self._has_background and document.depth == 1
        box = _Box(0, 0, *document.size) if is_filled else self._around(cels)
        canvas = box.blank()
        if is_filled:
            canvas[:] = frame.palette[document.clear_index]
        palette = frame.palette.copy()
        palette[document.clear_index] = 0
        self._draw_level(canvas, box, cels, 0, palette)
        return canvas, (box.left, box.top)

    def _work(self, frame: Frame) -> int:
        cels = frame.cels.values()
        groups = {group for cel in cels for group in cel.layer.groups} if self._document.composes_groups else ()
        work = len(groups) * self._document.size[0] * self._document.size[1]
        for cel in cels:
            # Tiles are laid whole, even where little of them shows.
            margin = 4 * tileset.pixels.width * tileset.tile_height if (tileset := self._tileset(cel)) else 0
            work += max(cel.grid.width * cel.grid.height, self._box(cel).area) + margin
        return work

    def _draw_level(self, canvas: Pixels, box: _Box, cels: list[Cel], level: int, palette: Pixels) -> None:
        """Draws cels that share `level` groups. A group that is composed is drawn by itself, and then as one layer."""
        composes = self._document.composes_groups
        members: dict[Layer, list[Cel]] = {}
        for cel in cels:
            is_deeper = composes and len(cel.layer.groups) > level
            members.setdefault(cel.layer.groups[level] if is_deeper else cel.layer, []).append(cel)

        def order(layer: Layer) -> tuple[bool, int, int]:
            z_index = members[layer][0].z_index if members[layer][0].layer is layer else 0
            return not layer.is_background, (layer.rank if composes else layer.index) + z_index, z_index

        for layer in sorted(members, key=order):
            cel, part, opacity = members[layer][0], self._around(members[layer]), layer.opacity
            if cel.layer is layer:
                pixels, opacity = self._rgba(self._values(cel, part), palette), product(opacity, cel.opacity)
            else:
                self._draw_level(pixels := part.blank(), part, members[layer], level + 1, palette)
            blend(part.of(canvas, box.left, box.top), pixels, self._mode(layer), opacity)

    def _mode(self, layer: Layer) -> int:
        if layer.mode != NORMAL and layer.mode not in MODES:
            layer.place.lose(f"it has the unknown blend mode {layer.mode}, and is drawn as a normal layer")
            return NORMAL
        return NORMAL if self._document.depth == 2 and layer.mode in OF_HUES else layer.mode

    def _tileset(self, cel: Cel) -> Tileset | None:
        if cel.masks is None:
            return None
        if cel.layer.tileset not in self._document.tilesets:
            raise cel.layer.place.error("its tileset is not in the file")
        return self._document.tilesets[cel.layer.tileset]

    def _box(self, cel: Cel) -> _Box:
        """The part of the sprite that it covers."""
        tileset, (width, height) = self._tileset(cel), self._document.size
        across, down = (tileset.pixels.width, tileset.tile_height) if tileset else (1, 1)
        right, bottom = cel.x + cel.grid.width * across, cel.y + cel.grid.height * down
        return _Box(max(cel.x, 0), max(cel.y, 0), min(right, width), min(bottom, height))

    def _around(self, cels: Iterable[Cel]) -> _Box:
        lefts, tops, rights, bottoms = zip(*[self._box(cel) for cel in cels] or [_Box(0, 0, 1, 1)], strict=True)
        return _Box(min(lefts), min(tops), max(rights), max(bottoms))

    def _rgba(self, values: Pixels, palette: Pixels) -> Pixels:
        if self._document.depth == 1:
            return palette.take(values[..., 0], axis=0)
        return np.ascontiguousarray(values if self._document.depth == 4 else values[..., [0, 0, 0, 1]])

    def _values(self, cel: Cel, box: _Box) -> Pixels:
        """The cel's pixels in a box, in the sprite's own colour mode."""
        tileset = self._tileset(cel)
        if tileset is None:
            return box.of(cel.grid.unpacked(), cel.x, cel.y)
        across, down = tileset.pixels.width, tileset.tile_height
        column, row = (box.left - cel.x) // across, (box.top - cel.y) // down
        seen = cel.grid.unpacked()[row : -((cel.y - box.bottom) // down), column : -((cel.x - box.right) // across)]
        words = np.ascontiguousarray(seen).view(f"<u{cel.grid.depth}")[..., 0].astype(np.uint32)
        tiles = self._laid(words, cel.masks or (), tileset)
        pixels = tiles.swapaxes(1, 2).reshape(len(words) * down, -1, self._document.depth)
        return box.of(pixels, cel.x + column * across, cel.y + row * down)

    def _laid(self, words: NDArray[np.uint32], masks: tuple[int, ...], tileset: Tileset) -> Pixels:
        """A tile for each word of a map."""
        across, down = tileset.pixels.width, tileset.tile_height
        if id(tileset) not in self._tiles:
            self._tiles[id(tileset)] = tileset.pixels.unpacked().reshape(-1, down, across, self._document.depth)
        known, clear = self._tiles[id(tileset)], self._document.clear_index if self._document.depth == 1 else 0
        numbers = (words & np.uint32(masks[0])) // np.uint32(masks[0] & -masks[0] or 1)
        flips_x, flips_y, is_transposed = (words & np.uint32(mask) != 0 for mask in masks[1:])

        tiles: Pixels = known[np.minimum(numbers, len(known) - 1)]
        side, upright = min(across, down), tiles[is_transposed]
        transposed = np.full_like(upright, clear)
        transposed[:, :side, :side] = upright[:, :side, :side].swapaxes(1, 2)
        tiles[is_transposed] = transposed
        tiles[flips_x] = tiles[flips_x][:, :, ::-1]
        tiles[flips_y] = tiles[flips_y][:, ::-1]
        tiles[(numbers >= len(known)) | ((numbers == 0) & tileset.has_empty_tile)] = clear
        return tiles
