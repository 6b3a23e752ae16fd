"""Lists what is public in Rust, Python, the commands, C and C++. Run, it rewrites the listings beside it."""

import argparse
import dataclasses
import inspect
import json
import re
import subprocess
import sys
import typing
from collections.abc import Iterator
from pathlib import Path

import tweenlet as tl
from rust_listing import rust
from tweenlet._cli import make_parser

HERE = Path(__file__).parent
INCLUDE = HERE.parents[1] / "include"
PROTOCOLS = {"__array__", "__getitem__", "__iter__", "__len__", "__setitem__"}
# Only the package makes these, so their constructors are no promise.
HANDED_OUT = {
    *(tl.Change, tl.Channel, tl.Clip, tl.Clock, tl.Error, tl.Event, tl.Finding),
    *(tl.Gauge, tl.Machine, tl.Node, tl.Playback, tl.Recipe, tl.Reduction, tl.Scene),
    *(tl.Sprite, tl.TrackReduction, tl.View),
}


def _package_types() -> dict[str, object]:
    modules = [sys.modules[name] for name in sys.modules if name[:9] == "tweenlet."]
    return {name: each for module in modules for name, each in vars(module).items()}


def _signature(function: object) -> str:
    """Its parameters and defaults, with the keys of a typed `**options`."""
    kept = []
    for name, each in inspect.signature(function).parameters.items():
        if options := re.fullmatch(r"Unpack\[(\w+)]", str(each.annotation)):
            keys = _package_types()[options[1]].__annotations__
            kept += [inspect.Parameter(key, each.KEYWORD_ONLY) for key in keys]
        elif name != "self" and not name.startswith("_"):
            kept.append(each.replace(annotation=each.empty))
    return str(inspect.Signature(kept))


def _members(name: str, owner: type) -> Iterator[str]:
    """Those that no public base has already."""
    public = [base for base in owner.__mro__[1:] if base.__name__ in tl.__all__]
    inherited = {each for base in public for each in base.__mro__}
    ours = [base for base in owner.__mro__ if "tweenlet" in base.__module__]
    keys = {key for base in set(ours) - inherited for key in vars(base)}
    if dataclasses.is_dataclass(owner):
        keys |= set(inspect.get_annotations(owner))
    for key in sorted(key for key in keys if key[0] != "_" or key in PROTOCOLS):
        member = inspect.getattr_static(owner, key, None)
        if isinstance(member, property) and member.fset:
            yield f"{name}.{key} (settable)"
        elif callable(getattr(owner, key, None)) and key not in PROTOCOLS:
            yield f"{name}.{key}{_signature(getattr(owner, key))}"
        else:
            yield f"{name}.{key}"


def _names(module: object, prefix: str) -> Iterator[str]:
    for key in sorted(module.__all__):
        name, thing = f"{prefix}.{key}", getattr(module, key)
        if inspect.ismodule(thing):
            yield from _names(thing, name)
        elif inspect.isclass(thing):
            bases = [base.__name__ for base in thing.__mro__[1:]]
            shown = [base for base in bases if base in (*tl.__all__, "ValueError")]
            made = "" if thing in HANDED_OUT else _signature(thing)
            yield " is a ".join([name + made, *shown])
            yield from _members(name, thing)
        else:
            yield name + (_signature(thing) if callable(thing) else "")


def python() -> Iterator[str]:
    """Every exported name, member and parameter, and the texts that stand for choices."""
    yield from _names(tl, "tl")
    types = _package_types()
    for name in ("Direction", "EventKind", "Policy", "Reason", "Scalar", "ValueKind"):
        yield from (f"{name} {choice!r}" for choice in typing.get_args(types[name]))


def _argument(action: argparse.Action) -> str:
    words = [*action.option_strings] or [action.metavar]
    if action.choices:
        words.append("|".join(action.choices))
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
                yield from (f"{name} {_argument(each)}" for each in parser._actions)
        else:
            yield _argument(action)


def c() -> Iterator[str]:
    """Every function, callback type and macro. tests/c/abi.txt has the structs and enums."""
    code = re.sub(r"//.*", "", (INCLUDE / "tweenlet.h").read_text())
    yield from sorted(set(re.findall(r"^#define (TWL_\w+)", code, re.MULTILINE)))
    prototypes = re.findall(r"^\w[^;{}#]*\);", code, re.MULTILINE)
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
            marks = ("optional" if "init" in each else "_" for each in given)
            name = re.sub(r"type-parameter-[\d-]+", "T", name)
            yield f"{scope}::{name}({', '.join(marks)})"
        elif kind in ("FieldDecl", "TypeAliasDecl", "VarDecl"):
            yield f"{scope}::{name}"


def cpp() -> Iterator[str]:
    """Every public name, with a mark for each parameter. Types are left out, as each clang spells them its own way."""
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


LISTINGS = {
    HERE / f"{each.__name__}.txt": each for each in (rust, python, commands, c, cpp)
}

if __name__ == "__main__":
    for path, listing in LISTINGS.items():
        path.write_text("".join(f"{line}\n" for line in listing()), "utf-8")
