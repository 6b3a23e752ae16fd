"""What the editor shows beside the keys: values, the device's view, cost, findings and interruptions."""

import csv
import io
import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from editor_session import BALL, LAMP, Editor, floats, garden, yard
from support import ROOT, near

import tweenlet as tl
from tweenlet import PhysicsKey as P
from tweenlet._cli import main
from tweenlet._editor.report import Checker


def sampled(capsys, path, clip, scalar, frames):
    assert main(["sample", str(path), "--clip", clip, "--scalar", scalar, "--frames", str(frames)]) == 0
    return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))


@pytest.mark.parametrize(("clip", "track"), [("bird", "rotation"), ("squash", "scale.x"), ("sway", "rotation")])
def test_scrubbed_and_played_values_are_those_of_the_sample_command(tmp_path, capsys, scalar, clip, track):
    editor = Editor(path := garden(tmp_path))
    editor.configure(device=scalar == "q16")
    expected = [np.float32(row[track]) for row in sampled(capsys, path, clip, scalar, 200)]
    for frame in range(0, 80, 7):
        editor.seek(frame)
        assert np.float32(editor.head(clip, track)["values"][0]) == expected[frame]
    editor.seek(0)
    editor.do("play")
    # A physics clip's frame 0 follows its first step.
    editor.run(int(clip != "sway"))
    for frame in range(0, 200, 10):
        assert np.float32(editor.head(clip, track)["values"][0]) == expected[frame]
        editor.do("tick", seconds=10 / 60)


def test_the_device_shows_q16_with_f32_behind_or_says_why_not(tmp_path):
    editor = Editor(yard(tmp_path))
    editor.configure(device=True)
    row = editor.row("fade", "alpha")
    fixed, exact = (np.array(floats(row[name][0]["values"])) for name in ("curves", "faint"))
    assert not (fixed * 65536 % 1).any() and (exact * 65536 % 1).any() and np.abs(fixed - exact).max() < 1e-4
    editor.select(["key", "roll", "x", 1])
    editor.enter("value", 40000)
    assert "The device cannot play this" in editor.view["scene"]["problem"]
    assert (editor.view["cost"]["bank"], editor.graph("roll", "x")[20]) == (None, 40000)


def test_the_cost_follows_each_edit(tmp_path):
    editor = Editor(path := yard(tmp_path))
    before = editor.view["cost"]
    assert before["bank"] == len(tl.load(path).to_bytes())
    editor.do("add_node", what="group", x=0, y=0)
    # The core's build for a microcontroller holds the formula to its own tables, where a node has 72 words.
    assert (editor.view["cost"]["ram"] - before["ram"], editor.view["cost"]["bank"]) == (
        288,
        len(editor.bank.to_bytes()),
    )


def test_reducing_is_tried_out_before_it_is_applied(tmp_path):
    steps = np.arange(200) / 100
    tl.Bank([tl.TimedClip("wave", [tl.Track.from_arrays("x", steps, 50 * np.sin(3 * steps))])]).save(
        tmp_path / "a.twl.json"
    )
    editor = Editor(tmp_path / "a.twl.json")
    counts = []
    for power in (0, -2):
        editor.do("reduce", "preview", clip="wave", value=power)
        counts.append(len(editor.keys("wave", "x")))
    assert counts[0] < counts[1] < 200 and f"200 keys to {counts[1]}," in editor.reply["notice"]["text"]
    editor.seek(30)
    assert (editor.view["transport"]["is_pending"], editor.head("wave", "x")["values"]) == (
        True,
        near([50 * np.sin(1.5)], 0.02),
    )
    # A key that was picked among the reduced ones would be another among all.
    assert "dropped" in editor.attempt("discard", item=["key", "wave", "x", 1])
    assert len(editor.keys("wave", "x")) == 200
    editor.do("reduce", clip="wave", value=0)
    assert (len(editor.keys("wave", "x")), editor.view["project"]["undo"]) == (counts[0], "reduce")


def test_findings_are_those_of_check_and_lead_to_their_key(tmp_path):
    editor, checker = Editor(yard(tmp_path)), Checker()
    assert checker.findings(editor.bank) == []
    editor.do("discard", item=["label", "roll", "away"])
    (found,), (expected,) = checker.findings(editor.bank), tl.check(editor.bank)
    assert found == {"rule": "unreachable", "clip": "roll", "track": "x", "time": 80 / 60, "message": expected.message}
    editor.select_nodes(LAMP)
    editor.do("reveal", clip="roll", track="x", seconds=found["time"])
    assert (editor.view["items"], editor.marker, editor.view["tree"][1]["is_selected"]) == (
        [["key", "roll", "x", 3]],
        80,
        True,
    )


def test_the_fan_has_a_goto_from_each_frame_of_the_loop(tmp_path):
    keys = [P(0, 0), P(10, 80), P(20, -40, jump=0), P(200, 10)]
    clip = tl.PhysicsClip("c", [tl.Track("x", keys)], labels={"out": 50}, smoothing="Bouncy 1s")
    tl.Bank([clip]).save(tmp_path / "a.twl.json")
    editor = Editor(tmp_path / "a.twl.json")
    editor.select(["label", "c", "out"])
    editor.do("toggle_interruptions")
    fan = editor.view["fans"]["1:c:x"]

    def after_goto(frame):
        return [
            np.float32(row["x"])
            for row in csv.DictReader(io.StringIO(clip.to_csv(frames=frame + 120, gotos=[(frame, "out")])))
        ][frame:]

    expected = [after_goto(frame) for frame in range(1, 22)]
    assert sorted(floats(curve["values"]) for curve in fan["curves"]) == sorted(expected)
    assert (fan["low"], fan["high"]) == (np.min(expected), np.max(expected))


def test_ghosts_and_the_path_show_the_spacing(tmp_path):
    editor = Editor(yard(tmp_path))
    editor.select_nodes(BALL)
    editor.configure(ghosts=True)
    editor.seek(8)
    ghosts = {each["frames"]: [pose[0][4] for pose in each["poses"]] for each in editor.view["scene"]["ghosts"]}
    assert ghosts == {frames: near([40 + 5 * frames]) for frames in (-8, -4, 4, 8, 12)}
    path = np.reshape(floats(editor.view["scene"]["frames"][0]["path"]), (-1, 2))
    assert (len(path), path[10].tolist(), path[40].tolist()) == (41, near([50, 60]), near([0, 80]))


def test_a_range_loops_and_a_run_starts_at_the_marker(tmp_path):
    editor = Editor(yard(tmp_path))
    editor.seek(12)
    editor.do("play")
    assert editor.head("fade", "alpha")["time"] == near(0.2)
    editor.configure(loop=[0.25, 0.5])
    editor.do("play")
    editor.run(20)
    assert editor.head("fade", "alpha")["time"] == near(20 / 60)


def test_a_clip_by_itself_may_have_any_tracks(tmp_path):
    tracks = [
        tl.Track("arm.position", [tl.Key(0, (0, 0, 0)), tl.Key(1, (10, 20, 30))]),
        tl.Track("arm.rotation", [tl.Key(0, (0, 0, 0, 1)), tl.Key(1, (0, 0, 1, 0))], kind="rotation"),
        tl.Track("say", [tl.Key(0, "hi"), tl.Key(0.5, "bye")]),
    ]
    tl.Bank([tl.TimedClip("c", tracks)]).save(tmp_path / "a.twl.json")
    editor = Editor(tmp_path / "a.twl.json")
    editor.seek(30)
    editor.enter("arm.position y", 4)
    editor.enter("new track", "heat")
    assert editor.keys("c", "arm.position")[1] == tl.Key(0.5, (5, 4, 15))
    assert (editor.head("c", "say")["values"], editor.head("c", "heat")["values"]) == (["bye"], [0])
    assert editor.view["scene"]["shapes"][0]["pose"][0][4:] == [5, -4]


def test_what_no_open_file_has_does_not_keep_the_rest_from_showing():
    editor = Editor(ROOT / "embedded-demo/assets/wide.twl.json")
    assert editor.view["scene"]["shapes"] and not editor.view["scene"]["problem"]
    assert "unknown-name" in {each["rule"] for each in Checker().findings(editor.bank)}


def test_the_sample_has_its_pictures_and_no_findings(tmp_path):
    editor = Editor(garden(tmp_path))
    assert all(image["url"] for image in editor.view["images"]) and tl.check(editor.bank) == []
    assert {shape["pose"][4] for shape in editor.view["scene"]["shapes"]} == {"picture", "rectangle"}


@pytest.mark.parametrize(
    ("intent", "arguments"),
    [
        ("nonsense", {}),
        ("seek", {}),
        ("seek", {"seconds": "1"}),
        ("seek", {"seconds": float("nan")}),
        ("seek", {"seconds": 1, "more": 2}),
        ("select", {"items": [["key", "roll", "x", 9]]}),
        ("select", {"items": [["key", "roll", "x", -1]]}),
        ("select", {"items": [["jump", "roll", "x", 0]]}),
        ("select_nodes", {"nodes": [["node", "yard", [9]]]}),
        ("show", {"subject": ["clip", "absent"]}),
        ("add_prefab", {"value": "\ud800"}),
        ("add_key", {"clip": "roll", "track": "x", "seconds": 1e20}),
        ("set_properties", {"changes": [[BALL, {"x": "far"}]]}),
        ("set_properties", {"changes": [[BALL, {"colour": 1}]]}),
        ("set_clips", {"clips": ["roll"], "field": "delay", "value": 0.5}),
        ("set_clips", {"clips": ["roll"], "field": "power", "value": None}),
    ],
)
def test_a_faulty_request_is_refused_and_changes_nothing(tmp_path, intent, arguments):
    editor = Editor(yard(tmp_path))
    before = json.dumps(editor.view)
    assert editor.attempt(intent, **arguments)
    assert json.dumps(editor.view) == before


def test_the_pages_types_are_up_to_date():
    lines = runpy.run_path(str(ROOT / "tests/editor/typescript.py"))["lines"]
    assert (Path(tl.__file__).parent / "_editor/page/messages.d.ts").read_text() == "\n".join(lines()) + "\n"
