"""Moving a selection in time, across clips."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.keys import PhysicsKey
from tweenlet._model.times import TICKS_PER_STEP, ticks_of, time_at, to_ticks
from tweenlet._native import LONGEST, Error

from ._banks import is_pinned, with_clips, with_keys
from ._handles import mirrored
from ._keys import LIMITS
from ._parts import AnyKey, cues_of, free_name, has_implied_duration
from ._refs import CueRef, Edited, Item, JumpRef, KeyRef, LabelRef, Picked, Ref, by_clip, jump_of

# In ticks, for a timed and for a physics clip.
_LATEST = to_ticks(LONGEST), LIMITS["jump"][1] * TICKS_PER_STEP


def drag(bank: Bank, selection: Iterable[Ref], *, seconds: float, copy: bool = False, ripple: bool = False) -> Edited:
    """Moves keys, jumps, labels and cues later, or earlier until the first reaches 0. A key replaces one that it lands on.

    If any is in a physics clip, all move by whole steps. A physics track's key at 0 stays, and a jump moves only if it
    is selected itself.

    Args:
        copy: Whether to move copies. A copied label gets a free name.
        ripple: Whether all that is later in the same clips moves too.
    """
    selection = tuple(selection)
    picks = by_clip(bank, selection)
    by = shift_of(picks, seconds, copy=copy)
    if by == 0:
        return Edited(bank, selection)
    first = min(_ticks(picks, with_pinned=True))
    moves = [
        _Move(picked, lambda ticks: ticks + by, _from_on(picked, first) if ripple and not copy else picked, copy=copy)
        for picked in picks
    ]
    return _made(bank, moves)


def stretch(bank: Bank, selection: Iterable[Ref], *, factor: float, about: float) -> Edited:
    """Multiplies each selected time's distance from `about`, in seconds. A negative factor reverses keys and easings.

    A reversal leaves jumps, shifts and actions in their order, so that a loop still goes from its end to its start.

    Raises:
        Error: If something would come before 0, or two keys would share a time.
    """
    if not math.isfinite(factor) or factor == 0:
        raise Error(f"the factor must be finite and not 0, got {factor}")
    pivot = to_ticks(about)
    picks = by_clip(bank, selection)
    return _made(
        bank, [_Move(each, lambda ticks: pivot + (ticks - pivot) * factor, each, factor=factor) for each in picks]
    )


def shift_of(picks: list[Picked], seconds: float, *, copy: bool) -> int:
    """The ticks by which a drag moves them."""
    if not picks:
        raise Error("nothing is selected")
    earliest = min(_ticks(picks, with_pinned=copy), default=None)
    if earliest is None:
        raise Error("a physics track's key at 0 cannot be moved; move a copy of it")
    unit = TICKS_PER_STEP if any(isinstance(picked.clip, PhysicsClip) for picked in picks) else 1
    return unit * max(math.floor(to_ticks(seconds) / unit + 0.5), -(max(earliest, 0) // unit))


def _ticks(picks: list[Picked], *, with_pinned: bool) -> Iterator[int]:
    """Of the first item of each sort in each track and clip."""
    for picked in picks:
        clip = picked.clip
        times = [*(clip.labels[name] for name in picked.labels), *(cues_of(clip)[index][1] for index in picked.cues)]
        for track in clip.tracks:
            indices = picked.keys.get(track.name, set())
            indices = indices if with_pinned or not is_pinned(track.keys[0]) else indices - {0}
            times += [track.keys[min(indices)].time] if indices else []
            times += (jump_of(track.keys[index]) or 0 for index in picked.jumps.get(track.name, ()))
        yield from (ticks_of(clip, time) for time in times)


def _from_on(picked: Picked, ticks: int) -> Picked:
    clip, later = picked.clip, Picked(picked.clip)

    def is_later(time: float | None) -> bool:
        return time is not None and ticks_of(clip, time) >= ticks

    for track in clip.tracks:
        later.keys[track.name] = {index for index, key in enumerate(track.keys) if is_later(key.time)}
        later.jumps[track.name] = {index for index, key in enumerate(track.keys) if is_later(jump_of(key))}
    later.labels = {name for name, time in clip.labels.items() if is_later(time)}
    later.cues = {index for index, (_, time) in enumerate(cues_of(clip)) if is_later(time)}
    return later


def _made(bank: Bank, moves: list[_Move]) -> Edited:
    clips = [move.made() for move in moves]
    # Other times cannot make keys faulty, and a drag must be quick. But a reversal changes easings.
    changed = with_clips(bank, clips, is_checked=any(move.factor < 0 for move in moves))
    return Edited(changed, tuple(ref for move in moves for ref in move.selection))


class _Move:
    """Takes what is `moving` in one clip to other ticks, and notes in `selection` where that leaves what is `picked`."""

    def __init__(
        self, picked: Picked, place: Callable[[int], float], moving: Picked, *, copy: bool = False, factor: float = 1
    ) -> None:
        self.selection: list[Item] = []
        self._clip, self._picked, self._moving = picked.clip, picked, moving
        self._place, self._copies, self.factor = place, copy, factor

    def made(self) -> Clip:
        clip, moving = self._clip, self._moving
        touched = (track for track in clip.tracks if moving.keys.get(track.name) or moving.jumps.get(track.name))
        changes: dict[str, object] = {"labels": self._labels(), "cues": self._cues()}
        if moving is not self._picked and isinstance(clip, TimedClip) and not has_implied_duration(clip):
            changes["duration"] = self._later(clip.duration)
        return with_keys(clip, {track.name: self._keys(track) for track in touched}, is_checked=False, **changes)

    def _later(self, time: float, *, is_jump: bool = False) -> float:
        ticks = self._place(ticks_of(self._clip, time))
        if abs(ticks) >= _LATEST[isinstance(self._clip, PhysicsClip)]:
            raise Error(f"{self._clip._place}: what is at {time:g} would lie further off than a clip can last")
        if (later := time_at(self._clip, ticks)) < 0 and not is_jump:
            raise Error(f"{self._clip._place}: what is at {time:g} would come before 0")
        return later

    def _labels(self) -> dict[str, float]:
        labels = dict(self._clip.labels)
        for name, time in self._clip.labels.items():
            if name in self._moving.labels:
                labels[new := free_name(name, labels) if self._copies else name] = self._later(time)
                self.selection += [LabelRef(self._clip.name, new)] if name in self._picked.labels else []
        return labels

    def _cues(self) -> list[tuple[str, float]]:
        old = list(enumerate(cues_of(self._clip)))
        cues = [(name, time, False) for index, (name, time) in old if self._copies or index not in self._moving.cues]
        cues += (
            (name, self._later(time), at in self._picked.cues) for at, (name, time) in old if at in self._moving.cues
        )
        cues.sort(key=lambda cue: cue[1])
        self.selection += (CueRef(self._clip.name, index) for index, cue in enumerate(cues) if cue[2])
        return [cue[:2] for cue in cues]

    def _keys(self, track: Track) -> list[AnyKey]:
        clip, name = self._clip, track.name
        moved = self._moved(track)
        stay = {index: key for index, key in enumerate(track.keys) if self._copies or index not in moved}
        # A reversal hands each jump to the key that takes its key's place.
        heirs = dict(zip(sorted(moved), moved, strict=True)) if self.factor < 0 else {}
        ends = track.keys[min(heirs)].time + track.keys[max(heirs)].time if heirs else None
        for index in (heirs.get(each, each) for each in self._moving.jumps.get(name, ())):
            if index in moved or not self._copies:
                holder = moved if index in moved else stay
                jump = jump_of(holder[index]) or 0
                jump_from = jump if ends is None else ends - jump
                holder[index] = holder[index]._altered(jump=self._later(jump_from, is_jump=True))
        # Each with its old index, unless it is what a copy was made of.
        keys: list[tuple[AnyKey, int | None]] = [(key, index) for index, key in moved.items()]
        taken = {ticks_of(clip, key.time) for key in moved.values()} if stay else set()
        kept = ((index, key) for index, key in stay.items() if ticks_of(clip, key.time) not in taken)
        keys += ((key, None if self._copies else index) for index, key in kept)
        keys.sort(key=lambda pair: pair[0].time)

        picked_keys = self._picked.keys.get(name, ())
        picked_jumps = {heirs.get(each, each) for each in self._picked.jumps.get(name, ())}
        self.selection += [KeyRef(clip.name, name, at) for at, (_, origin) in enumerate(keys) if origin in picked_keys]
        result = [key for key, _ in keys]
        for at, (key, origin) in enumerate(keys) if isinstance(clip, PhysicsClip) else ():
            if origin is not None and jump_of(key) == key.time and key is not track.keys[origin]:
                # A jump to the key's own time is none.
                result[at] = key._altered(jump=None)
            elif origin in picked_jumps:
                self.selection.append(JumpRef(clip.name, name, at))
        return result

    def _moved(self, track: Track) -> dict[int, AnyKey]:
        """By their old indices, in their new order."""
        keys, indices = track.keys, sorted(self._moving.keys.get(track.name, ()))
        if indices[:1] == [0] and is_pinned(keys[0]) and not self._copies:
            # It is free to go only if a reversal puts another in its place.
            is_relieved = self.factor < 0 and len(indices) > 1 and self._later(keys[indices[-1]].time) == 0
            indices = indices if is_relieved else indices[1:]
        moved = {index: keys[index]._altered(time=self._later(keys[index].time)) for index in indices}
        if self._copies:
            return {index: key._altered(_identity=object()) for index, key in moved.items()}
        for first, second in pairwise(indices) if self.factor != 1 else ():
            if moved[first].time == moved[second].time and keys[first].time != keys[second].time:
                times = f"{keys[first].time:g} and {keys[second].time:g}"
                raise Error(f"{self._clip._place}: track {track.name!r}: the keys at {times} would share a time")
        return (
            {index: _reversed(track, indices, nth, moved[index]) for nth, index in reversed(list(enumerate(indices)))}
            if self.factor < 0
            else moved
        )


def _reversed(track: Track, indices: list[int], nth: int, key: AnyKey) -> AnyKey:
    """How the value moves between two keys is said by one of them, and must now be said by the other."""
    if isinstance(key, PhysicsKey):
        other, replaced = track.keys[indices[(nth + 1) % len(indices)]], track.keys[indices[-1 - nth]]
        return key.replace(
            **{name: getattr(other, name) for name in ("mode", "gravity", "rebound")},
            **{name: getattr(replaced, name) for name in ("jump", "shift", "action")},
        )
    if nth > 0 and indices[nth - 1] == indices[nth] - 1:
        return key.replace(ease=mirrored(track, indices[nth] - 1))
    how = getattr(track.keys[indices[nth - 1]], "ease", "linear")
    return key.replace(ease=how if isinstance(how, str) else "linear")
