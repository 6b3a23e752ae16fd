"""Files of format version 2 go on meaning what they meant. Never change or rebake them.

Each `.twl` was baked from `v2.twl.json`, which has only what the files of version 1 lack.
"""

import json
import math
from pathlib import Path

import model
import numpy as np
import pytest
import tweenlet as tl

HERE = Path(__file__).parent
SOURCE = json.loads((HERE / "v2.twl.json").read_bytes())
TRACKS = {clip["name"]: clip["tracks"] for clip in SOURCE["clips"]}
RIGS = {rig["name"]: rig for rig in SOURCE["rigs"]}
STEP = 1 / 60


@pytest.fixture(params=["f32", "q16"])
def scalar(request):
    return request.param


@pytest.fixture(params=["v2.twl.json", "v2.{}.twl"])
def bank(request, scalar):
    return tl.load(HERE / request.param.format(scalar))


@pytest.fixture
def stage(scalar):
    return tl.Stage(scalar=scalar)


def near(expected):
    return pytest.approx(np.array(expected), abs=1e-3)


def assert_posed(pose, rig, tracks, time):
    world, weights = model.pose(rig["skeleton"], tracks, time)
    assert pose.world_matrices() == near(list(world.values())), time
    assert pose.morph_weights() == near(weights), time
    for index, skin in enumerate(rig.get("skins", [])):
        binds = [np.reshape([*m, 0, 0, 0, 1], (4, 4)) for m in skin["inverse_binds"]]
        expected = [world[name] @ bind for name, bind in zip(skin["joints"], binds)]
        assert pose.skinning_matrices(index) == near(expected), time


def test_the_files_are_of_version_2_and_name_their_scalars(scalar):
    path = HERE / f"v2.{scalar}.twl"
    assert (path.read_bytes()[12], tl.load(path).scalar) == (2, scalar)


def test_everything_is_there(bank):
    assert bank.warnings == []
    assert {rig.name: rig.joints for rig in bank.rigs} == {
        name: tuple(joint["name"] for joint in rig["skeleton"])
        for name, rig in RIGS.items()
    }
    assert {
        clip.name: {track.name: len(track.keys) for track in clip.tracks}
        for clip in bank.clips
    } == {
        clip: {name: len(model.keys_of(track)) for name, track in tracks.items()}
        for clip, tracks in TRACKS.items()
    }
    assert [each.name for each in bank.prefabs] == [
        each["name"] for each in SOURCE["prefabs"]
    ]


@pytest.mark.parametrize(
    ("rig", "clip"), [("arm", "plain"), ("arm", "compact"), ("dot", "fall")]
)
def test_a_rig_at_rest_and_under_a_clip(bank, stage, rig, clip):
    pose = stage.pose(bank.rigs[list(RIGS).index(rig)])
    assert_posed(pose, RIGS[rig], {}, 0)
    stage.play(bank.clip(clip), pose=pose)
    # Clear of every key.
    for frame in range(1, 31):
        stage.advance(0.07)
        assert_posed(pose, RIGS[rig], TRACKS[clip], 0.07 * frame)


def test_a_compact_clip_keeps_its_labels_and_cues(bank, stage):
    run = stage.play(bank.clip("compact"), pose=stage.pose(bank.rigs[1]))
    assert (dict(run.clip.labels), run.duration) == ({"middle": 1}, 2)
    cues = [event for event in stage.advance(2) if event.kind == "cue"]
    assert [(cue.name, cue.time) for cue in cues] == [("step", 0.5)]


def test_a_node_clips_its_children(bank, stage):
    row = stage.instantiate(bank.prefab("list")).find("row").view
    assert (row.scissor, row.bounds) == ((10, 20, 40, 60), (10, 50, 25, 60))


def test_a_key_resets_its_timeline(bank, stage):
    run, seen = stage.play(bank.clip("reset")), []
    for _ in range(14):
        stage.advance(STEP)
        seen.append(run["x"].value)
    # The reset shows at once, and the step after it is the first again.
    assert seen == [0, 2, 4, 6, 8, 8, 0, 0, 2, 4, 6, 8, 8, 8]


@pytest.mark.parametrize(
    ("scale", "is_paused", "heard"), [(1, False, ["playing"]), (0, True, ["flat"])]
)
def test_conditions_on_tracks_and_nodes(bank, stage, scale, is_paused, heard):
    root = stage.instantiate(bank.prefab("logic"))
    root["scale.x"] = scale
    if is_paused:
        root.find("other").pause()
    actions = [event.name for event in stage.advance(1) if event.kind == "action"]
    assert [name for name in actions if not name.startswith("this.")] == heard


def test_keys_change_scenes(bank, stage):
    stage.set_action_bank(bank)
    stage.node().play(bank.clip("scenes"))
    seen = []
    for _ in range(9):
        stage.advance(0.1)
        faders = [view.node.name for view in stage.views() if view.image == "WHITE"]
        stage.advance(0.9)
        stack, modals = (
            " ".join(scene.root.name for scene in reversed(scenes))
            for scenes in (stage.scene_stack, stage.modals)
        )
        seen.append((stack, modals, bool(faders)))
    # The built-in fader, which is a plain rectangle, is still there after 0.1 s. `cut` is not.
    assert seen == [
        ("one", "", True),
        ("one two", "", False),
        ("one three", "", True),
        ("one three", "two", False),
        ("one three", "", False),
        ("one", "", True),
        ("one two", "", True),
        ("one two three", "", True),
        ("one", "", False),
    ]


def test_keys_switch_a_spawner_and_spawn(bank, stage):
    stage.set_action_bank(bank)
    scene = stage.scene(bank.prefab("fountain"))
    stage.show_scene(scene, fader="none")
    events = [event for event in stage.advance(2) if event.kind == "spawned"]
    # Every tenth step while it is on, and then once more.
    assert [round(event.time / STEP) for event in events] == [10, 20, 30, 71]
    for copy in (event.node for event in events):
        assert (copy.name, copy.parent.name, copy.rotation) == ("one", "air", 0.5)
        throw = 2 * np.array([math.cos(0.5), math.sin(0.5)])
        assert [copy["xSpeed"], copy["ySpeed"]] == near(throw)
        # It started at the nozzle, which is at 4, 6 in its parent's space.
        assert math.atan2(copy.y - 6, copy.x - 4) == near(0.5)
