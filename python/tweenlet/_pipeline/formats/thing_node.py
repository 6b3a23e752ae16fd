"""A Thing-Editor node's class and properties, as the properties of a prefab's node."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tweenlet._model.prefabs import PROPERTIES, TINTS, tint_properties

from .place import Place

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
_SCENE = ("backgroundColor", "isStatic", "faderType")
_IMPORTED = {*_NUMBERS, *_SCENE, "visible", "image", "tint", "name", "timeline", "delay", "isPlaying"}
_KNOWN_CLASSES = ("Container", "Scene", "Sprite", "DSprite", "MovieClip")
_FROM_TOP_LEFT = ("Sprite", "Fill")
_WHITE_SIZE = 16.0


@dataclass(frozen=True)
class Written:
    """A class and properties, with those of any prefab beneath them."""

    kind: str
    properties: dict[str, Any]

    def settings(self, place: Place) -> Settings:
        """The properties that differ from the defaults of a prefab's node."""
        given = self.properties
        settings: Settings = {}
        if "tint" in given:
            settings |= tint_properties(color(given["tint"], '"tint"', place))
        names = {name: name for name in _NUMBERS} | self._aliases
        settings |= {names[name]: place.number(given[name], f'"{name}"') for name in names if name in given}
        if "visible" in given:
            settings["visible"] = place.truth(given["visible"], '"visible"')
        if given.get("image") not in (None, ""):
            settings["image"] = place.string(given["image"], '"image"')
        if settings.get("image") == "WHITE" and not self._animates_image:
            settings |= {"width": _WHITE_SIZE, "height": _WHITE_SIZE}
        if self._stand_in in ("DSprite", "MovieClip"):
            settings |= {"anchor.x": 0.5, "anchor.y": 0.5}
        return {name: settings[name] for name in DEFAULTS if settings.get(name, DEFAULTS[name]) != DEFAULTS[name]}

    def losses(self) -> Iterator[str]:
        """What a bank cannot hold of it."""
        if self.kind not in _KNOWN_CLASSES:
            yield "its own behaviour"
        for name in self.properties:
            if name not in _IMPORTED and name not in self._aliases and not name.startswith("__"):
                yield name

    @property
    def _stand_in(self) -> str:
        """The engine's class that it most likely extends."""
        if self.kind in _KNOWN_CLASSES:
            return self.kind
        if self.kind in _FROM_TOP_LEFT:
            return "Sprite"
        return "DSprite" if self.properties.get("image") or self.properties.get("timeline") else "Container"

    @property
    def _aliases(self) -> dict[str, str]:
        return _LANDSCAPE if self.kind == "OrientationTrigger" else {}

    @property
    def _animates_image(self) -> bool:
        timeline = self.properties.get("timeline")
        return timeline is not None and any(field["n"] == "image" for field in timeline["f"])


def color(value: object, what: str, place: Place) -> int:
    if not 0 <= (number := place.whole(value, what)) <= 0xFFFFFF:
        raise place.mismatch(value, what, "a colour from 0 to 0xFFFFFF")
    return number
