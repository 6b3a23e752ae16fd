"""CSV: one clip, with a column of times and a track for each other column."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tweenlet._model import units
from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip, Track
from tweenlet._model.keys import Key
from tweenlet._model.math import parsed_easing
from tweenlet._native import LONGEST, TICKS_PER_SECOND

from ...reduce.probes import to_ticks
from ...reduce.refit import closed
from .. import progress
from ..allowance import Allowance
from ..place import Place
from ..source import Format, Option, Source
from ..sprites import LOOPS, Settings
from ..unique import Names
from .columns import Column
from .numbers import decimal_mark
from .rows import Table
from .series import Series, group_columns, series_of
from .table import find_tables
from .time_names import UNITS
from .times import TimeReader, Times, is_another_clock, usual_step

# A first time that is later than both is one that a recorder's clock had reached, and not a wait.
_LONGEST_WAIT = 5
_MOST_STEPS_OF_WAIT = 100
# Rows that are so many seconds apart may be meant as milliseconds.
_DOUBTFUL_STEP = 10


@dataclass(frozen=True)
class _Recording:
    """A table, with its columns sorted into times, groups and values."""

    table: Table
    times: Times
    columns: list[Column]
    series: list[Series]


def read(
    source: Source,
    *,
    time_column: str | None = None,
    time_unit: str | None = None,
    time_origin: str | None = None,
    frame_rate: float | None = None,
    group_column: str | None = None,
    same_time: str | None = None,
    ease: str | None = None,
    decimal: str | None = None,
    **options: object,
) -> Bank:
    loops = Settings(source, **options).loops(source.stem, False)
    if ease not in (None, "hold"):
        parsed_easing(ease)
    place, tables = source.place, find_tables(source, time_column)
    # One who gives the rate that Vicon states means its rows, which with sub-frames are more than its frames.
    rate = None if any(table.is_rate_of_rows and table.rate == frame_rate for table in tables) else frame_rate
    recordings = []
    for table in tables:
        mark = decimal or decimal_mark(table.rows, table.delimiter, place)
        columns = [Column(index, name, mark, place) for index, name in enumerate(table.names)]
        times = TimeReader(table, columns, time_unit, rate).read(time_column)
        recordings.append(_recording(table, times, columns, group_column, same_time))
    if rate is not None and (cause := _why_needless(rate, recordings[0])):
        source.needless["frame_rate"] = cause

    origin, names, allowance = _origin(recordings, time_origin), Names(), Allowance(place)
    tracks = [
        track
        for each in progress.steps(recordings)
        for track in _tracks(each, origin, ease or _usual_ease(each), names, allowance, place)
    ]
    end = max(series.seconds[-1] for each in recordings for series in each.series) - origin
    return Bank([place.mark(TimedClip(source.stem, tracks, duration=float(end), loops=loops))])


def _recording(
    table: Table, times: Times, columns: list[Column], group: str | None, same_time: str | None
) -> _Recording:
    if times.column and times.is_assumed and len(table.rows) > 2 and usual_step(times.seconds) >= _DOUBTFUL_STEP:
        times.column.place.warn("it has no unit, and is read as seconds; --time-unit ms or --time-unit s settles it")
    others = []
    for column in (each for each in columns if each.index not in times.parts):
        if is_another_clock(column, table.rows[0]):
            column.place.warn("not imported: it is another clock")
        else:
            others.append(column)
    groups = group_columns(table.rows, times, others, group)
    values = [column for column in others if not any(column is each for each in groups)]
    return _Recording(table, times, values, list(series_of(table.rows, times, groups, values, same_time)))


def _why_needless(rate: float, recording: _Recording) -> str | None:
    times = recording.times
    agrees = rate == recording.table.rate or math.isclose(rate * usual_step(times.seconds), 1, rel_tol=0.01)
    if agrees or times.column is None or times.unit in ("frames", "sub-frames", "timecodes"):
        return None
    return (
        f"--frame-rate is for times in frames, and {times.column.name!r} is in {times.unit}; "
        "--time-unit frames changes that"
    )


def _origin(recordings: list[_Recording], wanted: str | None) -> float:
    """The time in the file at which the clip starts."""
    first, times = min(series.seconds[0] for each in recordings for series in each.series), recordings[0].times
    if wanted == "zero":
        return 0
    step = usual_step(times.seconds)
    has_run = times.is_recorded and (first > step or times.unit in ("sub-frames", "timecodes"))
    if wanted == "first" or has_run or first < 0:
        return float(first)
    if times.column and (first > LONGEST or (step and first > max(_LONGEST_WAIT, _MOST_STEPS_OF_WAIT * step))):
        times.column.place.warn(
            f"the clip starts at the first row, at {first:.10g} s; --time-origin zero keeps the wait"
        )
        return float(first)
    return 0


def _usual_ease(recording: _Recording) -> str:
    """Saleae's logic analysers write a row only when a level changes, with a time to the nanosecond."""
    table = recording.table
    is_logic = (
        table.names[0] in ("Time [s]", "Time[s]")
        and (
            re.search(r"\.[0-9]{9}", table.rows[0].cells[0]) or any(name.startswith("Channel ") for name in table.names)
        )
        and all({"0", "1", ""}.issuperset(row.cells[1:]) for row in table.rows)
    )
    return "hold" if is_logic else "linear"


def _tracks(
    recording: _Recording, origin: float, ease: str, names: Names, allowance: Allowance, place: Place
) -> Iterator[Track]:
    columns, used = {column.index: column for column in recording.columns}, set()
    is_lone_value = [column.name.casefold().strip("_") for column in recording.columns if column.name] == ["value"]
    for series in progress.steps(recording.series):
        seconds = (series.seconds - origin).tolist()
        _check_span(series, seconds, recording.times, place)
        # By column, so that a wide table with few values takes little time.
        filled: dict[int, list[int]] = {}
        for index, row in enumerate(series.rows):
            for column_index in (at for at, cell in enumerate(row.cells) if cell and at in columns):
                filled.setdefault(column_index, []).append(index)
        allowance.take(tracks=len(filled))
        for column_index, indices in progress.steps(sorted(filled.items())):
            column = columns[column_index]
            if not column.name:
                used.add(column_index)
            elif values := column.values([series.rows[index] for index in indices]):
                used.add(column_index)
                name = (
                    series.name if series.name and is_lone_value else ".".join(filter(None, [series.name, column.name]))
                )
                own_ease = ease if isinstance(next(iter(values.values())), float) else "hold"
                keys = [Key(seconds[indices[index]], value, ease=own_ease) for index, value in values.items()]
                _name_hidden_keys(keys, column)
                yield units.measuring(Track(names.claim(name, column.place), closed(keys)), None)
    for column in recording.columns:
        if column.name and column.index not in used:
            column.place.warn("not imported: it is empty")
        elif not column.name and column.index in used:
            _name_unnamed(column, recording.table)


def _check_span(series: Series, seconds: list[float], times: Times, file: Place) -> None:
    for time, row in ((seconds[0], series.rows[0]), (seconds[-1], series.rows[-1])):
        if not 0 <= time <= LONGEST:
            place = times.column.at(row) if times.column else file.at("line", row.line)
            hint = (
                f"; if the column is not in {times.unit}, give --time-unit" if time > 0 and times.unit in UNITS else ""
            )
            raise place.error(f"a time must be from 0 to {LONGEST:.0f} seconds, got {time:.10g}{hint}")


def _name_hidden_keys(keys: list[Key], column: Column) -> None:
    """A key between two others of its tick is never seen."""
    times = np.array([key.time for key in keys])
    ticks = to_ticks(times)
    inner = (np.flatnonzero((ticks[:-2] == ticks[2:]) & (times[:-2] < times[2:])) + 1).tolist()
    if any(keys[index].value not in (keys[index - 1].value, keys[index + 1].value) for index in inner):
        column.place.lose(f"it changes more than once in a tick of 1/{TICKS_PER_SECOND:,} s, which cannot be played")


def _name_unnamed(column: Column, table: Table) -> None:
    """pandas and R write the numbers of rows first, with no name. Any other such column may be motion."""
    is_index = column.index == 0 and all(row.cells[0].isdigit() for row in table.rows)
    (column.place.warn if is_index else column.place.lose)("not imported: it has no name")


FORMAT = Format(
    "CSV",
    read,
    suffixes=(".csv", ".tsv"),
    options=(
        LOOPS,
        Option("time_column", "the CSV column that holds the time (default: by its name, or the first)"),
        Option("time_unit", "of CSV times (default: by the column's name, or s)", choices=UNITS),
        Option(
            "time_origin",
            "where a CSV clip starts: at the first row, or at time zero (default: first for a recorder's clock)",
            choices=("first", "zero"),
        ),
        Option("frame_rate", "frames a second, for CSV frames and timecodes (default: as the file states)", float),
        Option("group_column", "the CSV columns that say what each row is about, or none (default: by the rows)"),
        Option(
            "same_time",
            "what CSV rows with one time do: jump, or spread up to the next time (default: two rows jump)",
            choices=("jump", "spread"),
        ),
        Option("ease", "between CSV rows: an easing, or hold (default: linear)"),
        Option("decimal", "the decimal mark of CSV numbers (default: by the numbers)", choices=(".", ",")),
    ),
)
