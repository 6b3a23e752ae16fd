"""A preview as a GIF: of the nodes, or if there are none to see, of the graphs."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Callable
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFont

from tweenlet._model.keys import Scalar
from tweenlet._native import Error

from . import style
from .film import Film, Frame, View
from .graphs import Array, numbers, sheet
from .pictures import Pictures
from .poses import UNTINTED, Pose

# Browsers slow down anything faster.
_MAX_FPS = 50
_LONG_SIDE, _SHORT_SIDE = 480, 160
# Everything is drawn this much too large, and then shrunk, which smooths its edges.
_OVERSAMPLING = 2
_MAX_GRAPHS = 6
_PALETTE_FRAMES = 24
_CHANNEL_WEIGHTS = np.array([1 << 16, 1 << 8, 1])

Painter = Callable[[Frame], Image.Image]


def render(film: Film, scalar: Scalar, pictures: Pictures, view: View | None) -> bytes:
    view = view or film.view()
    paint = _Camera(film, pictures, view).paint if view else _graph_painter(film, scalar)
    take = film.takes[0]
    stride = math.ceil(take.fps / _MAX_FPS)
    frames = take.frames[::stride]
    # One palette for all frames, or still colours would flicker.
    palette = _palette([paint(frame) for frame in frames[:: math.ceil(len(frames) / _PALETTE_FRAMES)]])
    first, *rest = (_indexed(paint(frame), palette) for frame in frames)
    # A GIF counts in hundredths of a second.
    ends = [10 * round(100 * index * stride / take.fps) for index in range(len(frames) + 1)]
    durations = [end - start for start, end in pairwise(ends)]
    first.save(
        data := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations if rest else durations[0],
        loop=0,
    )
    return data.getvalue()


def _palette(samples: list[Image.Image]) -> Image.Image:
    strip = Image.fromarray(np.concatenate([np.asarray(sample)[::2, ::2] for sample in samples]))
    return strip.quantize(255, Image.Quantize.MEDIANCUT)


def _indexed(picture: Image.Image, palette: Image.Image) -> Image.Image:
    """Pillow finds only roughly the nearest colour, so those that the palette has exactly are set afterwards."""
    indexed = picture.quantize(palette=palette, dither=Image.Dither.NONE)
    known = np.array(palette.getpalette()).reshape(-1, 3) @ _CHANNEL_WEIGHTS
    colors, order = np.asarray(picture) @ _CHANNEL_WEIGHTS, known.argsort()
    nearest = order[np.searchsorted(known[order], colors).clip(max=len(known) - 1)]
    indexed.frombytes(np.where(known[nearest] == colors, nearest, np.asarray(indexed)).astype(np.uint8).tobytes())
    return indexed


class _Camera:
    def __init__(self, film: Film, pictures: Pictures, view: View) -> None:
        x, y, width, height = view
        zoom = _LONG_SIDE / max(width, height)
        self._film, self._pictures = film, pictures
        self._size = tuple(_OVERSAMPLING * max(round(side * zoom), _SHORT_SIDE) for side in (width, height))
        self._zoom = zoom * _OVERSAMPLING
        self._shift = np.array(self._size) / 2 - self._zoom * np.array([x + width / 2, y + height / 2])
        self._font = ImageFont.load_default(11 * _OVERSAMPLING)

    def paint(self, frame: Frame) -> Image.Image:
        background = style.FLOOR if self._film.background is None else _rgb(self._film.background)
        canvas = Image.new("RGB", (self._size[0], self._size[1]), background)
        for node, pose in enumerate(frame.poses):
            if pose is None:
                continue
            corners = pose.corners() * self._zoom + self._shift
            pixels = self._pictures.pixels(pose.image) if pose.image else None
            window = self._window(pose)
            part = canvas.crop(window) if window else canvas
            corners -= window[:2] if window else 0
            if pose.look == "stand-in":
                self._stand_in(part, corners, pose, node)
            else:
                self._picture(part, corners, pose, pixels or Image.new("RGBA", (1, 1), "white"))
            if window:
                canvas.paste(part, window)
        return canvas.reduce(_OVERSAMPLING)

    def _window(self, pose: Pose) -> tuple[int, int, int, int] | None:
        """Its scissor, in the canvas's pixels."""
        if pose.scissor is None:
            return None
        corners = np.reshape(pose.scissor, (2, 2)) * self._zoom + self._shift
        left, top, right, bottom = corners.round().clip(0, self._size).astype(int).ravel().tolist()
        return left, top, max(left, right), max(top, bottom)

    def _picture(self, canvas: Image.Image, corners: Array, pose: Pose, pixels: Image.Image) -> None:
        left, top = np.floor(corners.min(axis=0)).clip(0, canvas.size).astype(int).tolist()
        right, bottom = np.ceil(corners.max(axis=0)).clip(0, canvas.size).astype(int).tolist()
        axes = np.column_stack([(corners[1] - corners[0]) / pixels.width, (corners[3] - corners[0]) / pixels.height])
        area = abs(np.linalg.det(axes))
        if left == right or top == bottom or area < 1e-9:
            return
        inverse = np.linalg.inv(axes)
        coefficients = np.column_stack([inverse, inverse @ ((left, top) - corners[0])]).ravel().tolist()
        # Pixel art stays crisp.
        is_enlarged = area >= (2 * _OVERSAMPLING) ** 2 or pixels.size == (1, 1)
        resampling = Image.Resampling.NEAREST if is_enlarged else Image.Resampling.BILINEAR
        patch = pixels.transform((right - left, bottom - top), Image.Transform.AFFINE, coefficients, resampling)
        patch = ImageChops.multiply(patch, Image.new("RGBA", patch.size, (*_rgb(pose.tint), round(255 * pose.opacity))))
        canvas.paste(patch, (left, top), patch)

    def _stand_in(self, canvas: Image.Image, corners: Array, pose: Pose, node: int) -> None:
        """A box with a line from its middle to its right side, so that turns show."""
        if np.abs(corners).max() > 100 * max(canvas.size):
            return
        color = _rgb(pose.tint) if pose.tint != UNTINTED else ImageColor.getrgb(style.SERIES[node % len(style.SERIES)])
        ink, draw = (*color, round(255 * pose.opacity)), ImageDraw.Draw(canvas, "RGBA")
        draw.polygon(corners.ravel().tolist(), fill=(*color, round(56 * pose.opacity)))
        for line in (corners[[0, 1, 2, 3, 0]], np.array([corners.mean(axis=0), corners[1:3].mean(axis=0)])):
            draw.line(line.ravel().tolist(), fill=ink, width=3, joint="curve")
        name = self._film.caption(node, pose)
        draw.text((corners[:, 0].mean(), corners[:, 1].max() + 6), name, fill=ink, font=self._font, anchor="ma")


def _rgb(color: int) -> tuple[int, ...]:
    return tuple(color.to_bytes(3, "big"))


def _graph_painter(film: Film, scalar: Scalar) -> Painter:
    index = next((index for index, clip in enumerate(film.clips) if clip.tracks), None)
    if index is None:
        raise Error(f"{film.name!r} has nothing to show: no node is seen, and no clip plays")
    with style.needing_matplotlib("a GIF of graphs"):
        from . import figures, panels
    shown = sheet(film.clips[index], scalar)
    graphs = shown.graphs[:_MAX_GRAPHS]
    if len(graphs) < len(shown.graphs):
        warnings.warn(f"{shown.clip._place}: the GIF shows {len(graphs)} of {len(shown.graphs)} tracks", stacklevel=4)
    with figures.styled():
        drawing = panels.draw(shown, None, [graph.track.name for graph in graphs], width=6.4, panel=1.1)
        drawing.figure.savefig(paper := io.BytesIO(), format="png", dpi="figure")
    background = Image.open(paper).convert("RGB")

    def paint(frame: Frame) -> Image.Image:
        canvas = background.copy()
        draw = ImageDraw.Draw(canvas)
        for graph, (time, value) in zip(graphs, frame.playheads[index], strict=False):
            axes = drawing.panels[graph.track.name]
            places = [(min(max(time, shown.start), shown.end), number) for number in numbers(value, graph.levels)]
            for x, y in axes.transData.transform(places).clip(axes.bbox.min, axes.bbox.max).tolist():
                draw.line([x, canvas.height - axes.bbox.y0, x, canvas.height - axes.bbox.y1], fill=style.PLAYHEAD)
                draw.ellipse([x - 4, canvas.height - y - 4, x + 4, canvas.height - y + 4], fill=style.PLAYHEAD)
        return canvas

    return paint
