"""A clip's graphs as a figure, one panel above another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from tweenlet._model.clips import TimedClip
from tweenlet._model.roles import distances

from . import style
from .graphs import Curve, Graph, Sheet, sample_times, sampled

_MAX_LEVEL_NAMES = 12
_MAX_LEGEND_COMPONENTS = 8
# With more keys than this, their dots shrink so as not to hide the curve.
_MANY_KEYS = 80
_LETTER_INCHES = 0.065

_KEY: dict[str, Any] = {
    "marker": "o",
    "markersize": 4.5,
    "linestyle": "",
    "markeredgecolor": style.PAPER,
    "markeredgewidth": 0.6,
}
_DIMMED_KEY = _KEY | {"markerfacecolor": style.PAPER, "markeredgecolor": style.DIMMED, "markeredgewidth": 1.1}
_ACTION: dict[str, Any] = {
    "marker": "D",
    "markersize": 7.5,
    "linestyle": "",
    "markerfacecolor": "none",
    "markeredgewidth": 1.1,
}
_CURVE: dict[str, Any] = {"linewidth": 1.5}
_FAINT: dict[str, Any] = {"linewidth": 1.1, "alpha": 0.35}
_SOURCE: dict[str, Any] = {"linewidth": 4.5, "alpha": 0.22}
_LABEL: dict[str, Any] = {"color": style.LABEL, "linewidth": 0.9, "linestyle": (0, (4, 3))}
_CUE: dict[str, Any] = {"color": style.ACTION, "linewidth": 0.9, "linestyle": (0, (1, 2))}
_FIRST_COLOR: dict[str, Any] = {"color": style.SERIES[0]}
_LEGEND: dict[str, dict[str, Any]] = {
    "source": _SOURCE,
    "result": _CURVE,
    "key": _KEY,
    "key not reached": _DIMMED_KEY,
    "later lap, or after a stop": _FAINT,
    "jump": {"color": style.LOOP, "linewidth": 1.1, "marker": 4},
    "action": _ACTION | {"color": style.ACTION},
    "label": _LABEL,
    "cue": _CUE,
}


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    panels: dict[str, Axes]


def draw(sheet: Sheet, result: Sheet | None, names: Sequence[str], *, width: float = 9, panel: float = 1.5) -> Drawing:
    """`width`, and the height of a usual `panel`, are in inches."""
    graphs = [graph for graph in sheet.graphs if graph.track.name in names]
    partners = [_partner(graph, result) for graph in graphs]
    differences = [_difference(sheet, graph, result, other) for graph, other in zip(graphs, partners, strict=True)]
    heights = []
    for graph, difference in zip(graphs, differences, strict=True):
        share = min(0.35 + 0.12 * len(graph.levels), 1.2) if graph.levels else 1.6 if len(graphs) == 1 else 1
        heights += [share * panel, 0.45 * panel] if difference else [share * panel]

    figure = Figure(figsize=(width, sum(heights) + 0.15 * len(heights) + 1.1), layout="constrained")
    figure.suptitle(style.shortened(sheet.clip.name, int(7 * width)), x=0.01, ha="left", size=11, weight="bold")
    ruler, *rows = figure.subplots(len(heights) + 1, sharex=True, squeeze=False, height_ratios=[0.001, *heights])[:, 0]
    _time_axis(rows[-1], sheet, result or sheet)
    used = _marks(ruler, rows, sheet)
    panels, unused = {}, iter(rows)
    for graph, other, difference in zip(graphs, partners, differences, strict=True):
        panels[graph.track.name] = next(unused)
        used |= _panel(panels[graph.track.name], graph, other)
        if difference:
            _difference_panel(next(unused), difference)

    handles = [Line2D([], [], label=name, **_FIRST_COLOR | look) for name, look in _LEGEND.items() if name in used]
    columns = min(len(handles), int(width * 0.8))
    figure.legend(handles=handles, loc="outside lower center", ncols=columns, labelcolor=style.MUTED)
    return Drawing(figure, panels)


def _time_axis(axes: Axes, sheet: Sheet, other: Sheet) -> None:
    start, end = min(sheet.start, other.start), max(sheet.end, other.end)
    axes.set_xlim(start - 0.015 * (end - start), end + 0.015 * (end - start))
    axes.set_xlabel(f"{sheet.unit}  ({sheet.description})")
    axes.xaxis.set_major_locator(MaxNLocator(10, steps=[1, 2, 5, 10], integer=not isinstance(sheet.clip, TimedClip)))


def _partner(graph: Graph, result: Sheet | None) -> Graph | None:
    other = next((each for each in (result.graphs if result else ()) if each.track.name == graph.track.name), None)
    return other if other and (other.components, other.levels) == (graph.components, graph.levels) else None


def _marks(ruler: Axes, rows: Sequence[Axes], sheet: Sheet) -> set[str]:
    """Lines through all panels at the labels and cues, whose names stand above."""
    ruler.set_axis_off()
    marks = [("label", *mark) for mark in sheet.clip.labels.items()] + [("cue", *mark) for mark in sheet.cues]
    for kind, look in (("label", _LABEL), ("cue", _CUE)):
        for axes in rows if (times := [time for each, _, time in marks if each == kind]) else ():
            axes.vlines(times, 0, 1, transform=axes.get_xaxis_transform(), zorder=1, **look)
    _captions(ruler, [(time, name, _LEGEND[kind]["color"]) for kind, name, time in marks], height=0, rise=1)
    return {kind for kind, _, _ in marks}


def _captions(axes: Axes, captions: Iterable[tuple[float, str, str]], *, height: float, rise: int) -> int:
    """Writes texts at their times, each on the first line that has room, and returns how many lines that took."""
    start, end = axes.get_xlim()
    letter = _LETTER_INCHES * (end - start) / (axes.figure.bbox.width / axes.figure.dpi - 1)
    lines: dict[int, float] = defaultdict(lambda: -np.inf)
    for time, text, color in sorted(captions):
        text = style.shortened(text, 36)
        length = letter * (len(text) + 1)
        left = min(max(time - length / 2, start), end - length)
        line = next((line for line in range(3) if lines[line] <= left), None)
        if line is not None:
            lines[line] = left + length
            axes.annotate(
                text,
                (left + length / 2, height),
                xycoords=axes.get_xaxis_transform(),
                xytext=(0, rise * (1 + 10 * line)),
                textcoords="offset points",
                ha="center",
                va="bottom" if rise > 0 else "top",
                color=color,
                fontsize=8,
            )
    return sum(right > -np.inf for right in lines.values())


def _panel(axes: Axes, graph: Graph, result: Graph | None) -> set[str]:
    """Draws a track, and returns the legend's names for what it drew."""
    shown = result or graph
    axes.grid(axis="y")
    axes.set_title(style.shortened(graph.track.name, 60), loc="left", fontsize=9, fontweight="bold", pad=3)
    if result:
        _curves(axes, graph, _SOURCE)
        axes.set_title(
            f"{len(graph.points)} → {len(result.points)} keys", loc="right", fontsize=8, color=style.MUTED, pad=3
        )
    _curves(axes, shown, _CURVE)
    _keys(axes, shown)
    if 1 < len(graph.components) <= _MAX_LEGEND_COMPONENTS:
        colors = [style.series_color(graph.track.kind, index) for index in range(len(graph.components))]
        handles = [Line2D([], [], color=color) for color in colors]
        axes.legend(
            handles,
            graph.components,
            loc="center left",
            bbox_to_anchor=(1, 0.5),
            handlelength=0.8,
            labelspacing=0.2,
            borderaxespad=0.2,
        )

    actions = [
        (point.time, point.action, style.ACTION if point.is_reached else style.DIMMED)
        for point in shown.points
        if point.action
    ]
    lines, jumps = _captions(axes, actions, height=1, rise=-1), _jumps(axes, shown)
    low, high = min(graph.limits[0], shown.limits[0]), max(graph.limits[1], shown.limits[1])
    margin = (high - low) * (1 + 1.2 / len(graph.levels) if graph.levels else 1)
    axes.set_ylim(low - margin * (0.1 + 0.14 * jumps), high + margin * (0.1 + 0.16 * lines))
    if 0 < len(graph.levels) <= _MAX_LEVEL_NAMES:
        names = [
            str(level).lower() if isinstance(level, bool) else style.shortened(level, 18) for level in graph.levels
        ]
        axes.set_yticks(range(len(names)), names)
    else:
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], integer=bool(graph.levels)))

    drawn = {
        "source": result,
        "result": result,
        "key": True,
        "key not reached": not all(point.is_reached for point in shown.points),
        "later lap, or after a stop": any(curve.is_faint for curve in shown.curves),
        "jump": jumps,
        "action": actions,
    }
    return {name for name, is_drawn in drawn.items() if is_drawn}


def _curves(axes: Axes, graph: Graph, look: dict[str, Any]) -> None:
    for curve in graph.curves:
        for component, values in enumerate(curve.values.T if look is _CURVE or not curve.is_faint else ()):
            axes.plot(
                curve.times,
                values,
                color=style.series_color(graph.track.kind, component),
                drawstyle="steps-post" if graph.levels else "default",
                **_FAINT if curve.is_faint else look,
            )


def _keys(axes: Axes, graph: Graph) -> None:
    size: dict[str, Any] = {"markersize": 2, "markeredgewidth": 0} if len(graph.points) > _MANY_KEYS else {}
    for component in range(len(graph.components)):
        color = style.series_color(graph.track.kind, component)
        groups = {
            "keys": (_KEY | size | {"color": color}, [point for point in graph.points if point.is_reached]),
            "dimmed keys": (_DIMMED_KEY, [point for point in graph.points if not point.is_reached]),
            "actions": (_LEGEND["action"], [point for point in graph.points if point.action and point.is_reached]),
        }
        for name, (look, points) in groups.items():
            times, values = [point.time for point in points], [point.values[component] for point in points]
            axes.plot(times, values, label=f"_{name}", zorder=3, **look)


def _jumps(axes: Axes, graph: Graph) -> bool:
    """An arrow along the floor of the panel from each key that jumps to where it goes."""
    jumps = [(point, point.jump) for point in graph.points if point.jump not in (None, point.time)]
    floor, (start, end) = axes.get_xaxis_transform(), axes.get_xlim()
    for index, (point, jump) in enumerate(jumps):
        color, height = style.LOOP if point.is_reached else style.DIMMED, 0.06 + 0.05 * (index % 2)
        arrow = {"arrowstyle": "-|>", "color": color, "linewidth": 1.1, "shrinkA": 0, "shrinkB": 0}
        target = min(max(jump or 0, start), end)
        axes.annotate("", (target, height), (point.time, height), xycoords=floor, textcoords=floor, arrowprops=arrow)
        tie = {"arrowstyle": "-", "color": color, "linewidth": 0.7, "linestyle": ":", "shrinkA": 0}
        axes.annotate("", (point.time, point.values[0]), (point.time, height), textcoords=floor, arrowprops=tie)
    return bool(jumps)


def _difference(sheet: Sheet, graph: Graph, result: Sheet | None, other: Graph | None) -> Curve | None:
    """How far apart two timed tracks are, unless they are equal."""
    if not (result and other and isinstance(sheet.clip, TimedClip)) or graph.levels:
        return None
    times = sample_times(max(sheet.end, result.end), graph.track, other.track)
    before, after = sampled(graph.track, times, sheet.scalar).values, sampled(other.track, times, result.scalar).values
    gaps = distances(graph.track, before, after)
    return Curve(times, gaps) if gaps.any() else None


def _difference_panel(axes: Axes, difference: Curve) -> None:
    time, worst = difference.times[difference.values.argmax()], difference.values.max()
    axes.fill_between(difference.times, difference.values, color=style.PLAYHEAD, alpha=0.25, linewidth=0)
    axes.plot(time, worst, color=style.PLAYHEAD, **_KEY)
    axes.set_title(f"difference: up to {worst:.3g}, at {time:.4g} s", loc="left", size=8, color=style.MUTED, pad=3)
    axes.set_ylim(0, 1.2 * worst)
    axes.yaxis.set_major_locator(MaxNLocator(2))
