"""Texts in CSV cells. One that a spreadsheet would run, or a reader take for something else, is set off by a `'`."""

from __future__ import annotations

import contextlib
import json
import re

from .clocks import has_clock, is_date
from .numbers import is_number

TRUTHS = {"true": True, "false": False}

_FORMULA_STARTS = ("=", "+", "-", "@")
# What was meant as a number, though it may be none: 1.5, 12 px, 50%, $3, NaN.
_MEANT_AS_NUMBER = re.compile(
    r"\W{0,2}[0-9]([0-9.,' ]{0,40}[0-9])?(e[-+]?[0-9]+)? ?[^\d\s.]{0,3}|[-+]?(nan|inf|infinity)"
)


def is_meant_as_number(cell: str) -> bool:
    return not cell.startswith("'") and (_MEANT_AS_NUMBER.fullmatch(cell.lower()) is not None or is_number(cell))


def to_cell(text: str) -> str:
    # A NUL makes the file binary, so a text with one is spelt as in JSON. So is a text that could be taken for that.
    if "\0" in text or _is_escaped(text):
        return f"'{json.dumps(text, ensure_ascii=False)}"
    if _ends_loosely(text):
        return f"'{text}'"
    return f"'{text}" if _misleads(text) else text


def from_cell(cell: str) -> str:
    """The inverse of `to_cell`. Any other `'` is part of the text."""
    if _is_escaped(cell):
        with contextlib.suppress(ValueError):
            # JSON can spell half of a surrogate pair, which UTF-8 cannot.
            return str(json.loads(cell[1:]).encode().decode())
    if cell.startswith("'") and cell[1:].endswith("'") and _ends_loosely(cell[1:-1]):
        return cell[1:-1]
    return cell[1:] if cell.startswith("'") and _misleads(cell[1:]) else cell


def _is_escaped(cell: str) -> bool:
    return cell.startswith("'\"") and cell.endswith('"') and "\\u0000" in cell


def _misleads(text: str) -> bool:
    bare = text.lstrip("'")
    is_value = bare.lower() in TRUTHS or is_meant_as_number(bare) or has_clock(bare) or is_date(bare)
    return is_value or not bare[:1].strip() or bare.startswith(_FORMULA_STARTS)


def _ends_loosely(text: str) -> bool:
    """Readers drop white space, and the end-of-file mark of DOS."""
    last = text.rstrip("'")[-1:]
    return last.isspace() or last == "\x1a"
