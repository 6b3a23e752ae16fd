"""A Thing-Editor Spawner as a physics clip: one key that spawns, and jumps back to wait for the next time."""

from __future__ import annotations

import math
from typing import Any

from tweenlet._model.clips import PhysicsClip, Track
from tweenlet._model.keys import Action, PhysicsKey

from ..place import Place
from .timeline import Dialect

DEFAULTS: dict[str, Any] = {
    "prefabToSpawn": None,
    "enabled": True,
    "delay": 0.0,
    "interval": 0.0,
    "intervalRandom": 0.0,
    "speed": 10.0,
    "speedRandom": 10.0,
    "applyRotation": False,
    "container": None,
}


def read_clip(name: str, prefab: str, properties: dict[str, Any], dialect: Dialect, place: Place) -> PhysicsClip:
    """The clip of a Spawner with these properties. `prefab` is what the bank calls the one that it spawns."""
    given = DEFAULTS | properties

    def number(name: str) -> float:
        return place.number(given[name], f'"{name}"')

    def steps(name: str) -> int:
        return max(math.ceil(number(name)), 0)

    arguments: list[float | bool | str] = [prefab, number("speed"), number("speedRandom")]
    turns, container = place.truth(given["applyRotation"], '"applyRotation"'), given["container"]
    if container:
        arguments += [turns, place.string(container, '"container"').removeprefix("game.")]
    elif turns:
        arguments += [turns]
    key = PhysicsKey(
        0,
        False,
        mode="discrete",
        # The countdown spawns in the step after it has reached 0.
        jump=-1 - steps("interval"),
        shift=-max(math.floor(number("intervalRandom") + 0.5), 0) or None,
        action=Action("this.spawn", arguments),
    )
    clip = PhysicsClip(
        name,
        [Track("spawn", [key])],
        delay=steps("delay") if dialect == "legacy" else 0,
        paused=not place.truth(given["enabled"], '"enabled"'),
    )
    return place.mark(clip)
