"""A bank as a Rust module, for `mod` or `include!`. Names reach it only as identifiers and escaped strings."""

from __future__ import annotations

from dataclasses import asdict

from tweenlet._model.bank import Bank
from tweenlet._model.keys import Scalar

from .constants import ROOM, byte_lines, capacity, groups
from .contents import Contents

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
    lines += _loader(Contents.of(bank))
    for group in groups(bank):
        lines += ["", f"/// {group.description}", _GENERATED, f"pub mod {group.name} {{"]
        lines += (
            f"    pub const {'_' * key[0].isdigit()}{key}: {_typed(each)};" for key, each in group.constants.items()
        )
        lines += ["}"]
    lines += [
        "",
        "/// The bank's bytes.",
        _GENERATED,
        "pub static BANK: &[u8] = &[",
        *byte_lines(data),
        "];",
        "",
    ]
    return "\n".join(lines)


def _loader(contents: Contents) -> list[str]:
    setters = "".join(f"\n    .{what}({str(has).lower()})" for what, has in asdict(contents).items())
    return [
        "",
        "/// What the bank holds. Give it to `Animator::add_baked_bank`, to link only what plays that.",
        _GENERATED,
        f"pub const CONTENTS: tweenlet::clip::Contents = tweenlet::clip::Contents::new(){setters};",
        "",
        "/// Opens the bank, and links only what it needs.",
        "///",
        "/// # Errors",
        "/// If its bytes are damaged.",
        _GENERATED,
        "pub fn load() -> core::result::Result<tweenlet::clip::Bank<'static, Scalar>, tweenlet::clip::BankError> {",
        "    tweenlet::clip::Bank::baked(BANK, CONTENTS)",
        "}",
    ]


def _typed(value: str | int) -> str:
    if isinstance(value, int):
        return f"usize = {value}"
    escaped = (each if " " <= each <= "~" and each not in '"\\' else f"\\u{{{ord(each):x}}}" for each in value)
    return f'&str = "{"".join(escaped)}"'
