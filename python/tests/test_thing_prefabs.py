"""Thing-Editor's node trees as prefabs, its projects as banks, and clips written back for it."""

import json

import pytest
from support import SAMPLES, VECTORS, cases, movie, needs_samples, node, picture, write

import tweenlet as tl
from tweenlet._model.needs import of_prefabs

CENTRED = {"anchor.x": 0.5, "anchor.y": 0.5}
UPRIGHT = {"landscapeAlpha": 1, "landscapeScaleX": 1, "landscapeScaleY": 1}
SUFFIXES = {"legacy": ".prefab.json", "current": ".p.json"}


@pytest.fixture
def load(tmp_path):
    return lambda root, name="hero.p.json", **options: tl.load(write(tmp_path / name, root), **options)


def names(parts):
    return [part.name for part in parts]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (node(x=3, y=0, alpha=1, visible=False, **{"scale.y": -1}), {"x": 3, "scale.y": -1, "visible": False}),
        (node(kind="Sprite", image="a.png", tint=0xFF8000), {"image": "a.png", "tintG": 128, "tintB": 0}),
        (node(kind="Sprite", image="WHITE"), {"image": "WHITE", "width": 16, "height": 16}),
        (node(kind="DSprite", image="EMPTY", rSpeed=0.1), {"rSpeed": 0.1, **CENTRED}),
        (node(kind="Bunny", image="a.png"), {"image": "a.png", **CENTRED}),
        (node(kind="OrientationTrigger", landscapeX=640, portraitX=9, x=1, **UPRIGHT), {"x": 640}),
        (node(kind="IsMobileTrigger", landscapeY=7, **UPRIGHT), {"y": 7}),
        (node(kind="OwnTrigger", landscapeR=2, **UPRIGHT), {"rotation": 2}),
        (node(kind="OrientationTrigger", landscapeScaleX=1, landscapeScaleY=1), {"alpha": 0, "visible": False}),
        (node(kind="Trigger", x=5, xShift=20), {"x": 25, "alpha": 0, "visible": False}),
        (node(kind="Trigger", alphaShift=0, scaleShift=-0.5), {"scale.x": 0.5, "scale.y": 0.5}),
        (node(kind="Trigger", xShift=20, state=True), {}),
        (node(kind="Button"), CENTRED),
        (movie(__previewFrame=3), CENTRED),
    ],
)
def test_a_node_keeps_what_differs_from_the_defaults(load, source, expected):
    assert load(source).prefab("hero").root.properties == expected


def test_a_legacy_trigger_leaves_out_what_is_1(load):
    assert load(node(kind="OrientationTrigger", landscapeX=3), "hero.prefab.json").prefabs[0].root.properties == {
        "x": 3
    }


def test_a_current_reference_holds_only_its_overrides(load, tmp_path):
    write(tmp_path / "coin.p.json", movie(x=5, y=6, tint=0x0000FF, name="coin"))
    references = [{"r": "coin"}, {"r": "coin", "p": {"x": 0, "y": 6, "tint": 0x00FFFF, "name": "own"}, ":": [node()]}]
    bank = load(node(*references, {"r": "coin", "p": {"timeline": None}}))
    plain, changed, still = bank.prefab("hero").root.children
    assert plain == tl.PrefabNode(reference="coin")
    assert changed == tl.PrefabNode(
        "own", reference="coin", properties={"x": 0, "tintG": 255}, children=[tl.PrefabNode()]
    )
    assert (names(bank.prefabs), bank.prefab("coin").root.clip, bank.clip(still.clip).tracks) == (
        ["hero", "coin"],
        "coin",
        (),
    )


def test_a_legacy_reference_resets_what_it_leaves_out(load, tmp_path):
    write(tmp_path / "coin.prefab.json", node(kind="Sprite", x=5, y=6, alpha=0.5, tint=0, xSpeed=2))
    references = [
        node(kind="PrefabReference", prefabName="coin", y=9, inheritProps=inherits) for inherits in (True, False)
    ]
    overwriting, untouched = load(node(*references), "hero.prefab.json").prefab("hero").root.children
    assert (overwriting.properties, untouched.properties) == ({"x": 0, "y": 9, "alpha": 1}, {})


def test_a_scene_brings_its_fader_which_may_be_a_librarys(load, tmp_path):
    write(tmp_path / "stock/fader/wipe.p.json", movie())
    scene = node(kind="Scene", faderType="fader/wipe", backgroundColor=0x123456, isStatic=True)
    bank = load(scene, "assets/menu.s.json", library=tmp_path / "stock")
    assert bank.prefabs[0] == tl.Prefab("menu", tl.PrefabNode(), kept=True, background=0x123456, fader="fader/wipe")
    assert (names(bank.prefabs), bank.warnings) == (["menu", "fader/wipe"], [])
    alone = load(scene, "assets/menu.s.json")
    assert alone.prefabs[0].fader is None and "'fader/wipe' is not in" in alone.warnings[0]


@pytest.mark.parametrize(
    ("prefabs", "scene", "pictures", "reference"),
    [
        ("assets/{}.p.json", "assets/ui.s.json", "assets", {"r": "ui/coin"}),
        ("prefabs/{}.prefab.json", "scenes/ui.scene.json", "img", node(kind="PrefabReference", prefabName="ui/coin")),
    ],
)
def test_a_project_is_one_bank_with_each_thing_once(tmp_path, prefabs, scene, pictures, reference):
    write(tmp_path / prefabs.format("ui/coin"), movie(image="art/coin.png"))
    write(tmp_path / prefabs.format("ui"), node(movie(name="coin"), reference))
    write(tmp_path / prefabs.format("___system/guide"), movie())
    write(tmp_path / scene, node(reference, reference, kind="Scene"))
    write(tmp_path / "package.json", {"name": "game"})
    picture(tmp_path / pictures / "art/Coin.PNG", 12, 10)
    bank = tl.load(tmp_path)
    assert sorted(names(bank.prefabs)) == ["scenes/ui", "ui", "ui/coin"]
    assert sorted(names(bank.clips)) == ["ui/coin", "ui/coin#2"]
    assert bank.images == (tl.Image("art/coin.png", (0, 0, 12, 10), sheet="art/coin.png"),)
    assert len(bank.warnings) == 1 and "package.json" in bank.warnings[0]


@needs_samples
def test_the_example_projects_have_all_their_nodes(scalar):
    def count(source):
        own = source.get("p", {})
        if own.get("name", "").startswith("___"):
            return 0
        prefab = project / f"prefabs/{own.get('prefabName')}.prefab.json"
        return (count(json.loads(prefab.read_bytes())) if prefab.exists() else 1) + sum(map(count, source.get(":", [])))

    project = SAMPLES / "corpus/thing-project-example"
    bank = tl.load(project)
    files = {
        path.as_posix().split("/", 1)[1].split(".")[0]: path
        for path in (each.relative_to(project) for each in project.rglob("*.json"))
    }
    assert {each.name: need["nodes"] for each, need in zip(bank.prefabs, of_prefabs(bank), strict=True)} == {
        name: count(json.loads((project / path).read_bytes())) for name, path in files.items()
    }
    assert bank.to_bytes(scalar=scalar)
    assert "fader/default" in names(tl.load(SAMPLES / "corpus/thing-editor").prefabs)


@pytest.mark.parametrize("dialect", SUFFIXES)
def test_a_timeline_is_written_back_as_it_was(load, dialect):
    bounce, action = {"legacy": (0.4, "hit`2,left"), "current": (-0.4, "hit,2,left,true")}[dialect]
    condition = {"legacy": "this.gotoLabelIf`top,this.on,1", "current": "this.gotoLabelIf,top,this.on,true"}[dialect]
    x = [
        {"v": 0.5, "t": 0, "s": 0, "a": condition},
        {"v": 9, "t": 8, "m": 3, "j": -2, "r": -5, "g": 1, "b": bounce, "a": action},
    ]
    source = movie({"x": x, "on": [{"v": True, "t": 0, "m": 2}]}, labels={"top": 8})
    timeline = load(source, dialect=dialect).clips[0].to_timeline(dialect=dialect)
    assert json.dumps(timeline) == json.dumps(source["p"]["timeline"])


def test_every_recorded_clip_survives_being_written_back(load, tmp_path):
    recorded = cases(VECTORS / "physics-clips.jsonl")
    assert recorded
    for case in recorded:
        name = "c" + SUFFIXES[case["dialect"]]
        bank = load(node(kind="MovieClip", timeline=case["timeline"], delay=3, isPlaying=False), name)
        (tmp_path / name).unlink()
        bank.save(tmp_path / name)
        assert tl.load(tmp_path / name).clips == bank.clips


@pytest.mark.parametrize(
    ("options", "dialect", "message"),
    [
        ({"shift": 3}, "current", "only legacy"),
        ({"action": tl.Action("say", ["a,b"])}, "current", "no quoting"),
        ({"action": tl.Action("say", ["2nd"])}, "current", "no quoting"),
        ({"action": tl.Action("say", [True])}, "legacy", "no quoting"),
    ],
)
def test_what_thing_editor_cannot_say_is_refused(options, dialect, message):
    clip = tl.PhysicsClip("c", [tl.Track("x", [tl.PhysicsKey(0, 0, **options)])])
    with pytest.raises(tl.Error, match=f'field "x": key 0: .*{message}'):
        clip.to_timeline(dialect=dialect)


@pytest.fixture
def played(tmp_path, stage):
    def play(root, **prefabs):
        for name, source in {"main": root, **prefabs}.items():
            write(tmp_path / f"assets/{name}.p.json", source)
        bank = tl.load(tmp_path)
        stage.set_action_bank(bank)
        return stage.instantiate(bank.prefab("main"))

    return play


def test_a_spawner_throws_a_copy_in_the_step_after_each_interval(played, stage):
    spawner = node(kind="Spawner", x=7, prefabToSpawn="drop", interval=2, speed=3, speedRandom=0)
    played(node(spawner), drop=node(kind="DSprite", image="WHITE", name="drop"))
    spawned = {step: event.node for step in range(8) for event in stage.advance(1 / 60) if event.kind == "spawned"}
    assert list(spawned) == [0, 3, 6]
    assert [(drop.name, drop.image) for drop in spawned.values()] == [("drop", "WHITE")] * 3
    assert spawned[0].x - spawned[3].x == 9


def test_a_key_shows_a_prefab_whose_name_is_a_number(played, stage):
    keys = [{"t": 0, "v": 0}, {"t": 2, "v": 1, "m": 1, "a": "showModal,1"}]
    played(movie({"x": keys}), **{"1": node(name="dialog")})
    stage.advance(0.1)
    assert [modal.root.name for modal in stage.modals] == ["dialog"]


@pytest.mark.parametrize("order", [("alpha", "x"), ("x", "alpha")])
def test_a_condition_reads_a_number_on_either_side_of_its_own_field(played, stage, order):
    x = [{"t": 0, "v": 0}, {"t": 2, "v": 0, "m": 2, "a": "this.gotoLabelIf,far,this.alpha"}, {"t": 50, "v": 50, "m": 2}]
    fields = {"x": x, "alpha": [{"t": 0, "v": 1}]}
    root = played(movie({name: fields[name] for name in order}, labels={"far": 50}))
    stage.advance(0.2)
    assert root.x == 50


def test_each_action_of_a_button_is_named_as_the_call_that_runs_it(load):
    clicks = {"onClick": ["game.showScene,2", "this.parent.#door.gotoLabel,open"], "afterClick": "game.hideModal"}
    bank = load(node(node(kind="Button", name="play", **clicks)))
    assert [each.partition(": ")[2] for each in bank.warnings if "run_action" in each] == [
        """node "hero/play": its onClick is left to your program: run_action('showScene', '2')""",
        """node "hero/play": its onClick is left to your program: run_action('this.parent.#door.gotoLabel', 'open')""",
        """node "hero/play": its afterClick is left to your program: run_action('hideModal')""",
    ]
