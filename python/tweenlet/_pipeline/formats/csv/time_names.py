"""What the name of a CSV column says about time."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

SECONDS_IN = {
    "s": Fraction(1),
    "ms": Fraction(1, 10**3),
    "us": Fraction(1, 10**6),
    "ns": Fraction(1, 10**9),
    "min": Fraction(60),
    "h": Fraction(3600),
    "days": Fraction(86_400),
}

_SPELLINGS = {
    "s": "s|secs?|seconds?|sek|sekunden?|secondes|segundos|с|秒",
    "ms": "ms|msecs?|milli[a-z]*|мс",
    "us": "us|usecs?|\N{GREEK SMALL LETTER MU}s(?:ec)?|micro[a-z]*",
    "ns": "ns|nsecs?|nano[a-z]*",
    "min": "mins?|minutes?",
    "h": "h|hrs?|hours?",
    "days": "d|days?",
    "frames": "frames?|samples?",
}
UNITS = tuple(_SPELLINGS)


class Rank(IntEnum):
    """The likeliest to be the table's time come first."""

    TIME = 0
    LETTER = 1
    QUALIFIED = 2
    UNIT = 3
    FRAME = 4
    COUNTER = 5


_ANY = "|".join(_SPELLINGS.values())
_SHORT = "|".join(_SPELLINGS[unit] for unit in ("s", "ms", "us", "ns", "frames"))
_TIME = "time ?stamps?|times?|zeit|zeitstempel|temps|tiempo|tijd|tid|czas|čas|aika|zaman|время|时间|時間|時刻|시간"
_WHOSE = (
    "elapsed|rel|relative|abs|absolute|sample|sys|system|unix|epoch|utc|gps|host|pc|device|sensor|log|logging|real|game"
    "|sim|simulation|experiment|recording|local|boot|current|run|wall|ros"
)
_CLOCK = (
    rf"(?:(?:{_WHOSE}) ?)+time(?: ?stamp)?|time(?: ?stamp)? ?(?:{_WHOSE}|since [a-z0-9]+)|elapsed|up ?time|epoch?|unix"
    r"|date ?time|time ?code|smpte|clock|uhrzeit|(?:field )?(?:header )?stamp|sample ?time ?fine"
)
# The group, if any, is the unit.
_NAMES = (
    (Rank.TIME, re.compile(rf"(?:{_TIME}) ?(?:in )?({_ANY})?")),
    (Rank.LETTER, re.compile(rf"ts|(?:t|ts) ?(?:in )?({_SHORT})?")),
    (Rank.QUALIFIED, re.compile(rf"(?:{_CLOCK}) ?(?:in )?({_ANY})?")),
    (Rank.QUALIFIED, re.compile(rf"({_SHORT}) ?(?:elapsed|since [a-z0-9]+)")),
    (Rank.UNIT, re.compile(r"(secs?|seconds?|ms|msec|(?:milli|micro|nano)(?:s|seconds?))")),
    (Rank.FRAME, re.compile(r"(frame)s? ?(?:number|num|nr|no|index|idx|id|count)?")),
    (
        Rank.COUNTER,
        re.compile(
            r"packet ?counter|sample ?(?:number|no|index|count|counter)?|index|idx|coords|seq|sequence|counter|row"
        ),
    ),
)
_OF_A_RECORDER = re.compile(r"stamp|stempel|^ts\b|^millis$|^micros$|up ?time|epoc|unix|boot|sys|clock|code|fine|packet")
_BRACKETS = re.compile(r"(.*?)[(\[]([^(\[]*)[)\]]")
_NO_UNIT = re.compile(r"\b(?:in|unix|epoch|utc|gmt|since [a-z0-9]+)\b|^-$")
_LONGEST_NAME = 60


@dataclass(frozen=True)
class TimeName:
    """`unit` is as it is spelt. A recorder's clock was running before the recording began."""

    rank: Rank
    unit: str | None
    is_recorders: bool


def time_name(name: str) -> TimeName | None:
    if len(name) > _LONGEST_NAME:
        return None
    name = name.casefold()
    stem, bracketed = (match[1], bare_unit(match[2])) if (match := _BRACKETS.fullmatch(name)) else (name, "")
    stem = " ".join(re.findall(r"[^\W_]+", stem))
    # In Italian and Portuguese, but not in music.
    if stem == "tempo" and unit_of(bracketed):
        stem = "time"
    for rank, pattern in _NAMES:
        if match := pattern.fullmatch(stem):
            # Such as a temperature, `T (°C)`.
            if rank != Rank.TIME and bracketed and not unit_of(bracketed) and ":" not in bracketed:
                return None
            unit = "frames" if rank == Rank.COUNTER else bracketed or match[1]
            return TimeName(rank, unit, bool(_OF_A_RECORDER.search(stem)))
    return None


def unit_at_end(name: str) -> str | None:
    """That of a column of times of any name, such as `Dauer (ms)` or `capture_time_us`."""
    *stem, last = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z][A-Za-z])", " ", name).casefold()) or [""]
    return last if stem and unit_of(last) and (len(last) > 1 or last == "s") else None


def bare_unit(text: str) -> str:
    return _NO_UNIT.sub("", text.casefold().strip("()[]# ")).strip(" ,")


def unit_of(spelling: str) -> str | None:
    return next((unit for unit, spellings in _SPELLINGS.items() if re.fullmatch(spellings, spelling)), None)


def time_columns(names: list[str], wanted: str | None) -> list[int]:
    """The one that is wanted, or all that are named like a time, the likeliest first."""
    if wanted is not None:
        return [names.index(wanted)] if wanted in names else []
    found = ((time.rank, index) for index, name in enumerate(names) if (time := time_name(name)))
    return [index for rank, index in sorted(found) if rank != Rank.COUNTER or index == 0]
