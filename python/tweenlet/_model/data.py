"""What keys, tracks, clips and the other parts of a bank have in common."""

from __future__ import annotations

import dataclasses
from types import MappingProxyType
from typing import Any, TypeVar

_Data = TypeVar("_Data", bound="Data")
_NOTES = ("_place", "_former_names", "_sources", "_has_own_units", "_file")


@dataclasses.dataclass(frozen=True)
class Data:
    """Immutable data, which is compared, hashed, copied and pickled by its fields."""

    def replace(self: _Data, **changes: Any) -> _Data:  # noqa: PYI019
        """A copy with these fields changed, which is checked as a new one is."""
        notes = self._notes()
        if "name" in changes:
            notes.pop("_place", None)
            notes["_former_names"] = (*self._former_names, vars(self)["name"])
        return _rebuild(type(self), self._fields() | changes, notes)

    @property
    def _former_names(self) -> tuple[str, ...]:
        """What it has been renamed from, so that whatever refers to it can follow."""
        return tuple(vars(self).get("_former_names", ()))

    def _notes(self) -> dict[str, Any]:
        """What is known of its origin. That goes with its copies, and is no part of its value."""
        return {name: vars(self)[name] for name in _NOTES if name in vars(self)}

    def _moved(self) -> None:
        """Called on a copy that has a new owner, so that it can adopt what it holds in turn."""

    def _fields(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return {name: dict(value) if isinstance(value, MappingProxyType) else value for name, value in values.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self._fields(), self._notes())


def _rebuild(kind: type[_Data], fields: dict[str, Any], notes: dict[str, Any]) -> _Data:
    data = kind(**fields)
    vars(data).update(notes)
    return data
