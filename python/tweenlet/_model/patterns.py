"""Matching names by a shell's patterns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from tweenlet._native import Error

# In place of a pattern, it makes a number one for lengths.
LENGTHS = ""

_MAX_LISTED = 20


def matches(name: str, pattern: str) -> bool:
    """A name matches itself, even if it has brackets."""
    return name == pattern or fnmatchcase(name, pattern)


def require_matches(patterns: Iterable[str], names: Iterable[str], noun: str) -> None:
    """A pattern that matches nothing is most likely mistyped."""
    names = list(dict.fromkeys(names))
    for pattern in patterns:
        if pattern != LENGTHS and not any(matches(name, pattern) for name in names):
            raise Error(f"no {noun} matches {pattern!r}; there are: {listed(names) or 'none'}")


def listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names[:_MAX_LISTED])) + (", ..." if len(names) > _MAX_LISTED else "")
