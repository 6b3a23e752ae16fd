"""Thing-Editor prefabs and scenes: the node tree, its references to prefabs, and which generation wrote it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from .._clips import Bank, PhysicsClip
from .._files import parse_json, read_bytes
from .._native import Error
from .place import Place
from .source import Format, Option, Source
from .thing_timeline import Dialect, read_clip

MAX_DEPTH = 100
MAX_NODES = 100_000
MAX_KEYS = 500_000

_SUFFIXES: dict[str, Dialect] = {
    ".prefab.json": "legacy",
    ".scene.json": "legacy",
    ".p.json": "current",
    ".s.json": "current",
}
_EDITOR_ONLY = "___"
_NODE_SPEEDS = ("xSpeed", "ySpeed", "rSpeed")
# A field runs away if, within a minute, it goes this many times further out than any of its keys.
_RUNAWAY_STEPS = 3600
_RUNAWAY_FACTOR = 1000


def _is_node(root: object) -> bool:
    return isinstance(root, dict) and bool({"c", "r"} & root.keys())


def read(source: Source, *, dialect: Dialect | None = None) -> Bank:
    root, path = source.json, source.path
    if not _is_node(root):
        raise Error(f'{path}: not a Thing-Editor prefab or scene, whose root has a class "c"')
    suffix = next((suffix for suffix in _SUFFIXES if path.name.lower().endswith(suffix)), None)
    name = path.name[: -len(suffix)] if suffix else path.stem
    dialect = dialect or _SUFFIXES.get(suffix or "") or _evident_dialect(root)
    if dialect:
        return _Importer(source, dialect).bank(root, name)

    legacy, current = _Importer(Source(path), "legacy").bank(root, name), _Importer(source, "current").bank(root, name)
    if legacy.clips != current.clips:
        raise Error(
            f"{path}: the two generations of Thing-Editor play this file differently, and its name does not tell "
            "which wrote it: give the dialect, legacy or current"
        )
    return current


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


@dataclass(frozen=True)
class _Source:
    """A node as it is written, and the files that led to it, its own last."""

    json: object
    files: tuple[Path, ...]


@dataclass(frozen=True)
class _Node:
    """A node with its reference resolved. `file` is where its timeline is written."""

    properties: dict[str, Any]
    children: list[_Source]
    file: Path


class _Importer:
    def __init__(self, source: Source, dialect: Dialect) -> None:
        self._path = source.path
        self._dialect = dialect
        self._prefab_folder = _prefab_folder(source.path, dialect)
        self._prefabs: dict[str, tuple[Path, object] | None] = {}
        self._warnings = source.place.warnings
        self._clips: list[PhysicsClip] = []
        self._names: Counter[str] = Counter()
        self._nodes = self._keys = 0

    def bank(self, root: object, name: str) -> Bank:
        # A file's name need not be valid text.
        self._visit(_Source(root, (self._path,)), "", name.encode(errors="replace").decode(), 0)
        bank = Bank(self._clips)
        self._warn_of_runaways(bank)
        if not self._clips:
            self._warnings.append(f"{self._path}: no node has a timeline")
        return bank

    def _place(self, file: Path, node: str) -> Place:
        return Place(str(file), self._warnings).at("node", node)

    def _visit(self, source: _Source, prefix: str, default_name: str, depth: int) -> None:
        own_name = _name(source.json, default_name) if depth else default_name
        if depth and own_name.startswith(_EDITOR_ONLY):
            if any(members.get("timeline") for members in _objects(source.json)):
                self._place(source.files[-1], prefix + own_name).warn("skipped, as it exists only in the editor")
            return
        name = self._unique(prefix + own_name)
        node = self._resolve(source, name, depth)
        place = self._place(node.file, name)
        if node.properties.get("timeline") is not None:
            self._clips.append(read_clip(name, node.properties, self._dialect, place))
            self._keys += sum(len(track.keys) for track in self._clips[-1].tracks)
            if self._keys > MAX_KEYS:
                raise place.error(f"there are more than {MAX_KEYS:,} keys, counting those of each reference")
        if speeds := [speed for speed in _NODE_SPEEDS if node.properties.get(speed)]:
            place.warn(f"the node's steady motion ({', '.join(speeds)}) is not imported")
        for child in node.children:
            self._visit(child, f"{name}/", "node", depth + 1)

    def _unique(self, name: str) -> str:
        self._names[name] += 1
        return name if self._names[name] == 1 else self._unique(f"{name}#{self._names[name]}")

    def _resolve(self, source: _Source, name: str, depth: int) -> _Node:
        place = self._place(source.files[-1], name)
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise place.error(f"there are more than {MAX_NODES:,} nodes, counting those of each reference")
        if depth > MAX_DEPTH:
            raise place.error(f"nodes and references are nested more than {MAX_DEPTH} deep")
        members = place.members(source.json, "a node")
        properties = place.members(members.get("p", {}), 'the properties "p"')
        children = [replace(source, json=child) for child in place.items(members.get(":", []), 'the children ":"')]

        if "r" in members:
            prefab_name, overrides = members["r"], properties
        elif members.get("c") == "PrefabReference":
            # It overrides only what every container has, and none of that belongs to a clip.
            prefab_name, overrides = properties.get("prefabName"), {}
            if not prefab_name:
                place.warn("the prefab is chosen while the game runs, and is not imported")
                return _Node({}, children, source.files[-1])
        else:
            return _Node(properties, children, source.files[-1])

        found = self._prefab(place.string(prefab_name, "the prefab's name"), place)
        if found is None:
            return _Node(overrides, children, source.files[-1])
        file, root = found
        if any(file.samefile(outer) for outer in source.files):
            raise place.error(f"the prefab {prefab_name!r} contains itself")
        prefab = self._resolve(_Source(root, (*source.files, file)), name, depth + 1)
        timeline_file = source.files[-1] if "timeline" in overrides else prefab.file
        return _Node(prefab.properties | overrides, prefab.children + children, timeline_file)

    def _prefab(self, name: str, place: Place) -> tuple[Path, object] | None:
        # Windows' rules know both kinds of slash, and drives.
        relative = PureWindowsPath(name + (".prefab.json" if self._dialect == "legacy" else ".p.json"))
        if relative.anchor or ".." in relative.parts or "\0" in name:
            raise place.error(f"the prefab {name!r} lies outside the project")
        if name not in self._prefabs:
            file = _find_ignoring_case(self._prefab_folder.joinpath(*relative.parts))
            self._prefabs[name] = (file, parse_json(read_bytes(file), file)) if file else None
        if self._prefabs[name] is None:
            place.warn(f"the prefab {name!r} is not in {self._prefab_folder}, and is not imported")
        return self._prefabs[name]

    def _warn_of_runaways(self, bank: Bank) -> None:
        """Bakes the bank too, so that whatever no scalar can hold is refused as the file is loaded."""
        baked = bank._baked("f32")
        for clip_index, clip in enumerate(self._clips):
            for index, track in enumerate(clip.tracks):
                sizes = [abs(key.value) for key in track.keys if isinstance(key.value, float)]
                loops = any(getattr(key, "jump", None) is not None for key in track.keys)
                if sizes and loops:
                    reach = baked.reach(clip_index, index, _RUNAWAY_STEPS)
                    if reach > _RUNAWAY_FACTOR * max(1, *sizes):
                        place = Place(clip._place, self._warnings).at("field", track.name)
                        place.warn(f"the loop runs away, to {reach:.3g} within a minute")


def _name(node: object, default: str) -> str:
    """What a node is called, or else its prefab or class."""
    members = node if isinstance(node, dict) else {}
    properties = members["p"] if isinstance(members.get("p"), dict) else {}
    names = (properties.get("name"), members.get("r"), properties.get("prefabName"), members.get("c"))
    return next((name.encode(errors="replace").decode() for name in names if name and isinstance(name, str)), default)


def _prefab_folder(path: Path, dialect: Dialect) -> Path:
    """The folder that prefab names start from: the project's, or else the file's own."""
    for folder in path.resolve().parents:
        name = folder.name.lower()
        if name == ("prefabs" if dialect == "legacy" else "assets"):
            return folder
        if dialect == "legacy" and name == "scenes":
            return folder.with_name("prefabs")
    return path.resolve().parent


def _find_ignoring_case(path: Path) -> Path | None:
    """Projects come from systems on which `Hero.P.JSON` and `hero.p.json` are one file."""
    try:
        if path.is_file():
            return path
        return min((file for file in path.parent.iterdir() if file.name.lower() == path.name.lower()), default=None)
    except OSError:
        return None


FORMAT = Format(
    "Thing-Editor",
    read,
    suffixes=tuple(_SUFFIXES),
    sniff=_is_node,
    options=(Option("dialect", "Thing-Editor's generation (default: by the name)", choices=("legacy", "current")),),
)
