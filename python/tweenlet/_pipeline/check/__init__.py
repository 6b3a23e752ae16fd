"""Finding what is likely to be wrong with clips."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip
from tweenlet._model.keys import Scalar
from tweenlet._native import Error

from . import fixed_point, flow, losses, rotations, runaways, seams
from .finding import RULES, Finding
from .names import Names

__all__ = ["RULES", "Finding", "check"]


def check(
    source: Bank | Clip,
    *,
    scalar: Scalar | None = None,
    loop: bool = False,
    tolerance: float | None = None,
    ignore: Iterable[str] = (),
    beside: Iterable[Bank] = (),
) -> list[Finding]:
    """What is likely to be wrong with a clip, or the clips of a bank, in order of clip and track.

    Args:
        scalar: `"f32"` leaves out the rules about Q16.16.
        loop: Whether all timed clips are meant to loop, and not only those that say so.
        tolerance: How far Q16.16 may stray from f32, in a track's units. By default, 1% of the track's range.
        ignore: The names of rules to leave out.
        beside: Other banks that will be baked with it, and whose clips and prefabs it may name.
    """
    ignored = {ignore} if isinstance(ignore, str) else set(ignore)
    for rule in sorted(ignored - set(RULES)):
        raise Error(f"there is no rule {rule!r}; there are: {', '.join(RULES)}")
    if scalar not in (None, "f32", "q16"):
        raise Error(f"scalar must be 'f32' or 'q16', got {scalar!r}")
    if tolerance is not None and not tolerance >= 0:
        raise Error(f"the tolerance must be 0 or more, got {tolerance}")
    if tolerance is not None and (scalar == "f32" or "q16-precision" in ignored):
        cause = "the scalar f32 leaves out" if scalar == "f32" else "is to be ignored"
        raise Error(f"the tolerance is for the rule q16-precision, which {cause}")
    bank, clips = (source, source.clips) if isinstance(source, Bank) else (source.bank, [source])
    # The rules take for granted what the core demands of any clip.
    bank.to_bytes()
    names = Names([bank, *(other for other in beside if other is not bank)])
    # How the clips of an imported scene's nodes are named. The keys that a designer made are in its other clips.
    scenes = tuple(f"{prefab.name}:" for prefab in bank.prefabs)

    def findings(clip: Clip) -> Iterator[Finding]:
        runaway = list(runaways.check(clip)) if isinstance(clip, PhysicsClip) else []
        yield from runaway
        if isinstance(clip, PhysicsClip):
            yield from flow.check(clip, names.labels)
            yield from names.check_actions(clip)
        is_of_layer = isinstance(clip, TimedClip) and clip.name.startswith(scenes)
        yield from seams.check(clip, loop, is_of_layer=is_of_layer)
        yield from () if is_of_layer else rotations.check(clip)
        if scalar != "f32":
            yield from fixed_point.check(clip, tolerance, skip={finding.track for finding in runaway})

    found = [finding for clip in clips for finding in _in_order(clip, findings(clip))]
    found += [*names.check_bank(bank), *losses.check(bank)] if source is bank else ()
    found += fixed_point.check_rigs(bank) if source is bank and scalar != "f32" else ()
    return [finding for finding in found if finding.rule not in ignored]


def _in_order(clip: Clip, findings: Iterable[Finding]) -> list[Finding]:
    places = {track.name: index for index, track in enumerate(clip.tracks)}
    return sorted(dict.fromkeys(findings), key=lambda finding: (places[finding.track], finding.time))
