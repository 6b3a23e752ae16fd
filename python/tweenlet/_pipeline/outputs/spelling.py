"""How each part of a bank is spelt in `.twl.json`: by default with nothing needless, or else as a document has it."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from tweenlet import _native
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.data import Data
from tweenlet._model.images import Image
from tweenlet._model.keys import Key, PhysicsKey
from tweenlet._model.prefabs import PAIRS, TINTS, Prefab, PrefabNode
from tweenlet._model.rigs import Joint, Rig, Skin
from tweenlet._native import TICKS_PER_SECOND, Error

from .json_text import OneLine, Verbatim


class Named(dict[str, Any]):
    """An object whose members have names of the user's, and keep their order."""


def in_full(thing: object, known: Callable[[object], Verbatim | None] = lambda _: None) -> Any:
    """As plain values, all the way down to the parts whose text is `known`."""
    value = known(thing) or spelt(thing, None)
    if isinstance(value, dict):
        members = {name: in_full(item, known) for name, item in value.items()}
        return OneLine(members) if isinstance(value, OneLine) else members
    return [in_full(item, known) for item in value] if isinstance(value, list) else value


def spelt(thing: Any, like: Any) -> Any:
    """One level of it, in the short forms of `like`, which is what a document has in its place."""
    members = like if isinstance(like, dict) else {}
    if isinstance(thing, Bank):
        return _bank(thing)
    if isinstance(thing, Image):
        is_whole = thing.size == thing.frame[2:] and "size" not in members
        return OneLine(_given(thing, *["size"] * is_whole))
    if isinstance(thing, Rig):
        return {name: list(value) if isinstance(value, tuple) else value for name, value in _given(thing).items()}
    if isinstance(thing, Joint):
        return OneLine(_given(thing))
    if isinstance(thing, Skin):
        return {"joints": thing.joints, "inverse_binds": list(thing.inverse_binds)}
    if isinstance(thing, Clip):
        return _clip(thing, members)
    if isinstance(thing, Track):
        return _track(thing, members)
    if isinstance(thing, Key | PhysicsKey):
        how = like[2] if isinstance(like, list) and len(like) > 2 else None
        return _timed_key(thing, how) if isinstance(thing, Key) else _physics_key(thing, how)
    if isinstance(thing, Prefab):
        background = {"background": f"#{thing.background:06x}"} if thing.background else {}
        return _given(thing, "root") | background | {"root": thing.root}
    return _node(thing, members) if isinstance(thing, PrefabNode) else thing


def _given(data: Data, *but: str) -> dict[str, Any]:
    """The fields that are not at their defaults."""
    fields = (field for field in dataclasses.fields(data) if field.name not in but)
    return {field.name: value for field in fields if (value := getattr(data, field.name)) != field.default}


def _bank(bank: Bank) -> dict[str, Any]:
    lists: dict[str, Sequence[object]] = {"strings": bank._first_strings, "images": bank.images, "rigs": bank.rigs}
    lists |= {"clips": bank.clips, "prefabs": bank.prefabs}
    version = max((part._format_version for part in bank._parts), default=1)
    members = {"tweenlet": version, "scalar": bank.scalar} | {name: list(parts) for name, parts in lists.items()}
    return {name: value for name, value in members.items() if value}


def _clip(clip: Clip, like: dict[str, Any]) -> dict[str, Any]:
    members: dict[str, Any] = {"name": clip.name} | ({"kind": "physics"} if isinstance(clip, PhysicsClip) else {})
    members |= _given(clip, "tracks", "labels", "cues", "duration")
    frames = _frames(clip, like) if isinstance(clip, TimedClip) and like.get("kind") == "sprite" else None
    if isinstance(clip, TimedClip) and not frames:
        is_implied = clip.duration == clip._end_of_content and "duration" not in like
        members |= {} if is_implied else {"duration": clip.duration}
    if clip.labels:
        members["labels"] = OneLine(clip.labels)
    if isinstance(clip, TimedClip) and clip.cues:
        members["cues"] = tuple((time, name) for name, time in clip.cues)
    if frames:
        # A sprite loops by default.
        return members | frames if members.pop("loops", False) else members | frames | {"loops": False}
    return members | {"tracks": Named({track.name: track for track in clip.tracks})}


def _frames(clip: TimedClip, like: dict[str, Any]) -> dict[str, Any] | None:
    """The members of a sprite clip in the same direction, if those give this very clip."""
    if [(track.name, track.kind) for track in clip.tracks] != [("image", "string")]:
        return None
    keys, direction = clip.tracks[0].keys, like.get("direction", "forward")
    edges = [_native.ticks(time, "a time") for time in (*(key.time for key in keys), clip.duration)]
    count = len(keys) // 2 + 1 if direction.startswith("ping_pong") else len(keys)
    order = slice(None, None, -1 if direction.endswith("reverse") else 1)
    frames = tuple(str(key.value) for key in keys[:count])[order]
    times = tuple((end - start) / TICKS_PER_SECOND for start, end in pairwise(edges))[:count][order]
    for frame_time in (like["frame_time"], *times[:1] * (not isinstance(like["frame_time"], list)), times):
        try:
            twin = TimedClip.from_frames("", frames, frame_time, direction=direction, loops=clip.loops)
        except Error:
            continue
        if (twin.tracks, twin.duration) == (clip.tracks, clip.duration):
            given = tuple(frame_time) if isinstance(frame_time, list) else frame_time
            return {"kind": "sprite", "frames": frames, "frame_time": given, "direction": direction}
    return None


def _track(track: Track, like: dict[str, Any]) -> object:
    has_kind = track.kind in ("color", "rotation") or "kind" in like
    members: dict[str, object] = {"kind": track.kind} if has_kind else {}
    members |= {"rig": track.rig.name, "fraction_bits": track.fraction_bits} if track.rig else {}
    return members | {"keys": list(track.keys)} if members or like else list(track.keys)


def _timed_key(key: Key, like: object) -> tuple[object, ...]:
    if key.ease == ("hold" if isinstance(key.value, bool | str) else "linear") and not isinstance(like, str):
        return key.time, key.value
    return key.time, key.value, key.ease if isinstance(key.ease, str) else _given(key.ease)


def _physics_key(key: PhysicsKey, like: object) -> tuple[object, ...]:
    how = _given(key, "time", "value", *(() if key.mode.startswith("bounce") else ("gravity", "rebound")))
    if key.action:
        how["action"] = (key.action.name, *key.action.arguments) if key.action.arguments else key.action.name
    if not how and like is None:
        return key.time, key.value
    return key.time, key.value, key.mode if how.keys() <= {"mode"} and not isinstance(like, dict) else how


def _node(node: PrefabNode, like: dict[str, Any]) -> dict[str, Any]:
    properties: dict[str, Any] = dict(node.properties)
    for name, axes in PAIRS.items():
        if name in like and properties.keys() >= set(axes):
            properties[name] = tuple(map(properties.pop, axes))
    if "tint" in like and all(properties.get(name) in range(256) for name in TINTS):
        properties["tint"] = "#" + bytes(int(properties.pop(name)) for name in TINTS).hex()
    members = _given(node, "properties", "children") | properties
    return members | {"children": list(node.children)} if node.children else OneLine(members)
