"""Changing a bank's units."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from tweenlet._model import units
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Track
from tweenlet._model.keys import Bezier, Hermite, Key, PhysicsKey
from tweenlet._model.patterns import LENGTHS, matches, require_matches
from tweenlet._model.prefabs import PrefabNode
from tweenlet._model.rigs import Rig
from tweenlet._native import Error

_OTHER_BOUNCE = {"bounce_bottom": "bounce_top", "bounce_top": "bounce_bottom"}
# A spawn's speed, and the most that it adds to that at random.
_THROW_ARGUMENTS = (1, 2)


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

    # A spawn throws its copy along the node's own x.
    throw = factor_for("xSpeed", "speed")

    def scale_throw(key: Key | PhysicsKey) -> Key | PhysicsKey:
        if not (isinstance(key, PhysicsKey) and key.action and key.action.name.endswith(".spawn")):
            return key
        arguments = [
            each * throw if at in _THROW_ARGUMENTS and not isinstance(each, bool | str) else each
            for at, each in enumerate(key.action.arguments)
        ]
        return key.replace(action=key.action.replace(arguments=arguments))

    def scale_track(track: Track) -> Track:
        if throw != 1:
            track = track.replace(keys=map(scale_throw, track.keys))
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
