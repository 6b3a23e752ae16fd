"""An animation's layers as a tree of nodes, each with a clip in the time of the main composition.

A parent in Lottie passes on only its transform, and has no say in the order of drawing. A node passes on its opacity and
visibility too, and is drawn before its children. So where a layer's own node will not do as a parent, its children go
into *carriers*: nodes that move as it does, and do nothing else.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tweenlet._model.clips import TimedClip, Track
from tweenlet._model.keys import Key
from tweenlet._model.prefabs import MAX_DEPTH, PAIRS, PROPERTIES, PrefabNode

from ..place import Place
from ..unique import Names
from .assets import Pictures, Properties
from .baking import Baker
from .curves import Course, Curve, Span, retimed
from .document import Composition, Document
from .layers import Layer, layers_of

MAX_NODES = 20_000
MAX_NESTING = 32
MAX_KEYS = 500_000
MAX_TRACED = 20_000

# How far keys may stray from what they stand in for: in pixels, radians and shares of 1.
_TOLERANCES = dict.fromkeys(("position", "x", "y", "pivot"), 0.01) | {"alpha": 0.001}
_FINE_TOLERANCE = 1e-4


class Budget:
    """Counts what a file's scenes come to before any of it is traced, as precompositions multiply what they hold."""

    def __init__(self, place: Place) -> None:
        self._place, self._nodes, self._keys = place, 0, 0
        self._courses: set[Course] = set()

    def take(self, *, nodes: int = 0, keys: int = 0) -> None:
        self._nodes, self._keys = self._nodes + nodes, self._keys + keys
        for count, most, what in (
            (self._nodes, MAX_NODES, "nodes"),
            (self._keys, MAX_KEYS, "keys and labels"),
            (len(self._courses), MAX_TRACED, "curves to trace"),
        ):
            if count > most:
                raise self._place.error(f"the scene has more than {most:,} {what}, with each copy of a precomposition")

    def curve(self, spans: Iterator[Span]) -> Curve:
        taken = []
        for span in spans:
            self._courses.update([span.course] if span.course else [])
            self.take(keys=1)
            taken.append(span)
        return Curve(taken)


@dataclass(eq=False)
class Plan:
    """A node to be. Its curves are of ticks."""

    name: str
    place: Place
    properties: Properties = field(default_factory=dict)
    curves: dict[str, Curve] = field(default_factory=dict)
    children: list[Plan] = field(default_factory=list)

    def walk(self) -> Iterator[Plan]:
        yield self
        for child in self.children:
            yield from child.walk()


class Planner:
    def __init__(self, document: Document, pictures: Pictures, budget: Budget) -> None:
        self._document, self._pictures, self._budget = document, pictures, budget
        self._layers: dict[Composition, list[Layer]] = {}
        self._open: list[Composition] = []
        self._pictured: set[Layer] = set()

    def plan(self, clock: Curve) -> Plan:
        document = self._document
        self._budget.take(nodes=1)
        root = self._node(document.name, document.place, {}, 0)
        sizes = {"width": document.root.get("w"), "height": document.root.get("h")}
        root.properties = {name: size for name, size in sizes.items() if isinstance(size, float) and 0 < size < 32768}
        self._fill(root, document.main, clock, 1, ())
        return root

    def _fill(self, top: Plan, composition: Composition, clock: Curve, depth: int, around: tuple[Layer, ...]) -> None:
        """`around` are the precompositions' layers that these lie in."""
        if composition in self._open:
            raise composition.place.error("the precomposition contains itself")
        if len(self._open) > MAX_NESTING:
            raise composition.place.error(f"precompositions are nested more than {MAX_NESTING} deep")
        self._budget.take(nodes=len(composition.layers))
        if composition not in self._layers:
            self._layers[composition] = list(layers_of(composition, self._document, self._pictures))
        self._open.append(composition)
        layers = self._layers[composition]
        parents = {layer.parent for layer in layers}
        placements = {layer: self._retimed(layer.placement, clock) for layer in layers}
        # A null draws nothing, so its first carrier is its own node.
        unplaced = {layer for layer in layers if layer.is_null and layer in parents}
        # The nodes that can still take children without drawing them too early, outermost first.
        path: list[tuple[Layer, Plan]] = []

        def add(layer: Layer, name: str, curves: dict[str, Curve]) -> Plan:
            node = self._node(name, layer.place, curves, depth + len(path))
            (path[-1][1] if path else top).children.append(node)
            return node

        for layer in [layer for layer in layers if layer not in unplaced]:
            ancestors = layer.ancestors()
            while len(path) > len(ancestors) or (path and path[-1][0] is not ancestors[len(path) - 1]):
                path.pop()
            for parent in ancestors[len(path) :]:
                name = parent.name if parent in unplaced else f"{parent.name} (parent)"
                self._budget.take(nodes=parent not in unplaced)
                unplaced.discard(parent)
                path.append((parent, add(parent, name, placements[parent])))
            presence = self._retimed(layer.presence, clock)
            node = add(layer, layer.name, placements[layer] | presence)
            self._show(node, layer, clock, depth + len(path) + 1, around)
            if all(curve.is_constant and curve.first == (1,) for curve in presence.values()):
                path.append((layer, node))
        for layer in unplaced:
            # Only a circle of nulls is left without a node, which this refuses.
            layer.ancestors()
        self._open.pop()

    def _show(self, node: Plan, layer: Layer, clock: Curve, depth: int, around: tuple[Layer, ...]) -> None:
        around += (layer,)
        if layer.picture and all(each.is_drawn for each in around):
            for each in (each for each in around if each not in self._pictured):
                each.name_what_is_not_drawn()
            self._pictured.update(around)
        if "alpha" in layer.picture:
            # The colour's own opacity is not the layer's.
            self._budget.take(nodes=1)
            node.children.append(self._node("color", layer.place, {}, depth))
            node = node.children[-1]
        node.properties = layer.picture
        if layer.content:
            for step in layer.clocks:
                clock = self._budget.curve(retimed(step, clock))
            self._fill(node, layer.content, clock, depth, around)

    def _node(self, name: str, place: Place, curves: dict[str, Curve], depth: int) -> Plan:
        if depth > MAX_DEPTH:
            raise place.error(f"it lies more than {MAX_DEPTH} parents and precompositions deep")
        return Plan(name, place, curves=curves)

    def _retimed(self, curves: Mapping[str, Curve], clock: Curve) -> dict[str, Curve]:
        return {
            name: curve if curve.is_constant else self._budget.curve(retimed(curve, clock))
            for name, curve in curves.items()
        }


class Builder:
    """Bakes plans. Nodes that move alike share a clip, which is `blank` with a name and tracks of its own."""

    def __init__(self, blank: TimedClip, baker: Baker, budget: Budget) -> None:
        self._blank, self._baker, self._budget = blank, baker, budget
        self._names = Names()
        self._tracks: dict[Curve, Track] = {}
        self._clips: dict[tuple[Track, ...], TimedClip] = {}

    @property
    def clips(self) -> list[TimedClip]:
        return list(self._clips.values())

    def track(self, name: str, curve: Curve) -> Track:
        if curve not in self._tracks:
            # A scene comes to rest as it was last seen, and not as it would be once the last frame is over.
            spans = [span for span in curve.spans if self._baker.tick(span.start) < self._baker.tick(span.end)]
            keys = self._baker.keys(Curve(spans or curve.spans[:1]), _TOLERANCES.get(name, _FINE_TOLERANCE))
            self._budget.take(keys=max(len(keys) - len(curve.spans), 0))
            if name == "visible":
                keys = [Key(key.time, bool(key.value), ease="hold") for key in keys]
            self._tracks[curve] = Track(name, keys)
        return self._tracks[curve]

    def node(self, plan: Plan) -> PrefabNode:
        properties: Properties = {}
        for name, curve in plan.curves.items():
            # A node is right from the start, before its clip has been advanced.
            values = (bool(curve.first[0]),) if name == "visible" else curve.first
            properties |= zip(PAIRS.get(name, (name,)), values, strict=True)
        properties = {
            name: value for name, value in (properties | plan.properties).items() if value != PROPERTIES[name]
        }
        tracks = tuple(self.track(name, curve) for name, curve in plan.curves.items() if not curve.is_constant)
        clip = self._clip(plan, tracks).name if tracks else None
        return PrefabNode(plan.name, properties=properties, clip=clip, children=list(map(self.node, plan.children)))

    def _clip(self, plan: Plan, tracks: tuple[Track, ...]) -> TimedClip:
        if tracks not in self._clips:
            self._budget.take(keys=len(self._blank.labels))
            blank, name = self._blank, self._names.claim(plan.name, plan.place)
            clip = TimedClip(
                f"{blank.name}:{name}", tracks, labels=blank.labels, duration=blank.duration, loops=blank.loops
            )
            self._clips[tracks] = plan.place.mark(clip)
        return self._clips[tracks]
