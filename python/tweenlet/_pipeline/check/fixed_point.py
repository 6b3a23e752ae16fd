"""What Q16.16 cannot hold, and where it strays from f32."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tweenlet._model import routes
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, TimedClip, Track
from tweenlet._model.roles import distances
from tweenlet._native import Error
from tweenlet._runtime.simulation import Simulation, Step, unstopped

from .finding import Finding

_LIMIT = 32768
_DEFAULT_SHARE = 0.01
# A range this small, or this small a share of the values, is an exporter's rounding and no motion.
_NOISE = 2e-6
_SAMPLES_PER_SEGMENT = 8
_SETTLING_STEPS = 120
_REFUSED_KEY = re.compile(r'": key (\d+): (?!.*": key )(.*)', re.DOTALL)


@dataclass(frozen=True)
class _Motion:
    """A track's values in both scalars, with a row for each time."""

    track: Track
    times: NDArray[np.float64]
    exact: NDArray[np.float64]
    fixed: NDArray[np.float64]


def check(clip: Clip, tolerance: float | None, skip: Collection[str]) -> Iterator[Finding]:
    refusals = {track.name: finding for track in clip.tracks if (finding := _refusal(clip, track))}
    yield from refusals.values()
    clip = clip.replace(tracks=[track for track in clip.tracks if track.name not in refusals])
    for motion in _timed(clip) if isinstance(clip, TimedClip) else _physics(clip):
        if motion.track.kind not in ("bool", "string") and motion.track.name not in skip:
            yield from _compare(clip, motion, tolerance)


def check_rigs(bank: Bank) -> Iterator[Finding]:
    for rig in bank.rigs:
        try:
            Bank(rigs=[rig]).to_bytes(scalar="q16")
        except Error as error:
            yield Finding("q16-range", "", "", 0, str(error))


def _refusal(clip: Clip, track: Track) -> Finding | None:
    try:
        clip.replace(tracks=[track]).bank.to_bytes(scalar="q16")
    except Error as error:
        key = _REFUSED_KEY.search(str(error))
        time, reason = (track.keys[int(key[1])].time, key[2]) if key else (0, str(error))
        return Finding("q16-range", clip.name, track.name, time, reason)
    return None


def _timed(clip: TimedClip) -> Iterator[_Motion]:
    for track in clip.tracks:
        if track.kind not in ("bool", "string"):
            count = len(track.keys)
            samples = max((count - 1) * _SAMPLES_PER_SEGMENT, 256) + 1
            times = np.interp(np.linspace(0, count - 1, samples), np.arange(count), [key.time for key in track.keys])
            exact, fixed = (track.sample(times, scalar=scalar).reshape(samples, -1) for scalar in ("f32", "q16"))
            yield _Motion(track, times, exact, fixed)


def _physics(clip: Clip) -> Iterator[_Motion]:
    exact: list[Step] = []
    fixed: list[Step] = []
    for label in routes.entries(clip):
        steps = routes.course(clip, label).last_arrival + _SETTLING_STEPS
        exact += Simulation(clip, label, "f32", unstopped).steps(steps)
        fixed += Simulation(clip, label, "q16", unstopped).steps(steps)
    clocks = np.array([clocks for clocks, _ in exact])
    exact_values, fixed_values = (np.array([values for _, values in steps]) for steps in (exact, fixed))
    for index, track in enumerate(clip.tracks):
        yield _Motion(track, clocks[:, index], exact_values[:, [index]], fixed_values[:, [index]])


def _compare(clip: Clip, motion: _Motion, tolerance: float | None) -> Iterator[Finding]:
    sizes, gaps = np.abs(motion.exact).max(axis=1), distances(motion.track, motion.exact, motion.fixed)
    span = np.ptp(motion.exact, axis=0).max()
    if tolerance is None:
        tolerance = _DEFAULT_SHARE * span if span > _NOISE * max(1, sizes.max()) else np.inf
    if sizes.max() > _LIMIT:
        message = f"the motion reaches ±{sizes.max():.6g}, and Q16.16 stops at ±{_LIMIT}"
        yield Finding("q16-range", clip.name, motion.track.name, motion.times[sizes.argmax()].item(), message)
    elif gaps.max() > tolerance:
        message = f"Q16.16 strays from f32 by {gaps.max():.3g}, in a range of {span:.3g}"
        yield Finding("q16-precision", clip.name, motion.track.name, motion.times[gaps.argmax()].item(), message)
