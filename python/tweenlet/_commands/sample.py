"""`tweenlet sample`."""

from __future__ import annotations

import argparse
import csv
import io
import math
import sys
from collections.abc import Iterator
from pathlib import Path

from .._animator import Animator
from .._clips import Clip, TimedClip
from .._files import write_atomically
from .._native import Error, ManualTicker
from .common import add_import_options, add_scalar, chosen_clip, load, positive, protect_inputs

HELP = "play a clip frame by frame, and write its values as CSV"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", type=Path)
    parser.add_argument("-o", "--output", metavar="OUT.csv", type=Path, help="default: standard output")
    parser.add_argument("--clip", help="a name or an index (default: the first clip)")
    parser.add_argument("--frames", type=positive, help="default: all of a timed clip, or 300")
    parser.add_argument("--fps", type=positive, default=60, help="frames a second (default: 60)")
    parser.add_argument("--seed", type=int, default=0, help="for random shifts and labels (default: 0)")
    parser.add_argument(
        "--goto", type=_jump, action="append", default=[], metavar="FRAME:LABEL", help="jump just before that frame"
    )
    add_scalar(parser)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    protect_inputs(options.output, options.input)
    bank = load(options.input, options)
    rows = _rows(chosen_clip(bank, options.clip), options)
    if options.output:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        write_atomically(options.output, text.getvalue().encode())
    else:
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)


def _jump(text: str) -> tuple[int, str]:
    frame, colon, label = text.partition(":")
    if not (colon and frame.isdecimal()):
        raise argparse.ArgumentTypeError(f"expected FRAME:LABEL, such as 30:jump, got {text!r}")
    return int(frame), label


def _rows(clip: Clip, options: argparse.Namespace) -> Iterator[list[object]]:
    """A header, and the values in each frame. A physics clip's first frame is its first step; a timed one's is at 0."""
    is_timed = isinstance(clip, TimedClip)
    whole_clip = math.ceil((clip.delay + clip.duration) * options.fps) + 1 if isinstance(clip, TimedClip) else 300
    frames = options.frames or whole_clip
    for frame, label in options.goto:
        if label not in clip.labels:
            raise Error(f"{clip._place} has no label {label!r}; there are: {', '.join(clip.labels) or 'none'}")
        if frame >= frames:
            raise Error(f"the jump at frame {frame} lies past the last frame, {frames - 1}")

    animator, ticker = Animator(scalar=options.scalar or clip.bank.scalar or "f32", seed=options.seed), ManualTicker()
    run = animator.play(clip)
    header: list[object] = ["frame", "time"]
    for track in clip.tracks:
        is_tuple = isinstance(track.keys[0].value, tuple)
        header += [_cell(f"{track.name}[{index}]" if is_tuple else track.name) for index in range(track.width)]
    yield header
    for frame in range(frames):
        for label in (label for at, label in options.goto if at == frame):
            run = animator.play(clip, channels=run.channels) if run.state == "completed" else run
            run.goto(label)
        animator.advance(ticker.step_to((frame if is_timed else frame + 1) / options.fps))
        values = (channel.value for channel in run.channels.values())
        cells = (_cell(part) for value in values for part in (value if isinstance(value, tuple) else [value]))
        yield [frame, f"{ticker.now:.6f}", *cells]


def _cell(value: float | bool | str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        # A spreadsheet would run it as a formula.
        return f"'{value}" if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
    return f"{value:.10g}"
