"""A glTF's skeletons as rigs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import Any

import numpy as np

from tweenlet._model.limits import MAX_JOINTS, MAX_WIDTH, too_many
from tweenlet._model.rigs import Joint, Rig, Skin
from tweenlet._native import Error

from ..allowance import LARGEST, Allowance
from ..place import Place
from ..unique import Names
from .data import Accessor, Document

_WIDTHS = {"translation": 3, "rotation": 4, "scale": 3}
_IDENTITY = np.eye(4)[:3].ravel().tolist()
# glTF allows a node's matrix no shear, and exporters leave this much of rounding.
_SQUARE_WITHIN = 1e-3


def rigs_of(
    document: Document, names: dict[int, str], animated: Collection[int], stem: str, *, rigid: bool
) -> list[Rig]:
    """One for each set of skins that share joints, or if `rigid`, one of all the nodes.

    `names` are those that the tracks know nodes by. The clips can be played without a rig, so a fault is a warning.
    """
    if not (document.root.get("skins") or (rigid and document.root.get("nodes"))):
        return []
    try:
        scene = _Scene(document, names)
        if rigid:
            return [scene.rig(stem, list(range(len(scene.skins))), range(len(scene.nodes)))]
        taken, families = Names(), scene.families()
        return [
            scene.rig(taken.claim(scene.skin_name(skins[0]) or stem, document.place), skins, others)
            for skins, others in zip(families, scene.attached(families, animated), strict=True)
        ]
    except Error as cause:
        if rigid:
            raise
        document.place.warn(f"no rig is imported: {str(cause).removeprefix(f'{document.place.text}: ')}")
        return []


class _Scene:
    def __init__(self, document: Document, names: dict[int, str]) -> None:
        self._document, self._allowance = document, Allowance(document.place)
        self.nodes, self.skins = (self._entries(kind) for kind in ("node", "skin"))
        self._joints = [self._indices(skin, "joints", place) for skin, place in self.skins]
        self._parents: dict[int, int] = {}
        for index, (node, place) in enumerate(self.nodes):
            for child in self._indices(node, "children", place):
                if self._parents.setdefault(child, index) != index:
                    raise place.error(f"node {child} is the child of another node too")
        self._names, self._taken = dict(names), Names()
        for name in names.values():
            self._taken.claim(name, document.place)

    def skin_name(self, index: int) -> str:
        skin, place = self.skins[index]
        return place.string(skin.get("name", ""), "name")

    def families(self) -> list[list[int]]:
        """The skins, in sets that share joints."""
        leaders = list(range(len(self.skins)))

        def leader(skin: int) -> int:
            while leaders[skin] != skin:
                leaders[skin] = leaders[leaders[skin]]
                skin = leaders[skin]
            return skin

        firsts: dict[int, int] = {}
        for skin, joints in enumerate(self._joints):
            for joint in joints:
                first, own = sorted((leader(firsts.setdefault(joint, skin)), leader(skin)))
                leaders[own] = first
        found: dict[int, list[int]] = {}
        for skin in (skin for skin, joints in enumerate(self._joints) if joints):
            found.setdefault(leader(skin), []).append(skin)
        return list(found.values())

    def attached(self, families: list[list[int]], animated: Collection[int]) -> list[list[int]]:
        """For each family, the animated nodes that hang from its joints, and its meshes that have morph targets."""
        of_skin = {skin: family for family, skins in enumerate(families) for skin in skins}
        owners: dict[int, int | None] = {joint: of_skin[skin] for skin in of_skin for joint in self._joints[skin]}
        found: list[list[int]] = [[] for _ in families]
        for index, (node, place) in enumerate(self.nodes):
            if "skin" in node and self._morph_weights(node, place):
                family = of_skin.get(place.whole(node["skin"], "skin"))
            elif index in animated:
                line = self._unknown_line(index, owners)
                family = owners.get(self._parents.get(line[0], -1) if line else index)
                owners |= dict.fromkeys(line, family)
            else:
                continue
            if family is not None:
                found[family].append(index)
        return found

    def rig(self, name: str, skins: list[int], others: Iterable[int]) -> Rig:
        members: dict[int, None] = {}
        for index in (*(joint for skin in skins for joint in self._joints[skin]), *others):
            members |= dict.fromkeys(self._unknown_line(index, members))
        if len(members) > MAX_JOINTS:
            raise self._document.place.error(f"rig {name!r}: {too_many(len(members), 'joints', MAX_JOINTS)}")
        self._allowance.take(tracks=len(members))
        skeleton = [self._joint(index) for index in members]
        return self._document.place.at("rig", name).mark(
            Rig(name, skeleton, skins=[self._skin(each) for each in skins])
        )

    def _unknown_line(self, index: int, known: Collection[int]) -> list[int]:
        """A node and those above it, up to one that is known, from the top down."""
        line: dict[int, None] = {}
        above: int | None = index
        while above is not None and above not in known:
            if above in line:
                raise self.nodes[above][1].error("the node is its own ancestor")
            line[above], above = None, self._parents.get(above)
        return list(reversed(line))

    def _name(self, index: int) -> str:
        if index not in self._names:
            node, place = self.nodes[index]
            self._names[index] = self._taken.claim(place.string(node.get("name", ""), "name") or f"node{index}", place)
        return self._names[index]

    def _joint(self, index: int) -> Joint:
        node, place = self.nodes[index]
        rest = {part: _numbers(node, part, place, width) for part, width in _WIDTHS.items() if part in node}
        if "matrix" in node:
            rest = _decomposed(np.reshape(_numbers(node, "matrix", place, 16), (4, 4)).T, place) | rest
        if "rotation" in rest:
            if not (length := np.linalg.norm(rest["rotation"])):
                raise place.error("the rotation is all zeros")
            rest["rotation"] = np.divide(rest["rotation"], length).tolist()
        parent = self._name(self._parents[index]) if index in self._parents else None
        weights = self._morph_weights(node, place)
        self._allowance.take(numbers=len(weights))
        return Joint(self._name(index), parent=parent, morph_weights=weights, **rest)

    def _morph_weights(self, node: dict[str, Any], place: Place) -> list[float]:
        if "mesh" not in node:
            return []
        mesh, mesh_place = self._document.entry("mesh", node["mesh"], place)
        primitives = mesh_place.items(mesh.get("primitives", []), "primitives")[:1]
        count = sum(
            len(mesh_place.items(mesh_place.members(each, "a primitive").get("targets", []), "targets"))
            for each in primitives
        )
        if not 0 < count <= MAX_WIDTH:
            return []
        owner, owner_place = (node, place) if "weights" in node else (mesh, mesh_place)
        return _numbers(owner, "weights", owner_place, count) if "weights" in owner else [0.0] * count

    def _skin(self, index: int) -> Skin:
        (skin, place), joints = self.skins[index], [self._name(joint) for joint in self._joints[index]]
        self._allowance.take(numbers=16 * len(joints))
        if "inverseBindMatrices" not in skin:
            return Skin(joints, [_IDENTITY] * len(joints))
        fields, own = self._document.entry("accessor", skin["inverseBindMatrices"], place)
        count = own.whole(fields.get("count"), "count")
        if fields.get("type") != "MAT4" or count < len(joints):
            raise own.error(f"a skin of {len(joints)} joints needs as many inverse bind matrices, of type MAT4")
        self._allowance.take(numbers=16 * (count - len(joints)))
        columns = self._document.read(Accessor(fields, own, count, 16))[: len(joints)]
        return Skin(joints, columns.reshape(-1, 4, 4).transpose(0, 2, 1).reshape(-1, 16).tolist())

    def _entries(self, kind: str) -> list[tuple[dict[str, Any], Place]]:
        place = self._document.place
        count = len(place.items(self._document.root.get(f"{kind}s", []), f"{kind}s"))
        return [self._document.entry(kind, float(index), place) for index in range(count)]

    def _indices(self, owner: dict[str, Any], name: str, place: Place) -> list[int]:
        def checked() -> Iterator[int]:
            for each in place.items(owner.get(name, []), name):
                self._document.entry("node", each, place)
                yield int(each)

        return list(checked())


def _numbers(owner: dict[str, Any], name: str, place: Place, count: int) -> list[float]:
    if len(items := place.items(owner[name], name)) != count:
        raise place.mismatch(items, name, f"a list of {count}")
    numbers = [place.number(item, f"each of {name}") for item in items]
    if max(map(abs, numbers)) > LARGEST:
        raise place.error(f"{name} has a number beyond ±2⁴⁰")
    return numbers


def _decomposed(matrix: np.ndarray[Any, Any], place: Place) -> dict[str, list[float]]:
    """A mirror becomes a negative scale along x."""
    scale = np.linalg.norm(matrix[:3, :3], axis=0)
    scale[0] *= -1 if np.linalg.det(matrix[:3, :3]) < 0 else 1
    axes = matrix[:3, :3] / np.where(scale == 0, 1, scale)
    if not np.isfinite(axes).all() or np.abs(axes.T @ axes - np.diag(scale != 0)).max() > _SQUARE_WITHIN:
        raise place.error("the matrix has a shear, and so is no translation, rotation and scale")
    # The quaternion q is the eigenvector, of the greatest eigenvalue, of this matrix, which is 4 q qᵀ - 1.
    skew, trace = axes - axes.T, np.trace(axes)
    twist = np.array([[skew[2, 1], skew[0, 2], skew[1, 0]]])
    rotation = np.linalg.eigh(np.block([[axes + axes.T - trace * np.eye(3), twist.T], [twist, trace]]))[1][:, -1]
    # Rounded, since the last digits are those of the machine's linear algebra.
    rotation = (rotation * np.sign(rotation[np.abs(rotation).round(6).argmax()])).round(9)
    return {"translation": matrix[:3, 3].tolist(), "rotation": rotation.tolist(), "scale": scale.tolist()}
