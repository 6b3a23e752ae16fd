"""The limits on what any one file may hold."""

from __future__ import annotations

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


def check_name(name: str, place: Place) -> str:
    if len(name) > MAX_NAME:
        raise place.error(f"the name {name[:20]!r}... is longer than {MAX_NAME} characters")
    return name


def check_time(seconds: float, place: Place) -> float:
    if not 0 <= seconds <= LONGEST:
        raise place.error(f"a time must be from 0 to {LONGEST:.0f} seconds, got {seconds:.10g}")
    return seconds
