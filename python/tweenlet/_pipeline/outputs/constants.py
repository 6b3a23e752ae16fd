"""The names and sizes that generated code offers, whatever its language."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, TimedClip
from tweenlet._model.keys import Action, PhysicsKey
from tweenlet._model.needs import of_clips, of_prefabs

ROOM = "Room to play all clips at once or to make a copy of any prefab, and to start one clip anew."

_FEWEST_EVENTS = 16
_MAX_IDENTIFIER = 200
_BYTES_PER_LINE = 16


@dataclass(frozen=True)
class Group:
    """Constants of one kind, by their identifiers in upper case."""

    name: str
    description: str
    constants: dict[str, str | int]


def identifier(name: str) -> str:
    """Capitals, digits and single underscores. Letters lose their accents, or else become their code points."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    spelled = "".join(f"_U{ord(each):04X}_" if each.isalnum() and not each.isascii() else each for each in plain)
    words = re.findall("[A-Za-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", spelled))
    return "_".join(words).upper()[-_MAX_IDENTIFIER:].lstrip("_") or "UNNAMED"


def capacity(bank: Bank) -> tuple[dict[str, int], dict[str, int]]:
    """Of an animator and, if there are prefabs, of a stage. A playback is built before the one it replaces is freed."""
    clips = of_clips(bank)
    need = sum(clips, Counter[str]())
    for _, copy in _copies(bank):
        need |= copy
    animator = {
        "channels": need["channels"],
        "playbacks": need["playbacks"] + 1,
        "tracks": need["channels"] + max((each["channels"] for each in clips), default=0),
        "events": max(_FEWEST_EVENTS, need["events"]),
        "flags": len(set(_flags(bank))),
    }
    return animator, {"nodes": need["nodes"], "fields": need["fields"]} if bank.prefabs else {}


def groups(bank: Bank) -> list[Group]:
    clips, prefabs = bank.clips, bank.prefabs
    widths = ((clip.name, need["channels"]) for clip, need in zip(clips, of_clips(bank), strict=True))
    nodes = ((name, need["nodes"]) for name, need in _copies(bank))
    tracks = (track for clip in clips for track in clip.tracks if not track.rig)
    joints = ((f"{rig.name} {name}", index) for rig in bank.rigs for index, name in enumerate(rig.joints))
    pose_tracks = zip((rig.name for rig in bank.rigs), bank._baked(None).pose_tracks(), strict=True)
    every = (
        _names("clip", "The names of clips.", (clip.name for clip in clips)),
        _group("width", "How many channels each clip plays on.", widths),
        _group("channel", "Where each track starts among its clip's channels.", _channels(bank)),
        _names("track", "The names of tracks.", (track.name for track in tracks)),
        _names("label", "The names of labels.", (label for clip in clips for label in clip.labels)),
        _names("cue", "The names of cues.", (cue for clip in clips for cue in _cues(clip))),
        _names("action", "The names of actions.", (action.name for clip in clips for action in _actions(clip))),
        _names("flag", "The names of the flags that clips read.", _flags(bank)),
        _group(
            "string", "The index of each text and image.", ((text, index) for index, text in enumerate(bank.strings))
        ),
        _names("prefab", "The names of prefabs.", (prefab.name for prefab in prefabs)),
        _group("nodes", "How many nodes a copy of each prefab has.", nodes),
        _names("node", "The names of nodes.", (node.name for each in prefabs for node in each._nodes if node.name)),
        _names("rig", "The names of rigs.", (rig.name for rig in bank.rigs)),
        _group("joints", "How many joints each rig has.", ((rig.name, len(rig.joints)) for rig in bank.rigs)),
        _group("joint", "The index of each joint in its rig.", joints),
        _group("pose_tracks", "How many of a capacity's tracks a pose or a layer of each rig takes.", pose_tracks),
    )
    return [group for group in every if group.constants]


def byte_lines(data: bytes) -> Iterator[str]:
    for start in range(0, len(data), _BYTES_PER_LINE):
        yield "    " + " ".join(f"0x{byte:02x}," for byte in data[start : start + _BYTES_PER_LINE])


def _names(name: str, description: str, names: Iterable[str]) -> Group:
    return _group(name, description, ((each, each) for each in dict.fromkeys(names)))


def _group(name: str, description: str, values: Iterable[tuple[str, str | int]]) -> Group:
    """Names that come to one identifier are numbered, and never take one that another name has by right."""
    wanted = [(identifier(each), value) for each, value in values]
    taken = {each for each, _ in wanted}
    constants: dict[str, str | int] = {}
    numbers: dict[str, int] = {}
    for each, value in wanted:
        free = each
        while free in constants or (free != each and free in taken):
            numbers[each] = numbers.get(each, 1) + 1
            free = f"{each}_{numbers[each]}"
        constants[free] = value
    return Group(name, description, constants)


def _copies(bank: Bank) -> Iterator[tuple[str, Counter[str]]]:
    """What a copy takes, of each prefab that a stage can make."""
    for prefab, need in zip(bank.prefabs, of_prefabs(bank), strict=True):
        if not isinstance(need, str):
            yield prefab.name, need


def _cues(clip: Clip) -> list[str]:
    return [name for name, _ in clip.cues] if isinstance(clip, TimedClip) else []


def _actions(clip: Clip) -> list[Action]:
    return [key.action for track in clip.tracks for key in track.keys if isinstance(key, PhysicsKey) and key.action]


def _channels(bank: Bank) -> Iterator[tuple[str, int]]:
    for clip in bank.clips:
        channel = 0
        for track in (track for track in clip.tracks if not track.rig):
            yield f"{clip.name} {track.name}", channel
            channel += track.width


def _flags(bank: Bank) -> Iterator[str]:
    for clip in bank.clips:
        own = {track.name for track in clip.tracks}
        conditions = (
            each for action in _actions(clip) if action.name.endswith("gotoLabelIf") for each in action.arguments[1:2]
        )
        yield from (name for name in conditions if isinstance(name, str) and name not in own)
