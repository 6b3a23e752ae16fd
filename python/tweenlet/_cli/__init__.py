"""The `tweenlet` command."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from tweenlet._model.files import printable
from tweenlet._native import VERSION, Error

from . import streams
from .commands import COMMANDS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def main(arguments: Sequence[str] | None = None) -> int:
    streams.prepare()
    parser = make_parser()
    options = parser.parse_args(arguments)
    if "run" not in options:
        parser.print_help(sys.stderr)
        return 2
    try:
        return options.run(options) or 0
    except Error as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename or 'output'}: {error.strerror}")
    except KeyboardInterrupt:
        return 130


def _fail(message: str) -> int:
    streams.say(f"tweenlet: error: {message}", file=sys.stderr)
    return 1


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="tweenlet", description="From a designer's file to a flash array.")
    parser.add_argument("--version", action="version", version=f"tweenlet {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in COMMANDS:
        command = commands.add_parser(module.__name__.rpartition(".")[2], help=module.HELP, description=module.HELP)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
