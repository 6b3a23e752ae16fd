"""Joining banks into one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from tweenlet._native import Error

from .bank import Bank
from .clips import Clip
from .files import as_text
from .images import Image
from .prefabs import Prefab
from .rigs import Rig
from .sheets import has_other_pixels, with_sheets_told_apart

_Part = TypeVar("_Part", Clip, Prefab, Image, Rig)


def merge(banks: Iterable[Bank]) -> Bank:
    """One bank with all that `banks` hold, and their warnings. What several hold alike is kept once.

    Where different clips or rigs share a name, as glTF's often do, each is prefixed with its file's, and a warning says so.
    Different picture files of one name are prefixed with their folders.

    Raises:
        Error: If different things still share a name, or prefabs now refer to each other in a circle.
    """
    banks = list({id(bank): bank for bank in banks}.values())
    if len(banks) == 1:
        return banks[0]
    contested = _contested(bank.rigs for bank in banks)
    banks = [_with_rigs_told_apart(bank, contested & {rig.name for rig in bank.rigs}) for bank in banks]
    contested = _contested(bank.clips for bank in banks)
    banks = [_told_apart(bank, contested & {clip.name for clip in bank.clips}) for bank in banks]
    merged = Bank(
        _distinct(banks, "clip", lambda bank: bank.clips),
        images=_distinct(banks, "image", lambda bank: bank.images),
        prefabs=_distinct(banks, "prefab", lambda bank: bank.prefabs),
        rigs=_distinct(banks, "rig", lambda bank: bank.rigs),
        strings=[text for bank in banks for text in bank._first_strings],
        scalar=next((bank.scalar for bank in banks if bank.scalar), None),
    )
    merged._warnings = tuple(dict.fromkeys(warning for bank in banks for warning in bank.warnings))
    merged._files = frozenset().union(*(bank._files for bank in banks))
    return with_sheets_told_apart(merged)


def _contested(of_each_bank: Iterable[Sequence[_Part]]) -> set[str]:
    """The names that mean one thing in one bank, and another in another."""
    first: dict[str, _Part] = {}
    own = (part for parts in of_each_bank for part in {part.name: part for part in parts}.values())
    return {part.name for part in own if first.setdefault(part.name, part) != part}


def _with_rigs_told_apart(bank: Bank, shared: set[str]) -> Bank:
    if not shared or not bank.path:
        return bank
    prefix = as_text(bank.path.name.partition(".")[0])
    rigs = {rig.name: rig.replace(name=f"{prefix}/{rig.name}") if rig.name in shared else rig for rig in bank.rigs}

    def followed(clip: Clip) -> Clip:
        return clip.replace(
            tracks=[each.replace(rig=rigs[each.rig.name]) if each.rig else each for each in clip.tracks]
        )

    renamed = bank.replace(
        rigs=rigs.values(), clips=[followed(each) if each._is_compact else each for each in bank.clips]
    )
    renamed._warnings += tuple(
        f"{bank._place}: another file has a rig {name!r}, so this one is called {f'{prefix}/{name}'!r}"
        for name in sorted(shared)
    )
    return renamed


def _told_apart(bank: Bank, shared: set[str]) -> Bank:
    if not shared or not bank.path or bank.prefabs:
        return bank
    prefix = as_text(bank.path.name.partition(".")[0])
    renamed = bank.replace(
        clips=[clip.replace(name=f"{prefix}/{clip.name}") if clip.name in shared else clip for clip in bank.clips]
    )
    # Another file's prefab cannot be taken to mean this clip rather than its namesake.
    for clip in renamed.clips:
        vars(clip).pop("_former_names", None)
    renamed._warnings += tuple(
        f"{bank._place}: another file has a clip {name!r}, so this one is called {f'{prefix}/{name}'!r}"
        for name in sorted(shared)
    )
    return renamed


def _distinct(banks: Sequence[Bank], noun: str, parts_of: Callable[[Bank], Sequence[_Part]]) -> list[_Part]:
    kept: list[_Part] = []
    homes: dict[str, Bank] = {}
    by_name: dict[str, list[_Part]] = {}
    for bank in banks:
        for part in parts_of(bank):
            home = homes.setdefault(part.name, bank)
            if home is bank:
                kept.append(part)
                by_name.setdefault(part.name, []).append(part)
            elif part not in by_name[part.name] or has_other_pixels(part, by_name[part.name][0]):
                raise Error(
                    f"{bank._place}: its {noun} {part.name!r} differs from that of {home._place}: "
                    "rename one, or bake them apart"
                )
    return kept
