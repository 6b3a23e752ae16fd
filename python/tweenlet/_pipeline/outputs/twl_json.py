"""Writing `.twl.json`: afresh with a line for each key, or by changing a document only where the bank differs from it."""

from __future__ import annotations

import json
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

from tweenlet._model.bank import Bank
from tweenlet._model.data import Data
from tweenlet._model.images import Image
from tweenlet._model.keys import Scalar
from tweenlet._model.prefabs import PrefabNode
from tweenlet._model.rigs import Skin

from .. import editions
from ..formats import twl_json
from ..formats.parsing import decode_text
from ..formats.source import Source
from .json_text import Span, Verbatim, laid_out
from .spelling import Named, in_full, spelt


def write(bank: Bank, scalar: Scalar | None, document: bytes | None, path: Path | None = None) -> bytes:
    """`document` is a valid one whose comments, short forms and layout are to be kept: that at `path`, or the bank's."""
    # What cannot be baked could not be read again.
    bank._baked(scalar)
    if scalar:
        bank = bank.replace(scalar=scalar)
    if document is None:
        return afresh(bank)
    return Document(document, editions.recognised(read(document), bank, path)).rewritten(bank)


def afresh(bank: Bank) -> bytes:
    return (laid_out(in_full(bank), "") + "\n").encode()


def read(document: bytes) -> Bank:
    return twl_json.read(Source.holding(Path(), document))


class Document:
    """A valid `.twl.json`, and the bank that it stands for."""

    def __init__(self, data: bytes, bank: Bank) -> None:
        # A file in Windows-1252 becomes UTF-8 once it changes, so that it can hold any name.
        self._data, self._bank, self._encoding = data, bank, json.detect_encoding(data)
        self._root = Span.at(decode_text(data, Path()), 0)

    def rewritten(self, bank: Bank) -> bytes:
        root, changed = self._root, self._changed(self._root, self._bank, bank)
        if changed == root.text:
            return self._data
        if root.value.keys() == {"tweenlet"}:
            # It has no layout to go by.
            return afresh(bank)
        return (root.document[: root.start] + changed + root.document[root.end :]).encode(self._encoding)

    def _changed(self, span: Span, old: Any, new: Any) -> str:
        """Text for `new`, where `span` stood for `old`."""
        if _is_same(old, new):
            return span.text
        thing, old, new = new, spelt(old, span.value), spelt(new, span.value)
        if isinstance(span.value, dict) and span.value and isinstance(old, dict) and isinstance(new, dict):
            if isinstance(old, Named):
                return span.holding(self._items(span, list(old.values()), list(new.values()), names=list(new)))
            return span.holding(self._members(span, old, new))
        if (
            isinstance(span.value, list)
            and span.value
            and isinstance(old, list | tuple)
            and isinstance(new, list | tuple)
        ):
            if isinstance(old[0], Data):
                return span.holding(self._items(span, old, new))
            if len(old) == len(new) == len(span.value):
                # What has no other spelling is compared with the text, in which cues may be in another order.
                olds = (was if isinstance(was, dict) else item.value for was, item in zip(old, span.items, strict=True))
                return span.holding(map(self._changed, span.items, olds, new))
        return span.instead(self._in_full(thing))

    def _members(self, span: Span, old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
        """A member that neither has is a comment, or spells out a default."""
        is_of_one_kind = old.get("kind") == new.get("kind")
        for item in span.items:
            name = item.name or ""
            if name in old and name in new:
                yield item.with_name(name, self._changed(item, old[name], new[name]))
            elif name in new:
                yield item.with_name(name, item.instead(self._in_full(new[name])))
            elif name not in old and (is_of_one_kind or name == twl_json.COMMENT):
                yield item.with_name(name, item.text)
        for name, value in new.items():
            if name not in span.value and not (is_of_one_kind and name in old and _is_same(old[name], value)):
                yield span.new_item(name, self._in_full(value))

    def _items(
        self, span: Span, old: Sequence[Any], new: Sequence[Any], names: Sequence[str] | None = None
    ) -> Iterator[str]:
        if isinstance(old[0], Image):
            # A bank keeps them in the order of its strings.
            by_name = {image.name: image for image in old}
            old = [by_name[item.value["name"]] for item in span.items]
        for index, (thing, origin) in enumerate(zip(new, _origins(old, new), strict=True)):
            name = names[index] if names else None
            if origin is None:
                # A copy beside its original has not moved here.
                is_copy = isinstance(thing, PrefabNode) and any(each._identity is thing._identity for each in old)
                yield span.new_item(name, in_full(thing) if is_copy else self._in_full(thing))
            else:
                yield span.items[origin].with_name(name, self._changed(span.items[origin], old[origin], thing))

    def _in_full(self, thing: object) -> Any:
        return in_full(thing, self._moved_node)

    def _moved_node(self, thing: object) -> Verbatim | None:
        """A node that has gone to another parent takes its text along."""
        if not isinstance(thing, PrefabNode) or thing._identity not in self._nodes:
            return None
        span, old = self._nodes[thing._identity]
        return span.lifted(self._changed(span, old, thing))

    @cached_property
    def _nodes(self) -> dict[object, tuple[Span, PrefabNode]]:
        prefabs, found = self._root.member("prefabs"), {}
        pairs = zip(prefabs.items if prefabs else (), self._bank.prefabs, strict=True)
        unseen = [(span.member("root"), prefab.root) for span, prefab in pairs]
        while unseen:
            span, node = unseen.pop()
            if span and span.value:
                found[node._identity] = span, node
                children = span.member("children")
                unseen += zip(children.items if children else (), node.children, strict=True)
        return found


def _origins(old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
    """For each new part, the old one that it came from: by identity, or by likeness if it was made anew."""
    origins: list[int | None] = [None] * len(new)
    unclaimed = dict.fromkeys(range(len(old)))

    def pair(of_old: Callable[[Any], Hashable], of_new: Callable[[Any], Sequence[Hashable]]) -> None:
        waiting = defaultdict[Hashable, deque[int]](deque)
        for index in unclaimed:
            waiting[of_old(old[index])].append(index)
        for index in (index for index, origin in enumerate(origins) if origin is None):
            if queue := next(filter(None, map(waiting.get, of_new(new[index]))), None):
                origins[index] = origin = queue.popleft()
                del unclaimed[origin]

    def pair_by(trait: Callable[[Any], Hashable]) -> None:
        pair(trait, lambda part: [trait(part)])

    is_named = hasattr(old[0], "name")
    label = attrgetter("name" if is_named else "joints" if isinstance(old[0], Skin) else "time")
    # Of several copies of a part, the one that has changed least is the original.
    pair_by(lambda part: (part._identity, part))
    pair_by(lambda part: (part._identity, label(part)))
    pair_by(lambda part: part._identity)
    kept = [(old[origin], part) for origin, part in zip(origins, new, strict=True) if origin is not None]
    is_rebuilt = not kept and len(old) == len(new)
    if is_named:
        pair_by(lambda part: part)
        pair(label, lambda part: [name for name in (*part._former_names, part.name) if name])
    elif not is_rebuilt and all(label(was) == label(key) for was, key in kept):
        pair_by(lambda key: key)
        pair_by(label)
    if not kept and len(unclaimed) == origins.count(None):
        pair_by(lambda _: 0)
    return origins


def _is_same(old: Any, new: Any) -> bool:
    """Equality alone would take 1 for true, and overlook a bank's scalar."""
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(_is_same, old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) == list(new) and all(map(_is_same, old.values(), new.values()))
    is_bool = [isinstance(getattr(each, "value", each), bool) for each in (old, new)]
    return not isinstance(old, Bank) and is_bool[0] == is_bool[1] and bool(old == new)
