"""A Thing-Editor node's class and properties, as the properties of a prefab's node."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tweenlet._model.prefabs import PROPERTIES, TINTS, tint_properties

from ..place import Place
from . import spawner
from .timeline import Dialect

Settings = dict[str, float | bool | str]

DEFAULTS: Settings = {**PROPERTIES, "visible": True, "image": "EMPTY"}
# What every node has, and so what a legacy reference overwrites.
CONTAINER = ("x", "y", "rotation", "scale.x", "scale.y", "skew.x", "skew.y", "pivot.x", "pivot.y", "alpha", "visible")

_NUMBERS = (*CONTAINER[:-1], *TINTS, "xSpeed", "ySpeed", "rSpeed")
# An OrientationTrigger sets these itself. It is imported as it stands on a wide screen.
_LANDSCAPE = {
    "landscapeX": "x",
    "landscapeY": "y",
    "landscapeR": "rotation",
    "landscapeScaleX": "scale.x",
    "landscapeScaleY": "scale.y",
    "landscapeAlpha": "alpha",
}
# What a Trigger that is off adds to these, by default.
_SHIFTS = {"alpha": ("alphaShift", -1.0), "scale.x": ("scaleShift", 0.0), "x": ("xShift", 0.0), "y": ("yShift", 0.0)}
# A trigger hides itself at this alpha or this scale.
_FAINT, _TINY = 0.015, 0.0015
_SCENE = ("backgroundColor", "isStatic", "faderType")
_IMPORTED = {*_NUMBERS, *_SCENE, "visible", "image", "tint", "name", "timeline", "delay", "isPlaying"}
# What a button does, in this order. Each is an action, or in the current engine a list of them.
CLICKS = ("onClick", "afterClick")
_KNOWN_CLASSES = ("Container", "Scene", "Sprite", "DSprite", "MovieClip", "Spawner")
_BASES = {
    "Button": "DSprite",
    "Fill": "Sprite",
    "IsMobileTrigger": "OrientationTrigger",
    "OrientationTrigger": "OrientationTrigger",
    "SpawnerRing": "Container",
    "Trigger": "Trigger",
}
# The engine's classes that move by their own code.
_MOTIONS = {
    "Trigger": "its switching",
    "SpawnerRing": "the rings that it spawns",
    "ParticleShort": "its flight",
    "ScrollLayer": "its scrolling",
    "Spine": "its skeleton's motion",
}
_WHITE_SIZE = 16.0


@dataclass(frozen=True)
class Written:
    """A class and properties, with those of any prefab beneath them."""

    kind: str
    properties: dict[str, Any]
    dialect: Dialect

    @property
    def base(self) -> str:
        """The engine's class that it is or extends. Files do not say, so a game's own is told by its properties."""
        given = self.properties
        if self.kind in _KNOWN_CLASSES or self.kind in _BASES:
            return _BASES.get(self.kind, self.kind)
        if given.keys() & _LANDSCAPE.keys():
            return "OrientationTrigger"
        if "prefabToSpawn" in given and not given.keys() & {"count", "countRandom", "radius", "timeline"}:
            return "Spawner"
        return "DSprite" if given.get("image") or given.get("timeline") else "Container"

    @property
    def lost_motion(self) -> str | None:
        """What its class does that a bank cannot hold."""
        return _MOTIONS.get(self.kind)

    def settings(self, place: Place) -> Settings:
        """The properties that differ from the defaults of a prefab's node."""
        given = self.properties
        settings: Settings = {}
        if "tint" in given:
            settings |= tint_properties(color(given["tint"], '"tint"', place))
        settings |= {name: place.number(given[name], f'"{name}"') for name in _NUMBERS if name in given}
        if "visible" in given:
            settings["visible"] = place.truth(given["visible"], '"visible"')
        if given.get("image") not in (None, ""):
            settings["image"] = place.string(given["image"], '"image"')
        if settings.get("image") == "WHITE" and not self._animates_image:
            settings |= {"width": _WHITE_SIZE, "height": _WHITE_SIZE}
        if self.base in ("DSprite", "MovieClip"):
            settings |= {"anchor.x": 0.5, "anchor.y": 0.5}
        if placed := self._placed(place):
            scales = (abs(placed[name]) for name in ("scale.x", "scale.y") if name in placed)
            settings |= {**placed, "visible": placed["alpha"] > _FAINT and min(scales) > _TINY}
        return {name: settings[name] for name in DEFAULTS if settings.get(name, DEFAULTS[name]) != DEFAULTS[name]}

    def losses(self, own: dict[str, Any]) -> Iterator[str]:
        """What a bank cannot hold of it, and of the properties that it does not inherit."""
        if self.kind not in _KNOWN_CLASSES:
            yield "its own behaviour"
        special = {"OrientationTrigger": _LANDSCAPE, "Spawner": spawner.DEFAULTS}.get(self.base, {})
        handled = {*_IMPORTED, *special, *CLICKS}
        yield from (name for name in own if name not in handled and name[:2] != "__")

    def _placed(self, place: Place) -> dict[str, float]:
        """What a trigger makes of its own place as it starts."""

        def number(name: str, default: float) -> float:
            return place.number(self.properties.get(name, default), f'"{name}"')

        if self.base == "OrientationTrigger":
            # A file leaves a default out, and the current engine's are all 0.
            is_legacy = self.dialect == "legacy"
            return {own: number(name, PROPERTIES[own] if is_legacy else 0.0) for name, own in _LANDSCAPE.items()}
        if self.base != "Trigger" or self.properties.get("dataPath") or self.properties.get("state"):
            return {}
        off = {name: number(name, PROPERTIES[name]) + number(*shift) for name, shift in _SHIFTS.items()}
        return off | ({"scale.y": off["scale.x"]} if number("scaleShift", 0.0) else {})

    @property
    def _animates_image(self) -> bool:
        timeline = self.properties.get("timeline")
        return timeline is not None and any(field["n"] == "image" for field in timeline["f"])


def color(value: object, what: str, place: Place) -> int:
    if not 0 <= (number := place.whole(value, what)) <= 0xFFFFFF:
        raise place.mismatch(value, what, "a colour from 0 to 0xFFFFFF")
    return number
