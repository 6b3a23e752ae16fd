"""A number with no pattern is for lengths."""

import numpy as np
import pytest

import tweenlet as tl
from tweenlet._cli import main

LENGTHS = "x hero.y dot.position.x arm/hand.translation dot.anchor pivot.x offset.y box/stroke.width rectangle.x xSpeed"
OTHERS = (
    "rotation offset.rotation dot.rotation_x skew.x rSpeed scale.x offset.scale.y dot.scale#2 alpha dot.opacity anchor.x "
    "tintR dot/trim.end face.weights materials/0/baseColorFactor dot/fill.highlight_length"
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
