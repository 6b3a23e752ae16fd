"""The rows of a CSV file, and the table that they make."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ..allowance import Allowance
from ..place import Place

DELIMITERS = "\t;,|"
ROWS_SEARCHED = 200


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True)
class Table:
    """Named columns.

    Attributes:
        line: That of the header.
        units: The row below it that gives them.
        notes: The rows above it.
        rate: Frames a second, if the file says.
        is_rate_of_rows: Whether that counts each sub-frame as well.
    """

    line: int
    names: list[str]
    rows: list[Row]
    delimiter: str
    units: Row | None = None
    notes: tuple[Row, ...] = ()
    rate: float | None = None
    is_rate_of_rows: bool = False


def strict_rows(text: str, delimiter: str, place: Place, *, lines_above: int = 0) -> Iterator[Row]:
    """Those that are not blank, up to the limit on keys."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line, allowance = lines_above + 1, Allowance(place)
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                row = Row(line, cells)
                allowance.take(keys=max(row.filled - 1, 1))
                yield row
            line = lines_above + reader.line_num + 1
    except csv.Error as cause:
        raise place.at("line", line).error(f"not valid CSV; is a quote left open? ({cause})") from None


def first_rows(text: str, delimiter: str) -> Iterator[tuple[Row, int]]:
    """Those that are not blank, each with its last line and where it ends. A title need not be valid CSV."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in islice(reader, ROWS_SEARCHED):
            if any(cells := [cell.strip() for cell in cells]):
                yield Row(reader.line_num, cells), lines.tell()
    except csv.Error:
        return
