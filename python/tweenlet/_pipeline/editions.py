"""Which parts in memory the text of a `.twl.json` stands for. Identities are never saved, so the text cannot say."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from tweenlet._model.bank import Bank, Editions
from tweenlet._model.clips import Clip
from tweenlet._model.prefabs import Prefab


def begin(bank: Bank) -> None:
    """For a bank that has just been read."""
    bank._editions = {None: (*bank.clips, *bank.prefabs)}
    for part in bank._editions[None]:
        vars(part)["_editions"] = bank._editions


def note_saved(bank: Bank, path: Path) -> None:
    for editions in _all_of(bank):
        editions[os.path.realpath(path)] = (*bank.clips, *bank.prefabs)


def recognised(written: Bank, bank: Bank, path: Path | None) -> Bank:
    """`written`, which was read from a document, with the identities of those parts that `bank` is known to come from."""
    known: dict[Clip | Prefab, Clip | Prefab] = {}
    for file in (None, os.path.realpath(path)) if path else (None,):
        known |= {part: part for editions in _all_of(bank) for part in editions.get(file, ())}
    return written.replace(
        clips=[known.get(clip, clip) for clip in written.clips],
        prefabs=[known.get(prefab, prefab) for prefab in written.prefabs],
    )


def _all_of(bank: Bank) -> Iterator[Editions]:
    found = (vars(each).get("_editions") for each in (bank, *bank.clips, *bank.prefabs))
    return iter({id(each): each for each in found if each}.values())
