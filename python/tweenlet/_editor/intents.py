"""What the page may ask for that gives a new state. Keyword arguments come from the page.

`EDITS` can be undone, and each is done by functions of `tweenlet.edit`. `LOOKS` only select.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypedDict

from tweenlet import edit
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip
from tweenlet._model.keys import Value
from tweenlet._model.prefabs import tint_properties
from tweenlet._model.times import ticks_of, time_near, to_ticks
from tweenlet._model.traces import Trace
from tweenlet._native import LONGEST, TICKS_PER_SECOND, Error
from tweenlet._pipeline.reduce import reduce as reduced
from tweenlet.edit._banks import is_pinned, with_clips
from tweenlet.edit._drag import shift_of
from tweenlet.edit._keys import index_before
from tweenlet.edit._parts import free_name
from tweenlet.edit._properties import ClipKind, Setting, clip_of, driver_of, keyed_value
from tweenlet.edit._refs import (
    ClipRef,
    Edited,
    Item,
    KeyRef,
    NodeRef,
    PrefabRef,
    Ref,
    by_clip,
    key_at,
    node_at,
    nodes_in,
)
from tweenlet.edit._structure import outermost

from . import action_text
from .messages import Plain, Settings
from .state import State, Subject


@dataclass
class Context:
    """What an intent may use beside the state, and what it has to tell."""

    settings: Settings
    clipboard: tuple[Clip, ...] = ()
    notice: str | None = None


class Lift(TypedDict):
    """How far a drag in a graph has moved the values of that track's keys."""

    clip: str
    track: str
    component: int
    by: float


Intent = Callable[..., State]
EDITS: dict[str, Intent] = {}
LOOKS: dict[str, Intent] = {}


def _edit(intent: Intent) -> Intent:
    return EDITS.setdefault(intent.__name__, intent)


def _look(intent: Intent) -> Intent:
    return LOOKS.setdefault(intent.__name__, intent)


@_look
def seek(state: State, _: Context, *, seconds: float) -> State:
    return replace(state, marker=min(max(seconds, 0), LONGEST))


@_look
def step(state: State, context: Context, *, seconds: float) -> State:
    """Moves the marker by a frame of that length, on to a whole number of them."""
    return seek(state, context, seconds=(round(state.marker / seconds) + 1) * seconds) if abs(seconds) > 1e-6 else state


@_look
def show(state: State, _: Context, *, subject: Subject) -> State:
    shown = State(state.project, subject)
    return state if shown.part is state.part else shown


@_look
def select_nodes(state: State, _: Context, *, nodes: list[NodeRef]) -> State:
    for ref in nodes:
        node_at(state.bank, ref)
    own = (ref for ref in nodes if PrefabRef(ref.prefab) == state.subject)
    return replace(state, nodes=tuple(dict.fromkeys(own)), items=())


@_look
def select(state: State, context: Context, *, items: list[Item], marker: float | None = None) -> State:
    by_clip(state.bank, items)
    state = replace(state, items=tuple(dict.fromkeys(items)))
    return state if marker is None else seek(state, context, seconds=marker)


@_look
def go_to_key(state: State, _: Context, *, direction: Literal[-1, 1], row: tuple[str, str] | None = None) -> State:
    """Of one row or all, wrapping at the ends."""
    keys: dict[int, list[Item]] = {}
    for clip in state.shown:
        for track in (track for track in clip.tracks if row in (None, (clip.name, track.name))):
            for index, key in enumerate(track.keys):
                keys.setdefault(ticks_of(clip, key.time), []).append(KeyRef(clip.name, track.name, index))
    if not keys:
        return state
    order = sorted(keys)[::direction]
    ticks = next((each for each in order if (each - to_ticks(state.marker)) * direction > 0), order[0])
    return replace(state, items=tuple(keys[ticks]), marker=ticks / TICKS_PER_SECOND)


@_look
def reveal(state: State, _: Context, *, clip: str, track: str, seconds: float) -> State:
    """Shows a place in a clip, on a node that plays it if there is one."""
    bank = state.bank
    own = bank.clip(clip)
    if all(each is not own for each in state.shown):
        prefabs = sorted(bank.prefabs, key=lambda prefab: prefab is not state.part)
        player = next((ref for each in prefabs for ref, node in nodes_in(bank, each.name) if node.clip == clip), None)
        state = (
            State(state.project, PrefabRef(player.prefab), (player,)) if player else State(state.project, ClipRef(clip))
        )
    index = max(index_before(own, own.track(track), to_ticks(seconds)), 0)
    return replace(state, items=(KeyRef(clip, track, index),), marker=max(seconds, 0))


@_look
def copy(state: State, context: Context) -> State:
    context.clipboard = edit.copy_selection(state.bank, state.items)
    context.notice = f"Copied {len(state.items)} of the timeline's items."
    return state


@_edit
def drag(
    state: State,
    _: Context,
    *,
    seconds: float,
    grabbed: float,
    copy: bool = False,
    ripple: bool = False,
    lift: Lift | None = None,
) -> State:
    """The marker follows the item that was at the time `grabbed`."""
    bank, items, by = state.bank, state.items, 0
    is_fixed = all(isinstance(ref, KeyRef) and is_pinned(key_at(bank, ref)) for ref in items) and not copy
    if seconds and not (is_fixed and lift):
        by = shift_of(by_clip(bank, items), seconds, copy=copy)
        state = state.after(edit.drag(bank, items, seconds=seconds, copy=copy, ripple=ripple))
    if lift and lift["by"]:
        keys = [
            ref
            for ref in state.items
            if isinstance(ref, KeyRef) and (ref.clip, ref.track) == (lift["clip"], lift["track"])
        ]
        state = state.after(
            Edited(edit.offset_keys(state.bank, keys, lift["by"], component=lift["component"]).bank, state.items)
        )
    return replace(state, marker=max(to_ticks(grabbed) + by, 0) / TICKS_PER_SECOND)


@_edit
def stretch(state: State, _: Context, *, factor: float, about: float) -> State:
    return state.after(edit.stretch(state.bank, state.items, factor=factor, about=about))


@_edit
def set_time(state: State, context: Context, *, unit: float, value: float) -> State:
    """Moves the selection so that it starts at so many of a `unit`, which is in seconds."""
    first = min(map(state.time_of, state.items), default=0)
    return drag(state, context, seconds=value * unit - first, grabbed=first)


@_edit
def delete(state: State, context: Context, *, refs: list[Ref] | None = None) -> State:
    """By default, the selected items."""
    after = state.after(edit.remove(state.bank, state.items if refs is None else refs))
    if not all(isinstance(ref, KeyRef) for ref in refs or state.items) and (
        lost := _actions(state, True) & _actions(after, False)
    ):
        context.notice = f"Deleted, with {len(lost)} of the keys' actions. Undo brings them back."
    return after


@_edit
def discard(state: State, context: Context, *, item: Item) -> State:
    """Deletes an item, or only a key's action if it has one."""
    if isinstance(item, KeyRef) and getattr(key_at(state.bank, item), "action", None):
        return state.after(edit.set_keys(state.bank, [item], action=None))
    return delete(state, context, refs=[item])


@_edit
def paste(state: State, context: Context, *, in_place: bool) -> State:
    if not context.clipboard:
        raise Error("nothing has been copied")
    bank, names = state.bank, [clip.name for clip in state.shown]
    if not state.nodes and len(names) > 1:
        # All the clips are shown, and none is selected.
        names = [piece.name for piece in context.clipboard if piece.name in names]
    for ref in (ref for ref in state.nodes if not clip_of(state.bank, node_at(state.bank, ref))):
        names.append(free_name(node_at(bank, ref).name or ref.prefab, {clip.name for clip in bank.clips}))
        bank, _ = edit.add_clip(bank, names[-1], kind=kind_of_clip(context.clipboard[0]))
        bank, _ = edit.set_node(bank, ref, clip=names[-1])
    if not names:
        raise Error("select the nodes to paste into")
    return state.after(edit.paste_selection(bank, context.clipboard, names, seconds=None if in_place else state.marker))


@_edit
def add_key(state: State, _: Context, *, clip: str, track: str, seconds: float) -> State:
    after = state.after(edit.insert_key(state.bank, clip, track, seconds=max(seconds, 0)))
    return replace(after, marker=after.time_of(after.items[0]))


@_edit
def toggle_key(state: State, context: Context, *, clip: str, track: str) -> State:
    if key := key_at_marker(state, state.bank.clip(clip), track):
        return state.after(edit.remove(state.bank, [key]))
    return add_key(state, context, clip=clip, track=track, seconds=state.marker)


@_edit
def add_label(state: State, _: Context, *, clip: str, seconds: float, value: str) -> State:
    return state.after(edit.insert_label(state.bank, clip, value, seconds=max(seconds, 0)))


@_edit
def add_cue(state: State, _: Context, *, clip: str, seconds: float, value: str) -> State:
    return state.after(edit.insert_cue(state.bank, clip, value, seconds=max(seconds, 0)))


@_edit
def add_track(state: State, _: Context, *, clip: str, value: str) -> State:
    if any(track.name == value for track in state.bank.clip(clip).tracks):
        raise Error(f"the clip has a track {value!r} already")
    return state.after(edit.insert_key(state.bank, clip, value, 0, seconds=0))


@_edit
def set_keys(state: State, _: Context, *, field: str, value: Plain, component: int | None = None) -> State:
    if component is None:
        typed = action_text.parsed(str(value or "")) if field == "action" else value
        return state.after(edit.set_keys(state.bank, state.items, **{field: typed}))
    bank = state.bank
    for ref in (ref for ref in state.items if isinstance(ref, KeyRef)):
        bank, _keys = edit.set_keys(bank, [ref], value=_with_component(key_at(bank, ref).value, component, value))
    return state.after(Edited(bank, state.items))


@_edit
def point_jumps(state: State, _: Context, *, seconds: float) -> State:
    keys = [
        ref for ref in state.items if isinstance(ref, KeyRef) and isinstance(state.bank.clip(ref.clip), PhysicsClip)
    ]
    if not keys:
        raise Error("select a key of a physics clip first; Ctrl+click then points its jump")
    return state.after(edit.set_keys(state.bank, keys, jump=time_near(state.bank.clip(keys[0].clip), max(seconds, 0))))


@_edit
def set_handle(
    state: State,
    _: Context,
    *,
    key: KeyRef,
    side: Literal["leave", "arrive"],
    component: int,
    share: float,
    value: float,
) -> State:
    return state.after(
        Edited(edit.set_handle(state.bank, key, side, share, value, component=component).bank, state.items)
    )


@_edit
def auto_handles(state: State, _: Context) -> State:
    return state.after(edit.auto_handles(state.bank, state.items))


@_edit
def rename(state: State, _: Context, *, ref: Ref, value: str) -> State:
    return state.after(edit.set_name(state.bank, ref, value))


@_edit
def set_properties(
    state: State, context: Context, *, changes: list[tuple[NodeRef, dict[str, Setting | None]]]
) -> State:
    bank, keys, settings = state.bank, list[Ref](), context.settings
    for node, values in changes:
        bank, made = edit.set_properties(
            bank, node, values, seconds=state.marker, record=settings["record"], kind=settings["kind"]
        )
        keys += made
    return state.after(Edited(bank, tuple(keys) if settings["record"] else state.items))


@_edit
def set_property(state: State, context: Context, *, name: str, value: Setting) -> State:
    values = tint_properties(_color(value)) if name == "tint" else {name: value}
    return set_properties(state, context, changes=[(node, values) for node in state.nodes])


@_edit
def toggle_property(state: State, context: Context, *, names: list[str]) -> State:
    """Deletes the keys at the marker if all these properties have one, and otherwise makes them."""
    keys: list[KeyRef | None] = []
    for clip in (clip_of(state.bank, node_at(state.bank, node)) for node in state.nodes):
        keys += (
            key_at_marker(state, clip, driver[0].name) if clip and (driver := driver_of(clip, name)) else None
            for name in names
        )
    if all(keys):
        return state.after(edit.remove(state.bank, filter(None, keys)))
    recording = Context({**context.settings, "record": True})
    return set_properties(state, recording, changes=[(node, dict.fromkeys(names)) for node in state.nodes])


@_edit
def set_track(state: State, context: Context, *, clip: str, track: str, component: int | None, value: Setting) -> State:
    """As `set_property`, for a track that is no node's property."""
    own = state.bank.clip(clip)
    now: Any = keyed_value(Trace(own.replace(tracks=[own.track(track)]).tracks[0], state.bank.scalar), state.marker)
    if context.settings["record"]:
        new = value if component is None else _with_component(now, component, value)
        return state.after(edit.insert_key(state.bank, clip, track, new, seconds=state.marker))
    if isinstance(value, bool | str) or isinstance(now, bool | str):
        raise Error(f"{track} is no number, so it can be changed only by recording a key")
    by = value - (now if component is None else now[component])
    bank, _ = edit.offset_keys(state.bank, edit.select(state.bank, clip, tracks=track), by, component=component or 0)
    return state.after(Edited(bank, state.items))


@_edit
def add_prefab(state: State, _: Context, *, value: str) -> State:
    return State(state.after(edit.add_prefab(state.bank, value)).project, PrefabRef(value))


@_edit
def add_clip(state: State, _: Context, *, kind: ClipKind, value: str) -> State:
    return State(state.after(edit.add_clip(state.bank, value, kind=kind)).project, ClipRef(value))


@_edit
def add_node(
    state: State,
    context: Context,
    *,
    what: Literal["group", "rectangle", "picture", "reference"],
    x: float,
    y: float,
    name: str = "",
) -> State:
    """On top of the prefab, which is made if there is none. `name` is that of the image or the prefab to show."""
    if not isinstance(state.subject, PrefabRef):
        state = add_prefab(state, context, value=free_name("scene", {each.name for each in state.bank.prefabs}))
    root = NodeRef(state.subject.name if state.subject else "")
    middle = {"anchor.x": 0.5, "anchor.y": 0.5}
    looks: dict[str, dict[str, Setting]] = {
        "rectangle": {"image": "WHITE", "width": 40, "height": 40, **middle},
        "picture": {"image": name, **middle},
    }
    names = {node.name for _, node in nodes_in(state.bank, root.prefab)}
    own_name = free_name(name.rpartition("/")[2].partition(".")[0] or what, names, " ")
    properties = {"x": x, "y": y} | looks.get(what, {})
    reference = name if what == "reference" else None
    return replace(
        state.after(edit.add_node(state.bank, root, own_name, properties=properties, reference=reference)), items=()
    )


@_edit
def move_nodes(state: State, _: Context, *, parent: NodeRef, index: int | None) -> State:
    return state.after(edit.move_nodes(state.bank, state.nodes, parent, index))


@_edit
def duplicate(state: State, _: Context, *, ref: PrefabRef | NodeRef | ClipRef) -> State:
    edited = edit.duplicate(state.bank, ref)
    after, (made,) = state.after(edited), edited.selection
    return State(after.project, made) if isinstance(made, Subject) else replace(after, items=())


@_edit
def duplicate_nodes(state: State, _: Context) -> State:
    bank, made = state.bank, set[object]()
    # The last first, so that no copy moves a node that is yet to be copied.
    for ref in reversed(outermost(state.nodes)):
        bank, copies = edit.duplicate(bank, ref)
        made |= {node_at(bank, each)._identity for each in copies if isinstance(each, NodeRef)}
    nodes = (ref for each in state.nodes[:1] for ref, node in nodes_in(bank, each.prefab) if node._identity in made)
    return replace(state.after(Edited(bank, tuple(nodes))), items=())


@_edit
def set_node(state: State, _: Context, *, field: Literal["clip", "reference"], value: str | None) -> State:
    bank = state.bank
    for node in state.nodes:
        bank, _nodes = edit.set_node(bank, node, **{field: value})
    return state.after(Edited(bank))


@_edit
def set_prefab(state: State, _: Context, *, prefab: str, field: str, value: Plain) -> State:
    return state.after(
        edit.set_prefab(state.bank, prefab, **{field: _color(value) if field == "background" else value})
    )


@_edit
def set_clips(state: State, _: Context, *, clips: list[str], field: str, value: Plain) -> State:
    bank = state.bank
    for clip in map(state.bank.clip, clips):
        changes: dict[str, Any] = {field: value}
        if field in ("power", "damp") and isinstance(clip, PhysicsClip):
            changes = {"smoothing": (value, clip.smoothing[1]) if field == "power" else (clip.smoothing[0], value)}
        bank, _clips = edit.set_clip(bank, clip.name, **changes)
    return state.after(Edited(bank, state.items))


@_edit
def reduce(state: State, context: Context, *, clip: str, value: float) -> State:
    """`value` is the tolerance's power of ten."""
    if not isinstance(own := state.bank.clip(clip), TimedClip) or not -6 <= value <= 3:
        raise Error("only a timed clip can be reduced, to a tolerance from 0.000001 to 1000")
    smaller, report = reduced(own, tolerance := float(f"{10**value:.2g}"))
    context.notice = f"Within {tolerance:g}: {report}"
    return state.after(Edited(with_clips(state.bank, [smaller])))


def kind_of_clip(clip: Clip) -> ClipKind:
    return "physics" if isinstance(clip, PhysicsClip) else "timed"


def key_at_marker(state: State, clip: Clip, track: str) -> KeyRef | None:
    own, ticks = clip.track(track), ticks_of(clip, time_near(clip, state.marker))
    index = index_before(clip, own, ticks)
    return KeyRef(clip.name, track, index) if index >= 0 and ticks_of(clip, own.keys[index].time) == ticks else None


def _with_component(old: Value, component: int, value: Plain) -> Value:
    if not isinstance(old, tuple) or not 0 <= component < len(old) or not isinstance(value, int | float):
        raise Error(f"component {component} of {old!r} cannot be {value!r}")
    return (*old[:component], value, *old[component + 1 :])


def _color(text: Plain) -> int:
    if not isinstance(text, str) or not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise Error(f'a colour is written as "#ff8800", got {text!r}')
    return int(text[1:], 16)


def _actions(state: State, has_one: bool) -> set[object]:
    """The identities of the keys that have an action, or of those that have none."""
    keys = (key for clip in state.bank.clips for track in clip.tracks for key in track.keys)
    return {key._identity for key in keys if bool(getattr(key, "action", None)) == has_one}
