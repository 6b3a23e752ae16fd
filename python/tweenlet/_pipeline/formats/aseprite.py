"""Aseprite's sprite sheet data: an image for each frame, and a sprite clip for each tag."""

from __future__ import annotations

import re
from pathlib import PureWindowsPath
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip
from tweenlet._model.files import parse_json
from tweenlet._model.images import Image
from tweenlet._model.keys import Direction

from .place import Place
from .source import Format, Source
from .timed import Allowance, Names

_DIRECTIONS: dict[str, Direction] = {
    "forward": "forward",
    "reverse": "reverse",
    "pingpong": "ping_pong",
    "pingpong_reverse": "ping_pong_reverse",
}
_UNTAGGED = "default"


class _Object(dict[str, Any]):
    """Keeps every value in order, as the names of frames may repeat."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.in_order = [value for _, value in pairs]


def _is_sheet(root: dict[str, Any]) -> bool:
    return isinstance(root.get("frames"), dict | list) and isinstance(root.get("meta"), dict)


def read(source: Source) -> Bank:
    place = source.place
    root = place.members(parse_json(source.data, source.path, members=_Object), "the file")
    frames, meta = root["frames"], root["meta"]
    sprite = re.sub(r"\.(aseprite|ase)$", "", source.stem, flags=re.IGNORECASE)
    # The path is often one on the artist's machine; the sheet travels beside its data.
    sheet = PureWindowsPath(place.string(meta.get("image", ""), 'the sheet "image"')).name or None

    images, times = [], []
    for index, frame in enumerate(frames.in_order if isinstance(frames, _Object) else frames):
        here = place.at("frame", index)
        images.append(_image(f"{sprite}/{index}", sheet, here.members(frame, "a frame"), here))
        times.append(here.number(frame.get("duration"), 'the "duration"') / 1000)
        if times[-1] < 0.001:
            raise here.mismatch(frame["duration"], 'the "duration"', "at least 1 ms")
    if not images:
        raise place.error("the sheet has no frames")

    clips, names, allowance = [], Names(), Allowance(place)
    tags = place.items(meta.get("frameTags", []), 'the tags "frameTags"')
    for index, tag in enumerate(tags or [{"name": _UNTAGGED, "from": 0.0, "to": len(images) - 1.0}]):
        tag = place.at("tag", index).members(tag, "a tag")
        wanted = place.at("tag", index).string(tag.get("name"), 'the "name"')
        name, here = names.claim(wanted, place), place.at("tag", wanted)
        if name != wanted:
            here.warn(f"an earlier tag has this name, so this one is called {name!r}")
        clips.append(_clip(f"{sprite}/{name}", tag, images, times, allowance, here))

    _warn_of_extras(meta, place)
    if isinstance(frames, dict) and _seem_resorted(list(frames)):
        place.warn("the frames are taken in the file's order, which is not that of their numbers: was the JSON sorted?")
    return Bank(clips, images=images)


def _image(name: str, sheet: str | None, frame: dict[str, Any], place: Place) -> Image:
    def pixels(member: str, parts: str) -> list[int]:
        box = place.members(frame.get(member), f'"{member}"')
        return [place.whole(box.get(part), f'"{part}" of "{member}"') for part in parts]

    if frame.get("rotated"):
        raise place.error("the frame is rotated in its sheet, which a bank cannot say: pack the sheet without rotation")
    offset = pixels("spriteSourceSize", "xy") if "spriteSourceSize" in frame else (0, 0)
    size = pixels("sourceSize", "wh") if "sourceSize" in frame else ()
    with place.blamed():
        return Image(name, pixels("frame", "xywh"), sheet=sheet, offset=offset, size=size)


def _clip(
    name: str, tag: dict[str, Any], images: list[Image], times: list[float], allowance: Allowance, place: Place
) -> TimedClip:
    first, last = place.whole(tag.get("from"), '"from"'), place.whole(tag.get("to"), '"to"')
    if not 0 <= first <= last < len(images):
        raise place.error(
            f"it runs from frame {first} to {last}, but the sheet has frames 0 to {len(images) - 1}: "
            "export all frames, empty ones too"
        )
    direction = _DIRECTIONS.get(place.string(tag.get("direction", "forward"), 'the "direction"'))
    if direction is None:
        raise place.mismatch(tag["direction"], 'the "direction"', f"one of {', '.join(_DIRECTIONS)}")
    passes, frames = _passes(tag.get("repeat", "0"), place), list(range(first, last + 1))
    allowance.take(keys=max(passes, 1) * len(frames))
    if passes:
        frames, direction = _written_out(frames, direction, passes), "forward"
    shown, durations = [images[frame].name for frame in frames], [times[frame] for frame in frames]
    with place.blamed():
        return place.mark(TimedClip.from_frames(name, shown, durations, direction=direction, loops=not passes))


def _passes(repeat: object, place: Place) -> int:
    """How many one-way passes a tag makes, or 0 for endless. Aseprite writes the number as text."""
    passes = (
        int(repeat)
        if isinstance(repeat, str) and re.fullmatch("[0-9]{1,9}", repeat)
        else place.whole(repeat, '"repeat"')
    )
    if passes < 0:
        raise place.mismatch(repeat, '"repeat"', "0 or more")
    return passes


def _written_out(frames: list[int], direction: str, passes: int) -> list[int]:
    """All passes of a tag that ends. Where a ping-pong turns, the frame is shown once."""
    frames = frames[::-1] if direction.endswith("reverse") else frames
    if not direction.startswith("ping_pong") or len(frames) == 1:
        return frames * passes
    legs = (frames[1:], frames[-2::-1])
    return [frames[0], *(frame for index in range(passes) for frame in legs[index % 2])]


def _seem_resorted(names: list[str]) -> bool:
    """Whether the names differ only in a number, which does not rise."""
    parts = [re.split("([0-9]{1,9})(?=[^0-9]*$)", name) for name in names]
    if any(len(each) != 3 or each[::2] != parts[0][::2] for each in parts):
        return False
    numbers = [int(each[1]) for each in parts]
    return numbers != sorted(numbers)


def _warn_of_extras(meta: dict[str, Any], place: Place) -> None:
    if meta.get("slices"):
        place.warn("slices are not imported")
    parts = [part for name in ("frameTags", "layers") if isinstance(meta.get(name), list) for part in meta[name]]
    if any(isinstance(part, dict) and (part.get("data") or part.get("cels")) for part in parts):
        place.warn("the user data of tags, layers and cels is not imported")


FORMAT = Format("Aseprite", read, sniff=_is_sheet)
