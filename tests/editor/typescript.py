"""Prints the page's types, from those of the server: `python tests/editor/typescript.py >python/tweenlet/_editor/page/messages.d.ts`."""

import json
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from tweenlet._editor import intents, messages, wire
from tweenlet._editor.keeper import Keeper
from tweenlet._editor.session import Session
from tweenlet.edit._refs import Item, Ref

PLAIN = {
    str: "string",
    messages.Floats: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
}


def spelt(kind: Any) -> str:
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return " | ".join(map(spelt, inner))
    if origin is Literal:
        return " | ".join(map(json.dumps, inner))
    if origin is list or (origin is tuple and ... in inner):
        return f"Array<{spelt(inner[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(spelt, inner))}]"
    if origin is dict:
        return f"Record<string, {spelt(inner[1])}>"
    return PLAIN.get(kind) or kind.__name__


def lines() -> Iterator[str]:
    yield "// Written by tests/editor/typescript.py, from the server's own types."
    yield ""
    for kind, tag in wire.REF_KINDS.items():
        fields = ", ".join(
            f"{name}: {spelt(each)}" for name, each in get_type_hints(kind).items()
        )
        yield f'export type {kind.__name__} = [kind: "{tag}", {fields}];'
    yield f"export type Item = {spelt(Item)};"
    yield f"export type Ref = {spelt(Ref)};"
    for kind in (*filter(is_typeddict, vars(messages).values()), intents.Lift):
        yield f"\nexport interface {kind.__name__} {{"
        yield from (
            f"  {name}: {spelt(each)};" for name, each in get_type_hints(kind).items()
        )
        yield "}"
    yield "\nexport interface Intents {"
    commands = {
        name: getattr(owner, name)
        for owner in (Session, Keeper)
        for name in owner.COMMANDS.split()
    }
    for intent, function in (commands | intents.LOOKS | intents.EDITS).items():
        parameters = wire.parameters_of(function).items()
        members = "; ".join(
            f"{name}{'' if is_required else '?'}: {spelt(kind)}"
            for name, (kind, is_required) in parameters
        )
        yield f"  {intent}: {f'{{ {members} }}' if members else 'Record<string, never>'};"
    yield "}"


if __name__ == "__main__":
    print(*lines(), sep="\n")
