"""Adding prefabs, nodes, clips and images to a bank, and changing their settings."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from tweenlet._model import needs
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip
from tweenlet._model.files import as_text
from tweenlet._model.links import broken_links
from tweenlet._model.prefabs import BUILT_IN_IMAGES, Prefab, PrefabNode
from tweenlet._model.sheets import has_other_pixels
from tweenlet._native import Error
from tweenlet._pipeline.formats import pictures
from tweenlet._pipeline.formats.place import Place

from ._actions import following_nodes
from ._banks import checked, with_clips, with_node
from ._keys import require_within
from ._parts import free_name, revised
from ._properties import ClipKind, Setting, new_clip
from ._refs import ClipRef, Edited, ImageRef, NodeRef, PrefabRef, node_at, nodes_in

_Part = TypeVar("_Part", Clip, Prefab, PrefabNode)


def add_prefab(bank: Bank, name: str) -> Edited:
    """Adds a prefab that has only a root."""
    require_free("prefab", name, (prefab.name for prefab in bank.prefabs))
    return Edited(checked(bank.replace(prefabs=[*bank.prefabs, Prefab(name, PrefabNode())])), (PrefabRef(name),))


def add_clip(bank: Bank, name: str, *, kind: ClipKind = "physics") -> Edited:
    """Adds a clip with no tracks."""
    require_free("clip", name, (clip.name for clip in bank.clips))
    return Edited(checked(bank.replace(clips=[*bank.clips, new_clip(name, kind)])), (ClipRef(name),))


def add_image(bank: Bank, file: str | os.PathLike[str], *, folder: str | os.PathLike[str] | None = None) -> Edited:
    """Adds the picture in a file as an image that is named after it, unless the bank has it already.

    The file must lie in `folder` or below, which is where the bank will be saved: by default, where it was loaded from.
    """
    home = Path(folder or (bank.path.parent if bank.path else ".")).absolute()
    path = Path(os.path.abspath(file))
    if not path.is_relative_to(os.path.abspath(home)):
        raise Error(f"{file}: a picture must lie in the bank's folder, {home}, or below it")
    sheet = as_text(path.relative_to(os.path.abspath(home)).as_posix())
    image = pictures.measure(path, sheet, Place(str(file), []))
    twins = (each for each in bank.images if each.replace(name=sheet) == image)
    if same := next((each for each in twins if not has_other_pixels(each, image)), None):
        return Edited(bank, (ImageRef(same.name),))
    image = image.replace(name=free_name(as_text(path.stem), {*BUILT_IN_IMAGES, *(each.name for each in bank.images)}))
    return Edited(checked(bank.replace(images=[*bank.images, image])), (ImageRef(image.name),))


def add_node(
    bank: Bank,
    parent: NodeRef,
    name: str = "",
    *,
    properties: Mapping[str, Setting] | None = None,
    clip: str | None = None,
    reference: str | None = None,
) -> Edited:
    """Adds a node on top of the parent's children. The arguments are those of a `PrefabNode`."""
    old = node_at(bank, parent)
    node = PrefabNode(name, properties=properties or {}, clip=clip, reference=reference)
    changed = with_node(bank, parent, old.replace(children=[*old.children, node]))
    return Edited(_playable(bank, changed), (NodeRef(parent.prefab, (*parent.path, len(old.children))),))


def move_nodes(bank: Bank, nodes: Iterable[NodeRef], parent: NodeRef, index: int | None = None) -> Edited:
    """Puts nodes of the parent's prefab before its child of that index, or on top. They keep their own properties."""
    refs, count = outermost(nodes), len(node_at(bank, parent).children)
    if any(ref.prefab != parent.prefab or parent.path[: len(ref.path)] == ref.path for ref in refs):
        raise Error("a node can move only within its prefab, and not into itself")
    moved, gone = [node_at(bank, ref) for ref in refs], {ref.path for ref in refs}

    def rebuilt(node: PrefabNode, path: tuple[int, ...]) -> PrefabNode:
        children = [
            [] if (*path, at) in gone else [rebuilt(each, (*path, at))] for at, each in enumerate(node.children)
        ]
        if path == parent.path:
            children.insert(count if index is None else index, moved)
        return node.replace(children=[child for group in children for child in group])

    root = NodeRef(parent.prefab)
    changed = following_nodes(bank, with_node(bank, root, rebuilt(node_at(bank, root), ())))
    identities = {node._identity for node in moved}
    return Edited(changed, tuple(ref for ref, node in nodes_in(changed, parent.prefab) if node._identity in identities))


def duplicate(bank: Bank, ref: PrefabRef | NodeRef | ClipRef) -> Edited:
    """Adds a copy under a free name. The copy of a node or a prefab plays copies of its clips."""
    clips = {clip.name: clip for clip in bank.clips}
    copies: dict[str, Clip] = {}

    def copied_clip(name: str) -> str:
        if name not in copies:
            taken = {*clips, *(each.name for each in copies.values())}
            copies[name] = _anew(clips[name], name=free_name(name, taken))
        return copies[name].name

    def copied(node: PrefabNode) -> PrefabNode:
        return _anew(node, clip=copied_clip(node.clip) if node.clip and node.clip in clips else node.clip)

    if isinstance(ref, ClipRef):
        made = ClipRef(copied_clip(bank.clip(ref.name).name))
        return Edited(bank.replace(clips=[*bank.clips, *copies.values()]), (made,))
    if isinstance(ref, PrefabRef):
        old = bank.prefab(ref.name)
        prefab = _anew(old, name=free_name(old.name, {each.name for each in bank.prefabs}), root=old.root._map(copied))
        return Edited(
            bank.replace(clips=[*bank.clips, *copies.values()], prefabs=[*bank.prefabs, prefab]),
            (PrefabRef(prefab.name),),
        )
    if not ref.path:
        raise Error("a prefab has only one root; duplicate the prefab instead")
    node, parent = node_at(bank, ref)._map(copied), NodeRef(ref.prefab, ref.path[:-1])
    names = {each.name for _, each in nodes_in(bank, ref.prefab)}
    children = list(node_at(bank, parent).children)
    children.insert(ref.path[-1] + 1, node.replace(name=node.name and free_name(node.name, names, " ")))
    bank = with_node(
        bank.replace(clips=[*bank.clips, *copies.values()]), parent, node_at(bank, parent).replace(children=children)
    )
    return Edited(bank, (NodeRef(ref.prefab, (*parent.path, ref.path[-1] + 1)),))


def set_node(bank: Bank, node: NodeRef, **fields: str | None) -> Edited:
    """Changes a node's `clip` or `reference`. `None` takes it away."""
    _require_fields("node", fields, "clip", "reference")
    return Edited(_playable(bank, with_node(bank, node, node_at(bank, node).replace(**fields))), (node,))


def set_prefab(bank: Bank, prefab: str, **fields: Any) -> Edited:
    """Changes a prefab's `background`, `kept` or `fader`."""
    _require_fields("prefab", fields, "background", "kept", "fader")
    own = bank.prefab(prefab)
    changed = bank.replace(prefabs=[each.replace(**fields) if each is own else each for each in bank.prefabs])
    return Edited(_playable(bank, changed), (PrefabRef(own.name),))


def set_clip(bank: Bank, clip: str, **fields: Any) -> Edited:
    """Changes a clip's `delay`, `paused` or `priority`; a timed clip's `loops` or `duration`; or a physics clip's `smoothing`."""
    own = bank.clip(clip)
    more = ("smoothing",) if isinstance(own, PhysicsClip) else ("loops", "duration")
    _require_fields(type(own).__name__, fields, "delay", "paused", "priority", *more)
    if not isinstance(smoothing := fields.get("smoothing", ""), str):
        if len(smoothing) != 2:
            raise Error(f"a smoothing is a preset's name, or a power and a damp, got {smoothing!r}")
        for name, value in zip(("power", "damp"), smoothing, strict=True):
            require_within(name, value)
    if isinstance(own, TimedClip) and 0 < fields.get("duration", 0) < own._end_of_content:
        raise Error(f"{own._place}: it cannot end before its last key, label or cue, at {own._end_of_content:g}")
    return Edited(with_clips(bank, [revised(own, **fields)]), (ClipRef(own.name),))


def outermost(nodes: Iterable[NodeRef]) -> list[NodeRef]:
    """In drawing order, without those that are below another."""
    refs = set(nodes)
    kept = (
        ref for ref in refs if not any(NodeRef(ref.prefab, ref.path[:depth]) in refs for depth in range(len(ref.path)))
    )
    return sorted(kept, key=lambda ref: (ref.prefab, ref.path))


def require_free(noun: str, name: str, taken: Iterable[str]) -> None:
    if not name or name in taken:
        raise Error(f"the {noun} name {name!r} is taken" if name else f"the {noun} needs a name")


def _require_fields(noun: str, fields: Iterable[str], *known: str) -> None:
    for name in sorted(set(fields) - set(known)):
        raise Error(f"a {noun} has no {name!r} to set; there are: {', '.join(known)}")


def _anew(part: _Part, **changes: Any) -> _Part:
    """A copy that is no rename of the original, so that nothing follows it."""
    return type(part)(**part._fields() | changes)


def _playable(before: Bank, after: Bank) -> Bank:
    """Refuses a change that names what is not there, or after which no stage could make a prefab."""
    known = {link for _, link in broken_links(before.clips, before.prefabs)}
    for _, (noun, name) in broken_links(after.clips, after.prefabs):
        if (noun, name) not in known:
            raise Error(f"there is no {noun} {name!r}")
    for prefab, was, now in zip(after.prefabs, needs.of_prefabs(before), needs.of_prefabs(after), strict=True):
        if isinstance(now, str) and not isinstance(was, str):
            raise Error(f"no stage could make the prefab {prefab.name!r}: {now}")
    return after
