"""What the importers of timed clips have in common."""

from __future__ import annotations

from collections.abc import Iterable

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.rigs import Rig
from tweenlet._native import LONGEST

from .place import Place

MAX_NAME = 1000
LARGEST = 2.0**40

_LIMITS = {
    "tracks": (50_000, "clips and tracks"),
    "keys": (500_000, "keys"),
    "numbers": (4_000_000, "numbers in its keys"),
    "cells": (4_000_000, "cells"),
    "objects": (500_000, "objects in its layers"),
    "markers": (10_000, "markers"),
    "curves": (10_000, "curved paths between keys"),
}


class Allowance:
    """Counts what a file holds before any of it is built, so that too much is refused quickly."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._taken = dict.fromkeys(_LIMITS, 0)

    def take(self, **counts: int) -> None:
        for name, count in counts.items():
            self._taken[name] += count
            most, what = _LIMITS[name]
            if self._taken[name] > most:
                raise self._place.error(f"the file has more than {most:,} {what}")


class Names:
    """Hands out each name once. One that is taken gets `#2`, `#3` and so on."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def claim(self, wanted: str, place: Place) -> str:
        name = check_name(wanted, place)
        while name in self._counts:
            self._counts[wanted] += 1
            name = f"{wanted}#{self._counts[wanted]}"
        self._counts[name] = 1
        return name


def check_name(name: str, place: Place) -> str:
    if len(name) > MAX_NAME:
        raise place.error(f"the name {name[:20]!r}... is longer than {MAX_NAME} characters")
    return name


def check_time(seconds: float, place: Place) -> float:
    if not 0 <= seconds <= LONGEST:
        raise place.error(f"a time must be from 0 to {LONGEST:.0f} seconds, got {seconds:.10g}")
    return seconds


def baked(clips: Iterable[Clip], rigs: Iterable[Rig] = ()) -> Bank:
    """A bank that is known to bake, so that what the writer refuses is an error of loading."""
    bank = Bank(clips, rigs=rigs)
    bank.to_bytes()
    return bank
