"""Where an action's path leads in the prefabs' trees. References are followed only as far as a path needs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .keys import Action
from .prefabs import Prefab, PrefabNode

# Where a path may start in the scene that the program is showing.
SCENE_STARTS = ("currentScene", "currentContainer")


def leading(text: str) -> tuple[list[str], list[str]]:
    """The steps at the start of a dotted text that lead to a node, if any do, and the others."""
    steps = text.split(".")
    count = 2 if steps[0] == "all" and steps[1:] else int(steps[0] in ("this", *SCENE_STARTS))
    while 0 < count < len(steps) and (steps[count] == "parent" or steps[count].startswith("#")):
        count += 1
    return steps[:count], steps[count:]


def split(action: Action) -> tuple[list[str], str] | None:
    """An action's path and method, if the path is one that leads to a node."""
    text, _, method = action.name.rpartition(".")
    path, rest = leading(text)
    return (path, method) if path and not rest else None


@dataclass(frozen=True, eq=False)
class _Seat:
    """A node, as it is reached from the root of the prefab of that name."""

    node: PrefabNode
    parent: _Seat | None
    prefab: str


class Trees:
    """The prefabs of one project. In an answer, None stands for something that only the program can know."""

    def __init__(self, prefabs: Sequence[Prefab]) -> None:
        self._roots = {prefab.name: prefab.root for prefab in reversed(prefabs)}
        self._named = defaultdict[str, list[_Seat]](list)
        self._players = defaultdict[str | None, list[_Seat]](list)
        self._copies = defaultdict[str, list[_Seat]](list)
        self._children_by_name: dict[int, dict[str, PrefabNode]] = {}
        self._tops = [_Seat(prefab.root, None, prefab.name) for prefab in prefabs]
        unseen = self._tops.copy()
        while unseen:
            seat = unseen.pop()
            unseen += (_Seat(child, seat, seat.prefab) for child in seat.node.children)
            self._named[self._name_of(seat.node)].append(seat)
            self._players[self.clip_of(seat.node)].append(seat)
            for layer in self._layers(seat.node):
                if layer.reference:
                    self._copies[layer.reference].append(seat)

    def has_node(self, name: str) -> bool:
        return bool(self._named.get(name))

    def clip_of(self, node: PrefabNode) -> str | None:
        return next((each.clip for each in self._layers(node) if each.clip), None)

    def is_whole(self, node: PrefabNode) -> bool:
        """Whether all that it is a copy of is at hand."""
        return not self._layers(node)[-1].reference

    def ends(self, clip: str, path: Sequence[str]) -> list[PrefabNode | None]:
        """Where a path leads from each node that plays the clip. Any prefab may be the scene."""
        if path[0] == "all":
            starts, steps = self._named[path[1]], path[2:]
        else:
            starts, steps = self._players[clip] if path[0] == "this" else self._tops, path[1:]
        seats: list[_Seat | None] = [*starts] or [None]
        for step in steps:
            seats = list(dict.fromkeys(after for seat in seats for after in self._step(seat, step)))
        return [seat.node if seat else None for seat in seats]

    def below(self, top: PrefabNode) -> Iterator[PrefabNode]:
        """A node and all below it, with each prefab's once."""
        seen, unseen = {id(top)}, [top]
        while unseen:
            yield (node := unseen.pop())
            children = (child for layer in self._layers(node) for child in layer.children)
            fresh = {id(child): child for child in children if id(child) not in seen}
            seen.update(fresh)
            unseen += fresh.values()

    def _step(self, seat: _Seat | None, step: str) -> Sequence[_Seat | None]:
        if seat is None:
            return [None]
        if step != "parent":
            child = self._children(seat.node).get(step[1:])
            return [_Seat(child, seat, seat.prefab)] if child else [] if self.is_whole(seat.node) else [None]
        if seat.parent is None:
            return [None]
        # A root is also each node that is a copy of it.
        return [seat.parent, *(self._copies[seat.prefab] if seat.parent.parent is None else ())]

    def _children(self, node: PrefabNode) -> dict[str, PrefabNode]:
        if id(node) not in self._children_by_name:
            self._children_by_name[id(node)] = {
                self._name_of(child): child for layer in self._layers(node) for child in reversed(layer.children)
            }
        return self._children_by_name[id(node)]

    def _name_of(self, node: PrefabNode) -> str:
        return next((each.name for each in self._layers(node) if each.name), "")

    def _layers(self, node: PrefabNode) -> list[PrefabNode]:
        """A node, and then each root that it is a copy of. The prefabs of several banks may make a circle."""
        layers, seen = [node], set[str]()
        while (name := layers[-1].reference) and name in self._roots and name not in seen:
            seen.add(name)
            layers.append(self._roots[name])
        return layers
