"""The names of CSV columns, from a header of one row or of several."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ..allowance import check_name
from ..place import Place
from ..unique import Names
from .rows import Row
from .text import from_cell
from .time_names import bare_unit, unit_of

_MOST_LEVELS = 4
_UNIT = re.compile(
    r"(?:[mckn\N{GREEK SMALL LETTER MU}u]?(?:[mvagnt]|hz|pa|nm)|px|in|deg|degrees?|rad|radians?|rpm|°[cf]?|%|1|-)"
    r"(?:[/.*·][a-z]{1,3}\^?[2²]?)*"
)
# The rows of OptiTrack Motive and DeepLabCut, which say in their first cells what they hold.
_NAMING_LABELS = {"Name", "individuals", "bodyparts"}


def is_all_units(row: Row) -> bool:
    return all(_UNIT.fullmatch(cell) or unit_of(cell) for cell in map(bare_unit, row.cells) if cell)


def read_header(
    above: Sequence[Row], header: Row, below: Sequence[Row], time: int, place: Place
) -> tuple[list[str], Row | None]:
    """The names, and the row of units. `header` names the column `time`, and `below` lies between it and the data."""
    units = next((row for row in below if _is_units(row, header, time)), None)
    labelled = _labelled(above[-2 * _MOST_LEVELS :], header)
    levels = [*labelled, header, *(row for row in below if row is not units)]
    if header.filled < 2 or (not labelled and _repeated(joined(levels, header, time, place))):
        levels = _told_apart(levels, above, units, header, time, place)
    names = joined(levels, header, time, place)
    if len(levels) == 1 and (name := _repeated(names)):
        raise place.at("line", header.line).error(f"{names.count(name)} columns are named {name!r}")
    return numbered(names, place), units


def joined(levels: Sequence[Row], header: Row, time: int, place: Place) -> list[str]:
    """Each column's cells from the top down. A name that spans columns is written in only the first of them."""
    place, names, spanning = place.at("line", header.line), [], [""] * len(levels)
    for column in range(max(len(row.cells) for row in levels if row.line >= header.line)):
        cells = [check_name(from_cell(row.cell(column)), place) for row in levels]
        if column == time or (column == 0 and time == 1):
            names.append(from_cell(header.cell(column)))
            spanning = [""] * len(levels)
            continue
        spanning = [
            cell or (left if any(cells[level:]) else "")
            for level, (cell, left) in enumerate(zip(cells, spanning, strict=True))
        ]
        names.append(" ".join(filter(None, spanning)))
    return names


def numbered(names: Sequence[str], place: Place) -> list[str]:
    claimed = Names()
    return [name and claimed.claim(name, place) for name in names]


def _is_units(row: Row, header: Row, time: int) -> bool:
    if is_all_units(row):
        return True
    # Other units are known by the time's, unless the header needs this row to tell its columns apart.
    return bool(row.cell(time)) and row.filled <= header.filled and not _repeated(header.cells)


def _labelled(above: Sequence[Row], header: Row) -> list[Row]:
    if header.cells[0] not in ("Frame", "coords") or not any(
        row.cell(0) == "scorer" or "ID" in row.cells[:2] for row in above
    ):
        return []
    rows = [row for row in above if _NAMING_LABELS.intersection(row.cells[:2])]
    return [*rows, *(row for row in above[-1:] if not any(row.cells[:2]))]


def _told_apart(
    levels: list[Row], above: Sequence[Row], units: Row | None, header: Row, time: int, place: Place
) -> list[Row]:
    """With the rows above that give each column a name of its own, or else with the units, if either does."""
    top = above[-_MOST_LEVELS:]
    for start in reversed(range(len(top))):
        is_topmost = start == 0 or top[start - 1].cell(time)
        if is_topmost and not _repeated(joined([*top[start:], *levels], header, time, place)):
            return [*top[start:], *levels]
    if units and not _repeated(joined([*levels, units], header, time, place)):
        return [*levels, units]
    return levels


def _repeated(names: Sequence[str]) -> str | None:
    return next((name for name, count in Counter(names).items() if name and count > 1), None)
