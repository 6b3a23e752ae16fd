"""The keys that tracks are made of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Literal

from .data import Data

Scalar = Literal["f32", "q16"]
Value = float | bool | str | tuple[float, ...]
ValueKind = Literal["number", "vector", "color", "rotation", "bool", "string"]
Direction = Literal["forward", "reverse", "ping_pong", "ping_pong_reverse"]
Mode = Literal["smooth", "linear", "discrete", "bounce_bottom", "bounce_top"]


@dataclass(frozen=True)
class Hermite(Data):
    """A cubic with tangents at this key and the next, one of each for each component.

    A tangent is the slope times the time between the keys.
    """

    leave: Sequence[float]
    arrive: Sequence[float]

    def __post_init__(self) -> None:
        object.__setattr__(self, "leave", tuple(self.leave))
        object.__setattr__(self, "arrive", tuple(self.arrive))


@dataclass(frozen=True)
class Bezier(Data):
    """A cubic Bézier in time and value, with `(time, value, time, value)` of its two handles for each component.

    The times are shares of the time between the keys, from 0 to 1.
    """

    handles: Sequence[Sequence[float]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "handles", tuple(map(tuple, self.handles)))


@dataclass(frozen=True)
class Key(Data):
    """A key of a timed track, at a time in seconds.

    `ease` is how the value moves *on to the next* key: an easing's name, `"hold"`, a `Hermite` or a `Bezier`.
    Booleans and strings are always held.
    """

    time: float
    value: Value
    _: KW_ONLY
    ease: str | Hermite | Bezier = "linear"

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", _frozen(self.value))
        if not isinstance(self.ease, str | Hermite | Bezier):
            raise TypeError(f"a key's ease is a name, a Hermite or a Bezier, as a bank cannot hold {self.ease!r}")


@dataclass(frozen=True)
class Action(Data):
    """A call that a physics key makes as it arrives. It becomes an event.

    A playback also obeys `this.stop`, `this.play`, `this.resetTimeline`, `this.gotoLabel`, `this.gotoRandomLabel` and
    `this.gotoLabelIf`.
    """

    name: str
    arguments: Sequence[float | bool | str] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "arguments", tuple(self.arguments))


@dataclass(frozen=True, repr=False)
class PhysicsKey(Data):
    """A key of a physics track, at a time in steps, 60 to the second.

    Attributes:
        mode: How the value moves *towards* this key. Booleans and strings are always discrete.
        gravity: For a bounce, what the velocity gains on each step.
        rebound: For a bounce, what the velocity is multiplied by on contact: -0.4, say.
        jump: What the track's clock is set to on leaving, to loop or skip.
        speed: The velocity on leaving, in units per step.
        shift: On leaving, the clock moves by a random number of steps from 0 to this. Negative ones delay.
        action: The call to make on leaving.
    """

    time: int
    value: Value
    _: KW_ONLY
    mode: Mode = "smooth"
    gravity: float | None = None
    rebound: float | None = None
    jump: int | None = None
    speed: float | None = None
    shift: int | None = None
    action: Action | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", _frozen(self.value))
        if not isinstance(self.action, Action | None):
            raise TypeError(f"a key's action is an Action, such as Action('this.stop'), got {self.action!r}")

    def __repr__(self) -> str:
        given = (each.name for each in fields(self) if each.kw_only and getattr(self, each.name) != each.default)
        options = "".join(f", {name}={getattr(self, name)!r}" for name in given)
        return f"PhysicsKey({self.time!r}, {self.value!r}{options})"


def _frozen(value: object) -> object:
    """Makes numpy's values plain ones, and lists tuples."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, int | float | str | list | tuple):
        raise TypeError(f"a key's value is a number, a bool, a text or a tuple of numbers, got {value!r}")
    return tuple(value) if isinstance(value, list) else value


def stepped(key: Key | PhysicsKey) -> Key | PhysicsKey:
    """The key of a bool or a string, whose default is to step."""
    if isinstance(key, Key):
        return replace(key, ease="hold") if key.ease == "linear" else key
    return replace(key, mode="discrete") if key.mode == "smooth" else key


def kind_of(value: Value) -> ValueKind:
    if isinstance(value, bool):
        return "bool"
    if isinstance(value, str):
        return "string"
    return "vector" if isinstance(value, tuple) else "number"


def to_numbers(value: Value, string_indices: dict[str, int]) -> Sequence[float]:
    if isinstance(value, str):
        return (string_indices[value],)
    return value if isinstance(value, tuple) else (value,)


def from_numbers(numbers: Sequence[float], kind: ValueKind, strings: Sequence[str]) -> Value:
    if kind == "string":
        return strings[int(numbers[0])]
    if kind == "bool":
        return numbers[0] != 0
    return numbers[0] if kind == "number" else tuple(numbers)
