"""Whichever value of a good file is replaced, it is read and written, or refused in one line that names it."""

import copy
import json

import pytest
from support import movie, node, write
from test_sprites import frame, sheet, tag
from test_twl_json import GUIDE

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
TIMELINE = {"image": [{"t": 0, "v": "a.png", "m": 2, "a": "this.gotoLabelIf,top,on"}]}
SCENE = node(
    movie(TIMELINE, labels={"top": 0}, image="WHITE", tint=5, name="n", delay=1),
    {"r": "coin", "p": {"x": 1, "isPlaying": False}},
    node(kind="PrefabReference", prefabName="coin", visible=False, name="old"),
    kind="Scene",
    faderType="coin",
    backgroundColor=1,
)
TRIMMED = frame(0, spriteSourceSize={"x": 1, "y": 1}, sourceSize={"w": 9, "h": 9})
FILES = {
    "a.twl.json": GUIDE,
    "a.s.json": SCENE,
    "a.json": sheet(tag(to=0, direction="pingpong", repeat="2"), frames=[TRIMMED], layers=[{}]),
}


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
