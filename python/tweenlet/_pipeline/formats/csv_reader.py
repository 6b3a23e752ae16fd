"""CSV: one clip, with a column of times and a track for each other column."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from tweenlet._model import units
from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip, Track
from tweenlet._model.keys import Key, Value
from tweenlet._model.math import parsed_easing

from ..reduce.refit import closed
from .csv_numbers import decimal_mark, parse
from .csv_table import Row, Table, find_table
from .csv_text import TRUTHS, from_cell, is_meant_as_number
from .place import Place
from .source import Format, Option, Source
from .timed import LARGEST, Allowance, baked, check_name, check_time

_UNITS = {
    "s": r"s|secs?|seconds?",
    "ms": r"ms|milli.*",
    "us": "us|\N{GREEK SMALL LETTER MU}s|micro.*",
    "frames": "frames?",
}
_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6}


@dataclass(frozen=True)
class _Column:
    index: int
    name: str
    mark: str
    file: Place

    def cell(self, row: Row) -> str:
        return row.cells[self.index] if self.index < len(row.cells) else ""

    def place(self, row: Row) -> Place:
        return self.file.at("line", row.line).at("column", self.name)

    def number(self, row: Row) -> float:
        number = parse(cell := self.cell(row), self.mark)
        if number is None:
            expected = f"a number such as 1{self.mark}5"
            raise self.place(row).mismatch(cell or None, "the value", expected)
        if abs(number) > LARGEST:
            raise self.place(row).mismatch(cell, "the value", "within ±2^40")
        return number


def read(
    source: Source,
    *,
    time_column: str | None = None,
    time_unit: str | None = None,
    frame_rate: float | None = None,
    ease: str = "linear",
    decimal: str | None = None,
) -> Bank:
    if ease != "hold":
        parsed_easing(ease)
    place, table = source.place, find_table(source, time_column)
    rows = _rows(table, place)
    mark = decimal or decimal_mark(rows, table.delimiter, place)
    columns = [_Column(index, name, mark, place) for index, name in enumerate(_names(table, place))]
    clock = columns.pop(table.time_column)
    if not table.is_time_named:
        place.warn(f"no column is named 'time', so the first, {clock.name!r}, is taken for it")
    if table.units:
        place.at("line", table.units.line).warn("it is taken for a row of units, of which only the time's is used")

    per_second = _per_second(unit := time_unit or _unit(table, clock), frame_rate, clock)
    if frame_rate is not None and unit != "frames":
        source.needless["frame_rate"] = (
            f"--frame-rate is for times in frames, and {clock.name!r} is in {unit}; --time-unit frames changes that"
        )
    filled: dict[int, list[tuple[float, Row]]] = {column.index: [] for column in (clock, *columns)}
    for time, row in _in_order([(_seconds(clock, row, per_second), row) for row in rows], clock):
        for index in (index for index, cell in enumerate(row.cells) if cell):
            filled[index].append((time, row))

    tracks = []
    for column in columns:
        if column.name and filled[column.index]:
            tracks.append(_track(column, filled[column.index], ease))
        elif column.name:
            place.at("column", column.name).warn("not imported: it is empty")
        elif filled[column.index]:
            place.at("column", column.index + 1).warn("not imported: it has no name")
    return baked([place.mark(TimedClip(source.stem, tracks, duration=filled[clock.index][-1][0]))])


def _rows(table: Table, place: Place) -> list[Row]:
    width, allowance, rows = len(table.header.cells), Allowance(place), []
    allowance.take(tracks=width)
    for row in table.rows(place):
        allowance.take(keys=max(len(row.cells) - row.cells.count("") - 1, 1))
        if any(row.cells[width:]):
            raise place.at("line", row.line).error(f"the row has {len(row.cells)} cells, but the header has {width}")
        rows.append(row)
    if not rows:
        raise place.at("line", table.header.line).error("there are no rows below the header")
    return rows


def _names(table: Table, within: Place) -> list[str]:
    place = within.at("line", table.header.line)
    names = [check_name(from_cell(name), place) for name in table.header.cells]
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise place.error(f"{count} columns are named {name!r}")
    return names


def _unit(table: Table, clock: _Column) -> str:
    spelled = table.time_unit or "s"
    for unit, spellings in _UNITS.items():
        if re.fullmatch(spellings, spelled):
            return unit
    raise clock.file.at("column", clock.name).error(f"unknown unit {spelled!r}; give one with --time-unit")


def _per_second(unit: str, frame_rate: float | None, clock: _Column) -> float:
    if unit != "frames":
        return _PER_SECOND[unit]
    if frame_rate is None or not 0 < frame_rate < math.inf:
        raise clock.file.at("column", clock.name).error("it counts frames, so it needs a --frame-rate above 0")
    return frame_rate


def _seconds(clock: _Column, row: Row, per_second: float) -> float:
    return check_time(clock.number(row) / per_second, clock.place(row))


def _in_order(rows: list[tuple[float, Row]], clock: _Column) -> list[tuple[float, Row]]:
    fall = next((row for (before, _), (time, row) in pairwise(rows) if time < before), None)
    if fall is None:
        return rows
    if len({time for time, _ in rows}) < len(rows):
        raise clock.place(fall).error("the time falls, and as some times repeat, the rows cannot be sorted")
    clock.place(fall).warn("the time falls, so the rows are sorted")
    return sorted(rows, key=lambda each: each[0])


def _track(column: _Column, rows: list[tuple[float, Row]], ease: str) -> Track:
    cells = [column.cell(row) for _, row in rows]
    values: list[Value]
    if any(map(is_meant_as_number, cells)):
        values = [column.number(row) for _, row in rows]
    elif all(cell.lower() in TRUTHS for cell in cells):
        values, ease = [TRUTHS[cell.lower()] for cell in cells], "hold"
    else:
        values, ease = [from_cell(cell) for cell in cells], "hold"
        column.file.at("column", column.name).warn("it has no numbers, and is imported as text")
    keys = [Key(time, value, ease=ease) for (time, _), value in zip(rows, values, strict=True)]
    return units.measuring(Track(column.name, closed(keys)), None)


FORMAT = Format(
    "CSV",
    read,
    suffixes=(".csv", ".tsv"),
    options=(
        Option("time_column", "the CSV column that holds the time (default: by its name, or the first)"),
        Option("time_unit", "of CSV times (default: by the column's name, or s)", choices=tuple(_UNITS)),
        Option("frame_rate", "frames a second, for CSV times in frames", float),
        Option("ease", "between CSV rows: an easing, or hold (default: linear)"),
        Option("decimal", "the decimal mark of CSV numbers (default: by the numbers)", choices=(".", ",")),
    ),
)
