"""Writing `.twl.json`, with a line for each key and nothing that is a default."""

from __future__ import annotations

import dataclasses
import json
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.data import Data
from tweenlet._model.images import Image
from tweenlet._model.keys import Key, PhysicsKey, Scalar
from tweenlet._model.prefabs import Prefab, PrefabNode

from ..formats.twl_json import VERSION


def write(bank: Bank, scalar: Scalar | None) -> str:
    # What cannot be baked could not be read again.
    bank._baked(scalar)
    members = {
        "tweenlet": VERSION,
        "scalar": scalar or bank.scalar,
        "strings": list(bank._first_strings),
        "images": list(map(_image, bank.images)),
        "clips": list(map(_clip, bank.clips)),
        "prefabs": list(map(_prefab, bank.prefabs)),
    }
    return _laid_out({name: value for name, value in members.items() if value}, "") + "\n"


def _given(data: Data, *but: str) -> dict[str, Any]:
    """The fields that are not at their defaults."""
    fields = (field for field in dataclasses.fields(data) if field.name not in but)
    return {field.name: value for field in fields if (value := getattr(data, field.name)) != field.default}


def _image(image: Image) -> dict[str, Any]:
    return _OneLine(_given(image, *["size"] * (image.size == image.frame[2:])))


def _clip(clip: Clip) -> dict[str, Any]:
    members: dict[str, Any] = {"name": clip.name} | ({"kind": "physics"} if isinstance(clip, PhysicsClip) else {})
    members |= _given(clip, "tracks", "labels", "cues", "duration")
    if isinstance(clip, TimedClip) and clip.duration != clip.replace(duration=0).duration:
        members["duration"] = clip.duration
    if clip.labels:
        members["labels"] = _OneLine(clip.labels)
    if isinstance(clip, TimedClip) and clip.cues:
        members["cues"] = tuple((time, name) for name, time in clip.cues)
    return members | {"tracks": {track.name: _track(track) for track in clip.tracks}}


def _track(track: Track) -> object:
    default = "hold" if track.kind in ("bool", "string") else "linear"
    keys = [_timed_key(key, default) if isinstance(key, Key) else _physics_key(key) for key in track.keys]
    return {"kind": track.kind, "keys": keys} if track.kind in ("color", "rotation") else keys


def _timed_key(key: Key, default: str) -> tuple[object, ...]:
    if key.ease == default:
        return key.time, key.value
    return key.time, key.value, key.ease if isinstance(key.ease, str) else _given(key.ease)


def _physics_key(key: PhysicsKey) -> tuple[object, ...]:
    how = _given(key, "time", "value", *(() if key.mode.startswith("bounce") else ("gravity", "rebound")))
    if key.action:
        how["action"] = (key.action.name, *key.action.arguments) if key.action.arguments else key.action.name
    if not how:
        return key.time, key.value
    return key.time, key.value, key.mode if how.keys() == {"mode"} else how


def _prefab(prefab: Prefab) -> dict[str, Any]:
    background = {"background": f"#{prefab.background:06x}"} if prefab.background else {}
    return _given(prefab, "root") | background | {"root": _node(prefab.root)}


def _node(node: PrefabNode) -> dict[str, Any]:
    members = _given(node, "properties", "children") | dict(node.properties)
    return members | {"children": list(map(_node, node.children))} if node.children else _OneLine(members)


class _OneLine(dict[str, Any]):
    """An object that is not spread over lines. Nor is a tuple."""


def _laid_out(value: object, indent: str) -> str:
    inner = indent + "  "
    if type(value) is list and value:
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{indent}]"
    if type(value) is dict and value:
        lines = (f"{inner}{_one_line(name)}: {_laid_out(item, inner)}" for name, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return _one_line(value)


def _one_line(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_one_line, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_one_line(name)}: {_one_line(item)}" for name, item in value.items()) + "}"
    # numpy's numbers become plain ones.
    value = value.item() if hasattr(value, "item") else value
    return repr(value).removesuffix(".0") if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
