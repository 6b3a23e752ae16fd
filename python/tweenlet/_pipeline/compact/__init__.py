"""Storing a rig's clips in few bytes, with a bound on the error at its joints."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, TimedClip
from tweenlet._model.compact_tracks import rig_for
from tweenlet._model.keys import Scalar
from tweenlet._model.rigs import Rig
from tweenlet._native import Error

from .packing import Packing

__all__ = ["ClipCompaction", "Compaction", "compact"]


@dataclass(frozen=True)
class ClipCompaction:
    """What became of one clip. `error` is a share of the rig's size, and is at its worst at `joint` and `time`."""

    clip: str
    rig: str
    keys_before: int
    keys_after: int
    error: float
    joint: str
    time: float


@dataclass(frozen=True)
class Compaction:
    """What `compact` saved, and what that cost. As text it is one line. The bytes are those of a `.twl` file."""

    bytes_before: int
    bytes_after: int
    clips: tuple[ClipCompaction, ...]

    @property
    def worst(self) -> ClipCompaction:
        """The clip with the largest error."""
        return max(self.clips, key=lambda clip: clip.error)

    def __str__(self) -> str:
        before, after = sum(each.keys_before for each in self.clips), sum(each.keys_after for each in self.clips)
        worst = self.worst
        place = f" in clip {worst.clip!r}, joint {worst.joint!r}, at {worst.time:.6g} s" if worst.error else ""
        return (
            f"{before} keys to {after}, {self.bytes_before} bytes to {self.bytes_after}; "
            f"worst error {100 * worst.error:.3g}% of the rig's size{place}"
        )


def compact(bank: Bank, tolerance: float = 0.001, *, scalar: Scalar | None = None) -> tuple[Bank, Compaction]:
    """A bank whose rigs' tracks take far fewer bytes and play far faster, but only on a pose; and a report.

    Tracks that stay at rest are left out, and the others lose keys and are rounded. Other tracks stay as they are, and
    so do labels, cues and durations.

    Args:
        tolerance: How far any joint may stray in the scene, as a share of the rig's size: the diagonal of the box around
            its joints at rest. A joint's axes may stray by three times that share of their length.
        scalar: What the result is measured in: by default the bank's own, or else f32.

    Raises:
        Error: If no clip moves a rig, or the scalar is too coarse for the tolerance.
    """
    if not isinstance(bank, Bank):
        raise TypeError(f"compact takes a Bank, which has the rigs, got {type(bank).__name__}")
    if not 0 < tolerance < math.inf:
        raise Error(f"the tolerance must be finite and above 0, got {tolerance!r}")
    reference = bank.scalar or "f32"
    bytes_before = len(bank.replace().to_bytes(scalar=scalar))
    reports: list[ClipCompaction] = []

    def compacted(clip: Clip, rig: Rig | None) -> Clip:
        if not rig or not isinstance(clip, TimedClip):
            return clip
        result, (error, joint, time) = Packing(clip, rig, bank.rigs, tolerance, reference).smallest(scalar or reference)
        keys_before, keys_after = (sum(len(track.keys) for track in each.tracks) for each in (clip, result))
        reports.append(ClipCompaction(clip.name, rig.name, keys_before, keys_after, error, joint, time))
        return result

    result = bank.replace(clips=[compacted(clip, rig_for(clip, bank.rigs)) for clip in bank.clips])
    if not reports:
        raise Error(
            f"{bank._place}: there is nothing to compact: {'no clip moves a rig' if bank.rigs else 'it has no rig'}"
        )
    return result, Compaction(bytes_before, len(result.to_bytes(scalar=scalar)), tuple(reports))
