"""What the core says that playing clips, or making a copy of a prefab, takes of an animator and a stage."""

from __future__ import annotations

from collections import Counter

from .._native import Error
from .bank import Bank

# References can multiply a few bytes into more nodes than could ever be counted.
_MAX_NODES = 2_000_000


def of_clips(bank: Bank) -> list[Counter[str]]:
    return list(map(Counter, bank._baked(None).clip_needs()))


def of_prefabs(bank: Bank) -> list[Counter[str] | str]:
    """For each prefab, what a copy takes, or why no stage can make one."""
    verdicts = bank._baked(None).prefab_needs(_MAX_NODES) if bank.prefabs else []
    if verdicts is None:
        raise Error(f"{bank._place}: its prefabs have more than {_MAX_NODES:,} nodes, counting those of each reference")
    return [each if isinstance(each, str) else Counter(each) for each in verdicts]
