"""`tweenlet bake`."""

from __future__ import annotations

import argparse
from collections import Counter
from pathlib import Path

from .._clips import Bank
from .._native import Error
from .common import add_import_options, add_scalar, load

HELP = "pack the clips of some files into one bank"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="IN", type=Path)
    parser.add_argument("-o", "--output", required=True, metavar="OUT.twl", type=Path)
    add_scalar(parser)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    if options.output.suffix.lower() != ".twl":
        raise Error(f"{options.output}: the output's name must end in .twl")
    banks = [load(path, options) for path in options.inputs]
    scalar = options.scalar or next((bank.scalar for bank in banks if bank.scalar), None)
    for bank in banks:
        # A bank of the other scalar is refused here, before its keys can pass for a source's.
        bank.to_bytes(scalar=scalar)
    clips = [clip for bank in banks for clip in bank.clips]
    for name, count in Counter(clip.name for clip in clips).items():
        if count > 1:
            raise Error(f"{count} of the inputs' clips are named {name!r}: rename a file, or bake them apart")
    Bank(clips).save(options.output, scalar=scalar)
