"""What a check reports."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

from tweenlet._model.losses import LossRule

Rule = Literal[
    "unreachable",
    "after-stop",
    "stuck",
    "runaway",
    "random-shift",
    "unknown-label",
    "unknown-name",
    "duplicate-name",
    "loop-seam",
    "rotation-flip",
    "q16-range",
    "q16-precision",
    LossRule,
]
RULES: tuple[Rule, ...] = get_args(Rule)


@dataclass(frozen=True)
class Finding:
    """Something that is likely to be wrong, and where. `time` is in seconds, or in steps for a physics clip.

    One about a prefab, a name or lost motion has no clip or track, and says which in its message.
    """

    rule: Rule
    clip: str
    track: str
    time: float
    message: str

    def __str__(self) -> str:
        place = f"clip {self.clip!r}: track {self.track!r}: at {self.time:g}: " if self.clip or self.track else ""
        return f"{place}{self.message} [{self.rule}]"
