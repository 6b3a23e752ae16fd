"""TexturePacker's atlases, as PixiJS and Phaser read them: an image for each frame, and a sprite clip for each animation."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.files import as_text, file_in, leaves_folder, read_bytes
from tweenlet._model.images import Image

from . import folder, pictures, progress, sheets, sprites
from .allowance import Allowance, check_name
from .parsing import parse_json
from .place import Place
from .source import Format, Source
from .sprites import Frame, Settings
from .unique import Names

MAX_PACKS = 1000

_EXTENSION = re.compile(r"\.(png|gif|jpe?g|bmp|webp|tga|psd|svg|tiff?)$", re.IGNORECASE)
_USUAL_ANCHORS = ((0.0, 0.0), (0.5, 0.5))


@dataclass(frozen=True)
class _Pack:
    """One JSON file of an atlas."""

    path: Path
    root: dict[str, Any]
    place: Place

    @property
    def meta(self) -> dict[str, Any]:
        return self.place.members(self.root.get("meta", {}), '"meta"')

    def pages(self) -> list[tuple[dict[str, Any], object]]:
        """For each of its pictures, what is said of that, and its frames. Phaser's files list several."""
        if "textures" not in self.root:
            return [(self.meta, self.root.get("frames"))]
        pages = (
            self.place.members(each, "a texture") for each in self.place.items(self.root["textures"], '"textures"')
        )
        return [(page, page.get("frames")) for page in pages]


@dataclass(frozen=True)
class _Entry:
    """A frame. If it `is_turned`, its image has the size that it has upright, and not that in the sheet."""

    image: Image
    is_turned: bool
    seconds: float | None
    anchor: tuple[float, float] | None
    place: Place


def _is_atlas(root: dict[str, Any]) -> bool:
    pages = root.get("textures")
    if isinstance(pages, list) and pages and isinstance(pages[0], dict) and "frames" in pages[0]:
        return True
    return isinstance(root.get("frames"), dict | list) and isinstance(root.get("meta"), dict)


def read(source: Source, **options: object) -> Bank:
    settings, place = Settings(source, **options), source.place
    packs = _packs(source)
    entries: dict[str, _Entry] = {}
    listed = [(pack, list(_entries(pack, entries))) for pack in packs]
    if not entries:
        raise place.error("the atlas has no frames")
    turned = sum(math.prod(entry.image.frame[2:]) for entry in entries.values() if entry.is_turned)
    if turned > sheets.MAX_PIXELS:
        raise place.error(f"the atlas has more than {sheets.MAX_PIXELS:,} pixels in its rotated frames")

    clips, allowance = [], Allowance(place)
    is_listed = any("animations" in pack.root for pack in packs)
    for name, shown, here in _animations(packs) if is_listed else _series(entries):
        allowance.take(tracks=1, keys=len(shown))
        for missing in (each for each in shown if each not in entries):
            raise here.error(f"it shows the frame {missing!r}, which no pack of the atlas has")
        if len({entries[each].anchor for each in shown} - {None}) > 1:
            here.lose("the anchor moves from frame to frame, which is not imported")
        clips.append(settings.clip(name, [Frame(each, entries[each].seconds) for each in shown], here))

    if any(entry.anchor not in (None, *_USUAL_ANCHORS) for entry in entries.values()):
        place.warn("the frames' anchors are not imported: set those of the nodes that show them")
    source.pictures |= {entry.image._file for entry in entries.values() if entry.is_turned and entry.image._file}
    upright = {image.name: image for pack, own in progress.steps(listed) for image in _upright(pack, own)}
    return Bank(clips, images=[upright.get(name, entry.image) for name, entry in entries.items()])


def _packs(source: Source) -> list[_Pack]:
    """The file and all that it leads to, in an order that is the same whichever is given."""
    packs = [_Pack(source.path, source.place.members(source.json, "the file"), source.place)]
    source.includes.add(os.path.realpath(source.path))
    seen: set[tuple[Path, str]] = set()
    for pack in packs:
        folder_of_pack = pack.path.parent
        names = pack.place.items(pack.meta.get("related_multi_packs", []), '"related_multi_packs"')
        if max(len(names) + 1, len(packs)) > MAX_PACKS:
            raise source.place.error(f"the atlas has more than {MAX_PACKS:,} packs")
        for name in (pack.place.string(each, "the name of a related pack") for each in names):
            if (folder_of_pack, name) not in seen:
                seen.add((folder_of_pack, name))
                packs += _related(pack, name, source.includes)
    return sorted(packs, key=lambda pack: folder.naturally(pack.path))


def _related(pack: _Pack, name: str, known: set[str]) -> Iterator[_Pack]:
    """The pack of that name, unless its real path is `known`, to which that is added."""
    if leaves_folder(name):
        raise pack.place.error(f"the related pack {name!r} is outside the atlas's folder")
    path = file_in(pack.path.parent, name)
    if not os.path.isfile(path):
        pack.place.lose(f"the related pack {name!r} is not there, so its frames and animations are left out")
    elif os.path.realpath(path) not in known:
        known.add(os.path.realpath(path))
        place = Place(str(path), pack.place.warnings)
        yield _Pack(path, place.members(parse_json(read_bytes(path), path), "the file"), place)


def _entries(pack: _Pack, known: dict[str, _Entry]) -> Iterator[_Entry]:
    """The pack's frames, which are also added to `known`."""
    place = pack.place
    for about, frames in pack.pages():
        pairs = _named(frames, place)
        sprites.check_count(len(known) + len(pairs), place)
        sheet, file = _picture(pack, place.string(about.get("image", ""), 'the sheet "image"'))
        if not re.fullmatch(r"1(\.0*)?", str(about.get("scale") or 1)):
            place.warn("its scale is not 1, and sizes stay in the sheet's pixels: scale the nodes that show it")
        for index, (name, frame) in enumerate(pairs):
            frame = place.at("frame", index).members(frame, "a frame")
            name = place.at("frame", index).string(frame.get("filename") if name is None else name, 'the "filename"')
            entry = _entry(check_name(name, place), sheet, frame, place.at("frame", name))
            vars(entry.image)["_file"] = file
            if known.setdefault(name, entry) is not entry:
                raise entry.place.error("another frame of the atlas has this name")
            if "vertices" in frame:
                place.warn("polygons are not imported, so a frame may show parts of others: pack with rectangles")
            if "borders" in frame or "scale9Borders" in frame:
                place.warn("nine-slice borders are not imported")
            yield entry


def _named(frames: object, place: Place) -> list[tuple[str | None, object]]:
    """A hash names its frames, and those of an array name themselves."""
    return (
        list(frames.items()) if isinstance(frames, dict) else [(None, each) for each in place.items(frames, '"frames"')]
    )


def _picture(pack: _Pack, name: str) -> tuple[str | None, Path | None]:
    """The sheet's name and file. A path that leads out of the folder is one on the artist's machine."""
    parts = PureWindowsPath(name).parts[-1 if leaves_folder(name) else 0 :]
    file = file_in(pack.path.parent, "/".join(parts))
    return "/".join(parts) or None, file if not leaves_folder("/".join(parts)) and os.path.isfile(file) else None


def _entry(name: str, sheet: str | None, frame: dict[str, Any], place: Place) -> _Entry:
    def numbers(member: str, parts: str) -> list[float]:
        box = place.members(frame.get(member), f'"{member}"')
        return [place.number(box.get(part), f'"{part}" of "{member}"') for part in parts]

    def pixels(member: str, parts: str) -> list[int]:
        return [math.floor(each) for each in numbers(member, parts)]

    is_trimmed = frame.get("trimmed") is not False
    offset = pixels("spriteSourceSize", "xy") if is_trimmed and "spriteSourceSize" in frame else (0, 0)
    size = pixels("sourceSize", "wh") if is_trimmed and "sourceSize" in frame else ()
    with place.blamed():
        image = Image(name, pixels("frame", "xywh"), sheet=sheet, offset=offset, size=size)
    anchor = next((numbers(member, "xy") for member in ("anchor", "pivot") if member in frame), None)
    seconds = max(place.number(frame.get("duration", 0.0), 'the "duration"'), 0) / 1000
    return _Entry(image, bool(frame.get("rotated")), seconds or None, (anchor[0], anchor[1]) if anchor else None, place)


def _animations(packs: list[_Pack]) -> Iterator[tuple[str, list[str], Place]]:
    """Each pack may repeat those of the others."""
    names, seen = Names(), set()
    for pack in packs:
        for wanted, frames in pack.place.members(pack.root.get("animations") or {}, '"animations"').items():
            here = pack.place.at("animation", pack.place.string(wanted, "an animation's name"))
            sprites.check_length(len(here.items(frames, "its frames")), here)
            shown = [here.string(each, "a frame's name") for each in frames]
            if not shown:
                here.warn("it has no frames, and is left out")
            elif (wanted, *shown) not in seen:
                seen.add((wanted, *shown))
                if (name := names.claim(wanted, here)) != wanted:
                    here.warn(f"another pack has a different animation of this name, so this one is called {name!r}")
                yield name, shown, here


def _series(entries: dict[str, _Entry]) -> Iterator[tuple[str, list[str], Place]]:
    """Frames whose names differ only in a last number, as `run_01.png` and `run_02.png` do."""
    series: dict[str, list[tuple[int, str]]] = {}
    for name in entries:
        bare = _EXTENSION.sub("", name)
        stem = bare.rstrip("0123456789")
        if stem != bare:
            series.setdefault(stem, []).append((int(bare[len(stem) :]), name))
    names = Names()
    for stem, numbered in series.items():
        if len(numbered) > 1:
            place = entries[numbered[0][1]].place
            yield names.claim(stem.rstrip(" _-./") or "default", place), [name for _, name in sorted(numbered)], place


def _upright(pack: _Pack, entries: list[_Entry]) -> list[Image]:
    """The frames that were packed a quarter turn clockwise, turned back into a sheet of their own."""
    from PIL.Image import Transpose

    packer, file, picture = sheets.Packer(as_text(pack.path.stem)), None, None
    turned = [entry for entry in entries if entry.is_turned]
    for entry in progress.steps(turned):
        image, place = entry.image, entry.place
        if image._file is None:
            wanted = f"its picture {image.sheet!r} is not there" if image.sheet else "the atlas names no picture"
            raise place.error(f"the frame is rotated in its sheet, and cannot be turned upright, as {wanted}")
        if picture is None or image._file != file:
            file = image._file
            picture = pictures.pixels_of(read_bytes(file), Place(str(file), place.warnings))
        x, y, width, height = image.frame
        if x + height > picture.width or y + width > picture.height:
            raise place.error(
                f"the rotated frame lies outside its picture of {picture.width} by {picture.height} pixels"
            )
        pixels = picture.crop((x, y, x + height, y + width)).transpose(Transpose.ROTATE_90)
        packer.add(image.name, pixels, (image.offset[0], image.offset[1]), (image.size[0], image.size[1]))
    with pack.place.blamed():
        return packer.images()


FORMAT = Format("TexturePacker and PixiJS atlases", read, sniff=_is_atlas, options=sprites.OPTIONS)
