"""The actions by which a physics clip sends itself to a label."""

from __future__ import annotations

from .keys import Action

PLAIN = "this.gotoLabel"
RANDOM = "this.gotoRandomLabel"
CONDITIONAL = "this.gotoLabelIf"
RECURSIVE = "this.gotoLabelRecursive"
GOTOS = (PLAIN, RANDOM, CONDITIONAL, RECURSIVE)


def label_arguments(action: Action | None) -> dict[int, str]:
    """The labels that an action names, by their place among its arguments."""
    if action is None or action.name not in GOTOS:
        return {}
    arguments = action.arguments if action.name == RANDOM else action.arguments[:1]
    return {index: label for index, label in enumerate(arguments) if label and isinstance(label, str)}
