"""Aseprite's own files: an image for each frame, drawn into a sheet, and a sprite clip for each tag."""

from __future__ import annotations

from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.files import as_text

from .. import progress
from ..allowance import Allowance
from ..sheets import Packer
from ..source import Format, Source
from ..sprites import Frame, Settings
from .chunks import MAGIC, Document
from .draw import Painter
from .tags import OPTIONS, Player, distinct_names, untagged


def is_sprite(file: Path) -> bool:
    """Adobe's swatches and 3ds Max's scenes end in `.ase` too."""
    if file.suffix.lower() != ".ase":
        return True
    try:
        with file.open("rb") as opened:
            return opened.read(6)[4:] == MAGIC
    except OSError:
        return True


def read(source: Source, *, play_subtags: bool = False, **options: object) -> Bank:
    import PIL.Image

    place, settings, allowance = source.place, Settings(source, **options), Allowance(source.place)
    name = as_text(source.path.relative_to(source.root).with_suffix("").as_posix())
    document = Document(source.data, place)
    painter, packer = Painter(document, place), Packer(name)
    frames = [Frame(f"{name}/{index}", frame.seconds) for index, frame in enumerate(document.frames)]

    player = Player(document.tags, settings, allowance, play_subtags)
    tags = document.tags or [untagged(0, len(frames) - 1, place)]
    allowance.take(tracks=len(tags))
    # All are counted before any is built.
    played = {
        f"{name}/{own}": (tag, *player.frames(tag, f"{name}/{own}"))
        for tag, own in zip(tags, distinct_names(tags), strict=True)
    }
    clips = [
        settings.clip(clip, [frames[each] for each in numbers], tag.place, loops=loops)
        for clip, (tag, numbers, loops) in played.items()
    ]

    for index in progress.steps(range(len(frames))):
        pixels, offset = painter.draw(document.frames[index])
        packer.add(frames[index].image, PIL.Image.fromarray(pixels), offset, document.size)
    return Bank(clips, images=packer.images())


FILE = Format("Aseprite", read, suffixes=(".aseprite", ".ase"), options=OPTIONS)
