"""What the importers of timed clips have in common."""

from __future__ import annotations

from collections.abc import Iterable

from .._clips import Bank, Clip
from .._native import LONGEST
from .place import Place

MAX_TRACKS = 50_000
MAX_KEYS = 500_000
MAX_NUMBERS = 4_000_000
MAX_NAME = 1000
MAX_WIDTH = 255
LARGEST = 2.0**40


class Allowance:
    """Counts what a file holds before any of it is built, so that too much is refused quickly."""

    def __init__(self, place: Place) -> None:
        self._place = place
        self._tracks = self._keys = self._numbers = 0

    def take(self, *, tracks: int = 1, keys: int = 0, numbers: int = 0) -> None:
        self._tracks += tracks
        self._keys += keys
        self._numbers += numbers
        for count, most, what in (
            (self._tracks, MAX_TRACKS, "clips and tracks"),
            (self._keys, MAX_KEYS, "keys"),
            (self._numbers, MAX_NUMBERS, "numbers in its keys"),
        ):
            if count > most:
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


def baked(clips: Iterable[Clip]) -> Bank:
    """A bank that is known to bake, so that what the writer refuses is an error of loading."""
    bank = Bank(clips)
    bank.to_bytes()
    return bank
