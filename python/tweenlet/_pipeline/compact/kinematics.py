"""Errors as a player would see them: at the joints, once their transforms are chained. All is in double precision."""

from __future__ import annotations

import numpy as np

from tweenlet._model.clips import Clip
from tweenlet._model.keys import Scalar
from tweenlet._model.rigs import PARTS, Rig

from ..reduce.probes import Numbers, Ticks

# An axis counts as if it held a point this share of the rig's size away. Without it, a leaf could turn any way.
AXIS_REACH = 1 / 3

_MOST_SAMPLES = 1 << 20


def sampled(clip: Clip, rig: Rig, ticks: Ticks, scalar: Scalar) -> Numbers:
    """The local transforms that the core gives, with shape (ticks, joints, 10). The clip is one of the rig's bank."""
    bank = clip.bank
    flat = bank._baked(scalar).sample_rig(bank.rigs.index(rig), clip._home[1], ticks.ravel().astype(np.uint32))
    return flat.reshape(ticks.size, len(rig.joints), 10)


def world(rig: Rig, local: Numbers) -> Numbers:
    """The top three rows of each matrix, with shape (ticks, joints, 3, 4)."""
    x, y, z, w = np.moveaxis(local[..., PARTS["rotation"]], -1, 0)
    rows = [
        (1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)),
        (2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)),
        (2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)),
    ]
    matrices = np.empty((*x.shape, 3, 4))
    matrices[..., :3] = np.moveaxis(np.array(rows), (0, 1), (-2, -1)) * local[..., None, PARTS["scale"]]
    matrices[..., 3] = local[..., PARTS["translation"]]
    for joint, parent in enumerate(rig.parents):
        if parent is not None:
            matrices[:, joint] = matrices[:, parent, :, :3] @ matrices[:, joint]
            matrices[:, joint, :, 3] += matrices[:, parent, :, 3]
    return matrices


def size_of(rig: Rig) -> float:
    """The diagonal of the box around its joints at rest, or 1 if they all lie in one place."""
    places = world(rig, rig._rests[None])[0, rig._skinned, :, 3]
    return float(np.linalg.norm(np.ptp(places, axis=0))) or 1.0


class Yardstick:
    """Measures errors against a motion, as shares of the rig's size."""

    def __init__(self, rig: Rig, local: Numbers) -> None:
        self._rig, self._size, self._local = rig, size_of(rig), local
        self._world = world(rig, local)
        lengths = np.linalg.norm(self._world[..., :3], axis=2).max(axis=0)
        self._lengths = np.where(lengths > 0, lengths, 1)

    def worst(self, local: Numbers) -> float:
        """At the ticks that it was made with."""
        return float(self._errors(self._world, world(self._rig, local)).max())

    def errors(self, wanted: Numbers, found: Numbers) -> Numbers:
        """Between any two, with shape (ticks, joints)."""
        return self._errors(world(self._rig, wanted), world(self._rig, found))

    def leverage(self, joint: int, part: str) -> float:
        """About the most error that a change of 1 in a track's value makes."""
        if part == "translation":
            parent = self._rig.parents[joint]
            return (1.0 if parent is None else float(self._lengths[parent].max())) / self._size
        below = [self._rig._indices[name] for name in self._rig.branch(self._rig.joints[joint])]
        places = self._world[:: max(len(self._world) * len(below) // _MOST_SAMPLES, 1), ..., 3]
        reach = max(np.linalg.norm(places[:, below] - places[:, [joint]], axis=-1).max() / self._size, AXIS_REACH)
        if part == "rotation":
            return 2 * float(reach)
        return float(reach / (np.abs(self._local[:, joint, PARTS["scale"]]).max(axis=0).min() or 1))

    def _errors(self, wanted: Numbers, found: Numbers) -> Numbers:
        gaps = np.linalg.norm(found - wanted, axis=2)
        errors: Numbers = np.maximum(
            gaps[..., 3] / self._size, AXIS_REACH * (gaps[..., :3] / self._lengths).max(axis=-1)
        )
        return errors
