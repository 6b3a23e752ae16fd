"""References to the parts of a bank. A selection is a collection of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.keys import PhysicsKey
from tweenlet._model.prefabs import PrefabNode
from tweenlet._native import Error

from ._parts import AnyKey, cues_of, require_names
from ._selection import At, Names, _Selection


@dataclass(frozen=True)
class PrefabRef:
    """The prefab of this name."""

    name: str


@dataclass(frozen=True)
class NodeRef:
    """A node of a prefab. `path` has the index of each child on the way down from the root."""

    prefab: str
    path: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        vars(self)["path"] = tuple(self.path)


@dataclass(frozen=True)
class ImageRef:
    """The image of this name."""

    name: str


@dataclass(frozen=True)
class ClipRef:
    """The clip of this name."""

    name: str


@dataclass(frozen=True)
class TrackRef:
    """A clip's track."""

    clip: str
    track: str


@dataclass(frozen=True)
class KeyRef:
    """A track's key, by its index."""

    clip: str
    track: str
    index: int


@dataclass(frozen=True)
class JumpRef:
    """The place that the key of this index jumps to."""

    clip: str
    track: str
    index: int


@dataclass(frozen=True)
class LabelRef:
    """A clip's label."""

    clip: str
    name: str


@dataclass(frozen=True)
class CueRef:
    """A timed clip's cue, by its index."""

    clip: str
    index: int


Item = KeyRef | JumpRef | LabelRef | CueRef
Ref = PrefabRef | NodeRef | ImageRef | ClipRef | TrackRef | Item


class Edited(NamedTuple):
    """What an edit of a bank gives: the new bank, and where in that the things are that it made or changed."""

    bank: Bank
    selection: tuple[Ref, ...] = ()


@dataclass
class Picked:
    """The items of a selection that are in one clip. Keys and jumps are indices, by track."""

    clip: Clip
    keys: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    jumps: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    labels: set[str] = field(default_factory=set)
    cues: set[int] = field(default_factory=set)


def select(
    bank: Bank, clip: str, at: At = None, *, tracks: Names = None, labels: Names = None, cues: Names = None
) -> tuple[Item, ...]:
    """The keys, labels and cues of a clip that `move` would take. `at` is in the clip's own unit."""
    found = bank.clip(clip)
    chosen = _Selection(found, at, tracks, labels, cues)
    return (
        *(KeyRef(found.name, track, index) for track, indices in chosen.keys.items() for index in indices),
        *(LabelRef(found.name, name) for name in chosen.labels),
        *(CueRef(found.name, index) for index, cue in enumerate(cues_of(found)) if cue in chosen.cues),
    )


def find_node(bank: Bank, prefab: str, name: str) -> NodeRef:
    """The first node of that name in a prefab, in drawing order."""
    for ref, node in nodes_in(bank, prefab):
        if node.name == name:
            return ref
    raise Error(f"prefab {prefab!r} has no node {name!r}")


def nodes_in(bank: Bank, prefab: str) -> Iterable[tuple[NodeRef, PrefabNode]]:
    found = bank.prefab(prefab)
    unseen: list[tuple[tuple[int, ...], PrefabNode]] = [((), found.root)]
    while unseen:
        path, node = unseen.pop()
        yield NodeRef(found.name, path), node
        unseen += reversed([((*path, index), child) for index, child in enumerate(node.children)])


def node_at(bank: Bank, ref: NodeRef) -> PrefabNode:
    node = bank.prefab(ref.prefab).root
    for index in ref.path:
        if not 0 <= index < len(node.children):
            raise Error(f"prefab {ref.prefab!r} has no node at {list(ref.path)}")
        node = node.children[index]
    return node


def key_at(bank: Bank, ref: KeyRef | JumpRef) -> AnyKey:
    clip = bank.clip(ref.clip)
    _require_keys(clip, ref.track, {ref.index})
    return clip.track(ref.track).keys[ref.index]


def by_clip(bank: Bank, selection: Iterable[Ref]) -> list[Picked]:
    """The keys, jumps, labels and cues of a selection, all of which must be there."""
    picks: dict[str, Picked] = {}
    by_given_name: dict[str, Picked] = {}
    for ref in selection:
        if not isinstance(ref, KeyRef) and not isinstance(ref, Item):
            raise Error(f"this edit takes keys, jumps, labels and cues, got {ref!r}")
        if ref.clip not in by_given_name:
            clip = bank.clip(ref.clip)
            by_given_name[ref.clip] = picks.setdefault(clip.name, Picked(clip))
        picked = by_given_name[ref.clip]
        if isinstance(ref, KeyRef):
            picked.keys[ref.track].add(ref.index)
        elif isinstance(ref, JumpRef):
            picked.jumps[ref.track].add(ref.index)
        elif isinstance(ref, LabelRef):
            picked.labels.add(ref.name)
        else:
            picked.cues.add(ref.index)
    for picked in picks.values():
        _require_all(picked)
    return list(picks.values())


def jump_of(key: AnyKey) -> int | None:
    return key.jump if isinstance(key, PhysicsKey) else None


def _require_all(picked: Picked) -> None:
    clip = picked.clip
    for track, indices in (*picked.keys.items(), *picked.jumps.items()):
        _require_keys(clip, track, indices)
    for track, indices in picked.jumps.items():
        if any(jump_of(clip.track(track).keys[index]) is None for index in indices):
            raise Error(f"{clip._place}: track {track!r}: a selected key has no jump")
    require_names(clip, "label", picked.labels, clip.labels)
    if absent := picked.cues - set(range(len(cues_of(clip)))):
        raise Error(f"{clip._place} has no cue {min(absent)}")


def _require_keys(clip: Clip, track: str, indices: set[int]) -> None:
    count = len(clip.track(track).keys)
    for index in (min(indices), max(indices)):
        if not 0 <= index < count:
            raise Error(f"{clip._place}: track {track!r} has no key {index}")
