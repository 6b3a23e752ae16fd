"""A track for each numeric property of a composition that has keyframes, and a loss for each that cannot be one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from tweenlet._model import units
from tweenlet._model.clips import Track
from tweenlet._model.keys import Key
from tweenlet._model.limits import MAX_WIDTH
from tweenlet._model.losses import LossRule
from tweenlet._model.patterns import listed

from ..allowance import check_name
from ..unique import Names
from .baking import Baker
from .curves import Curve, Span, retimed
from .document import Composition, Document, Fields, name_of
from .keyframes import are_keyframes
from .names import ITEMS, NAMES

# By the `ty` of an effect's value. A slider may be anything.
_EFFECT_VALUES: dict[object, units.Quantity] = {1: "angle", 2: "share", 3: "length"}
_LOSSES: dict[LossRule, str] = {
    "lost-expression": "expressions are not run",
    "lost-morph": "shape morphs are not imported",
    "lost-text": "changes of text are not imported",
    "lost-motion": f"not imported, as a track holds {MAX_WIDTH} numbers",
}


class Property(NamedTuple):
    name: str
    curve: Curve
    quantity: units.Quantity | None

    def track(self, clock: Curve, baker: Baker) -> Track:
        # A key on the very last frame counts.
        end = clock.spans[-1]
        clock = Curve([*clock.spans, Span.still(end.end, end.end, end.last)])
        keys = baker.keys(Curve(list(retimed(self.curve, clock))))
        is_color = self.name.endswith("color") and all(map(_holds_color, keys))
        track = Track(self.name, keys, kind="color" if is_color else None)
        return units.measuring(track, self.quantity) if self.quantity else track


class Keyed:
    """Finds the keyframed properties under a composition's layers, by their shape."""

    def __init__(self, composition: Composition, document: Document) -> None:
        self._document, self._allowance, self._place = document, document.allowance, composition.place
        self._names = Names()
        self._found: list[tuple[str, list[Any]]] = []
        self._quantities: dict[str, units.Quantity] = {}
        for name in composition.layer_names:
            self._names.claim(name, self._place)
        for layer, name in zip(composition.layers, composition.layer_names, strict=True):
            self._lost: dict[LossRule, list[str]] = defaultdict(list)
            self._visit(layer, "layers", name, is_drawn=not layer.get("hd") or bool(layer.get("td")))
            for rule, paths in self._lost.items():
                self._place.at("layer", name).lose(f"{_LOSSES[rule]}: {listed(paths)}", rule)

    def properties(self) -> Iterator[Property]:
        for name, keyframes in self._found:
            curve = self._document.curve(keyframes, self._place.at("property", name))
            self._allowance.take(curves=sum(span.course is not None for span in curve.spans))
            yield Property(name, curve, self._quantities.get(name))

    def _visit_item(self, item: Fields, key: str, index: int, path: str, *, is_drawn: bool) -> None:
        """Visits a shape, mask, effect or the like, which adds its name to the path."""
        kind = item["ty"] if isinstance(item.get("ty"), str) and key != "layers" else "animator" if key == "a" else key
        # A group's transform goes by the group's name.
        if kind != "tr":
            name = name_of(item, self._place) or f"{ITEMS.get(key) or self._place.string(key, 'a key')}{index}"
            path = self._names.claim(f"{path}/{name}", self._place)
        if key == "ef" and isinstance(item.get("ty"), float) and item["ty"] in _EFFECT_VALUES:
            self._quantities[f"{path}.value"] = _EFFECT_VALUES[item["ty"]]
        self._visit(item, kind, path, is_drawn=is_drawn and not item.get("hd"))

    def _visit(self, fields: Fields, kind: str, path: str, *, is_drawn: bool) -> None:
        fields = self._document.filled(fields)
        if "k" in fields and not _has_parts(fields["k"]):
            self._visit_property(fields, path, is_drawn=is_drawn)
            return
        for key, value in fields.items():
            if isinstance(value, dict):
                self._allowance.take(objects=1)
                names = NAMES.get(kind, {})
                name = names[key] if key in names else self._place.string(key, "a key")
                self._visit(value, key, check_name(f"{path}.{name}", self._place) if name else path, is_drawn=is_drawn)
            elif isinstance(value, list):
                items = [(index, item) for index, item in enumerate(value) if isinstance(item, dict)]
                self._allowance.take(objects=len(items))
                for index, item in items:
                    self._visit_item(item, key, index, path, is_drawn=is_drawn)

    def _visit_property(self, fields: Fields, path: str, *, is_drawn: bool) -> None:
        if isinstance(fields.get("x"), str) and fields["x"].strip():
            self._lost["lost-expression"].append(path)
        if not are_keyframes(keyframes := fields["k"]):
            return
        value = keyframes[0].get("s") if isinstance(keyframes[0], dict) else None
        parts = value if isinstance(value, list) else [value]
        if not (parts and isinstance(parts[0], dict)) and len(parts) <= MAX_WIDTH:
            self._allowance.take(tracks=1, keys=len(keyframes), numbers=len(keyframes) * len(parts))
            self._found.append((self._names.claim(path, self._place), keyframes))
            return
        self._allowance.take(objects=len(keyframes))
        values = (each[end] for each in keyframes if isinstance(each, dict) for end in "se" if end in each)
        if is_drawn and any(each != value for each in values):
            self._lost[_rule_for(parts[0])].append(path)


def _rule_for(part: object) -> LossRule:
    """For keys that no track can hold, by the first part of their values."""
    if not isinstance(part, dict):
        return "lost-motion"
    return "lost-morph" if "v" in part else "lost-text"


def _has_parts(value: object) -> bool:
    """Whether a `k` holds a further property, as a gradient's does, and is not a value such as an outline."""
    return isinstance(value, dict) and ("k" in value or "sid" in value)


def _holds_color(key: Key) -> bool:
    """Early exporters wrote colours up to 255."""
    return isinstance(key.value, tuple) and len(key.value) in (3, 4) and all(0 <= part <= 1 for part in key.value)
