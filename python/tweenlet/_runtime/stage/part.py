"""What nodes, scenes, machines, sprites and gauges have in common."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar, Concatenate, ParamSpec, TypeVar

from tweenlet._model.bank import Bank
from tweenlet._native import Engine, Error

from ..events import Listener

if TYPE_CHECKING:
    from .stage import Stage

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Part = TypeVar("_Part", bound="Part")

_FIRST_SWEEP = 256


class Part(Listener):
    """A part of a stage, which has one object for each. Using one that has been removed raises `Error`."""

    __slots__ = ("_animator", "_callbacks", "_handle")
    _kind: ClassVar[str]

    def __init__(self, stage: Stage, handle: int) -> None:
        self._animator = stage
        self._handle = handle
        self._callbacks = {}

    @property
    def removed(self) -> bool:
        """Whether it has gone: by itself, with its home, or through a restore."""
        stage = self._animator
        return not (stage._parts.holds(self) and stage._engine.has_part(self._kind, self._handle))

    def remove(self) -> None:
        """Removes it and all that is at home with it, and cancels what they play."""
        self._animator._catch_up()
        self._animator._engine.remove_part(self._kind, self._held_handle())
        self._animator._settle()

    def _held_handle(self) -> int:
        """After a restore, the core may give the handle to another."""
        if not self._animator._parts.holds(self):
            raise Error(f"the {self._kind} has been removed")
        return self._handle

    def _ask(
        self,
        method: Callable[Concatenate[Engine, int, _Arguments], _Result],
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> _Result:
        return method(self._animator._engine, self._held_handle(), *arguments, **keywords)

    def _call(
        self,
        method: Callable[Concatenate[Engine, int, _Arguments], _Result],
        *arguments: _Arguments.args,
        **keywords: _Arguments.kwargs,
    ) -> _Result:
        self._animator._catch_up()
        try:
            return self._ask(method, *arguments, **keywords)
        finally:
            self._animator._settle()

    def _summary(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {'removed' if self.removed else self._summary()}>"


class Parts:
    """A stage's objects by handle, and what else it knows that the core keeps only a number for."""

    def __init__(self) -> None:
        self.state_names: dict[int, str] = {}
        self.action_bank: Bank | None = None
        self._objects: dict[tuple[str, int], Part] = {}
        self._lenders: dict[int, Part] = {}
        self._next_sweep = _FIRST_SWEEP

    def copy(self) -> Parts:
        twin = Parts()
        twin.state_names, twin._objects, twin._lenders = self.state_names, dict(self._objects), dict(self._lenders)
        twin.action_bank = self.action_bank
        return twin

    def holds(self, part: Part) -> bool:
        return self._objects.get((part._kind, part._handle)) is part

    def get(self, stage: Stage, kind: type[_Part], handle: int) -> _Part:
        part = self._objects.get((kind._kind, handle))
        if not isinstance(part, kind):
            part = self._objects[kind._kind, handle] = kind(stage, handle)
        return part

    def keep_functions(self, numbers: Iterable[int], part: Part) -> None:
        """Has the host keep these functions for as long as the part lasts."""
        self._lenders.update(dict.fromkeys(numbers, part))

    def have_doubled(self) -> bool:
        return len(self._objects) >= self._next_sweep

    def sweep(self, stage: Stage) -> None:
        """Lets go of the parts that the core has removed, which it does without a word."""
        self._objects = {key: part for key, part in self._objects.items() if stage._engine.has_part(*key)}
        self._next_sweep = max(2 * len(self._objects), _FIRST_SWEEP)
        for number in [number for number, part in self._lenders.items() if not self.holds(part)]:
            del self._lenders[number]
            stage._host.functions.pop(number, None)
