"""A sprite clip's loop, priority and frame time, set on import."""

import shlex
from pathlib import Path

import pytest
from manual import samples
from sprite_files import ase_tags, aseprite, atlas, atlas_frame, gif, order, put, sheet, tag
from support import picture, write

import tweenlet as tl
from tweenlet._cli import main

INPUTS = ["coin", "hero.json", "cat.aseprite", "atlas.json", "star.gif"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("spin/1", "spin/2", "pop/1"):
        picture(Path(f"coin/{name}.png"), 2, 2)
    write(Path("hero.json"), sheet(tag(to=1), tag(name="nod", to=2, direction="pingpong"), tag(name="hit", repeat="2")))
    put(Path("cat.aseprite"), aseprite([ase_tags(("purr", 0, 1, 0, 0))], []))
    write(Path("atlas.json"), atlas({"go1": atlas_frame(0), "go2": atlas_frame(2)}))
    put(Path("star.gif"), gif((0, 1, 10, 1), (0, 2, 10, 1), loop=0))


def baked(flags):
    assert main(["bake", *INPUTS, "-o", "all.twl", *flags.split()]) == 0
    return {clip.name: clip for clip in tl.load("all.twl").clips}


@pytest.mark.parametrize("name", ["coin/spin", "hero/run", "cat/purr", "go", "star/default"])
def test_a_pattern_sets_its_clips_and_no_others(name):
    plain, changed = baked(""), baked(f"--loops {name}=no --priority {name}=-7 --frame-time {name[:-1]}?=0.25")
    before, after = plain.pop(name), changed.pop(name)
    assert [(clip.loops, clip.priority, clip.duration) for clip in (before, after)] == [
        (True, 0, 0.2),
        (False, -7, 0.5),
    ]
    assert plain == changed


def test_the_first_pattern_counts_and_a_bare_value_last():
    clips = baked("--priority 1 --priority */hit=3 --priority hero/*=2")
    assert [clips[name].priority for name in ("hero/hit", "hero/run", "go")] == [3, 2, 1]


def test_a_bare_frame_time_is_for_frames_that_have_none():
    clips = baked("--frame-time 1")
    assert [clips[name].duration for name in ("coin/spin", "go", "hero/run", "cat/purr", "star/default")] == [
        2,
        2,
        0.2,
        0.2,
        0.2,
    ]


def test_a_ping_pong_that_ends_comes_home_and_a_counted_tag_loops_by_the_pass():
    bank = tl.load("hero.json", loops={"*/nod": False, "*/hit": True})
    assert [(order(clip), clip.loops) for clip in bank.clips[1:]] == [("0 1 2 1 0", False), ("0 1 2 3", True)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"loops": {"*/spun": False}},
            "no clip that takes this option matches '\\*/spun'; there are: 'coin/pop', 'coin/spin'",
        ),
        ({"loops": "no"}, "loops must be true or false, got 'no'"),
        ({"priority": {"*": 40_000}}, "priority must be a whole number from -32768 to 32767, got 40000"),
        ({"frame_time": 0}, "frame_time must be above 0, got 0"),
    ],
)
def test_a_wrong_setting_is_refused(options, message):
    with pytest.raises(tl.Error, match=message):
        tl.load("coin", **options)


def test_the_sprites_page_runs():
    put(Path("hero.aseprite"), aseprite([ase_tags(("walk", 0, 1, 0, 0), ("hurt", 1, 1, 0, 0))], []))
    assert main(shlex.split(samples("sh", "sprites"))[1:]) == 0
    assert tl.load("game.twl").clip("spin").duration == 0.1 and Path("hero.sheet.png").exists()
    exec(samples("python", "sprites"), {})  # noqa: S102


@pytest.mark.parametrize(
    ("flags", "looping"), [([], []), (["--loops", "yes"], ["lift", "servo"]), (["--loops", "s*=yes"], ["servo"])]
)
def test_clips_of_gltf_and_csv_loop_when_told(flags, looping):
    examples = Path(__file__).parents[2] / "examples/pipeline"
    main(["bake", str(examples / "lift.gltf"), str(examples / "servo.csv"), "--tolerance=1", "-o", "both.twl", *flags])
    assert [clip.name for clip in tl.load("both.twl").clips if clip.loops] == looping


def test_a_pattern_for_sprites_does_not_match_a_clip_that_only_loops():
    Path("spin.csv").write_text("time,x\n0,0\n1,1\n")
    with pytest.raises(tl.Error, match="no clip that takes this option matches 'spin'"):
        tl.load("spin.csv", priority={"spin": 2})


def test_a_wrong_flag_shows_its_form(capsys):
    with pytest.raises(SystemExit):
        main(["inspect", "coin", "--loops", "coin/spin"])
    assert "expected [PATTERN=]yes|no, got 'coin/spin'" in capsys.readouterr().err
