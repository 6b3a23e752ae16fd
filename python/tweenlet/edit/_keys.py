"""Making keys, labels and cues, and changing the fields of keys."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from typing import Any, get_args

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.keys import Key, Mode, PhysicsKey, Value, ValueKind, stepped
from tweenlet._model.prefabs import TINTS
from tweenlet._model.times import ticks_of, time_near
from tweenlet._model.traces import Trace
from tweenlet._native import Error

from ._banks import tidy, with_clips, with_keys
from ._handles import cut, tidy_value
from ._parts import AnyKey, revised
from ._refs import CueRef, Edited, JumpRef, KeyRef, LabelRef, Ref, by_clip, jump_of, key_at

# Those of Thing-Editor.
LIMITS: Mapping[str, tuple[float, float]] = {
    "jump": (-99_999_999, 99_999_999),
    "speed": (-1000, 1000),
    "shift": (-1000, 1000),
    "gravity": (0.0001, 10),
    "rebound": (-10, -0.01),
    "power": (0.00001, 1),
    "damp": (0, 1),
}
_FIELDS = {
    Key: ("value", "ease"),
    PhysicsKey: ("value", "mode", "gravity", "rebound", "jump", "speed", "shift", "action"),
}


def insert_key(
    bank: Bank, clip: str, track: str, value: Value | None = None, *, seconds: float, kind: ValueKind | None = None
) -> Edited:
    """Adds a key, or changes only the value of the one that is there.

    Without a `value` it takes the track's own at that time, and a timed curve keeps its shape. A new key moves as the
    one before it does, but smoothly after a bounce. It takes over that key's jump, unless a label is on or between them.
    A track that the clip lacks is made with a key at 0 too, and `kind` is as for a `Track`.
    """
    found = bank.clip(clip)
    time = _time_in(found, seconds)
    own = next((each for each in found.tracks if each.name == track), None)
    if own is None:
        if value is None or not track:
            raise Error(f"{found._place}: the new track {track!r} needs a name and a value")
        made = Track(track, [first_key(found, track, value)], kind=kind)
        bank = with_clips(bank, [revised(found, tracks=[*found.tracks, made])])
        return insert_key(bank, clip, track, value, seconds=seconds)

    keys, ticks = list(own.keys), ticks_of(found, time)
    index = index_before(found, own, ticks)
    is_new = index < 0 or ticks_of(found, keys[index].time) != ticks
    if is_new and isinstance(found, TimedClip):
        keys[max(index, 0) : index + 1] = _timed_keys(own, index, time, keeps_shape=value is None)
    elif is_new:
        shown = tidy_value(Trace(own, None).at(seconds)) if value is None else value
        keys[max(index, 0) : index + 1] = _physics_keys(found, own, index, PhysicsKey(int(time), shown))
    index = bisect_right(keys, ticks, key=lambda key: ticks_of(found, key.time)) - 1
    if is_new:
        found = with_keys(found, {track: keys})
    if value is not None and value != keys[index].value:
        keys = list(found.track(track).keys)
        keys[index] = keys[index].replace(value=value)
        found = with_keys(found, {track: keys})
    return Edited(bank if found is bank.clip(clip) else with_clips(bank, [found]), (KeyRef(found.name, track, index),))


def insert_label(bank: Bank, clip: str, name: str, *, seconds: float) -> Edited:
    """Adds a label, whose name must be free."""
    found = bank.clip(clip)
    if not name or name in found.labels:
        raise Error(f"{found._place} has a label {name!r} already" if name else "a label needs a name")
    labels = {**found.labels, name: _time_in(found, seconds)}
    return Edited(with_clips(bank, [revised(found, labels=labels)]), (LabelRef(found.name, name),))


def insert_cue(bank: Bank, clip: str, name: str, *, seconds: float) -> Edited:
    """Adds a cue to a timed clip."""
    found = bank.clip(clip)
    if not isinstance(found, TimedClip):
        raise Error(f"{found._place}: a physics clip has no cues; give a key an action instead")
    if not name:
        raise Error("a cue needs a name")
    time = _time_in(found, seconds)
    index = sum(at <= time for _, at in found.cues)
    return Edited(with_clips(bank, [revised(found, cues=[*found.cues, (name, time)])]), (CueRef(found.name, index),))


def set_keys(bank: Bank, selection: Iterable[Ref], **fields: Any) -> Edited:
    """Changes some fields of all the selected keys, other than their time, and leaves the rest.

    `None` turns off a jump, a speed, a shift or an action. A jump to a key's own time is none, and a key that becomes a
    bounce gets a gravity and a rebound.
    """
    for name, value in fields.items():
        require_within(name, value)
    return _changed(bank, selection, lambda clip, track, key: _with_fields(clip, track, key, fields))


def offset_keys(bank: Bank, selection: Iterable[Ref], by: float, *, component: int = 0) -> Edited:
    """Adds a number to the value of each selected key, or to one component of it."""

    def offset(clip: Clip, track: Track, key: AnyKey) -> AnyKey:
        if isinstance(key.value, bool | str) or track.kind == "rotation" or not 0 <= component < track.width:
            raise Error(
                f"{clip._place}: a number cannot be added to component {component} of the {track.kind} {track.name!r}"
            )
        if not isinstance(key.value, tuple):
            return key._altered(value=tidy(key.value + by))
        return key._altered(
            value=tuple(tidy(each + by) if at == component else each for at, each in enumerate(key.value))
        )

    return _changed(bank, selection, offset)


def modes_for(track: Track) -> tuple[Mode, ...]:
    return get_args(Mode) if track.kind == "number" else ("discrete",)


def require_within(name: str, value: float | None) -> None:
    if name in LIMITS and value is not None and not LIMITS[name][0] <= value <= LIMITS[name][1]:
        raise Error("{} must be from {:,} to {:,}, got {:g}".format(name, *LIMITS[name], value))


def index_before(clip: Clip, track: Track, ticks: int) -> int:
    """Of the last key at or before that time, or else -1."""
    return bisect_right(track.keys, ticks, key=lambda key: ticks_of(clip, key.time)) - 1


def first_key(clip: Clip, track: str, value: Value) -> AnyKey:
    if not isinstance(clip, PhysicsClip):
        return Key(0, value)
    key = PhysicsKey(0, value, mode="linear" if track in ("alpha", *TINTS) else "smooth")
    return stepped(key) if isinstance(value, bool | str) else key


def _time_in(clip: Clip, seconds: float) -> float:
    if seconds < 0:
        raise Error(f"a time must not be negative, got {seconds:g}")
    return time_near(clip, seconds)


def _timed_keys(track: Track, index: int, time: float, *, keeps_shape: bool) -> list[AnyKey]:
    """Those in place of the key before a new one."""
    if index < 0:
        return [Key(time, track.keys[0].value)]
    before = track.keys[index]
    named = how if isinstance(how := getattr(before, "ease", None), str) else None
    if index + 1 < len(track.keys) and (keeps_shape or named is None):
        return list(cut(track, index, time))
    # A last key's handles lead nowhere, so they say nothing of what is to follow.
    return [before if named else before.replace(ease="linear"), Key(time, before.value, ease=named or "linear")]


def _physics_keys(clip: Clip, track: Track, index: int, new: PhysicsKey) -> list[AnyKey]:
    before = track.keys[index]
    if index < 0 or not isinstance(before, PhysicsKey):
        return [first_key(clip, track.name, new.value).replace(time=new.time)]
    new = new.replace(mode="smooth" if before.mode.startswith("bounce") else before.mode)
    if before.jump in (None, new.time) or any(before.time <= time <= new.time for time in clip.labels.values()):
        return [before, new]
    return [before.replace(jump=None), new.replace(jump=before.jump)]


def _changed(bank: Bank, selection: Iterable[Ref], change: Callable[[Clip, Track, AnyKey], AnyKey]) -> Edited:
    selection, clips = tuple(selection), []
    for picked in by_clip(bank, selection):
        clip, keys = picked.clip, {}
        for track in clip.tracks:
            if indices := picked.keys.get(track.name):
                keys[track.name] = [
                    change(clip, track, key) if at in indices else key for at, key in enumerate(track.keys)
                ]
        clips += [with_keys(clip, keys)] if keys else []
    if not clips:
        raise Error("no key is selected")
    bank = with_clips(bank, clips)
    return Edited(bank, tuple(ref for ref in selection if _is_there(bank, ref)))


def _is_there(bank: Bank, ref: Ref) -> bool:
    return not isinstance(ref, JumpRef) or jump_of(key_at(bank, ref)) is not None


def _with_fields(clip: Clip, track: Track, key: AnyKey, fields: dict[str, Any]) -> AnyKey:
    place = f"{clip._place}: track {track.name!r}"
    for name in fields.keys() - set(_FIELDS[type(key)]):
        raise Error(f"{place}: its keys have no {name!r} to set; there are: {', '.join(_FIELDS[type(key)])}")
    key = key.replace(**fields)
    if not isinstance(key, PhysicsKey):
        return key
    if key.mode not in modes_for(track):
        raise Error(f"{place}: the mode of a {track.kind} must be {' or '.join(modes_for(track))}, got {key.mode!r}")
    if fields.get("speed") is not None and track.kind != "number":
        raise Error(f"{place}: only a number has a speed")
    gravity = rebound = None
    if key.mode.startswith("bounce"):
        gravity = key.gravity if key.gravity is not None else 1 if track.name in ("x", "y") else 0.01
        rebound = -0.4 if key.rebound is None else key.rebound
    elif fields.get("gravity") is not None or fields.get("rebound") is not None:
        raise Error(f"{place}: only a bounce has a gravity and a rebound")
    jump = None if fields.get("jump") == key.time else key.jump
    return key.replace(gravity=gravity, rebound=rebound, jump=jump, shift=key.shift or None)
