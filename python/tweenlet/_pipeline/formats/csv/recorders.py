"""The layouts of recorders that write more than a table below some notes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..place import Place
from .header import joined, numbered
from .numbers import is_number, parse
from .rows import DELIMITERS, Row, Table, strict_rows

_VICON = re.compile(rf'[\r\n]"?Frame"? *([{DELIMITERS}]) *"?Sub Frame')
_QUALISYS = re.compile(rf'"?(?:FILE_VERSION|NO_OF_FRAMES)"?([{DELIMITERS}])')
_QUALISYS_KEY = re.compile(r"(?!NULL)[A-Z][A-Z_]{3,}( .*)?")
_RATES = [
    re.compile(rf"\b(?:{name})(?: ?[(\[](?:hz|fps)[)\]])?[\t :=]+([0-9]+(?:[.,][0-9]+)?) ?(?:hz|fps)?(?:\t|$)")
    for name in ("export frame rate", "frame[ _]?rate|fps", "(?:update|output|sample|sampling)[ _]?(?:rate|frequency)")
]
_LONGEST_NOTE = 2000


def stated_rate(notes: Sequence[Row]) -> float | None:
    """The frames a second that the rows above a header give, as in `Frame rate: 120 Hz`."""
    lines = ["\t".join(row.cells)[:_LONGEST_NOTE].casefold() for row in notes]
    return next((_rate(match[1]) for pattern in _RATES for line in lines if (match := pattern.search(line))), None)


def _rate(cell: str) -> float | None:
    rate = parse(cell.replace(",", "."), ".")
    return rate if rate and 0 < rate < 1e9 else None


def vicon_tables(text: str, place: Place) -> list[Table]:
    """Nexus writes a section for each kind of data: its title, its rate, names, axes, units and frames."""
    if not (match := _VICON.search(text)):
        return []
    rows = list(strict_rows(text, match[1], place))
    starts = [
        index
        for index, (title, rate) in enumerate(pairwise(rows))
        if title.filled == rate.filled == 1 and title.cells[0][:1].isalpha() and _rate(rate.cells[0])
    ]
    tables = []
    for start, end in pairwise([*starts, len(rows)]):
        title, rate, *rest = rows[start:end]
        at = next((index for index, row in enumerate(rest[:2]) if row.cells[:2] == ["Frame", "Sub Frame"]), None)
        if at is None:
            place.at("section", title.cells[0]).warn("not imported: it has no frames")
            continue
        header, below = rest[at], rest[at + 1 :]
        if frames := below[1:] if below and not below[0].cells[0] else below:
            names = numbered(joined(rest[: at + 1], header, 0, place), place)
            tables.append(Table(header.line, names, frames, match[1], rate=_rate(rate.cells[0]), is_rate_of_rows=True))
    return tables


def qualisys_tables(text: str, place: Place) -> list[Table]:
    """Track Manager names the markers in its notes. The header and the columns of time are optional."""
    if not (match := _QUALISYS.match(text)):
        return []
    rows = list(strict_rows(text, match[1], place))
    start = next((index for index, row in enumerate(rows) if not _QUALISYS_KEY.fullmatch(row.cells[0])), len(rows))
    # A header may begin with a marker in capitals.
    start -= rows[start - 1].cells[0].endswith(" X")
    notes, rows = {row.cells[0]: row for row in rows[:start]}, rows[start:]
    markers = notes.get("MARKER_NAMES", Row(0, []))
    axes = [f"{marker} {axis}" for marker in markers.cells[1:] if marker for axis in "XYZ"]
    if rows and not any(map(is_number, rows[0].cells)) and rows[0].cells[0] != "NULL":
        line, names, rows = rows[0].line, rows[0].cells, rows[1:]
    elif rows and axes:
        line, names = markers.line, ["Frame", "Time", *axes] if len(rows[0].cells) >= len(axes) + 2 else axes
    else:
        return []
    known = set(axes)
    firsts = [index for index, name in enumerate(names) if name in known and name.endswith(" X")]
    rate = _rate(notes["FREQUENCY"].cell(1)) if "FREQUENCY" in notes else None
    return [Table(line, numbered(names, place), list(_without_lost_markers(rows, firsts)), match[1], rate=rate)]


def _without_lost_markers(rows: list[Row], firsts: list[int]) -> Iterator[Row]:
    """A marker that no camera sees is written as 0, 0, 0."""
    for row in rows:
        cells = row.cells.copy()
        for first in firsts:
            if first + 3 > len(cells):
                break
            if not "".join(cells[first : first + 3]).strip("0.,-"):
                cells[first : first + 3] = [""] * 3
        yield Row(row.line, cells)
