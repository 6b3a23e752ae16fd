"""The commands and the pipeline's functions obey each option, or refuse it by name."""

from pathlib import Path

import pytest

import tweenlet as tl
from tweenlet._cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("seconds.csv").write_text("time,x\n0,0\n30,1\n")
    Path("frames.csv").write_text("frame,x\n0,0\n30,1\n")


def physics(value=1):
    return tl.Bank([tl.PhysicsClip("c", [tl.Track("x", [tl.PhysicsKey(0, value)])])])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("inspect seconds.csv --frame-rate 30", "--frame-rate is for times in frames, and 'time' is in s"),
        ("bake frames.csv --time-unit ms --frame-rate 30 -o o.twl", "'frame' is in ms"),
        ("check seconds.csv --scalar f32 --tolerance 0.1", "the tolerance is for the rule q16-precision"),
        ("check seconds.csv --ignore q16-precision --tolerance 0.1", "the tolerance is for the rule q16-precision"),
        ("plot --easings linear --frame-rate 3 -o o.png", "--frame-rate is for reading a file"),
        ("plot --easings linear --allow-outside -o o.png", "--allow-outside is for reading a file"),
    ],
)
def test_a_command_refuses_an_option_that_it_would_ignore(capsys, line, message):
    assert main(line.split()) == 1
    assert message in capsys.readouterr().err
    assert not list(Path().glob("o.*"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tl.load("seconds.csv", frame_rate=30), "--frame-rate is for times in frames"),
        (lambda: tl.reduce(tl.load("seconds.csv"), {"nope": 1}), "no track matches 'nope'; there are: 'x'"),
        (lambda: physics().save("o.p.json", scalar="q15"), "q15"),
        (lambda: physics(1e6).save("o.prefab.json", scalar="q16"), "q16 values"),
    ],
)
def test_a_call_refuses_an_option_that_it_would_ignore(call, message):
    with pytest.raises(tl.Error, match=message):
        call()
    assert not list(Path().glob("o.*"))


def test_a_frame_rate_may_be_for_another_input(capsys):
    assert main(["inspect", "seconds.csv", "frames.csv", "--frame-rate", "30"]) == 0
    assert "warning: seconds.csv: --frame-rate is for" in capsys.readouterr().err
    assert [clip.duration for clip in tl.load(".", frame_rate=30).clips] == [1, 30]


def test_one_table_of_tolerances_serves_any_bank():
    assert tl.reduce(tl.load("seconds.csv"), {"*.rotation": 0.001, "*": 0.1})[1].error <= 0.1


@pytest.mark.parametrize("flags", ["x=2 x=3", "2 3", "3 x=2", "x=2 *=3 x=4"])
def test_the_first_factor_for_a_name_counts(flags):
    physics().save("in.twl")
    assert main(["bake", "in.twl", "-o", "o.twl", *(f"--scale={each}" for each in flags.split())]) == 0
    assert tl.load("o.twl").clips[0].tracks[0].keys[0].value == 2
