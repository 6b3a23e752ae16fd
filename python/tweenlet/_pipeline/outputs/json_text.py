"""JSON as text: laying it out, and rewriting only the parts of a document that have changed."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

_DECODER = json.JSONDecoder(parse_int=float)
_GAP = re.compile(r"[ \t\r\n,:]*")
_INDENT = re.compile(r"[ \t]*")
_FIRST_INDENT = re.compile(r"\n([ \t]+)")


class OneLine(dict[str, Any]):
    """An object that is not spread over lines. Nor is a tuple."""


@dataclass
class Verbatim:
    """A value that is text already, with no indent."""

    text: str


def laid_out(value: object, indent: str, step: str = "  ") -> str:
    if isinstance(value, Verbatim):
        return value.text.replace("\n", f"\n{indent}")
    inner = indent + step
    if type(value) is list and value:
        return "[\n" + ",\n".join(inner + laid_out(item, inner, step) for item in value) + f"\n{indent}]"
    if type(value) is dict and value:
        lines = (f"{inner}{one_line(name)}: {laid_out(item, inner, step)}" for name, item in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return one_line(value)


def one_line(value: Any) -> str:
    if isinstance(value, Verbatim):
        return re.sub(r"\n[ \t]*", " ", value.text)
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(one_line, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{one_line(name)}: {one_line(item)}" for name, item in value.items()) + "}"
    # numpy's numbers become plain ones.
    value = value.item() if hasattr(value, "item") else value
    return repr(value).removesuffix(".0") if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


@dataclass
class Span:
    """A value in a valid document. In an object, its `name` begins at `head`. In a list, `head` is its `start`."""

    document: str
    head: int
    start: int
    end: int
    value: Any
    name: str | None = None

    @classmethod
    def at(cls, document: str, head: int, *, is_named: bool = False) -> Span:
        name, start = _DECODER.raw_decode(document, head) if is_named else (None, head)
        start = _past_gap(document, start)
        value, end = _DECODER.raw_decode(document, start)
        return cls(document, head, start, end, value, name)

    @property
    def text(self) -> str:
        return self.document[self.start : self.end]

    @cached_property
    def items(self) -> list[Span]:
        """Those of a list or an object."""
        items: list[Span] = []
        at = _past_gap(self.document, self.start + 1)
        while at < self.end - 1:
            items.append(Span.at(self.document, at, is_named=isinstance(self.value, dict)))
            at = _past_gap(self.document, items[-1].end)
        return items

    def member(self, name: str) -> Span | None:
        return next((item for item in self.items if item.name == name), None)

    def lifted(self, text: str) -> Verbatim:
        """Text for this value, ready to be put somewhere else."""
        return Verbatim(text.replace("\r\n", "\n").replace(f"\n{self._indent}", "\n"))

    def with_name(self, name: str | None, text: str) -> str:
        """The item with this name and value."""
        return self.document[self.head : self.start] + text if name == self.name else _member(name, text)

    def instead(self, value: object) -> str:
        """Text for another value in its place. It takes several lines only if this did, or had nothing to show."""
        is_spread = "\n" in self.text or (self.value in ([], {}) and self._starts_line)
        return self._lines(value) if is_spread else one_line(value)

    def new_item(self, name: str | None, value: object) -> str:
        last = self.items[-1]
        return _member(name, last._lines(value) if last._starts_line else one_line(value))

    def holding(self, texts: Iterable[str]) -> str:
        """The list or object with other items, which are set apart as its own were."""
        first, last, document = self.items[0], self.items[-1], self.document
        gaps = [document[before.end : after.head] for before, after in pairwise(self.items)]
        usual = gaps[-1] if gaps else "," + (document[self.start + 1 : first.head] or " ")

        def pieces() -> Iterator[str]:
            for index, text in enumerate(texts):
                yield from ((gaps[index - 1] if index <= len(gaps) else usual, text) if index else (text,))

        inside = "".join(pieces())
        if not inside:
            return document[self.start] + document[self.end - 1]
        return document[self.start : first.head] + inside + document[last.end : self.end]

    @cached_property
    def _indent(self) -> str:
        line = self.document.rfind("\n", 0, self.head) + 1
        return self.document[line : _end_of(_INDENT, self.document, line)]

    @cached_property
    def _starts_line(self) -> bool:
        return self.document.endswith(f"\n{self._indent}", 0, self.head)

    def _lines(self, value: object) -> str:
        """With this one's indent, and the document's step and line ends."""
        step = _FIRST_INDENT.search(self.document)
        text = laid_out(value, self._indent, step[1] if step else "  ")
        return text.replace("\n", "\r\n") if self.document.endswith("\r", 0, self.document.find("\n")) else text


def _member(name: str | None, text: str) -> str:
    return text if name is None else f"{one_line(name)}: {text}"


def _past_gap(document: str, at: int) -> int:
    return _end_of(_GAP, document, at)


def _end_of(pattern: re.Pattern[str], document: str, at: int) -> int:
    return match.end() if (match := pattern.match(document, at)) else at
