"""Keeping the keys' actions right when the prefabs, nodes and labels that they name change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from os.path import commonprefix

from tweenlet._model import gotos
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, Track
from tweenlet._model.keys import Action, PhysicsKey
from tweenlet._model.paths import SCENE_STARTS, Trees, leading, split
from tweenlet._native import Error

from ._banks import with_each_key
from ._parts import AnyKey
from ._refs import nodes_in

# Which arguments of a stage's actions name a prefab to make, or a fader.
_PREFAB_ARGUMENTS = {
    "showScene": ("scene", "fader"),
    "replaceScene": ("scene", "fader"),
    "closeCurrentScene": ("fader",),
    "closeAllScenes": ("fader",),
    "showModal": ("prefab",),
}
# Which argument of a node's method is a path from that node: a copy's parent, and a condition.
_PATH_ARGUMENTS = {"spawn": 4, "gotoLabelIf": 1}
_GAME = "game."
# A stage looks for a scene here first.
_SCENES = "scenes/"


def following_prefab(before: Bank, after: Bank, old: str, new: str | None) -> Bank:
    """`after`, in which a prefab has a new name or has gone, with each action meaning the prefabs that it did `before`.

    Raises:
        Error: If another prefab now hides a scene.
    """
    were, are = ({prefab.name for prefab in bank.prefabs} for bank in (before, after))

    def found(name: str, role: str, names: set[str]) -> str | None:
        return next((each for each in (_SCENES + name, name)[role != "scene" :] if each in names), None)

    def followed(clip: str, action: Action) -> Action | None:
        name, arguments = action.name.removeprefix(_GAME), list(action.arguments)
        roles = ("prefab",) if name.endswith(".spawn") else _PREFAB_ARGUMENTS.get(name, ())
        for at, (role, given) in enumerate(zip(roles, action.arguments, strict=False)):
            if not isinstance(given, str) or not (meant := found(given, role, were)):
                continue
            if not (wanted := new if meant == old else meant):
                if role != "fader":
                    return None
                arguments[at] = ""
                continue
            spellings = (given, wanted.removeprefix(_SCENES), wanted)
            if not (spelling := next((each for each in spellings if found(each, role, are) == wanted), None)):
                raise Error(
                    f"the action {action.name!r} of clip {clip!r} would show {_SCENES + wanted!r} "
                    f"in place of {wanted!r}; choose another name"
                )
            arguments[at] = spelling
        return action.replace(arguments=arguments)

    return _with_actions(after, followed)


def following_label(bank: Bank, clip: str, old: str, new: str | None) -> Bank:
    """Sends each goto that finds only this clip's label to its new name, or drops it if there is none."""
    trees, holders = Trees(bank.prefabs), {each.name for each in bank.clips if old in each.labels}

    def followed(player: str, action: Action) -> Action | None:
        path, method = split(action) or ([], "")
        own = action.replace(name=f"this.{method}")
        places = [index for index, label in gotos.label_arguments(own).items() if label == old]
        if not places:
            return action
        nodes = [end for end in trees.ends(player, path) if end]
        nodes = [node for end in nodes for node in trees.below(end)] if own.name == gotos.RECURSIVE else nodes
        reached = {trees.clip_of(node) for node in nodes} | ({player} if path == ["this"] else set())
        if reached & holders != {clip}:
            return action
        if new is None and own.name != gotos.RANDOM:
            return None
        # Among random labels, an empty one does nothing.
        return action.replace(
            arguments=[new or "" if at in places else each for at, each in enumerate(action.arguments)]
        )

    return _with_actions(bank, followed)


def following_nodes(before: Bank, after: Bank) -> Bank:
    """`after`, with each path in an action leading to the nodes that it did `before`. One whose nodes have gone is dropped.

    Raises:
        Error: If no path can lead there now.
    """
    detours = _Detours(before, after)

    def followed(clip: str, action: Action) -> Action | None:
        if not (parts := split(action.replace(name=action.name.removeprefix(_GAME)))):
            return action
        (old_path, method), arguments = parts, list(action.arguments)
        place = f"the action {action.name!r} of clip {clip!r}"
        if not (path := detours.mended(clip, old_path, ["this"], ["this"], place)):
            return None
        at = _PATH_ARGUMENTS.get(method, len(arguments))
        if at < len(arguments) and isinstance(text := arguments[at], str):
            old_own, rest = leading(text.removeprefix(_GAME))
            if (own := old_own and detours.mended(clip, old_own, old_path, path, place)) is None:
                return None
            arguments[at] = text if own == old_own else ".".join([*own, *rest])
        return action.replace(name=action.name if path == old_path else ".".join([*path, method]), arguments=arguments)

    return _with_actions(after, followed)


class _Detours:
    """The paths that lead to the same nodes in a changed bank."""

    def __init__(self, before: Bank, after: Bank) -> None:
        self._bank, self._old, self._new = after, Trees(before.prefabs), Trees(after.prefabs)
        self._present = {node._identity for prefab in after.prefabs for node in prefab._nodes}

    def mended(self, clip: str, path: list[str], old_this: list[str], this: list[str], place: str) -> list[str] | None:
        """None if its nodes have gone. `this` is the path to the node that it counts from, and `old_this` was."""
        meant, starts = _ends(self._old, clip, path, old_this), _ends(self._new, clip, this, ["this"])
        if path == ["this"] or not meant or (path[0] == "this" and not starts):
            return path
        if not (meant := meant & self._present):
            return None
        for each in chain([path], self._candidates(path[0], starts, meant)):
            if leading(".".join(each)) == (each, []) and meant <= _ends(self._new, clip, each, this):
                return each
        raise Error(
            f"{place} could no longer find its node; "
            "give the node a name of its own, with no dot in it, or change the action first"
        )

    def _candidates(self, old_start: str, starts: set[object], meant: set[object]) -> Iterator[list[str]]:
        """Paths that may lead there, with those first that start as the old one did."""
        paths = []
        for prefab in self._bank.prefabs:
            nodes = {ref.path: node for ref, node in nodes_in(self._bank, prefab.name)}
            for end in (end for end, node in nodes.items() if node._identity in meant):
                steps = [f"#{nodes[end[: depth + 1]].name}" for depth in range(len(end))]
                for start in (start for start, node in nodes.items() if node._identity in starts):
                    shared = len(commonprefix([start, end]))
                    paths.append(["this", *["parent"] * (len(start) - shared), *steps[shared:]])
                paths.append(["all", nodes[end].name])
                paths += [[old_start, *steps]] if old_start in SCENE_STARTS else []
        paths.sort(key=lambda path: (path[0] != old_start, path[0] == "all"))
        yield from (path for path in paths if "" not in path and "#" not in path)


def _ends(trees: Trees, clip: str, path: list[str], this: list[str]) -> set[object]:
    """The identities of the nodes that a path leads to."""
    return {end._identity for end in trees.ends(clip, [*this, *path[1:]] if path[0] == "this" else path) if end}


def _with_actions(bank: Bank, change: Callable[[str, Action], Action | None]) -> Bank:
    change = cache(change)

    def changed(clip: Clip, _: Track, key: AnyKey) -> AnyKey:
        if not isinstance(key, PhysicsKey) or key.action is None:
            return key
        action = change(clip.name, key.action)
        return key if action == key.action else key.replace(action=action)

    return with_each_key(bank, changed)
