"""Setting a node's properties, which makes keys or changes its resting values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.keys import Value
from tweenlet._model.prefabs import PAIRS, PROPERTIES, SWITCHES, Prefab, PrefabNode
from tweenlet._model.times import ticks_of, time_near
from tweenlet._model.traces import Trace
from tweenlet._native import Error

from ._banks import with_node
from ._handles import tidy_value
from ._keys import index_before, insert_key, offset_keys
from ._parts import free_name
from ._refs import Edited, KeyRef, NodeRef, Ref, node_at

ClipKind = Literal["physics", "timed"]
Setting = float | bool | str


def set_properties(
    bank: Bank,
    node: NodeRef,
    values: Mapping[str, Setting | None],
    *,
    seconds: float = 0,
    record: bool = True,
    kind: ClipKind = "physics",
) -> Edited:
    """Sets a node's properties as they are to be at a time. The selection is the keys that this makes or changes.

    A property that has a track gets a key. One that has none gets a track, with its old value at 0, unless `seconds` is 0:
    that sets the node's resting value. `None` for a value makes a key of the present one, also at 0.

    Args:
        record: If false, no key is made. All the keys of an animated number move by the difference instead.
        kind: That of the clip which a node with none is given.
    """
    if seconds < 0:
        raise Error(f"a time must not be negative, got {seconds:g}")
    selection: list[Ref] = []
    for name, value in values.items():
        found = node_at(bank, node)
        # The node checks the name and the type.
        rested = found.replace(
            properties={**found.properties, name: resting_value(bank, found, name) if value is None else value}
        )
        clip = clip_of(bank, found)
        driver = clip and driver_of(clip, name)
        if clip and driver:
            bank, keys = _set_animated(bank, clip, *driver, value, seconds=seconds, record=record)
        elif value is None or (record and time_near(clip or new_clip("", kind), seconds) > 0):
            bank, keys = _animate(bank, node, name, value, seconds=seconds, kind=kind)
        else:
            Bank(
                prefabs=[Prefab(node.prefab, PrefabNode(found.name, properties={name: value}))], scalar=bank.scalar
            )._baked(None)
            bank, keys = with_node(bank, node, rested), ()
        selection += keys
    return Edited(bank, tuple(dict.fromkeys(selection)))


def resting_value(bank: Bank, node: PrefabNode, name: str) -> Setting:
    """What a property is while no track drives it."""
    if name not in PROPERTIES:
        raise Error(f"a node has no property {name!r}; there are: {', '.join(PROPERTIES)}")
    default = "EMPTY" if name == "image" else PROPERTIES[name]
    value = next((each.properties[name] for each in layers(bank, node) if name in each.properties), default)
    return bool(value) if name in SWITCHES else value


def clip_of(bank: Bank, node: PrefabNode) -> Clip | None:
    name = next((each.clip for each in layers(bank, node) if each.clip), None)
    return next((clip for clip in bank.clips if clip.name == name), None) if name else None


def layers(bank: Bank, node: PrefabNode | None) -> Iterator[PrefabNode]:
    """A node, and then each root that it is a copy of."""
    while node:
        yield node
        reference = node.reference
        node = next((prefab.root for prefab in bank.prefabs if prefab.name == reference), None) if reference else None


def driven_by(track: Track) -> tuple[str, ...]:
    """The property that each component of a track drives, if they are a node's."""
    if track.width == 1:
        return (track.name,) if track.name in PROPERTIES else ()
    return PAIRS.get(track.name, ()) if track.width == 2 else ()


def driver_of(clip: Clip, name: str) -> tuple[Track, int] | None:
    """The track and the component that drive a property."""
    return next(((track, driven.index(name)) for track in clip.tracks if name in (driven := driven_by(track))), None)


def keyed_value(trace: Trace, seconds: float) -> Value:
    """That of the key at this time, or else what the track shows. A smooth key only pulls, so the two can differ."""
    clip, keys = trace.clip, trace.track.keys
    ticks = ticks_of(clip, time_near(clip, seconds))
    index = index_before(clip, trace.track, ticks)
    return keys[index].value if index >= 0 and ticks_of(clip, keys[index].time) == ticks else trace.at(seconds)


def new_clip(name: str, kind: ClipKind) -> Clip:
    if kind not in ("physics", "timed"):
        raise Error(f"a clip's kind must be 'physics' or 'timed', got {kind!r}")
    return (PhysicsClip if kind == "physics" else TimedClip)(name, [])


def _set_animated(
    bank: Bank, clip: Clip, track: Track, component: int, value: Setting | None, *, seconds: float, record: bool
) -> Edited:
    if value is None:
        return insert_key(bank, clip.name, track.name, seconds=seconds)
    # By itself, so that no other track is baked.
    now = keyed_value(Trace(clip.replace(tracks=[track]).tracks[0], bank.scalar), seconds)
    if not record:
        if isinstance(now, bool | str) or isinstance(value, str):
            raise Error(f"{track.name} is animated and is no number, so it can be changed only by recording a key")
        keys = [KeyRef(clip.name, track.name, index) for index in range(len(track.keys))]
        return offset_keys(bank, keys, value - (now[component] if isinstance(now, tuple) else now), component=component)
    if isinstance(now, tuple):
        pair = tidy_value(tuple(float(value) if at == component else each for at, each in enumerate(now)))
        return insert_key(bank, clip.name, track.name, pair, seconds=seconds)
    typed = bool(value) if track.kind == "bool" else float(value) if isinstance(value, bool) else value
    return insert_key(bank, clip.name, track.name, typed, seconds=seconds)


def _animate(bank: Bank, ref: NodeRef, name: str, value: Setting | None, *, seconds: float, kind: ClipKind) -> Edited:
    node = node_at(bank, ref)
    if (clip := clip_of(bank, node)) is None:
        if absent := next((each.clip for each in layers(bank, node) if each.clip), None):
            raise Error(f"the node plays the clip {absent!r}, which is not there; open its file too, or choose another")
        clip = new_clip(free_name(node.name or ref.prefab, {each.name for each in bank.clips}), kind)
        bank = with_node(bank.replace(clips=[*bank.clips, clip]), ref, node.replace(clip=clip.name))
    old = resting_value(bank, node, name)
    bank, _ = insert_key(bank, clip.name, name, old, seconds=0)
    return insert_key(
        bank, clip.name, name, old if value is None else bool(value) if name in SWITCHES else value, seconds=seconds
    )
