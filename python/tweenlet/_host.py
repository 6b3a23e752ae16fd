"""The attributes and easing functions that the core knows by number, and calls back."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager

from ._channels import Channel
from ._native import Error
from ._steps import EasingFunction

_FUNCTION_NUMBERS = 1 << 32


class Host:
    """No exception can cross the core, so the first one is kept for `raise_failure`."""

    def __init__(self) -> None:
        self.variables: dict[int, tuple[Channel, object, str]] = {}
        self.functions: dict[int, EasingFunction] = {}
        self.next_function = 0
        self._failure: BaseException | None = None

    def restore(self, saved: Host, *, with_variables: bool) -> None:
        self.functions, self.next_function = dict(saved.functions), saved.next_function
        if with_variables:
            self.variables = dict(saved.variables)

    @contextmanager
    def lending(self, functions: dict[int, EasingFunction]) -> Iterator[dict[int, int]]:
        """Numbers the functions, which come and are answered by `id`. It takes that back if the block fails."""
        first = self.next_function
        numbers = {key: (first + offset) % _FUNCTION_NUMBERS for offset, key in enumerate(functions)}
        self.functions.update({numbers[key]: function for key, function in functions.items()})
        try:
            yield numbers
        except BaseException:
            for number in numbers.values():
                del self.functions[number]
            raise
        self.next_function = first + len(numbers)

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

    def _keep(self, failure: BaseException) -> None:
        if self._failure is None:
            self._failure = failure
