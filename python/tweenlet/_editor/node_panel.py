"""The panel beside the viewport: the properties of the selected nodes, or else of what is shown."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from tweenlet._model.clips import Clip
from tweenlet._model.prefabs import BUILT_IN_IMAGES, PROPERTIES, SWITCHES, TINTS, Prefab, PrefabNode
from tweenlet.edit._properties import clip_of, driven_by, driver_of, keyed_value, resting_value
from tweenlet.edit._refs import ClipRef, PrefabRef, node_at

from .fields import field, group, note, step_for, value_fields
from .intents import key_at_marker
from .messages import Field, Group
from .state import State
from .still import AllTraces
from .wire import call

_PLACE = ("x", "y", "scale.x", "scale.y", "rotation")
_LOOK = ("image", "width", "height", "anchor.x", "anchor.y", "alpha", "tint", "visible")
_OTHERS = tuple(name for name in PROPERTIES if name not in (*_PLACE, *_LOOK, *TINTS))
_WHOLE = ("rotation", "image", "alpha", "tint", "visible", "enabled")
_MAX_TRACKS = 64


class _Reading(NamedTuple):
    """`value` is that of the key at the marker if there is one, and `played` always what the core gives."""

    value: Any
    played: Any
    diamond: Literal["none", "track", "key"]


def node_panel(state: State, traces: AllTraces) -> list[Group]:
    bank, part = state.bank, state.part
    if isinstance(part, Clip):
        title = field("name", "text", [part.name], call("rename", ref=ClipRef(part.name)))
        return [group("Clip", [title]), group("Tracks", _track_fields(state, part, traces, are_all=True))]
    if part is None or not state.nodes:
        return [_prefab_group(state, part)] if part else []
    nodes = [node_at(bank, ref) for ref in state.nodes]
    own = [field("name", "text", [nodes[0].name], call("rename", ref=state.nodes[0]))] if len(nodes) == 1 else []
    clips, prefabs = [each.name for each in bank.clips], [each.name for each in bank.prefabs if each is not part]
    for label, name, options in (("plays", "clip", clips), ("copy of", "reference", prefabs)):
        values = (getattr(node, name) for node in nodes)
        own.append(field(label, "choice", values, call("set_node", field=name), options=options, blank="nothing"))
    players = [(node, clip_of(bank, node)) for node in nodes]
    groups = [group("Node" if len(nodes) == 1 else f"{len(nodes)} nodes", own)]
    for heading, names in (("Place", _PLACE), ("Look", _LOOK), ("More", _OTHERS)):
        groups.append(
            group(heading, (_property(state, players, name, traces) for name in names), is_folded=heading == "More")
        )
    if len(nodes) == 1 and (clip := players[0][1]):
        groups.append(group("Other tracks", _track_fields(state, clip, traces, are_all=False), is_folded=True))
    return groups


def _prefab_group(state: State, prefab: Prefab) -> Group:
    def own(name: str, kind: str, value: Any, **details: Any) -> Field:
        return field(name, kind, [value], call("set_prefab", prefab=prefab.name, field=name), **details)

    others = [each.name for each in state.bank.prefabs if each is not prefab]
    fields = [
        field("name", "text", [prefab.name], call("rename", ref=PrefabRef(prefab.name))),
        own("background", "color", f"#{prefab.background:06x}"),
        own(
            "fader",
            "choice",
            prefab.fader,
            options=others,
            blank="the default",
            hint="Covers the screen when this scene is left",
        ),
        own("kept", "switch", prefab.kept, hint="Whether a scene made from it outlives its place on the stack"),
        note("Select a node in the tree or the viewport to change it."),
    ]
    return group("Prefab", fields)


def _property(state: State, players: list[tuple[PrefabNode, Clip | None]], name: str, traces: AllTraces) -> Field:
    names = TINTS if name == "tint" else (name,)
    readings = [[_read(state, node, clip, each, traces) for each in names] for node, clip in players]
    diamonds = {reading.diamond for own in readings for reading in own}
    details: dict[str, Any] = {
        "properties": list(names),
        "diamond": diamonds.pop() if len(diamonds) == 1 else "track",
        "is_half": name not in _WHOLE,
    }
    sends, first = call("set_property", name=name), readings[0][0]
    if name == "tint":
        colors = ("#" + bytes(min(max(int(each.value), 0), 255) for each in own).hex() for own in readings)
        return field(name, "color", colors, sends, **details)
    values = [own[0].value for own in readings]
    if name == "image":
        options = [*BUILT_IN_IMAGES, *(image.name for image in state.bank.images)]
        return field(name, "choice", values, sends, options=options, **details)
    if name in SWITCHES or isinstance(first.value, str):
        return field(name, "switch", map(bool, values), sends, **details)
    hints = [f"{math.degrees(first.value):.4g}°"] if name.endswith("rotation") else []
    if not math.isclose(first.value, first.played, rel_tol=1e-4, abs_tol=1e-4):
        hints.append(f"The key pulls to this; the track has got to {first.played:.5g}")
    return field(name, "number", values, sends, step=step_for(name), hint=". ".join(hints), **details)


def _read(state: State, node: PrefabNode, clip: Clip | None, name: str, traces: AllTraces) -> _Reading:
    if not (clip and (driver := driver_of(clip, name))):
        value = resting_value(state.bank, node, name)
        return _Reading(value, value, "none")
    trace = traces[clip.name][driver[0].name]
    both = (keyed_value(trace, state.marker), trace.at(state.marker))
    value, played = (each[driver[1]] if isinstance(each, tuple) else each for each in both)
    return _Reading(value, played, "key" if key_at_marker(state, clip, trace.track.name) else "track")


def _track_fields(state: State, clip: Clip, traces: AllTraces, *, are_all: bool) -> Iterator[Field]:
    tracks = [track for track in clip.tracks if are_all or not driven_by(track)]
    images = [image.name for image in state.bank.images]
    for track in tracks[:_MAX_TRACKS]:
        value = keyed_value(traces[clip.name][track.name], state.marker)
        yield from value_fields(track.name, track, [value], images, call("set_track", clip=clip.name, track=track.name))
    if len(tracks) > _MAX_TRACKS:
        yield note(f"To change the other {len(tracks) - _MAX_TRACKS} tracks, select their keys.")
    hint = "A number for your program to read. Type its name."
    yield field("new track", "text", [""], call("add_track", clip=clip.name), hint=hint, id="new track")
