"""Picking a bank's clips and tracks by pattern, and changing their units."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from tweenlet._native import Error

from . import units
from .bank import Bank
from .clips import Clip, Track
from .keys import Bezier, Hermite, Key, PhysicsKey
from .prefabs import PrefabNode
from .rigs import Rig

# In place of a pattern, it makes a number one for lengths.
LENGTHS = ""

_MAX_LISTED = 20
_OTHER_BOUNCE = {"bounce_bottom": "bounce_top", "bounce_top": "bounce_bottom"}


def matches(name: str, pattern: str) -> bool:
    """A name matches itself, even if it has brackets."""
    return name == pattern or fnmatchcase(name, pattern)


def require_matches(patterns: Iterable[str], names: Iterable[str], noun: str) -> None:
    """A pattern that matches nothing is most likely mistyped."""
    names = list(dict.fromkeys(names))
    for pattern in patterns:
        if pattern != LENGTHS and not any(matches(name, pattern) for name in names):
            raise Error(f"no {noun} matches {pattern!r}; there are: {listed(names) or 'none'}")


def _chosen(names: Iterable[str], wanted: Sequence[str], skipped: Sequence[str], noun: str) -> set[str]:
    names = list(dict.fromkeys(names))
    require_matches([*wanted, *skipped], names, noun)
    kept = {name for name in names if not wanted or any(matches(name, pattern) for pattern in wanted)}
    return {name for name in kept if not any(matches(name, pattern) for pattern in skipped)}


def pick(
    bank: Bank,
    *,
    clips: Sequence[str] = (),
    tracks: Sequence[str] = (),
    skip_clips: Sequence[str] = (),
    skip_tracks: Sequence[str] = (),
) -> Bank:
    """Leaves out too a clip that loses all its tracks, and the images that only what is left out showed."""
    clip_names = _chosen((clip.name for clip in bank.clips), clips, skip_clips, "clip")
    chosen = [clip for clip in bank.clips if clip.name in clip_names]
    track_names = _chosen((track.name for clip in chosen for track in clip.tracks), tracks, skip_tracks, "track")
    kept: list[Clip] = []
    for clip in chosen:
        own = [track for track in clip.tracks if track.name in track_names]
        kept += [clip.replace(tracks=own)] if own or not clip.tracks else []
    if bank.clips and not kept:
        raise Error("the patterns leave no clip")

    gone = {clip.name for clip in bank.clips} - {clip.name for clip in kept}
    prefabs = [
        prefab.replace(root=prefab.root._map(lambda node: node.replace(clip=None) if node.clip in gone else node))
        for prefab in bank.prefabs
    ]
    unshown = set(Bank(bank.clips).strings) - set(Bank(kept, prefabs=prefabs).strings)
    return bank.replace(clips=kept, prefabs=prefabs, images=[each for each in bank.images if each.name not in unshown])


def scale(bank: Bank, factors: Mapping[str, float]) -> Bank:
    """Multiplies the numbers and vectors of each track, each property that a node sets and each rig, by a factor."""
    names = [track.name for clip in bank.clips for track in clip.tracks if _is_scalable(track)]
    names += [name for prefab in bank.prefabs for node in prefab._nodes for name in node.properties]
    names += [f"{joint}.{part}" for rig in bank.rigs for joint in rig.joints for part in ("translation", "scale")]
    require_matches(factors, names, "track of numbers or vectors")
    patterns = {pattern: factor for pattern, factor in factors.items() if pattern != LENGTHS}

    def factor_for(name: str, quantity: units.Quantity | None) -> float:
        otherwise = factors.get(LENGTHS, 1) if quantity in ("length", "speed") else 1
        return next((factor for pattern, factor in patterns.items() if matches(name, pattern)), otherwise)

    def scale_track(track: Track) -> Track:
        if not _is_scalable(track) or (factor := factor_for(track.name, units.of_track(track))) == 1:
            return track
        return track.replace(keys=[_scaled_key(key, factor) for key in track.keys])

    def scale_node(node: PrefabNode) -> PrefabNode:
        numbers = {name: value for name, value in node.properties.items() if not isinstance(value, bool | str)}
        scaled = {name: value * factor_for(name, units.of_name(name)) for name, value in numbers.items()}
        return node.replace(properties={**node.properties, **scaled})

    rigs = [_scaled_rig(rig, factor_for) for rig in bank.rigs]
    clips = [clip.replace(tracks=list(map(scale_track, clip.tracks))) for clip in bank.clips]
    for old, new in zip(bank.clips, clips, strict=True):
        for track, scaled in zip(old.tracks, new.tracks, strict=True):
            if track.rig and (track.keys != scaled.keys or track.rig not in rigs):
                raise Error(
                    f"{old._place}: it is compact, and would be rounded twice: scale its source, and compact that"
                )
    return bank.replace(
        clips=clips,
        rigs=rigs,
        prefabs=[prefab.replace(root=prefab.root._map(scale_node)) for prefab in bank.prefabs],
    )


def of_unknown_meaning(bank: Bank, factors: Mapping[str, float]) -> list[str]:
    """The tracks that a factor for lengths has to leave alone, and that no pattern names."""
    tracks = (
        track for clip in bank.clips for track in clip.tracks if _is_scalable(track) and not units.of_track(track)
    )
    names = dict.fromkeys(track.name for track in tracks) if LENGTHS in factors else ()
    return [name for name in names if not any(matches(name, pattern) for pattern in factors)]


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names[:_MAX_LISTED])) + (", ..." if len(names) > _MAX_LISTED else "")


def _scaled_rig(rig: Rig, factor_for: Callable[[str, units.Quantity | None], float]) -> Rig:
    """Each joint rests as its tracks would have it. The skins are for a mesh that is scaled as their joints are."""
    lengths = {name: factor_for(f"{name}.translation", "length") for name in rig.joints}
    skeleton = [
        joint.replace(
            translation=np.multiply(joint.translation, lengths[joint.name]),
            scale=np.multiply(joint.scale, factor_for(f"{joint.name}.scale", "share")),
        )
        for joint in rig.skeleton
    ]
    skins = [
        skin.replace(
            inverse_binds=np.multiply(skin.inverse_binds, [(1, 1, 1, lengths[name]) * 3 for name in skin.joints])
        )
        for skin in rig.skins
    ]
    return rig.replace(skeleton=skeleton, skins=skins)


def _is_scalable(track: Track) -> bool:
    return track.kind in ("number", "vector")


def _scaled_key(key: Key | PhysicsKey, factor: float) -> Key | PhysicsKey:
    def times(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(each * factor for each in value)
        return None if value is None else value * factor

    if isinstance(key, PhysicsKey):
        return key.replace(
            value=times(key.value),
            speed=times(key.speed),
            gravity=key.gravity and key.gravity * abs(factor),
            mode=_OTHER_BOUNCE.get(key.mode, key.mode) if factor < 0 else key.mode,
        )
    ease = key.ease
    if isinstance(ease, Hermite):
        ease = Hermite(times(ease.leave), times(ease.arrive))
    if isinstance(ease, Bezier):
        ease = Bezier([(x1, y1 * factor, x2, y2 * factor) for x1, y1, x2, y2 in ease.handles])
    return key.replace(value=times(key.value), ease=ease)
