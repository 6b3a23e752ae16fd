"""The names by which prefabs refer to clips and to each other."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from .clips import Clip
from .prefabs import Prefab, PrefabNode

Link = tuple[Literal["clip", "prefab"], str]


def links_of(prefab: Prefab) -> Iterator[Link]:
    if prefab.fader:
        yield "prefab", prefab.fader
    for node in prefab._nodes:
        if node.clip:
            yield "clip", node.clip
        if node.reference:
            yield "prefab", node.reference


def broken_links(clips: Sequence[Clip], prefabs: Sequence[Prefab]) -> Iterator[tuple[Prefab, Link]]:
    known = {"clip": {clip.name for clip in clips}, "prefab": {prefab.name for prefab in prefabs}}
    for prefab in prefabs:
        yield from ((prefab, link) for link in dict.fromkeys(links_of(prefab)) if link[1] not in known[link[0]])


def following_renames(clips: Sequence[Clip], prefabs: Sequence[Prefab]) -> Sequence[Prefab]:
    """The prefabs, with each link that a rename has broken given the new name."""
    clip_names, prefab_names = _renames(clips), _renames(prefabs)
    if not (clip_names or prefab_names):
        return prefabs

    def follow(node: PrefabNode) -> PrefabNode:
        return node.replace(
            clip=clip_names.get(node.clip, node.clip), reference=prefab_names.get(node.reference, node.reference)
        )

    return [
        each.replace(root=each.root._map(follow), fader=prefab_names.get(each.fader, each.fader)) for each in prefabs
    ]


def _renames(parts: Sequence[Clip | Prefab]) -> dict[str | None, str]:
    present = {part.name for part in parts}
    return {old: part.name for part in reversed(parts) for old in part._former_names if old not in present}
