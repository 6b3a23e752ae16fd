"""A column of a CSV table, and the values in it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tweenlet._model.keys import Value

from ..allowance import LARGEST
from ..place import Place
from .numbers import parse
from .rows import Row
from .text import TRUTHS, from_cell, is_meant_as_number

_NAN = re.compile(r"[-+]?nan(\([a-z]*\))?|-?1[.,]#(ind|qnan)0*", re.IGNORECASE)
# Among texts, these are texts.
_MISSING = {"na", "n/a", "#n/a", "#nv", "<na>", "null", "none", "-", "--", "---", "?"}


@dataclass(frozen=True)
class Column:
    """`mark` is the decimal mark."""

    index: int
    name: str
    mark: str
    file: Place

    @property
    def place(self) -> Place:
        return self.file.at("column", self.name or self.index + 1)

    def cell(self, row: Row) -> str:
        return row.cell(self.index)

    def at(self, row: Row) -> Place:
        return self.file.at("line", row.line).at("column", self.name or self.index + 1)

    def number(self, row: Row, *, largest: float = LARGEST) -> float:
        number = parse(cell := self.cell(row), self.mark)
        if number is None:
            raise self.at(row).mismatch(cell or None, "the value", f"a number such as 1{self.mark}5")
        if abs(number) > largest:
            raise self.at(row).mismatch(cell, "the value", "within ±2^40" if largest == LARGEST else "a time")
        return number

    def values(self, rows: Sequence[Row]) -> dict[int, Value]:
        """Numbers, booleans or texts, by the index of their row. A gap has none."""
        cells = {index: cell for index, row in enumerate(rows) if not _NAN.fullmatch(cell := self.cell(row))}
        present = {index: cell for index, cell in cells.items() if cell.lower() not in _MISSING}
        if any(map(is_meant_as_number, present.values())):
            return {index: self.number(rows[index]) for index in present}
        if present and all(cell.lower() in TRUTHS for cell in present.values()):
            return {index: TRUTHS[cell.lower()] for index, cell in present.items()}
        if any(cell[0].isdigit() for cell in present.values()):
            self.place.warn("it has no numbers, and is imported as text")
        return {index: from_cell(cell) for index, cell in cells.items()}
