"""`tweenlet sample`."""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Iterable
from pathlib import Path

from tweenlet._model.files import printable
from tweenlet._native import Error
from tweenlet._pipeline.outputs import csv_writer, sources
from tweenlet._pipeline.outputs.atomic import write_atomically

from ..streams import while_read
from .common import add_import_options, add_playing_options, add_scalar, chosen_clip, load, playing_options

HELP = "play a clip frame by frame, and write its values as CSV"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", type=Path)
    parser.add_argument("-o", "--output", metavar="OUT.csv", type=Path, help="default: standard output")
    parser.add_argument("--clip", help="a name or an index (default: the first clip)")
    add_playing_options(parser, frames="all of a timed clip, or 300", fps=60)
    add_scalar(parser)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    bank = load(options.input, options)
    if options.output:
        sources.protect(options.output, bank)
        if options.output.suffix.lower() != ".csv" and not _is_stream(options.output):
            raise Error(f"{options.output}: the output is CSV, so its name must end in .csv")
    lines = csv_writer.lines(chosen_clip(bank, options.clip), **playing_options(options))
    with while_read(sys.stdout):
        _write(lines, options.output)


def _write(lines: Iterable[str], output: Path | None) -> None:
    if output:
        write_atomically(output, "".join(lines).encode())
    elif sys.stdout.isatty():
        sys.stdout.writelines(f"{printable(line[:-1])}\n" for line in lines)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # The same bytes as a file gets, whatever the locale.
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.writelines(lines)


def _is_stream(output: Path) -> bool:
    """`/dev/stdout` is one even if it leads to a file."""
    return output.is_fifo() or output.is_char_device() or output.parent in (Path("/dev"), Path("/dev/fd"))
