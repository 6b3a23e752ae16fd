"""Scenes, modals and faders."""

from __future__ import annotations

from typing import Literal

from tweenlet._model.clips import Clip
from tweenlet._model.prefabs import Prefab
from tweenlet._native import Engine

from .node import Node
from .part import Part

Fader = Literal["default", "none", "built_in"] | Clip | Prefab
SceneState = Literal["hidden", "shown", "modal", "fading", "covering", "revealing", "removed"]


class Scene(Part):
    """A tree of nodes with a clock of its own, which runs while it is shown as a scene, a modal or a fader.

    One that has left the stack, or faded out, is removed unless it is kept. `remove` is for one that is not in use.
    """

    __slots__ = ()
    _kind = "scene"
    _event_kinds = ("scene_shown", "scene_hidden", "modal_shown", "modal_hidden", "covered", "revealed")

    @property
    def root(self) -> Node:
        """The top of its tree, through which to find, play, pause and delay."""
        return self._animator._part(Node, self._ask(Engine.scene_root))

    @property
    def state(self) -> SceneState:
        """`"hidden"` or `"shown"`; `"modal"` and then `"fading"`; `"covering"` and then `"revealing"`; `"removed"`."""
        return "removed" if self.removed else self._ask(Engine.scene_state)

    def set_kept(self, kept: bool) -> None:
        """Sets whether it outlives its place on the stack or its time as a modal, to be shown again as it was left."""
        self._call(Engine.set_scene_kept, bool(kept))

    def set_fader(self, fader: Fader) -> None:
        """Sets what `"default"` means for requests that lead away from it."""
        self._animator._use_fader("set", self, fader)

    def _summary(self) -> str:
        return f"{self.root.name!r}: {self.state}"
