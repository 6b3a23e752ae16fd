"""What the commands share."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from .. import _formats
from .._clips import Bank, Clip
from .._native import Error


def add_scalar(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scalar", choices=("f32", "q16"), help="default: that of a .twl or .twl.json input, or f32")


def add_playing_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, help="for random shifts and labels (default: 0)")
    parser.add_argument(
        "--goto", type=_jump, action="append", default=[], metavar="FRAME:LABEL", help="jump just before that frame"
    )


def add_import_options(parser: argparse.ArgumentParser) -> None:
    """Adds a flag for each option of each format."""
    group = parser.add_argument_group("import options")
    for option in _formats.OPTIONS.values():
        flag = f"--{option.name.replace('_', '-')}"
        if option.type is bool:
            group.add_argument(flag, action="store_true", default=None, help=option.help)
        else:
            group.add_argument(flag, type=option.type, choices=option.choices, help=option.help)


def import_options(options: argparse.Namespace) -> dict[str, object]:
    return {name: getattr(options, name) for name in _formats.OPTIONS}


def load(path: Path, options: argparse.Namespace, *, quiet: bool = False) -> Bank:
    """Reads a file with the import options, and prints its warnings unless `quiet`."""
    bank = _formats.load(path, **import_options(options))
    for warning in () if quiet else bank.warnings:
        warn(warning)
    return bank


def warn(message: str) -> None:
    print(f"tweenlet: warning: {message}", file=sys.stderr)


def protect_inputs(output: Path | None, *inputs: Path) -> None:
    if output and os.path.exists(output) and any(os.path.exists(path) and output.samefile(path) for path in inputs):
        raise Error(f"{output}: the output would replace the input")


def chosen_clip(bank: Bank, choice: str | None) -> Clip:
    """The clip of that name or index, or by default the first."""
    if not bank.clips:
        raise Error(f"{bank._place} has no clips")
    if choice is None:
        return bank.clips[0]
    by_index = {str(index): clip for index, clip in enumerate(bank.clips)}
    if choice in by_index and all(clip.name != choice for clip in bank.clips):
        return by_index[choice]
    return bank.clip(choice)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text!r}")
    return int(text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _jump(text: str) -> tuple[int, str]:
    frame, colon, label = text.partition(":")
    if not (colon and frame.isdecimal()):
        raise argparse.ArgumentTypeError(f"expected FRAME:LABEL, such as 30:jump, got {text!r}")
    return int(frame), label
