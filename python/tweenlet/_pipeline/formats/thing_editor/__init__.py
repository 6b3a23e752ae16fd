"""Thing-Editor prefabs and scenes: which generation wrote a file."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._native import Error

from ..place import Place
from ..source import Format, Option, Source
from .project import SUFFIXES, Project, suffix_of
from .timeline import Dialect
from .tree import TreeReader

# A field runs away if, within a minute, it goes this many times further out than any of its keys.
_RUNAWAY_STEPS = 3600
_RUNAWAY_FACTOR = 1000


def _is_node(root: object) -> bool:
    return isinstance(root, dict) and bool({"c", "r"} & root.keys())


def read(source: Source, *, dialect: Dialect | None = None, library: str | os.PathLike[str] | None = None) -> Bank:
    if not _is_node(source.json):
        raise source.place.error('not a Thing-Editor prefab or scene, whose root has a class "c"')
    if library and not os.path.isdir(library):
        raise Error(f"{library}: the library is no folder")

    def read_as(dialect: Dialect, place: Place) -> Bank:
        project = Project(source.path, dialect, source.root, Path(library) if library else None)
        return TreeReader(project, dialect, place).bank(source.json)

    dialect = dialect or SUFFIXES.get(suffix_of(source.path) or "") or _evident_dialect(source.json)
    bank = read_as(dialect or "current", source.place)
    if not dialect and _motions(bank) != _motions(read_as("legacy", Place(source.place.text, []))):
        raise source.place.error(
            "the two generations of Thing-Editor play this file differently, and its name does not tell "
            "which wrote it: give the dialect, legacy or current"
        )
    bank._path = source.path
    _warn_of_runaways(bank, source.place.warnings)
    return bank


def _motions(bank: Bank) -> list[object]:
    return [clip.tracks for clip in bank.clips]


def _objects(value: object) -> Iterator[dict[str, Any]]:
    """Every JSON object within `value`."""
    unseen = [value]
    while unseen:
        value = unseen.pop()
        if isinstance(value, dict):
            yield value
            unseen.extend(value.values())
        elif isinstance(value, list):
            unseen.extend(value)


def _evident_dialect(root: object) -> Dialect | None:
    """The generation that wrote a file, if it has things that only one of them writes, and none of the other's."""
    signs: set[Dialect] = set()
    for members in _objects(root):
        if members.get("c") == "PrefabReference":
            signs.add("legacy")
        if isinstance(members.get("r"), str):
            signs.add("current")
        if members.get("m") in (3, 4) and isinstance(members.get("b"), float) and members["b"] != 0:
            signs.add("legacy" if members["b"] > 0 else "current")
    return signs.pop() if len(signs) == 1 else None


def _warn_of_runaways(bank: Bank, warnings: list[str]) -> None:
    """Bakes the bank too, so that whatever no scalar can hold is refused as the file is loaded."""
    baked = bank._baked("f32")
    for clip_index, clip in enumerate(bank.clips):
        for index, track in enumerate(clip.tracks):
            sizes = [abs(key.value) for key in track.keys if isinstance(key.value, float)]
            loops = any(getattr(key, "jump", None) is not None for key in track.keys)
            if sizes and loops:
                reach = baked.reach(clip_index, index, _RUNAWAY_STEPS)
                if reach > _RUNAWAY_FACTOR * max(1, *sizes):
                    place = Place(clip._place, warnings).at("field", track.name)
                    place.warn(f"the loop runs away, to {reach:.3g} within a minute")


FORMAT = Format(
    "Thing-Editor",
    read,
    suffixes=tuple(SUFFIXES),
    sniff=_is_node,
    options=(
        Option("dialect", "Thing-Editor's generation (default: by the file's name)", choices=("legacy", "current")),
        Option("library", "a folder with the Thing-Editor prefabs and pictures that the project lacks", Path),
    ),
)
