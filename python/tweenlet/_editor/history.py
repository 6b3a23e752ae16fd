"""Undo and redo, and the gesture that is under way."""

from __future__ import annotations

from typing import NamedTuple

from .state import State

MAX_STEPS = 1000


class Step(NamedTuple):
    name: str
    before: State
    after: State


class History:
    """A gesture is applied afresh to the `settled` state at each move. `state` has its result so far."""

    def __init__(self, state: State) -> None:
        self.settled = self.state = state
        self.gesture: str | None = None
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def look(self, state: State) -> None:
        """Changes what is selected, which is no step."""
        self.settled = self.state = state
        self.gesture = None

    def preview(self, name: str, state: State) -> None:
        self.state, self.gesture = state, name

    def commit(self, name: str, state: State) -> None:
        self.done = [*self.done[1 - MAX_STEPS :], Step(name, self.settled, state)]
        self.undone = []
        self.look(state)

    def undo(self) -> None:
        if self.done:
            self.undone.append(step := self.done.pop())
            self.look(step.before.showing_changes_from(step.after))

    def redo(self) -> None:
        if self.undone:
            self.done.append(step := self.undone.pop())
            self.look(step.after.showing_changes_from(step.before))
