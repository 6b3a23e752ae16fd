"""A place in a JSON file, which checks what is found there and is named in errors and warnings."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from tweenlet._model.clips import Clip
from tweenlet._model.files import printable
from tweenlet._model.losses import Loss, LossRule
from tweenlet._model.prefabs import Prefab
from tweenlet._model.rigs import Rig
from tweenlet._native import Error

_SURROGATE = re.compile("[\ud800-\udfff]")
_MAX_SHOWN = 40
_MAX_NAME_SHOWN = 200
_Part = TypeVar("_Part", bound=Clip | Prefab | Rig)


@dataclass(frozen=True)
class Place:
    text: str
    warnings: list[str]

    def at(self, what: str, name: str | int) -> Place:
        name = f"{name[:_MAX_NAME_SHOWN]}..." if isinstance(name, str) and len(name) > _MAX_NAME_SHOWN else name
        return Place(f"{self.text}: {what} {json.dumps(name, ensure_ascii=False)}", self.warnings)

    def within(self, part: str) -> Place:
        return Place(f"{self.text}: {part}", self.warnings)

    def error(self, message: str) -> Error:
        return Error(printable(f"{self.text}: {message}"))

    def warn(self, message: str) -> None:
        self.warnings.append(printable(f"{self.text}: {message}"))

    def lose(self, message: str, rule: LossRule = "lost-motion") -> None:
        """Names motion that is not kept. It is a warning, and fails `check` unless `rule` is ignored."""
        self.warnings.append(Loss.of(printable(f"{self.text}: {message}"), rule))

    def mark(self, part: _Part) -> _Part:
        """Has errors that come up later, as it is baked, name this place."""
        vars(part)["_place"] = printable(self.text)
        return part

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Names this place in the errors of code that knows nothing of files."""
        try:
            yield
        except Error as cause:
            message = str(cause)
            if message.startswith(printable(self.text)):
                raise
            # A clip or a track names itself, which this place may have done already.
            what, _, name = self.text.rpartition(": ")[2].partition(" ")
            raise self.error(message.removeprefix(f"{what} {name}: ".replace('"', "'"))) from None

    def mismatch(self, value: object, what: str, expected: str) -> Error:
        if value is None:
            return self.error(f"{what} is missing")
        shown = f"{value:.15g}" if isinstance(value, float) else json.dumps(value)
        shown = shown if len(shown) <= _MAX_SHOWN else f"{shown[:_MAX_SHOWN]}..."
        return self.error(f"{what} must be {expected}, got {shown}")

    def members(self, value: object, what: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise self.mismatch(value, what, "an object")
        return value

    def items(self, value: object, what: str) -> list[Any]:
        if not isinstance(value, list):
            raise self.mismatch(value, what, "a list")
        return value

    def string(self, value: object, what: str) -> str:
        # JSON can spell half of a surrogate pair, which UTF-8 cannot.
        if not isinstance(value, str) or _SURROGATE.search(value):
            raise self.mismatch(value, what, "text")
        return value

    def truth(self, value: object, what: str) -> bool:
        if not isinstance(value, bool):
            raise self.mismatch(value, what, "true or false")
        return value

    def number(self, value: object, what: str) -> float:
        if not isinstance(value, float) or not math.isfinite(value):
            raise self.mismatch(value, what, "a finite number")
        return value

    def whole(self, value: object, what: str) -> int:
        if not isinstance(value, float) or not value.is_integer():
            raise self.mismatch(value, what, "a whole number")
        return int(value)
