"""What keys, tracks, clips and the other parts of a bank have in common."""

from __future__ import annotations

import dataclasses
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeVar

_Data = TypeVar("_Data", bound="Data")
_NOTES = ("_identity", "_place", "_former_names", "_meant", "_sources", "_editions", "_quantity", "_file")


@dataclasses.dataclass(frozen=True)
class Data:
    """Immutable data, which is compared, hashed, copied and pickled by its fields."""

    def replace(self: _Data, **changes: Any) -> _Data:  # noqa: PYI019
        """A copy with these fields changed, which is checked as a new one is."""
        notes = self._notes() | {"_identity": self._identity}
        if "name" in changes:
            notes.pop("_place", None)
            notes["_former_names"] = (*self._former_names, vars(self)["name"])
        return _rebuild(type(self), self._fields() | changes, notes)

    def _altered(self: _Data, **changes: Any) -> _Data:  # noqa: PYI019
        """`replace` with no checks, for the many keys that a drag moves."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", {"_identity": self._identity, **vars(self), **changes})
        return copy

    @cached_property
    def _identity(self) -> object:
        """What it shares with its copies, however they are changed, and with nothing else."""
        return object()

    def _in_place_of(self: _Data, other: Data | None) -> _Data:  # noqa: PYI019
        """A copy that counts as a change of `other`, or else as something new."""
        copy = self.replace()
        vars(copy)["_identity"] = other._identity if other else object()
        return copy

    @property
    def _former_names(self) -> tuple[str, ...]:
        """What it has been renamed from, so that whatever refers to it can follow."""
        return tuple(vars(self).get("_former_names", ()))

    @property
    def _format_version(self) -> int:
        """The oldest version of `.twl.json` that holds it. A clip, track or prefab answers for its keys or nodes."""
        return 1

    def _notes(self) -> dict[str, Any]:
        """What is known of its origin. That goes with its copies, and is no part of its value."""
        return {name: vars(self)[name] for name in _NOTES if name in vars(self)}

    def _moved(self) -> None:
        """Called on a copy that has a new owner, so that it can adopt what it holds in turn."""

    def _fields(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return {name: dict(value) if isinstance(value, MappingProxyType) else value for name, value in values.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        # The editions hold whole banks, this very part included.
        notes = {name: note for name, note in self._notes().items() if name != "_editions"}
        return _rebuild, (type(self), self._fields(), notes)


def _rebuild(kind: type[_Data], fields: dict[str, Any], notes: dict[str, Any]) -> _Data:
    data = kind(**fields)
    vars(data).update(notes)
    return data
