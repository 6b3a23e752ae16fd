"""Rigs: the trees of joints that clips play on by name."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tweenlet._native import Error

from . import limits
from .data import Data

if TYPE_CHECKING:
    from .bank import Bank

# Where each part of a joint lies among the ten numbers of its transform.
PARTS = {"translation": slice(0, 3), "rotation": slice(3, 7), "scale": slice(7, 10)}

_UNIT_WITHIN = 0.01
_SHOWN = 20


@dataclass(frozen=True)
class Joint(Data):
    """One of a rig's joints, and where it rests in its parent's space: scaled, then rotated, then translated.

    Attributes:
        name: A clip's tracks `NAME.translation`, `NAME.rotation`, `NAME.scale` and `NAME.weights` move it.
        parent: The name of an earlier joint.
        rotation: A unit quaternion (x, y, z, w).
        morph_weights: The weight of each of its morph targets at rest.
    """

    name: str
    _: KW_ONLY
    parent: str | None = None
    translation: Sequence[float] = (0, 0, 0)
    rotation: Sequence[float] = (0, 0, 0, 1)
    scale: Sequence[float] = (1, 1, 1)
    morph_weights: Sequence[float] = ()

    def __post_init__(self) -> None:
        for part in (*PARTS, "morph_weights"):
            vars(self)[part] = numbers = tuple(map(float, getattr(self, part)))
            if part in PARTS and len(numbers) != (width := PARTS[part].stop - PARTS[part].start):
                raise Error(f"joint {self.name!r}: its {part} must have {width} numbers, got {len(numbers)}")
        if not abs((length := math.hypot(*self.rotation)) - 1) <= _UNIT_WITHIN:
            raise Error(f"joint {self.name!r}: its rotation must be a quaternion of length 1, got one of {length:.6g}")
        if (count := len(self.morph_weights)) > limits.MAX_WIDTH:
            raise Error(f"joint {self.name!r}: {limits.too_many(count, 'morph weights', limits.MAX_WIDTH)}")

    @property
    def _rest(self) -> tuple[float, ...]:
        return (*self.translation, *self.rotation, *self.scale)


@dataclass(frozen=True, repr=False)
class Skin(Data):
    """The joints that a mesh's vertices refer to, in the order that they number them.

    Attributes:
        inverse_binds: For each, the matrix from the mesh's space to the joint's: the 12 numbers of its top three rows.
            They may be given as an array of shape (joints, 4, 4).
    """

    joints: Sequence[str]
    inverse_binds: Sequence[Sequence[float]]

    def __post_init__(self) -> None:
        flat = [tuple(np.asarray(matrix, dtype=np.float64).ravel().tolist()) for matrix in self.inverse_binds]
        if len(flat) != len(self.joints) or any(len(matrix) not in (12, 16) for matrix in flat):
            raise Error("a skin needs an inverse bind matrix of 12 numbers for each of its joints")
        vars(self).update(joints=tuple(self.joints), inverse_binds=tuple(matrix[:12] for matrix in flat))

    def __repr__(self) -> str:
        return f"<Skin of {len(self.joints)} joints>"


@dataclass(frozen=True, repr=False)
class Rig(Data):
    """A tree of joints with a rest pose. `Animator.pose` makes a pose of it, on which clips play.

    Attributes:
        skeleton: From 1 to 4,096 joints of different names, each after its parent.
    """

    name: str
    skeleton: Sequence[Joint]
    _: KW_ONLY
    skins: Sequence[Skin] = ()

    def __post_init__(self) -> None:
        vars(self).update(skeleton=tuple(self.skeleton), skins=tuple(self.skins))
        for parts, kind in ((self.skeleton, Joint), (self.skins, Skin)):
            for part in (part for part in parts if not isinstance(part, kind)):
                raise TypeError(f"a Rig cannot hold {part!r} as a {kind.__name__}")
        if fault := next(iter(self._faults()), None):
            raise Error(f"rig {self.name!r}: {fault}")

    @cached_property
    def joints(self) -> tuple[str, ...]:
        """The joints' names, parents first. A pose gives its transforms and matrices in this order."""
        return tuple(joint.name for joint in self.skeleton)

    @cached_property
    def parents(self) -> tuple[int | None, ...]:
        """The index of each joint's parent."""
        return tuple(None if joint.parent is None else self._indices[joint.parent] for joint in self.skeleton)

    @property
    def bank(self) -> Bank:
        """The bank that holds the rig. One made by hand has a bank to itself."""
        return self._home[0]

    def joint(self, name: str) -> Joint:
        """The joint of that name."""
        return self.skeleton[self._index(name)]

    def branch(self, name: str) -> tuple[str, ...]:
        """The names of a joint and of all that are below it, as for a layer's mask."""
        names = {self.joint(name).name: None}
        names.update((joint.name, None) for joint in self.skeleton if joint.parent in names)
        return tuple(names)

    @cached_property
    def _home(self) -> tuple[Bank, int]:
        from .bank import Bank

        return Bank(rigs=[self]), 0

    @cached_property
    def _place(self) -> str:
        return f"rig {self.name!r}"

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self.joints)}

    @cached_property
    def _rests(self) -> NDArray[np.float64]:
        return np.array([joint._rest for joint in self.skeleton])

    @property
    def _skinned(self) -> list[int]:
        """The joints of its skins, or all if it has none. The others are most often an exporter's own nodes."""
        return sorted({self._indices[name] for skin in self.skins for name in skin.joints} or self._indices.values())

    @property
    def _format_version(self) -> int:
        return 2

    def _index(self, name: str) -> int:
        if name not in self._indices:
            known = ", ".join(map(repr, self.joints[:_SHOWN])) + (", ..." if len(self.joints) > _SHOWN else "")
            raise Error(f"rig {self.name!r} has no joint {name!r}; there are: {known}")
        return self._indices[name]

    def _target(self, track: str) -> tuple[int, str] | None:
        """The joint and the part that a track of that name moves."""
        joint, _, part = track.rpartition(".")
        return (self._indices[joint], part) if joint in self._indices and part in (*PARTS, "weights") else None

    def _faults(self) -> Iterable[str]:
        if not self.skeleton:
            yield "it needs a joint"
        if len(self.skeleton) > limits.MAX_JOINTS:
            yield limits.too_many(len(self.skeleton), "joints", limits.MAX_JOINTS)
        earlier: set[str] = set()
        for joint in self.skeleton:
            if joint.name in earlier:
                yield f"two joints are named {joint.name!r}"
            if joint.parent is not None and joint.parent not in earlier:
                yield f"the parent of joint {joint.name!r} must be an earlier joint, got {joint.parent!r}"
            earlier.add(joint.name)
        for index, skin in enumerate(self.skins):
            yield from (
                f"skin {index} names {name!r}, which is no joint" for name in skin.joints if name not in earlier
            )

    def _source(self) -> dict[str, object]:
        """The rig as the native writer takes it."""
        rows = zip(self.skeleton, self.parents, strict=True)
        return {
            "name": self.name,
            "joints": [(joint.name, parent, joint._rest, joint.morph_weights) for joint, parent in rows],
            "skins": [list(zip(map(self._index, skin.joints), skin.inverse_binds, strict=True)) for skin in self.skins],
        }

    def __repr__(self) -> str:
        return f"<Rig {self.name!r} of {len(self.skeleton)} joints>"


def unpack(fields: dict[str, Any]) -> Rig:
    """The inverse of `Rig._source`."""
    names = [name for name, *_ in fields["joints"]]
    skeleton = [
        Joint(
            name,
            parent=None if parent is None else names[parent],
            morph_weights=weights,
            **{part: rest[place] for part, place in PARTS.items()},
        )
        for name, parent, rest, weights in fields["joints"]
    ]
    skins = [Skin([names[joint] for joint, _ in skin], [matrix for _, matrix in skin]) for skin in fields["skins"]]
    return Rig(fields["name"], skeleton, skins=skins)


def squared(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    """4 x 4 matrices from the core's, which lack their last rows."""
    matrices = np.zeros((len(rows) // 12, 4, 4))
    matrices[:, :3], matrices[:, 3, 3] = rows.reshape(-1, 3, 4), 1
    return matrices
