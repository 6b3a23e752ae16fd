"""However a good file is damaged, it is read and written, or refused in one line that names it."""

import copy
import json

import pytest
from fuzz_importers import FILES, loads
from support import movie, write

import tweenlet as tl
from tweenlet._pipeline.outputs import render

STRANGE = [
    None,
    True,
    -1,
    0.5,
    1e300,
    float("nan"),
    "",
    "a\nb\0",
    "\ud800",
    "x" * 70_000,
    [],
    [[]],
    [0, 1],
    {},
    {"a": 1},
]


def places(value, path=()):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, member in members:
        yield path, step
        yield from places(member, (*path, step))


@pytest.mark.parametrize("name", FILES)
def test_a_spoilt_file_never_gives_a_traceback(name, tmp_path):
    write(tmp_path / "coin.p.json", movie())
    good = json.loads(json.dumps(FILES[name]))
    tl.load(write(tmp_path / name, good))
    for path, step in places(good):
        document = parent = copy.deepcopy(good)
        for each in path:
            parent = parent[each]
        for parent[step] in STRANGE:
            try:
                bank = tl.load(write(tmp_path / name, document))
                messages = bank.warnings
                assert all(render(bank, tmp_path / output, None) for output in ("b.twl.json", "b.h"))
            except tl.Error as error:
                messages = [str(error)]
            for message in messages:
                assert message.startswith(str(tmp_path)) and message.isprintable(), (path, step, message[:200])


def test_damaged_files_load_or_are_refused(tmp_path):
    accepted = sum(loads(seed, tmp_path) for seed in range(1000))
    assert 100 < accepted < 900


@pytest.mark.parametrize("part, count", [("matrix", 16), ("rotation", 4)])
def test_a_joint_with_a_huge_number_is_named(part, count, tmp_path):
    joint = {"name": "hip", part: [1e300] * count}
    file = {"asset": {"version": "2.0"}, "nodes": [joint], "skins": [{"joints": [0]}]}
    bank = tl.load(write(tmp_path / "a.gltf", file))
    assert not bank.rigs and f"{part} has a number beyond" in "".join(bank.warnings)
