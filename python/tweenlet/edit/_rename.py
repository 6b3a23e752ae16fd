"""Renaming a clip and its parts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from tweenlet._model.gotos import CONDITIONAL, label_arguments
from tweenlet._model.keys import PhysicsKey
from tweenlet._native import Error

from ._parts import AnyClip, AnyKey, cues_of, edited, require_names


def rename(
    clip: AnyClip,
    name: str | None = None,
    *,
    tracks: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
    cues: Mapping[str, str] | None = None,
) -> AnyClip:
    """Renames the clip, and its tracks, labels and cues from old name to new. Its gotos and their conditions follow.

    So do the prefabs of a bank that it is put into in place of the old clip.
    """
    tracks, labels, cues = tracks or {}, labels or {}, cues or {}
    require_names(clip, "track", tracks, (track.name for track in clip.tracks))
    require_names(clip, "label", labels, clip.labels)
    require_names(clip, "cue", cues, (cue for cue, _ in cues_of(clip)))
    for label, count in Counter(labels.get(label, label) for label in clip.labels).items():
        if count > 1:
            raise Error(f"{clip._place} would have {count} labels named {label!r}")
    return edited(
        clip,
        **({} if name is None else {"name": name}),
        tracks=[
            track.replace(
                name=tracks.get(track.name, track.name), keys=[following(key, labels, tracks) for key in track.keys]
            )
            for track in clip.tracks
        ],
        labels={labels.get(label, label): time for label, time in clip.labels.items()},
        cues=[(cues.get(cue, cue), time) for cue, time in cues_of(clip)],
    )


def following(key: AnyKey, labels: Mapping[str, str], tracks: Mapping[str, str]) -> AnyKey:
    if not isinstance(key, PhysicsKey) or key.action is None:
        return key
    arguments = list(key.action.arguments)
    for index, label in label_arguments(key.action).items():
        arguments[index] = labels.get(label, label)
    if key.action.name == CONDITIONAL and len(arguments) > 1 and isinstance(condition := arguments[1], str):
        arguments[1] = tracks.get(condition, condition)
    return key.replace(action=key.action.replace(arguments=arguments))
