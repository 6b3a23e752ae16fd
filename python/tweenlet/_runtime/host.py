"""The attributes, easing functions and rules that the core knows by number, and calls back."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from tweenlet._native import Error

from .channels import Channel

_Result = TypeVar("_Result")

_FUNCTION_NUMBERS = 1 << 32
_TRANSITIONS = ("block", "coexist", "replace")


class Host:
    """No exception can cross the core, so the first one is kept for `raise_failure`."""

    def __init__(self) -> None:
        self.variables: dict[int, tuple[Channel, object, str]] = {}
        self.functions: dict[int, Callable[..., Any]] = {}
        self.next_function = 0
        self._failure: BaseException | None = None
        self._verdicts: dict[tuple[int, int, int], str] = {}
        self._state_name: Callable[[int], str] = str

    def restore(self, saved: Host, *, with_variables: bool) -> None:
        self.functions, self.next_function = dict(saved.functions), saved.next_function
        if with_variables:
            self.variables = dict(saved.variables)

    def lend(
        self, functions: Mapping[int, Callable[..., Any]], call: Callable[[dict[int, int]], _Result]
    ) -> tuple[_Result, Iterable[int]]:
        """Numbers the functions, which come and go to `call` by `id`. It takes that back if the call fails."""
        if not functions:
            return call({}), ()
        numbers = {key: (self.next_function + offset) % _FUNCTION_NUMBERS for offset, key in enumerate(functions)}
        self.functions.update({numbers[key]: function for key, function in functions.items()})
        try:
            result = call(numbers)
        except BaseException:
            for number in numbers.values():
                del self.functions[number]
            raise
        self.next_function += len(numbers)
        return result, tuple(numbers.values())

    @contextmanager
    def judging(self, state_name: Callable[[int], str]) -> Iterator[None]:
        """Within the block, a rule's function is asked each question once."""
        outer, self._verdicts, self._state_name = self._verdicts, {}, state_name
        try:
            yield
        finally:
            self._verdicts = outer
        self.raise_failure()

    def raise_failure(self) -> None:
        failure, self._failure = self._failure, None
        if failure is not None:
            raise failure

    def read(self, variable: int) -> float | None:
        if variable not in self.variables:
            return None
        channel, target, attribute = self.variables[variable]
        try:
            return channel._encode(getattr(target, attribute))
        except (AttributeError, ReferenceError):
            return None
        except BaseException as failure:
            self._keep(failure)
            return None

    def write(self, variable: int, value: float) -> None:
        if variable not in self.variables:
            return
        channel, target, attribute = self.variables[variable]
        try:
            setattr(target, attribute, channel._decode(value))
        except ReferenceError:
            pass
        except BaseException as failure:
            self._keep(failure)

    def ease(self, function: int, x: float) -> float:
        if function not in self.functions:
            self._keep(Error("a playback's easing function is not in the snapshot that it was restored from"))
            return x
        try:
            eased = float(self.functions[function](x))
            if not math.isfinite(eased):
                raise Error(f"an easing function gave {eased} at {x}")
        except BaseException as failure:
            self._keep(failure)
            return x
        return eased

    def judge(self, function: int, active: int, new: int) -> str:
        if (function, active, new) not in self._verdicts:
            try:
                if function not in self.functions:
                    raise Error("a rule's function is not in the snapshot that it was restored from")
                verdict = self.functions[function](self._state_name(active), self._state_name(new))
                if verdict not in _TRANSITIONS:
                    raise Error(f"a rule's function must return one of {_TRANSITIONS}, got {verdict!r}")
            except BaseException as failure:
                self._keep(failure)
                verdict = "block"
            self._verdicts[function, active, new] = verdict
        return self._verdicts[function, active, new]

    def _keep(self, failure: BaseException) -> None:
        if self._failure is None:
            self._failure = failure
