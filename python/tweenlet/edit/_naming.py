"""Renaming and removing the parts of a bank, so that nothing is left that names what is not there."""

from __future__ import annotations

from collections.abc import Iterable

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, Track
from tweenlet._model.images import Image
from tweenlet._model.prefabs import BUILT_IN_IMAGES, PrefabNode
from tweenlet._native import Error
from tweenlet._pipeline.formats import pictures

from ._actions import following_label, following_nodes, following_prefab
from ._banks import checked, is_pinned, with_clips, with_each_key, with_each_node, with_keys, with_node
from ._parts import AnyKey, cues_of, revised
from ._refs import (
    ClipRef,
    CueRef,
    Edited,
    ImageRef,
    Item,
    LabelRef,
    NodeRef,
    Picked,
    PrefabRef,
    Ref,
    TrackRef,
    by_clip,
    node_at,
)
from ._rename import rename
from ._structure import outermost, require_free


def set_name(bank: Bank, ref: Ref, name: str) -> Edited:
    """Renames a prefab, node, image, clip, track, label or cue. The nodes, keys and actions that name it follow."""
    if name == name_of(bank, ref):
        return Edited(bank, (ref,))
    match ref:
        case PrefabRef():
            require_free("prefab", name, (each.name for each in bank.prefabs))
            prefab = bank.prefab(ref.name)
            prefabs = [each.replace(name=name) if each is prefab else each for each in bank.prefabs]
            bank, ref = following_prefab(bank, bank.replace(prefabs=prefabs), prefab.name, name), PrefabRef(name)
        case NodeRef():
            bank = following_nodes(bank, with_node(bank, ref, node_at(bank, ref).replace(name=name)))
        case ImageRef():
            require_free("image", name, [*BUILT_IN_IMAGES, *(each.name for each in bank.images)])
            bank, ref = _with_image_named(bank, ref.name, name), ImageRef(name)
        case ClipRef():
            require_free("clip", name, (each.name for each in bank.clips))
            clip = bank.clip(ref.name)
            bank = bank.replace(clips=[each.replace(name=name) if each is clip else each for each in bank.clips])
            ref = ClipRef(name)
        case TrackRef():
            require_free("track", name, (each.name for each in bank.clip(ref.clip).tracks))
            bank, ref = (
                with_clips(bank, [rename(bank.clip(ref.clip), tracks={ref.track: name})]),
                TrackRef(ref.clip, name),
            )
        case LabelRef():
            require_free("label", name, bank.clip(ref.clip).labels)
            bank = following_label(bank, bank.clip(ref.clip).name, ref.name, name)
            labels = {name if each == ref.name else each: time for each, time in bank.clip(ref.clip).labels.items()}
            bank, ref = with_clips(bank, [revised(bank.clip(ref.clip), labels=labels)]), LabelRef(ref.clip, name)
        case CueRef():
            require_free("cue", name, ())
            cues = list(cues_of(bank.clip(ref.clip)))
            cues[ref.index] = name, cues[ref.index][1]
            bank = with_clips(bank, [revised(bank.clip(ref.clip), cues=cues)])
    return Edited(checked(bank), (ref,))


def remove(bank: Bank, selection: Iterable[Ref]) -> Edited:
    """Removes all that is selected, except a physics track's key at 0. A timed track goes with its last key.

    What named it goes too: a node's clip, image or reference, a fader, a goto to a label, and an action on a node
    or with a prefab.
    """
    refs = list(selection)
    picks = by_clip(bank, (ref for ref in refs if isinstance(ref, Item)))
    for part in (ref for ref in refs if not isinstance(ref, Item)):
        name_of(bank, part)
    changed = with_clips(bank, map(_without, picks))
    if (
        all(isinstance(ref, Item) for ref in refs)
        and changed.clips == bank.clips
        and not any(each.labels for each in picks)
    ):
        raise Error(
            "a physics track's key at 0 cannot be removed; remove the track instead" if refs else "nothing is selected"
        )
    for picked in picks:
        for label in picked.labels:
            changed = _without_label(changed, picked.clip.name, label)
    for ref in refs:
        if isinstance(ref, TrackRef):
            changed = with_clips(changed, [with_keys(changed.clip(ref.clip), {ref.track: []})])
    changed = _without_nodes(changed, [ref for ref in refs if isinstance(ref, NodeRef)])
    for ref in dict.fromkeys(refs):
        changed = _without_part(changed, ref)
    return Edited(changed)


def name_of(bank: Bank, ref: Ref) -> str:
    match ref:
        case PrefabRef():
            return bank.prefab(ref.name).name
        case NodeRef():
            return node_at(bank, ref).name
        case ImageRef():
            return bank.image(ref.name).name
        case ClipRef():
            return bank.clip(ref.name).name
        case TrackRef():
            return bank.clip(ref.clip).track(ref.track).name
        case LabelRef() | CueRef():
            (picked,) = by_clip(bank, [ref])
            return ref.name if isinstance(ref, LabelRef) else cues_of(picked.clip)[ref.index][0]
    raise Error("a key has no name")


def _without(picked: Picked) -> Clip:
    """All but the labels, whose gotos must first be found."""
    keys = {}
    for track in picked.clip.tracks:
        gone, jumps = picked.keys.get(track.name, ()), picked.jumps.get(track.name, ())
        kept = ((at, key) for at, key in enumerate(track.keys) if at not in gone or is_pinned(key))
        if gone or jumps:
            keys[track.name] = [key.replace(jump=None) if at in jumps else key for at, key in kept]
    cues = [cue for index, cue in enumerate(cues_of(picked.clip)) if index not in picked.cues]
    return with_keys(picked.clip, keys, cues=cues)


def _without_label(bank: Bank, clip: str, label: str) -> Bank:
    bank = following_label(bank, clip, label, None)
    labels = {name: time for name, time in bank.clip(clip).labels.items() if name != label}
    return with_clips(bank, [revised(bank.clip(clip), labels=labels)])


def _without_nodes(bank: Bank, nodes: list[NodeRef]) -> Bank:
    changed = bank
    for ref in reversed(outermost(nodes)):
        if not ref.path:
            raise Error("a prefab needs its root; remove the prefab instead")
        parent = NodeRef(ref.prefab, ref.path[:-1])
        children = [child for index, child in enumerate(node_at(changed, parent).children) if index != ref.path[-1]]
        changed = with_node(changed, parent, node_at(changed, parent).replace(children=children))
    return following_nodes(bank, changed) if nodes else bank


def _without_part(bank: Bank, ref: Ref) -> Bank:
    if isinstance(ref, ImageRef):
        return _with_image_named(bank, ref.name, None)
    if isinstance(ref, ClipRef):
        name = bank.clip(ref.name).name
        bank = with_each_node(bank, lambda node: node.replace(clip=None) if node.clip == name else node)
        return bank.replace(clips=[clip for clip in bank.clips if clip.name != name])
    if isinstance(ref, PrefabRef):
        name = bank.prefab(ref.name).name
        changed = with_each_node(bank, lambda node: node.replace(reference=None) if node.reference == name else node)
        kept = (prefab for prefab in changed.prefabs if prefab.name != name)
        prefabs = [each.replace(fader=None) if each.fader == name else each for each in kept]
        return following_prefab(bank, following_nodes(bank, changed.replace(prefabs=prefabs)), name, None)
    return bank


def _with_image_named(bank: Bank, old: str, new: str | None) -> Bank:
    known = {*BUILT_IN_IMAGES, *(image.name for image in bank.images)}
    # A track of other texts may have one that an image happens to be named.
    showing = {
        id(track)
        for clip in bank.clips
        for track in clip.tracks
        if track.name.lower().endswith("image") or all(key.value in known for key in track.keys)
    }

    def key_of(_: Clip, track: Track, key: AnyKey) -> AnyKey:
        return key.replace(value=new or "EMPTY") if key.value == old and id(track) in showing else key

    def node_of(node: PrefabNode) -> PrefabNode:
        is_shown = node.properties.get("image") == old
        return node.replace(properties={**node.properties, "image": new or "EMPTY"}) if is_shown else node

    def renamed(image: Image) -> Image:
        # An image with no sheet is looked for in the file of its own name.
        return image.replace(name=new, sheet=image.sheet or (old if old.lower().endswith(pictures.SUFFIXES) else None))

    images = [renamed(image) if image.name == old else image for image in bank.images if image.name != old or new]
    # The texts that are numbered by hand keep their numbers.
    strings = [new or old if text == old else text for text in bank._first_strings]
    return with_each_node(with_each_key(bank, key_of), node_of).replace(images=images, strings=strings)
