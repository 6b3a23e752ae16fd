"""Moving, copying and deleting what is selected."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from tweenlet._model.clips import Clip, Track
from tweenlet._model.keys import PhysicsKey
from tweenlet._native import Error

from ._parts import AnyClip, AnyKey, cues_of, dropped_on, duration_of, edited, later, require_names, shifted, snapped

At = float | tuple[float, float] | None
Names = str | Iterable[str] | None


def move(
    clip: AnyClip, at: At = None, *, by: float, tracks: Names = None, labels: Names = None, cues: Names = None
) -> AnyClip:
    """Moves the selection later, or earlier if `by` is negative. A key dropped on another replaces it.

    A physics track's first key stays put. A jump into the selected times follows them; any other keeps its target.
    """
    selection, by = _Selection(clip, at, tracks, labels, cues), snapped(clip, by)
    return edited(
        clip,
        tracks=[selection.moved(track, by) for track in clip.tracks],
        labels={**clip.labels, **{name: later(clip, time, by) for name, time in selection.labels.items()}},
        cues=[
            (name, later(clip, time, by) if (name, time) in selection.cues else time) for name, time in cues_of(clip)
        ],
    )


def copy(clip: AnyClip, at: At = None, *, tracks: Names = None, labels: Names = None, cues: Names = None) -> AnyClip:
    """The selection as a clip of its own, for `paste`. Its time 0 is the start of `at`."""
    selection = _Selection(clip, at, tracks, labels, cues)
    by = 0 if math.isinf(selection.start) else -selection.start
    return edited(
        clip,
        tracks=[
            track.replace(keys=[shifted(clip, track.keys[index], by) for index in indices])
            for track in clip.tracks
            if (indices := selection.keys[track.name])
        ],
        labels={name: later(clip, time, by) for name, time in selection.labels.items()},
        cues=[(name, later(clip, time, by)) for name, time in selection.cues],
        duration=later(clip, min(selection.end, duration_of(clip)), by),
    )


def delete(clip: AnyClip, at: At = None, *, tracks: Names = None, labels: Names = None, cues: Names = None) -> AnyClip:
    """Deletes the selection, and any track that is left empty.

    A physics track's first key stays, unless `at` is left out and so the whole track goes.
    """
    selection = _Selection(clip, at, tracks, labels, cues)
    kept = ((track, selection.split(track, pin_first=at is not None)[1]) for track in clip.tracks)
    return edited(
        clip,
        tracks=[track.replace(keys=keys) for track, keys in kept if keys],
        labels={name: time for name, time in clip.labels.items() if name not in selection.labels},
        cues=[cue for cue in cues_of(clip) if cue not in selection.cues],
    )


class _Selection:
    def __init__(self, clip: Clip, at: At, tracks: Names, labels: Names, cues: Names) -> None:
        self._clip = clip
        self._is_everything = tracks is None and labels is None and cues is None
        start, end = (-math.inf, math.inf) if at is None else at if isinstance(at, Sequence) else (at, at)
        self.start, self.end = (time if math.isinf(time) else snapped(clip, time) for time in (start, end))
        if self.start > self.end:
            raise Error(f"the range starts at {start:g}, after its end at {end:g}")

        tracks = self._named("track", tracks, [track.name for track in clip.tracks])
        labels = self._named("label", labels, list(clip.labels))
        cues = self._named("cue", cues, [name for name, _ in cues_of(clip)])
        self.keys = {
            track.name: [index for index, key in enumerate(track.keys) if track.name in tracks and self._has(key.time)]
            for track in clip.tracks
        }
        self.labels = {name: time for name, time in clip.labels.items() if name in labels and self._has(time)}
        self.cues = [(name, time) for name, time in cues_of(clip) if name in cues and self._has(time)]
        if not (any(self.keys.values()) or self.labels or self.cues):
            where = "" if at is None else f" at {start:g}" if start == end else f" from {start:g} to {end:g}"
            raise Error(f"{clip._place}: there is nothing to select{where}")

    def split(self, track: Track, *, pin_first: bool) -> tuple[list[AnyKey], list[AnyKey]]:
        """A track's selected keys, and the others."""
        indices = set(self.keys[track.name])
        if pin_first and isinstance(track.keys[0], PhysicsKey):
            indices.discard(0)
        others = [key for index, key in enumerate(track.keys) if index not in indices]
        return [track.keys[index] for index in sorted(indices)], others

    def moved(self, track: Track, by: float) -> Track:
        selected, others = self.split(track, pin_first=True)
        if not selected:
            return track
        selected = [key.replace(time=later(self._clip, key.time, by)) for key in selected]
        first = track.keys[0]
        if isinstance(first, PhysicsKey) and selected[0].time < first.time:
            raise Error(
                f"{self._clip._place}: track {track.name!r}: a key would land at {selected[0].time}, "
                f"before the first key, which stays at {first.time}"
            )
        return track.replace(keys=[self._following(key, by) for key in dropped_on(self._clip, others, selected)])

    def _following(self, key: AnyKey, by: float) -> AnyKey:
        if isinstance(key, PhysicsKey) and key.jump is not None and self._has(key.jump):
            return key.replace(jump=key.jump + by)
        return key

    def _has(self, time: float) -> bool:
        return self.start <= snapped(self._clip, time) <= self.end

    def _named(self, noun: str, given: Names, known: list[str]) -> set[str]:
        names = [given] if isinstance(given, str) else list(given or ())
        require_names(self._clip, noun, names, known)
        return set(known if self._is_everything else names)
