"""`tweenlet plot`."""

from __future__ import annotations

import argparse
from pathlib import Path

from tweenlet._model.clips import Clip
from tweenlet._native import Error
from tweenlet._pipeline.reduce import reduce
from tweenlet._pipeline.view.plot import plot, plot_easings

from ..streams import say, warn
from .common import add_import_options, add_scalar, chosen_clip, import_options, load
from .settings import add_setting, tolerances

HELP = "draw a clip's value graphs, or a gallery of easings"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("input", nargs="?", metavar="IN", type=Path)
    subject.add_argument("--easings", nargs="*", metavar="EASING", help="draw these, or all the named curves")
    parser.add_argument("-o", "--output", required=True, metavar="OUT", type=Path, help="a .png, .svg or .pdf file")
    parser.add_argument("--clip", help="a name or an index (default: the first clip)")
    parser.add_argument("--track", action="append", default=[], metavar="PATTERN", help="draw only such tracks")
    result = parser.add_mutually_exclusive_group()
    add_setting(result, "--tolerance", "compare the clip with what `bake --tolerance` makes of it")
    result.add_argument("--result", metavar="FILE", type=Path, help="compare the clip with its namesake in this file")
    add_scalar(parser)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    if options.easings is not None:
        for flag in ("clip", "track", "tolerance", "result"):
            if getattr(options, flag):
                raise Error(f"--{flag} is for a clip, and does not go with --easings")
        for name, value in import_options(options).items():
            if value is not None:
                raise Error(f"--{name.replace('_', '-')} is for reading a file, and does not go with --easings")
        plot_easings(options.easings or None, options.output, scalar=options.scalar or "f32")
        return
    bank = load(options.input, options)
    clip = chosen_clip(bank, options.clip)
    if options.clip is None and len(bank.clips) > 1:
        warn(f"{options.input}: drawing {clip.name!r}, the first of {len(bank.clips)} clips; --clip chooses another")
    plot(clip, options.output, result=_result(clip, options), tracks=options.track, scalar=options.scalar)


def _result(clip: Clip, options: argparse.Namespace) -> Clip | None:
    if options.result:
        bank = load(options.result, options)
        return bank.clips[0] if len(bank.clips) == 1 else bank.clip(clip.name)
    if not options.tolerance:
        return None
    result, report = reduce(clip, tolerances(options.tolerance, [clip]), scalar=options.scalar)
    say(report)
    return result
