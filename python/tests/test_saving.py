"""No output takes the place of a source, and a `.twl.json` keeps what was written by hand."""

import difflib
import json
import os
import pickle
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


def test_a_file_in_windows_1252_becomes_utf_8_once_it_changes(game):
    game.write_bytes(data := '{"tweenlet": 1, "clips": [{"name": "é", "tracks": {"x": [[0, 1]]}}]}'.encode("cp1252"))
    (bank := tl.load(game)).save(game)
    assert game.read_bytes() == data
    bank.replace(clips=[*bank.clips, bank.clip("é").replace(name="角")]).save(game)
    assert [clip["name"] for clip in json.loads(game.read_text("utf-8"))["clips"]] == ["é", "角"]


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


KEYS = [
    [0, 0, {"//": "K0"}],
    [10, 5, {"//": "K10", "mode": "linear"}],
    [20, 9, {"//": "K20", "action": "hit"}],
    [30, 0],
]


def move(at, by):
    return lambda clip: tl.edit.move(clip, at, by=by)


def add(time):
    return lambda clip: tl.edit.add_keys(clip, "y", tl.PhysicsKey(time, 1))


def rebuilt(clip):
    return clip.replace(tracks=[tl.Track("y", [tl.PhysicsKey(key.time + 1, 2) for key in clip.tracks[0].keys])])


@pytest.mark.parametrize("route", ["at once", "each step", "new bank", "pickled"])
@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([move(10, 15)], {0: "K0", 20: "K20", 25: "K10"}),
        ([move(10, 15), move(20, 7)], {0: "K0", 25: "K10", 27: "K20"}),
        ([move(10, 1), add(40)], {0: "K0", 11: "K10", 20: "K20"}),
        ([move(10, 1), add(10), add(20)], {0: "K0", 11: "K10", 20: "K20"}),
        ([move(20, -10)], {0: "K0", 10: "K20"}),
        ([lambda clip: tl.edit.delete(clip, 10), add(40)], {0: "K0", 20: "K20"}),
        ([lambda clip: tl.edit.retime(clip, 2), add(90)], {0: "K0", 20: "K10", 40: "K20"}),
        ([lambda clip: tl.edit.trim(clip, 12)], {8: "K20"}),
        ([lambda clip: tl.edit.paste(clip, tl.edit.copy(clip, 20), 5), move(20, 1)], {0: "K0", 10: "K10", 21: "K20"}),
        ([rebuilt], {1: "K0", 11: "K10", 21: "K20"}),
    ],
)
def test_a_comment_stays_with_its_key(tmp_path, edits, expected, route):
    clip = {"name": "c", "kind": "physics", "tracks": {"y": KEYS}}
    bank = tl.load(path := write(tmp_path / "c.twl.json", {"tweenlet": 1, "clips": [clip]}))
    for edit in edits:
        bank = pickle.loads(pickle.dumps(bank)) if route == "pickled" else bank
        clips = [edit(bank.clips[0])]
        bank = tl.Bank(clips) if route == "new bank" else bank.replace(clips=clips)
        if route != "at once" or edit is edits[-1]:
            bank.save(path)
    keys = json.loads(path.read_text())["clips"][0]["tracks"]["y"]
    assert {key[0]: key[2]["//"] for key in keys if key[2:] and "//" in key[2]} == expected
    assert tl.load(path) == bank


def at_nine(node):
    return node.replace(properties={**node.properties, "x": 9})


NODES = [{"//": "N1", "x": 1}, {"//": "N2", "x": 2, "tint": "#FF0000"}, {"//": "N3", "x": 1}]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda a, b, c: [at_nine(b), c], [NODES[1] | {"x": 9}, NODES[2]]),
        (lambda a, b, c: [c, at_nine(b), at_nine(a)], [NODES[2], NODES[1] | {"x": 9}, NODES[0] | {"x": 9}]),
        (lambda a, b, c: [tl.PrefabNode(), b, c], [{}, *NODES[1:]]),
        (lambda a, b, c: [at_nine(a), a], [{"x": 9}, NODES[0]]),
    ],
)
def test_a_comment_stays_with_its_node(tmp_path, change, expected):
    path = write(tmp_path / "p.twl.json", {"tweenlet": 1, "prefabs": [{"name": "p", "root": {"children": NODES}}]})
    (prefab,) = (bank := tl.load(path)).prefabs
    bank.replace(prefabs=[prefab.replace(root=prefab.root.replace(children=change(*prefab.root.children)))]).save(path)
    assert json.loads(path.read_text())["prefabs"][0]["root"]["children"] == expected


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
    os.symlink("art/hero.p.json", "hero.twl.json")
    os.symlink("art/spin.json", "spin.twl.json")
    os.symlink("art/menu.twl.json", "menu.p.json")
    os.symlink("art/menu.twl.json", "menu.png")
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
        "bake art/wave.csv -o hero.twl.json",
        "bake art/wave.csv -o spin.twl.json",
        "bake art/twin.p.json -o menu.p.json",
        "plot --easings linear -o menu.png",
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
        lambda: tl.load("art/wave.csv").save("hero.twl.json"),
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


@pytest.mark.parametrize("picture", ["d/sub/coin.png", "d/sub/coin.gif", "img/hero.png", "d/top.png"])
@pytest.mark.parametrize(
    "draw",
    [
        lambda bank: bank.clip("a"),
        lambda bank: tl.edit.retime(bank.clip("a"), 2),
        lambda bank: bank.clip("a").tracks[0],
        lambda bank: bank.clip("a").tracks[0].replace(name="y"),
        lambda bank: bank.clip("other").tracks[0],
    ],
)
def test_a_picture_that_is_named_from_a_subfolder_is_kept(tmp_path, monkeypatch, capsys, picture, draw):
    monkeypatch.chdir(tmp_path)
    clip = {"name": "a", "tracks": {"x": [[0, 0], [1, 8]], "image": [[0, "coin.gif"], [1, "top.png"]]}}
    images = [{"name": "hero", "sheet": "../../img/hero.png", "frame": [0, 0, 4, 4]}]
    prefabs = [{"name": "p", "root": {"image": "coin.png"}}]
    write(Path("d/sub/a.twl.json"), {"tweenlet": 1, "clips": [clip], "images": images, "prefabs": prefabs})
    write(Path("d/b.twl.json"), {"tweenlet": 1, "clips": [{"name": "other", "tracks": {"x": [[0, 0]]}}]})
    Path("img").mkdir()
    Path(picture).write_bytes(b"art")
    assert main(["preview" if picture.endswith("gif") else "plot", "d", "-o", picture]) == 1
    assert "would replace" in capsys.readouterr().err
    with pytest.raises(tl.Error, match="would replace"):
        tl.plot(draw(tl.load("d")), picture)
    assert Path(picture).read_bytes() == b"art"


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("mine", lambda bank, path: bank.save(path)),
        ("all", lambda bank, path: bank.replace(clips=[tl.edit.rename(bank.clips[0], "mine")]).save(path)),
        ("all", lambda _, path: path.write_text(path.read_text().replace('"name"', '"//": "Mine.", "name"'))),
    ],
)
def test_an_output_that_was_edited_or_copied_is_a_source(tmp_path, name, make):
    (tmp_path / "wave.csv").write_text("time,x\n0,0\n1,5\n")
    assert main(["bake", str(tmp_path), "-o", str(tmp_path / "all.twl.json")]) == 0
    make(tl.load(tmp_path / "all.twl.json"), path := tmp_path / f"{name}.twl.json")
    (tmp_path / "wave.csv").write_text("time,x\n0,0\n1,6\n")
    before = path.read_bytes()
    assert main(["bake", str(tmp_path), "-o", str(path)]) == 1
    assert path.read_bytes() == before
    assert len(tl.load(tmp_path).clips) == 2


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_an_earlier_output_is_not_read_with_its_folder(tmp_path, newline):
    (tmp_path / "wave.csv").write_text("time,x\n0,0\n1,5\n")
    output = tmp_path / "all.twl.json"
    assert main(["bake", str(tmp_path), "-o", str(output)]) == 0
    output.write_bytes(output.read_bytes().replace(b"\n", newline))
    (tmp_path / "wave.csv").write_text("time,x\n0,0\n1,6\n")
    assert [(clip.name, clip.sample(1)) for clip in tl.load(tmp_path).clips] == [("wave", {"x": 6})]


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
