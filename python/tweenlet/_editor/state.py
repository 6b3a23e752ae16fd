"""A project with what is selected in it: all that undo restores."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.prefabs import Prefab, PrefabNode
from tweenlet._model.times import seconds_of, to_ticks
from tweenlet._native import Error
from tweenlet.edit._parts import cues_of
from tweenlet.edit._properties import clip_of, layers
from tweenlet.edit._refs import (
    ClipRef,
    CueRef,
    Edited,
    Item,
    KeyRef,
    LabelRef,
    NodeRef,
    PrefabRef,
    by_clip,
    node_at,
    nodes_in,
)

from .project import Project

MAX_NODES = 5000

Subject = PrefabRef | ClipRef


@dataclass(frozen=True)
class Member:
    """A node of a copy of the prefab. Inside a reference, its `owner` is the node that has the reference."""

    owner: NodeRef
    is_own: bool
    name: str
    clip: str | None


@dataclass(frozen=True, eq=False)
class State:
    """`subject` is what the viewport shows, and `marker` a time in seconds."""

    project: Project
    subject: Subject | None
    nodes: tuple[NodeRef, ...] = ()
    items: tuple[Item, ...] = ()
    marker: float = 0

    @classmethod
    def of(cls, project: Project) -> State:
        """It shows the first prefab that is no part of another, or else the first clip."""
        bank = project.bank
        parts = {name for each in bank.prefabs for name in (each.fader, *(node.reference for node in each._nodes))}
        prefabs = (PrefabRef(each.name) for each in sorted(bank.prefabs, key=lambda prefab: prefab.name in parts))
        return cls(project, next(prefabs, None) or next((ClipRef(clip.name) for clip in bank.clips), None))

    @property
    def bank(self) -> Bank:
        return self.project.bank

    @cached_property
    def part(self) -> Prefab | Clip | None:
        if isinstance(self.subject, PrefabRef):
            return self.bank.prefab(self.subject.name)
        return self.bank.clip(self.subject.name) if self.subject else None

    @cached_property
    def members(self) -> list[Member]:
        """In drawing order. It stops just past `MAX_NODES`."""
        if not isinstance(self.part, Prefab):
            return []
        members: list[Member] = []
        unseen = [(NodeRef(self.part.name), True, self.part.root)]
        while unseen and len(members) <= MAX_NODES:
            ref, is_own, node = unseen.pop()
            stack = list(layers(self.bank, node))
            name, clip = (
                next(filter(None, (getattr(each, field) for each in stack)), None) for field in ("name", "clip")
            )
            members.append(Member(ref, is_own, name or "", clip))
            children: list[tuple[NodeRef, bool, PrefabNode]] = [
                (ref, False, child) for each in reversed(stack[1:]) for child in each.children
            ]
            children += (
                (NodeRef(ref.prefab, (*ref.path, index)) if is_own else ref, is_own, child)
                for index, child in enumerate(node.children)
            )
            unseen += reversed(children)
        return members

    @cached_property
    def playing(self) -> dict[str, Clip]:
        """All the clips that move what the viewport shows."""
        clips = {clip.name: clip for clip in self.bank.clips}
        names = [self.part.name] if isinstance(self.part, Clip) else (member.clip for member in self.members)
        return {name: clips[name] for name in names if name and name in clips}

    @cached_property
    def shown(self) -> list[Clip]:
        """Those of the selected nodes, or all if none is selected."""
        own = (clip_of(self.bank, node_at(self.bank, ref)) for ref in self.nodes)
        return list({clip.name: clip for clip in own if clip}.values() if self.nodes else self.playing.values())

    def entry(self, seconds: float) -> tuple[str | None, float]:
        """The latest label of a shown clip that is not after this time, and how long ago that is."""
        labels = ((seconds_of(clip, time), name) for clip in self.shown for name, time in clip.labels.items())
        passed = (each for each in labels if to_ticks(each[0]) <= to_ticks(seconds))
        time, label = max(passed, key=lambda each: each[0], default=(0, None))
        return label, max(seconds - time, 0)

    def times(self, seconds: float) -> dict[str, float]:
        """Where each clip stands while the shown ones are at this time. After a label, the others go by their own."""
        label, offset = self.entry(seconds)
        times = {
            name: seconds
            if label is None
            else seconds_of(clip, clip.labels[label]) + offset
            if label in clip.labels
            else 0
            for name, clip in self.playing.items()
        }
        return times | {clip.name: seconds for clip in self.shown}

    def after(self, edited: Edited) -> State:
        """The selection is what the edit gives, or else what is left of the old one."""
        bank, selection = edited
        state = self.moved_to(self.project.with_bank(bank, self.part))
        shown = (ref for ref in selection if isinstance(ref, NodeRef) and PrefabRef(ref.prefab) == state.subject)
        nodes = tuple(shown) or state.nodes
        items = tuple(ref for ref in selection if isinstance(ref, Item))
        return replace(state, nodes=nodes, items=items if items or not selection else _present(bank, self.items))

    def moved_to(self, project: Project) -> State:
        """The subject and the nodes are found again by their identities, or in a file that was read again, by place."""
        old, bank = self.part, project.bank
        parts = bank.prefabs if isinstance(old, Prefab) else bank.clips
        same = next((each for each in parts if old and each._identity is old._identity), None)
        part = same or next((each for each in parts if old and each.name == old.name), None)
        if not isinstance(part, Prefab) or not isinstance(old, Prefab):
            return State(project, ClipRef(part.name), marker=self.marker) if part else State.of(project)
        nodes = tuple(NodeRef(part.name, ref.path) for ref in self.nodes)
        if part.root is not old.root:
            places = {node._identity if same else ref: ref for ref, node in nodes_in(bank, part.name)}
            wanted = (node_at(self.bank, ref)._identity if same else ref for ref in self.nodes)
            nodes = tuple(places[each] for each in wanted if each in places)
        return State(project, PrefabRef(part.name), nodes, marker=self.marker)

    def showing_changes_from(self, other: State) -> State:
        """With those items of the shown clips selected that `other` does not have so."""
        olds = {clip.name: clip for clip in other.bank.clips}
        items = (item for clip in self.shown if clip.name in olds for item in _differences(olds[clip.name], clip))
        return replace(self, items=tuple(items))

    def time_of(self, item: Item) -> float:
        clip = self.bank.clip(item.clip)
        if isinstance(item, LabelRef | CueRef):
            return seconds_of(
                clip, clip.labels[item.name] if isinstance(item, LabelRef) else cues_of(clip)[item.index][1]
            )
        key = clip.track(item.track).keys[item.index]
        return seconds_of(clip, key.time if isinstance(item, KeyRef) else getattr(key, "jump", 0))


def _present(bank: Bank, items: Iterable[Item]) -> tuple[Item, ...]:
    with suppress(Error):
        by_clip(bank, items := tuple(items))
        return items
    return ()


def _differences(old: Clip, new: Clip) -> Iterator[Item]:
    olds = {track.name: track.keys for track in old.tracks}
    for track in new.tracks:
        if track.keys is not olds.get(track.name):
            known = set(olds.get(track.name, ()))
            yield from (KeyRef(new.name, track.name, index) for index, key in enumerate(track.keys) if key not in known)
    yield from (LabelRef(new.name, name) for name, time in new.labels.items() if old.labels.get(name) != time)
    yield from (CueRef(new.name, index) for index, cue in enumerate(cues_of(new)) if cue not in cues_of(old))
