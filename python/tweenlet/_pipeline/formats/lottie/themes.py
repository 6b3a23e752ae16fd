"""A dotLottie theme, as the slots that it fills."""

from __future__ import annotations

from typing import Any

from ..place import Place
from .document import Fields

_KEYFRAME = {"frame": "t", "hold": "h", "valueInTangent": "ti", "valueOutTangent": "to"}
_EASING = {"inTangent": "i", "outTangent": "o"}
_IMAGE = {"width": "w", "height": "h", "path": "p", "url": "p", "src": "p"}


def slots(theme: object, animation: str, within: Place) -> Fields:
    found = {}
    for index, entry in enumerate(within.items(within.members(theme, "the theme").get("rules"), "rules")):
        place = within.at("rule", index)
        rule = place.members(entry, "the rule")
        if animation in place.items(rule.get("animations") or [animation], "animations"):
            found[place.string(rule.get("id"), "id")] = {"p": _replacement(rule, place)}
    return found


def _replacement(rule: Fields, place: Place) -> Fields:
    kind = rule.get("type")
    if kind == "Image":
        return {"u": ""} | _renamed(place.members(rule.get("value"), "value"), _IMAGE)
    fields = _renamed(rule, {"expression": "x"})
    if keyframes := place.items(rule.get("keyframes") or [], "keyframes"):
        fields["k"] = [_keyframe(place.members(each, "a keyframe"), kind, place) for each in keyframes]
    elif "value" in rule:
        fields["k"] = _value(rule["value"], kind, place)
    return fields


def _keyframe(given: Fields, kind: object, place: Place) -> Fields:
    easing = _renamed(given, _EASING) if given.keys() >= _EASING.keys() else {}
    return _renamed(given, _KEYFRAME) | easing | {"s": _value(given.get("value"), kind, place)}


def _value(value: object, kind: object, place: Place) -> object:
    if kind == "BezierPath":
        return {"v": value}
    if kind != "Gradient":
        return value
    # Lottie lists all the stops' colours, and then their opacities if they have any.
    stops = [place.members(stop, "a stop") for stop in place.items(value, "value")]
    pairs = [(stop.get("offset"), place.items(stop.get("color"), "color")) for stop in stops]
    numbers: list[Any] = [number for offset, color in pairs for number in (offset, *color[:3])]
    if any(len(color) > 3 for _, color in pairs):
        numbers += [number for offset, color in pairs for number in (offset, *(color[3:4] or [1.0]))]
    return numbers


def _renamed(fields: Fields, names: dict[str, str]) -> Fields:
    return {new: fields[old] for old, new in names.items() if fields.get(old) is not None}
