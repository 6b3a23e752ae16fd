"""`tweenlet bake`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from tweenlet._model import needs, select
from tweenlet._model.bank import Bank
from tweenlet._model.keys import Scalar
from tweenlet._model.merge import merge
from tweenlet._native import Error
from tweenlet._pipeline import formats, outputs
from tweenlet._pipeline.formats.source import Source
from tweenlet._pipeline.outputs.atomic import write_all_atomically
from tweenlet._pipeline.reduce import reduce

from .common import add_import_options, add_scalar, import_options, protect_inputs, warn
from .settings import add_setting, by_pattern, tolerances

HELP = "pack files and folders into one bank: as bytes, JSON, a C header or a Rust module"

_MANY_FILES = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="IN", type=Path)
    names = f"a name that ends in {', '.join(outputs.WRITERS)}; may be repeated"
    parser.add_argument("-o", "--output", required=True, action="append", metavar="OUT", type=Path, help=names)
    add_scalar(parser)

    group = parser.add_argument_group(
        "changes", "Applied in this order. Patterns are a shell's, and all may be repeated."
    )
    for flag, help in (
        ("--clip", "keep only these clips"),
        ("--skip-clip", "leave out these clips"),
        ("--track", "keep only these tracks"),
        ("--skip-track", "leave out these tracks"),
    ):
        group.add_argument(flag, action="append", default=[], metavar="PATTERN", help=help)
    group.add_argument("--no-prefabs", action="store_true", help="leave out the node trees")
    for flag, help in (
        ("--scale", "multiply these tracks; a pattern also reaches the properties that nodes set"),
        ("--tolerance", "drop and refit the keys of timed tracks, to this error in their own units"),
    ):
        add_setting(group, flag, help)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    for output in options.output:
        if not outputs.suffix_of(output):
            raise Error(f"{output}: the output's name must end in one of {', '.join(outputs.WRITERS)}")
        protect_inputs(output, *options.inputs)
    banks = formats.load_each(options.inputs, import_options(options), but=options.output, watch=_with_progress)
    bank = merge(banks)
    for warning in bank.warnings:
        warn(warning)
    scalar = options.scalar or bank.scalar
    for each in banks:
        _check_baked(each, scalar)
    bank = _changed(bank, scalar, options)
    _check_links(bank)
    for warning in needs.past_the_stage(bank):
        warn(warning)
    write_all_atomically({output: outputs.render(bank, output, scalar) for output in options.output})


def _with_progress(sources: list[Source]) -> Iterable[Source]:
    if len(sources) < _MANY_FILES or not sys.stderr.isatty():
        return sources
    from tqdm import tqdm

    return tqdm(sources, unit="file", leave=False)


def _check_baked(bank: Bank, scalar: Scalar | None) -> None:
    """A bank of the other scalar is refused here, before its keys can pass for a source's."""
    if bank._is_baked and bank.to_bytes(scalar=scalar) != bank.replace().to_bytes(scalar=scalar):
        warn(
            f"{bank.path}: another writer made it; its layout, and any chunks that are unknown here, may not carry over"
        )


def _changed(bank: Bank, scalar: Scalar | None, options: argparse.Namespace) -> Bank:
    if options.no_prefabs:
        bank = bank.replace(prefabs=())
    if options.clip or options.skip_clip or options.track or options.skip_track:
        bank = select.pick(
            bank, clips=options.clip, tracks=options.track, skip_clips=options.skip_clip, skip_tracks=options.skip_track
        )
    if options.scale:
        bank = select.scale(bank, by_pattern(options.scale))
    if options.tolerance:
        bank, report = reduce(bank, tolerances(options.tolerance, bank.clips), scalar=scalar)
        print(f"tweenlet: {report}", file=sys.stderr)
    return bank


def _check_links(bank: Bank) -> None:
    """One input's prefabs may name what another holds, so this waits until all are joined."""
    known = {"clip": {clip.name for clip in bank.clips}, "prefab": {prefab.name for prefab in bank.prefabs}}
    for prefab in bank.prefabs:
        links = [("prefab", prefab.fader)]
        links += [link for node in prefab._nodes for link in (("clip", node.clip), ("prefab", node.reference))]
        for noun, name in links:
            if name and name not in known[noun]:
                raise Error(f"{prefab._place}: it names the {noun} {name!r}, which no input has")
