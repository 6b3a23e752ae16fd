"""The banks that an engine holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tweenlet import _native
from tweenlet._model.bank import Bank
from tweenlet._model.keys import Scalar
from tweenlet._native import Engine


class Shelf:
    """Knows which slot each bank has, as a snapshot restores only where they lie as they did."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._slots: list[_native.Bank | None] = []

    @contextmanager
    def holding(self, bank: _native.Bank) -> Iterator[None]:
        """Adds the bank if it is new, and takes that back if the block fails."""
        is_new = self._slot_of(bank) is None
        if is_new:
            self._add(bank)
        try:
            yield
        except BaseException:
            if is_new:
                self.remove(bank)
            raise

    def remove(self, bank: _native.Bank) -> None:
        self._engine.remove_bank(bank)
        if (slot := self._slot_of(bank)) is not None:
            self._slots[slot] = None

    def contents(self) -> list[bytes | None]:
        return [bank and bank.to_bytes() for bank in self._slots]

    def fill(self, contents: Sequence[bytes | None], scalar: Scalar) -> None:
        """The inverse of `contents`. A bank takes the first free slot, so a stopgap holds each empty one meanwhile."""
        stopgaps = []
        for slot, data in enumerate(contents):
            if data is None:
                stopgaps.append(Bank(strings=[f"stopgap {slot}"])._baked(scalar))
            self._add(stopgaps[-1] if data is None else _native.Bank.parse(data))
        for stopgap in stopgaps:
            self.remove(stopgap)

    def _add(self, bank: _native.Bank) -> None:
        self._engine.add_bank(bank)
        if None in self._slots:
            self._slots[self._slots.index(None)] = bank
        else:
            self._slots.append(bank)

    def _slot_of(self, bank: _native.Bank) -> int | None:
        if bank in self._slots:
            return self._slots.index(bank)
        contents, data = self.contents(), bank.to_bytes()
        return contents.index(data) if data in contents else None
