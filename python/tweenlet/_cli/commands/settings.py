"""Flags that give a number to each pattern of track names: `--tolerance 0.1 --tolerance '*.rotation=0.001'`."""

from __future__ import annotations

import argparse
import math
from collections.abc import Iterable
from typing import TypeVar

from tweenlet._model.clips import Clip
from tweenlet._model.patterns import LENGTHS, require_matches

_Value = TypeVar("_Value")


def add_setting(group: argparse._ActionsContainer, flag: str, help: str) -> None:
    group.add_argument(flag, action="append", default=[], type=_setting, metavar="[PATTERN=]NUMBER", help=help)


def by_pattern(settings: list[tuple[str, _Value]]) -> dict[str, _Value]:
    """The first pattern that matches counts, so a bare number, which is for lengths, goes last wherever it was given."""
    numbers: dict[str, _Value] = {}
    for pattern, number in sorted(settings, key=lambda setting: setting[0] == LENGTHS):
        numbers.setdefault(pattern, number)
    return numbers


def tolerances(settings: list[tuple[str, float]], clips: Iterable[Clip]) -> dict[str, float]:
    """As `by_pattern`, but each pattern must match a track."""
    chosen = by_pattern(settings)
    require_matches(chosen, (track.name for clip in clips for track in clip.tracks), "track")
    return chosen


def _setting(text: str) -> tuple[str, float]:
    pattern, _, number = text.rpartition("=")
    try:
        if math.isfinite(float(number)):
            return pattern or LENGTHS, float(number)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"expected a number such as 0.5, or a pattern and one such as 'x=0.5', got {text!r}"
    )
