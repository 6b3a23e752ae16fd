"""JSON to and from the page. A reference travels as a list of its kind and its fields."""

from __future__ import annotations

import base64
import inspect
import json
import math
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
from numpy.typing import ArrayLike

from tweenlet._native import Error
from tweenlet.edit._refs import Ref

from .messages import Call, Floats

REF_KINDS = {kind: kind.__name__.removesuffix("Ref").lower() for kind in get_args(Ref)}


class _Mismatch(Exception):
    pass


def encoded(message: object) -> bytes:
    return json.dumps(message, separators=(",", ":"), default=_listed, check_circular=False, allow_nan=False).encode()


def floats(numbers: ArrayLike) -> Floats:
    return Floats(base64.b64encode(np.asarray(numbers, dtype="<f4").tobytes()).decode())


def call(intent: str, **arguments: object) -> Call:
    return {"intent": intent, "arguments": arguments}


@cache
def parameters_of(function: Callable[..., object]) -> dict[str, tuple[Any, bool]]:
    """The type of each keyword-only parameter, and whether it is required."""
    hints, every = get_type_hints(function), inspect.signature(function).parameters.values()
    return {
        each.name: (hints[each.name], each.default is each.empty) for each in every if each.kind is each.KEYWORD_ONLY
    }


def arguments_for(function: Callable[..., object], given: dict[str, object]) -> dict[str, Any]:
    """What the page has sent, in the types that the function declares."""
    parameters, arguments = parameters_of(function), {}
    for name in sorted({*given, *(name for name, (_, is_required) in parameters.items() if is_required)}):
        try:
            arguments[name] = _decoded(given[name], parameters[name][0])
        except (KeyError, _Mismatch):
            raise Error(f"the request {function.__name__!r} has a missing, unknown or faulty {name!r}") from None
    return arguments


def _listed(ref: Ref) -> list[object]:
    return [REF_KINDS[type(ref)], *vars(ref).values()]


def _decoded(value: Any, kind: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        for each in inner:
            try:
                return _decoded(value, each)
            except _Mismatch:
                continue
    elif kind in REF_KINDS and isinstance(value, list) and value[:1] == [REF_KINDS[kind]]:
        return kind(*_each(value[1:], list(_members(kind).values())))
    elif origin in (list, tuple) and isinstance(value, list):
        return origin(_each(value, inner[:1] * len(value) if origin is list or ... in inner else inner))
    elif origin is dict and isinstance(value, dict):
        return {name: _decoded(item, inner[1]) for name, item in value.items()}
    elif is_typeddict(kind) and isinstance(value, dict) and value.keys() == _members(kind).keys():
        return {name: _decoded(value[name], each) for name, each in _members(kind).items()}
    elif kind is Any or (origin is Literal and value in inner) or _is_plain(value, kind):
        return value
    raise _Mismatch


def _each(values: list[Any], kinds: Any) -> list[Any]:
    if len(values) != len(kinds):
        raise _Mismatch
    return list(map(_decoded, values, kinds))


def _is_plain(value: Any, kind: Any) -> bool:
    if kind is float:
        return type(value) in (int, float) and abs(value) < 1e30 and math.isfinite(value)
    if kind is str:
        # JSON can spell half of a surrogate pair, which no file can hold.
        return isinstance(value, str) and value == value.encode(errors="replace").decode()
    return kind in (int, bool, NoneType) and type(value) is kind


_members = cache(get_type_hints)
