"""Files of format version 1 go on meaning what they meant. Never change or rebake them.

Each `.twl` was baked from `v1.twl.json`. It was then given an unknown optional chunk, `xtra`, and bytes past its end.
"""

import json
from pathlib import Path

import model
import numpy as np
import pytest
import tweenlet as tl

HERE = Path(__file__).parent
SOURCE = json.loads((HERE / "v1.twl.json").read_bytes())
TRACKS = {clip["name"]: clip.get("tracks") for clip in SOURCE["clips"]}
# Clear of every key and of every edge of a `steps()`.
TIMES = np.arange(0.01, 2.5, 0.04)
# Values span about 8, so this is 2⁻¹³ of their range.
TOLERANCE = 1e-3
STEP = 1 / 60


@pytest.fixture(params=["f32", "q16"])
def scalar(request):
    return request.param


@pytest.fixture(params=["v1.twl.json", "v1.{}.twl"])
def bank(request, scalar):
    return tl.load(HERE / request.param.format(scalar))


@pytest.fixture
def stage(scalar):
    return tl.Stage(scalar=scalar)


def near(expected):
    is_discrete = isinstance(expected, bool | str)
    return expected if is_discrete else pytest.approx(expected, abs=TOLERANCE)


def test_the_files_name_their_scalars_and_hold_what_is_to_be_skipped(scalar):
    path = HERE / f"v1.{scalar}.twl"
    assert (tl.load(path).scalar, tl.load(HERE / "v1.twl.json").scalar) == (
        scalar,
        "q16",
    )
    assert path.read_bytes().endswith(b"xtra\3\0\0\0new" + b"past the end")


@pytest.mark.parametrize("name", ["curves", "shapes"])
def test_timed_tracks(bank, scalar, name):
    tracks = bank.clip(name).tracks
    assert [track.name for track in tracks] == list(TRACKS[name])
    for track in tracks:
        for time, found in zip(TIMES, track.sample(TIMES, scalar=scalar), strict=True):
            expected = model.timed(TRACKS[name][track.name], time)
            if track.kind == "rotation":
                found = found * np.sign(found @ expected)
            assert found == near(expected), (track.name, time)


def test_a_timed_clip_plays_by_its_settings(bank, stage):
    clip = bank.clip("shapes")
    assert (clip.priority, dict(clip.labels)) == (-7, {"start": 0, "middle": 1})
    run = stage.play(clip)
    assert run.state == "paused"
    run.resume()
    cues = [event for event in stage.advance(3.5) if event.kind == "cue"]
    # A delay of 0.25 s, and then passes of 2.5 s.
    expected = [("half", 0.75), ("späť", 2.5), ("half", 3.25)]
    assert [(cue.name, cue.time) for cue in cues] == expected


def test_physics_tracks_and_their_actions(bank, stage):
    run, actions = stage.play(bank.clip("modes")), []
    assert dict(run.clip.labels) == {"again": 10}
    models = {
        name: model.physics(keys, 0.125, 0.75) for name, keys in TRACKS["modes"].items()
    }
    stage.advance(3 * STEP)
    for step in range(90):
        events = [event for event in stage.advance(STEP) if event.kind == "action"]
        actions += [(step, event.name, event.arguments) for event in events]
        for name, values in models.items():
            assert run[name].value == near(next(values)), (name, step)
    assert actions == [(0, "bare", ()), (12, "Sound.play", (1.5, False, True, "thud"))]


def test_a_shift_delays_by_up_to_its_size(bank, scalar):
    clip, steps = bank.clip("shifts"), set()
    assert (clip.smoothing, clip.paused) == (near((0.05, 0.85)), True)
    for seed in range(64):
        anim = tl.Animator(scalar=scalar, seed=seed)
        anim.play(clip, paused=False)
        events = anim.advance(1)
        steps |= {round(each.time / STEP) for each in events if each.name == "arrived"}
    # With no shift, a key at 10 arrives in the eleventh step.
    assert steps == {11, 12, 13, 14}


@pytest.mark.parametrize(
    ("name", "shown", "priority"),
    [
        ("forward", "abbccccc", 0),
        ("reverse", "cbacbacb", 0),
        ("there", "abcbabcb", 0),
        ("back", "cbabcbab", 300),
    ],
)
def test_sprite_clips(bank, stage, name, shown, priority):
    run = stage.play(bank.clip(f"sprite/{name}"))
    image, seen = run["image"], ""
    for seconds in [0.05] + [0.1] * 7:
        stage.advance(seconds)
        seen += image.value
    assert (seen, bank.clip(f"sprite/{name}").priority) == (shown, priority)


def test_strings_and_images(bank):
    assert bank.strings == ("first", "drüben", "a", "b", "c", "sheet.png", "last")
    assert [(i.name, i.sheet, i.frame, i.offset, i.size) for i in bank.images] == [
        ("a", None, (0, 0, 16, 12), (0, 0), (16, 12)),
        ("b", "sheet.png", (16, 2, 10, 8), (3, -1), (16, 12)),
        ("c", "sheet.png", (32, 0, 4, 4), (0, 0), (4, 4)),
    ]


def test_every_property_and_its_default(bank, stage):
    rows = [
        ("x y rotation", (1, 2, 0.5), 0),
        ("scale.x scale.y", (3, 4), 1),
        ("skew.x skew.y pivot.x pivot.y", (0.25, 0.125, 5, 6), 0),
        ("alpha visible enabled", (0.75, False, False), 1),
        ("image", ("b",), None),
        ("tintR tintG tintB", (16, 32, 48), 255),
        ("width height anchor.x anchor.y", (7, 8, 0.375, 0.625), 0),
        ("xSpeed ySpeed rSpeed", (9, 10, 11), 0),
        ("offset.x offset.y offset.rotation", (12, 13, 14), 0),
        ("offset.scale.x offset.scale.y offset.alpha", (15, 16, 0.875), 1),
    ]
    every = stage.instantiate(bank.prefab("every"))
    bare = stage.instantiate(bank.prefab("level")).find("extra")
    for names, values, default in rows:
        for name, value in zip(names.split(), values, strict=True):
            assert (every[name], bare[name]) == (value, default), name


def test_a_scene_with_a_reference_and_a_clip(bank, stage):
    level = bank.prefab("level")
    assert (level.kept, level.background, level.fader) == (True, 0x203040, "wipe")
    top = stage.instantiate(level)
    copy, ground = top.children
    assert [node.name for node in (top, copy, *copy.children, ground)] == [
        *("top", "copy", "tip", "extra", "ground")
    ]
    stage.advance(0.5)
    assert (copy.x, copy.y, copy.image) == (30, 20, "a")
    assert (top.find("tip").image, ground.image) == (None, "WHITE")
