"""Animated GIF, PNG and WebP pictures: an image for each frame, and one sprite clip. Pillow decodes them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip
from tweenlet._model.files import as_text
from tweenlet._model.images import Image
from tweenlet._model.limits import MAX_FRAMES
from tweenlet._native import LONGEST

from . import pictures, progress, sheets, sprites
from .allowance import Allowance
from .place import Place
from .source import Format, Source
from .sprites import Frame, Settings

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

_FRAME_CHUNKS = ((b"\x89PNG", b"acTL"), (b"RIFF", b"ANMF"))
_CLEAR = (0, 0, 0, 0)
# One clear pixel, with a palette of its own.
_BLANK_GIF_FRAME = bytes.fromhex("21f9040100000000 2c0000000001000100 80 ff0000000000 0202440100")


def read(source: Source, **settings: object) -> Bank:
    name, place, chosen = source.stem, source.place, Settings(source, **settings)
    if animation := Animation.of(source.data, place):
        images, clip = animation.imported(name, f"{name}/default", chosen, Allowance(place))
        return Bank([clip], images=images)
    still = pictures.measure(source.path, as_text(source.path.name), place)
    return Bank([chosen.clip(f"{name}/default", [Frame(still.name)], place)], images=[still])


class Animation:
    """A picture of several frames, of which none has been decoded yet."""

    def __init__(self, data: bytes, picture: Any, place: Place) -> None:
        self._data, self._picture, self._place = data, picture, place
        # An APNG may start with a picture for viewers that cannot play it.
        self._first = int(getattr(picture, "default_image", False))
        self.count: int = picture.n_frames - self._first
        sprites.check_count(self.count, place)
        sheets.check_size(picture.width, picture.height, self.count, place)

    @classmethod
    def of(cls, data: bytes, place: Place) -> Animation | None:
        """None for a still picture."""
        is_gif = data.startswith(b"GIF8")
        if not (is_gif or any(data.startswith(magic) and chunk in data for magic, chunk in _FRAME_CHUNKS)):
            return None
        # Counting a GIF's frames takes long if there are millions. Each follows the end of a block.
        if is_gif and data.count(b"\0,") > 10 * sprites.MAX_IMAGES:
            raise place.error(f"the file has more than {sprites.MAX_IMAGES:,} frames")
        with pictures.decoding(place, needs_frames=True):
            picture = pictures.opened(data)
            return cls(data, picture, place) if getattr(picture, "is_animated", False) else None

    def imported(self, name: str, clip: str, settings: Settings, allowance: Allowance) -> tuple[list[Image], TimedClip]:
        packer, frames, place = sheets.Packer(name), [], self._place
        passes = self._passes()
        # Browsers take a GIF's shortest delay for none.
        too_short = 10 if self._picture.format == "GIF" else 0
        with pictures.decoding(place, needs_frames=True):
            for index, (pixels, delay) in zip(progress.steps(range(self.count)), self._frames(), strict=True):
                packer.add(f"{name}/{index}", pixels)
                frames.append(Frame(f"{name}/{index}", delay / 1000 if delay > too_short else None))

        if not passes or settings.loops(clip, False):
            passes, loops = 1, not passes
        else:
            seconds = sum(settings.frame_time(clip) or frame.seconds or sprites.FRAME_TIME for frame in frames)
            loops = passes > 1 and (passes * len(frames) > MAX_FRAMES or passes * seconds > LONGEST)
            if loops and settings.loops(clip, True):
                place.lose(f"it plays {passes:,} times, which is more than a clip can hold, so it loops without end")
            passes = 1 if loops else passes
        allowance.take(keys=passes * len(frames))
        return packer.images(), settings.clip(clip, frames * passes, place, loops=loops)

    def _passes(self) -> int:
        """How often it plays, or 0 for ever. A GIF counts only the passes after the first."""
        count: int | None = self._picture.info.get("loop")
        return 1 if count is None else count + (count > 0 and self._picture.format == "GIF")

    def _frames(self) -> Iterator[tuple[Pixels, float]]:
        """Each frame as it is seen, and its milliseconds."""
        return {"GIF": self._gif_frames, "PNG": self._png_frames}.get(self._picture.format, self._webp_frames)()

    def _webp_frames(self) -> Iterator[tuple[Pixels, float]]:
        for index in range(self.count):
            self._picture.seek(index)
            yield self._picture.convert("RGBA"), self._picture.info["duration"]

    def _gif_frames(self) -> Iterator[tuple[Pixels, float]]:
        """Pillow has no transparency at all unless the first frame has some, so two blank frames go first."""
        flags = self._data[10]
        start = 13 + (3 << (flags & 7) + 1 if flags & 0x80 else 0)
        picture = pictures.opened(self._data[:start] + 2 * _BLANK_GIF_FRAME + self._data[start:])
        picture.seek(1)
        for index in range(self.count):
            # As in browsers, the background is clear, and a frame does not inherit the way that it is disposed of.
            picture.info["transparency"], picture.disposal_method = 0, 0
            picture.seek(2 + index)
            sheets.check_size(picture.width, picture.height, self.count, self._place)
            yield picture.crop((0, 0, *self._picture.size)), picture.info.get("duration", 0)

    def _png_frames(self) -> Iterator[tuple[Pixels, float]]:
        """Pillow's own blending gets the alpha of translucent pixels wrong, so it only decodes them."""
        import PIL.Image
        from PIL.PngImagePlugin import Blend, Disposal

        picture, canvas = self._picture, PIL.Image.new("RGBA", self._picture.size)
        for index in range(self.count):
            picture.seek(self._first + index)
            box, blend, disposal, delay = (picture.info[each] for each in ("bbox", "blend", "disposal", "duration"))
            picture.blend_op = Blend.OP_SOURCE
            piece, before = pictures.as_rgba(picture.crop(box)), canvas.crop(box)
            canvas.paste(PIL.Image.alpha_composite(before, piece) if blend == Blend.OP_OVER else piece, box)
            yield canvas, delay
            if disposal != Disposal.OP_NONE:
                canvas.paste(before if disposal == Disposal.OP_PREVIOUS else _CLEAR, box)


FORMAT = Format("animated pictures", read, suffixes=(".gif", ".png", ".apng", ".webp"), options=sprites.OPTIONS)
