"""The options of playing a recipe or a clip."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from tweenlet import _native
from tweenlet._native import Error

from .channels import Target
from .clock import Clock
from .playback import Playback
from .steps import timing

if TYPE_CHECKING:
    from .animator import Animator

Policy = Literal["replace", "take_over", "reject"]


class PlayOptions(TypedDict, total=False):
    """`Animator.play` describes them."""

    delay: float
    repeat: float | None
    yoyo: bool
    speed: float
    reversed: bool
    paused: bool | None
    after: Playback | Iterable[Playback]
    with_: Playback | None
    policy: Policy
    priority: int
    keep: bool
    slots: Iterable[Target]
    fade: float
    fade_ease: str
    hold_start: bool
    in_phase: bool


def play_options(
    animator: Animator,
    clock: Clock | None = None,
    /,
    *,
    delay: float = 0,
    repeat: float | None = None,
    yoyo: bool = False,
    speed: float = 1,
    reversed: bool = False,
    paused: bool | None = None,
    after: Playback | Iterable[Playback] = (),
    with_: Playback | None = None,
    policy: Policy | None = None,
    priority: int = 0,
    keep: bool = False,
    slots: Iterable[Target] = (),
    fade: float = 0,
    fade_ease: str = "linear",
    hold_start: bool = False,
    in_phase: bool = False,
) -> dict[str, object]:
    """The options as the native module takes them, for a motion that starts now."""
    animator._catch_up()
    leaders = [after] if isinstance(after, Playback) else list(after)
    return {
        "timing": timing(delay, repeat or 0, yoyo),
        "repeats_as_authored": repeat is None,
        "speed": speed,
        "reverse": bool(reversed),
        "paused": None if paused is None else bool(paused),
        "clock": animator._own(clock)._handle if clock else None,
        "after": _unended(animator, leaders) if leaders else (),
        "with": next(iter(_unended(animator, [with_])), None) if with_ else None,
        "policy": policy,
        "priority": priority,
        "keep": bool(keep),
        "hold_start": bool(hold_start),
        "in_phase": bool(in_phase),
        "slots": animator._handles(slots),
        "fade": (_native.ticks(fade, "fade"), fade_ease) if fade or fade_ease != "linear" else None,
    }


def _unended(animator: Animator, leaders: Sequence[Playback]) -> list[int]:
    """The core forgets what has ended, and there is no need to wait for what has completed."""
    if any(animator._own(leader).state == "cancelled" for leader in leaders):
        raise Error("cannot follow a playback that has been cancelled")
    return [leader._handle for leader in leaders if leader.state != "completed"]
