"""References count places, so one that the page took before an edit reached it may now name something else."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._native import Error
from tweenlet.edit._parts import cues_of
from tweenlet.edit._refs import CueRef, JumpRef, KeyRef, NodeRef, key_at, node_at, nodes_in


def renewed(value: Any, seen: Bank, now: Bank) -> Any:
    """An argument, with its references to `seen` made into those to the same things in `now`."""
    if isinstance(value, list | tuple):
        return type(value)(renewed(each, seen, now) for each in value)
    if isinstance(value, KeyRef | JumpRef):
        identity, keys = key_at(seen, value)._identity, now.clip(value.clip).track(value.track).keys
        found: Any = (replace(value, index=at) for at, key in enumerate(keys) if key._identity is identity)
    elif isinstance(value, CueRef):
        cue = cues_of(seen.clip(value.clip))[value.index : value.index + 1]
        found = (replace(value, index=at) for at, each in enumerate(cues_of(now.clip(value.clip))) if each in cue)
    elif isinstance(value, NodeRef):
        identity = node_at(seen, value)._identity
        found = (ref for ref, node in nodes_in(now, value.prefab) if node._identity is identity)
    else:
        return value
    for ref in found:
        return ref
    raise Error("that has changed since you pointed at it; try again")
