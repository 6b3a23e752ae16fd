"""Keeping the keys' actions right when the prefabs, nodes and labels that they name change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from os.path import commonprefix

from tweenlet._model import gotos
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, Track
from tweenlet._model.keys import Action, PhysicsKey
from tweenlet._native import Error
from tweenlet._pipeline.check.paths import Trees, split

from ._banks import with_each_key
from ._parts import AnyKey
from ._refs import node_at, nodes_in

# Which arguments of a stage's actions name a prefab to make, or a fader.
_PREFAB_ARGUMENTS = {
    "showScene": ("scene", "fader"),
    "replaceScene": ("scene", "fader"),
    "closeCurrentScene": ("fader",),
    "closeAllScenes": ("fader",),
    "showModal": ("prefab",),
}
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
        name, arguments = action.name.removeprefix("game."), list(action.arguments)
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
    """`after`, with each action's path leading to the nodes that it did `before`. One whose nodes have gone is dropped.

    Raises:
        Error: If no path can lead there now.
    """
    old, new = Trees(before.prefabs), Trees(after.prefabs)
    present = {node._identity for prefab in after.prefabs for node in prefab._nodes}

    def ends(trees: Trees, clip: str, path: list[str]) -> set[object]:
        return {end._identity for end in trees.ends(clip, path) if end}

    def followed(clip: str, action: Action) -> Action | None:
        path, method = split(action) or (["this"], "")
        meant = ends(old, clip, path) if path != ["this"] else set()
        if not meant or (path[0] == "this" and not ends(new, clip, ["this"])):
            return action
        if not (meant := meant & present):
            return None
        for each in (path, *_paths(after, clip, path, meant)):
            mended = action.replace(name=".".join([*each, method]))
            if split(mended) == (each, method) and meant <= ends(new, clip, each):
                return action if each is path else mended
        raise Error(
            f"the action {action.name!r} of clip {clip!r} could no longer find its node; "
            "give the node a name of its own, with no dot in it, or change the action first"
        )

    return _with_actions(after, followed)


def _paths(bank: Bank, clip: str, like: list[str], meant: set[object]) -> Iterator[list[str]]:
    """Paths that may lead there, with those first that start as the old one did."""
    relative, absolute = [], []
    for prefab in bank.prefabs:
        nodes = dict(nodes_in(bank, prefab.name))
        for ref in (ref for ref, node in nodes.items() if node._identity in meant):
            names = [node_at(bank, replace(ref, path=ref.path[: depth + 1])).name for depth in range(len(ref.path))]
            absolute.append(["all", nodes[ref].name])
            for player in (each.path for each, node in nodes.items() if node.clip == clip):
                shared = len(commonprefix([player, ref.path]))
                relative.append(
                    ["this", *["parent"] * (len(player) - shared), *(f"#{name}" for name in names[shared:])]
                )
    paths = absolute + relative if like[0] == "all" else relative + absolute
    return (path for path in paths if "" not in path and "#" not in path)


def _with_actions(bank: Bank, change: Callable[[str, Action], Action | None]) -> Bank:
    change = cache(change)

    def changed(clip: Clip, _: Track, key: AnyKey) -> AnyKey:
        if not isinstance(key, PhysicsKey) or key.action is None:
            return key
        action = change(clip.name, key.action)
        return key if action == key.action else key.replace(action=action)

    return with_each_key(bank, changed)
