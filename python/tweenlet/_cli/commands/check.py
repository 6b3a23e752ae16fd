"""`tweenlet check`."""

from __future__ import annotations

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.losses import Loss
from tweenlet._native import Error
from tweenlet._pipeline.check import RULES, check

from ..streams import say, warn, while_read
from .common import add_import_options, counted, load

HELP = "look for likely mistakes; the exit status is 1 if there are any"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="IN", type=Path)
    parser.add_argument("--json", action="store_true", help="write the findings as JSON")
    parser.add_argument(
        "--ignore", action="append", default=[], choices=RULES, metavar="RULE", help=f"one of {', '.join(RULES)}"
    )
    parser.add_argument("--loop", action="store_true", help="all timed clips are meant to loop")
    parser.add_argument("--scalar", choices=("f32", "q16"), help="f32 leaves out the rules about Q16.16")
    parser.add_argument(
        "--tolerance",
        type=float,
        help="how far Q16.16 may stray from f32, in a track's units (default: 1%% of its range)",
    )
    add_import_options(parser)


def run(options: argparse.Namespace) -> int:
    banks = {path: _loaded(path, options) for path in options.inputs}
    # One file's prefabs may name what another holds.
    loaded = [bank for bank in banks.values() if isinstance(bank, Bank)]
    reports = [_report(path, banks[path], loaded, options) for path in options.inputs]
    findings = sum(len(report["findings"]) for report in reports)
    if options.json:
        with while_read(sys.stdout):
            print(json.dumps({"files": reports}, indent=2))
    elif (clips := sum(report["clips"] for report in reports)) or findings:
        say(f"{counted(findings, 'finding')} in {counted(clips, 'clip')}")
    return int(findings > 0 or any(report["error"] for report in reports))


def _loaded(path: Path, options: argparse.Namespace) -> Bank | Error:
    try:
        bank = load(path, options, quiet=True)
    except Error as error:
        return error
    # Lost motion is reported as a finding.
    for warning in () if options.json else bank.warnings:
        if not isinstance(warning, Loss):
            warn(warning)
    return bank


def _report(path: Path, bank: Bank | Error, others: list[Bank], options: argparse.Namespace) -> dict[str, Any]:
    """Checks one file, and unless JSON is wanted, says at once what it finds. A bad file does not stop the others."""
    report: dict[str, Any] = {"path": str(path), "clips": 0, "error": None, "warnings": [], "findings": []}
    try:
        if isinstance(bank, Error):
            raise bank
        findings = check(
            bank,
            scalar=options.scalar,
            loop=options.loop,
            tolerance=options.tolerance,
            ignore=options.ignore,
            beside=others,
        )
    except Error as error:
        say(f"tweenlet: error: {error}", file=sys.stderr)
        return report | {"error": str(error)}
    for finding in () if options.json else findings:
        say(f"{path}: {finding}")
    return report | {"clips": len(bank.clips), "warnings": bank.warnings, "findings": list(map(asdict, findings))}
