"""The names by which prefabs refer to clips and to each other."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from .clips import Clip
from .prefabs import Prefab, PrefabNode

Link = tuple[Literal["clip", "prefab"], str]


def links_of(prefab: Prefab) -> Iterator[Link]:
    return (link for _, _, link in _held_links(prefab))


def broken_links(clips: Sequence[Clip], prefabs: Sequence[Prefab]) -> Iterator[tuple[Prefab, Link]]:
    known = {"clip": {clip.name for clip in clips}, "prefab": {prefab.name for prefab in prefabs}}
    for prefab in prefabs:
        yield from ((prefab, link) for link in dict.fromkeys(links_of(prefab)) if link[1] not in known[link[0]])


def repeated_names(clips: Sequence[Clip], prefabs: Sequence[Prefab]) -> Iterator[str]:
    """A complaint for each name that several clips or prefabs have."""
    for (noun, name), count in Counter(link for link, _ in _named(clips, prefabs)).items():
        if count > 1:
            yield f"{count} {noun}s are named {name!r}, and only the first can be found by that name"


def following_renames(clips: Sequence[Clip], prefabs: Sequence[Prefab]) -> Sequence[Prefab]:
    """The prefabs, with each link given the name that its clip or prefab has now. They must be the bank's own copies."""
    if not prefabs:
        return prefabs
    return list(map(_Targets(clips, prefabs).followed, prefabs))


def _named(clips: Sequence[Clip], prefabs: Sequence[Prefab]) -> Iterator[tuple[Link, Clip | Prefab]]:
    yield from ((("clip", clip.name), clip) for clip in clips)
    yield from ((("prefab", prefab.name), prefab) for prefab in prefabs)


def _held_links(prefab: Prefab) -> Iterator[tuple[Prefab | PrefabNode, str, Link]]:
    """Each link, with what holds it and in which field."""
    if prefab.fader:
        yield prefab, "fader", ("prefab", prefab.fader)
    for node in prefab._nodes:
        if node.clip:
            yield node, "clip", ("clip", node.clip)
        if node.reference:
            yield node, "reference", ("prefab", node.reference)


@dataclass(frozen=True)
class _Meant:
    """What a prefab's links led to in the last bank that held it. Names cannot say, as a rename may swap them.

    Attributes:
        targets: The identity of each link's target, by the link and the identity of its holder.
        known: The identities of all that bank's clips and prefabs.
    """

    targets: dict[tuple[object, Link], object]
    known: frozenset[object]


class _Targets:
    """The clips and prefabs of a new bank."""

    def __init__(self, clips: Sequence[Clip], prefabs: Sequence[Prefab]) -> None:
        parts = list(_named(clips, prefabs))[::-1]
        self._by_link = dict(parts)
        self._by_identity = {part._identity: part for _, part in parts}
        self._by_both = {(part._identity, link): part for link, part in parts}
        self._by_former = {(noun, old): part for (noun, _), part in parts for old in part._former_names}
        self._known = frozenset(self._by_identity)

    def followed(self, prefab: Prefab) -> Prefab:
        before = vars(prefab).get("_meant") or _Meant({}, frozenset())
        now, changes = _Meant({}, self._known), defaultdict[int, dict[str, str]](dict)
        for holder, field, link in _held_links(prefab):
            if target := self._target(link, before.targets.get((holder._identity, link)), before.known):
                now.targets[holder._identity, (link[0], target.name)] = target._identity
                if target.name != link[1]:
                    changes[id(holder)][field] = target.name

        def follow(node: PrefabNode) -> PrefabNode:
            return node.replace(children=list(map(follow, node.children)), **changes[id(node)])

        if changes:
            prefab = prefab.replace(root=follow(prefab.root), **changes[id(prefab)])
        vars(prefab)["_meant"] = now
        return prefab

    def _target(self, link: Link, meant: object, known: frozenset[object]) -> Clip | Prefab | None:
        namesake = self._by_link.get(link)
        if same := self._by_both.get((meant, link)):
            return same
        # Something new that takes a name is meant to take the place too.
        if namesake and namesake._identity not in known:
            return namesake
        # A name that was given up before the prefab's last bank was made has been followed already.
        renamed = self._by_former.get(link)
        is_news = renamed is not None and renamed._identity not in known
        return self._by_identity.get(meant) or namesake or (renamed if is_news else None)
