"""An action as one types it: its name and its arguments, with commas between. A text may be in quotes."""

from __future__ import annotations

import json
import re
from contextlib import suppress

from tweenlet._model.keys import Action
from tweenlet._native import Error

_PIECE = re.compile(r'\s*("(?:[^"\\]|\\.)*"|[^,"]*?)\s*(?:,|\Z)', re.DOTALL)


def text_of(action: Action) -> str:
    return ", ".join(map(_spelt, (action.name, *action.arguments)))


def parsed(text: str) -> Action | None:
    pieces, at, text = [], 0, text.strip()
    while at < len(text):
        if not (match := _PIECE.match(text, at)):
            raise Error(f"the action has a stray quotation mark after {text[:at]!r}; put all of a text in quotes")
        pieces.append(_value(match[1]))
        at = match.end()
    if pieces and not (isinstance(pieces[0], str) and pieces[0]):
        raise Error("an action starts with its name, as in: this.gotoLabel, run")
    return Action(str(pieces[0]), pieces[1:]) if pieces else None


def _value(piece: str) -> float | bool | str:
    with suppress(ValueError, RecursionError):
        value = json.loads(piece, parse_int=float, parse_constant=str)
        if isinstance(value, float | bool | str):
            return value
    return piece


def _spelt(value: float | bool | str) -> str:
    if isinstance(value, str) and re.fullmatch(r'[^,"\s](?:[^,"\n]*[^,"\s])?', value) and _value(value) == value:
        return value
    return json.dumps(value, ensure_ascii=False).removesuffix(".0")
