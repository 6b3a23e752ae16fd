"""Aseprite's sprite sheet data: an image for each frame, and a sprite clip for each tag."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip
from tweenlet._model.files import as_text
from tweenlet._model.images import Image

from .. import progress
from ..allowance import Allowance, check_name
from ..parsing import parse_json
from ..place import Place
from ..source import Format, Option, Source
from ..sprites import Frame, Settings
from .names import sprites_of
from .owners import Sprite, Strip
from .tags import DIRECTIONS, OPTIONS, Player, Tag, distinct_names, untagged

_MAX_LISTED = 10


class _Object(dict[str, Any]):
    """Keeps every pair in order, as the names of frames may repeat."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _is_sheet(root: dict[str, Any]) -> bool:
    """An atlas has the same form, but no tags or durations. A sheet to which `animations` were added is one too."""
    frames, meta = root.get("frames"), root.get("meta")
    if not (isinstance(frames, dict | list) and isinstance(meta, dict)):
        return False
    if root.get("animations") and not meta.get("frameTags"):
        return False
    first = next(iter(frames.values() if isinstance(frames, dict) else frames), None)
    return "frameTags" in meta or (isinstance(first, dict) and "duration" in first)


def sprite_name(file: Path) -> str:
    return re.sub(r"\.(aseprite|ase)$", "", as_text(file.stem), flags=re.IGNORECASE)


def read(source: Source, *, first_frame: int | None = None, play_subtags: bool = False, **options: object) -> Bank:
    place, name = source.place, sprite_name(source.path)
    root = place.members(parse_json(source.data, source.path, members=_Object), "the file")
    listing, meta = root["frames"], root["meta"]
    # The path is often one on the artist's machine; the sheet travels beside its data.
    sheet = PureWindowsPath(place.string(meta.get("image", ""), 'the sheet "image"')).name or None

    images, frames, names = [], [], []
    for index, (key, frame) in enumerate(
        listing.pairs if isinstance(listing, _Object) else ((None, each) for each in listing)
    ):
        here = place.at("frame", index)
        images.append(_image(f"{name}/{index}", sheet, here.members(frame, "a frame"), here))
        if here.number(frame.get("duration"), 'the "duration"') < 1:
            raise here.mismatch(frame["duration"], 'the "duration"', "at least 1 ms")
        frames.append(Frame(images[-1].name, frame["duration"] / 1000))
        names.append(check_name(here.string(frame.get("filename", "") if key is None else key, 'the "filename"'), here))
    if not images:
        raise place.error("the sheet has no frames")

    tags = [
        _tag(tag, index, place)
        for index, tag in enumerate(place.items(meta.get("frameTags", []), 'the tags "frameTags"'))
    ]
    sprites = sprites_of(names, tags, _layers(meta, place), first_frame, place)
    maker = _ClipMaker(frames, Settings(source, **options), play_subtags, place)
    clips: list[TimedClip] = []
    for sprite in progress.steps(sprites):
        if _renumbers_tags(str(meta.get("version"))):
            _restore_numbers(sprite)
        clips += maker.clips(f"{name}/{sprite.title}" if len(sprites) > 1 else name, sprite)

    _tell_of_extras(root, any(len(sprite.strips) > 1 for sprite in sprites), place)
    return Bank(clips, images=images)


def _image(name: str, sheet: str | None, frame: dict[str, Any], place: Place) -> Image:
    def pixels(member: str, parts: str) -> list[int]:
        box = place.members(frame.get(member), f'"{member}"')
        return [place.whole(box.get(part), f'"{part}" of "{member}"') for part in parts]

    if frame.get("rotated"):
        raise place.error(
            "the frame is rotated in its sheet, which Aseprite never does: pack the sheet without rotation"
        )
    x, y, width, height = pixels("frame", "xywh")
    offset = pixels("spriteSourceSize", "xy") if "spriteSourceSize" in frame else (0, 0)
    size = pixels("sourceSize", "wh") if "sourceSize" in frame else ()
    if {"w", "h"} <= frame.get("spriteSourceSize", {}).keys():
        # Inner padding counts in the frame, on each side, and not in the picture.
        inner_width, inner_height = pixels("spriteSourceSize", "wh")
        padding, odd = divmod(width - inner_width, 2)
        if padding > 0 and not odd and height - inner_height == 2 * padding:
            x, y, width, height = x + padding, y + padding, inner_width, inner_height
    with place.blamed():
        return Image(name, (x, y, width, height), sheet=sheet, offset=offset, size=size)


def _tag(tag: object, index: int, place: Place) -> Tag:
    tag = place.at("tag", index).members(tag, "a tag")
    name = check_name(place.at("tag", index).string(tag.get("name"), 'the "name"'), place)
    place = place.at("tag", name)
    direction = place.string(tag.get("direction", "forward"), 'the "direction"')
    if direction not in DIRECTIONS:
        raise place.mismatch(direction, 'the "direction"', f"one of {', '.join(DIRECTIONS)}")
    first, last = place.whole(tag.get("from"), '"from"'), place.whole(tag.get("to"), '"to"')
    return Tag(name, first, last, place, direction, _passes(tag.get("repeat", "0"), place))


def _passes(repeat: object, place: Place) -> int:
    """Aseprite writes the number as text."""
    is_text = isinstance(repeat, str) and re.fullmatch("[0-9]{1,9}", repeat)
    passes = int(str(repeat)) if is_text else place.whole(repeat, '"repeat"')
    if passes < 0:
        raise place.mismatch(repeat, '"repeat"', "0 or more")
    return passes


def _objects(meta: dict[str, Any], member: str) -> list[dict[str, Any]]:
    return [each for each in meta[member] if isinstance(each, dict)] if isinstance(meta.get(member), list) else []


def _layers(meta: dict[str, Any], place: Place) -> list[str]:
    layers = [each for each in _objects(meta, "layers") if isinstance(each.get("name"), str)]
    groups = {str(each.get("group")) for each in layers if "group" in each}
    return [
        place.string(each["name"], "a layer's name")
        for each in layers
        if each["name"] not in groups or "opacity" in each
    ]


def _renumbers_tags(version: str) -> bool:
    """Until 1.2.34 and 1.3-beta15, Aseprite had tags count only the frames that it exported."""
    match = re.match(r"1\.(2\.|3-beta)([0-9]{1,3})", version)
    return match is not None and int(match[2]) < (34 if match[1] == "2." else 15)


def _restore_numbers(sprite: Sprite) -> None:
    """Has tags that count the exported frames count the sprite's. One whose frames were all empty ends before it starts."""
    if len(sprite.strips) == 1 and (strips := sprite.strips.get("", {}).get(None)):
        numbers = sorted(strips[0])
        if len(numbers) <= numbers[-1] and all(0 <= tag.first <= tag.last + 1 <= len(numbers) for tag in sprite.tags):
            for tag in (tag for tag in sprite.tags if not tag.length):
                tag.place.lose("all its frames were empty and left out of the sheet, so it is left out too")
            kept = (tag for tag in sprite.tags if tag.length)
            sprite.tags = [replace(tag, first=numbers[tag.first], last=numbers[tag.last]) for tag in kept]


class _ClipMaker:
    def __init__(self, frames: list[Frame], settings: Settings, play_subtags: bool, place: Place) -> None:
        self._frames, self._settings, self._play_subtags, self._place = frames, settings, play_subtags, place
        self._allowance = Allowance(place)

    def clips(self, name: str, sprite: Sprite) -> Iterator[TimedClip]:
        """One for each tag, and for each layer if there are several."""
        tags = self._tags(sprite)
        self._allowance.take(tracks=len(tags) * len(sprite.strips))
        player = Player(sprite.tags, self._settings, self._allowance, self._play_subtags)
        is_split, end, nth = bool(sprite.split_tags), sprite.last, Counter[str]()
        # With no sign that empty frames were left out, a tag beyond the last frame is of a range that was not exported.
        may_end_empty = is_split or sprite.has_gaps
        # A frame lasts as long in every layer, so one that was left out of a layer may have its time in another.
        times = {} if is_split else self._times([layer[None][0] for layer in sprite.strips.values()])
        for tag, tag_name in zip(tags, distinct_names(tags), strict=True):
            if is_split:
                strips = {layer: _strip_of(tag, nth[tag.name], own) for layer, own in sprite.strips.items()}
                times = self._times(list(strips.values()))
                nth[tag.name] += 1
                if not times:
                    tag.place.warn("none of its frames is in the sheet, so it is left out")
                    continue
            else:
                strips = {layer: own[None][0] for layer, own in sprite.strips.items()}
            is_beyond = not may_end_empty and (tag.first if sprite.is_numbered else tag.last) > end
            if is_beyond or not 0 <= tag.first <= tag.last:
                raise tag.place.error(
                    f"it runs from frame {tag.first} to {tag.last}, but the sheet has frames 0 to {end}: "
                    "export all frames, empty ones too"
                )
            for layer, strip in strips.items():
                clip = f"{name}/{layer}/{tag_name}" if len(strips) > 1 else f"{name}/{tag_name}"
                yield self._clip(clip, tag, *player.frames(tag, clip), strip, times)

    def _tags(self, sprite: Sprite) -> list[Tag]:
        if sprite.tags:
            return sprite.tags
        # A sheet that is split by tags need not list them.
        lasts: dict[str | None, int] = {}
        for name, strips in (item for layer in sprite.strips.values() for item in layer.items()):
            lasts[name] = max(lasts.get(name, 0), *strips[0])
        return [replace(untagged(0, last, self._place), name=name or "default") for name, last in lasts.items()]

    def _times(self, strips: list[Strip]) -> dict[int, float | None]:
        return {number: self._frames[index].seconds for strip in strips for number, index in strip.items()}

    def _clip(
        self, name: str, tag: Tag, numbers: list[int], loops: bool, strip: Strip, times: dict[int, float | None]
    ) -> TimedClip:
        seconds = next((times[number] for number in numbers if number in times), next(iter(times.values())))
        frames = []
        for number in numbers:
            seconds = times.get(number, seconds)
            frames.append(self._frames[strip[number]] if number in strip else Frame("EMPTY", seconds))
        if (unknown := sorted({each for each in numbers if each not in times})) and not self._settings.frame_time(name):
            tag.place.lose(
                f"the sheet leaves out its empty frames, and so how long they last: {_listed(unknown)}. "
                "Each shows nothing for as long as its neighbour; export without Ignore Empty, or give --frame-time a pattern"
            )
        return self._settings.clip(name, frames, tag.place, loops=loops)


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:_MAX_LISTED])) + (", ..." if len(numbers) > _MAX_LISTED else "")


def _strip_of(tag: Tag, nth: int, strips: dict[str | None, list[Strip]]) -> Strip:
    """The frames of a tag in a sheet that is split by tags, by their numbers in the sprite."""
    own = strips.get(tag.name, [])
    return {tag.first + number: index for number, index in own[nth].items()} if nth < len(own) else {}


def _tell_of_extras(root: dict[str, Any], has_layers: bool, place: Place) -> None:
    meta = root["meta"]
    slices, layers = _objects(meta, "slices"), _objects(meta, "layers")
    cels = [cel for layer in layers for cel in _objects(layer, "cels")]
    if any(len(_objects(each, "keys")) > 1 for each in slices):
        place.lose("slices that move are not imported")
    elif slices:
        place.warn("slices are not imported")
    if any(part.get("data") for part in (*_objects(meta, "frameTags"), *layers, *cels)):
        place.warn("the user data of tags, layers and cels is not imported")
    if has_layers and any(cel.get("zIndex") for cel in cels):
        place.lose("cels change the order of the layers with a z-index, which is not imported")
    if root.get("animations"):
        place.lose('its "animations" are not imported, as it has tags')


EXPORT = Format(
    "Aseprite sheets",
    read,
    sniff=_is_sheet,
    options=(
        *OPTIONS,
        Option("first_frame", "the number that an Aseprite sheet's names give to a sprite's first frame", int),
    ),
)
