"""`tweenlet inspect`."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tweenlet._model.clips import Clip, PhysicsClip, TimedClip
from tweenlet._model.images import Image
from tweenlet._model.losses import Loss
from tweenlet._model.needs import of_prefabs
from tweenlet._model.prefabs import Prefab
from tweenlet._model.rigs import Joint, Rig
from tweenlet._pipeline.check import losses

from ..streams import say, warn, while_read
from .common import add_import_options, add_scalar, counted, load

HELP = "list the clips, prefabs, rigs and images of files and folders"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="IN", type=Path)
    add_scalar(parser)
    add_import_options(parser)


def run(options: argparse.Namespace) -> None:
    for path in options.inputs:
        with while_read(sys.stdout):
            _list(path, options)


def _list(path: Path, options: argparse.Namespace) -> None:
    bank = load(path, options, quiet=True)
    for warning in bank.warnings:
        if not isinstance(warning, Loss):
            warn(warning)
    scalar = options.scalar or bank.scalar or "f32"
    others = (("prefab", bank.prefabs), ("rig", bank.rigs), ("image", bank.images))
    counts = [counted(len(bank.clips), "clip"), *(counted(len(parts), noun) for noun, parts in others if parts)]
    lost = list(losses.check(bank))
    tally = ", ".join(f"{count} {rule}" for rule, count in Counter(finding.rule for finding in lost).items())
    size = f"{len(bank.to_bytes(scalar=scalar))} bytes as {scalar}"
    say(f"{path}: {', '.join(counts)}, {size}{f'; not kept: {tally}' if lost else ''}")
    for finding in lost:
        say(f"not kept: {finding}")
    for index, clip in enumerate(bank.clips):
        print(f"clip {index} {clip.name!r}: {', '.join(_settings(clip))}", *_contents(clip), sep="\n")
    for prefab, need in zip(bank.prefabs, of_prefabs(bank), strict=True):
        print(*_tree(prefab, need), sep="\n")
    for rig in bank.rigs:
        print(*_skeleton(rig), sep="\n")
    for image in bank.images:
        print(_picture(image))


def _settings(clip: Clip) -> Iterator[str]:
    if isinstance(clip, TimedClip):
        yield f"timed, {clip.duration:g} s{', loops' if clip.loops else ''}"
    if isinstance(clip, PhysicsClip):
        yield "physics in steps of 1/60 s, power {:g}, damp {:g}".format(*clip.smoothing)
    if clip.delay:
        yield f"delay {clip.delay:g}"
    if clip.paused:
        yield "starts paused"
    if clip.priority:
        yield f"priority {clip.priority}"


def _contents(clip: Clip) -> Iterator[str]:
    for name, time in clip.labels.items():
        yield f"  label {name!r} at {time:g}"
    for name, time in clip.cues if isinstance(clip, TimedClip) else ():
        yield f"  cue {name!r} at {time:g}"
    for track in clip.tracks:
        first, last = track.keys[0].time, track.keys[-1].time
        kind = f"vector of {track.width}" if track.kind == "vector" else track.kind
        kind += f", compact for {track.rig.name!r}" if track.rig else ""
        yield f"  track {track.name!r}: {kind}, {counted(len(track.keys), 'key')} from {first:g} to {last:g}"
        for key in track.keys:
            if (jump := getattr(key, "jump", None)) is not None:
                yield f"    at {key.time}: jump to {jump}"
            if action := getattr(key, "action", None):
                yield f"    at {key.time}: {repr(action.name)[1:-1]}({', '.join(map(repr, action.arguments))})"


def _tree(prefab: Prefab, need: Counter[str] | str) -> Iterator[str]:
    facts = [f"no stage can make it ({need})" if isinstance(need, str) else counted(need["nodes"], "node")]
    facts += ["kept"] if prefab.kept else []
    facts += [f"background #{prefab.background:06x}"] if prefab.background else []
    facts += [f"fader {prefab.fader!r}"] if prefab.fader else []
    yield f"prefab {prefab.name!r}: {', '.join(facts)}"
    for depth, node in prefab.root.walk():
        facts = [f"copy of {node.reference!r}"] if node.reference else []
        facts += [f"plays {node.clip!r}"] if node.clip else []
        facts += [
            f"{name} {value!r}" if isinstance(value, str | bool) else f"{name} {value:g}"
            for name, value in node.properties.items()
        ]
        yield f"{'  ' * (depth + 1)}node {node.name!r}{': ' if facts else ''}{', '.join(facts)}"


def _skeleton(rig: Rig) -> Iterator[str]:
    skins = (f"a skin of {counted(len(skin.joints), 'joint')}" for skin in rig.skins)
    yield f"rig {rig.name!r}: {', '.join([counted(len(rig.joints), 'joint'), *skins])}"
    children: dict[str | None, list[Joint]] = {}
    for joint in reversed(rig.skeleton):
        children.setdefault(joint.parent, []).append(joint)
    pending = [(1, joint) for joint in children[None]]
    while pending:
        depth, joint = pending.pop()
        morphs = f": {counted(len(joint.morph_weights), 'morph target')}" if joint.morph_weights else ""
        yield f"{'  ' * depth}joint {joint.name!r}{morphs}"
        pending += [(depth + 1, child) for child in children.get(joint.name, ())]


def _picture(image: Image) -> str:
    text = "image {0!r}: {3} x {4} at {1}, {2}".format(image.name, *image.frame)
    text += f" of {image.sheet!r}" if image.sheet not in (None, image.name) else ""
    is_trimmed = any(image.offset) or image.size != image.frame[2:]
    return text + (", trimmed from {} x {} at {}, {}".format(*image.size, *image.offset) if is_trimmed else "")
