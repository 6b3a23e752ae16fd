"""Reads the declarations in tweenlet.h. Run, it prints what abi.txt should hold."""

import re
import tempfile
from pathlib import Path

from programs import ROOT, STRICT, run

HEADER = ROOT / "include/tweenlet.h"
DEFAULTS = (ROOT / "ffi/defaults.h").read_text()
CODE = re.sub(r"//.*", "", HEADER.read_text().partition(DEFAULTS)[0])
COMPILERS = (("gcc",), ("arm-none-eabi-gcc", "-mthumb", "-mcpu=cortex-m0"))


def functions() -> set[str]:
    """The name of every function of the library."""
    declarations = CODE.partition('extern "C"')[2]
    pattern = r"^(?!typedef)\w.*?\b(twl_\w+)\("
    return set(re.findall(pattern, declarations, re.MULTILINE))


def structs() -> dict[str, list[str]]:
    """The fields of every struct and union."""
    bodies = re.findall(r"typedef (?:struct|union) (\w+) \{(.*?)\}", CODE, re.DOTALL)
    return {name: re.findall(r"(\w+)(?:\[\w+\])*;", body) for name, body in bodies}


def _evaluate(compiler: tuple[str, ...], expressions: list[str]) -> list[str]:
    """Reads constants from a compiler's assembly, so that no target has to run."""
    items = ", ".join(f"({expression}) + 1" for expression in expressions)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "constants.c")
        source.write_text(f'#include "tweenlet.h"\nconst uint32_t all[] = {{{items}}};')
        assembly = run(*compiler, *STRICT, "-S", "-o-", source)
    words = re.findall(r"\.(?:long|word)\s+(\d+)", assembly.partition("all:")[2])
    return [str(int(word) - 1) for word in words[: len(expressions)]]


def abi() -> str:
    """Each struct's size and its fields' offsets on two targets, and each enum."""
    parts = {}
    for name, fields in structs().items():
        parts[f"\n{name}"] = f"sizeof({name})"
        parts |= {f"{name}.{field}": f"offsetof({name}, {field})" for field in fields}
    columns = [_evaluate(compiler, list(parts.values())) for compiler in COMPILERS]
    text = "# Sizes and offsets, as x86-64/Cortex-M. A release may only add to these."
    for part, *numbers in zip(parts, *columns, strict=True):
        label = part if part.startswith("\n") else " " + part.partition(".")[2]
        text += f"{label}={'/'.join(numbers)}"
    for name, body in re.findall(
        r"^enum (\w+)\n.*?\{(.*?)\}", CODE, re.DOTALL | re.MULTILINE
    ):
        members = re.findall(r"(\w+) = (\d+)", body)
        text += f"\n{name} " + " ".join(map("=".join, members))
    return text + "\n"


if __name__ == "__main__":
    print(abi(), end="")
