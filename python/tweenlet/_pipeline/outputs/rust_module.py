"""A bank as a Rust module, for `mod` or `include!`. Names reach it only as identifiers and escaped strings."""

from __future__ import annotations

from tweenlet._model.bank import Bank
from tweenlet._model.keys import Scalar

from .constants import ROOM, byte_lines, capacity, groups

_TYPES = {"f32": "f32", "q16": "tweenlet::math::Q16"}
_GENERATED = "#[allow(dead_code, missing_docs)]\n#[rustfmt::skip]"


def write(bank: Bank, scalar: Scalar | None) -> str:
    baked = bank._baked(scalar)
    data = baked.to_bytes()
    room, stage_room = ("".join(f"\n    .{what}({count})" for what, count in part.items()) for part in capacity(bank))
    lines = [
        "// Written by `tweenlet bake`. Edit its inputs instead.",
        "",
        "/// The scalar that the bank was baked for.",
        _GENERATED,
        f"pub type Scalar = {_TYPES[baked.scalar()]};",
        "",
        f"/// {ROOM}",
        _GENERATED,
        f"pub const CAPACITY: tweenlet::play::Capacity = tweenlet::play::Capacity::new(){room};",
    ]
    if stage_room:
        kind = "tweenlet::stage::StageCapacity"
        lines += ["", "/// The same for a stage.", _GENERATED]
        lines += [f"pub const STAGE_CAPACITY: {kind} = {kind}::new(CAPACITY){stage_room};"]
    for group in groups(bank):
        lines += ["", f"/// {group.description}", _GENERATED, f"pub mod {group.name} {{"]
        lines += (
            f"    pub const {'_' * key[0].isdigit()}{key}: {_typed(each)};" for key, each in group.constants.items()
        )
        lines += ["}"]
    lines += [
        "",
        "/// The bytes for `Bank::parse`.",
        _GENERATED,
        "pub static BANK: &[u8] = &[",
        *byte_lines(data),
        "];",
        "",
    ]
    return "\n".join(lines)


def _typed(value: str | int) -> str:
    if isinstance(value, int):
        return f"usize = {value}"
    escaped = (each if " " <= each <= "~" and each not in '"\\' else f"\\u{{{ord(each):x}}}" for each in value)
    return f'&str = "{"".join(escaped)}"'
