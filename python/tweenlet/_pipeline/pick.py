"""Keeping some of a bank's clips and tracks, by pattern."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.patterns import matches, require_matches
from tweenlet._native import Error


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
