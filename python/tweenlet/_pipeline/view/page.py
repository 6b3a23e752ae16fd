"""A preview as one HTML page. The script in it only looks up and draws what was recorded."""

from __future__ import annotations

import base64
import html
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from tweenlet._model.keys import Scalar

from . import style
from .film import Film, Take, View
from .graphs import Curve, Graph, Sheet, numbers, sheet
from .pictures import Pictures
from .poses import Pose

# The graphs' coordinates are whole numbers up to this.
_GRID = 4000
_MAX_POINTS = 500


def render(films: Iterable[Film], scalar: Scalar, pictures: Pictures, view: View | None) -> bytes:
    images: dict[str, int] = {}
    shows = [_film(film, scalar, images, view) for film in films]
    data = {
        "films": shows,
        "images": [_data_url(pictures, name) for name in images],
        "colors": style.SERIES,
        "grid": _GRID,
        "scalar": scalar,
    }
    assets = files(__package__)
    text = Template((assets / "page.html").read_text("utf-8")).substitute(
        title=html.escape(style.shortened(shows[0]["name"], 80)),
        style=(assets / "page.css").read_text("utf-8"),
        script="\n".join((assets / name).read_text("utf-8") for name in ("draw.js", "page.js")),
        # No name can then end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return text.encode()


def _data_url(pictures: Pictures, name: str) -> str | None:
    if (pixels := pictures.pixels(name)) is None:
        return None
    pixels.save(data := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"


def _film(film: Film, scalar: Scalar, images: dict[str, int], view: View | None) -> dict[str, Any]:
    sheets = [sheet(clip, scalar) for clip in film.clips]
    return {
        "name": film.name,
        "view": view or film.view(),
        "background": None if film.background is None else f"#{film.background:06x}",
        "clips": list(map(_sheet, sheets)),
        "takes": [_take(film, take, sheets, images) for take in film.takes],
    }


def _sheet(sheet: Sheet) -> dict[str, Any]:
    return {
        "name": sheet.clip.name,
        "description": sheet.description,
        "unit": sheet.unit,
        "start": sheet.start,
        "end": sheet.end,
        "labels": list(sheet.clip.labels.items()),
        "cues": sheet.cues,
        "tracks": [_graph(sheet, graph) for graph in sheet.graphs],
    }


def _graph(sheet: Sheet, graph: Graph) -> dict[str, Any]:
    low, high = graph.limits
    points = [
        point for point in graph.points if len(graph.points) <= _MAX_POINTS or point.jump is not None or point.action
    ]
    return {
        "name": graph.track.name,
        "colors": [style.series_color(graph.track.kind, index) for index in range(len(graph.components))],
        "levels": graph.levels,
        "low": low,
        "high": high,
        "curves": [
            {"paths": list(_paths(sheet, curve, low, high, bool(graph.levels))), "isFaint": curve.is_faint}
            for curve in graph.curves
        ],
        "keys": [[each.time, _rounded(each.values), each.is_reached, each.jump, each.action] for each in points],
    }


def _paths(sheet: Sheet, curve: Curve, low: float, high: float, is_stepped: bool) -> Iterator[str]:
    xs = ((curve.times - sheet.start) / (sheet.end - sheet.start) * _GRID).round().astype(int)
    for values in curve.values.T:
        ys = ((high - values) / (high - low) * _GRID).clip(-_GRID, 2 * _GRID).round().astype(int)
        is_corner = np.ones(len(ys), dtype=np.bool_)
        is_corner[1:-1] = (ys[1:-1] != ys[:-2]) | (ys[1:-1] != ys[2:])
        (x, y), *rest = dict.fromkeys(zip(xs[is_corner].tolist(), ys[is_corner].tolist(), strict=True))
        yield f"M{x} {y}" + "".join(f"H{x}V{y}" if is_stepped else f" {x} {y}" for x, y in rest)


def _take(film: Film, take: Take, sheets: Sequence[Sheet], images: dict[str, int]) -> dict[str, Any]:
    def pose(node: int, pose: Pose | None) -> list[Any] | None:
        if pose is None:
            return None
        is_picture = pose.image and pose.look == "picture"
        shown = images.setdefault(pose.image or "", len(images)) if is_picture else film.caption(node, pose)
        drawn = [_rounded(pose.matrix), _rounded(pose.box), round(pose.opacity, 3), pose.tint, pose.look, shown]
        return [*drawn, _rounded(pose.scissor)] if pose.scissor else drawn

    def playhead(clip: int, track: int, graph: Graph) -> list[list[Any]]:
        heads = (frame.playheads[clip][track] for frame in take.frames)
        return _changes([round(time, 5), *_rounded(numbers(value, graph.levels))] for time, value in heads)

    return {
        "label": take.label,
        "fps": take.fps,
        "frames": len(take.frames),
        "poses": [_changes(pose(node, frame.poses[node]) for frame in take.frames) for node in range(len(film.nodes))],
        "playheads": [
            [playhead(clip, track, graph) for track, graph in enumerate(sheet.graphs)]
            for clip, sheet in enumerate(sheets)
        ],
    }


def _changes(states: Iterable[object]) -> list[list[Any]]:
    """The frames in which a state changes, and what it is from there on."""
    frames: list[int] = []
    changed: list[object] = []
    for frame, state in enumerate(states):
        if not changed or state != changed[-1]:
            frames.append(frame)
            changed.append(state)
    return [frames, changed]


def _rounded(values: Iterable[float]) -> list[float]:
    return [float(f"{value:.6g}") for value in values]
