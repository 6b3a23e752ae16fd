"""The scene running, actions included."""

from __future__ import annotations

from bisect import bisect_right
from operator import attrgetter

from tweenlet._model.clips import Clip, PhysicsClip, Track
from tweenlet._model.keys import Scalar, Value
from tweenlet._model.prefabs import Prefab
from tweenlet._model.times import TICKS_PER_STEP, seconds_of, to_ticks
from tweenlet._native import TICKS_PER_SECOND, Error
from tweenlet._pipeline.view.clip_scene import ClipScene
from tweenlet._pipeline.view.poses import Images, Playheads, Scene
from tweenlet._pipeline.view.prefab_scene import PrefabScene
from tweenlet.edit._refs import jump_of

from .messages import Head
from .rows import row_id
from .state import State

# The most that is played again after an edit, and that a run may skip to get to the marker.
_MAX_REPLAY = 120 * TICKS_PER_SECOND
# How much of that is played step by step, to see which keys arrive.
_WATCHED = TICKS_PER_SECOND // 4


class Run:
    """An edit is felt by playing the new bank up to the same instant, with the same gotos."""

    def __init__(self, seconds: float, label: str | None = None, since: float = 0) -> None:
        """It starts `seconds` into the scene, which was sent to `label` that long `since`."""
        self._gotos = [] if label is None else [(max(to_ticks(seconds - since), 0), label)]
        self._ticks = to_ticks(seconds)
        self._signature: object = None
        self._arrived: dict[str, int] = {}
        # How long it has run.
        self.age = 0

    def scene(self, state: State, scalar: Scalar, images: Images) -> Scene:
        if self._signature != (signature := (state.project, state.subject, scalar, images)):
            self._replay(state, scalar, images)
            self._signature = signature
        return self._scene

    def goto(self, label: str) -> None:
        self._gotos.append((self._ticks, label))
        self._scene.goto(label)

    def advance(self, seconds: float) -> None:
        self.age += to_ticks(seconds)
        self._advance_to(self._ticks + to_ticks(seconds))

    def heads(self) -> dict[str, Head]:
        return {
            (ident := row_id(clip.name, track.name)): head(
                seconds_of(clip, max(time, 0)), value, self._arrival(ident, clip, track, time)
            )
            for clip, own in zip(self._scene.clips, self._playheads, strict=True)
            for track, (time, value) in zip(clip.tracks, own, strict=True)
        }

    def _replay(self, state: State, scalar: Scalar, images: Images) -> None:
        if state.part is None:
            raise Error("there is nothing to play yet")
        if isinstance(state.part, Prefab):
            self._scene: Scene = PrefabScene(state.part, scalar, 0, images)
        else:
            self._scene = ClipScene(state.part, scalar, 0, images)
        if self._ticks > _MAX_REPLAY and not self._scene.shows_time_zero:
            self._gotos, self._ticks = [(0, label) for _, label in self._gotos[-1:]], 0
        end, self._ticks = self._ticks, 0
        labels = {label for clip in self._scene.clips for label in clip.labels}
        for ticks, label in (each for each in self._gotos if each[1] in labels):
            self._leap_to(ticks)
            self._scene.goto(label)
        self._leap_to(max(end - _WATCHED, self._ticks))
        self._playheads: Playheads = self._scene.playheads()
        self._advance_to(end)

    def _leap_to(self, ticks: int) -> None:
        self._scene.advance((ticks - self._ticks) / TICKS_PER_SECOND)
        self._ticks = ticks

    def _advance_to(self, end: int) -> None:
        while self._ticks < end:
            self._leap_to(min(end, (self._ticks // TICKS_PER_STEP + 1) * TICKS_PER_STEP))
            befores, self._playheads = self._playheads, self._scene.playheads()
            for clip, *own in zip(self._scene.clips, befores, self._playheads, strict=True):
                for track, (before, _), (now, _) in zip(clip.tracks, *own, strict=True):
                    if (
                        isinstance(clip, PhysicsClip)
                        and now != before
                        and (key := _arrived(track, before, now)) is not None
                    ):
                        self._arrived[row_id(clip.name, track.name)] = key

    def _arrival(self, ident: str, clip: Clip, track: Track, time: float) -> int | None:
        if isinstance(clip, PhysicsClip):
            return self._arrived.get(ident)
        index = bisect_right(track.keys, time, key=attrgetter("time")) - 1
        return index if index >= 0 else None


def head(seconds: float, value: Value, arrived: int | None = None) -> Head:
    return {"time": seconds, "values": list(value) if isinstance(value, tuple) else [value], "arrived": arrived}


def _arrived(track: Track, before: float, now: float) -> int | None:
    """The key that arrived in a step that took a track's playhead from `before` to `now`."""

    def at(time: float) -> int | None:
        index = bisect_right(track.keys, time, key=attrgetter("time")) - 1
        return index if index >= 0 and track.keys[index].time == time else None

    due = at(before + 1)
    # A jump or a shift has moved the playhead off the key. Otherwise it is on it, perhaps after a goto.
    has_left = due is not None and (jump_of(track.keys[due]) is not None or getattr(track.keys[due], "shift", None))
    return due if has_left else at(now)
