"""A Thing-Editor file's node tree as a prefab, with the prefabs that it refers to, their clips and their images."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.clips import PhysicsClip
from tweenlet._model.files import as_text, leaves_folder, read_bytes
from tweenlet._model.images import Image
from tweenlet._model.prefabs import BUILT_IN_IMAGES, MAX_DEPTH, Prefab, PrefabNode

from .. import pictures
from ..allowance import Allowance
from ..parsing import parse_json
from ..place import Place
from ..unique import Names
from . import spawner
from .node import CLICKS, CONTAINER, DEFAULTS, Written, color
from .project import EDITOR_ONLY, Project
from .timeline import Dialect, read_action, read_clip

MAX_NODES = 100_000

_CLIP_PROPERTIES = ("timeline", "delay", "isPlaying")
_NO_TIMELINE = {"p": 1.0, "d": 0.0, "f": []}


@dataclass(frozen=True)
class _Base:
    """A prefab that has been imported, and what a reference to it starts from."""

    name: str
    root: Written


class TreeReader:
    def __init__(self, project: Project, dialect: Dialect, place: Place) -> None:
        self._project, self._dialect, self._place = project, dialect, place
        self._clips: list[PhysicsClip] = []
        # A prefab takes its place here when it is opened, and is None until it is whole.
        self._prefabs: dict[str, Prefab | None] = {}
        self._roots: dict[str, Written] = {}
        # How many nodes a copy of each prefab has, and of each that is open, has so far.
        self._sizes: dict[str, int] = {}
        self._counts: list[int] = []
        self._pending: list[tuple[Path, str]] = []
        self._losses: dict[tuple[str, str], dict[str, None]] = {}
        self._names, self._allowance = Names(), Allowance(place)

    def bank(self, root: object) -> Bank:
        self._prefab(self._project.own_name(), root, self._place, 0)
        # A fader, or what is spawned, is no part of the tree that names it, so it waits until that is whole.
        for file, name in self._pending:
            self._open(file, name, 0)
        bank = Bank(self._clips, prefabs=filter(None, self._prefabs.values()))
        for (file_name, kind), losses in self._losses.items():
            Place(file_name, self._place.warnings).at("class", kind).warn(f"not imported: {', '.join(losses)}")
        return bank.replace(images=self._images(bank))

    def _open(self, file: Path, name: str, depth: int) -> None:
        if name not in self._prefabs:
            self._prefab(name, parse_json(read_bytes(file), file), Place(str(file), self._place.warnings), depth)

    def _prefab(self, name: str, source: object, file: Place, depth: int) -> None:
        self._prefabs[name] = None
        self._counts.append(0)
        root, self._roots[name] = self._node(source, self._names.claim(name, file), file, depth)
        self._sizes[name] = self._counts.pop()
        properties, place = self._roots[name].properties, file.at("node", name)
        prefab = Prefab(
            name,
            root,
            kept=place.truth(properties.get("isStatic", False), '"isStatic"'),
            background=color(properties.get("backgroundColor", 0.0), '"backgroundColor"', place),
            fader=self._named(properties, "faderType", place) if properties.get("faderType") else None,
        )
        self._prefabs[name] = file.mark(prefab)

    def _named(self, properties: dict[str, Any], member: str, place: Place) -> str | None:
        """Has the prefab that a property names imported, and returns its name in the bank."""
        found = self._find(place.string(properties[member], f'"{member}"'), place)
        self._pending += [found] if found else []
        return found[1] if found else None

    def _node(self, source: object, path: str, file: Place, depth: int) -> tuple[PrefabNode, Written]:
        place = file.at("node", path)
        if depth > MAX_DEPTH:
            raise place.error(f"nodes and references are nested more than {MAX_DEPTH} deep")
        members = place.members(source, "a node")
        first_clip = len(self._clips)
        base, own = self._reference(members, place, depth)
        self._counts[-1] += self._sizes[base.name] if base else 1
        if self._counts[-1] > MAX_NODES:
            raise self._place.error(f"there are more than {MAX_NODES:,} nodes, counting those of each reference")
        kind = base.root.kind if base else _class_of(members, place)
        inherited = base.root.properties if base else {}
        written = Written(kind, inherited | own, self._dialect)

        clip = None
        if written.base == "Spawner":
            clip = self._spawner(path, written, place) if own.keys() & spawner.DEFAULTS.keys() else None
        elif own.keys() & set(_CLIP_PROPERTIES) and any(each.get("timeline") is not None for each in (own, inherited)):
            clip = self._clip(path, written.properties, place)
        if clip:
            self._clips.insert(first_clip, clip)
        settings = written.settings(place)
        if base:
            beneath = DEFAULTS | base.root.settings(place)
            settings = {name: value for name, value in (DEFAULTS | settings).items() if value != beneath[name]}
        if written.lost_motion and not base:
            place.lose(f"a {kind} is imported without {written.lost_motion}")
        for loss in written.losses(own):
            self._losses.setdefault((file.text, kind), {})[loss] = None
        self._name_clicks(own, place)

        node = PrefabNode(
            place.string(own.get("name") or "", 'the "name"'),
            properties=settings,
            clip=clip.name if clip else None,
            reference=base.name if base else None,
            children=list(self._children(place.items(members.get(":", []), 'the children ":"'), path, file, depth)),
        )
        return node, written

    def _name_clicks(self, properties: dict[str, Any], place: Place) -> None:
        """A stage takes no input of its own, so the program has to run a button's actions."""
        for name in CLICKS:
            given = properties.get(name)
            for text in filter(None, given if isinstance(given, list) else [given]):
                action = read_action(text, self._dialect, (), (), Place(place.text, []))
                arguments = ", ".join(map(repr, (action.name, *action.arguments)))
                place.warn(f"its {name} is left to your program: run_action({arguments})")

    def _children(self, sources: list[Any], parent: str, file: Place, depth: int) -> Iterator[PrefabNode]:
        for source in sources:
            path = f"{parent}/{(name := _name(source))}"
            if name.startswith(EDITOR_ONLY):
                file.at("node", path).warn("skipped, as it exists only in the editor")
                continue
            # A prefab keeps its name, whether it is imported with this file or with another.
            path += "#2" if self._project.prefab(path) else ""
            yield self._node(source, self._names.claim(path, file), file, depth + 1)[0]

    def _clip(self, name: str, properties: dict[str, Any], place: Place) -> PhysicsClip:
        # A reference that takes its prefab's timeline away plays an empty one instead.
        emptied = {"timeline": _NO_TIMELINE} if properties["timeline"] is None else {}
        clip = read_clip(name, properties | emptied, self._dialect, place)
        self._allowance.take(tracks=1 + len(clip.tracks), keys=sum(len(track.keys) for track in clip.tracks))
        return clip

    def _spawner(self, name: str, written: Written, place: Place) -> PhysicsClip | None:
        if not written.properties.get("prefabToSpawn"):
            return None
        # One that is missing here may be in the bank that the stage is given.
        prefab = self._named(written.properties, "prefabToSpawn", place) or written.properties["prefabToSpawn"]
        self._allowance.take(tracks=2, keys=1)
        return spawner.read_clip(name, prefab, written.properties, self._dialect, place)

    def _reference(self, members: dict[str, Any], place: Place, depth: int) -> tuple[_Base | None, dict[str, Any]]:
        """The prefab that a node is a copy of, if any, and the properties that it sets."""
        own = place.members(members.get("p", {}), 'the properties "p"')
        if "r" in members:
            wanted = members["r"]
        elif members.get("c") == "PrefabReference":
            wanted, own = own.get("prefabName"), _legacy_overrides(own)
            if not wanted:
                place.lose("the prefab is chosen while the game runs, and is not imported")
                return None, own
        else:
            return None, own
        found = self._find(place.string(wanted, "the prefab's name"), place)
        if not found:
            return None, own
        file, name = found
        self._open(file, name, depth + 1)
        if self._prefabs[name] is None:
            raise place.error(f"the prefab {name!r} contains itself")
        return _Base(name, self._roots[name]), own

    def _find(self, name: str, place: Place) -> tuple[Path, str] | None:
        if leaves_folder(name):
            raise place.error(f"the prefab {name!r} lies outside the project")
        found = self._project.prefab(name)
        if not found:
            place.lose(f"the prefab {name!r} is not in {self._project.prefabs}, and is not imported")
        return found

    def _images(self, bank: Bank) -> list[Image]:
        """The sizes of the pictures that are at hand."""
        tracks = (track for clip in bank.clips for track in clip.tracks if track.name == "image")
        shown = {key.value for track in tracks for key in track.keys}
        shown |= {name for prefab in bank.prefabs for name in prefab._image_names}
        names = (name for name in bank.strings if name in shown and name not in BUILT_IN_IMAGES)
        files = {name: self._project.picture(name) for name in names if name.lower().endswith(pictures.SUFFIXES)}
        missing = [name for name, file in files.items() if not file]
        if missing and len(missing) < len(files):
            self._place.warn(f"these pictures are missing, so their sizes are unknown: {', '.join(missing)}")
        return [pictures.measure(file, name, self._place) for name, file in files.items() if file]


def _legacy_overrides(properties: dict[str, Any]) -> dict[str, Any]:
    """Unless it is told not to, a legacy reference overwrites what every node has, even where it says nothing."""
    if properties.get("inheritProps") is False:
        return {}
    named = {"name": properties["name"]} if "name" in properties else {}
    return {name: properties.get(name, DEFAULTS[name]) for name in CONTAINER} | named


def _class_of(members: dict[str, Any], place: Place) -> str:
    """A reference whose prefab is missing leaves a container."""
    kind = place.string(members.get("c", "Container"), 'the class "c"')
    return "Container" if kind == "PrefabReference" else kind


def _name(node: object) -> str:
    """What a node is called, or else its prefab or class."""
    members = node if isinstance(node, dict) else {}
    properties = members["p"] if isinstance(members.get("p"), dict) else {}
    names = (properties.get("name"), members.get("r"), properties.get("prefabName"), members.get("c"))
    return next((as_text(name) for name in names if name and isinstance(name, str)), "node")
