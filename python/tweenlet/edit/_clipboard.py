"""Copying a selection out of a bank, and pasting it into clips."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.keys import Value, kind_of
from tweenlet._model.prefabs import PROPERTIES
from tweenlet._model.times import TICKS_PER_STEP, ticks_of, time_at, to_ticks
from tweenlet._native import Error

from ._banks import with_clips, with_keys
from ._keys import first_key
from ._parts import AnyKey, cues_of, dropped_on, free_name, revised
from ._properties import resting_value
from ._refs import CueRef, Edited, Item, KeyRef, LabelRef, Picked, Ref, by_clip, jump_of
from ._rename import following


def copy_selection(bank: Bank, selection: Iterable[Ref]) -> tuple[Clip, ...]:
    """The selected keys, labels and cues at their own times, for `paste_selection`: a clip for each that has some."""
    pieces = tuple(_piece(each) for each in by_clip(bank, selection) if each.keys or each.labels or each.cues)
    if not pieces:
        raise Error("no key, label or cue is selected")
    return pieces


def paste_selection(
    bank: Bank, pieces: Sequence[Clip], clips: Iterable[str], *, seconds: float | None = None
) -> Edited:
    """Pastes into each of the clips the pieces of its kind, by track name. A missing track is made, with a key at 0.

    A clip that a piece was copied from gets that piece alone.

    With `seconds`, the earliest item lands there, jumps go along, and a label whose name is taken gets a free one.
    Without, all keep their times, and such a label is skipped.
    """
    earliest = min((ticks_of(piece, time) for piece in pieces for time in _times(piece)), default=0)
    by = None if seconds is None else max(to_ticks(seconds), 0) - earliest
    changed, selection = [], list[Item]()
    for clip in map(bank.clip, dict.fromkeys([clips] if isinstance(clips, str) else clips)):
        if fitting := [piece for piece in pieces if isinstance(piece, PhysicsClip) == isinstance(clip, PhysicsClip)]:
            result, unselected = clip, {key._identity for track in clip.tracks for key in track.keys}
            for piece in [piece for piece in fitting if piece.name == clip.name] or fitting:
                result = _pasted(bank, result, piece, by, unselected)
            changed.append(result)
            selection += _news(clip, result, unselected)
    if not changed:
        raise Error("physics keys can be pasted only into a physics clip, and timed keys only into a timed one")
    return Edited(with_clips(bank, changed), tuple(selection))


def _piece(picked: Picked) -> Clip:
    clip = picked.clip
    chosen = ((track, sorted(picked.keys.get(track.name, ()))) for track in clip.tracks)
    tracks = [track.replace(keys=[track.keys[index] for index in indices]) for track, indices in chosen if indices]
    labels = {name: time for name, time in clip.labels.items() if name in picked.labels}
    if isinstance(clip, PhysicsClip):
        return PhysicsClip(clip.name, tracks, labels=labels)
    return TimedClip(clip.name, tracks, labels=labels, cues=[cues_of(clip)[index] for index in sorted(picked.cues)])


def _times(piece: Clip) -> list[float]:
    return [*(track.keys[0].time for track in piece.tracks), *piece.labels.values(), *(at for _, at in cues_of(piece))]


def _pasted(bank: Bank, clip: Clip, piece: Clip, by: int | None, unselected: set[object]) -> Clip:
    """Adds to `unselected` the identity of each key that it makes up."""
    if by and isinstance(clip, PhysicsClip):
        by = (by + TICKS_PER_STEP // 2) // TICKS_PER_STEP * TICKS_PER_STEP

    def later(time: float) -> float:
        return time_at(clip, ticks_of(clip, time) + by) if by else time

    labels, names = dict(clip.labels), {}
    for name, time in piece.labels.items():
        if by is not None or name not in labels:
            names[name] = free_name(name, {*labels, *piece.labels} - ({name} - set(labels)))
            labels[names[name]] = later(time)

    def copied(key: AnyKey) -> AnyKey:
        key = following(key, names, {})._altered(time=later(key.time), _identity=object())
        return key if (jump := jump_of(key)) is None else key._altered(jump=later(jump))

    own = {track.name: track for track in clip.tracks}
    keys, made = {}, []
    for track in piece.tracks:
        pasted, old = list(map(copied, track.keys)), own.get(track.name)
        if old is None:
            first = first_key(clip, track.name, _first_value(bank, clip, track))
            unselected.add(first._identity)
            made.append(Track(track.name, dropped_on(clip, [first], pasted), kind=track.kind))
        elif (old.kind, old.width) == (track.kind, track.width):
            keys[track.name] = dropped_on(clip, old.keys, pasted)
        else:
            raise Error(f"{clip._place}: the {old.kind} track {track.name!r} cannot take the keys of that {track.kind}")
    cues = ((name, later(time)) for name, time in cues_of(piece))
    clip = with_keys(
        clip, keys, labels=labels, cues=[*cues_of(clip), *(cue for cue in cues if cue not in cues_of(clip))]
    )
    return revised(clip, tracks=[*clip.tracks, *made])


def _first_value(bank: Bank, clip: Clip, track: Track) -> Value:
    """What the node that plays the clip has had until now."""
    player = next((node for prefab in bank.prefabs for node in prefab._nodes if node.clip == clip.name), None)
    value = resting_value(bank, player, track.name) if player and track.name in PROPERTIES else None
    return value if value is not None and kind_of(value) == track.kind else track.keys[0].value


def _news(old: Clip, new: Clip, unselected: set[object]) -> list[Item]:
    keys = ((track, index, key) for track in new.tracks for index, key in enumerate(track.keys))
    return [
        *(KeyRef(new.name, track.name, index) for track, index, key in keys if key._identity not in unselected),
        *(LabelRef(new.name, name) for name in new.labels if name not in old.labels),
        *(CueRef(new.name, index) for index, cue in enumerate(cues_of(new)) if cue not in cues_of(old)),
    ]
