"""Lottie: a clip for each composition, and a track for each numeric property that has keyframes."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from tweenlet._model import units
from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip, Track
from tweenlet._model.files import note_file
from tweenlet._model.keys import Key
from tweenlet._model.limits import MAX_WIDTH
from tweenlet._native import TICKS_PER_SECOND

from ..reduce.refit import closed
from . import lottie_keys
from .lottie_keys import Segment, Timeline
from .lottie_names import ITEMS, NAMES
from .place import Place
from .source import Format, Source
from .timed import Allowance, Names, baked, check_name, check_time

_PRECOMPOSITION = 0
# By the `ty` of an effect's value. A slider may be anything.
_EFFECT_VALUES: dict[object, units.Quantity] = {1: "angle", 2: "share", 3: "length"}


@dataclass(frozen=True)
class _Property:
    name: str
    place: Place
    keyframes: list[Any]


def read(source: Source) -> Bank:
    place = source.place
    root = place.members(source.json, "the root")
    rate, first, last = (
        place.number(root.get("fr"), "fr"),
        *(place.number(root.get(end, 0.0), end) for end in ("ip", "op")),
    )
    if rate <= 0:
        raise place.mismatch(rate, "fr", "above 0")
    timeline = Timeline(rate, min(first, 0))
    duration = check_time(max(timeline.seconds(last), 0), place.within("op"))
    allowance = Allowance(place)
    labels = _labels(root, timeline, place, allowance)

    compositions = _compositions(root, source, allowance, (first, last))
    parsed = [composition.segments(timeline) for composition in compositions]
    clips = [composition.clip(segments) for composition, segments in zip(compositions, parsed, strict=True)]
    clips[0] = clips[0].replace(duration=duration, labels=labels)

    if first:
        place.warn(f"the animation starts at frame {first:g}, which is {timeline.seconds(first):g} s into the clip")
    if last and clips[0].duration > duration + 1 / TICKS_PER_SECOND:
        place.warn(
            f"keys or markers lie past the last frame, so the clip lasts {clips[0].duration:g} s, not {duration:g}"
        )
    if root.get("slots"):
        place.warn("slots are not imported")
    place.warn("only keyframed numbers are imported, not the artwork or the values that never change")
    return baked(clips)


def _labels(root: dict[str, Any], timeline: Timeline, within: Place, allowance: Allowance) -> dict[str, float]:
    labels, names, markers = {}, Names(), within.items(root.get("markers") or [], "markers")
    allowance.take(markers=len(markers))
    for index, marker in enumerate(markers):
        place = within.at("marker", index)
        fields = place.members(marker, "the marker")
        name = names.claim(_name(fields, place, key="cm") or f"marker{index}", place)
        if (time := timeline.seconds(place.number(fields.get("tm"), "tm"))) < 0:
            place.warn("not imported: it lies before the start")
            continue
        labels[name] = check_time(time, place)
        if fields.get("dr"):
            end = time + place.number(fields["dr"], "dr") / timeline.rate
            labels[names.claim(f"{name}.end", place)] = check_time(end, place)
    return labels


def _compositions(
    root: dict[str, Any], source: Source, allowance: Allowance, frames: tuple[float, float]
) -> list[_Composition]:
    names = Names()
    compositions = [_Composition(source.stem, root, source.place, allowance, frames)]
    for index, asset in enumerate(source.place.items(root.get("assets") or [], "assets")):
        if "layers" in (fields := source.place.members(asset, f"asset {index}")):
            place = source.place.at("asset", index)
            name = names.claim(_name(fields, place) or _name(fields, place, key="id") or f"asset{index}", place)
            compositions.append(_Composition(f"{source.stem}/{name}", fields, place, allowance, frames))
        elif isinstance(picture := fields.get("p"), str) and not picture.startswith("data:"):
            note_file(source.path.parent / f"{fields.get('u') or '.'}/{picture}".lstrip("/"))
    return compositions


def _name(fields: dict[str, Any], place: Place, key: str = "nm") -> str:
    name = fields.get(key)
    return f"{name:g}" if isinstance(name, float) else place.string(name or "", key)


class _Composition:
    """Finds the keyframed properties under a list of layers, by their shape, and notes all else that moves them."""

    def __init__(
        self, name: str, fields: dict[str, Any], place: Place, allowance: Allowance, frames: tuple[float, float]
    ) -> None:
        self._name, self._place, self._allowance, self._frames = name, place, allowance, frames
        self._names = Names()
        self._notes: dict[str, list[str]] = defaultdict(list)
        self._properties: list[_Property] = []
        self._quantities: dict[str, units.Quantity] = {}
        layers = place.items(fields.get("layers"), "layers")
        allowance.take(tracks=1, objects=len(layers))
        for index, layer in enumerate(layers):
            self._visit_item(place.members(layer, f"layer {index}"), "layers", index, "")

    def segments(self, timeline: Timeline) -> list[list[Segment]]:
        """Those of each property."""
        parsed = []
        for each in self._properties:
            parsed.append(lottie_keys.segments(each.keyframes, timeline, each.place))
            self._allowance.take(curves=sum(segment.is_traced for segment in parsed[-1]))
        return parsed

    def clip(self, segments: list[list[Segment]]) -> TimedClip:
        tracks = [self._track(*each) for each in zip(self._properties, segments, strict=True)]
        for note, names in self._notes.items():
            self._place.warn(f"{note}: {', '.join(map(repr, names))}")
        return self._place.mark(TimedClip(self._name, tracks))

    def _track(self, source: _Property, segments: list[Segment]) -> Track:
        if segments[0].start < 0:
            self._notes["keys before the start are cut off"].append(source.name)
        keys = closed(list(lottie_keys.keys(segments)))
        is_color = source.name.endswith("color") and all(map(_holds_color, keys))
        track = Track(source.name, keys, kind="color" if is_color else None)
        return units.measuring(track, self._quantities[track.name]) if track.name in self._quantities else track

    def _visit_item(self, item: dict[str, Any], key: str, index: int, path: str) -> None:
        """Visits a layer, shape, mask, effect or the like, which adds its name to the path."""
        kind = item["ty"] if isinstance(item.get("ty"), str) and key != "layers" else "animator" if key == "a" else key
        # A group's transform goes by the group's name.
        if kind != "tr":
            name = _name(item, self._place) or f"{ITEMS.get(key) or self._place.string(key, 'a key')}{index}"
            path = self._names.claim(f"{path}/{name}" if path else name, self._place)
        if key == "layers":
            self._note_layer(item, path)
        if key == "ef" and isinstance(item.get("ty"), float) and item["ty"] in _EFFECT_VALUES:
            self._quantities[f"{path}.value"] = _EFFECT_VALUES[item["ty"]]
        self._visit(item, kind, path)

    def _visit(self, fields: dict[str, Any], kind: str, path: str) -> None:
        if "k" in fields and not isinstance(fields["k"], dict):
            self._visit_property(fields, path)
            return
        for key, value in fields.items():
            if isinstance(value, dict):
                self._allowance.take(objects=1)
                names = NAMES.get(kind, {})
                name = names[key] if key in names else self._place.string(key, "a key")
                self._visit(value, key, check_name(f"{path}.{name}", self._place) if name else path)
            elif isinstance(value, list):
                items = [(index, item) for index, item in enumerate(value) if isinstance(item, dict)]
                self._allowance.take(objects=len(items))
                for index, item in items:
                    self._visit_item(item, key, index, path)

    def _visit_property(self, fields: dict[str, Any], path: str) -> None:
        if fields.get("x") and isinstance(fields["x"], str):
            self._notes["expressions are not run"].append(path)
        keyframes = fields["k"]
        if not (isinstance(keyframes, list) and any(isinstance(each, dict) for each in keyframes)):
            if fields.get("a") == 1:
                self._notes["not imported, as they are marked as animated but have no keys"].append(path)
            return
        value = keyframes[0].get("s") if isinstance(keyframes[0], dict) else None
        parts = value if isinstance(value, list) else [value]
        if parts and isinstance(parts[0], dict):
            if len(keyframes) > 1:
                self._notes["shape morphs and changes of text are not imported"].append(path)
        elif len(parts) > MAX_WIDTH:
            self._notes[f"not imported, as a track holds {MAX_WIDTH} numbers"].append(path)
        else:
            self._allowance.take(tracks=1, keys=len(keyframes), numbers=len(keyframes) * len(parts))
            name = self._names.claim(path, self._place)
            self._properties.append(_Property(name, self._place.at("property", name), keyframes))

    def _note_layer(self, layer: dict[str, Any], name: str) -> None:
        first, last = self._frames
        shown = [layer[end] if isinstance(layer.get(end), float) else at for end, at in (("ip", first), ("op", last))]
        applies = {
            "parenting is not applied": layer.get("parent") is not None,
            "a precomposition's start is not applied": layer.get("ty") == _PRECOMPOSITION and layer.get("st"),
            "time stretch is not applied": layer.get("sr") not in (None, 1),
            "time remap is imported as a track, and not applied": "tm" in layer,
            "auto-orient is not applied": layer.get("ao"),
            "in and out points are not imported": shown[0] > first or shown[1] < last,
        }
        for note in filter(applies.get, applies):
            self._notes[note].append(name)


def _holds_color(key: Key) -> bool:
    """Early exporters wrote colours up to 255."""
    return isinstance(key.value, tuple) and len(key.value) in (3, 4) and all(0 <= part <= 1 for part in key.value)


FORMATS = (
    Format("Lottie", read, sniff=lambda root: "layers" in root and not root.keys().isdisjoint(("v", "fr", "op"))),
)
