"""glTF 2.0 and GLB: a clip for each animation, a track for each channel, and a rig for each skeleton."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from tweenlet._model.bank import Bank
from tweenlet._model.clips import TimedClip, Track
from tweenlet._model.files import note_file
from tweenlet._model.keys import Hermite, Key, ValueKind
from tweenlet._model.limits import MAX_WIDTH
from tweenlet._native import TICKS_PER_SECOND

from ...reduce.probes import Numbers, to_ticks
from .. import progress
from ..allowance import Allowance, check_time
from ..place import Place
from ..source import Format, Option, Source
from ..sprites import LOOPS, Settings
from ..unique import Names
from . import uris
from .data import GLB_MAGIC, Accessor, Document, entry
from .rigs import rigs_of
from .targets import WIDTHS, NodeProperty, Pointer, node_names, target_of

_ROWS_PER_KEY = {"STEP": 1, "LINEAR": 1, "CUBICSPLINE": 3}
_OF_RIGS = ("nodes", "skins")
_SCENERY = ("meshes", "cameras", "materials", "images")
# Rounding to Q16.16 moves the dot product of two rotations by less than this.
_NEARLY_HALF_A_TURN = 1e-4


@dataclass(frozen=True)
class _Channel:
    target: NodeProperty | Pointer
    place: Place
    kind: ValueKind
    interpolation: str
    times: Accessor
    values: Accessor


def read(source: Source, *, allow_outside: bool = False, rigid: bool = False, **options: object) -> Bank:
    settings = Settings(source, **options)
    document, allowance, names = Document(source, allow_outside=allow_outside), Allowance(source.place), Names()
    animations = []
    entries = source.place.items(document.root.get("animations", []), "animations")
    allowance.take(tracks=len(entries))
    for index, animation in enumerate(entries):
        place = source.place.at("animation", index)
        fields = place.members(animation, "the animation")
        name = names.claim(place.string(fields.get("name", ""), "name") or source.stem, place)
        animations.append((name, place, _channels(document, fields, place, allowance)))

    for image in images if isinstance(images := document.root.get("images"), list) else ():
        if isinstance(image, dict) and isinstance(uri := image.get("uri"), str) and not uris.is_data(uri):
            for name in uris.spellings(uri):
                note_file(source.path.parent / name)
    if not animations:
        source.place.warn("the file has no animations")

    targets = (channel.target for _, _, channels in animations for channel in channels)
    animated = {target.node for target in targets if isinstance(target, NodeProperty)}
    nodes = node_names(document, animated)
    rigs = rigs_of(document, nodes, animated, source.stem, rigid=rigid)
    if scenery := [name for name in (_SCENERY if rigs else (*_OF_RIGS, *_SCENERY)) if document.root.get(name)]:
        source.place.warn(f"only animations{' and rigs' if rigs else ''} are imported, not the {', '.join(scenery)}")
    # C and C++ bind channels by position, so clips that key the same tracks all take the order of the first.
    layouts: dict[frozenset[str], list[str]] = {}
    clips = []
    for name, place, channels in progress.steps(animations):
        named = _by_name(channels, nodes)
        layout = layouts.setdefault(frozenset(named), list(named))
        tracks = [_track(document, each, named[each]) for each in progress.steps(layout)]
        clips.append(place.mark(TimedClip(name, tracks, loops=settings.loops(name, False))))
    return Bank(clips, rigs=rigs)


def _by_name(channels: list[_Channel], nodes: dict[int, str]) -> dict[str, _Channel]:
    names, named = Names(), {}
    for channel in channels:
        target = channel.target
        wanted = target.text.lstrip("/") if isinstance(target, Pointer) else f"{nodes[target.node]}.{target.path}"
        named[names.claim(wanted, channel.place)] = channel
    return named


def _channels(document: Document, animation: dict[str, Any], within: Place, allowance: Allowance) -> list[_Channel]:
    channels = []
    entries = within.items(animation.get("channels"), "channels")
    allowance.take(tracks=len(entries))
    for index, channel in enumerate(entries):
        place = within.at("channel", index)
        fields = place.members(channel, "the channel")
        if not (target := target_of(document, fields, place)):
            place.lose("not imported: its target is neither a node's transform or weights, nor a pointer")
            continue
        sampler, sampler_place = entry(animation, within, "sampler", fields.get("sampler"), place)
        interpolation = sampler_place.string(sampler.get("interpolation", "LINEAR"), "interpolation")
        if interpolation not in _ROWS_PER_KEY:
            raise sampler_place.mismatch(interpolation, "interpolation", f"one of {', '.join(_ROWS_PER_KEY)}")
        times, values = (document.accessor(sampler.get(end), sampler_place.within(end)) for end in ("input", "output"))
        allowance.take(keys=times.count, numbers=values.count * values.width)
        width = _width(target, times, values, _ROWS_PER_KEY[interpolation], place)
        if width > MAX_WIDTH:
            place.lose(f"not imported: it has {width} weights, and a track holds {MAX_WIDTH}")
            continue
        channels.append(_Channel(target, place, _kind(target, width), interpolation, times, values))
    return channels


def _kind(target: NodeProperty | Pointer, width: int) -> ValueKind:
    if isinstance(target, NodeProperty):
        return "rotation" if target.path == "rotation" else "vector"
    return "vector" if width > 1 else "bool" if target.is_boolean else "number"


def _width(target: NodeProperty | Pointer, times: Accessor, values: Accessor, rows_per_key: int, place: Place) -> int:
    if times.width != 1:
        raise times.place.error("times must be of type SCALAR")
    if isinstance(target, NodeProperty) and values.width != (width := WIDTHS[target.path] or 1):
        raise place.error(f"the output of {target.path} must have {width} components, got {values.width}")
    rows = times.count * rows_per_key
    if values.count % rows or (values.width > 1 and values.count != rows):
        raise place.error(f"{times.count} keys need {rows} outputs, got {values.count}")
    return values.count * values.width // rows


def _track(document: Document, name: str, channel: _Channel) -> Track:
    times = _times(document, channel)
    rows = document.read(channel.values).reshape(len(times), _ROWS_PER_KEY[channel.interpolation], -1)
    if channel.kind == "bool":
        return Track.from_arrays(name, times, rows[:, rows.shape[1] // 2, 0] != 0, ease="hold")
    eases: list[str | Hermite]
    if channel.interpolation == "CUBICSPLINE":
        values, lengths = rows[:, 1], np.diff(times)[:, None]
        eases = [*map(Hermite, (rows[:-1, 2] * lengths).tolist(), (rows[1:, 0] * lengths).tolist()), "linear"]
    else:
        values = _unit_length(rows[:, 0], channel.place) if channel.kind == "rotation" else rows[:, 0]
        if channel.kind == "rotation" and channel.interpolation == "LINEAR":
            times, values = _with_turns_settled(times, values)
        eases = ["hold" if channel.interpolation == "STEP" else "linear"] * len(times)
    keyed = zip(times.tolist(), (values[:, 0] if channel.kind == "number" else values).tolist(), eases, strict=True)
    return Track(name, (Key(time, value, ease=ease) for time, value, ease in keyed), kind=channel.kind)


def _times(document: Document, channel: _Channel) -> Numbers:
    times = document.read(channel.times)[:, 0]
    if (falls := np.flatnonzero(np.diff(times) < 0)).size:
        index = int(falls[0]) + 1
        raise channel.place.at("key", index).error(f"the time falls from {times[index - 1]:g} to {times[index]:g}")
    # Exporters leave a rounding error below zero.
    times[(times < 0) & (times > -0.5 / TICKS_PER_SECOND)] = 0
    for index in (0, len(times) - 1):
        check_time(times[index], channel.place.at("key", index))
    return to_ticks(times) / TICKS_PER_SECOND


def _unit_length(rotations: Numbers, place: Place) -> Numbers:
    lengths: Numbers = np.linalg.norm(rotations, axis=1, keepdims=True)
    if not lengths.all():
        raise place.at("key", int(lengths.argmin())).error("the rotation is all zeros")
    return rotations / lengths


def _with_turns_settled(times: Numbers, rotations: Numbers) -> tuple[Numbers, Numbers]:
    """Gives each key the sign nearer the one before, and half turns a middle key, so that rounding reverses none."""
    cosines = (rotations[:-1] * rotations[1:]).sum(axis=1)
    rotations = rotations * np.cumprod([1, *np.where(cosines < 0, -1, 1)])[:, None]
    halves = np.flatnonzero((abs(cosines) < _NEARLY_HALF_A_TURN) & (np.diff(times) > 0))
    middles = (rotations[halves] + rotations[halves + 1]) / np.sqrt(2 + 2 * abs(cosines[halves, None]))
    return (
        np.insert(times, halves + 1, (times[halves] + times[halves + 1]) / 2),
        np.insert(rotations, halves + 1, middles, axis=0),
    )


FORMAT = Format(
    "glTF",
    read,
    suffixes=(".gltf", ".glb"),
    magic=GLB_MAGIC,
    sniff=lambda root: isinstance(root.get("asset"), dict) and "version" in root["asset"],
    options=(
        LOOPS,
        Option("allow_outside", "let a glTF read buffers outside its own folder", bool),
        Option("rigid", "make one rig of all a glTF's nodes, whether or not it has a skin", bool),
    ),
)
