"""Numbers as spreadsheets write them, with either decimal mark."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..place import Place
from .rows import Row

_OTHER_MARK = {".": ",", ",": "."}
_SPELLINGS = str.maketrans(
    {"\N{MINUS SIGN}": "-"} | dict.fromkeys("'\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}", " ")
)
_PATTERNS = {
    mark: re.compile(
        rf"[-+]?(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[ {other}][0-9]{{3}})+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"
        r"(?:[eE][-+]?[0-9]+)?"
    )
    for mark, other in _OTHER_MARK.items()
}
_LONGEST = 400


def parse(cell: str, mark: str) -> float | None:
    """The number, if the cell is one with this decimal mark. Thousands may be set apart."""
    cell = cell.translate(_SPELLINGS)
    if len(cell) > _LONGEST or not _PATTERNS[mark].fullmatch(cell):
        return None
    return float(cell.replace(" ", "").replace(_OTHER_MARK[mark], "").replace(mark, "."))


def is_number(cell: str) -> bool:
    """With either mark."""
    return any(parse(cell, mark) is not None for mark in _OTHER_MARK)


def decimal_mark(rows: Iterable[Row], delimiter: str, place: Place) -> str:
    """That of the first number that can be read only one way. If all are like 1,234, the delimiter has to agree."""
    usual = "," if delimiter == ";" else "."
    doubtful = None
    for row in rows:
        for cell in (cell for cell in row.cells if "." in cell or "," in cell):
            marks = [mark for mark in _OTHER_MARK if parse(cell, mark) is not None]
            if len(marks) == 1:
                return marks[0]
            if marks and usual not in cell:
                doubtful = doubtful or (row.line, cell)
    if doubtful:
        line, cell = doubtful
        readings = " or ".join(f"{parse(cell, mark):.10g}" for mark in _OTHER_MARK)
        raise place.at("line", line).error(f"{cell!r} may be {readings}; give the mark with --decimal")
    return usual
