"""What a recipe is made of, in the form that the native module reads."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypedDict

from tweenlet import _native
from tweenlet._native import Error

from .channels import Channel, Slot

EasingFunction = Callable[[float], float]
Easing = str | EasingFunction
Timing = tuple[int, int | None, bool]
# A channel's handle, a start, an end and a velocity.
Goal = tuple[int, float | None, float | None, float | None]

MAX_REPEAT = 65_535
# The tags from here on stand for texts.
_FIRST_TEXT_TAG = 1 << 31


class StepOptions(TypedDict, total=False):
    """What any step takes. `Recipe` describes them."""

    delay: float
    repeat: float
    yoyo: bool
    name: str | int | None
    hold_start: bool


class Step(NamedTuple):
    body: str
    goals: Sequence[Goal] = ()
    steps: Sequence[Step] = ()
    points: Sequence[Sequence[float]] = ()
    ticks: int | None = None
    ease: Easing | int | None = None
    throw: tuple[str, Sequence[float]] | None = None
    style: str = "plain"
    turn: float = 0
    timing: Timing = (0, 0, False)
    tag: int | None = None
    hold_start: bool = False


class Recipe:
    """An immutable, reusable motion for `Animator.play`, made by `to`, `spring`, `sequence` and their kin.

    All of those take these options:
        delay: Seconds to wait before the first pass.
        repeat: How many *extra* passes to play, or `math.inf`.
        yoyo: Whether every second pass runs backwards.
        name: A text or a number. If given, each pass ends with a `"step_ended"` event of that name.
        hold_start: Whether it shows its first values while it waits for its turn, as the items of a staggered fade-in
            should. If an earlier step moves its channels, that is only during its own delay.
    """

    __slots__ = ("_channels", "_functions", "_names", "_step")

    def __init__(
        self,
        step: Step,
        parts: Iterable[Channel | Slot] = (),
        children: Sequence[Recipe] = (),
        *,
        delay: float = 0,
        repeat: float = 0,
        yoyo: bool = False,
        name: str | int | None = None,
        hold_start: bool = False,
    ) -> None:
        tag = None if name is None else tag_of(name)
        self._channels = {part for part in parts if isinstance(part, Channel)}
        self._functions: dict[int, EasingFunction] = {id(step.ease): step.ease} if callable(step.ease) else {}
        self._names: set[tuple[int, str]] = {(tag_of(name), name)} if isinstance(name, str) else set()
        for child in children:
            if not isinstance(child, Recipe):
                raise TypeError(f"expected a recipe, got {child!r}")
            self._channels |= child._channels
            self._functions |= child._functions
            self._names |= child._names
        if children or delay or repeat or yoyo or hold_start or tag is not None:
            steps = tuple(child._step for child in children)
            step = step._replace(steps=steps, timing=timing(delay, repeat, yoyo), tag=tag, hold_start=bool(hold_start))
        self._step: Step = step

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for name, value in state[1].items():
            setattr(self, name, value)
        self._functions = {id(function): function for function in self._functions.values()}

    def __repr__(self) -> str:
        step = self._step
        kind = "parallel" if step.body == "stagger" and not step.ticks else step.body
        size = f" of {len(step.steps)} steps" if step.steps else f" on {len(step.goals)} channels" if step.goals else ""
        return f"<Recipe: {step.throw[0] if step.throw else kind}{size}>"


def timing(delay: float, repeat: float, yoyo: bool) -> Timing:
    if repeat != math.inf and not (0 <= repeat <= MAX_REPEAT and repeat == int(repeat)):
        raise Error(f"repeat must be a whole number from 0 to {MAX_REPEAT}, or math.inf, got {repeat!r}")
    return _native.ticks(delay, "delay"), None if repeat == math.inf else int(repeat), bool(yoyo)


def tag_of(name: str | int) -> int:
    """A text's tag depends on the text alone, so checksums agree whatever was played before."""
    if isinstance(name, str):
        return zlib.crc32(name.encode()) | _FIRST_TEXT_TAG
    if not 0 <= name < _FIRST_TEXT_TAG:
        raise Error(f"a number that names a step must be from 0 to 2**31 - 1, got {name}")
    return name
