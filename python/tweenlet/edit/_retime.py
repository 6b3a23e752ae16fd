"""Making a clip slower or faster."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise
from typing import cast

from tweenlet._model.clips import PhysicsClip, TimedClip, Track
from tweenlet._model.routes import key_after, physics_keys
from tweenlet._native import Error

from ._parts import AnyClip, edited, snapped


def retime(clip: AnyClip, factor: float) -> AnyClip:
    """Multiplies every time by `factor`, so 2 plays at half the speed.

    A physics clip's times round to whole steps. Its speeds, gravity and smoothing change to keep the motion's shape.
    """
    if not 0 < factor < math.inf:
        raise Error(f"the factor must be finite and above 0, got {factor}")
    if isinstance(clip, TimedClip):
        return edited(
            clip,
            tracks=[
                track.replace(keys=[key.replace(time=snapped(clip, key.time * factor)) for key in track.keys])
                for track in clip.tracks
            ],
            labels={name: snapped(clip, time * factor) for name, time in clip.labels.items()},
            cues=[(name, snapped(clip, time * factor)) for name, time in clip.cues],
            delay=snapped(clip, clip.delay * factor),
            duration=snapped(clip, clip.duration * factor),
        )
    physics = cast(PhysicsClip, clip)
    return edited(
        clip,
        tracks=[_physics_track(physics, track, factor) for track in clip.tracks],
        labels={name: _steps(time, factor) for name, time in clip.labels.items()},
        delay=_steps(clip.delay, factor),
        smoothing=_smoothing(*cast(tuple[float, float], physics.smoothing), factor),
    )


def _steps(steps: float, factor: float) -> int:
    # Halves all go one way, or equal gaps would become unequal.
    return math.floor(steps * factor + 0.5)


def _physics_track(clip: PhysicsClip, track: Track, factor: float) -> Track:
    keys = physics_keys(track)
    for first, second in pairwise(keys):
        if _steps(first.time, factor) == _steps(second.time, factor):
            raise Error(
                f"{clip._place}: track {track.name!r}: the keys at {first.time} and {second.time} would share a step"
            )
    return track.replace(
        keys=[
            key.replace(
                time=_steps(key.time, factor),
                jump=None if key.jump is None else _jump(track, key.jump, factor),
                shift=key.shift and _steps(key.shift, factor),
                speed=key.speed and key.speed / factor,
                gravity=key.gravity and key.gravity / factor**2,
            )
            for key in keys
        ]
    )


def _jump(track: Track, jump: int, factor: float) -> int:
    """A jump to just before a key must not round on to that key, which would then be skipped."""
    target = key_after(track, jump)
    scaled = _steps(jump, factor)
    return min(scaled, _steps(target.time, factor) - 1) if jump < target.time else scaled


def _smoothing(power: float, damp: float, factor: float) -> tuple[float, float]:
    """A smooth key's distance decays by the roots of z² - (1 + damp - power) z + damp. Each gets `factor` steps."""
    if factor == 1:
        return power, damp
    middle = (1 + damp - power) / 2
    spread = cmath.sqrt(middle**2 - damp)
    first, second = (root ** (1 / factor) for root in (middle + spread, middle - spread))
    return min(((1 - first) * (1 - second)).real, 1.0), damp ** (1 / factor)
