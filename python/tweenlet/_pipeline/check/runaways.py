"""Physics tracks whose values grow without end."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from tweenlet._model import gotos, routes
from tweenlet._model.clips import Clip
from tweenlet._model.keys import PhysicsKey
from tweenlet._model.roles import largest
from tweenlet._model.times import STEPS_PER_SECOND
from tweenlet._runtime.simulation import Simulation, unstopped

from .finding import Finding

_SECONDS = 120
# In multiples of a track's largest key: how far out is too far, and how far is too far while it still grows.
_FAR = 1000
_FAR_AND_GROWING = 10
_GROWTH = 1.2


def check(clip: Clip) -> Iterator[Finding]:
    keys = [key for track in clip.tracks for key in routes.physics_keys(track)]
    if not any(map(_can_feed, keys)):
        return
    unreported = {index: track for index, track in enumerate(clip.tracks) if track.kind == "number"}
    for label in routes.entries(clip):
        simulation = Simulation(clip, label, "f32", unstopped)
        sizes = np.abs([simulation.advance(STEPS_PER_SECOND) for _ in range(_SECONDS)])
        *_, earlier, lately = (quarter.max(axis=0) for quarter in np.split(sizes, 4))
        for index, track in list(unreported.items()):
            limit = _FAR_AND_GROWING if lately[index] > _GROWTH * earlier[index] else _FAR
            if lately[index] > limit * (largest(track) or 1):
                del unreported[index]
                place = next((key for key in routes.physics_keys(track) if _can_feed(key)), track.keys[-1])
                entry = "" if label is None else f" of the label {label!r}"
                message = f"the value runs away, to {lately[index]:.3g} within {_SECONDS // 60} minutes{entry}"
                yield Finding("runaway", clip.name, track.name, place.time, message)


def _can_feed(key: PhysicsKey) -> bool:
    """Without a loop, or a bounce that gains energy or never falls, every motion dies down."""
    is_goto = key.action is not None and key.action.name in gotos.GOTOS
    return key.jump is not None or is_goto or abs(key.rebound or 0) > 1 or key.gravity == 0
