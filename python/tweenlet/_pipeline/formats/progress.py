"""How far an import has come, for whoever cares to show it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

_Item = TypeVar("_Item")


@dataclass
class Progress:
    """Another thread may read it. `done` counts files, and the present one by as much as its importer tells."""

    files: int = 1
    done: float = 0
    name: str = ""
    _share: float = 1


_watched: ContextVar[Progress | None] = ContextVar("watched", default=None)


@contextmanager
def watching() -> Iterator[Progress]:
    token = _watched.set(progress := Progress())
    try:
        yield progress
    finally:
        _watched.reset(token)


def current() -> Progress:
    return _watched.get() or Progress()


def steps(items: Collection[_Item]) -> Iterator[_Item]:
    """The items that a file's time goes into, such as its frames. A loop inside another shares out one of its steps."""
    progress = current()
    start, whole = progress.done, progress._share
    try:
        for index, item in enumerate(items):
            progress.done, progress._share = start + whole * index / len(items), whole / len(items)
            yield item
        progress.done = start + whole
    finally:
        progress._share = whole
