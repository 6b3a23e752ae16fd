"""Physics clips as Thing-Editor timelines."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip
from tweenlet._model.files import as_text
from tweenlet._model.keys import Action, PhysicsKey
from tweenlet._native import Error

from ..formats.place import Place
from ..formats.thing_editor.project import SUFFIXES, suffix_of
from ..formats.thing_editor.timeline import MODES, Dialect, read_action


def write(bank: Bank, dialect: Dialect, name: str) -> str:
    """A prefab file with a MovieClip for each clip: at the root if there is only one."""
    nodes = [_movie_clip(clip, dialect) for clip in bank.clips]
    root = nodes[0] if len(nodes) == 1 else {"c": "Container", "p": {"name": name}, ":": nodes}
    return json.dumps(root, indent="\t", ensure_ascii=False) + "\n"


def is_only_timelines(root: Any, bank: Bank, path: Path) -> bool:
    """Whether a file's content is what `write` makes of the bank that it loads as, but for the names of the clips."""
    nodes = root.get(":", []) if root.get("c") == "Container" else [root]
    if len(nodes) != len(bank.clips):
        return False
    suffix = suffix_of(path) or ""
    clips = [clip.replace(name=node.get("p", {}).get("name", "")) for clip, node in zip(bank.clips, nodes, strict=True)]
    return bool(json.loads(write(Bank(clips), SUFFIXES[suffix], as_text(path.name[: -len(suffix)]))) == root)


def _movie_clip(clip: Clip, dialect: Dialect) -> dict[str, Any]:
    if not isinstance(clip, PhysicsClip):
        raise Error(f"{clip._place}: it is a timed clip, and Thing-Editor has only physics clips")
    properties: dict[str, Any] = {"name": clip.name}
    properties |= {"isPlaying": False} if clip.paused else {}
    properties |= {"delay": _plain(clip.delay)} if clip.delay else {}
    return {"c": "MovieClip", "p": properties | {"timeline": timeline(clip, dialect)}}


def timeline(clip: PhysicsClip, dialect: Dialect) -> dict[str, Any]:
    if dialect not in ("legacy", "current"):
        raise Error(f"dialect must be 'legacy' or 'current', got {dialect!r}")
    # Whatever no player could hold is refused here.
    clip.bank._baked(None)
    fields = []
    readable = {track.name for track in clip.tracks if track.kind in ("bool", "string")}
    for track in clip.tracks:
        place = Place(clip._place, []).at("field", track.name)
        keys = (key for key in track.keys if isinstance(key, PhysicsKey))
        readable.add(track.name)
        written = [_key(key, clip, readable, dialect, place.at("key", at)) for at, key in enumerate(keys)]
        fields.append({"n": track.name, "t": written})
    power, damp = map(_plain, clip.smoothing)
    return {"l": {name: _plain(time) for name, time in clip.labels.items()}, "p": power, "d": damp, "f": fields}


def _key(key: PhysicsKey, clip: PhysicsClip, readable: set[str], dialect: Dialect, place: Place) -> dict[str, Any]:
    is_bounce = key.mode.startswith("bounce")
    members = {
        "v": key.value,
        "t": key.time,
        "m": MODES.index(key.mode) or None,
        "j": key.jump,
        "s": key.speed,
        "r": _time_random(key.shift, dialect, place) if key.shift else None,
        "g": key.gravity if is_bounce else None,
        "b": (key.rebound or 0) * (-1 if dialect == "legacy" else 1) if is_bounce else None,
        "a": _action(key.action, clip, readable, dialect, place) if key.action else None,
    }
    return {name: _plain(value) for name, value in members.items() if value is not None}


def _time_random(shift: int, dialect: Dialect, place: Place) -> int:
    if dialect == "legacy":
        return shift
    if shift > 0:
        raise place.error("the shift hastens, which only legacy Thing-Editor can do")
    return shift - 1


def _action(action: Action, clip: PhysicsClip, readable: set[str], dialect: Dialect, place: Place) -> str:
    """`readable` names the tracks that its condition can read."""
    words = [each if isinstance(each, str) else json.dumps(_plain(each)) for each in action.arguments]
    if action.name == "this.gotoLabelIf" and words[1:] and words[1] in readable:
        words[1] = f"this.{words[1]}"
    # A legacy file has no booleans, but a condition takes a number as well.
    if action.name.endswith(".gotoLabelIf") and dialect == "legacy" and action.arguments[2:] in ((True,), (False,)):
        words[2] = str(int(action.arguments[2]))
    text = ("`" if dialect == "legacy" else ",").join([action.name, ",".join(words)]) if words else action.name
    if read_action(text, dialect, clip.labels, readable, place) != action:
        raise place.error(f"Thing-Editor has no quoting, and would take the action {text!r} for another")
    return text


def _plain(value: Any) -> Any:
    """A whole number as JavaScript writes it."""
    value = value.item() if hasattr(value, "item") else value
    return int(value) if isinstance(value, float) and value.is_integer() else value
