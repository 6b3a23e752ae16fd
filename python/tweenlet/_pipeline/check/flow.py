"""Faults in where a physics clip's clocks go: keys that are never reached, tracks that stick, and unknown labels."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from tweenlet._model import gotos, routes
from tweenlet._model.clips import Clip, Track
from tweenlet._model.keys import PhysicsKey

from .finding import Finding, Rule

_Fault = tuple[Rule, int, str]
_RESET = "this.resetTimeline"


def check(clip: Clip, bank_labels: Collection[str]) -> Iterator[Finding]:
    reach = routes.reach(clip)
    steering = sum(map(_steers, clip.tracks))
    for track in clip.tracks:
        keys = routes.physics_keys(track)
        faults = [*_unreached(keys, reach[track.name]), *_never_applied(clip, keys)]
        for index, key in enumerate(keys):
            if reach[track.name][index] != "never":
                faults += [*_bounce(key), *_shift(track, index), *_goto(clip, key, bank_labels)]
                faults += _reset(key) if steering == 1 and len(keys) > 1 else ()
        yield from (Finding(rule, clip.name, track.name, time, message) for rule, time, message in faults)


def _unreached(keys: Sequence[PhysicsKey], reach: Sequence[routes.Reach]) -> Iterator[_Fault]:
    for state, pairs in groupby(zip(reach, keys, strict=True), key=lambda pair: pair[0]):
        run = [key for _, key in pairs]
        subject = "this key is" if len(run) == 1 else f"the {len(run)} keys from here to {run[-1].time} are"
        if state == "never":
            yield (
                "unreachable",
                run[0].time,
                f"{subject} never reached: a jump or a goto comes first, and no label leads here",
            )
        elif state == "after_stop":
            yield "after-stop", run[0].time, f"{subject} behind a stop, and reached only if the clip is resumed"


def _never_applied(clip: Clip, keys: Sequence[PhysicsKey]) -> Iterator[_Fault]:
    """A linear or discrete key sets its value as it arrives, which it never does once the clock has passed it."""
    last = keys[-1]
    if last.mode not in ("linear", "discrete"):
        return
    for key in keys[:-1]:
        if key.jump is not None and key.jump >= last.time and key.value != last.value:
            yield "stuck", key.time, f"the jump to {key.jump} passes the last key, so the track stays at {key.value!r}"
    loops = last.jump is not None and last.jump < last.time
    if loops and any(key.value != last.value for key in keys):
        for label in (label for label, time in clip.labels.items() if time > last.time):
            yield (
                "stuck",
                last.time,
                f"the label {label!r} lies past this last key, and freezes the track wherever its loop is",
            )


def _bounce(key: PhysicsKey) -> Iterator[_Fault]:
    if key.mode.startswith("bounce") and (key.rebound or 0) > 0:
        yield "stuck", key.time, f"the rebound is {key.rebound:g}, so it sticks; only a negative one bounces"
    if key.mode.startswith("bounce") and key.gravity == 0:
        yield "stuck", key.time, "the gravity is 0, so it never falls"


def _shift(track: Track, index: int) -> Iterator[_Fault]:
    keys = routes.physics_keys(track)
    key = keys[index]
    if not key.shift:
        return
    clock = key.time if key.jump is None else key.jump
    room = routes.key_after(track, clock).time - clock - 1
    if index == 0 and key.shift > key.time or 0 <= room < key.shift:
        yield (
            "stuck",
            key.time,
            f"a shift of {key.shift} can pass a key, where Thing-Editor sticks; here it is cut short",
        )
    elif index == 0:
        yield "random-shift", key.time, "a first key's shift is drawn twice: at the start, and as the key arrives"
    if key.shift < 0 and index == len(keys) - 1 and key.jump is None:
        yield "random-shift", key.time, "a delay on the last key makes it arrive again and again, until 0 is drawn"


def _goto(clip: Clip, key: PhysicsKey, bank_labels: Collection[str]) -> Iterator[_Fault]:
    if key.action is None or key.action.name not in gotos.GOTOS:
        return
    name, labels = key.action.name, list(gotos.label_arguments(key.action).values())
    if not labels:
        yield "unknown-label", key.time, f"{name} names no label"
    # A recursive goto may mean a label of the clips below.
    known, owner = (
        (bank_labels, "no clip of the bank has") if name == gotos.RECURSIVE else (clip.labels, "the clip lacks")
    )
    for label in labels:
        if label not in known:
            yield "unknown-label", key.time, f"{name} names the label {label!r}, which {owner}"
    if labels and routes.always_leaves(clip, key) and all(clip.labels[label] == key.time for label in labels):
        yield "stuck", key.time, f"{name} goes to the key's own time, so the key arrives on every step"


def _steers(track: Track) -> bool:
    """Whether it can send its clip's tracks elsewhere, and so free one that has stuck."""
    return any(key.action and key.action.name in (_RESET, *gotos.GOTOS) for key in routes.physics_keys(track))


def _reset(key: PhysicsKey) -> Iterator[_Fault]:
    """The track that resets its clip ends that step past its first key, which then never arrives."""
    if key.action and key.action.name == _RESET:
        yield "stuck", key.time, f"{_RESET} leaves its own track at the first key; to loop, use a jump or a goto"
