"""Turns a state into what the page shows, doing again only what a change has touched."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np

from tweenlet._model.clips import PhysicsClip
from tweenlet._model.keys import Scalar
from tweenlet._model.math import CURVES, ease
from tweenlet._model.prefabs import Prefab, PrefabNode
from tweenlet._native import Error
from tweenlet.edit._properties import clip_of, resting_value
from tweenlet.edit._refs import LabelRef, nodes_in

from . import report, rows
from .images import ProjectImages
from .key_panel import key_panel
from .messages import Easing, Fan, Head, Row, SceneView, Settings, TreeRow
from .node_panel import node_panel
from .run import Run, head
from .state import State
from .still import AllTraces, Still, scene_of, signature
from .wire import floats

# The panel of a larger selection waits for the end of a gesture.
_MAX_LIVE_ITEMS = 40

_Made = TypeVar("_Made")


class Presenter:
    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders, self._traces = folders, rows.Traces()
        self._still: Still | None = None
        self._memory: dict[str, tuple[object, Any]] = {}

    def images(self, state: State) -> ProjectImages:
        bank, folders = state.bank, [*self._folders, *(file.path.parent for file in state.project.files)]
        return self._remembered("images", (bank.images, bank.strings), lambda: ProjectImages(bank, folders))

    def forget_images(self) -> None:
        self._memory.pop("images", None)

    def scalar(self, state: State, settings: Settings) -> Scalar:
        return "q16" if settings["device"] else state.bank.scalar or "f32"

    def view(
        self, state: State, settled: State, settings: Settings, run: Run | None
    ) -> tuple[dict[str, object], dict[str, Row]]:
        """Most members of the `View`, and the rows. What is slow to find goes by the state before a gesture, `settled`."""
        scalar, problem = self.scalar(state, settings), None
        try:
            traces = {name: self._traces.of(clip, scalar) for name, clip in state.playing.items()}
        except Error as error:
            scalar, problem = state.bank.scalar or "f32", f"The device cannot play this: {error}"
            traces = {name: self._traces.of(clip, scalar) for name, clip in state.playing.items()}
        scene, heads = self._scene(state, traces, settings, scalar, run)
        names = [clip.name for clip in settled.shown]
        dimmed = self._remembered("dimmed", (settled.project, names), lambda: rows.unreached(settled.shown))
        faint: Scalar | None = "f32" if settings["device"] and scalar == "q16" else None
        every = (
            self._traces.rows(clip, scalar, faint=faint, graphs=settings["graphs"], dimmed=dimmed)
            for clip in state.shown
        )
        shown = {ident: row for own in every for ident, row in own}
        self._traces.forget_unused()
        wanted, place = self.scalar(state, settings), (state.project, state.subject, state.nodes)
        panelled = settled if len(state.items) > _MAX_LIVE_ITEMS else state
        view = {
            "easings": _easings(),
            "images": self.images(state).views,
            "cost": self._remembered("cost", (settled.project, wanted), lambda: report.cost(settled.bank, wanted)),
            "tree": self._remembered("tree", place, lambda: list(_tree(state))),
            "strips": self._remembered("strips", place, lambda: rows.strips(state)),
            "labels": list(dict.fromkeys(label for clip in state.playing.values() for label in clip.labels)),
            "fans": self._remembered("fans", (state, settings), lambda: _fans(state, traces, settings)),
            "items": state.items,
            "heads": {ident: heads[ident] for ident in shown if ident in heads},
            "scene": {**scene, "problem": problem or scene["problem"]},
            "node_panel": self._remembered("node", (*place, state.marker, scalar), lambda: node_panel(state, traces)),
            "key_panel": self._remembered(
                "key", (panelled.project, panelled.subject, panelled.nodes, panelled.items), lambda: key_panel(panelled)
            ),
        }
        return view, shown

    def _scene(
        self, state: State, traces: AllTraces, settings: Settings, scalar: Scalar, run: Run | None
    ) -> tuple[SceneView, dict[str, Head]]:
        images, problem = self.images(state), None
        try:
            if run:
                scene = run.scene(state, scalar, images)
                return scene_of(state, scene.poses(), scene.names), run.heads()
            if state.part and (not self._still or self._still.signature != signature(state, scalar, images)):
                self._still = None
                self._still = Still(state, scalar, images)
            view = self._still.view(state, traces, settings) if state.part and self._still else None
        except Error as error:
            view, problem = None, str(error)
        own = ((clip.name, name, trace) for clip in state.shown for name, trace in traces[clip.name].items())
        heads = {rows.row_id(clip, name): head(state.marker, trace.at(state.marker)) for clip, name, trace in own}
        return view or {**scene_of(state, [], []), "problem": problem}, heads

    def _remembered(self, name: str, depends_on: object, make: Callable[[], _Made]) -> _Made:
        if name not in self._memory or self._memory[name][0] != depends_on:
            self._memory[name] = depends_on, make()
        made: _Made = self._memory[name][1]
        return made


@cache
def _easings() -> list[Easing]:
    times = np.linspace(0, 1, 49)
    curves = {"hold": times == 1} | {name: ease(name, times) for name in (*CURVES, "ease", "steps(4)")}
    return [{"name": name, "shares": floats(shares)} for name, shares in curves.items()]


def _tree(state: State) -> Iterator[TreeRow]:
    for ref, node in nodes_in(state.bank, state.part.name) if isinstance(state.part, Prefab) else ():
        clip = clip_of(state.bank, node)
        yield {
            "node": ref,
            "name": node.name,
            "icon": _icon(state, node),
            "clip": clip.name if clip else None,
            "children": len(node.children),
            "is_selected": ref in state.nodes,
        }


def _icon(state: State, node: PrefabNode) -> Literal["group", "rectangle", "picture", "reference"]:
    if node.reference:
        return "reference"
    image = resting_value(state.bank, node, "image")
    return "group" if image == "EMPTY" else "rectangle" if image == "WHITE" else "picture"


def _fans(state: State, traces: AllTraces, settings: Settings) -> dict[str, Fan]:
    """For the rows that are open as graphs, if one label is selected."""
    labels = {item.name for item in state.items if isinstance(item, LabelRef)}
    if len(labels) != 1 or not settings["interruptions"]:
        return {}
    (label,) = labels
    clips = (clip for clip in state.shown if isinstance(clip, PhysicsClip) and label in clip.labels)
    own = {rows.row_id(clip.name, name): trace for clip in clips for name, trace in traces[clip.name].items()}
    wanted = (ident for ident in settings["graphs"] if ident in own and own[ident].track.kind == "number")
    return {ident: fan for ident in wanted if (fan := rows.fan(own[ident], label, state.marker))}
