"""A number with no pattern is for lengths."""

import re

import numpy as np
import pytest
from documents import keyed, layer, lottie
from support import ROOT, write

import tweenlet as tl
from tweenlet._cli import main
from tweenlet._model import units

LENGTHS = "x hero.y dot.position.x arm/hand.translation dot.anchor pivot.x offset.y box/stroke.width rectangle.x xSpeed"
OTHERS = (
    "rotation offset.rotation dot.rotation_x skew.x rSpeed scale.x offset.scale.y dot.scale#2 alpha dot.opacity anchor.x "
    "tintR dot/trim.end face.weights materials/0/baseColorFactor dot/fill.highlight_length "
    "rot.z arm.euler.x ROTATION uv.x uv.offset.x dot/Fill/Color.value"
)


@pytest.fixture
def bake(tmp_path):
    def bake(source, *flags):
        if isinstance(source, tl.Bank):
            source.save(tmp_path / "in.twl.json")
            source = tmp_path / "in.twl.json"
        assert main(["bake", str(source), "-o", str(tmp_path / "out.twl"), *flags]) == 0
        return tl.load(tmp_path / "out.twl")

    return bake


def bumps(names):
    return tl.Bank([tl.TimedClip("c", [tl.Track.from_arrays(name, [0, 1, 2], [0.5, 0.75, 0.5]) for name in names])])


def test_only_lengths_are_scaled(bake, capsys):
    values = bake(bumps([*LENGTHS.split(), *OTHERS.split(), "level"]), "--scale", "2").clips[0].sample(1)
    assert values == dict.fromkeys(LENGTHS.split(), 1.5) | dict.fromkeys([*OTHERS.split(), "level"], 0.75)
    assert capsys.readouterr().err.endswith("keep their own units: 'level'\n")


def test_the_lengths_of_nodes_are_scaled_with_those_of_tracks(bake):
    properties = {"x": 4, "width": 8, "pivot.y": 2, "anchor.x": 0.5, "scale.x": 3, "tintR": 9, "rotation": 1}
    bank = bumps(["x"]).replace(prefabs=[tl.Prefab("p", tl.PrefabNode(properties=properties))])
    assert bake(bank, "--scale", "2").prefabs[0].root.properties == properties | {"x": 8, "width": 16, "pivot.y": 4}


def test_only_lengths_and_unknowns_take_a_bare_tolerance(bake):
    source, coarse = bumps([*LENGTHS.split(), *OTHERS.split(), "level"]), {*LENGTHS.split(), "level"} - {"xSpeed"}
    for bank in (bake(source, "--tolerance", "0.5"), tl.reduce(source, 0.5)[0]):
        assert {track.name for track in bank.clips[0].tracks if len(track.keys) < 3} == coarse


@pytest.mark.parametrize(
    ("name", "size", "unseen"), [("alpha", 1, 1 / 512), ("a.opacity", 100, 0.2), ("a.rotation", 360, 0.11)]
)
def test_other_tracks_are_reduced_as_far_as_cannot_be_seen(name, size, unseen):
    times = np.linspace(0, 2, 121)
    _, report = tl.reduce(tl.TimedClip("c", [tl.Track.from_arrays(name, times, size * np.sin(times))]), 5)
    assert report.error <= unseen
    assert report.tracks[0].keys_after < 20


def test_a_csv_column_keeps_its_own_units_whatever_it_is_called(bake, tmp_path):
    (table := tmp_path / "servo.csv").write_text("time,x,angle\n0,1,1\n1,1.25,1.25\n2,1,1\n")
    assert bake(table, "--scale", "2").clips[0].sample(0) == {"x": 1, "angle": 1}
    assert bake(table, "--scale", "*=2").clips[0].sample(0) == {"x": 2, "angle": 2}
    assert bake(table, "--tolerance", "0.5").clips[0].sample(1) == pytest.approx({"x": 1, "angle": 1}, abs=0.01)


@pytest.mark.parametrize("name", ["gyro.x", "imu/accel.z", "servo.value", "value"])
def test_a_track_of_unknown_meaning_keeps_its_own_units(bake, capsys, name):
    assert bake(bumps([name]), "--scale", "2").clips[0].sample(1) == {name: 0.75}
    assert capsys.readouterr().err.endswith(f"keep their own units: {name!r}\n")
    assert len(tl.reduce(bumps([name]), 0.5)[0].clips[0].tracks[0].keys) == 2


def test_the_offset_of_a_texture_is_no_length(bake):
    names = ["materials/0/normalTexture/extensions/KHR_texture_transform/offset", "offset"]
    bank = tl.Bank([tl.TimedClip("c", [tl.Track(name, [tl.Key(0, (1, 2))]) for name in names])])
    assert list(bake(bank, "--scale", "2").clips[0].sample(0).values()) == [(1, 2), (2, 4)]


def test_a_lottie_effect_goes_by_its_type(bake, tmp_path, capsys):
    values = [
        {"ty": kind, "nm": f"v{kind}", "v": keyed(*({"t": 30 * n, "s": [0.25 * (n % 2)] * width} for n in range(3)))}
        for kind, width in enumerate([1, 1, 4, 2])
    ]
    path = write(tmp_path / "a.json", lottie(layer(fields={"ef": [{"ty": 5, "nm": "e", "ef": values}]}), op=60))
    tracks = bake(path, "--scale", "2").clips[0].tracks
    assert [np.max(track.keys[1].value) for track in tracks] == [0.25, 0.25, 0.25, 0.5]
    assert capsys.readouterr().err.endswith(f"keep their own units: {tracks[0].name!r}\n")
    assert [len(track.keys) for track in tl.reduce(tl.load(path), 0.5)[0].clips[0].tracks] == [2, 3, 3, 2]


def test_a_pasted_column_keeps_its_own_units(tmp_path):
    (table := tmp_path / "led.csv").write_text("time,alpha\n0,0\n1,0.4\n2,0\n")
    pasted = tl.edit.paste(tl.TimedClip("c", []), tl.load(table).clips[0])
    assert len(tl.reduce(pasted, 0.5)[0].tracks[0].keys) == 2


def test_the_guide_lists_every_word():
    rows = re.findall(r"^\| Has (.*?) \|", (ROOT / "docs/pipeline.md").read_text("utf-8"), re.MULTILINE)
    assert [re.findall("`(.*?)`", row) for row in rows] == [words.split() for words in units._WORDS.values()]
