"""Lists the public names for which the ecosystem has no checker: of the commands, C, C++, and Python's choices."""

import argparse
import inspect
import json
import re
import subprocess
import sys
import typing
from collections.abc import Iterator
from pathlib import Path

import tweenlet as tl
from tweenlet._cli import make_parser

INCLUDE = Path(__file__).parents[2] / "include"


def choices() -> Iterator[str]:
    """The keys of each typed `**options`, and the texts that stand for choices. griffe sees neither."""
    modules = [sys.modules[name] for name in sys.modules if name[:9] == "tweenlet."]
    types = {name: each for module in modules for name, each in vars(module).items()}
    for name in ("Direction", "EventKind", "Policy", "Reason", "Scalar", "ValueKind"):
        yield from (f"{name} {choice!r}" for choice in typing.get_args(types[name]))

    things = {name: getattr(tl, name) for name in tl.__all__}
    for name, owner in list(things.items()):
        if inspect.isclass(owner) or inspect.ismodule(owner):
            members = inspect.getmembers(owner, inspect.isfunction)
            things |= {f"{name}.{key}": each for key, each in members if key[0] != "_"}
    for name, thing in things.items():
        if not inspect.isfunction(thing):
            continue
        for each in inspect.signature(thing).parameters.values():
            options = re.fullmatch(r"Unpack\[(\w+)]", str(each.annotation))
            keys = types[options[1]].__annotations__ if options else [each.name]
            yield from (f"tl.{name}({key}=)" for key in keys)


def _spellings(action: argparse.Action) -> Iterator[str]:
    """One for each choice, so that a new choice is no break. Nor is it one that a flag may now be repeated."""
    for choice in action.choices or [None]:
        spelling = _argument(action, choice)
        yield from dict.fromkeys([spelling, spelling.replace(" (repeatable)", "")])


def _argument(action: argparse.Action, choice: str | None) -> str:
    words = [*action.option_strings] or [action.metavar]
    if choice:
        words.append(choice)
    elif action.option_strings and action.nargs != 0:
        words.append("VALUE")
    if action.nargs:
        words.append(f"(takes {action.nargs})")
    if isinstance(action, argparse._AppendAction):
        words.append("(repeatable)")
    if action.required and action.option_strings:
        words.append("(required)")
    if action.default not in (None, [], argparse.SUPPRESS) and action.nargs != 0:
        words.append(f"= {action.default}")
    return " ".join(words)


def commands() -> Iterator[str]:
    """Every argument of every command, with its choices and its default."""
    for action in make_parser()._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, parser in action.choices.items():
                for argument in parser._actions:
                    yield from (f"{name} {each}" for each in _spellings(argument))
        else:
            yield from _spellings(action)


def c() -> Iterator[str]:
    """Every function, callback type and macro. tests/c/abi.txt has the structs and enums."""
    code = re.sub(r"//.*", "", (INCLUDE / "tweenlet.h").read_text())
    yield from sorted(set(re.findall(r"^#define (TWL_\w+)", code, re.MULTILINE)))
    prototypes = re.findall(r"^\w[^;{}#]*\);", code, re.MULTILINE)
    expanded = subprocess.check_output(
        ["cc", "-E", "-P", INCLUDE / "tweenlet.h"], text=True
    )
    inline = re.findall(r"always_inline, unused\)\) ([^{]*\)) \{", expanded)
    prototypes += [f"{each};" for each in inline]
    words = (re.sub(r"\b(struct|enum) ", "", each).split() for each in prototypes)
    yield from sorted(map(" ".join, words))


def _declared(node: dict, scope: str) -> Iterator[str]:
    is_public = node.get("tagUsed") != "class"
    for inner in node.get("inner", ()):
        kind, name = inner["kind"], inner.get("name", "").partition("<")[0]
        if kind == "AccessSpecDecl":
            is_public = inner["access"] == "public"
        elif not is_public or inner.get("isImplicit") or name == "detail":
            continue
        elif kind.endswith("TemplateDecl"):
            # What follows the template's own declaration is its instances.
            own = next(each for each in inner["inner"] if "Parm" not in each["kind"])
            yield from _declared({"inner": [own]}, scope)
        elif kind == "CXXRecordDecl":
            yield f"{scope}::{name}"
            yield from _declared(inner, f"{scope}::{name}")
        elif re.search("Function|Method|Constructor|Conversion", kind):
            given = [
                each for each in inner.get("inner", ()) if "ParmVar" in each["kind"]
            ]
            required = sum("init" not in each for each in given)
            name = re.sub(r"type-parameter-[\d-]+", "T", name)
            for count in range(required, len(given) + 1):
                yield f"{scope}::{name}({', '.join('_' * count)})"
        elif kind in ("FieldDecl", "TypeAliasDecl", "VarDecl"):
            yield f"{scope}::{name}"


def cpp() -> Iterator[str]:
    """Every public name, once for each number of arguments that it takes. Types are left out, as each clang spells them its own way."""
    dump = ("-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=twl::")
    command = [
        "clang++",
        "-std=c++17",
        "-fsyntax-only",
        *dump,
        INCLUDE / "tweenlet.hpp",
    ]
    text = subprocess.check_output(command, text=True)
    # The filter prints one tree for each declaration directly in the namespace.
    trees = re.findall(r"^\{$.*?^\}$", text, re.DOTALL | re.MULTILINE)
    yield from sorted(set(_declared({"inner": map(json.loads, trees)}, "twl")))
