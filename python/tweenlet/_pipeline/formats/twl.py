"""Baked banks. They play from their own bytes; their keys are unpacked to be looked at and reused."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tweenlet import _native
from tweenlet._model import rigs
from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, TimedClip, Track
from tweenlet._model.images import Image
from tweenlet._model.keys import Action, Bezier, Hermite, Key, PhysicsKey, Value, ValueKind, from_numbers
from tweenlet._model.prefabs import unpack
from tweenlet._native import Error

from .source import Format, Source


def read(source: Source) -> Bank:
    data = source.data
    try:
        baked = _native.Bank.parse(data)
        strings = tuple(baked.strings())
        every = [rigs.unpack(fields) for fields in baked.rigs()]
        by_name = {rig.name: rig for rig in every}
        bank = Bank(
            (_clip(fields, strings, by_name) for fields in baked.clips()),
            rigs=every,
            images=(_image(row, strings) for row in baked.images()),
            prefabs=(unpack(fields, strings) for fields in baked.prefabs()),
            strings=strings,
            scalar=baked.scalar(),
        )
    except Error as cause:
        raise source.place.error(str(cause)) from None
    bank._strings, bank._is_baked = strings, True
    bank._bakes[baked.scalar()] = baked
    return bank


def _image(row: _native._ImageRow, strings: Sequence[str]) -> Image:
    name, sheet, frame, offset, size = row
    return Image(strings[name], frame, sheet=None if sheet is None else strings[sheet], offset=offset, size=size)


def _clip(fields: dict[str, Any], strings: Sequence[str], by_name: dict[str, rigs.Rig]) -> Clip:
    labels, fields["labels"] = fields["labels"], {}
    for name, time in labels:
        fields["labels"].setdefault(name, time)
    is_physics = "smoothing" in fields
    make_key = _physics_key if is_physics else _timed_key
    fields["tracks"] = [
        Track(name, (make_key(key, from_numbers(numbers, kind, strings)) for key, numbers in keys), kind=kind)
        for name, kind, keys in fields["tracks"]
    ]
    for name, rig, bits, holds, rows in fields.pop("compact"):
        keys = (Key(time, value, ease="hold" if holds else "linear") for time, value in rows)
        kind: ValueKind | None = "rotation" if name.endswith(".rotation") else None
        fields["tracks"].append(Track(name, keys, kind=kind, rig=by_name[rig], fraction_bits=bits))
    return PhysicsClip(**fields) if is_physics else TimedClip(**fields)


def _timed_key(fields: dict[str, Any], value: Value) -> Key | PhysicsKey:
    if "tangents" in fields:
        fields["ease"] = Hermite(*fields.pop("tangents"))
    if "handles" in fields:
        fields["ease"] = Bezier(fields.pop("handles"))
    return Key(value=value, **fields)


def _physics_key(fields: dict[str, Any], value: Value) -> Key | PhysicsKey:
    if "action" in fields:
        fields["action"] = Action(*fields["action"])
    return PhysicsKey(value=value, **fields)


FORMAT = Format("Tweenlet bank", read, suffixes=(".twl",), magic=b"TWLB")
