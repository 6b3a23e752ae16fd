"""The `tweenlet` command."""

from __future__ import annotations

import argparse
import csv
import io
import math
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ._animator import Animator
from ._clips import Bank, Clip, PhysicsClip, TimedClip
from ._files import write_atomically
from ._formats import load
from ._native import VERSION, Error, ManualTicker


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough. Python flushes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Error as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename or 'output'}: {error.strerror}")
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str) -> int:
    print(f"tweenlet: error: {message}", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tweenlet", description="Bake, sample and inspect animation files.")
    parser.add_argument("--version", action="version", version=f"tweenlet {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    bake = commands.add_parser("bake", help="pack the clips of some files into one bank")
    bake.add_argument("inputs", nargs="+", metavar="IN", type=Path)
    bake.add_argument("-o", "--output", required=True, metavar="OUT.twl", type=Path)
    bake.set_defaults(run=_bake)

    sample = commands.add_parser("sample", help="play a clip frame by frame, and write its values as CSV")
    sample.add_argument("input", metavar="IN", type=Path)
    sample.add_argument("-o", "--output", metavar="OUT.csv", type=Path, help="default: standard output")
    sample.add_argument("--clip", help="a name or an index (default: the first clip)")
    sample.add_argument("--frames", type=_positive, help="default: all of a timed clip, or 300")
    sample.add_argument("--fps", type=_positive, default=60, help="frames a second (default: 60)")
    sample.add_argument("--seed", type=int, default=0, help="for random shifts and labels (default: 0)")
    sample.add_argument(
        "--goto", type=_jump, action="append", default=[], metavar="FRAME:LABEL", help="jump just before that frame"
    )
    sample.set_defaults(run=_sample)

    inspect = commands.add_parser("inspect", help="list a file's clips, tracks, labels and actions")
    inspect.add_argument("input", metavar="IN", type=Path)
    inspect.set_defaults(run=_inspect)

    for command in (bake, sample):
        command.add_argument("--scalar", choices=("f32", "q16"), help="default: that of a .twl input, or f32")
    for command in (bake, sample, inspect):
        command.add_argument(
            "--dialect", choices=("legacy", "current"), help="Thing-Editor's generation (default: by the file's name)"
        )
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text!r}")
    return int(text)


def _jump(text: str) -> tuple[int, str]:
    frame, colon, label = text.partition(":")
    if not (colon and frame.isdecimal()):
        raise argparse.ArgumentTypeError(f"expected FRAME:LABEL, such as 30:jump, got {text!r}")
    return int(frame), label


def _load(path: Path, options: argparse.Namespace) -> Bank:
    bank = load(path, dialect=options.dialect)
    for warning in bank.warnings:
        print(f"tweenlet: warning: {warning}", file=sys.stderr)
    return bank


def _bake(options: argparse.Namespace) -> None:
    if options.output.suffix.lower() != ".twl":
        raise Error(f"{options.output}: the output's name must end in .twl")
    banks = [_load(path, options) for path in options.inputs]
    scalar = options.scalar or next((bank.scalar for bank in banks if bank.scalar), None)
    for bank in banks:
        # A bank of the other scalar is refused here, before its keys can pass for a source's.
        bank.to_bytes(scalar=scalar)
    clips = [clip for bank in banks for clip in bank.clips]
    for name, count in Counter(clip.name for clip in clips).items():
        if count > 1:
            raise Error(f"{count} of the inputs' clips are named {name!r}: rename a file, or bake them apart")
    Bank(clips).save(options.output, scalar=scalar)


def _sample(options: argparse.Namespace) -> None:
    if options.output and options.output.exists() and options.output.samefile(options.input):
        raise Error(f"{options.output}: the output would replace the input")
    bank = _load(options.input, options)
    rows = _rows(_chosen_clip(bank, options), options)
    if options.output:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        write_atomically(options.output, text.getvalue().encode())
    else:
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)


def _chosen_clip(bank: Bank, options: argparse.Namespace) -> Clip:
    if not bank.clips:
        raise Error(f"{options.input} has no clips")
    if options.clip is None:
        return bank.clips[0]
    by_index = {str(index): clip for index, clip in enumerate(bank.clips)}
    if options.clip in by_index and all(clip.name != options.clip for clip in bank.clips):
        return by_index[options.clip]
    return bank.clip(options.clip)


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


def _inspect(options: argparse.Namespace) -> None:
    bank = _load(options.input, options)
    size = len(bank.to_bytes())
    print(f"{options.input}: {_count(len(bank.clips), 'clip')}, {size} bytes as {bank.scalar or 'f32'}")
    for index, clip in enumerate(bank.clips):
        print(f"clip {index} {clip.name!r}: {', '.join(_settings(clip))}")
        for name, time in clip.labels.items():
            print(f"  label {name!r} at {time:g}")
        for name, time in clip.cues if isinstance(clip, TimedClip) else ():
            print(f"  cue {name!r} at {time:g}")
        for track in clip.tracks:
            first, last = track.keys[0].time, track.keys[-1].time
            print(f"  track {track.name!r}: {track.kind}, {_count(len(track.keys), 'key')} from {first:g} to {last:g}")
            for key in track.keys:
                if (jump := getattr(key, "jump", None)) is not None:
                    print(f"    at {key.time}: jump to {jump}")
                if action := getattr(key, "action", None):
                    print(f"    at {key.time}: {action.name}({', '.join(map(repr, action.arguments))})")


def _settings(clip: Clip) -> Iterator[str]:
    if isinstance(clip, TimedClip):
        yield f"timed, {clip.duration:g} s"
    if isinstance(clip, PhysicsClip):
        yield "physics in steps of 1/60 s, power {:g}, damp {:g}".format(*clip.smoothing)
    if clip.delay:
        yield f"delay {clip.delay:g}"
    if clip.paused:
        yield "starts paused"


def _count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
