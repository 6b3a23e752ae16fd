"""The time of each row of a CSV table."""

from __future__ import annotations

import contextlib
import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from tweenlet._native import Error

from ...reduce.probes import Numbers
from .clocks import clock_seconds, has_clock, is_date, is_timecode
from .columns import Column
from .rows import Row, Table
from .time_names import SECONDS_IN, Rank, bare_unit, time_columns, time_name, unit_at_end, unit_of

_SUB_FRAME = re.compile(r"sub[ _-]?frame", re.IGNORECASE)
_MENTIONS_TIME = re.compile(r"(?<![A-Za-z])time|Time|TIME")
_BETWEEN_ROWS = re.compile(r"(?:dt|delta|duration|interval|delay)(?![a-z])", re.IGNORECASE)
_WITH_UNIT = re.compile(r"(.{0,40}?[0-9]) ?([^\W\d]{1,12})")
# The seconds since 1970, from 2001 to 2049.
_EPOCH = (1e9, 2.5e9)
_SECONDS_IN = {**SECONDS_IN, "0.1 ms": Fraction(1, 10_000)}
_LARGEST = 2.0**64
# The milliseconds of a frame at 24, 30 and 60 a second, which nobody would choose as a step in seconds.
_FRAME_TIMES = (1000 / 24, 1000 / 30, 1000 / 60)


@dataclass(frozen=True)
class Times:
    """In seconds, from the zero of the file's own clock.

    Attributes:
        column: Where they are written, or None if each row is a frame.
        unit: What that counts.
        parts: The indices of the columns that they are made from.
        is_recorded: Whether a recorder's clock gave them, and no person chose them.
        is_assumed: Whether they are taken for seconds only because nothing gives a unit.
    """

    seconds: Numbers
    column: Column | None
    unit: str
    parts: frozenset[int]
    is_recorded: bool
    is_assumed: bool = False


def usual_step(times: Numbers) -> float:
    """0 if all are the same."""
    steps = np.diff(np.unique(times))
    return float(np.sort(steps)[(len(steps) - 1) // 2]) if steps.size else 0


class TimeReader:
    """`unit` and `frame_rate` are the options."""

    def __init__(self, table: Table, columns: list[Column], unit: str | None, frame_rate: float | None) -> None:
        self._table, self._rows, self._columns = table, table.rows, columns
        self._unit, self._frame_rate = unit, frame_rate

    def read(self, wanted: str | None) -> Times:
        named = [self._columns[index] for index in time_columns(self._table.names, wanted)]
        if wanted is not None and not named:
            raise self._columns[0].file.error(f"found no header that names the column {wanted!r}")
        is_counter = all((name := time_name(each.name)) and name.rank == Rank.COUNTER for each in named)
        if wanted is None and is_counter and not (named and self._frame_rate) and (found := self._by_content()):
            return self._of(found)
        if not named:
            return self._unnamed()
        # Some recorders leave a column of times empty.
        first, *others = [each for each in named if each.cell(self._rows[0])] or named
        times = self._of(first)
        if times.is_recorded and self._unit is None and len(np.unique(times.seconds)) < len(self._rows):
            for other in others[:3]:
                with contextlib.suppress(Error):
                    if other.index not in times.parts and _is_finer(finer := self._of(other), times):
                        return finer
        return times

    def _by_content(self) -> Column | None:
        """A column of clock times, or one that rises and has `time` somewhere in its name."""
        if clock := next((each for each in self._columns if has_clock(each.cell(self._rows[0]))), None):
            return clock
        for column in [each for each in self._columns if _MENTIONS_TIME.search(each.name)][:3]:
            with contextlib.suppress(Error):
                if (np.diff(numbers := self._numbers(column)) >= 0).all() and numbers[-1] > numbers[0]:
                    return column
        return None

    def _unnamed(self) -> Times:
        first = self._columns[0]
        if _BETWEEN_ROWS.match(first.name) and not self._frame_rate:
            raise first.place.error("it holds lengths of time, and not times; add their running sum as a column 'time'")
        numbers, rate = None, self._frame_rate or self._table.rate
        with contextlib.suppress(Error):
            numbers = self._numbers(first)
        rises = numbers is not None and bool((np.diff(numbers) >= 0).all())
        counts = numbers is not None and rises and _are_whole(numbers) and usual_step(numbers) > 0
        # A recorder that states its rate, and names no time, writes none.
        if rate and self._unit is None and (not rises or (self._table.rate and not counts)):
            return Times(np.arange(len(self._rows)) / self._rate(first), None, "frames", frozenset(), is_recorded=False)
        if numbers is not None and not rises and self._unit is None:
            raise first.file.error(
                f"no column is named 'time', and the first, {first.name!r}, does not rise; "
                "give --time-column, or --frame-rate if each row is a frame"
            )
        if first.name:
            first.file.warn(f"no column is named 'time', so the first, {first.name!r}, is taken for it")
        # pandas writes the numbers of rows with no name.
        return self._of(first, "frames" if counts and (rate or not first.name) else None)

    def _of(self, column: Column, likely_unit: str | None = None) -> Times:
        name = time_name(column.name)
        in_row = bare_unit(column.cell(self._table.units)) if self._table.units else None
        spelt = (name.unit if name else unit_at_end(column.name)) or in_row
        if has_clock(column.cell(self._rows[0])) or is_date(column.cell(self._rows[0])):
            return self._with_fraction(self._of_clock(column, spelt or ""))

        rows, suffix = self._without_suffix(column)
        numbers = _unwrapped(self._numbers(column, rows))
        is_recorded = name.is_recorders if name else "stamp" in column.name.casefold()
        self._refuse_rounded(column, numbers)
        if (spelt := suffix or spelt) and not (self._unit or unit_of(spelt)):
            raise column.place.error(f"unknown unit {spelt!r}; give one with --time-unit")
        given = self._unit or unit_of(spelt or "") or likely_unit
        unit = given or self._implied_unit(column, numbers, is_recorded)
        if unit == "frames":
            return self._of_frames(column, numbers, is_recorded)
        seconds = numbers * _SECONDS_IN[unit].numerator / _SECONDS_IN[unit].denominator
        is_recorded = is_recorded or seconds[0] >= _EPOCH[0]
        is_assumed = not given and unit == "s" and bool(seconds[0] < _EPOCH[0])
        parts = frozenset([column.index])
        return self._with_fraction(Times(seconds, column, unit, parts, bool(is_recorded), is_assumed))

    def _numbers(self, column: Column, rows: list[Row] | None = None) -> Numbers:
        return np.array([column.number(row, largest=_LARGEST) for row in rows or self._rows])

    def _without_suffix(self, column: Column) -> tuple[list[Row], str | None]:
        """MATLAB writes times as `0.5 sec`."""
        match = _WITH_UNIT.fullmatch(column.cell(self._rows[0]))
        if not match or not unit_of(match[2].casefold()):
            return self._rows, None
        cut = ((row, column.cell(row).removesuffix(match[2]).rstrip()) for row in self._rows)
        return [Row(row.line, [*row.cells[: column.index], cell]) for row, cell in cut], match[2].casefold()

    def _refuse_rounded(self, column: Column, numbers: Numbers) -> None:
        cell = column.cell(self._rows[0])
        is_short = re.fullmatch(r"[0-9]([.,][0-9]{1,5})?E\+[12][0-9]", cell) and len(np.unique(numbers)) < len(numbers)
        if is_short and len(time_columns(self._table.names, None)) < 2:
            raise column.at(self._rows[0]).error(
                f"a spreadsheet has rounded the times to {cell}; use the recorder's own file, or another --time-column"
            )

    def _implied_unit(self, column: Column, numbers: Numbers, is_recorded: bool) -> str:
        """Seconds, unless the recorder is known or the numbers are those of a date."""
        first, last, step, is_whole = numbers.min(), numbers.max(), usual_step(numbers), _are_whole(numbers)
        if column.name == "%time" and any(name.startswith("field") for name in self._table.names) and is_whole:
            return "ns"
        if column.name == "timestamp" and "timestamp_sample" in self._table.names:
            return "us"
        if column.name == "SampleTimeFine":
            # Xsens DOT counts microseconds, at 120 Hz or less. The trackers of MT Manager count at 10 kHz.
            is_tracker = any(row.cells[0].startswith("//") for row in self._table.notes) or step < 1000
            return "0.1 ms" if is_tracker else "us"
        for unit in ("s", "ms", "us", "ns"):
            if _EPOCH[0] <= first * SECONDS_IN[unit] < _EPOCH[1] and step * SECONDS_IN[unit] <= 60:
                return unit
        # Many rows, seconds apart and for minutes on end, are more often milliseconds.
        is_long = len(numbers) >= 10 and last - first >= 180
        is_slow = step >= 2 and (is_long or (is_whole and (is_recorded or last >= 1000)))
        are_frames = len(numbers) > 2 and any(abs(step - each) < 1 for each in _FRAME_TIMES)
        # A spreadsheet counts days, since midnight or since 1900.
        may_be_days = (0 < step < 5e-5 and first > 0.01) or (0 < step < 1e-3 and 30_000 < first < 60_000)
        if is_slow or are_frames or may_be_days or (is_whole and first >= 1e5):
            raise column.place.error(
                f"the times run from {first:.15g} to {last:.15g} and have no unit, which may well not be seconds; "
                f"give it with --time-unit, such as {'days' if may_be_days else 'ms'} or s"
            )
        return "s"

    def _rate(self, column: Column, sub_frames: int = 1) -> float:
        rate = self._frame_rate
        if rate is None and self._table.rate:
            return self._table.rate / (sub_frames if self._table.is_rate_of_rows else 1)
        if rate is None or not 1e-6 < rate < math.inf:
            raise column.place.error("it counts frames, so it needs a --frame-rate above 0")
        return rate

    def _of_frames(self, column: Column, frames: Numbers, is_recorded: bool) -> Times:
        sub = next((each for each in self._columns if _SUB_FRAME.fullmatch(each.name)), None)
        if sub is None:
            return Times(frames / self._rate(column), column, "frames", frozenset([column.index]), is_recorded)
        parts, count = np.array([sub.number(row) if sub.cell(row) else 0 for row in self._rows]), 1
        if _are_whole(parts):
            count = int(np.ptp(parts)) + 1
            parts = (parts - parts.min()) / count
        seconds = (frames + parts) / self._rate(column, count)
        return Times(seconds, column, "sub-frames", frozenset([column.index, sub.index]), is_recorded=True)

    def _of_clock(self, column: Column, spelt: str) -> Times:
        cells, parts = [column.cell(row) for row in self._rows], {column.index}
        day = next((each for each in self._columns if is_date(each.cell(self._rows[0]))), column)
        if day is not column and day.index == column.index - 1 and re.match("[0-9]+:", cells[0]):
            cells = [f"{day.cell(row)} {cell}" for row, cell in zip(self._rows, cells, strict=True)]
            parts.add(day.index)
        rate = self._rate(column) if is_timecode(cells, column.name) else None
        unit = self._unit or {"mm:ss": "s", "m:ss": "s", "min:sec": "s", "hh:mm": "min", "h:mm": "min"}.get(spelt)
        seconds = clock_seconds(cells, lambda index: column.at(self._rows[index]), unit, rate)
        return Times(seconds, column, "timecodes" if rate else "hours, minutes and seconds", frozenset(parts), True)

    def _with_fraction(self, times: Times) -> Times:
        """Whole seconds may have their fraction in the next column, as `sec` and `nanosec` have in ROS."""
        after = max(times.parts) + 1
        if after == len(self._columns) or not _are_whole(times.seconds) or times.unit in ("ms", "us", "ns"):
            return times
        column, owner = self._columns[after], self._columns[after - 1].name
        *stem, last = re.split(r"[._/ ]", column.name.casefold())
        unit = unit_of(last)
        if unit not in ("ms", "us", "ns") or not owner.casefold().startswith(tuple(stem[:1]) or ""):
            return times
        with contextlib.suppress(Error):
            fractions = self._numbers(column) * float(SECONDS_IN[unit])
            is_coarse = times.is_recorded and len(np.unique(times.seconds)) < len(self._rows)
            if (is_coarse or unit == "ns") and fractions.min() >= 0 and fractions.max() < 1:
                return replace(times, seconds=times.seconds + fractions, parts=times.parts | {after}, is_recorded=True)
        return times


def is_another_clock(column: Column, row: Row) -> bool:
    """Whether a column holds dates, or times that are too large for a track to tell apart."""
    cell, name = column.cell(row), time_name(column.name)
    if (is_date(cell) and "dat" in column.name.casefold()) or (has_clock(cell) and (name or cell.count(":") > 1)):
        return True
    is_time = (name and name.rank < Rank.FRAME) or re.search("time|stamp", column.name, re.IGNORECASE)
    with contextlib.suppress(Error):
        return bool(is_time) and column.number(row, largest=_LARGEST) >= _EPOCH[0]
    return False


def _are_whole(numbers: Numbers) -> bool:
    return bool((numbers == np.floor(numbers)).all())


def _is_finer(times: Times, than: Times) -> bool:
    is_in_order = bool((np.diff(times.seconds) >= 0).all())
    return is_in_order and times.unit != "frames" and len(np.unique(times.seconds)) > len(np.unique(than.seconds))


def _unwrapped(counts: Numbers) -> Numbers:
    """A counter of 16 or 32 bits starts again when it is full."""
    steps = np.diff(counts, prepend=counts[0])
    for period in (2.0**16, 2.0**32):
        if 0 <= counts.min() and counts.max() < period and _are_whole(counts):
            wraps = (steps < 0) & (steps + period <= min(100 * usual_step(counts), period / 16))
            if wraps.any():
                return counts + period * np.cumsum(wraps)
    return counts
