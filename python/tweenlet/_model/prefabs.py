"""Prefabs: trees of nodes, for a stage to make copies of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from tweenlet import _native
from tweenlet._native import Error

from .data import Data

if TYPE_CHECKING:
    from .bank import Bank

PROPERTIES: Mapping[str, float] = dict(_native.node_properties())
# The names that stand for two properties.
PAIRS: Mapping[str, tuple[str, ...]] = {"position": ("x", "y"), "size": ("width", "height")} | {
    name.removesuffix(".x"): (name, name.removesuffix("x") + "y") for name in PROPERTIES if name.endswith(".x")
}
SWITCHES = ("visible", "enabled", "clipChildren")
TINTS: tuple[str, ...] = ("tintR", "tintG", "tintB")
BUILT_IN_IMAGES: Mapping[str, int] = {"EMPTY": -1, "WHITE": -2}
MAX_DEPTH = 100


@dataclass(frozen=True)
class PrefabNode(Data):
    """A node of a prefab, and all below it.

    Attributes:
        properties: Those that differ from the defaults, by the names that tracks use: `x`, `scale.x`, `alpha` and so
            on. `image` is a name; `"EMPTY"` shows nothing, and `"WHITE"` a plain rectangle.
        clip: The name of the bank's clip that it plays.
        reference: The name of a prefab that it is a copy of. Its own name, clip and properties override those of that
            prefab's root, and its own children come last.
    """

    name: str = ""
    _: KW_ONLY
    properties: Mapping[str, float | bool | str] = field(default_factory=dict, hash=False)
    clip: str | None = None
    reference: str | None = None
    children: Sequence[PrefabNode] = ()

    def __post_init__(self) -> None:
        for name, value in self.properties.items():
            if name not in PROPERTIES:
                raise Error(f"node {self.name!r}: no property {name!r}; there are: {', '.join(PROPERTIES)}")
            if isinstance(value, str) != (name == "image"):
                raise Error(f"node {self.name!r}: {name} cannot be {value!r}")
        vars(self).update(properties=MappingProxyType(dict(self.properties)), children=tuple(self.children))

    def walk(self) -> Iterator[tuple[int, PrefabNode]]:
        """This node and all below it, in drawing order, each with its depth. References are not followed."""
        unseen = [(0, self)]
        while unseen:
            depth, node = unseen.pop()
            yield depth, node
            unseen.extend((depth + 1, child) for child in reversed(node.children))

    def _map(self, change: Callable[[PrefabNode], PrefabNode]) -> PrefabNode:
        return change(self.replace(children=[child._map(change) for child in self.children]))


@dataclass(frozen=True, repr=False)
class Prefab(Data):
    """A tree of nodes, which names clips and other prefabs of its bank.

    Attributes:
        kept: Whether a scene made from it outlives its place on the stack.
        background: That scene's colour, as 0xRRGGBB.
        fader: The name of the prefab that fades away from that scene.
    """

    name: str
    root: PrefabNode
    _: KW_ONLY
    kept: bool = False
    background: int = 0
    fader: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.background, int) or not 0 <= self.background <= 0xFFFFFF:
            raise Error(f"prefab {self.name!r}: the background must be from 0 to 0xFFFFFF, got {self.background!r}")
        if any(depth > MAX_DEPTH for depth, _ in self.root.walk()):
            raise Error(f"prefab {self.name!r}: its nodes are nested more than {MAX_DEPTH} deep")

    @property
    def bank(self) -> Bank:
        """The bank that holds the prefab."""
        return self._home[0]

    @cached_property
    def _home(self) -> tuple[Bank, int]:
        raise Error(f"prefab {self.name!r} is in no bank: make a Bank of it, and take it from there")

    @cached_property
    def _place(self) -> str:
        return f"prefab {self.name!r}"

    @property
    def _nodes(self) -> Iterator[PrefabNode]:
        return (node for _, node in self.root.walk())

    @property
    def _format_version(self) -> int:
        return 2 if any("clipChildren" in node.properties for node in self._nodes) else 1

    @property
    def _image_names(self) -> Iterator[str]:
        images = (node.properties.get("image") for node in self._nodes)
        return (image for image in images if isinstance(image, str) and image not in BUILT_IN_IMAGES)

    def _source(self, string_indices: Mapping[str, int]) -> dict[str, object]:
        """The prefab as the native writer takes it."""

        def number(value: float | str) -> float:
            if not isinstance(value, str):
                return value
            return BUILT_IN_IMAGES[value] if value in BUILT_IN_IMAGES else string_indices[value]

        nodes = [
            {
                "depth": depth,
                "name": node.name,
                "reference": node.reference or "",
                "clip": node.clip or "",
                "properties": [(name, number(value)) for name, value in node.properties.items()],
            }
            for depth, node in self.root.walk()
        ]
        scene = {"kept": bool(self.kept), "background": self.background, "fader": self.fader or ""}
        return {"name": self.name, "nodes": nodes, **scene}

    def __repr__(self) -> str:
        return f"<Prefab {self.name!r}: {sum(1 for _ in self._nodes)} nodes>"


def unpack(fields: dict[str, Any], strings: Sequence[str]) -> Prefab:
    """The inverse of `Prefab._source`."""
    built_in = {number: name for name, number in BUILT_IN_IMAGES.items()}

    def value(name: str, number: float) -> float | bool | str:
        if name == "image":
            return built_in.get(int(number)) or strings[int(number)]
        return bool(number) if name in SWITCHES and number in (0, 1) else number

    # Backwards, a node comes after all of its children.
    by_depth: dict[int, list[PrefabNode]] = {}
    for source in reversed(fields["nodes"]):
        node = PrefabNode(
            source["name"],
            properties={name: value(name, number) for name, number in source["properties"]},
            clip=source["clip"] or None,
            reference=source["reference"] or None,
            children=by_depth.pop(source["depth"] + 1, [])[::-1],
        )
        by_depth.setdefault(source["depth"], []).append(node)
    return Prefab(
        fields["name"], node, kept=fields["kept"], background=fields["background"], fader=fields["fader"] or None
    )


def tint_properties(color: int) -> dict[str, float]:
    return dict(zip(TINTS, color.to_bytes(3, "big"), strict=True))


def inmost_first(prefabs: Iterable[Prefab]) -> list[Prefab]:
    """The first prefab of each name, after all that it refers to.

    Raises:
        Error: If they refer to each other in a circle.
    """
    by_name = {prefab.name: prefab for prefab in reversed(list(prefabs))}
    references = {
        name: [node.reference for node in prefab._nodes if node.reference and node.reference in by_name]
        for name, prefab in by_name.items()
    }
    try:
        return [by_name[name] for name in TopologicalSorter(references).static_order()]
    except CycleError as cause:
        circle = cause.args[1][::-1]
        raise Error(f"{by_name[circle[0]]._place} contains itself: {' > '.join(map(repr, circle))}") from None
