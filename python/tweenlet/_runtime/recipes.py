"""The functions that make recipes. Times are in seconds; `Recipe` describes the options that they share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from tweenlet import _native
from tweenlet._model.math import parsed_easing
from tweenlet._native import Error

from .channels import Channel, Slot, Target, Vector, parts_of, spread
from .steps import Easing, Goal, Recipe, Step, StepOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A mapping's key type is invariant, so a plain `Target` would refuse a `dict[Channel, float]`.
_T = TypeVar("_T", bound=Target)
# For each target: its start, its end and its velocity, or None.
_Motions = Mapping[_T, tuple[Any, Any, Any]]


def to(
    values: Mapping[_T, Any],
    duration: float = 0.3,
    *,
    ease: Easing = "linear",
    rounded: bool = False,
    angle: float | None = None,
    **options: Unpack[StepOptions],
) -> Recipe:
    """Moves channels or vectors from where they are to `values`.

    Args:
        ease: An easing's name, or a pure function from 0..1.
        rounded: Whether to give only whole numbers.
        angle: The size of a whole turn, such as 360, to go the short way round.
    """
    motions = {target: (None, _given(end), None) for target, end in values.items()}
    return _recipe(_eased("to", duration, ease), motions, rounded, angle, options)


def from_(
    values: Mapping[_T, Any],
    duration: float = 0.3,
    *,
    ease: Easing = "linear",
    rounded: bool = False,
    angle: float | None = None,
    **options: Unpack[StepOptions],
) -> Recipe:
    """Moves channels from `values` to where they are when the step begins. The options are those of `to`."""
    motions = {target: (_given(start), None, None) for target, start in values.items()}
    return _recipe(_eased("from", duration, ease), motions, rounded, angle, options)


def from_to(
    values: Mapping[_T, tuple[Any, Any]],
    duration: float = 0.3,
    *,
    ease: Easing = "linear",
    rounded: bool = False,
    angle: float | None = None,
    **options: Unpack[StepOptions],
) -> Recipe:
    """Moves each channel between its `(start, end)`. The options are those of `to`."""
    motions = {target: (_given(start), _given(end), None) for target, (start, end) in values.items()}
    return _recipe(_eased("from_to", duration, ease), motions, rounded, angle, options)


def by(
    amounts: Mapping[_T, Any],
    duration: float = 0.3,
    *,
    ease: Easing = "linear",
    rounded: bool = False,
    angle: float | None = None,
    **options: Unpack[StepOptions],
) -> Recipe:
    """Moves channels by `amounts`. The options are those of `to`."""
    motions = {target: (None, _given(amount), None) for target, amount in amounts.items()}
    return _recipe(_eased("by", duration, ease), motions, rounded, angle, options)


def spring(
    values: Mapping[_T, Any],
    *,
    stiffness: float | None = None,
    damping: float | None = None,
    mass: float | None = None,
    duration: float | None = None,
    bounce: float | None = None,
    velocity: float | Mapping[_T, Any] | None = None,
    rounded: bool = False,
    angle: float | None = None,
    **options: Unpack[StepOptions],
) -> Recipe:
    """Springs to `values`, and ends exactly on them.

    Give `stiffness` (170), `damping` (26) and `mass` (1), or else `duration` (0.5), the time of one swing, and
    `bounce` (0), from -1 to 1. `velocity`, in units a second, is by default the one that each channel has.
    """
    if duration is None and bounce is None:
        parameters = [_or(stiffness, 170), _or(damping, 26), _or(mass, 1)]
    elif stiffness is None and damping is None and mass is None:
        parameters = [_native.ticks(_or(duration, 0.5), "duration"), _or(bounce, 0)]
    else:
        raise Error("a spring takes stiffness, damping and mass, or duration and bounce, but not both")
    return _recipe(Step("to", throw=("spring", parameters)), _thrown(values, velocity), rounded, angle, options)


def fling(
    velocities: Mapping[_T, Any], *, friction: float = 2, rounded: bool = False, **options: Unpack[StepOptions]
) -> Recipe:
    """Coasts to a stop from `velocities`, in units a second, which decay by e^(-friction * t).

    A velocity of None means the one that the channel has.
    """
    motions = {target: (None, 0, velocity) for target, velocity in velocities.items()}
    return _recipe(Step("by", throw=("fling", [friction])), motions, rounded, None, options)


def bounce(
    values: Mapping[_T, Any],
    *,
    gravity: float,
    restitution: float = 0.5,
    velocity: float | Mapping[_T, Any] | None = None,
    rounded: bool = False,
    **options: Unpack[StepOptions],
) -> Recipe:
    """Falls to `values` under `gravity`, in units a second squared, and keeps `restitution` of its speed each time."""
    step = Step("to", throw=("bounce", [gravity, restitution]))
    return _recipe(step, _thrown(values, velocity), rounded, None, options)


def move(
    values: Mapping[_T, Any],
    *,
    speed: float,
    acceleration: float,
    jerk: float | None = None,
    velocity: float | Mapping[_T, Any] | None = None,
    rounded: bool = False,
    angle: float | None = None,
    **options: Unpack[StepOptions],
) -> Recipe:
    """Goes to `values` as quickly as a top `speed` and an `acceleration` allow, as a servo must. All arrive together.

    With `jerk` it is an S-curve, whose acceleration changes by at most that much a second. `velocity` is by default the
    one that each channel has.
    """
    limits = [speed, acceleration] if jerk is None else [speed, acceleration, jerk]
    return _recipe(Step("to", throw=("move", limits)), _thrown(values, velocity), rounded, angle, options)


def path(
    position: Target,
    points: Iterable[Sequence[float]],
    duration: float = 0.3,
    *,
    heading: Channel | Slot | None = None,
    ease: Easing = "linear",
    rounded: bool = False,
    **options: Unpack[StepOptions],
) -> Recipe:
    """Moves two channels at even speed along cubic Béziers: a start, and then two handles and an end for each.

    `heading` is given the direction, in radians.
    """
    parts, corners = parts_of(position), [tuple(point) for point in points]
    if len(parts) != 2 or any(len(corner) != 2 for corner in corners):
        raise Error("a path's position and points must each have an x and a y")
    if len(corners) < 4 or len(corners) % 3 != 1:
        raise Error(f"a path needs a start and then three points for each curve, got {len(corners)} points")
    parts += () if heading is None else (heading,)
    goals: list[Goal] = [(part._handle, None, None, None) for part in parts]
    step = _eased("path", duration, ease)._replace(goals=goals, points=corners, style="rounded" if rounded else "plain")
    return Recipe(step, parts, **options)


def wait(duration: float, **options: Unpack[StepOptions]) -> Recipe:
    """Takes time, and moves nothing."""
    return Recipe(Step("wait", ticks=_native.ticks(duration, "duration")), **options)


def cue(name: str | int, *, delay: float = 0) -> Recipe:
    """Takes no time, and raises a `"cue"` event of that name."""
    return Recipe(Step("cue"), name=name, delay=delay)


def sequence(*steps: Recipe, **options: Unpack[StepOptions]) -> Recipe:
    """Plays steps one after another. Time left over from one goes to the next."""
    return Recipe(Step("sequence"), children=steps, **options)


def parallel(*steps: Recipe, **options: Unpack[StepOptions]) -> Recipe:
    """Plays steps together, and lasts as long as the longest. They may share no channel."""
    return stagger(*steps, gap=0, **options)


def stagger(*steps: Recipe, gap: float, **options: Unpack[StepOptions]) -> Recipe:
    """Plays steps in parallel, each starting `gap` seconds after the one before."""
    return Recipe(Step("stagger", ticks=_native.ticks(gap, "gap")), children=steps, **options)


def _or(given: float | None, default: float) -> float:
    return default if given is None else given


def _given(value: Any) -> Any:
    if value is None:
        raise TypeError("expected a number or a sequence of numbers, got None")
    return value


def _eased(body: str, duration: float, ease: Easing) -> Step:
    law = ease if callable(ease) else parsed_easing(ease)
    return Step(body, ticks=_native.ticks(duration, "duration"), ease=law)


def _thrown(values: Mapping[_T, Any], velocity: float | Mapping[_T, Any] | None) -> _Motions[_T]:
    velocities = velocity if isinstance(velocity, Mapping) else dict.fromkeys(values, velocity)
    if not velocities.keys() <= values.keys():
        raise Error("a velocity was given for a channel that the step does not move")
    return {target: (None, _given(end), velocities.get(target)) for target, end in values.items()}


def _recipe(step: Step, motions: _Motions[_T], rounded: bool, angle: float | None, options: StepOptions) -> Recipe:
    """The core's steps have one style each, so colours, rotations and the rest become steps in parallel."""
    if rounded and angle is not None:
        raise Error("a step can be rounded or an angle, but not both")
    plain_style = "rounded" if rounded else "plain" if angle is None else "angle"
    groups: dict[tuple[str, object], list[Goal]] = {}
    for target, motion in motions.items():
        style = target._style if isinstance(target, Vector) and target._style != "plain" else plain_style
        parts = parts_of(target)
        starts, ends, velocities = ([None] * len(parts) if each is None else spread(target, each) for each in motion)
        goals = zip((part._handle for part in parts), starts, ends, velocities, strict=True)
        groups.setdefault((style, target if style == "rotation" else None), []).extend(goals)

    if groups and plain_style != "plain" and (plain_style, None) not in groups:
        raise Error(f"{plain_style}= is for numbers and vectors, and the step moves only colours or rotations")
    moved = [part for target in motions for part in parts_of(target)]
    steps = [step._replace(goals=goals, style=style, turn=angle or 0) for (style, _), goals in groups.items()]
    if len(steps) > 1:
        return Recipe(Step("stagger"), moved, [Recipe(each) for each in steps], **options)
    return Recipe(steps[0] if steps else step, moved, **options)
