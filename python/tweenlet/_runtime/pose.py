"""Poses, their layers, and blends."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tweenlet import _native
from tweenlet._model.clips import Clip
from tweenlet._model.rigs import Rig, squared
from tweenlet._native import Error

from .channels import Channel

if TYPE_CHECKING:
    from .animator import Animator
    from .playback import Playback

_Result = TypeVar("_Result")


class RootMotion(NamedTuple):
    """How far a character has moved, in its own space as that was before.

    Attributes:
        translation: Along x, y and z, of which y is up.
        turn: About y, in radians. A positive turn takes z towards x.
    """

    translation: tuple[float, ...]
    turn: float


class Blend:
    """Clips that play in step on a pose, which shows the two whose positions a channel's value lies between.

    A pass lasts as long as their durations, mixed likewise. The cues and labels are those of the clip with the more
    weight, and the delay and looping those of the first.

    Args:
        clips: Up to 16 timed clips of one bank, by position.
    """

    __slots__ = ("_clips", "_parameter")

    def __init__(self, clips: Mapping[float, Clip], parameter: Channel) -> None:
        if not isinstance(clips, Mapping) or not all(isinstance(clip, Clip) for clip in clips.values()):
            raise TypeError(f"expected clips by their positions, as in {{0: idle, 1: walk}}, got {clips!r}")
        if not clips:
            raise Error("a blend needs a clip")
        self._clips, self._parameter = dict(sorted(clips.items())), parameter
        first, *others = (clip.bank for clip in self._clips.values())
        if any(other is not first and other != first for other in others):
            raise Error("the clips of a blend must be of one bank: join theirs with `merge`, or put them in a `Bank`")

    def __repr__(self) -> str:
        return f"<Blend of {', '.join(f'{clip.name!r} at {position:g}' for position, clip in self._clips.items())}>"


class Pose:
    """The state of a rig's joints, from `Animator.pose`, or one of its layers. Play on it with `play(clip, pose=)`.

    Its values are worked out when they are asked for, and with `ahead` as `Channel.value_ahead` does. Reading a layer reads the whole pose.
    """

    __slots__ = ("_animator", "_number", "_rig")

    def __init__(self, animator: Animator, handle: int, rig: Rig) -> None:
        self._animator, self._number, self._rig = animator, handle, rig
        animator._identities.poses[handle] = self

    @property
    def rig(self) -> Rig:
        """The rig that it is of."""
        return self._rig

    @property
    def playback(self) -> Playback | None:
        """What is playing on it."""
        return self._animator._registry.optional_playback(self._animator._engine.pose_playback(self._handle))

    def layer(
        self,
        *,
        weight: Channel | None = None,
        mask: Iterable[str] | Mapping[str, float] | None = None,
        additive: bool = False,
    ) -> Pose:
        """Puts a layer on top of the pose. It has no effect until a clip has been played on it.

        Args:
            weight: A channel that says how much it counts, from 0 to 1. By default it counts in full.
            mask: The joints that it affects, or a weight for each of those. See `Rig.branch`.
            additive: Whether it adds how far its clip is from its own first frame, and does not override.
        """
        if isinstance(mask, str):
            raise TypeError(f"a mask is several joints, such as rig.branch({mask!r}) or [{mask!r}]")
        animator, weights = self._animator, None if mask is None else _weights(self._rig, mask)
        channel = None if weight is None else animator._handle_of(weight)
        return Pose(animator, animator._engine.add_layer(self._handle, channel, weights, bool(additive)), self._rig)

    def local_transforms(self, *, ahead: float | None = None) -> NDArray[np.float64]:
        """Each joint in its parent's space, with shape (joints, 10): translation, rotation (x, y, z, w) and scale."""
        return self._animator._engine.local_transforms(*self._baked_rig, self._handle, ahead).reshape(-1, 10)

    def world_matrices(self, *, ahead: float | None = None) -> NDArray[np.float64]:
        """Each joint in the scene's space, with shape (joints, 4, 4) and the translations in `[:, :3, 3]`."""
        return squared(self._animator._engine.pose_matrices(*self._baked_rig, self._handle, None, ahead))

    def skinning_matrices(self, skin: int = 0, *, ahead: float | None = None) -> NDArray[np.float64]:
        """For each joint of one of the rig's skins, in that skin's order, its world matrix times its inverse bind."""
        if skin not in range(count := len(self._rig.skins)):
            raise Error(f"rig {self._rig.name!r} has no skin {skin!r}: it has {count}")
        return squared(self._animator._engine.pose_matrices(*self._baked_rig, self._handle, skin, ahead))

    def morph_weights(self, *, ahead: float | None = None) -> NDArray[np.float64]:
        """The weights of the joints' morph targets, joint by joint."""
        count = sum(len(joint.morph_weights) for joint in self._rig.skeleton)
        return self._animator._engine.morph_weights(self._handle, count, ahead)

    def take_root_motion(self) -> RootMotion:
        """How far the root has travelled since this was last called. A seek or a change of clip is no travel."""
        translation, turn = self._animator._engine.take_root_motion(self._handle)
        return RootMotion(tuple(translation), turn)

    def remove(self) -> None:
        """Removes a layer, or a pose with its layers, and cancels what plays on them."""
        animator = self._animator
        animator._catch_up()
        animator._engine.remove_pose(self._handle)
        animator._identities.drop_removed_poses(animator._engine)
        animator._settle()

    @property
    def _handle(self) -> int:
        """After a restore, the core may give the handle to another."""
        if self._animator._identities.poses.get(self._number) is not self:
            raise Error("the pose has been removed, or was made after a snapshot that has been restored")
        return self._number

    @property
    def _baked_rig(self) -> tuple[_native.Bank, int]:
        bank, index = self._rig._home
        return bank._baked(self._animator.scalar), index

    def __repr__(self) -> str:
        return f"<Pose of {self._rig.name!r}>"


def _weights(rig: Rig, mask: Iterable[str] | Mapping[str, float]) -> list[float]:
    weights = [0.0] * len(rig.joints)
    for name, share in (mask if isinstance(mask, Mapping) else dict.fromkeys(mask, 1.0)).items():
        weights[rig._index(name)] = share
    return weights


def on_pose(
    animator: Animator, motion: object, pose: Pose | None, channels: object, call: Callable[..., _Result], *more: Any
) -> _Result:
    """Makes one of the engine's calls that take a bank, a clip or a blend, and a pose."""
    if pose is None:
        raise Error("a blend plays on a pose: give pose=")
    if not isinstance(pose, Pose):
        raise TypeError(f"expected a pose, got {pose!r}")
    if channels is not None:
        raise Error("a clip plays on channels= or on pose=, and not on both")
    clips: object
    if isinstance(motion, Blend):
        bank = next(iter(motion._clips.values())).bank
        clips = animator._handle_of(motion._parameter), [(at, clip._home[1]) for at, clip in motion._clips.items()]
    elif isinstance(motion, Clip):
        bank, clips = motion._home
    else:
        raise Error(f"only a clip or a blend plays on a pose, got {motion!r}")
    return animator._with_bank(bank, call, clips, animator._own(pose)._handle, *more)
