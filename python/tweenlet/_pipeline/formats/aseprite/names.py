"""Which sprite, layer and frame each picture of an Aseprite sheet shows.

A sheet lists the frames of all its sprites and layers in one row, and only their names tell them apart. By default those
are `TITLE (LAYER) #TAG FRAME.EXTENSION`, with a layer, a tag and a frame only if the export needs them.
"""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from ..place import Place
from .owners import SEPARATORS, Sprite, Strip, share_out
from .tags import Tag

_EXTENSION = re.compile(r"\.(aseprite|ase|png|gif|webp|bmp|jpe?g|tga|flc|fli|qoi)$", re.IGNORECASE)
_NATIVE = (".aseprite", ".ase")
_DIGITS = "0123456789"


@dataclass(frozen=True)
class _Label:
    title: str
    layer: str = ""
    tag: str | None = None


def sprites_of(
    names: list[str], tags: list[Tag], layers: list[str], first_frame: int | None, place: Place
) -> list[Sprite]:
    """`layers` are the sheet's layers that hold pictures, if it lists them."""
    parsed = _by_default_names(names, tags, layers)
    is_default = parsed is not None
    parsed = parsed or _by_other_names(names, tags, layers, place)
    if parsed is None:
        return [Sprite("", {"": {None: [{index: index for index in range(len(names))}]}}, tags)]
    if first_frame is None:
        first_frame = _first_number(parsed, tags, is_default and names[0].lower().endswith(_NATIVE), place)
    if (lowest := min(number for _, number in parsed)) < first_frame:
        raise place.error(f"--first-frame is {first_frame}, but a frame's name has the number {lowest}")
    sprites = _grouped([(label, number - first_frame) for label, number in parsed], tags)
    share_out(tags, sprites, place)
    return sprites


def _without_number(name: str) -> tuple[str, int | None]:
    stem = name.rstrip(_DIGITS)
    return (stem, int(name[len(stem) :])) if 0 < len(name) - len(stem) <= 9 else (name, None)


def _by_default_names(names: list[str], tags: list[Tag], layers: list[str]) -> list[tuple[_Label, int]] | None:
    tag_names, layer_names = {tag.name for tag in tags}, set(layers)
    parsed = []
    for name in names:
        rest, count = _EXTENSION.subn("", name)
        stem, number = _without_number(rest)
        if not count or (number is not None and not stem.endswith(" ") and not name.lower().endswith(_NATIVE)):
            return None
        has_number = number is not None and stem.endswith(" ")
        # A tag's name may end in a number too.
        before, tag = _cut(rest, " #", "", tag_names if has_number else tag_names or None)
        if tag is None and has_number:
            before, tag = _cut(stem[:-1], " #", "", tag_names or None)
            parsed.append((_Label(before, tag=tag), number or 0))
        else:
            parsed.append((_Label(before, tag=tag), 0))
    cuts = [_cut(label.title, " (", ")", layer_names or None) for label, _ in parsed]
    # Otherwise the brackets are part of a title.
    if all(layer for _, layer in cuts):
        parsed = [
            (_Label(title, layer or "", label.tag), number)
            for (title, layer), (label, number) in zip(cuts, parsed, strict=True)
        ]
    # Frames that are named in another way, or single pictures that were packed together.
    is_lone = len(names) > 1 and not any(number or label.layer or label.tag for label, number in parsed)
    if is_lone and (not tags or any(tag.last for tag in tags)):
        return None
    return parsed


def _cut(text: str, opening: str, closing: str, known: set[str] | None) -> tuple[str, str | None]:
    """The text before a last part such as ` (hat)`, and the name in that part if it is a known one."""
    at = text.find(opening) if text.endswith(closing) else -1
    while at >= 0:
        name = text[at + len(opening) : len(text) - len(closing)]
        if known is None or name in known:
            return text[:at], name
        at = text.find(opening, at + 1)
    return text, None


def _by_other_names(
    names: list[str], tags: list[Tag], layers: list[str], place: Place
) -> list[tuple[_Label, int]] | None:
    """Names of the artist's own format, which end in a number. None if they say no more than the file's order."""
    runs: list[tuple[str, list[int]]] = []
    numbered = [_without_number(_EXTENSION.sub("", name)) for name in names]
    for stem, number in numbered:
        if number is None:
            return None
        if not runs or runs[-1][0] != stem or runs[-1][1][-1] >= number:
            runs.append((stem, []))
        runs[-1][1].append(number)
    stems = [stem.strip(SEPARATORS) for stem, _ in runs]
    if len(runs) == 1:
        return [(_Label(""), number) for number in runs[0][1]]
    if len(runs) == len(tags) and all(
        tag.name in stem and len(numbers) == tag.length for tag, (stem, numbers) in zip(tags, runs, strict=True)
    ):
        return [(_Label("", tag=tag.name), number) for tag in tags for number in range(tag.length)]

    start, longest = min(numbers[0] for _, numbers in runs), max(numbers[-1] for _, numbers in runs)
    is_alike = len(set(stems)) == 1
    if len(runs) == len(layers) and (
        all(layer in stem for layer, stem in zip(layers, stems, strict=True))
        or (is_alike and all(numbers[0] == start for _, numbers in runs))
    ):
        labels = [_Label("", layer) for layer in layers]
    elif tags and all(numbers[0] == start for _, numbers in runs) and max(tag.last for tag in tags) <= longest - start:
        labels = [_Label(stem) for stem in stems]
    else:
        if is_alike:
            place.warn(
                "the frames are taken in the file's order, which is not that of their numbers: was the JSON sorted?"
            )
        return None
    return [(label, number) for label, (_, numbers) in zip(labels, runs, strict=True) for number in numbers]


def _first_number(parsed: list[tuple[_Label, int]], tags: list[Tag], is_default: bool, place: Place) -> int:
    """Names that start at 1 may count from there, or the sprite may start with an empty frame that was left out."""
    numbers = {number for _, number in parsed}
    lowest, highest = min(numbers), max(numbers)
    reach, has_gaps = max((tag.last for tag in tags), default=0), len(numbers) <= highest - lowest
    if lowest == 0 or highest - lowest < reach <= highest or (is_default and has_gaps):
        return 0
    # The title of a sprite of one frame may end in a number.
    if len(parsed) == 1 or not (is_default or (has_gaps and tags)):
        return lowest
    doubt = (
        f"the frames' names start at {lowest}: give --first-frame 0 if empty frames before that were left out, "
        f"or --first-frame {lowest} if the names count from there"
    )
    if tags and reach > highest:
        return 0
    if tags:
        raise place.error(doubt)
    place.lose(doubt)
    return lowest


def _grouped(parsed: list[tuple[_Label, int]], tags: list[Tag]) -> list[Sprite]:
    """A name that comes again is of a second tag, layer or sprite that is called like the first."""
    namesakes = Counter(tag.name for tag in tags)
    strips: dict[_Label, list[Strip]] = {}
    for index, (label, number) in enumerate(parsed):
        own = strips.setdefault(label, [{}])
        own += [{}] if number in own[-1] else []
        own[-1][number] = index
    sprites: dict[str, Sprite] = {}
    for label, own in strips.items():
        for nth, strip in enumerate(own):
            is_plain = not nth or (label.tag is not None and namesakes[label.tag] > 1)
            again = "" if is_plain else f"#{nth + 1}"
            title, layer = (label.title, label.layer + again) if label.layer else (label.title + again, "")
            sprite = sprites.setdefault(title, Sprite(title, is_numbered=True))
            sprite.strips.setdefault(layer, {}).setdefault(label.tag, []).append(strip)
    return list(sprites.values())
