"""References that lead nowhere: from prefabs to clips and prefabs, and from actions to other nodes and their labels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from tweenlet._model import gotos
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.keys import Action
from tweenlet._model.links import broken_links, repeated_names
from tweenlet._model.paths import SCENE_STARTS, Trees, split
from tweenlet._model.prefabs import PrefabNode

from .finding import Finding, Rule


class Names:
    """What the banks of one project hold between them."""

    def __init__(self, banks: Sequence[Bank]) -> None:
        self._clips = [clip for bank in banks for clip in bank.clips]
        self._prefabs = [prefab for bank in banks for prefab in bank.prefabs]
        self._by_name = {clip.name: clip for clip in reversed(self._clips)}
        self._faults: dict[tuple[str, Action], list[tuple[Rule, str]]] = {}
        self.labels = {label for clip in self._clips for label in clip.labels}

    @cached_property
    def _trees(self) -> Trees:
        return Trees(self._prefabs)

    def check_bank(self, bank: Bank) -> Iterator[Finding]:
        for message in repeated_names(bank.clips, bank.prefabs):
            yield Finding("duplicate-name", "", "", 0, message)
        for prefab, (noun, name) in broken_links(self._clips, self._prefabs):
            if prefab.bank is bank:
                message = f"prefab {prefab.name!r} names the {noun} {name!r}, which is not there"
                yield Finding("unknown-name", "", "", 0, message)

    def check_actions(self, clip: Clip) -> Iterator[Finding]:
        """Without prefabs, the nodes are the program's own, and nothing is known of them."""
        for track in clip.tracks if self._prefabs else ():
            for key in track.keys:
                if action := getattr(key, "action", None):
                    if (clip.name, action) not in self._faults:
                        self._faults[clip.name, action] = list(self._faults_of(clip, action))
                    for rule, message in self._faults[clip.name, action]:
                        yield Finding(rule, clip.name, track.name, key.time, f"{action.name!r} names {message}")

    def _faults_of(self, clip: Clip, action: Action) -> Iterator[tuple[Rule, str]]:
        if (parts := split(action)) is None or parts[0][0] in SCENE_STARTS:
            return
        path, method = parts
        own = action.replace(name=f"this.{method}")
        if path == ["this"] and own.name != gotos.RECURSIVE:
            return
        ends = self._trees.ends(clip.name, path)
        absent = [
            each[1:]
            for each in path[1 + (path[0] == "all") :]
            if each[:1] == "#" and not self._trees.has_node(each[1:])
        ]
        yield from (("unknown-name", f"the node {name!r}, which no prefab has") for name in absent)
        if not ends and not absent:
            yield "unknown-name", "a node that no prefab has in that place"

        for label in gotos.label_arguments(own).values():
            if label not in self.labels:
                # The clip's own gotos are checked with its flow.
                if path != ["this"]:
                    yield "unknown-label", f"the label {label!r}, which no clip has"
            elif own.name == gotos.RECURSIVE:
                below = (node for end in ends for node in (self._trees.below(end) if end else [None]))
                if ends and all(self._lacks(node, label) for node in below):
                    yield "unknown-label", f"the label {label!r}, which no clip has at or below that node"
            # Which node `all` finds depends on the scene.
            elif ends and (all if path[0] == "all" else any)(self._lacks(end, label) for end in ends):
                yield "unknown-label", f"the label {label!r}, which the clip of that node lacks"

    def _lacks(self, node: PrefabNode | None, label: str) -> bool:
        """Only if that is certain."""
        if node is None or not self._trees.is_whole(node):
            return False
        name = self._trees.clip_of(node)
        return name is None or (name in self._by_name and label not in self._by_name[name].labels)
