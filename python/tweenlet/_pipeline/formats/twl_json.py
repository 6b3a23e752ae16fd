"""Reading `.twl.json`, the editable twin of a bank. `twl.schema.json` describes it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, get_args

from tweenlet._model import limits
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.images import Image
from tweenlet._model.keys import Action, Bezier, Hermite, Key, PhysicsKey, Scalar, Value, ValueKind
from tweenlet._model.prefabs import PAIRS, PROPERTIES, SWITCHES, Prefab, PrefabNode, tint_properties
from tweenlet._model.rigs import PARTS, Joint, Rig, Skin

from .. import editions
from .parsing import parse_json, without_strings
from .place import Place
from .source import Format, Source

NEWEST = 2

COMMENT = "//"

# More than our own writer can fit in a file of the largest size, so that all that it has written opens.
_MAX_KEYS = 4_000_000
_MAX_CLIPS = 750_000
_MAX_VALUES = 23_000_000
# No command takes a bank with more nodes.
_MAX_PARTS = 2_000_000
# The start of a list of numbers that is in a list of such, and likewise of an object.
_KEY = re.compile(rb"(?:\[|\]\s*,)\s*\[\s*[-0-9]")
_PART = re.compile(rb"(?:\[|\}\s*,)\s*\{")
_CLIP = re.compile(r'"(?:tracks|frames)"\s*:')
_MAX_FRAMES = 500_000
_LONGEST_LISTS = dict.fromkeys(("tracks", "labels", "cues"), limits.MAX_COUNT) | {"frames": limits.MAX_FRAMES}
_Reader = Callable[[Place, Any, str], Any]


class _Object(dict[str, Any]):
    """Remembers the names that it was given twice. JSON would let the last win in silence."""

    __slots__ = ("repeated",)

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        if len(self) < len(pairs):
            self.repeated = [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]


def read(source: Source) -> Bank:
    place = source.place
    _refuse_too_much(source)
    root = parse_json(source.data, source.path, members=_Object, most_values=_MAX_VALUES)
    version = place.whole(place.members(root, "the file").get("tweenlet"), 'the format\'s version, "tweenlet": 1,')
    if not 1 <= version <= NEWEST:
        raise place.error(f"the file is in version {version} of the format, and this Tweenlet reads 1 to {NEWEST}")
    # Compact tracks name their rigs, wherever in the file those are.
    every = _parts("rig", _rig)(place, place.members(root, "the file").get("rigs", []), '"rigs"')
    rigs = {rig.name: rig for rig in every}
    readers = {
        "$schema": Place.string,
        "tweenlet": Place.whole,
        "scalar": _choice(*get_args(Scalar)),
        "strings": _list_of(Place.string),
        "images": _parts("image", _image),
        "clips": _parts("clip", partial(_clip, rigs=rigs)),
        "prefabs": _parts("prefab", _prefab),
        "rigs": lambda *_: every,
    }
    _refuse_long_lists(place, place.members(root, "the file").get("clips"))
    fields = _fields(place, root, "a bank", readers)
    with place.blamed():
        bank = Bank(**{name: value for name, value in fields.items() if name not in ("$schema", "tweenlet")})
    # Numbers that were fixed by hand stay so, even if they would be the same as yet.
    bank._first_strings, bank._document = fields.get("strings", ()), source.data
    editions.begin(bank)
    return bank


def _refuse_too_much(source: Source) -> None:
    """Counts in the text, as parsing it takes much of the time and memory."""

    def require(most: int, things: str, bracket: bytes, find: Callable[[], Iterator[object]]) -> None:
        if source.data.count(bracket) > most and any(islice(find(), most, None)):
            raise source.place.error(f"the file has more than {most:,} {things}")

    require(_MAX_KEYS, "keys", b"[", lambda: _KEY.finditer(without_strings(source.text)))
    require(_MAX_CLIPS, "clips", b"{", lambda: _CLIP.finditer(source.text))
    require(_MAX_PARTS, "clips, images, prefabs and nodes", b"{", lambda: _PART.finditer(without_strings(source.text)))


def _refuse_long_lists(within: Place, clips: object) -> None:
    """What no bank could hold is refused before any clip is built. Other faults are left for their readers."""
    frames = 0
    for index, clip in enumerate(clips if isinstance(clips, list) else ()):
        members = clip if isinstance(clip, dict) else {}
        counts = {name: len(items) for name, items in members.items() if isinstance(items, list | dict)}
        for name, most in _LONGEST_LISTS.items():
            if counts.get(name, 0) > most:
                place = within.at("clip", members["name"] if isinstance(members.get("name"), str) else index)
                raise place.error(limits.too_many(counts[name], name, most))
        if (frames := frames + counts.get("frames", 0)) > _MAX_FRAMES:
            raise within.error(f"the file has more than {_MAX_FRAMES:,} frames")


def _members(place: Place, value: object, what: str) -> dict[str, Any]:
    members = place.members(value, what)
    if repeated := [name for name in getattr(members, "repeated", ()) if name != COMMENT]:
        raise place.error(f"{what} has {repeated[0]!r} twice")
    return members


def _fields(place: Place, value: object, what: str, readers: dict[str, _Reader], *needed: str) -> dict[str, Any]:
    """An object's members, each as its reader takes it."""
    members = {name: member for name, member in _members(place, value, what).items() if name != COMMENT}
    for name in members:
        if name not in readers:
            raise place.error(f"{what} has no {name!r}; there are: {', '.join(readers)}")
    return {name: readers[name](place, members.get(name), f'"{name}"') for name in dict.fromkeys([*needed, *members])}


def _choice(*choices: str) -> _Reader:
    def read(place: Place, value: object, what: str) -> object:
        if value not in choices:
            raise place.mismatch(value, what, f"one of {', '.join(choices)}")
        return value

    return read


def _list_of(read: _Reader, count: int | None = None) -> _Reader:
    def read_all(place: Place, value: object, what: str) -> tuple[Any, ...]:
        items = place.items(value, what)
        if count not in (None, len(items)):
            raise place.mismatch(value, what, f"a list of {count}")
        return tuple(read(place, item, f"each of {what}") for item in items)

    return read_all


def _parts(noun: str, read: Callable[[Place, Any], object]) -> _Reader:
    """Reads a list of things, whose place is their name or else their index."""

    def read_all(place: Place, value: object, what: str) -> list[object]:
        parts = place.items(value, what)
        names = (part.get("name") if isinstance(part, dict) else None for part in parts)
        places = (place.at(noun, name if isinstance(name, str) else index) for index, name in enumerate(names))
        return list(map(read, places, parts))

    return read_all


_numbers = _list_of(Place.number)
_pixels = _list_of(Place.whole)


def _image(place: Place, value: object) -> Image:
    readers = {"name": Place.string, "frame": _pixels, "sheet": Place.string, "offset": _pixels, "size": _pixels}
    fields = _fields(place, value, "an image", readers, "name", "frame")
    with place.blamed():
        return Image(**fields)


def _rig(place: Place, value: object) -> Rig:
    def joint(place: Place, value: object) -> Joint:
        readers = {"name": Place.string, "parent": Place.string, **dict.fromkeys((*PARTS, "morph_weights"), _numbers)}
        fields = _fields(place, value, "a joint", readers, "name")
        with place.blamed():
            return Joint(**fields)

    def skin(place: Place, value: object) -> Skin:
        readers = {"joints": _list_of(Place.string), "inverse_binds": _list_of(_list_of(Place.number, 12))}
        fields = _fields(place, value, "a skin", readers, *readers)
        with place.blamed():
            return Skin(**fields)

    readers = {"name": Place.string, "skeleton": _parts("joint", joint), "skins": _parts("skin", skin)}
    fields = _fields(place, value, "a rig", readers, "name", "skeleton")
    with place.blamed():
        return place.mark(Rig(**fields))


def _clip(place: Place, value: object, rigs: dict[str, Rig]) -> Clip:
    kinds = _choice("timed", "physics", "sprite")
    kind = kinds(place, place.members(value, "a clip").get("kind", "timed"), '"kind"')
    time = Place.whole if kind == "physics" else Place.number
    readers = {"name": Place.string, "kind": kinds, "priority": Place.whole, "delay": time, "paused": Place.truth}
    readers["labels"] = _labels(time)
    if kind == "physics":
        readers |= {"tracks": _tracks(_physics_key, None), "smoothing": _smoothing}
    else:
        readers |= {"loops": Place.truth, "cues": _list_of(_cue)}
    if kind == "timed":
        readers |= {"tracks": _tracks(_timed_key, rigs), "duration": time}
    if kind == "sprite":
        readers |= {"frames": _list_of(Place.string), "frame_time": _frame_time, "direction": Place.string}
    needed = ("frames", "frame_time") if kind == "sprite" else ("tracks",)
    fields = _fields(place, value, f'a clip whose "kind" is "{kind}"', readers, "name", *needed)
    fields.pop("kind", None)
    makers: dict[str, Callable[..., Clip]] = {
        "timed": TimedClip,
        "physics": PhysicsClip,
        "sprite": TimedClip.from_frames,
    }
    with place.blamed():
        return place.mark(makers[kind](**fields))


def _labels(time: _Reader) -> _Reader:
    return lambda place, value, what: {
        place.string(name, "a label"): time(place.at("label", name), at, "the time")
        for name, at in _members(place, value, what).items()
    }


def _cue(place: Place, value: object, what: str) -> tuple[str, float]:
    if not isinstance(value, list) or len(value) != 2:
        raise place.mismatch(value, what, "[time, name]")
    return place.string(value[1], "a cue's name"), place.number(value[0], "a cue's time")


def _smoothing(place: Place, value: object, what: str) -> object:
    return value if isinstance(value, str) else _list_of(Place.number, 2)(place, value, what)


def _frame_time(place: Place, value: object, what: str) -> object:
    return _numbers(place, value, what) if isinstance(value, list) else place.number(value, what)


def _tracks(read_key: Callable[..., Key | PhysicsKey], rigs: dict[str, Rig] | None) -> _Reader:
    def rig(place: Place, value: object, what: str) -> Rig:
        if not rigs or place.string(value, what) not in rigs:
            raise place.mismatch(value, what, "the name of one of the file's rigs")
        return rigs[str(value)]

    def key(place: Place, row: object) -> Key | PhysicsKey:
        if not isinstance(row, list) or len(row) not in (2, 3):
            raise place.mismatch(row, "a key", "[time, value] or [time, value, how]")
        return read_key(place, row[0], _value(place, row[1], "the value"), *row[2:])

    def track(place: Place, name: str, value: object) -> Track:
        readers = {"kind": _choice(*get_args(ValueKind)), "keys": _parts("key", key)}
        readers |= {} if rigs is None else {"rig": rig, "fraction_bits": Place.whole}
        fields = _fields(place, {"keys": value} if isinstance(value, list) else value, "a track", readers, "keys")
        with place.blamed():
            return Track(name, **fields)

    return lambda place, value, what: [
        track(place.at("track", name), place.string(name, "a track's name"), keys)
        for name, keys in _members(place, value, what).items()
    ]


def _single(place: Place, value: object, what: str) -> float | bool | str:
    if isinstance(value, bool):
        return value
    return place.string(value, what) if isinstance(value, str) else place.number(value, what)


def _value(place: Place, value: object, what: str) -> Value:
    return tuple(_numbers(place, value, what)) if isinstance(value, list) else _single(place, value, what)


def _timed_key(place: Place, time: object, value: Value, ease: object = "linear") -> Key:
    seconds = place.number(time, "the time")
    if isinstance(ease, str):
        return Key(seconds, value, ease=place.string(ease, "the easing"))
    if "handles" in place.members(ease, "an easing that is no name"):
        handles = _fields(place, ease, "a Bézier", {"handles": _list_of(_list_of(Place.number, 4))})
        return Key(seconds, value, ease=Bezier(**handles))
    tangents = _fields(place, ease, "a Hermite", {"leave": _numbers, "arrive": _numbers}, "leave", "arrive")
    return Key(seconds, value, ease=Hermite(**tangents))


def _physics_key(place: Place, time: object, value: Value, how: object = "smooth") -> PhysicsKey:
    readers: dict[str, _Reader] = {
        "mode": Place.string,
        "gravity": Place.number,
        "rebound": Place.number,
        "jump": Place.whole,
        "speed": Place.number,
        "shift": Place.whole,
        "action": _action,
    }
    fields = _fields(place, {"mode": how} if isinstance(how, str) else how, "a physics key", readers)
    if fields.keys() & {"gravity", "rebound"} and not fields.get("mode", "").startswith("bounce"):
        raise place.error('"gravity" and "rebound" need the "mode" bounce_bottom or bounce_top')
    return PhysicsKey(place.whole(time, "the time, in steps of 1/60 s,"), value, **fields)


def _action(place: Place, value: object, what: str) -> Action:
    name, *arguments = value if isinstance(value, list) and value else [value]
    return Action(place.string(name, "the action's name"), [_single(place, each, "an argument") for each in arguments])


def _color(place: Place, value: object, what: str) -> int:
    if not isinstance(value, str) or not re.fullmatch("#[0-9a-fA-F]{6}", value):
        raise place.mismatch(value, what, 'a colour such as "#ff8800"')
    return int(value[1:], 16)


def _prefab(place: Place, value: object) -> Prefab:
    readers = {"name": Place.string, "kept": Place.truth, "background": _color, "fader": Place.string}
    fields = _fields(place, value, "a prefab", {**readers, "root": _root}, "name", "root")
    with place.blamed():
        return place.mark(Prefab(**fields))


def _root(place: Place, value: object, what: str) -> PrefabNode:
    return _node(place, place.members(value, what))


def _switch(place: Place, value: object, what: str) -> float | bool:
    return value if isinstance(value, float) else place.truth(value, what)


def _node(place: Place, value: object) -> PrefabNode:
    fields = _fields(place, value, "a node", _NODE)
    own = {name: fields.pop(name) for name in ("name", "clip", "reference", "children") if name in fields}
    properties: dict[str, Any] = {}
    for name, given in fields.items():
        if name in PAIRS:
            settings = dict(zip(PAIRS[name], given, strict=True))
        else:
            settings = tint_properties(given) if name == "tint" else {name: given}
        if twice := sorted(settings.keys() & properties.keys()):
            raise place.error(f"{twice[0]!r} is set twice")
        properties |= settings
    return PrefabNode(properties=properties, **own)


_NODE: dict[str, _Reader] = {
    **dict.fromkeys(("name", "clip", "reference"), Place.string),
    "children": _parts("node", _node),
    **dict.fromkeys(PROPERTIES, Place.number),
    **dict.fromkeys(SWITCHES, _switch),
    **dict.fromkeys(PAIRS, _list_of(Place.number, 2)),
    "image": Place.string,
    "tint": _color,
}

FORMAT = Format("Tweenlet JSON", read, suffixes=(".twl.json",), sniff=lambda root: "tweenlet" in root)
