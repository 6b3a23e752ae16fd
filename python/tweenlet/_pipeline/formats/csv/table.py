"""Finding the table in a CSV file, however it was saved."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from ..allowance import Allowance
from ..parsing import WINDOWS_1252, decode
from ..place import Place
from ..source import Source
from .clocks import has_clock, is_date
from .header import is_all_units, read_header
from .numbers import is_number
from .recorders import qualisys_tables, stated_rate, vicon_tables
from .rows import DELIMITERS, Row, Table, first_rows, strict_rows
from .time_names import Rank, bare_unit, time_columns, time_name, unit_of

_DECLARED_DELIMITER = re.compile(rf'"?sep=([{DELIMITERS}])"?[\r\n]')
_LINE_END = re.compile(r"[\r\n]")
_MARK = "\N{BYTE ORDER MARK}"
_NUMERIC = re.compile(r"[-+\N{MINUS SIGN}]?[.,]?[0-9]")
# What the Arduino serial monitor puts before each line.
_RECEIVED = re.compile(r"(?<![^\r\n])([0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]{3}) -> ?")
_MOST_ROWS_BELOW_HEADER = 3


@dataclass(frozen=True)
class _Layout:
    """A way to read a file. The data begin at `start` of the text, and the greater `merit` is the likelier."""

    delimiter: str
    above: list[Row]
    header: Row
    below: list[Row]
    time: int
    start: int
    merit: tuple[bool, ...]


def find_tables(source: Source, time_column: str | None) -> list[Table]:
    text, place = _text(source), source.place
    allowance = Allowance(place)
    allowance.take(cells=max(map(text.count, "\r\n")) + max(map(text.count, DELIMITERS)))
    tables = vicon_tables(text, place) or qualisys_tables(text, place) or [_plain_table(text, time_column, place)]
    for table in tables:
        allowance.take(tracks=(width := len(table.names)))
        if not table.rows:
            raise place.at("line", table.line).error("there are no rows below the header")
        for row in table.rows:
            if any(row.cells[width:]):
                raise place.at("line", row.line).error(
                    f"the row has {len(row.cells)} cells, but the header has {width}"
                )
    return tables


def _text(source: Source) -> str:
    text, encoding = decode(source.data, source.path)
    if "\0" in text or _has_bytes_swapped(text):
        raise source.place.error(
            "the file is not text, or is UTF-16 or UTF-32 that needs a byte-order mark; save it as CSV in UTF-8"
        )
    if encoding == WINDOWS_1252:
        source.place.warn("the file is not UTF-8, and is read as Windows-1252")
    text = text.lstrip(_MARK).rstrip("\x1a")
    # Files that were joined end to end each begin with a mark, which would hide that their headers are the same.
    first = _LINE_END.split(text, maxsplit=1)[0]
    return text.replace(f"\n{_MARK}{first}", f"\n{first}")


def _has_bytes_swapped(text: str) -> bool:
    """Whether its only line ends are those of UTF-16 in the other byte order."""
    return not _LINE_END.search(text) and ("\u0a00" in text or "\u0d00" in text)


def _plain_table(text: str, time_column: str | None, place: Place) -> Table:
    received = _times_received(text)
    text = _RECEIVED.sub("", text) if received else text
    declared = _DECLARED_DELIMITER.match(text)
    delimiters = declared[1] if declared else DELIMITERS
    layouts = (layout for each in delimiters for layout in _layouts(text, each, time_column))
    layout = max(layouts, key=lambda each: each.merit, default=None)
    table = _below_header(text, layout, place) if layout else _without_header(text, delimiters, place)
    if not table or (not layout and time_column not in (None, *table.names)):
        column = "a column of times" if time_column is None else f"the column {time_column!r}"
        raise place.error(f"found no header that names {column} and at least one other, as in 'time,x,y'")
    if not received or time_columns(table.names, time_column):
        return table
    stamped = [Row(row.line, [received.get(row.line, ""), *row.cells]) for row in table.rows]
    return replace(table, names=["timestamp", *table.names], rows=stamped, units=None)


def _below_header(text: str, layout: _Layout, place: Place) -> Table:
    header = layout.header
    Allowance(place).take(tracks=len(header.cells))
    names, units = read_header(layout.above, header, layout.below, layout.time, place)
    rows = strict_rows(text[layout.start :], layout.delimiter, place, lines_above=[header, *layout.below][-1].line)
    data = [row for row in rows if not _is_aside(row, header, layout.time)]
    return Table(header.line, names, data, layout.delimiter, units, tuple(layout.above), stated_rate(layout.above))


def _without_header(text: str, delimiters: str, place: Place) -> Table | None:
    """A log that has nothing but titles above its data. Its columns go by their numbers."""
    for delimiter in delimiters:
        found = list(takewhile(lambda each: each[0].filled < 2, first_rows(text, delimiter)))
        titles, (last, start) = [row for row, _ in found], found[-1] if found else (Row(0, []), 0)
        first = next((row for row, _ in first_rows(text[start:], delimiter)), None)
        # Below the name of a time, it is one column with decimal commas.
        if not first or not (is_number(first.cells[0]) or has_clock(first.cells[0])) or time_name(last.cell(0)):
            continue
        rows = strict_rows(text[start:], delimiter, place, lines_above=last.line)
        data = [row for row in rows if not _is_aside(row, Row(0, []), 0)]
        Allowance(place).take(tracks=(width := len(first.cells)))
        # A log that begins in the middle of a line has its first cells in the wrong columns.
        if longer := next((row for row in data if any(row.cells[width:])), None):
            raise place.at("line", longer.line).error(
                f"the row has {len(longer.cells)} cells, but there is no header, and the first row has {width}"
            )
        width -= not any(row.cell(width - 1) for row in data)
        names = [f"column{number}" for number in range(1, width + 1)]
        return Table(data[0].line, names, data, delimiter, notes=tuple(titles), rate=stated_rate(titles))
    return None


def _times_received(text: str) -> dict[int, str]:
    """By line."""
    if " ->" not in text:
        return {}
    lines = enumerate(io.StringIO(text, newline=""), 1)
    return {number: match[1] for number, line in lines if (match := _RECEIVED.match(line))}


def _is_aside(row: Row, header: Row, time: int) -> bool:
    """A comment, or the header again."""
    first = row.cells[0]
    is_comment = first.startswith(("# ", "//")) or (first.startswith("#") and row.filled == 1)
    return row.cells == header.cells or (is_comment and not _is_time(row.cell(time)))


def _layouts(text: str, delimiter: str, time_column: str | None) -> Iterator[_Layout]:
    """One for each row that could be a header, if cells are split by this delimiter."""
    found = list(first_rows(text, delimiter))
    rows = [row for row, _ in found]
    for index, header in enumerate(rows):
        above, rest = rows[:index], rows[index + 1 :]
        if len(header.cells) < 2 or any(map(has_clock, header.cells[:2])) or _is_data(header, above[-1:]):
            continue
        named = time_columns(header.cells, time_column)
        if not named and _lacks_its_time(header, above):
            continue
        time = next((each for each in named if any(_is_time(row.cell(each)) for row in rest[:8])), [*named, 0][0])
        below = _rows_below(header, rest, time, is_named=bool(named))
        data = [row for row in rest[len(below) :] if not _is_aside(row, header, time)]
        if not named and data:
            time = next((column for column, cell in enumerate(data[0].cells) if has_clock(cell)), 0)
        times = len(list(takewhile(_is_time, (row.cell(time) for row in data))))
        is_wide = times > 0 and len(data[0].cells) > 1
        if named:
            # pandas names the times in a row of their own, below a header of several rows.
            is_header = header.filled > 1 or (is_wide and any(not row.cell(time) for row in above[-1:]))
        else:
            is_header = time_column is None and times > 0 and any(header.cells[1:]) and not _is_time(header.cells[0])
        if is_header:
            # Notes may look like a table too, but like one of a single row.
            is_long = times > 1 or times == len(data)
            merit = (is_wide and bool(named), is_wide and is_long, bool(named), times > 0)
            yield _Layout(delimiter, above, header, below, time, found[index + len(below)][1], merit)


def _is_data(row: Row, above: list[Row]) -> bool:
    """Texts among data, and units, may pass for the name of a time column, as `frame` and `ms` do."""
    if is_number(row.cells[0]):
        return True
    return any(1 < each.filled >= row.filled for each in above) and _is_units_of_time(row)


def _lacks_its_time(row: Row, above: list[Row]) -> bool:
    """Numbers below a row of names are data, even where the first cell is no time."""
    headers = (each for each in above if each.cells[0] and not any(map(is_number, each.cells)))
    return any(map(is_number, row.cells)) and any(1 < each.filled >= row.filled for each in headers)


def _is_units_of_time(row: Row) -> bool:
    return unit_of(bare_unit(row.cells[0])) is not None and is_all_units(row)


def _rows_below(header: Row, rest: list[Row], time: int, *, is_named: bool) -> list[Row]:
    """Those between the header and the data: units, or more of the names."""
    below = list(takewhile(lambda row: not _has_values(row, time), rest[:_MOST_ROWS_BELOW_HEADER]))
    if len(below) == len(rest) or not _is_time((data := rest[len(below)]).cell(time)):
        return []
    if is_named:
        return below if all(_continues_header(row, data, time) for row in below) else []
    are_units = all(_is_units_of_time(row) or (not row.cells[0] and is_all_units(row)) for row in below)
    return below if are_units and all(1 < header.filled >= row.filled for row in below) else []


def _continues_header(row: Row, data: Row, time: int) -> bool:
    # If it names a time, it is the true header, and the row above is a title. `T` is the tesla.
    if any((name := time_name(cell)) and name.rank <= Rank.QUALIFIED for cell in row.cells if cell != "T"):
        return False
    # Above texts, it is a row of data that lacks its time.
    is_above_numbers = any(is_number(data.cell(column)) for column, cell in enumerate(row.cells) if cell)
    return bool(row.cell(time)) or is_above_numbers or is_all_units(row)


def _has_values(row: Row, time: int) -> bool:
    return _is_time(row.cell(time)) or any(map(is_number, row.cells))


def _is_time(cell: str) -> bool:
    return bool(_NUMERIC.match(cell)) or has_clock(cell) or is_date(cell)
