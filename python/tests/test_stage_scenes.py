"""Scenes, faders and modals, also from real Thing-Editor projects."""

import pytest
from support import SAMPLES, near, needs_samples, refused, timeline

import tweenlet as tl

ENGINE = SAMPLES / "corpus/thing-editor/thing-editor"
STOCK_ASSETS = ENGINE / "src/engine/lib/assets"
STOCK_TIMES = [(11, "covered"), (12, "scene_hidden"), (12, "scene_shown"), (24, "revealed")]


@pytest.fixture
def home(stage):
    scene = stage.scene()
    stage.show_scene(scene, fader="none")
    stage.advance(0)
    return scene


def check_stock_times(stage, fader):
    scene = stage.scene()
    scene.root["xSpeed"] = 1
    stage.show_scene(scene, fader=fader)
    sheet, events, frames = stage.covering_fader, [], []
    for frame in range(30):
        events += [(frame, kind) for _, kind in timeline(stage, 1)]
        frames.append((sheet.state, scene.root.x))
    assert events == STOCK_TIMES
    assert [state for state, _ in frames] == ["covering"] * 13 + ["revealing"] * 11 + ["removed"] * 6
    assert [steps for _, steps in frames[13:16]] == [0, 1, 2]


def node_count(bank, name):
    return sum(node_count(bank, node.reference) if node.reference else 1 for _, node in bank.prefab(name).root.walk())


def test_the_built_in_fader(stage, home):
    check_stock_times(stage, "default")


@needs_samples
def test_the_stock_fader(stage, home):
    check_stock_times(stage, tl.load(STOCK_ASSETS / "fader/default.p.json").prefabs[0])


@needs_samples
@pytest.mark.parametrize(
    ("project", "scenes", "has_references"),
    [
        (SAMPLES / "corpus/thing-project-example", {"main", "levels/2", "levels/3"}, True),
        (ENGINE / "demo/example-project", {"main"}, False),
    ],
)
def test_the_example_scenes_run(scalar, project, scenes, has_references):
    bank = tl.load(project, library=STOCK_ASSETS)
    assert any(node.reference for name in scenes for _, node in bank.prefab(name).root.walk()) == has_references
    for name in scenes:
        stepped, leaping = tl.Stage(scalar=scalar), tl.Stage(scalar=scalar, events=50_000)
        for stage in (stepped, leaping):
            stage.show_scene(stage.scene(bank.prefab(name)), fader="none")
        nodes = list(stepped.shown_scene.root.walk())
        assert len(nodes) == node_count(bank, name)
        assert all(stepped.shown_scene.root.find(node.name).name == node.name for node in nodes)
        first = stepped.views()
        assert [kind for _, kind in timeline(stepped, 600) if kind != "node_removed"] == ["scene_shown"]
        assert stepped.views() != first
        leaping.advance(10)
        assert leaping.checksum() == stepped.checksum()


def test_the_stack(stage, home):
    level, shop, ending = stage.scene(), stage.scene(), stage.scene()
    level.set_kept(True)
    stage.show_scene(level, fader="none")
    stage.show_scene(shop, fader="none")
    stage.replace_scene(ending, fader="none")
    assert (stage.scene_stack, shop.state, stage.shown_scene) == ([ending, level, home], "removed", ending)
    stage.close_all_scenes(fader="none")
    assert (stage.scene_stack, level.state, ending.state) == ([home], "hidden", "removed")
    with refused(stage, "last scene"):
        stage.close_scene()
    with refused(stage, "in use"):
        home.remove()
    with refused(stage, "must be one of 'default', 'none', 'built_in'"):
        stage.show_scene(level, fader="wipe")
    with pytest.raises(TypeError, match="expected a scene"):
        stage.show_scene(level.root)


def test_a_clip_fades_a_sheet_and_waits_while_the_host_loads(stage, home):
    keys = [tl.Key(0, 0), tl.Key(0.5, 1), tl.Key(1, 0)]
    stage.set_default_fader(tl.TimedClip("dip", [tl.Track("alpha", keys)], labels={"hide fader": 0.5}))
    stage.set_screen_size(320, 240)
    stage.set_loading(True)
    level = stage.scene()
    stage.show_scene(level)
    assert timeline(stage, 100) == [(29, "covered")]
    assert (stage.covered, stage.views()[-1].bounds, stage.views()[-1].opacity) == (True, (0, 0, 320, 240), 1)
    stage.set_loading(False)
    assert timeline(stage, 1) == [(0, "scene_hidden"), (0, "scene_shown")]

    stage.skip_faders()
    level.set_fader("none")
    stage.close_scene()
    assert (stage.shown_scene, stage.covering_fader) == (home, None)


def test_a_modal_freezes_the_scene_and_its_delays(stage, home):
    heard, modal = [], stage.scene()
    home.root.on("cue", lambda event: heard.append(event.name)).delay(0.5, "ring")
    modal.on("modal_hidden", lambda event: heard.append(event.scene))
    stage.show_modal(modal)
    stage.advance(5)
    assert (heard, stage.modals, stage.active_scene, home.root.takes_input) == ([], [modal], modal, False)
    stage.hide_modal()
    stage.advance(5 / 60)
    assert (modal.state, modal.root.alpha) == ("fading", near(0.5))
    stage.advance(0.5)
    assert (heard, modal.state) == ([modal, "ring"], "removed")
    with refused(stage, "no such modal"):
        stage.hide_modal()
