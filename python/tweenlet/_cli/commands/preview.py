"""`tweenlet preview`."""

from __future__ import annotations

import argparse
import warnings
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.prefabs import Prefab
from tweenlet._pipeline.view.preview import preview

from ..streams import warn
from .common import add_import_options, add_playing_options, add_scalar, chosen_clip, load, playing_options

HELP = "play a file into a GIF, or an HTML page with a time scrubber"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", type=Path)
    parser.add_argument("-o", "--output", required=True, metavar="OUT", type=Path, help="an .html or a .gif file")
    subject = parser.add_mutually_exclusive_group()
    subject.add_argument("--clip", help="show only the clip of this name or index")
    subject.add_argument("--prefab", help="show only this prefab")
    add_playing_options(parser, frames="enough to see it all", fps=None)
    parser.add_argument("--images", metavar="FOLDER", type=Path, help="where else to look for the images' files")
    parser.add_argument(
        "--view", nargs=4, type=float, metavar=("X", "Y", "W", "H"), help="what to show (default: all the nodes)"
    )
    add_scalar(parser)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    bank = load(options.input, options)
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = lambda message, *_, **__: warn(str(message))
        subject = _subject(bank, options)
        preview(subject, options.output, images=options.images, view=options.view, **playing_options(options))


def _subject(bank: Bank, options: argparse.Namespace) -> Bank | Prefab | Clip:
    if options.prefab is not None:
        return bank.prefab(options.prefab)
    return bank if options.clip is None else chosen_clip(bank, options.clip)
