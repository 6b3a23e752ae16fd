"""How a bank holds its clips and prefabs, and a clip its tracks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from tweenlet._native import Error

from .data import Data


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


_Member = TypeVar("_Member", bound=Data)
_Named = TypeVar("_Named", bound=_HasName)


def adopt(owner: object, members: Iterable[_Member], kind: type[_Member]) -> tuple[_Member, ...]:
    """Copies of `members` that know where they lie, so that they are played and sampled from their owner's bake."""
    copies = []
    for index, member in enumerate(members):
        if not isinstance(member, kind):
            raise TypeError(f"a {type(owner).__name__} cannot hold {member!r} as a {kind.__name__}")
        copies.append(copy := object.__new__(type(member)))
        vars(copy).update(vars(member), _home=(owner, index), _identity=member._identity)
        copy._moved()
    return tuple(copies)


def named(members: Sequence[_Named], name: str, complaint: str, *, by_ending: bool = False) -> _Named:
    for member in members:
        if member.name == name:
            return member
    if by_ending and len(found := [member for member in members if member.name.endswith(f"/{name}")]) == 1:
        return found[0]
    raise Error(f"{complaint} {name!r}; there are: {', '.join(repr(member.name) for member in members) or 'none'}")
