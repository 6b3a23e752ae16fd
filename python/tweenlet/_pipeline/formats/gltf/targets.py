"""What a glTF channel animates, and the names of nodes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..place import Place
from ..unique import Names
from .data import Document
from .support import POINTER

# How many components each property of a node has. A mesh may have any number of weights.
WIDTHS = {"translation": 3, "rotation": 4, "scale": 3, "weights": None}

_INDEX = "[0-9]{1,9}"
_NODE_POINTER = re.compile(rf"/nodes/({_INDEX})/({'|'.join(WIDTHS)})")
# A file may leave these at their default, and then does not show their type.
_BOOLEAN_POINTER = re.compile(
    rf"/nodes/{_INDEX}/extensions/KHR_node_(visibility/visible|selectability/selectable|hoverability/hoverable)"
    rf"|/materials/{_INDEX}/doubleSided"
)


@dataclass(frozen=True)
class NodeProperty:
    node: int
    path: str


@dataclass(frozen=True)
class Pointer:
    """To anything but a node's transform or weights."""

    text: str
    is_boolean: bool


def target_of(document: Document, channel: dict[str, Any], place: Place) -> NodeProperty | Pointer | None:
    target = place.members(channel.get("target"), "target")
    index, path = target.get("node"), place.string(target.get("path"), "target.path")
    if extension := place.members(target.get("extensions", {}), "extensions").get(POINTER):
        text = place.string(place.members(extension, POINTER).get("pointer"), "pointer")
        if not (match := _NODE_POINTER.fullmatch(text)):
            return Pointer(text, bool(_BOOLEAN_POINTER.fullmatch(text)) or isinstance(_at(document.root, text), bool))
        index, path = float(match[1]), match[2]
    if index is None or path not in WIDTHS:
        return None
    document.entry("node", index, place)
    return NodeProperty(int(index), path)


def _at(value: object, pointer: str) -> object:
    """What a JSON pointer leads to, or None."""
    for step in pointer.split("/")[1:]:
        if isinstance(value, dict):
            value = value.get(step.replace("~1", "/").replace("~0", "~"))
        elif isinstance(value, list) and re.fullmatch(_INDEX, step) and int(step) < len(value):
            value = value[int(step)]
        else:
            return None
    return value


def node_names(document: Document, animated: Iterable[int]) -> dict[int, str]:
    """A name of its own for each node that is animated or is a joint, by its index.

    Joints that stay still count too, so that files with one skeleton and different clips agree.
    """
    given = {}
    for index in sorted({*animated, *_joints(document)}):
        node, place = document.entry("node", float(index), document.place)
        given[index] = place.string(node.get("name", ""), "name"), place
    # A name that is in the file goes before one that is made up.
    firsts = {name: index for index, (name, _) in reversed(given.items()) if name}
    names, claimed = Names(), {}
    for index in sorted(given, key=lambda index: firsts.get(given[index][0]) != index):
        name, place = given[index]
        claimed[index] = names.claim(name or f"node{index}", place)
    return claimed


def _joints(document: Document) -> Iterable[int]:
    for index, skin in enumerate(document.place.items(document.root.get("skins", []), "skins")):
        place = document.place.at("skin", index)
        for joint in place.items(place.members(skin, "the skin").get("joints", []), "joints"):
            yield place.whole(joint, "a joint")
