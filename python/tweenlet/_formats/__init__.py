"""Reading a bank from a file of any format."""

from __future__ import annotations

import os
from pathlib import Path

from .._clips import Bank
from .._native import Error
from . import csv_reader, gltf, lottie, thing_editor, twl
from .source import Format, Source

FORMATS = (
    twl.FORMAT,
    gltf.FORMAT,
    lottie.FORMAT,
    csv_reader.FORMAT,
    thing_editor.FORMAT,
)
OPTIONS = {option.name: option for each in FORMATS for option in each.options}


def load(path: str | os.PathLike[str], **options: object) -> Bank:
    """Reads a file of any format that Tweenlet knows. `bank.warnings` lists what was left out or repaired.

    The options are those that `tweenlet bake --help` lists as import options, with `_` for `-`. Each format takes its
    own, and ignores the others'.

    Raises:
        Error: If the file cannot be read or is faulty. The message names the file and the place in it.
    """
    _check(options)
    source = Source(Path(path))
    bank = _read(source, _format_of(source), options)
    bank._path, bank._warnings = source.path, tuple(dict.fromkeys(source.place.warnings))
    return bank


def _check(options: dict[str, object]) -> None:
    for name, value in options.items():
        if name not in OPTIONS:
            raise TypeError(f"load() has no option {name!r}; there are: {', '.join(OPTIONS)}")
        if (choices := OPTIONS[name].choices) and value not in (None, *choices):
            raise Error(f"{name} must be one of {', '.join(map(repr, choices))}, got {value!r}")


def _read(source: Source, format: Format, options: dict[str, object]) -> Bank:
    given = {option.name: options[option.name] for option in format.options if options.get(option.name) is not None}
    return format.read(source, **given)


def _format_of(source: Source) -> Format:
    for each in FORMATS:
        if each.magic and source.data.startswith(each.magic):
            return each
    for each in FORMATS:
        if source.path.name.lower().endswith(each.suffixes):
            return each
    for each in FORMATS:
        if each.sniff and isinstance(source.json, dict) and each.sniff(source.json):
            return each
    raise source.place.error(f"not a format that Tweenlet reads: {', '.join(each.name for each in FORMATS)}")
