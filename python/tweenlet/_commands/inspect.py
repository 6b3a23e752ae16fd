"""`tweenlet inspect`."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from .._clips import Clip, PhysicsClip, TimedClip
from .common import add_import_options, counted, load

HELP = "list a file's clips, tracks, labels and actions"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", type=Path)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    bank = load(options.input, options)
    size = len(bank.to_bytes())
    print(f"{options.input}: {counted(len(bank.clips), 'clip')}, {size} bytes as {bank.scalar or 'f32'}")
    for index, clip in enumerate(bank.clips):
        print(f"clip {index} {clip.name!r}: {', '.join(_settings(clip))}")
        for name, time in clip.labels.items():
            print(f"  label {name!r} at {time:g}")
        for name, time in clip.cues if isinstance(clip, TimedClip) else ():
            print(f"  cue {name!r} at {time:g}")
        for track in clip.tracks:
            first, last = track.keys[0].time, track.keys[-1].time
            print(f"  track {track.name!r}: {track.kind}, {counted(len(track.keys), 'key')} from {first:g} to {last:g}")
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
