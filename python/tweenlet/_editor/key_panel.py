"""The panel beside the timeline: the selected keys, labels and cues, or else the clips."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from tweenlet import _native
from tweenlet._model import gotos
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.keys import Action, Key, PhysicsKey
from tweenlet._model.math import CURVES, parsed_easing
from tweenlet._model.times import STEPS_PER_SECOND, seconds_of
from tweenlet.edit._keys import modes_for
from tweenlet.edit._naming import name_of
from tweenlet.edit._parts import cues_of
from tweenlet.edit._refs import CueRef, LabelRef, Picked, by_clip

from . import action_text
from .fields import button, field, group, note, value_fields
from .messages import Field, Group
from .state import State
from .wire import call

_PRESETS = {smoothing: name for name, smoothing in _native.presets()}
_USUAL_ACTIONS = ("this.stop", "this.play", "this.remove", "faderShoot", "faderEnd")


def key_panel(state: State) -> list[Group]:
    picks = by_clip(state.bank, state.items)
    if not picks:
        return list(_clip_groups(state.shown))
    tracks = [
        (each.clip.track(name), {*each.keys.get(name, ()), *each.jumps.get(name, ())})
        for each in picks
        for name in each.keys | each.jumps
    ]
    keys = [track.keys[index] for track, indices in tracks for index in indices]
    physics, timed = [key for key in keys if isinstance(key, PhysicsKey)], [key for key in keys if isinstance(key, Key)]
    fields = list(_time_fields(state, picks))
    if any(each.keys for each in picks):
        shapes, first = {(track.kind, track.width) for track, _ in tracks}, tracks[0][0]
        if len(shapes) == 1:
            images = [image.name for image in state.bank.images]
            fields += value_fields("value", first, [key.value for key in keys], images, call("set_keys", field="value"))
        if not timed:
            fields += _physics_fields(state, [track for track, _ in tracks], physics)
        elif not physics:
            fields += _timed_fields([track for track, _ in tracks], timed)
    elif len(state.items) == 1 and isinstance(mark := state.items[0], LabelRef | CueRef):
        fields += _mark_fields(state, mark)
    groups = [group(_title(picks), fields)]
    if any(key.mode == "smooth" for key in physics):
        clips = [each.clip for each in picks if isinstance(each.clip, PhysicsClip) and each.keys]
        groups += [group("Smoothing of the whole clip", _smoothing_fields(clips))] if clips else []
    return groups


def _title(picks: list[Picked]) -> str:
    counts = {
        "key": sum(len(indices) for each in picks for indices in each.keys.values()),
        "jump": sum(len(indices) for each in picks for indices in each.jumps.values()),
        "label": sum(len(each.labels) for each in picks),
        "cue": sum(len(each.cues) for each in picks),
    }
    return ", ".join(f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count)


def _time_fields(state: State, picks: list[Picked]) -> Iterator[Field]:
    times: list[float] = []
    for picked in picks:
        clip = picked.clip
        own = [*(clip.labels[name] for name in picked.labels), *(cues_of(clip)[index][1] for index in picked.cues)]
        own += (clip.track(name).keys[end(indices)].time for name, indices in picked.keys.items() for end in (min, max))
        own += (
            getattr(clip.track(name).keys[index], "jump", 0)
            for name, indices in picked.jumps.items()
            for index in indices
        )
        times += (seconds_of(clip, time) for time in own)
    first, last = min(times), max(times)
    if any(isinstance(picked.clip, PhysicsClip) for picked in picks):
        yield field(
            "step",
            "number",
            [round(first * STEPS_PER_SECOND)],
            call("set_time", unit=1 / STEPS_PER_SECOND),
            is_half=last > first,
        )
    else:
        yield field("seconds", "number", [first], call("set_time", unit=1), step=0.01, is_half=last > first)
    if last > first:
        yield button("Reverse", call("stretch", factor=-1, about=(first + last) / 2), "Plays the selection backwards")


def _mark_fields(state: State, mark: LabelRef | CueRef) -> Iterator[Field]:
    yield field("name", "text", [name_of(state.bank, mark)], call("rename", ref=mark))
    if isinstance(mark, LabelRef):
        yield button("Play from here", call("play", label=mark.name), "Sends every clip that has this label there")
        if isinstance(state.bank.clip(mark.clip), PhysicsClip):
            hint = "Draws a goto to this label from each frame of the loop that the marker is in"
            yield button("Interruptions", call("toggle_interruptions"), hint)


def _physics_fields(state: State, tracks: Sequence[Track], keys: Sequence[PhysicsKey]) -> Iterator[Field]:
    def own(name: str, kind: str, hint: str, **details: Any) -> Field:
        return field(
            name, kind, (getattr(key, name) for key in keys), call("set_keys", field=name), hint=hint, **details
        )

    modes = [mode for mode in modes_for(tracks[0]) if all(mode in modes_for(track) for track in tracks)]
    yield own("mode", "choice", "How the value moves towards this key", options=modes)
    if all(key.mode.startswith("bounce") for key in keys):
        yield own("gravity", "number", "What the velocity gains on each step", step=0.005, is_half=True)
        yield own("rebound", "number", "What a bounce multiplies the velocity by", step=0.005, is_half=True)
    yield own(
        "jump",
        "number",
        "The step that this track goes on from; Ctrl+click on a row sets it too",
        blank="none",
        is_half=True,
    )
    yield own(
        "shift",
        "number",
        "Moves the clock by up to so many steps, at random; below 0 it delays",
        blank="none",
        is_half=True,
    )
    if all(track.kind == "number" for track in tracks):
        yield own(
            "speed",
            "number",
            "The velocity on leaving, for each step. Off keeps it; 0 stops it",
            blank="off",
            step=0.05,
        )
    labels = dict.fromkeys(label for clip in state.shown for label in clip.labels)
    offered = [
        *map(Action, _USUAL_ACTIONS),
        *(Action(name, [label]) for name in (gotos.PLAIN, gotos.RECURSIVE) for label in labels),
    ]
    texts = (action_text.text_of(key.action) if key.action else None for key in keys)
    options, hint = list(map(action_text.text_of, offered)), "A name and its arguments, with commas between"
    yield field("action", "text", texts, call("set_keys", field="action"), options=options, blank="none", hint=hint)


def _timed_fields(tracks: Sequence[Track], keys: Sequence[Key]) -> Iterator[Field]:
    if any(track.kind in ("bool", "string") for track in tracks):
        return
    eases = list(dict.fromkeys(_ease_name(key) for key in keys))
    hint = "How the value moves on to the next key: a curve's name, or CSS such as steps(4)"
    yield field("easing", "text", eases, call("set_keys", field="ease"), hint=hint)
    yield button("Automatic handles", call("auto_handles"), "Makes the curve pass smoothly through these keys")
    yield field("", "easing", eases, call("set_keys", field="ease"))


def _ease_name(key: Key) -> str:
    if not isinstance(key.ease, str):
        return "handles"
    return CURVES[number] if key.ease != "hold" and isinstance(number := parsed_easing(key.ease), int) else key.ease


def _smoothing_fields(clips: Sequence[PhysicsClip]) -> Iterator[Field]:
    def sends(name: str) -> Any:
        return call("set_clips", clips=[clip.name for clip in clips], field=name)

    presets = (_PRESETS.get((float(clip.smoothing[0]), float(clip.smoothing[1])), "custom") for clip in clips)
    yield field("preset", "choice", presets, sends("smoothing"), options=list(_PRESETS.values()))
    for at, (name, hint) in enumerate(
        {"power": "How hard a smooth key pulls", "damp": "The share of the velocity that each step keeps"}.items()
    ):
        yield field(
            name, "number", (clip.smoothing[at] for clip in clips), sends(name), step=0.001, hint=hint, is_half=True
        )


def _clip_groups(clips: Sequence[Clip]) -> Iterator[Group]:
    if len(clips) != 1:
        yield from (
            [group("Keys", [note("Select keys or labels to change them, or one node to see its clip.")])]
            if clips
            else []
        )
        return
    clip = clips[0]

    def own(name: str, kind: str, hint: str, **details: Any) -> Field:
        return field(
            name,
            kind,
            [getattr(clip, name)],
            call("set_clips", clips=[clip.name], field=name),
            hint=hint,
            is_half=True,
            **details,
        )

    is_timed = isinstance(clip, TimedClip)
    fields = list(_smoothing_fields([clip])) if isinstance(clip, PhysicsClip) else []
    if is_timed:
        fields += [
            own("duration", "number", "Of one pass, in seconds", step=0.01),
            own("loops", "switch", "Whether it plays endlessly"),
        ]
    fields += [
        own(
            "delay",
            "number",
            f"The {'seconds' if is_timed else 'steps'} before it starts",
            step=0.01 if is_timed else 1,
        ),
        own("paused", "switch", "Whether it starts paused"),
        own("priority", "number", "Its rank in a sprite's queue"),
    ]
    if is_timed and clip.tracks:
        hint = "Drops and refits keys, and shows the bytes against the error"
        fields.append(
            field("reduce", "slider", [-3], call("reduce", clip=clip.name), hint=hint, options=["-3", "1.5"], step=0.1)
        )
    yield group(f"{'Timed' if is_timed else 'Physics'} clip {clip.name}", fields)
