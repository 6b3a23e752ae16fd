"""No output takes the place of a source, and a `.twl.json` keeps what was written by hand."""

import difflib
import json
import os
import random
import re
from pathlib import Path

import PIL.Image
import pytest
from documents import Gltf, keyed, layer, lottie
from support import movie, node, write

import tweenlet as tl
from tweenlet._cli import main

HANDWRITTEN = """{
  "$schema": "twl.schema.json",
  "//": "comment: bank",
  "tweenlet": 1,
  "strings": ["stand"],
  "images": [{"name": "stand", "frame": [0, 0, 16, 16], "size": [16, 16], "//": "comment: image"}],
  "clips": [
    {
      "//": "comment: slide",
      "name": "slide", "kind": "timed", "duration": 0.50,
      "tracks": {
        "x": [[0, 0, "linear"], [0.25, 1e1], [0.50, 80]],
        "y": {"//": "comment: track", "keys": [
          [0, 0],
          [0.5, 2]
        ]}
      },
      "cues": [[0.5, "end"], [0, "start"]]
    },
    {"name": "hop", "kind": "physics", "smoothing": "Bouncy 1s", "labels": {"land": 40},
     "tracks": {"y": [[0, 0], [30, -50, {"//": "comment: key", "jump": 0}], [40, 0, "linear"]]}},
    {"name": "walk", "kind": "sprite", "frames": ["stand", "stride", "leap"], "frame_time": 0.15, "direction": "ping_pong"}
  ],
  "prefabs": [
    {"name": "hero", "root": {"anchor": [0.5, 1], "clip": "hop", "children": [
      {"//": "comment: node", "position": [1, 2], "tint": "#40A040"}
    ]}},
    {"name": "level", "fader": "hero", "root": {"reference": "hero"}}
  ]
}
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "game.twl.json").write_text(HANDWRITTEN)
    return path


def with_clip(bank, name, change):
    return bank.replace(clips=[change(clip) if clip.name == name else clip for clip in bank.clips])


def with_child(bank, **properties):
    hero, level = bank.prefabs
    child = hero.root.children[0]
    child = child.replace(properties={**child.properties, **properties})
    return bank.replace(prefabs=[hero.replace(root=hero.root.replace(children=[child])), level])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_loading_and_saving_changes_no_byte(game, encoding, newline):
    game.write_bytes(data := HANDWRITTEN.replace("\n", newline).encode(encoding))
    tl.load(game).save(game)
    tl.load(game).save("copy.twl.json")
    assert game.read_bytes() == Path("copy.twl.json").read_bytes() == data


@pytest.mark.parametrize(
    ("edit", "changes"),
    [
        (lambda bank: with_child(bank, y=7), {"[1, 2]": "[1, 7]"}),
        (lambda bank: with_child(bank, tintR=255), {"#40A040": "#ffa040"}),
        (lambda bank: with_clip(bank, "walk", lambda clip: tl.edit.retime(clip, 2)), {"0.15": "0.3"}),
        (lambda bank: with_clip(bank, "hop", lambda clip: tl.edit.rename(clip, "leap")), {'"hop"': '"leap"'}),
        (
            lambda bank: bank.replace(prefabs=[bank.prefabs[0].replace(name="her"), bank.prefabs[1]]),
            {'"hero"': '"her"'},
        ),
        (
            lambda bank: with_clip(bank, "slide", lambda clip: tl.edit.rename(clip, tracks={"y": "top"})),
            {'"y": {"//"': '"top": {"//"'},
        ),
        (
            lambda bank: with_clip(bank, "slide", lambda clip: tl.edit.add_keys(clip, "y", [tl.Key(0.25, 9)])),
            {"          [0.5, 2]": "          [0.25, 9],\n          [0.5, 2]"},
        ),
    ],
)
def test_an_edit_changes_only_its_own_text(game, edit, changes):
    edit(tl.load(game)).save(game)
    expected = HANDWRITTEN
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert list(difflib.unified_diff(expected.splitlines(), game.read_text().splitlines())) == []


def edited_at_random(bank, dice):
    clip, clips = dice.choice(bank.clips), list(bank.clips)
    track = dice.choice(clip.tracks)
    first = track.keys[0]
    changed = dice.choice(
        [
            lambda: tl.edit.retime(clip, dice.choice([2, 3] if clip.name.startswith("hop") else [0.5, 2])),
            lambda: tl.edit.rename(clip, f"{clip.name}+"),
            lambda: tl.edit.add_label(clip, f"label {dice.random()}", 0),
            lambda: tl.edit.add_keys(clip, track.name, [first.replace(time=track.keys[-1].time * 2)]),
            lambda: clip.replace(tracks=clip.tracks[::-1], paused=not clip.paused, priority=dice.randrange(2)),
            lambda: clip.replace(tracks=[*clip.tracks, track.replace(name=f"t{dice.random()}")], labels={}),
            lambda: clip.replace(loops=not clip.loops) if isinstance(clip, tl.TimedClip) else clip,
        ]
    )()
    clips[clips.index(clip)] = changed
    bank = bank.replace(clips=dice.sample(clips, len(clips)))
    return with_child(bank, **{dice.choice(["x", "tintG", "alpha"]): dice.choice([0.5, 3])})


@pytest.mark.parametrize("seed", range(30))
def test_any_edits_are_saved_whole_and_keep_the_comments(game, seed):
    dice, bank = random.Random(seed), tl.load(game)
    for _ in range(5):
        bank = edited_at_random(bank, dice)
        (bank if dice.random() < 0.7 else tl.Bank(**bank._fields())).save(game)
        assert tl.load(game) == bank
        assert sorted(re.findall("comment: [a-z]+|schema.json", game.read_text())) == sorted(
            re.findall("comment: [a-z]+|schema.json", HANDWRITTEN)
        )
        bank = dice.choice([bank, tl.load(game)])


def test_a_reference_that_leads_nowhere_is_a_finding(game, capsys):
    bank = tl.load(game)
    bank.replace(clips=[]).save("nodes.twl.json")
    bank.replace(prefabs=[]).save("clips.twl.json")
    others = [f"--ignore={rule}" for rule in ("unreachable", "loop-seam", "stuck")]
    assert main(["check", "nodes.twl.json", "clips.twl.json", *others]) == 0
    assert main(["check", "nodes.twl.json"]) == 1
    assert "prefab 'hero' names the clip 'hop', which is not there" in capsys.readouterr().out

    key = tl.PhysicsKey(0, 0, action=tl.Action("this.parent.#door.gotoLabel", ["open"]))
    findings = tl.check(bank.replace(clips=[tl.PhysicsClip("hop", [tl.Track("x", [key])])]))
    assert sorted(finding.rule for finding in findings) == ["unknown-label", "unknown-name"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (art := tmp_path / "art").mkdir()
    for name in ("sheet.png", "sheet.gif", "skin.png", "dot.png"):
        PIL.Image.new("RGB", (4, 4)).save(art / name)
    images = [{"name": name, "sheet": name, "frame": [0, 0, 4, 4]} for name in ("sheet.png", "sheet.gif")]
    clips = [{"name": "slide", "tracks": {"x": [[0, 0], [1, 8]]}}]
    write(art / "menu.twl.json", {"tweenlet": 1, "images": images, "clips": clips})
    write(art / "hero.p.json", node(movie(), {"c": "Text", "p": {"text": "Hello"}}))
    write(art / "twin.p.json", node(movie()))
    write(art / "fox.gltf", Gltf().channel("weights", [0, 1], [0, 1]).document() | {"images": [{"uri": "skin.png"}]})
    spin = layer(r=keyed({"t": 0, "s": [0]}, {"t": 9, "s": [9]}))
    write(art / "spin.json", lottie(spin, assets=[{"id": "a", "u": "", "p": "dot.png"}]))
    (art / "wave.csv").write_text("time,x\n0,0\n1,5\n")
    os.symlink("art", "link")
    os.symlink("art/wave.csv", "wave.twl")
    return art


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    "line",
    [
        "bake art -o art/menu.twl.json",
        "bake art -o link/../link/menu.twl.json",
        "bake link -o art/hero.p.json --clip twin* --no-prefabs",
        "bake art/menu.twl.json -o link/menu.twl.json",
        "bake art/menu.twl.json -o wave.twl",
        "sample art --clip slide -o link/wave.csv",
        "sample art/wave.csv -o art/fox.gltf",
        "plot art/menu.twl.json -o art/sheet.png",
        "plot art/menu.twl.json --tolerance 1 -o link/sheet.png",
        "plot art/fox.gltf -o art/skin.png",
        "plot art/spin.json -o art/dot.png",
        "preview art/menu.twl.json -o art/sheet.gif",
    ],
)
def test_no_command_replaces_a_source(project, capsys, line):
    before = contents(project)
    assert main(line.split()) == 1
    assert re.search("would replace|cannot write back|must end in", capsys.readouterr().err.splitlines()[-1])
    assert contents(project) == before


@pytest.mark.parametrize(
    "save",
    [
        lambda: tl.load("art/wave.csv").save("art/wave.csv"),
        lambda: tl.load("art/wave.csv").save("wave.twl"),
        lambda: tl.load("art/spin.json").save("art/spin.json"),
        lambda: tl.load("art/hero.p.json").save("link/hero.p.json"),
        lambda: tl.Bank(tl.load("art/hero.p.json").clips).save("art/hero.p.json"),
        lambda: tl.plot(tl.edit.retime(tl.load("art/menu.twl.json").clips[0], 2), "art/sheet.png"),
    ],
)
def test_no_call_replaces_a_source(project, save):
    before = contents(project)
    with pytest.raises(tl.Error, match="would replace|cannot write back|must end in"):
        save()
    assert contents(project) == before


def test_our_own_outputs_are_replaced(project):
    for goal in (5, 6):
        (project / "wave.csv").write_text(f"time,x\n0,0\n1,{goal}\n")
        assert main(["bake", "art", "-o", "art/all.twl.json", "-o", "art/all.twl"]) == 0
        assert tl.load("art/all.twl.json").clip("wave").sample(1)["x"] == goal
        keys = [tl.PhysicsKey(0, 0), tl.PhysicsKey(9, goal)]
        tl.Bank([tl.PhysicsClip(name, [tl.Track("x", keys)]) for name in "ab"]).save("export.p.json")
        assert json.loads(Path("export.p.json").read_text())[":"][0]["p"]["timeline"]["f"][0]["t"][1]["v"] == goal


@pytest.mark.parametrize("command", ["inspect", "check", "bake -o out.twl", "sample"])
def test_no_escape_reaches_the_terminal(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True, raising=False)
    odd = "\x1b[31m\x9b"
    action = {"action": ["this.gotoLabel", odd], "jump": 0}
    clip = {"name": odd, "kind": "physics", "labels": {"a" + odd: 0}, "tracks": {odd: [[0, odd], [1, "b", action]]}}
    write(tmp_path / f"in{odd}/a{odd}.twl.json", {"tweenlet": 1, "clips": [clip]})
    write(tmp_path / f"in{odd}/b.twl.json", {"tweenlet": 1, "clips": [clip | {"delay": 1}]})
    (tmp_path / f"bad{odd}.csv").write_text(odd)
    for name in (f"in{odd}", f"bad{odd}.csv", f"missing{odd}"):
        main([*command.split(), name])
    printed = "".join(capsys.readouterr())
    assert "x1b" in printed
    assert printed.replace("\n", "").isprintable()
