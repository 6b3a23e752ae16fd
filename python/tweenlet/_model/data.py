"""What keys, tracks, clips and the other parts of a bank have in common."""

from __future__ import annotations

import dataclasses
from types import MappingProxyType
from typing import Any, TypeVar

_Data = TypeVar("_Data", bound="Data")


@dataclasses.dataclass(frozen=True)
class Data:
    """Immutable data, which is compared, hashed, copied and pickled by its fields."""

    def replace(self: _Data, **changes: Any) -> _Data:  # noqa: PYI019
        """A copy with these fields changed, which is checked as a new one is."""
        return _rebuild(type(self), self._fields() | changes, None if "name" in changes else vars(self).get("_place"))

    def _moved(self) -> None:
        """Called on a copy that has a new owner, so that it can adopt what it holds in turn."""

    def _fields(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return {name: dict(value) if isinstance(value, MappingProxyType) else value for name, value in values.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self._fields(), vars(self).get("_place"))


def _rebuild(kind: type[_Data], fields: dict[str, Any], place: str | None) -> _Data:
    data = kind(**fields)
    vars(data).update({"_place": place} if place else {})
    return data
