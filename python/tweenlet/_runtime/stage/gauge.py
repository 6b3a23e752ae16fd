"""Gauges."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Literal, TypedDict

from tweenlet._native import Engine

from ..channels import Slot
from ..playback import Playback
from ..recipes import to
from ..steps import Easing, Recipe
from .part import Part

if TYPE_CHECKING:
    from typing_extensions import Unpack

Side = Literal["logical", "displayed"]


class GaugeOptions(TypedDict, total=False):
    """`Stage.gauge` describes them."""

    step: float
    trail: float
    trail_ease: str
    read_only: bool


def gauge_options(
    minimum: float,
    maximum: float,
    *,
    step: float = 0,
    trail: float = 0,
    trail_ease: str = "linear",
    read_only: bool = False,
) -> tuple[float, float, float, float, str, bool]:
    """The options as the native module takes them."""
    return minimum, maximum, step, trail, trail_ease, bool(read_only)


class Gauge(Part):
    """A slider or a health bar: a logical value, and a displayed one that follows it. See `Stage.gauge`.

    Any write, any input, new options, and hiding or disabling its node all cancel its tween.
    """

    __slots__ = ()
    _kind = "gauge"
    _event_kinds = ("gauge_changed", "gauge_committed")

    @property
    def value(self) -> float:
        """The logical value, which is snapped and clamped."""
        return self._ask(Engine.gauge_value, "logical")

    @value.setter
    def value(self, value: float) -> None:
        self._call(Engine.set_gauge, "logical", value)

    @property
    def displayed(self) -> float:
        """What the bar shows, which is clamped only. It changes with no events."""
        return self._ask(Engine.gauge_value, "displayed")

    @displayed.setter
    def displayed(self, value: float) -> None:
        self._call(Engine.set_gauge, "displayed", value)

    def tween(
        self, value: float, duration: float = 0.3, *, ease: Easing = "linear", side: Side = "logical"
    ) -> Playback:
        """Moves one of its values, in place of a tween of either."""
        return self.play(to({Slot(0): value}, duration, ease=ease), side=side)

    def play(self, recipe: Recipe, *, side: Side = "logical") -> Playback:
        """Plays any recipe in which `Slot(0)` stands for that value, in place of a tween of either."""
        self._animator._catch_up()
        play = partial(self._animator._engine.play_gauge, self._held_handle(), side)
        playback = self._animator._play_recipe(recipe, None, play)
        self._animator._settle()
        return playback

    def press(self) -> None:
        """Says that a pointer has gone down on it. Input raises `Error` if it is read-only, or its node takes none."""
        self._call(Engine.press_gauge)

    def move(self, value: float) -> None:
        """Gives it a value from a drag or a key."""
        self._call(Engine.move_gauge, value)

    def release(self) -> None:
        """Says that the user has finished, which raises `"gauge_committed"`."""
        self._call(Engine.release_gauge)

    def set_options(self, minimum: float, maximum: float, **options: Unpack[GaugeOptions]) -> None:
        """Replaces its range and all of the options of `Stage.gauge`, and snaps both values afresh."""
        self._call(Engine.set_gauge_options, gauge_options(minimum, maximum, **options))

    def _summary(self) -> str:
        return f"= {self.value:g}, showing {self.displayed:g}"
