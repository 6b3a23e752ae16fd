"""Times in CSV cells that are no plain numbers: clocks, dates and timecodes."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Callable, Sequence
from datetime import date

import numpy as np

from ...reduce.probes import Numbers
from ..place import Place

_DATE = r"(?:[0-9]{1,4}[-/. ](?:[0-9]{1,2}|[a-z]{3,9})[-/. ]|[a-z]{3,9} [0-9]{1,2},? )[0-9]{1,4}"
_CLOCK = re.compile(
    rf"(?:(?P<date>{_DATE})(?:(?:t|_|,? +)|$)|(?P<days>[0-9]{{1,5}}) days?,? )?"
    r"(?:(?P<fields>[0-9]{1,4}(?::[0-9]{1,2}){1,2})(?:(?P<mark>[:;])(?P<frames>[0-9]{1,3}))?"
    r"(?P<fraction>[.,][0-9]{1,12})? ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?P<zone>[-+][0-9]{2}(?::?[0-9]{2})?)?)?",
    re.IGNORECASE | re.ASCII,
)
# As where the time also names a file.
_DOTTED = re.compile(r"T([0-9]{2})[.-]([0-9]{2})[.-]")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY = 86_400

_Readings = Sequence[re.Match[str]]


def _read(cell: str) -> re.Match[str] | None:
    return _CLOCK.fullmatch(_DOTTED.sub(r"T\1:\2:", cell))


def has_clock(cell: str) -> bool:
    return (":" in cell or "T" in cell) and (reading := _read(cell)) is not None and bool(reading["fields"])


def is_date(cell: str) -> bool:
    return re.fullmatch(_DATE, cell, re.IGNORECASE | re.ASCII) is not None


def is_timecode(cells: Sequence[str], name: str) -> bool:
    """Whether a fourth field counts frames. Some loggers put milliseconds there."""
    fourths = [match["frames"] for cell in cells if (match := _read(cell)) and match["frames"]]
    return bool(fourths) and ("code" in name.casefold() or max(map(len, fourths)) < 3)


def clock_seconds(cells: Sequence[str], at: Callable[[int], Place], unit: str | None, rate: float | None) -> Numbers:
    """`rate` is a timecode's, and `unit` that of the last field of a clock such as 01:30."""
    readings = []
    for index, cell in enumerate(cells):
        if not (match := _read(cell)) or not (match["fields"] or match["date"]):
            raise at(index).mismatch(cell or None, "the value", f"a time such as {cells[0][:40]}")
        readings.append(match)
    is_short = all(each["fields"] and each["fields"].count(":") == 1 for each in readings)
    if any(each["date"] or each["half"] for each in readings):
        unit = "min"
    elif not is_short or any(each["fraction"] for each in readings):
        unit = "min" if is_short and unit == "min" else "s"
    elif unit not in ("s", "min"):
        raise at(0).error(f"{cells[0]!r} may end in seconds or in minutes; give --time-unit s or --time-unit min")

    seconds: Numbers = np.array([_time_of_day(each, unit, rate, at, index) for index, each in enumerate(readings)])
    if any(each["date"] for each in readings):
        return seconds + _days(readings, at) * _DAY
    # A clock starts again at midnight, after 12 if it has twelve hours, or on the hour if it shows none.
    period: float = 3600 if is_short and unit == "s" else _DAY
    if not any(each["half"] for each in readings) and 12 * 3600 <= seconds.max() < 13 * 3600 and seconds.min() >= 3600:
        period = _DAY // 2
    elif rate and readings[-1]["frames"]:
        period = _frame_number(24 * 60, 0, round(rate), drops=readings[-1]["mark"] == ";") / rate
    seconds += period * np.cumsum(np.diff(seconds, prepend=seconds[0]) < -0.75 * period)
    return seconds


def _time_of_day(reading: re.Match[str], unit: str, rate: float | None, at: Callable[[int], Place], row: int) -> float:
    fields = [int(field) for field in (reading["fields"] or "0:0:0").split(":")]
    fraction = float(f"0.{reading['fraction'][1:]}") if reading["fraction"] else 0
    if len(fields) == 2:
        fields, fraction = ([*fields, 0], fraction * 60) if unit == "min" else ([0, *fields], fraction)
    hours, minutes, seconds = fields
    if half := reading["half"]:
        hours = hours % 12 + 12 * (half.lower() == "pm")
    minutes += 60 * (hours + 24 * int(reading["days"] or 0))
    if zone := (reading["zone"] or "").replace(":", ""):
        minutes -= 60 * int(zone[:3]) + int(zone[0] + (zone[3:] or "0"))
    if not reading["frames"]:
        return 60 * minutes + seconds + fraction
    frames = int(reading["frames"])
    if rate is None:
        return 60 * minutes + seconds + (frames + fraction) / 1000
    # At 29.97 frames a second, a timecode still counts to 30.
    counted = round(rate)
    if frames >= counted:
        raise at(row).error(f"the timecode has frame {frames}, so the --frame-rate must be above {rate:g}")
    return (_frame_number(minutes, seconds, counted, drops=reading["mark"] == ";") + frames + fraction) / rate


def _frame_number(minutes: int, seconds: int, counted: int, *, drops: bool) -> int:
    """A drop-frame timecode skips the first numbers of each minute but every tenth."""
    skipped = counted // 15 * (minutes - minutes // 10) if drops and counted % 30 == 0 else 0
    return (60 * minutes + seconds) * counted - skipped


def _days(readings: _Readings, at: Callable[[int], Place]) -> Numbers:
    """No clip lasts a day, so of the ways to read dates such as 01/02/2024, the one that spans least is right."""
    texts = [each["date"] or "" for each in readings]
    ways = [{text: _ordinal(text, order) for text in set(texts)} for order in ("dmy", "mdy", "ymd")]
    way = min(ways, key=lambda days: (list(days.values()).count(0), max(days.values()) - min(days.values())))
    days = np.array([way[text] for text in texts], dtype=np.float64)
    if not days.all():
        raise at(row := int(days.argmin())).error(f"{readings[row][0]!r} has no valid date")
    # Counting from the day before keeps the digits, and the times above 0 in any zone.
    return days - (float(days.min()) - 1)


def _ordinal(text: str, order: str) -> int:
    """0 if the text is no date in this order."""
    parts = dict(zip(order, re.findall("[0-9a-z]+", text.lower()), strict=False))
    with contextlib.suppress(KeyError, ValueError):
        month = int(parts["m"]) if parts["m"].isdigit() else _MONTHS.index(parts["m"][:3]) + 1
        return date(int(parts["y"]) + 2000 * (len(parts["y"]) < 3), month, int(parts["d"])).toordinal()
    return 0
