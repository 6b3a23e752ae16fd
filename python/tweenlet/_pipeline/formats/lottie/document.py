"""What all the parts of one animation refer to: its time, its assets and its slots."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tweenlet._native import TICKS_PER_SECOND

from ..allowance import Allowance, check_time
from ..place import Place
from ..unique import Names
from . import keyframes
from .curves import Curve, Span
from .easing import LINEAR

Fields = dict[str, Any]

_RATES = 1e-3, TICKS_PER_SECOND


class Composition:
    """A list of layers. `name` is that of its clip."""

    def __init__(self, name: str, fields: Fields, place: Place, allowance: Allowance) -> None:
        self.name, self.place = name, place
        layers = place.items(fields.get("layers"), "layers")
        allowance.take(tracks=1, objects=len(layers))
        self.layers = [place.members(layer, f"layer {index}") for index, layer in enumerate(layers)]
        names = Names()
        self.layer_names = [
            names.claim(name_of(layer, place) or f"layer{index}", place) for index, layer in enumerate(self.layers)
        ]


class Document:
    """An animation. `slots` replace those of its own that have the same names."""

    def __init__(self, name: str, root: object, place: Place, allowance: Allowance, slots: Fields) -> None:
        self.name, self.place, self.allowance = name, place, allowance
        self.root = place.members(root, "the root")
        self.rate = place.number(self.root.get("fr"), "fr")
        if not _RATES[0] <= self.rate <= _RATES[1]:
            expected = "above 0" if self.rate <= 0 else "from {:g} to {:,}".format(*_RATES)
            raise place.mismatch(self.rate, "fr", expected)
        self.first = keyframes.bounded(self.root.get("ip", 0.0), "ip", place)
        self.main = Composition(name, self.root, place, allowance)
        self.assets: dict[str, tuple[Fields, Place]] = {}
        self.precompositions: dict[str, Composition] = {}
        self.compositions = [self.main, *self._read_assets()]
        self._slots = place.members(self.root.get("slots") or {}, "slots") | slots
        self._curves: dict[int, Curve] = {}

    def last_frame(self) -> float | None:
        if self.root.get("op") is None:
            return None
        last = self.place.number(self.root["op"], "op")
        if last < self.first:
            raise self.place.mismatch(last, "op", f"at least ip, which is {self.first:g}")
        return last

    def clock(self, first: float, last: float) -> Curve:
        """One that runs through these frames from tick 0."""
        ticks = check_time((last - first) / self.rate, self.place.within("op")) * TICKS_PER_SECOND
        return Curve([Span(0, ticks, (first,), (last,), (LINEAR,)) if ticks else Span.still(0, 0, (first,))])

    def slot(self, fields: Fields) -> Fields:
        """What replaces the members of a property or an asset."""
        if not isinstance(name := fields.get("sid"), str) or name not in self._slots:
            return {}
        place = self.place.at("slot", name)
        return place.members(place.members(self._slots[name], "the slot").get("p"), "p")

    def filled(self, fields: Fields) -> Fields:
        """A property as its slot has it. What a slot holds names no further slot."""
        if not (slot := self.slot(fields)):
            return fields
        if slot.get("s") is True:
            return {"s": True} | {axis: _own(slot[axis]) for axis in "xyz" if isinstance(slot.get(axis), dict)}
        return _own(fields) | _own(slot)

    def curve(self, keys: list[Any], place: Place) -> Curve:
        if id(keys) not in self._curves:
            self._curves[id(keys)] = keyframes.curve_of(keys, self.rate, place)
        return self._curves[id(keys)]

    def _read_assets(self) -> Iterator[Composition]:
        names, assets = Names(), self.place.items(self.root.get("assets") or [], "assets")
        self.allowance.take(objects=len(assets))
        for index, asset in enumerate(assets):
            fields, place = self.place.members(asset, f"asset {index}"), self.place.at("asset", index)
            identity = name_of(fields, place, "id")
            self.assets.setdefault(identity, (fields, place))
            if "layers" in fields:
                name = names.claim(name_of(fields, place) or identity or f"asset{index}", place)
                composition = Composition(f"{self.name}/{name}", fields, self.place.at("asset", name), self.allowance)
                self.precompositions.setdefault(identity, composition)
                yield composition


def name_of(fields: Fields, place: Place, key: str = "nm") -> str:
    name = fields.get(key)
    return f"{name:.15g}" if isinstance(name, float) else place.string(name or "", key)


def _own(fields: Fields) -> Fields:
    """A property's value and expression. A gradient has them one level down."""
    while isinstance(fields.get("k"), dict) and "k" in fields["k"]:
        fields = fields["k"]
    own = {name: fields[name] for name in ("k", "x") if name in fields}
    return {name: value for name, value in own.items() if not isinstance(value, dict)}
