"""Motion that an import could not keep."""

from __future__ import annotations

from typing import Literal

LossRule = Literal["lost-expression", "lost-3d", "lost-morph", "lost-text", "lost-motion"]


class Loss(str):
    """A warning that also fails `check`, under its rule. It goes wherever a bank's other warnings go."""

    rule: LossRule

    @classmethod
    def of(cls, text: str, rule: LossRule) -> Loss:
        loss = cls(text)
        loss.rule = rule
        return loss
