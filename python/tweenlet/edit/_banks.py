"""What every edit of a bank does to put its changes in place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, Track
from tweenlet._model.keys import Bezier, Key, PhysicsKey
from tweenlet._model.prefabs import PrefabNode

from ._parts import AnyKey, revised
from ._refs import NodeRef, node_at


def with_clips(bank: Bank, clips: Iterable[Clip], *, is_checked: bool = True) -> Bank:
    """The bank with these in place of their namesakes. The core checks what is new in them."""
    changed = {clip.name: clip for clip in clips}
    for name, clip in changed.items() if is_checked else ():
        known = {id(track.keys) for track in bank.clip(name).tracks}
        fresh = clip.replace(tracks=[track for track in clip.tracks if id(track.keys) not in known])
        fresh.bank._baked(bank.scalar)
    return bank.replace(clips=[changed.pop(clip.name, clip) for clip in bank.clips]) if changed else bank


def with_keys(clip: Clip, keys: Mapping[str, Sequence[AnyKey]], *, is_checked: bool = True, **changes: object) -> Clip:
    """The clip with other keys on some tracks. A track that is left with none goes."""

    def changed(track: Track) -> Track:
        return (track.replace if is_checked else track._altered)(keys=tuple(_with_handles(track, keys[track.name])))

    tracks = [changed(track) if track.name in keys else track for track in clip.tracks if keys.get(track.name, True)]
    return revised(clip, tracks=tracks, **changes)


def with_each_key(bank: Bank, change: Callable[[Clip, Track, AnyKey], AnyKey]) -> Bank:
    """`change` returns the key itself to leave it alone."""
    clips = []
    for clip in bank.clips:
        every = ((track, [change(clip, track, key) for key in track.keys]) for track in clip.tracks)
        changed = {track.name: keys for track, keys in every if not are_same(keys, track.keys)}
        clips += [with_keys(clip, changed)] if changed else []
    return with_clips(bank, clips)


def with_node(bank: Bank, ref: NodeRef, node: PrefabNode) -> Bank:
    node_at(bank, ref)

    def rebuilt(old: PrefabNode, path: tuple[int, ...]) -> PrefabNode:
        if not path:
            return node
        children = list(old.children)
        children[path[0]] = rebuilt(children[path[0]], path[1:])
        return old.replace(children=children)

    own = bank.prefab(ref.prefab)
    prefabs = [each.replace(root=rebuilt(own.root, ref.path)) if each is own else each for each in bank.prefabs]
    return bank.replace(prefabs=prefabs)


def with_each_node(bank: Bank, change: Callable[[PrefabNode], PrefabNode]) -> Bank:
    return bank.replace(prefabs=[prefab.replace(root=prefab.root._map(change)) for prefab in bank.prefabs])


def checked(bank: Bank) -> Bank:
    bank._baked(None)
    return bank


def are_same(first: Sequence[object], second: Sequence[object]) -> bool:
    return list(map(id, first)) == list(map(id, second))


def is_pinned(key: AnyKey) -> bool:
    """A physics track starts from its key at 0."""
    return isinstance(key, PhysicsKey) and key.time == 0


def tidy(number: float) -> float:
    """Without the noise of arithmetic, which would go into the file. No scalar holds more digits."""
    return float(f"{number:.7g}") + 0.0


def _with_handles(track: Track, keys: Sequence[AnyKey]) -> Sequence[AnyKey]:
    """A Bézier's handles hold values, so they must go along when the value at either end changes."""
    curved = [index for index, key in enumerate(keys[:-1]) if type(getattr(key, "ease", None)) is Bezier]
    places = {key._identity: index for index, key in enumerate(track.keys)} if curved else {}
    result = list(keys)
    for index in curved:
        key, place = keys[index], places.get(keys[index]._identity)
        if place is None or not (isinstance(key, Key) and isinstance(key.ease, Bezier)):
            continue
        old, old_next = track.keys[place], track.keys[min(place + 1, len(track.keys) - 1)]
        ends = key.value, keys[index + 1].value
        if isinstance(old, Key) and old.ease is key.ease and ends != (old.value, old_next.value):
            first, second = np.subtract(ends, (old.value, old_next.value)).reshape(2, -1).tolist()
            moved = zip(key.ease.handles, first, second, strict=True)
            handles = [(t1, tidy(v1 + by), t2, tidy(v2 + by_next)) for (t1, v1, t2, v2), by, by_next in moved]
            result[index] = key.replace(ease=Bezier(handles))
    return result
