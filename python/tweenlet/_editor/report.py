"""What a bank costs, and what is likely to be wrong with it."""

from __future__ import annotations

from tweenlet import _native
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.keys import Scalar
from tweenlet._model.times import seconds_of
from tweenlet._native import Error
from tweenlet._pipeline.check import Finding, check, losses
from tweenlet._pipeline.check.names import Names
from tweenlet._pipeline.outputs.constants import capacity

from .messages import Cost, FindingView


def cost(bank: Bank, scalar: Scalar) -> Cost:
    """The RAM is that of the capacity in the bank's generated code."""
    try:
        size, (animator, stage) = len(bank.to_bytes(scalar=scalar)), capacity(bank)
    except Error as error:
        return {"scalar": scalar, "bank": None, "ram": None, "problem": str(error)}
    ram = _native.microcontroller_bytes(**animator, **stage)
    return {
        "scalar": scalar,
        "bank": size,
        "ram": ram,
        "problem": None if ram else "it is past a microcontroller's limits",
    }


class Checker:
    """Checks again only the clips that have changed, unless what they may name has."""

    def __init__(self) -> None:
        self._names: object = None
        self._known: dict[Clip, list[Finding]] = {}

    def findings(self, bank: Bank) -> list[FindingView]:
        names = bank.prefabs, [(clip.name, list(clip.labels)) for clip in bank.clips]
        known = self._known if names == self._names else {}
        self._known, self._names = {clip: known[clip] if clip in known else check(clip) for clip in bank.clips}, names
        found = [(each, seconds_of(clip, each.time)) for clip in bank.clips for each in self._known[clip]]
        found += ((each, 0) for each in (*Names([bank]).check_bank(bank), *losses.check(bank)))
        return [
            {"rule": each.rule, "clip": each.clip, "track": each.track, "time": time, "message": each.message}
            for each, time in found
        ]
