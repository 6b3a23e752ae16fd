"""`tweenlet bake`."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from tweenlet._model import needs
from tweenlet._model.bank import Bank
from tweenlet._model.files import read_bytes
from tweenlet._model.keys import Scalar
from tweenlet._model.links import broken_links, repeated_names
from tweenlet._model.merge import merge
from tweenlet._model.patterns import listed
from tweenlet._native import Error
from tweenlet._pipeline import formats, outputs
from tweenlet._pipeline.compact import compact
from tweenlet._pipeline.formats import output_mark
from tweenlet._pipeline.outputs import sources, twl_json
from tweenlet._pipeline.outputs.atomic import write_all_atomically
from tweenlet._pipeline.pick import pick
from tweenlet._pipeline.reduce import reduce
from tweenlet._pipeline.scale import of_unknown_meaning, scale

from ..progress import showing_progress
from ..streams import say, warn
from .common import add_import_options, add_scalar, import_options
from .settings import add_setting, by_pattern, tolerances

HELP = "pack files and folders into one bank: as bytes, JSON, a C header or a Rust module"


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
    group.add_argument("--no-rigs", action="store_true", help="leave out the rigs, but for those of compact clips")
    add_setting(group, "--scale", "multiply these tracks, joints and properties of nodes; with no pattern, all lengths")
    group.add_argument(
        "--compact",
        type=float,
        metavar="SHARE",
        help="store the rigs' tracks compactly, with every joint within this share of its rig's size, such as 0.001",
    )
    refit = "drop and refit the keys of timed tracks, to this error; with no pattern, it is for lengths"
    add_setting(group, "--tolerance", refit)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    for output in options.output:
        outputs.suffix_of(output)
    with showing_progress():
        banks = formats.load_each(options.inputs, import_options(options), but=options.output)
    bank = merge(banks)
    for warning in bank.warnings:
        warn(warning)
    scalar = options.scalar or bank.scalar
    for each in banks:
        _check_baked(each, scalar)
    bank = _changed(bank, scalar, options)
    _check_links(bank)
    for message in repeated_names(bank.clips, bank.prefabs):
        warn(message)
    for prefab, need in zip(bank.prefabs, needs.of_prefabs(bank), strict=True):
        if isinstance(need, str):
            warn(f"{prefab._place}: no stage can make it: {need}")
    files = {output: _rendered(bank, output, scalar, options.inputs) for output in options.output}
    write_all_atomically(outputs.sheets_beside(bank, files) | files)


def _rendered(bank: Bank, output: Path, scalar: Scalar | None, inputs: list[Path]) -> bytes:
    """An output in an input folder is not read as a source, so a source there must hold nothing more."""
    sources.protect(output, bank)
    folders = (Path(os.path.realpath(path)) for path in inputs if os.path.isdir(path))
    target = Path(os.path.realpath(output))
    if outputs.suffix_of(output) == ".twl.json" and any(map(target.is_relative_to, folders)):
        data = output_mark.added(twl_json.write(bank, scalar, None), target)
    else:
        data = outputs.render(bank, output, scalar)
    outputs.protect_unwritable(output, data)
    if formats.lies_in(output, inputs) and not _loses_nothing(output, bank, data):
        raise sources.refusal(output, "the output would replace a source in an input folder; write it elsewhere")
    return data


def _loses_nothing(output: Path, bank: Bank, data: bytes) -> bool:
    if read_bytes(output) == data:
        return True
    held = outputs.rewritable(output)
    parts = {*bank.clips, *bank.prefabs, *bank.rigs, *bank.images}
    return held is not None and {*held.clips, *held.prefabs, *held.rigs, *held.images} <= parts


def _check_baked(bank: Bank, scalar: Scalar | None) -> None:
    """A bank of the other scalar is refused here, before its keys can pass for a source's."""
    if bank._is_baked and bank.to_bytes(scalar=scalar) != bank.replace().to_bytes(scalar=scalar):
        warn(
            f"{bank.path}: another writer made it; its layout, and any chunks that are unknown here, may not carry over"
        )


def _changed(bank: Bank, scalar: Scalar | None, options: argparse.Namespace) -> Bank:
    if options.no_prefabs:
        bank = bank.replace(prefabs=())
    if options.no_rigs:
        bank = bank.replace(rigs=())
    if options.clip or options.skip_clip or options.track or options.skip_track:
        bank = pick(
            bank, clips=options.clip, tracks=options.track, skip_clips=options.skip_clip, skip_tracks=options.skip_track
        )
    if options.scale:
        bank = scale(bank, factors := by_pattern(options.scale))
        if unknown := of_unknown_meaning(bank, factors):
            warn(f"--scale with no pattern is for lengths, so these keep their own units: {listed(unknown)}")
    if options.compact is not None:
        bank, compaction = compact(bank, options.compact, scalar=scalar)
        say(f"tweenlet: {compaction}", file=sys.stderr)
    if options.tolerance:
        bank, report = reduce(bank, tolerances(options.tolerance, bank.clips), scalar=scalar)
        say(f"tweenlet: {report}", file=sys.stderr)
    return bank


def _check_links(bank: Bank) -> None:
    """One input's prefabs may name what another holds, so this waits until all are joined."""
    for prefab, (noun, name) in broken_links(bank.clips, bank.prefabs):
        raise Error(f"{prefab._place}: it names the {noun} {name!r}, which no input has")
