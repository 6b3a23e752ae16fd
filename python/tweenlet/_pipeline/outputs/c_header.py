"""A bank as a header for C and C++. Names reach it only as identifiers and escaped strings, never as comments."""

from __future__ import annotations

import string

from tweenlet._model.bank import Bank
from tweenlet._model.keys import Scalar
from tweenlet._native import Error

from .constants import ROOM, byte_lines, capacity, groups, identifier
from .contents import Contents

# A question mark could begin a trigraph.
_PLAIN = frozenset(f"{string.ascii_letters}{string.digits} {string.punctuation}".encode()) - frozenset(b'"\\?')


def write(bank: Bank, scalar: Scalar | None, name: str) -> str:
    if name.lower() == "tweenlet":
        raise Error(f"{name}.h: it would hide the library's own header, which it includes; choose another name")
    baked, prefix = bank._baked(scalar), identifier(name)
    data = baked.to_bytes()
    # The library's own names begin with TWL_.
    prefix = f"BANK_{prefix}" if prefix[0].isdigit() or prefix.partition("_")[0] == "TWL" else prefix
    lines = [
        "// Written by `tweenlet bake`. Edit its inputs instead.",
        "",
        f"#ifndef {prefix}_BANK_H",
        f"#define {prefix}_BANK_H",
        "",
        "#include <stdint.h>",
        "",
        f"// The scalar to load it with: twl_bank_load_{baked.scalar()}.",
        f"#define {prefix}_SCALAR_{baked.scalar().upper()} 1",
        "",
        f"// {ROOM}",
        *(
            f"#define {prefix}_CAPACITY_{what.upper()} {count}"
            for part in capacity(bank)
            for what, count in part.items()
        ),
    ]
    for group in groups(bank):
        lines += ["", f"// {group.description}"]
        lines += (
            f"#define {prefix}_{group.name.upper()}_{key} {_literal(each)}" for key, each in group.constants.items()
        )
    lines += [
        "",
        f"static const uint8_t {prefix.lower()}_bank[{len(data)}] = {{",
        *byte_lines(data),
        "};",
        "",
        *_functions(prefix.lower(), baked.scalar(), Contents.of(bank)),
        "",
        "#endif",
        "",
    ]
    return "\n".join(lines)


def _functions(name: str, scalar: str, contents: Contents) -> list[str]:
    """They need the library, which a program that wants only the bytes may not have."""
    return [
        "#ifdef __has_include",
        '#if __has_include("tweenlet.h")',
        '#include "tweenlet.h"',
        "#endif",
        "#endif",
        "",
        "#ifdef TWEENLET_H",
        *_load(name, scalar, contents),
        "#endif",
    ]


def _load(name: str, scalar: str, contents: Contents) -> list[str]:
    tier = "rotations" if contents.rotations else "splines" if contents.splines else "plain"
    kinds = [tier] if contents.timed_clips or not contents.physics_clips else []
    kinds += ["physics"] if contents.physics_clips else []
    return [
        "// Opens the bank to be sampled with no animator, and links only what that needs.",
        f"static inline twl_status {name}_read(twl_bank *bank) {{",
        f"    return twl_bank_baked_{tier}_{scalar}({name}_bank, sizeof {name}_bank, bank);",
        "}",
        "",
        "// Opens the bank for an animator too, and links only what plays its clips.",
        f"static inline twl_status {name}_load(twl_bank *bank) {{",
        f"    twl_status status = {name}_read(bank);",
        *(f"    if (status == TWL_OK) status = twl_bank_link_{kind}_{scalar}(bank);" for kind in kinds),
        "    return status;",
        "}",
    ]


def _literal(value: str | int) -> str:
    if isinstance(value, int):
        return str(value)
    # Unlike a hexadecimal escape, an octal one ends after three digits.
    return '"' + "".join(chr(byte) if byte in _PLAIN else f"\\{byte:03o}" for byte in value.encode()) + '"'
