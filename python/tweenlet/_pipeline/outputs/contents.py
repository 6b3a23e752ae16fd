"""What a bank holds, which decides what its generated loader links."""

from __future__ import annotations

from dataclasses import dataclass

from tweenlet import _native
from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip
from tweenlet._model.keys import Bezier, Hermite, Key


@dataclass(frozen=True)
class Contents:
    """The core's `Contents`, with a field for each of its setters."""

    timed_clips: bool
    physics_clips: bool
    splines: bool
    rotations: bool

    @classmethod
    def of(cls, bank: Bank) -> Contents:
        tracks = [track for clip in bank.clips for track in clip.tracks if not track.rig]
        # A last key's ease leads nowhere.
        eases = {key.ease for track in tracks for key in track.keys[:-1] if isinstance(key, Key)}
        return cls(
            timed_clips=any(isinstance(clip, TimedClip) for clip in bank.clips),
            physics_clips=any(not isinstance(clip, TimedClip) for clip in bank.clips),
            splines=not all(map(_is_plain, eases)),
            rotations=any(track.kind == "rotation" for track in tracks),
        )


def _is_plain(ease: str | Hermite | Bezier) -> bool:
    return isinstance(ease, str) and (ease == "hold" or _native.curve_number(ease) is not None)
