"""Putting keys, labels and cues into a clip."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.keys import ValueKind
from tweenlet._native import Error

from ._parts import AnyClip, AnyKey, cues_of, dropped_on, duration_of, edited, free_name, later, shifted, snapped
from ._rename import rename


def add_keys(clip: AnyClip, track: str, keys: AnyKey | Iterable[AnyKey], *, kind: ValueKind | None = None) -> AnyClip:
    """Adds a key, or several in any order. A key replaces those at its time.

    If the clip lacks the track it gets one, for which `kind` is as for a `Track`.
    """
    keys = [keys] if isinstance(keys, AnyKey) else list(keys)
    if old := next((each for each in clip.tracks if each.name == track), None):
        return edited(clip, tracks=[_given(clip, old, keys, kind) if each is old else each for each in clip.tracks])
    return edited(clip, tracks=[*clip.tracks, Track(track, dropped_on(clip, (), keys), kind=kind)])


def add_label(clip: AnyClip, name: str, time: float) -> AnyClip:
    """Adds a label, or moves the one of that name."""
    return edited(clip, labels={**clip.labels, name: snapped(clip, time)})


def add_cue(clip: TimedClip, name: str, time: float) -> TimedClip:
    """Adds a cue to a timed clip."""
    if not isinstance(clip, TimedClip):
        raise Error(f"{clip._place}: a physics clip has no cues; give a key an action instead")
    return edited(clip, cues=[*clip.cues, (name, snapped(clip, time))])


def paste(clip: AnyClip, piece: Clip, at: float = 0) -> AnyClip:
    """Drops the keys, labels and cues of another clip, a `copy` for instance, with its time 0 at `at`.

    Keys go to the track of the same name, which is added if need be. A label whose name is taken becomes `name#2`,
    and the piece's gotos follow it.
    """
    if isinstance(clip, PhysicsClip) != isinstance(piece, PhysicsClip):
        raise Error(f"{clip._place}: a {type(piece).__name__} cannot be pasted into a {type(clip).__name__}")
    at, taken = snapped(clip, at), {*clip.labels, *piece.labels}
    piece = rename(piece, labels={name: free_name(name, taken) for name in piece.labels if name in clip.labels})
    tracks = [track.replace(keys=[shifted(clip, key, at) for key in track.keys]) for track in piece.tracks]
    return edited(
        clip,
        duration=max(duration_of(clip), at + duration_of(piece)),
        tracks=_merged(clip, tracks),
        labels={**clip.labels, **{name: later(clip, time, at) for name, time in piece.labels.items()}},
        cues=[*cues_of(clip), *((name, later(clip, time, at)) for name, time in cues_of(piece))],
    )


def _merged(clip: Clip, pasted: Iterable[Track]) -> list[Track]:
    """A track that the clip lacks is taken as it is, with all that is known of its units and its origin."""
    tracks = {track.name: track for track in clip.tracks}
    for track in pasted:
        old = tracks.get(track.name)
        tracks[track.name] = _given(clip, old, track.keys, track.kind) if old else track
    return list(tracks.values())


def _given(clip: Clip, track: Track, keys: Sequence[AnyKey], kind: ValueKind | None) -> Track:
    if kind not in (None, track.kind):
        raise Error(f"{clip._place}: the {track.kind} track {track.name!r} cannot take the keys of a {kind}")
    return track.replace(keys=dropped_on(clip, track.keys, _told_apart(clip, track, keys)))


def _told_apart(clip: Clip, track: Track, added: Sequence[AnyKey]) -> list[AnyKey]:
    """A key that replaces another counts as a change of that one, and a copy of a key that stays as a new key."""
    by_time = {snapped(clip, key.time): key for key in track.keys}
    present = {key._identity for key in track.keys}
    replaced = ((key, by_time.get(snapped(clip, key.time))) for key in added)
    return [key._in_place_of(old) if old or key._identity in present else key for key, old in replaced]
