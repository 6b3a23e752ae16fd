"""One Thing-Editor timeline as a physics clip. The two generations' differences end here."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from tweenlet._model.clips import PhysicsClip, Track
from tweenlet._model.keys import Action, Mode, PhysicsKey, Value, kind_of

from ..place import Place

Dialect = Literal["legacy", "current"]

MODES: tuple[Mode, ...] = ("smooth", "linear", "discrete", "bounce_bottom", "bounce_top")
# Their arguments are names, even those that look like numbers.
_NAMING_LABELS = ("gotoLabel", "gotoRandomLabel", "gotoLabelIf", "gotoLabelRecursive")
_NAMING_PREFABS = ("showScene", "replaceScene", "closeCurrentScene", "closeAllScenes", "showModal")
_LEGACY_NUMBER = re.compile(r"-?[0-9.]+")
# What JavaScript's parseFloat reads.
_LEADING_NUMBER = re.compile(r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def read_clip(name: str, properties: dict[str, Any], dialect: Dialect, place: Place) -> PhysicsClip:
    """The clip of a node with these properties."""
    timeline = place.members(properties["timeline"], "the timeline")
    labels = {
        place.string(label, "a label"): place.at("label", label).whole(time, "the time")
        for label, time in place.members(timeline.get("l", {}), 'the labels "l"').items()
    }
    fields: dict[str, list[Any]] = {}
    for index, field in enumerate(place.items(timeline.get("f"), 'the field list "f"')):
        field = place.at("field", index).members(field, "a field")
        field_name = place.at("field", index).string(field.get("n"), 'the name "n"')
        if field_name in fields:
            raise place.at("field", field_name).error("the timeline has two fields of this name")
        fields[field_name] = place.at("field", field_name).items(field.get("t"), 'the key list "t"')

    # A condition reads a later track only if that is discrete. Any other stays a path, for a stage to follow.
    readable = {field for field, keys in fields.items() if _is_discrete(keys)}
    reader, tracks = _FieldReader(dialect, labels, readable), []
    for field, keys in fields.items():
        readable.add(field)
        tracks.append(reader.track(field, keys, place.at("field", field)))
    clip = PhysicsClip(
        name,
        tracks,
        labels=labels,
        delay=place.whole(properties.get("delay", 0.0), '"delay"'),
        paused=not place.truth(properties.get("isPlaying", True), '"isPlaying"'),
        smoothing=(place.number(timeline.get("p"), 'the power "p"'), place.number(timeline.get("d"), 'the damp "d"')),
    )
    return place.mark(clip)


def _is_discrete(keys: list[Any]) -> bool:
    return any(isinstance(key, dict) and isinstance(key.get("v"), bool | str) for key in keys[:1])


@dataclass(frozen=True)
class _FieldReader:
    dialect: Dialect
    labels: Collection[str]
    fields: Collection[str]

    def track(self, name: str, sources: list[Any], place: Place) -> Track:
        keys: list[PhysicsKey] = []
        for index, source in enumerate(sources):
            here = place.at("key", index)
            key = self._key(here.members(source, "a key"), here)
            if keys and key.time <= keys[-1].time:
                raise here.error(f"times must rise, but {key.time} follows {keys[-1].time}")
            if keys and kind_of(key.value) != kind_of(keys[0].value):
                raise here.mismatch(key.value, 'the value "v"', f"a {kind_of(keys[0].value)} like the first key's")
            keys.append(key)
        if not keys:
            raise place.error("the field has no keys")
        return Track(name, keys)

    def _key(self, key: dict[str, Any], place: Place) -> PhysicsKey:
        value = _value(key.get("v"), place)
        mode = _mode(key.get("m", 0.0), value, place)
        is_bounce = mode in ("bounce_bottom", "bounce_top")
        return PhysicsKey(
            place.whole(key.get("t"), 'the time "t"'),
            value,
            mode=mode,
            gravity=place.number(key.get("g"), 'the gravity "g"') if is_bounce else None,
            rebound=self._rebound(key.get("b"), place) if is_bounce else None,
            jump=place.whole(key["j"], 'the jump "j"') if "j" in key else None,
            speed=place.number(key["s"], 'the speed "s"') if "s" in key else None,
            shift=self._shift(key["r"], place) if "r" in key else None,
            action=read_action(key["a"], self.dialect, self.labels, self.fields, place)
            if key.get("a") not in (None, "")
            else None,
        )

    def _rebound(self, source: object, place: Place) -> float:
        factor = place.number(source, 'the bounce factor "b"')
        rebound = -factor if self.dialect == "legacy" else factor
        if rebound > 0:
            place.warn(f'"b" is {factor:g}, which in a {self.dialect} file sticks instead of bouncing')
        return rebound

    def _shift(self, source: object, place: Place) -> int | None:
        amount = place.whole(source, 'the time random "r"')
        if amount == 0:
            effect = "does nothing" if self.dialect == "legacy" else "freezes the field"
            place.warn(f'"r" is 0, which {effect} in Thing-Editor; it is ignored')
            return None
        return amount if self.dialect == "legacy" else -(abs(amount) - 1) or None


def read_action(
    source: object, dialect: Dialect, labels: Collection[str], fields: Collection[str], place: Place
) -> Action:
    text = place.string(source, 'the action "a"')
    name, _, rest = text.partition("`" if "`" in text else ",")
    name, words = name.removeprefix("game."), rest.split(",") if rest else []
    path, _, method = name.rpartition(".")
    if name in _NAMING_PREFABS:
        return Action(name, words)
    if not path or method not in _NAMING_LABELS:
        return Action(name, [_argument(word, dialect) for word in words])

    is_conditional, is_own = method == "gotoLabelIf", path == "this"
    if len(words) < 1 + is_conditional:
        place.warn(f"{name} lacks an argument, and does nothing")
    for label in words[:1] if is_conditional else words:
        # A recursive goto may mean a label of the clips below.
        if is_own and label and label not in labels and method != "gotoLabelRecursive":
            place.warn(f"{name} names the label {label!r}, which the timeline lacks")
    if not is_conditional or len(words) < 2:
        return Action(name, words)
    label, condition, *invert = words
    own_field = condition.removeprefix("this.")
    condition = own_field if is_own and own_field in fields else condition.removeprefix("game.")
    return Action(name, [label, condition, *(_argument(word, dialect) for word in invert)])


def _argument(word: str, dialect: Dialect) -> float | bool | str:
    if dialect == "current" and word in ("true", "false"):
        return word == "true"
    number = _LEADING_NUMBER.match(word)
    if number and (dialect == "current" or _LEGACY_NUMBER.fullmatch(word)):
        return float(number.group())
    return word


def _value(source: object, place: Place) -> Value:
    if isinstance(source, bool):
        return source
    what = 'the value "v"'
    return place.string(source, what) if isinstance(source, str) else place.number(source, what)


def _mode(source: object, value: Value, place: Place) -> Mode:
    code = place.whole(source, 'the mode "m"')
    if not 0 <= code < len(MODES):
        raise place.mismatch(source, 'the mode "m"', f"from 0 to {len(MODES) - 1}")
    if kind_of(value) != "number" and MODES[code] != "discrete":
        place.warn(f"a {kind_of(value)} cannot be {MODES[code]}; the key is made discrete")
        return "discrete"
    return MODES[code]
