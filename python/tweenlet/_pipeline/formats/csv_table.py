"""Finding the table in a CSV file, however it was saved."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tweenlet._native import Error

from .place import Place
from .source import Source
from .timed import Allowance

_DELIMITERS = "\t;,|"
_ROWS_SEARCHED = 200
_DECLARED_DELIMITER = re.compile(rf'"?sep=([{_DELIMITERS}])"?[\r\n]')
_NUMERIC = re.compile(r"[-+\N{MINUS SIGN}]?[.,]?[0-9]")
_UNIT = "s|secs?|seconds?|ms|millis|milliseconds?|us|\N{GREEK SMALL LETTER MU}s|microseconds?|frames?"
# The likeliest come first. The group is the unit.
_TIME_NAMES = (
    re.compile(rf"(?:times?|timestamp|t)[ _/-]*(?:in )?({_UNIT})?"),
    re.compile(r"(?:times?|timestamp|t)[ _]*[(\[] *(.*?) *[)\]]"),
    re.compile(r"(secs?|seconds?|ms|millis|milliseconds?)"),
    re.compile(r"(frames?)(?:[ _]?(?:number|index|no\.?|#))?"),
)
_LONGEST_TIME_NAME = 40
_NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?[.,]?[0-9][0-9.,]*")
_COMMON_UNIT = re.compile(r"(?:[mck]?m|px|deg|degrees?|rad|radians?|°c?|%|m?[vag]|hz|-)(?:/s\^?[2²]?)?|")


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    """A header, perhaps a row of units, and the rows from `start` of the text on."""

    header: Row
    units: Row | None
    time_column: int
    is_time_named: bool
    starts_with_time: bool
    delimiter: str
    text: str
    start: int

    @property
    def time_unit(self) -> str | None:
        """As the name of the time column spells it, or else the row of units."""
        match = _match_time_name(self.header.cells[self.time_column])
        in_row = _bare(self.units.cells[self.time_column]) if self.units else None
        return match[1] if match and match[1] else in_row

    def rows(self, place: Place) -> Iterator[Row]:
        """Those that are not blank."""
        lines = io.StringIO(self.text[self.start :], newline="")
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        above = (self.units or self.header).line
        line = above + 1
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]):
                    yield Row(line, cells)
                line = above + reader.line_num + 1
        except csv.Error as cause:
            raise place.at("line", line).error(f"not valid CSV; is a quote left open? ({cause})") from None


def find_table(source: Source, time_column: str | None) -> Table:
    text = _text(source)
    Allowance(source.place).take(cells=max(map(text.count, "\r\n")) + max(map(text.count, _DELIMITERS)))
    declared = _DECLARED_DELIMITER.match(text)
    delimiters = declared[1] if declared else _DELIMITERS
    tables = (table for each in delimiters for table in _candidates(text, each, time_column))
    if table := max(tables, key=lambda table: (table.is_time_named, table.starts_with_time), default=None):
        return table
    column = "a column of times" if time_column is None else f"the column {time_column!r}"
    raise source.place.error(f"found no header that names {column} and at least one other, as in 'time,x,y'")


def _text(source: Source) -> str:
    data = source.data
    try:
        text = source.text
    except Error:
        if b"\0" in data:
            raise
        text = data.decode("cp1252", errors="replace")
        source.place.warn("the file is not UTF-8, and is read as Windows-1252")
    if "\0" in text:
        raise source.place.error("the file is not text; save it as CSV")
    return text.lstrip("\N{BYTE ORDER MARK}").rstrip("\x1a")


def _candidates(text: str, delimiter: str, time_column: str | None) -> Iterator[Table]:
    """A table for each row that could be a header, if cells are split by this delimiter."""
    rows, units = [*_loose_rows(text, delimiter), *[(Row(0, []), 0)] * 2], None
    for (row, end), (below, end_below), (third, _) in zip(rows, rows[1:], rows[2:], strict=False):
        if row is units:
            continue
        named = _time_column(row.cells, time_column)
        column = named or 0
        may_have_units = _has_number(third, column) and (named is not None or time_column is None)
        units = below if may_have_units and _is_units(below, row, named) else None
        starts_with_time = units is not None or _has_number(below, column)
        may_be_time = time_column is None and starts_with_time and row.cells[0] and not _NUMERIC.match(row.cells[0])
        if (named is not None or may_be_time) and sum(map(bool, row.cells)) > 1:
            yield Table(
                row, units, column, named is not None, starts_with_time, delimiter, text, end_below if units else end
            )


def _has_number(row: Row, column: int) -> bool:
    return column < len(row.cells) and bool(_NUMERIC.match(row.cells[column]))


def _is_units(row: Row, above: Row, time_column: int | None) -> bool:
    """Whether a row is the units of the one above, and not itself the header below a title."""
    cells, column = list(map(_bare, row.cells)), time_column or 0
    if not 1 < sum(map(bool, above.cells)) >= sum(map(bool, cells)) or not any(cells[column : column + 1]):
        return False
    if any(map(_NUMBER.fullmatch, [*cells, *above.cells[:1]])):
        return False
    if time_column is None:
        return bool(re.fullmatch(_UNIT, cells[0])) and all(map(_COMMON_UNIT.fullmatch, cells[1:]))
    # A unit may pass for the name of a time column, as `ms` does, but `time` is no unit.
    names = [row.cells[column], *(cell for cell in row.cells if len(cell) > 1)]
    return not any(match.re in _TIME_NAMES[:2] for match in map(_match_time_name, names) if match)


def _bare(unit: str) -> str:
    return unit.casefold().strip("()[] ")


def _loose_rows(text: str, delimiter: str) -> Iterator[tuple[Row, int]]:
    """The first rows that are not blank, each with its last line and where it ends. A title need not be valid CSV."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in islice(reader, _ROWS_SEARCHED):
            if any(cells := [cell.strip() for cell in cells]):
                yield Row(reader.line_num, cells), lines.tell()
    except csv.Error:
        return


def _time_column(names: list[str], wanted: str | None) -> int | None:
    if wanted is not None:
        return names.index(wanted) if wanted in names else None
    matches = ((_match_time_name(name), index) for index, name in enumerate(names))
    return min(((_TIME_NAMES.index(match.re), index) for match, index in matches if match), default=(0, None))[1]


def _match_time_name(name: str) -> re.Match[str] | None:
    if len(name) > _LONGEST_TIME_NAME:
        return None
    # numpy's savetxt makes the header a comment.
    name = " ".join(name.casefold().lstrip("#").split())
    return next(filter(None, (pattern.fullmatch(name) for pattern in _TIME_NAMES)), None)
