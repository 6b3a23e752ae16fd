"""Rows as series in time: one for the whole table, or in long format, one for each joint, sensor or the like."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from ...reduce.probes import Numbers
from ..place import Place
from .columns import Column
from .numbers import is_number
from .rows import Row
from .text import TRUTHS, from_cell
from .time_names import Rank, time_name
from .times import Times, usual_step

_SOURCES = (
    "joint|bone|marker|landmark|keypoint|body ?part|sensor|device|tracker|channel|signal|topic|series|variable|param"
    "|parameter|property|metric|measurement"
)
# A column of one of these names may as well hold a value, as `led` may.
_THINGS = (
    f"{_SOURCES}|segment|body|node|object|entity|actor|subject|person|player|agent|particle|hand|finger|servo|motor|led"
    "|axis|ch|track|var|attribute|field|tag|source"
)
_NAMES_A_THING = re.compile(rf"(?:{_THINGS}) ?(?:name|type|label|id|index|idx|no|number)?|name|id|key")
_NAMES_A_SOURCE = re.compile(rf"(?:{_SOURCES})(?: ?(?:name|type))?")
_NUMBERS_A_SOURCE = re.compile(rf"(?:(?:{_THINGS}) ?)?id|channel")
_MOST_GROUP_COLUMNS = 8
_RUN = 4


@dataclass(frozen=True)
class Series:
    """Rows in order of time. `name` is empty if they are the whole table."""

    name: str
    rows: list[Row]
    seconds: Numbers


def group_columns(rows: list[Row], times: Times, columns: list[Column], wanted: str | None) -> list[Column]:
    """Those that say what each row is about, if the table is in long format."""
    by_name = {column.name: column for column in columns if column.name}
    if wanted is not None:
        return _wanted(wanted, by_name, columns[0].file) if columns else []
    if len(by_name) < 2:
        return []
    order = np.argsort(times.seconds, kind="stable")
    rows, seconds = [rows[index] for index in order], times.seconds[order].tolist()
    return _sharing_times(rows, seconds, list(by_name.values())) or _taking_turns(rows, list(by_name.values()))


def _sharing_times(rows: list[Row], seconds: list[float], columns: list[Column]) -> list[Column]:
    """Those that tell apart the rows of one time."""
    keys: list[object] = list(seconds)
    if (distinct := len(set(keys))) == len(rows):
        return []
    named = {column.index for column in columns if _NAMES_A_THING.fullmatch(_words(column.name))}
    texts = {column.index for column in columns if _is_text(column.cell(rows[0]))}
    likely = [column for column in columns if column.index in named or column.index in texts]
    likely.sort(key=lambda column: (column.index not in named, column.index not in texts))
    chosen = []
    for column in likely[: min(_MOST_GROUP_COLUMNS, len(columns) - 1)]:
        things = [column.cell(row) for row in rows]
        longer: list[object] = list(zip(keys, things, strict=True))
        count = len(set(longer))
        if count > distinct and _are_names(things) and _coexist(seconds, things, is_named=column.index in named):
            chosen.append(column)
            keys, distinct = longer, count
    return sorted(chosen, key=lambda column: column.index)


def _taking_turns(rows: list[Row], columns: list[Column]) -> list[Column]:
    """The one that names the source of each row, where sources write at times of their own."""
    frames = (column for column in columns if (time := time_name(column.name)) and time.rank == Rank.FRAME)
    if any(len({column.cell(row) for row in rows}) == len(rows) for column in islice(frames, 1)):
        return []
    has_value = any(_words(column.name) == "value" for column in columns)
    for column in columns:
        name, pattern = _words(column.name), _NAMES_A_THING if has_value else _NAMES_A_SOURCE
        if _NUMBERS_A_SOURCE.fullmatch(name) or (pattern.fullmatch(name) and _is_text(column.cell(rows[0]))):
            things = [column.cell(row) for row in rows]
            count, changes = len(set(things)), sum(first != second for first, second in pairwise(things))
            if 2 * count <= len(things) and changes > count and _are_names(things):
                column.place.warn("each of its values gets tracks of its own; --group-column none makes it a track")
                return [column]
            break
    return []


def _wanted(wanted: str, by_name: dict[str, Column], place: Place) -> list[Column]:
    names = [wanted] if wanted in by_name else [] if wanted == "none" else [name.strip() for name in wanted.split(",")]
    if (missing := next((name for name in names if name not in by_name), None)) is not None:
        raise place.error(f"there is no column {missing!r} to group the rows by")
    return [by_name[name] for name in names]


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def _is_text(cell: str) -> bool:
    return bool(cell) and not is_number(cell) and cell.lower() not in (*TRUTHS, "nan")


def _are_names(cells: list[str]) -> bool:
    return all(cell.isdigit() or _is_text(cell) for cell in set(cells))


def _coexist(seconds: list[float], things: list[str], *, is_named: bool) -> bool:
    """Whether different things have rows at one time, and not one value that jumps there to another."""
    ties = [index for index, (first, second) in enumerate(pairwise(seconds)) if first == second]
    # Before a jump, a value is written again as it was.
    if all(index > 0 and things[index - 1] == things[index] for index in ties):
        return False
    if is_named and _is_text(things[0]):
        return True
    # Nothing jumps as it starts, or at every time. And things come again, where messages and readings do not.
    count = len(set(things))
    is_usual = 2 * len(ties) >= len(things) - 1 and (ties[0] == 0 or len(ties) > 2 * count)
    return is_usual and (2 * count <= len(things) or (is_named and seconds[0] == seconds[-1]))


def series_of(
    rows: list[Row], times: Times, groups: list[Column], others: list[Column], same_time: str | None
) -> Iterator[Series]:
    """`others` are the columns of values, and `same_time` is the option."""
    members: dict[str, list[int]] = {}
    for index, row in enumerate(rows):
        members.setdefault(".".join(_group_name(column, row) for column in groups), []).append(index)
    for name, indices in members.items():
        series = Series(name, [rows[index] for index in indices], times.seconds[indices])
        if times.column:
            series = _in_order(series, times.column, is_recorded=times.is_recorded)
            if same_time != "jump":
                series = _without_crowds(series, times.column, others, times.is_recorded, same_time == "spread")
        yield series


def _group_name(column: Column, row: Row) -> str:
    if not (cell := column.cell(row)):
        raise column.at(row).error("the value is missing")
    return f"{column.name} {cell}" if is_number(cell) else unicodedata.normalize("NFC", from_cell(cell))


def _in_order(series: Series, clock: Column, *, is_recorded: bool) -> Series:
    seconds = series.seconds
    falls = (np.flatnonzero(np.diff(seconds) < 0) + 1).tolist()
    if not falls:
        return series
    for before, fall, after in zip([0, *falls], falls, [*falls[1:], len(seconds)], strict=False):
        is_between_runs = min(fall - before, after - fall) >= _RUN and 2 * _RUN * len(falls) <= len(seconds)
        if (
            is_between_runs
            and (-np.inf if is_recorded else seconds[before]) < seconds[fall + _RUN - 1] <= seconds[fall - 1]
        ):
            raise clock.at(series.rows[fall]).error(
                "the time starts again; save each take as a file, or give the --group-column that tells them apart"
            )
    place = clock.at(series.rows[falls[0]])
    if not is_recorded and len(np.unique(seconds)) < len(seconds):
        raise place.error(
            "the time falls, and as some times repeat, the rows cannot be sorted; "
            "if they are about several things, give the --group-column that names them"
        )
    place.warn("the time falls, so the rows are sorted")
    order = np.argsort(seconds, kind="stable")
    return Series(series.name, [series.rows[index] for index in order], seconds[order])


def _without_crowds(series: Series, clock: Column, columns: list[Column], is_recorded: bool, is_asked: bool) -> Series:
    """Two rows at one time make a jump. Of more, only the last would show, so they get times of their own."""
    times, starts, counts = np.unique(series.seconds, return_index=True, return_counts=True)
    runs = [series.rows[start : start + count] for start, count in zip(starts, counts, strict=True) if count > 1]
    if not runs:
        return series
    indices = {column.index for column in columns if column.name}
    depths = np.zeros_like(counts)
    depths[counts > 1] = [_depth(run, indices) for run in runs]
    # Jumps may be many, but the first row does not make one.
    is_usual = 2 * (depths > 2).sum() >= len(times) or (depths[0] > 1 and 2 * (depths > 1).sum() > len(times) > 1)
    crowded = counts > 1 if is_asked or is_usual else depths > 2
    if not crowded.any():
        return series

    first = int(crowded.argmax())
    place, crowd = clock.at(series.rows[starts[first] + 1]), f"{counts[first]} rows have the same time"
    suspect = _recurring(series, columns) if is_usual else None
    if len(times) == 1 or (is_usual and not is_asked and (suspect or not is_recorded)):
        raise place.error(
            f"{crowd}; if they are about different things, give --group-column {suspect.name if suspect else 'NAME'}, "
            "and if not, --same-time spread or --same-time jump"
        )
    if not is_asked:
        place.warn(f"{crowd}, so such rows are spread evenly up to the next time")
    return Series(series.name, series.rows, _spread(times, counts, crowded))


def _depth(rows: Sequence[Row], columns: set[int]) -> int:
    """The most values that any column takes in turn."""
    last: dict[int, str] = {}
    counts = Counter[int]()
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell and index in columns and last.get(index) != cell:
                last[index] = cell
                counts[index] += 1
    return max(counts.values(), default=0)


def _recurring(series: Series, columns: Iterable[Column]) -> Column | None:
    """A column that tells the rows of each time apart by the same few values."""
    seconds = series.seconds.tolist()
    for column in (each for each in columns if each.name and each.cell(series.rows[0])):
        cells = [column.cell(row) for row in series.rows[:10_000]]
        if 2 * len(set(cells)) <= len(cells) == len(set(zip(seconds, cells, strict=False))):
            return column
    return None


def _spread(times: Numbers, counts: NDArray[np.intp], crowded: NDArray[np.bool_]) -> Numbers:
    step = usual_step(times)
    spans = np.minimum(np.diff(times, append=np.inf), 1.5 * step)
    spans[-1] = step
    # A recording begins and ends part of the way through a tick of its clock.
    slots = counts.copy()
    slots[0], slots[-1] = counts[:2].max(), counts[-2:].max()
    places = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    places[: counts[0]] += slots[0] - counts[0]
    seconds: Numbers = np.repeat(times, counts) + places * np.repeat(spans * crowded / slots, counts)
    return seconds
