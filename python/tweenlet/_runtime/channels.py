"""Channels, the slots that stand for them, and groups of either."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from tweenlet._model import math
from tweenlet._model.keys import Scalar
from tweenlet._native import Engine, Error

if TYPE_CHECKING:
    from tweenlet._model.bank import Bank

    from .animator import Animator
    from .playback import Playback
    from .stage import Node

BOOLEANS = (False, True)
_SHOWN = 8


class Strings(tuple[str, ...]):
    """The texts that a channel's numbers stand for, and whose they are: a bank's, or those of a node's bank."""

    source: Bank | Node

    @classmethod
    def of(cls, source: Bank | Node, texts: Iterable[str]) -> Strings:
        strings = cls(texts)
        strings.source = source
        return strings


class Channel:
    """One animated value, made by `Animator.channel`. It has at most one playback as its owner, and outlives it."""

    __slots__ = ("_animator", "_choices", "_era", "_number")

    def __init__(
        self, animator: Animator, handle: int, choices: Sequence[bool | str] | None = None, era: int | None = None
    ) -> None:
        self._animator = animator
        self._number = handle
        self._era = animator._identities.era_of(handle) if era is None else era
        self._choices = choices

    @property
    def value(self) -> Any:
        """A float, or for a discrete track a bool or a str. Setting it cancels the channel's owner."""
        return self._decode(self._animator._engine.value(self._handle))

    @value.setter
    def value(self, value: Any) -> None:
        self._animator._catch_up()
        self._animator._engine.set_value(self._handle, self._encode(value))
        self._animator._settle()

    @property
    def velocity(self) -> float:
        """How fast the value is changing, in units per second of its owner's clock."""
        return self._animator._engine.velocity(self._handle)

    @property
    def final_value(self) -> Any:
        """Where finishing its owner would leave the channel, or its value if it has none."""
        return self._decode(self._animator._engine.final_value(self._handle))

    @property
    def owner(self) -> Playback | None:
        """The playback that drives the channel."""
        handle = self._animator._engine.owner(self._handle)
        return None if handle is None else self._animator._registry.playback(handle)

    def value_ahead(self, seconds: float) -> Any:
        """Its value up to a second from now, to draw between two frames of a simulation. Nothing changes.

        It follows the playback that owns the channel now, and knows nothing of what will start meanwhile.
        """
        return self._decode(self._animator._engine.value_ahead(self._handle, seconds))

    def set_limits(self, minimum: float, maximum: float) -> None:
        """Keeps what is read of the channel, and an attribute that is bound to it, in a range. The motion goes on beyond."""
        self._animator._engine.set_limits(self._handle, minimum, maximum)
        self._animator._settle()

    def set_resolution(self, resolution: float) -> None:
        """Says how fine a change matters: one of `value / resolution`, rounded with halves going up.

        `changed` reports no other, `next_wake` waits for the next, and a spring ends with its last.
        """
        self._animator._engine.set_resolution(self._handle, resolution)

    def remove(self) -> None:
        """Frees the channel, and cancels the playbacks that own it or are waiting to."""
        self._animator._catch_up()
        self._animator._engine.remove_channel(self._handle)
        self._animator._host.variables.pop(Engine.channel_index(self._handle), None)
        self._animator._settle()

    def bind(self, target: object, attribute: str) -> None:
        """Ties the channel to an attribute, whose value it takes, and which it writes whenever it changes.

        If anyone else writes the attribute, that value wins and the channel's owner is cancelled. A property is
        called from within the animator, and must not use it.
        """
        found = self._encode(getattr(target, attribute))
        animator, index = self._animator, Engine.channel_index(self._handle)
        variables = animator._host.variables
        previous, variables[index] = variables.get(index), (self, target, attribute)
        try:
            animator._engine.bind(self._handle, index)
        except Error as cause:
            del variables[index]
            variables.update({index: previous} if previous else {})
            raise Error(f"cannot bind {attribute!r}, which is {found!r}: {cause}") from None
        animator._settle()

    def unbind(self) -> None:
        """Unties the channel from its attribute, if it has one."""
        self._animator._engine.unbind(self._handle)
        self._animator._host.variables.pop(Engine.channel_index(self._handle), None)

    @property
    def _handle(self) -> int:
        self._check()
        return self._number

    def _check(self) -> None:
        """After a restore, the core may give the handle to another."""
        if self._animator._identities.era_of(self._number) != self._era:
            raise Error("the channel has been removed, or was made after a snapshot that has been restored")

    @property
    def _texts(self) -> Sequence[bool | str]:
        """The animator knows the latest, as a bank may have been replaced."""
        if not self._choices or self._choices == BOOLEANS:
            return ()
        return self._animator._choices.get(Engine.channel_index(self._number)) or self._choices

    def _decode(self, number: float) -> float | bool | str:
        if self._choices is None:
            return number
        if self._choices == BOOLEANS:
            return number != 0
        return self._texts[int(number)] if 0 <= number < len(self._texts) else number

    def _encode(self, value: Any) -> float:
        if not isinstance(value, str):
            return float(value)
        if value not in self._texts:
            raise Error(f"the channel cannot hold the text {value!r}")
        return self._texts.index(value)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Channel)
            and self._animator is other._animator
            and (self._number, self._era) == (other._number, other._era)
        )

    def __hash__(self) -> int:
        return hash(self._number)

    def __reduce__(self) -> tuple[Any, ...]:
        return Channel, (self._animator, self._number, self._choices, self._era)

    def __repr__(self) -> str:
        try:
            shown = f"= {self.value!r}"
        except Error:
            shown = "removed"
        return f"<Channel {Engine.channel_index(self._number)} {shown}>"


class Slot:
    """Stands in a recipe for the channel at this index of `play(..., slots=)`, so one recipe serves many targets."""

    __slots__ = ("_handle",)

    def __init__(self, index: int) -> None:
        self._handle = Engine.slot(index)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Slot) and self._handle == other._handle

    def __hash__(self) -> int:
        return hash(self._handle)

    def __repr__(self) -> str:
        return f"Slot({Engine.channel_index(self._handle)})"


class Vector:
    """Channels, or slots, that move together. Its values are tuples, and `numpy.asarray` takes it too."""

    __slots__ = ("_checked", "_parts")
    _style = "plain"
    _widths = range(1, 1 << 32)

    def __init__(self, channels: Iterable[Channel | Slot]) -> None:
        self._parts = tuple(channels)
        # The animator that all of them were found to belong to, in which of its eras, and their handles.
        self._checked: tuple[Animator, int, list[int]] | None = None
        self._check_width(len(self._parts))
        if not all(isinstance(part, Channel | Slot) for part in self._parts):
            raise TypeError(f"a {type(self).__name__} is made of channels or slots")

    @property
    def value(self) -> tuple[float, ...]:
        """The channels' values. Setting it cancels their owners."""
        return tuple(channel.value for channel in self)

    @value.setter
    def value(self, values: Iterable[float] | str) -> None:
        self[0]._animator.set_values(self, spread(self, values))

    @property
    def velocity(self) -> tuple[float, ...]:
        """The channels' velocities."""
        return tuple(channel.velocity for channel in self)

    @property
    def final_value(self) -> tuple[float, ...]:
        """The channels' final values."""
        return tuple(channel.final_value for channel in self)

    def value_ahead(self, seconds: float) -> tuple[float, ...]:
        """`Channel.value_ahead` of each."""
        return tuple(channel.value_ahead(seconds) for channel in self)

    def remove(self) -> None:
        """Removes the channels."""
        for channel in self:
            channel.remove()

    @classmethod
    def _check_width(cls, width: int) -> None:
        if width not in cls._widths:
            raise Error(f"a {cls.__name__} cannot have {width} components")

    def _handles_in(self, animator: Animator) -> list[int]:
        era = animator._identities.era
        if not self._checked or self._checked[:2] != (animator, era):
            self._checked = animator, era, [animator._handle_of(part) for part in self._parts]
        return self._checked[2]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("the values of channels can only be copied")
        return np.asarray(self[0]._animator.values(self), dtype)

    def __len__(self) -> int:
        return len(self._parts)

    def __getitem__(self, index: int) -> Channel:
        part = self._parts[index]
        if isinstance(part, Slot):
            raise Error("a slot is no channel, and has no value")
        return part

    def __iter__(self) -> Iterator[Channel]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        more = f" and {len(self) - _SHOWN} more" if len(self) > _SHOWN else ""
        return f"{type(self).__name__}({list(self._parts[:_SHOWN])}{more})"


class Color(Vector):
    """Red, green, blue and perhaps alpha, from 0 to 1. Recipes clamp its overshoot. Its values may be texts, as `"lime"`."""

    __slots__ = ()
    _style = "color"
    _widths = range(3, 5)

    @property
    def rgb565(self) -> int:
        """The colour in 16 bits."""
        return math.rgb565(self.value, scalar=self._scalar)

    @property
    def rgb888(self) -> tuple[int, int, int]:
        """The colour as three bytes."""
        return math.rgb888(self.value, scalar=self._scalar)

    @property
    def _scalar(self) -> Scalar:
        return self[0]._animator.scalar


class Rotation(Vector):
    """A unit quaternion (x, y, z, w). Recipes turn it along the shorter arc."""

    __slots__ = ()
    _style = "rotation"
    _widths = range(4, 5)


Target = Channel | Slot | Vector | tuple[Channel | Slot, ...]


def parts_of(target: Target) -> tuple[Channel | Slot, ...]:
    if isinstance(target, Channel | Slot):
        return (target,)
    if isinstance(target, Vector):
        return target._parts
    if isinstance(target, tuple):
        return Vector(target)._parts
    raise TypeError(f"expected a channel, a slot, a vector or a tuple of channels, got {target!r}")


def color_of(text: str, width: int | None = None) -> tuple[float, ...]:
    """The components of a colour that is given as text: by default three, or four if it is not opaque."""
    *rgb, alpha = color = math.parse_color(text)
    if width == 3 and alpha != 1:
        raise Error(f"the colour {text!r} is not opaque, and there is no channel for its alpha")
    return color if width == 4 or alpha != 1 else tuple(rgb)


def spread(target: Target, value: Any) -> list[float]:
    """A number for each part of `target`. One number serves them all."""
    parts = parts_of(target)
    if isinstance(target, Color) and isinstance(value, str):
        value = color_of(value, len(parts))
    is_many = isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0
    values = list(value) if is_many else [value] * len(parts)
    if len(values) != len(parts):
        raise Error(f"{len(values)} values were given for {len(parts)} channels")
    pairs = zip(parts, values, strict=True)
    return [part._encode(each) if isinstance(part, Channel) else float(each) for part, each in pairs]
