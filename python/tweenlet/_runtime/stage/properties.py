"""The names of a node's properties, and their values as the core holds them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tweenlet._model.prefabs import BUILT_IN_IMAGES, PAIRS, SWITCHES, TINTS
from tweenlet._native import Error

from ..channels import color_of

if TYPE_CHECKING:
    from .node import Node

_Value = TypeVar("_Value")

GROUPS: Mapping[str, Sequence[str]] = {**PAIRS, "tint": TINTS}
_ALIASES = {"clip_children": "clipChildren"}
_BUILT_IN_NAMES = {number: name for name, number in BUILT_IN_IMAGES.items()}


class Attribute(Generic[_Value]):
    """Offers a property, or a group of them, as an attribute."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = _ALIASES.get(name, name)

    def __get__(self, node: Node | None, owner: type) -> _Value:
        value: Any = self if node is None else node[self._name]
        return value  # type: ignore[no-any-return]

    def __set__(self, node: Node, value: _Value | float | str) -> None:
        node[self._name] = value


def settings(values: Mapping[str, Any], strings: Sequence[str]) -> list[tuple[str, float]]:
    """A number for each property. One number serves all of a group."""
    pairs: list[tuple[str, float]] = []
    for name, value in values.items():
        names = GROUPS.get(name, (_ALIASES.get(name, name),))
        if name == "image":
            numbers = [_image_number(value, strings)]
        elif name == "tint" and isinstance(value, str):
            numbers = [round(255 * share) for share in color_of(value, 3)]
        elif isinstance(value, str):
            raise Error(f"{name} cannot be {value!r}")
        else:
            numbers = list(value) if isinstance(value, Iterable) else [value] * len(names)
        if len(numbers) != len(names):
            raise Error(f"{len(numbers)} values were given for {name}, which has {len(names)}")
        pairs += zip(names, numbers, strict=True)
    return pairs


def decode(name: str, number: float, strings: Sequence[str]) -> float | bool | str | None:
    if name != "image":
        return number != 0 if name in SWITCHES else number
    image = strings[int(number)] if 0 <= number < len(strings) else _BUILT_IN_NAMES.get(int(number))
    return None if image == "EMPTY" else image


def _image_number(name: str | None, strings: Sequence[str]) -> int:
    if name is None or name in BUILT_IN_IMAGES:
        return BUILT_IN_IMAGES[name or "EMPTY"]
    if name not in strings:
        raise Error(f"the node's bank has no image {name!r}; set_image takes one from another bank")
    return strings.index(name)
