"""What the importers of sprites have in common: the user's settings for each clip, and making the clip."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple

from tweenlet._model.clips import TimedClip
from tweenlet._model.limits import MAX_FRAMES, too_many
from tweenlet._model.patterns import matches
from tweenlet._native import Error

from .place import Place
from .source import Option, Source

FRAME_TIME = 0.1
# Leaves room among a bank's texts for the names of sheets.
MAX_IMAGES = 32_000


class Frame(NamedTuple):
    image: str
    seconds: float | None = None


def yes_or_no(text: str) -> bool:
    answers = {"yes": True, "true": True, "no": False, "false": False}
    if text.lower() not in answers:
        raise ValueError(text)
    return answers[text.lower()]


LOOPS = Option(
    "loops",
    "whether these clips of sprites, glTF, CSV or Lottie loop; with no pattern, all",
    yes_or_no,
    by_pattern="yes|no",
)
OPTIONS = (
    Option(
        "frame_time",
        "seconds that each frame of these sprite clips shows; with no pattern, frames that have no time (default: 0.1)",
        float,
        by_pattern="SECONDS",
    ),
    LOOPS,
    Option("priority", "these sprite clips' rank in a sprite's queue; with no pattern, all", int, by_pattern="NUMBER"),
)
_VALID: dict[str, tuple[str, Callable[[object], bool]]] = {
    "frame_time": ("above 0", lambda value: isinstance(value, Real) and 0 < float(value) < math.inf),
    "loops": ("true or false", lambda value: isinstance(value, bool)),
    "priority": (
        "a whole number from -32768 to 32767",
        lambda value: isinstance(value, Integral) and -(1 << 15) <= int(value) < 1 << 15,
    ),
}


class Settings:
    """The options above. Each is a value, or values by patterns of clips' names, where `""` stands for no pattern."""

    def __init__(self, source: Source, **options: object) -> None:
        self._source = source
        self._values = {name: dict(each) if isinstance(each, Mapping) else {"": each} for name, each in options.items()}
        for name, values in self._values.items():
            expected, is_valid = _VALID[name]
            for value in values.values():
                if not is_valid(value):
                    raise Error(f"{name} must be {expected}, got {value!r}")

    def loops(self, clip: str, otherwise: bool) -> bool:
        return bool(self._value("loops", clip, otherwise))

    def frame_time(self, clip: str) -> float | None:
        """The time that a pattern gives to all the clip's frames."""
        chosen = self._by_pattern("frame_time", clip)
        return None if chosen is None else float(chosen)

    def clip(self, name: str, frames: Sequence[Frame], place: Place, *, loops: bool = True) -> TimedClip:
        chosen, otherwise = self.frame_time(name), float(self._value("frame_time", name, FRAME_TIME))
        times = [chosen or frame.seconds or otherwise for frame in frames]
        options: dict[str, Any] = {"loops": self.loops(name, loops), "priority": int(self._value("priority", name, 0))}
        with place.blamed():
            return place.mark(TimedClip.from_frames(name, [frame.image for frame in frames], times, **options))

    def _value(self, option: str, clip: str, otherwise: object) -> Any:
        chosen = self._by_pattern(option, clip)
        return self._values.get(option, {}).get("", otherwise) if chosen is None else chosen

    def _by_pattern(self, option: str, clip: str) -> Any:
        self._source.settable[clip] = None
        values = self._values.get(option, {})
        return next((value for pattern, value in values.items() if pattern and matches(clip, pattern)), None)


def check_count(images: int, place: Place) -> None:
    if images > MAX_IMAGES:
        raise place.error(too_many(images, "frames", MAX_IMAGES))


def check_length(frames: int, place: Place) -> None:
    if frames > MAX_FRAMES:
        raise place.error(too_many(frames, "frames", MAX_FRAMES))
