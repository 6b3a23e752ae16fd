"""What the commands share."""

from __future__ import annotations

import argparse
import contextlib
import math
from functools import partial
from pathlib import Path
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._native import Error
from tweenlet._pipeline import formats
from tweenlet._pipeline.formats.source import Option

from ..progress import showing_progress
from ..streams import warn
from .settings import by_pattern


def add_scalar(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scalar", choices=("f32", "q16"), help="default: that of a .twl or .twl.json input, or f32")


def add_playing_options(parser: argparse.ArgumentParser, *, frames: str, fps: float | None) -> None:
    """`frames` says in words how many there are by default."""
    parser.add_argument("--frames", type=_count, help=f"default: {frames}")
    parser.add_argument("--fps", type=_rate, default=fps, help="frames a second (default: 60)")
    parser.add_argument("--seed", type=int, default=0, help="for random shifts and labels (default: 0)")
    parser.add_argument(
        "--goto", type=_jump, action="append", default=[], metavar="FRAME:LABEL", help="jump just before that frame"
    )


def playing_options(options: argparse.Namespace) -> dict[str, Any]:
    """Those and the scalar, as keywords."""
    return {name: getattr(options, name) for name in ("fps", "frames", "scalar", "seed")} | {"gotos": options.goto}


def add_import_options(parser: argparse.ArgumentParser) -> None:
    """Adds a flag for each option of each format."""
    group = parser.add_argument_group("import options")
    for option in formats.OPTIONS.values():
        flag = f"--{option.name.replace('_', '-')}"
        if option.type is bool:
            group.add_argument(flag, action="store_true", default=None, help=option.help)
        elif option.by_pattern:
            shown: str | None = f"[PATTERN=]{option.by_pattern}"
            group.add_argument(flag, action="append", type=partial(_patterned, option), metavar=shown, help=option.help)
        else:
            shown = "|".join(option.choices) if option.choices else None
            group.add_argument(flag, type=option.type, choices=option.choices, metavar=shown, help=option.help)


def import_options(options: argparse.Namespace) -> dict[str, object]:
    given = {name: getattr(options, name) for name in formats.OPTIONS}
    return {
        name: by_pattern(each) if each and formats.OPTIONS[name].by_pattern else each for name, each in given.items()
    }


def load(path: Path, options: argparse.Namespace, *, quiet: bool = False) -> Bank:
    """Reads a file with the import options, and prints its warnings unless `quiet`."""
    has_others = len(getattr(options, "inputs", ())) > 1 or bool(getattr(options, "result", None))
    with showing_progress():
        (bank,) = formats.load_each([path], import_options(options), has_others=has_others)
    for warning in () if quiet else bank.warnings:
        warn(warning)
    return bank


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


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _patterned(option: Option, text: str) -> tuple[str, object]:
    pattern, _, value = text.rpartition("=")
    with contextlib.suppress(ValueError):
        return pattern, option.type(value)
    raise argparse.ArgumentTypeError(f"expected [PATTERN=]{option.by_pattern}, got {text!r}")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text!r}")
    return int(text)


def _rate(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a number above 0, got {text!r}")


def _jump(text: str) -> tuple[int, str]:
    frame, colon, label = text.partition(":")
    if not (colon and frame.isdecimal()):
        raise argparse.ArgumentTypeError(f"expected FRAME:LABEL, such as 30:jump, got {text!r}")
    return int(frame), label
