"""What playing clips, or making a copy of a prefab, takes of an animator and a stage."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from .bank import Bank
from .clips import Clip, TimedClip
from .keys import Action, PhysicsKey
from .prefabs import PAIRS, PROPERTIES, inmost_first

# The stage's limits.
_MAX_WIDTH = 32
_MAX_NESTING = 8


def width(clip: Clip) -> int:
    return sum(track.width for track in clip.tracks)


def cues(clip: Clip) -> list[str]:
    return [name for name, _ in clip.cues] if isinstance(clip, TimedClip) else []


def actions(clip: Clip) -> list[Action]:
    return [key.action for track in clip.tracks for key in track.keys if isinstance(key, PhysicsKey) and key.action]


def of_clip(clip: Clip) -> Counter[str]:
    """Its events are its start, its end or a loop, and each cue and action. Fields drive no property of a node."""
    names = {1: PROPERTIES.keys(), 2: PAIRS.keys()}
    fields = sum(track.width for track in clip.tracks if track.name not in names.get(track.width, ()))
    return Counter(playbacks=1, channels=width(clip), fields=fields, events=3 + len(cues(clip)) + len(actions(clip)))


def of_prefabs(bank: Bank) -> dict[str, Counter[str]]:
    clips = {clip.name: of_clip(clip) for clip in reversed(bank.clips)}
    needs: dict[str, Counter[str]] = {}
    root_clips: dict[str, str | None] = {}
    for prefab in inmost_first(bank.prefabs):
        need = Counter[str]()
        for node in prefab._nodes:
            need += needs.get(node.reference or "", Counter(nodes=1))
            if node.clip:
                need += clips.get(node.clip, Counter())
                need -= clips.get(root_clips.get(node.reference or "") or "", Counter())
        needs[prefab.name] = need
        root_clips[prefab.name] = prefab.root.clip or root_clips.get(prefab.root.reference or "")
    return needs


def past_the_stage(bank: Bank) -> Iterator[str]:
    """Why a stage would refuse to make copies of some prefabs."""
    widths = {clip.name: width(clip) for clip in reversed(bank.clips)}
    nesting: dict[str | None, int] = {}
    for prefab in inmost_first(bank.prefabs):
        nesting[prefab.name] = max(nesting.get(node.reference, -1) for node in prefab._nodes) + 1
        if nesting[prefab.name] > _MAX_NESTING:
            yield f"{prefab._place}: its references nest more than {_MAX_NESTING} deep, so no stage can make it"
        for clip in (node.clip for node in prefab._nodes if node.clip and widths.get(node.clip, 0) > _MAX_WIDTH):
            yield f"{prefab._place}: the clip {clip!r} has more than {_MAX_WIDTH} channels, so no node can play it"
