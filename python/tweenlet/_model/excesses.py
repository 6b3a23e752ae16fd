"""Which part of a bank is past which limit. The core's writer decides, but has no words for that."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from .clips import Clip, Track
from .keys import Bezier, Hermite, Key, PhysicsKey
from .limits import MAX_COUNT, MAX_WIDTH, too_many
from .prefabs import Prefab

_MAX_TIMED_KEYS = 1 << 23
_MAX_PHYSICS_KEYS = 1 << 20
_WIDTHS = {"vector": (1, MAX_WIDTH), "color": (3, 4), "rotation": (4, 4)}


def excesses(place: str, strings: Iterable[str], clips: Iterable[Clip], prefabs: Iterable[Prefab]) -> Iterator[str]:
    """Each as an error's message."""
    yield from _long_texts(place, "text", strings)
    for clip in clips:
        yield from _long_texts(place, "clip's name", [clip.name])
        yield from _of_clip(clip)
    for prefab in prefabs:
        names = (name for node in prefab._nodes for name in (node.name, node.clip, node.reference))
        yield from _long_texts(place, "prefab's name", [prefab.name])
        yield from _long_texts(prefab._place, "name", filter(None, [prefab.fader, *names]))


def _long_texts(place: str, noun: str, texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        if (size := _size(text)) > MAX_COUNT:
            yield f"{place}: the {noun} {text[:20]!r}... is too long: {too_many(size, 'bytes', MAX_COUNT)}"


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _of_clip(clip: Clip) -> Iterator[str]:
    place, cues = clip._place, getattr(clip, "cues", ())
    yield from _long_texts(place, "label", clip.labels)
    yield from _long_texts(place, "cue", (name for name, _ in cues))
    yield from _long_texts(place, "track's name", (track.name for track in clip.tracks))
    counts = {"labels": len(clip.labels), "cues": len(cues), "tracks": len(clip.tracks)}
    for things, count in (counts | {"components in its tracks": sum(track.width for track in clip.tracks)}).items():
        if count > MAX_COUNT:
            yield f"{place}: {too_many(count, things, MAX_COUNT)}"
    for track in clip.tracks:
        yield from _of_track(f"{place}: track {track.name!r}", track)


def _of_track(place: str, track: Track) -> Iterator[str]:
    most_keys = _MAX_PHYSICS_KEYS if isinstance(track.keys[0], PhysicsKey) else _MAX_TIMED_KEYS
    if len(track.keys) > most_keys:
        yield f"{place}: {too_many(len(track.keys), 'keys', most_keys)}"
    width, (fewest, most) = track.width, _WIDTHS.get(track.kind, (1, 1))
    if not fewest <= width <= most:
        allowed = most if fewest == most else f"from {fewest} to {most}"
        yield f"{place}: a {track.kind} has {allowed} components, got {width}"
    for index, key in enumerate(track.keys):
        if isinstance(key, Key):
            for part, count in _components(key).items():
                if count != width:
                    yield f"{place}: key {index}: {part} must have the track's {width} components, got {count}"
        elif key.action:
            yield from _long_texts(f"{place}: key {index}", "action", [key.action.name])
            texts = "".join(each for each in key.action.arguments if isinstance(each, str))
            yield from _long_texts(f"{place}: key {index}", "text of the arguments", [texts])


def _components(key: Key) -> dict[str, int]:
    counts = {"the value": len(key.value) if isinstance(key.value, tuple) else 1}
    if isinstance(key.ease, Hermite):
        return counts | {"'leave'": len(key.ease.leave), "'arrive'": len(key.ease.arrive)}
    return counts | {"'handles'": len(key.ease.handles)} if isinstance(key.ease, Bezier) else counts
