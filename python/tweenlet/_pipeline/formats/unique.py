"""Names that differ."""

from __future__ import annotations

from .allowance import check_name
from .place import Place


class Names:
    """Hands out each name once. One that is taken gets `#2`, `#3` and so on."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def claim(self, wanted: str, place: Place) -> str:
        name = check_name(wanted, place)
        while name in self._counts:
            self._counts[wanted] += 1
            name = f"{wanted}#{self._counts[wanted]}"
        self._counts[name] = 1
        return name
