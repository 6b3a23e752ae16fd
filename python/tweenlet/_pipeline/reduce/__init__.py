"""Dropping and refitting keys, to a tolerance."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar, cast

from tweenlet._model import units
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, TimedClip, Track
from tweenlet._model.keys import Scalar
from tweenlet._model.patterns import LENGTHS, matches, require_matches
from tweenlet._native import Error

from .refit import Refit

_Source = TypeVar("_Source", bound=Track | Clip | Bank)


@dataclass(frozen=True)
class TrackReduction:
    """What became of one timed track. `error` is at its worst at `time`, in seconds."""

    clip: str
    track: str
    keys_before: int
    keys_after: int
    error: float
    time: float


@dataclass(frozen=True)
class Reduction:
    """What `reduce` saved, and what that cost. As text it is one line. The bytes are those of a `.twl` file."""

    bytes_before: int
    bytes_after: int
    tracks: tuple[TrackReduction, ...]

    @property
    def bytes_saved(self) -> int:
        """How much smaller the result is. Never negative."""
        return self.bytes_before - self.bytes_after

    @property
    def worst(self) -> TrackReduction | None:
        """The track with the largest error, unless there are no timed tracks."""
        return max(self.tracks, key=lambda track: track.error, default=None)

    @property
    def error(self) -> float:
        """The largest error of any track."""
        return self.worst.error if self.worst else 0.0

    def __str__(self) -> str:
        if not (worst := self.worst):
            return "no timed tracks to reduce"
        before, after = sum(each.keys_before for each in self.tracks), sum(each.keys_after for each in self.tracks)
        place = f" in clip {worst.clip!r}, track {worst.track!r}, at {worst.time:.6g} s" if worst.error else ""
        return (
            f"{before} keys to {after}, {self.bytes_before} bytes to {self.bytes_after} ({self.bytes_saved} saved); "
            f"worst error {worst.error:.3g}{place}"
        )


def reduce(
    source: _Source, tolerance: float | Mapping[str, float], *, scalar: Scalar | None = None
) -> tuple[_Source, Reduction]:
    """A track, clip or bank in fewer bytes, or at worst as many, and a report.

    Steps, the first and last keys, labels, cues and durations stay as they are, and so do physics clips and compact
    tracks.

    Args:
        source: What to reduce.
        tolerance: How far any component may stray, in the track's units. In a clip or a bank, angles, opacities, colours
            and scales stray no further than can be seen. Or give exactly the tolerance for each pattern of track
            names, as in `{"*.rotation": 0.001, "*": 0.1}`: the first that matches counts, and without one a track stays.
            It is an error if no pattern matches any track.
        scalar: What the result is measured in: by default the bank's own, or else f32. The error is above the
            tolerance only if rounding the source to this scalar already is.
    """
    tolerances = (
        dict(tolerance)
        if isinstance(tolerance, Mapping)
        else {"*" if isinstance(source, Track) else LENGTHS: tolerance}
    )
    for each in tolerances.values():
        if not 0 <= each < math.inf:
            raise Error(f"a tolerance must be finite and not negative, got {each!r}")
    bank = _as_bank(source)
    names = [track.name for clip in bank.clips for track in clip.tracks]
    # One table of patterns may serve many banks, so not each of them need match.
    if names and LENGTHS not in tolerances and not any(matches(name, each) for name in names for each in tolerances):
        require_matches(tolerances, names, "track")
    reference = _home(source).scalar or "f32"
    scalar = scalar or reference
    bytes_before = len(bank.to_bytes(scalar=scalar))
    reports: list[TrackReduction] = []

    def reduce_track(clip: Clip, track: Track) -> Track:
        allowed = next((each for pattern, each in tolerances.items() if matches(track.name, pattern)), None)
        if allowed is None and LENGTHS in tolerances:
            allowed = units.tolerance_for(track, tolerances[LENGTHS])
        unchanged = track, 0.0, track.keys[0].time
        result, error, time = unchanged if track.rig else Refit(track, reference, scalar).smallest(allowed)
        reports.append(TrackReduction(clip.name, track.name, len(track.keys), len(result.keys), error, time))
        return result

    def reduce_clip(clip: Clip) -> Clip:
        if not isinstance(clip, TimedClip):
            return clip
        return clip.replace(tracks=[reduce_track(clip, track) for track in clip.tracks])

    bank = bank.replace(clips=[reduce_clip(clip) for clip in bank.clips])
    report = Reduction(bytes_before, len(bank.to_bytes(scalar=scalar)), tuple(reports))
    result = (
        bank if isinstance(source, Bank) else bank.clips[0] if isinstance(source, Clip) else bank.clips[0].tracks[0]
    )
    return cast("_Source", result), report


def _as_bank(source: Track | Clip | Bank) -> Bank:
    if isinstance(source, Track):
        return source.replace()._home[0].bank
    if isinstance(source, Clip):
        return Bank([source])
    if not isinstance(source, Bank):
        raise TypeError(f"reduce takes a Track, a Clip or a Bank, got {type(source).__name__}")
    return source


def _home(source: Track | Clip | Bank) -> Bank:
    """The bank that the source is played from."""
    if isinstance(source, Track):
        return source._home[0].bank
    return source.bank if isinstance(source, Clip) else source
