"""The functions of `tl.edit` that take a bank. `test_editor_rules.py` has the timeline's rules for them."""

import numpy as np
import pytest
from support import near, picture

import tweenlet as tl
from tweenlet import Key, edit
from tweenlet import PhysicsKey as P
from tweenlet import PrefabNode as N

TIMES = np.linspace(0, 2, 401)


def timed(*keys, kind=None, **options):
    return tl.Bank([tl.TimedClip("c", [tl.Track("x", keys, kind=kind)], **options)])


def keys_of(bank):
    return bank.clips[0].tracks[0].keys


def curve(bank, times=TIMES):
    return bank.clips[0].tracks[0].sample(times)


CURVES = ["in_out_cubic", "out_sine", "ease", "in_back", tl.Hermite([300], [-100]), tl.Bezier([(0.8, 150, 0.1, -20)])]


@pytest.mark.parametrize("ease", [*CURVES, "linear", "hold", "out_bounce", "steps(4)"])
@pytest.mark.parametrize("seconds", [1, 0.3])
def test_a_key_on_a_curve_keeps_its_shape(ease, seconds):
    bank = timed(Key(0, 0, ease=ease), Key(2, 100))
    after, (made,) = edit.insert_key(bank, "c", "x", seconds=seconds)
    times = TIMES + 0.001
    assert np.abs(curve(after, times) - curve(bank, times)).max() < 0.01 * np.ptp(curve(bank))
    assert keys_of(after)[made.index].time == seconds
    assert len(keys_of(after)) == 3 or ease in ("out_bounce", "steps(4)") or (ease, seconds) == ("in_out_cubic", 0.3)


def test_a_key_on_a_rotation_keeps_its_arc():
    bank = timed(Key(0, (0, 0, 0, 1), ease="in_quad"), Key(2, (0, 0, -0.6, -0.8)), kind="rotation")
    after = edit.insert_key(bank, "c", "x", seconds=0.7).bank
    assert np.abs((curve(after) * curve(bank)).sum(axis=1)) == near(np.ones(len(TIMES)), 1e-4)


@pytest.mark.parametrize("ease", CURVES)
def test_a_reversed_curve_plays_backwards(ease):
    bank = timed(Key(0, 0, ease=ease), Key(1.5, 100, ease="out_quad"), Key(2, 40), cues=[("hit", 0.5)])
    after = edit.stretch(bank, edit.select(bank, "c"), factor=-1, about=1).bank
    assert (curve(after), after.clips[0].cues) == (near(curve(bank)[::-1], 0.2), (("hit", 1.5),))


def test_a_physics_track_is_stretched_and_reversed():
    bank = tl.Bank(
        [tl.PhysicsClip("c", [tl.Track("x", [P(0, 0), P(10, 5, mode="linear"), P(40, 9, mode="discrete")])])]
    )
    every = edit.select(bank, "c")
    assert [key.time for key in keys_of(edit.stretch(bank, every, factor=0.25, about=0).bank)] == [0, 3, 10]
    backwards = edit.stretch(bank, every, factor=-1, about=20 / 60).bank
    assert keys_of(backwards) == (P(0, 9), P(30, 5, mode="discrete"), P(40, 0, mode="linear"))
    for factor, cause in ((0.001, "would share a time"), (-1, "before 0"), (0, "not 0")):
        with pytest.raises(tl.Error, match=cause):
            edit.stretch(bank, every, factor=factor, about=0)


def test_a_ripple_takes_along_all_that_is_later():
    tracks = [
        tl.Track("x", [P(0, 0), P(10, 1), P(50, 2, jump=20)]),
        tl.Track("y", [P(0, 0), P(9, 1), P(30, 2, jump=5)]),
    ]
    bank = tl.Bank([tl.PhysicsClip("c", tracks, labels={"a": 5, "b": 20})])
    (clip,), selection = (
        (moved := edit.drag(bank, [edit.KeyRef("c", "x", 1)], seconds=0.1, ripple=True)).bank.clips,
        moved.selection,
    )
    assert [[(key.time, key.jump) for key in track.keys[1:]] for track in clip.tracks] == [
        [(16, None), (56, 26)],
        [(9, None), (36, 5)],
    ]
    assert (clip.labels, selection) == ({"a": 5, "b": 26}, (edit.KeyRef("c", "x", 1),))


def test_both_keys_of_a_leap_move_in_order():
    bank = timed(Key(0, 0), Key(1, 5), Key(1, 9), Key(2, 0))
    after = edit.drag(bank, edit.select(bank, "c", 1), seconds=0.25).bank
    assert [(key.time, key.value) for key in keys_of(after)] == [(0, 0), (1.25, 5), (1.25, 9), (2, 0)]


def test_handles_follow_their_keys_values():
    bank = timed(Key(0, 0, ease=tl.Bezier([(0.25, 10, 0.75, 90)])), Key(1, 100), Key(2, 50))
    first, second = (edit.KeyRef("c", "x", index) for index in (0, 1))
    assert keys_of(edit.offset_keys(bank, [first], 5).bank)[0].ease.handles == ((0.25, 15, 0.75, 90),)
    assert keys_of(edit.set_keys(bank, [second], value=0).bank)[0].ease.handles == ((0.25, 10, 0.75, -10),)
    assert keys_of(edit.remove(bank, [second]).bank)[0].ease.handles == ((0.25, 10, 0.75, 40),)


def test_a_named_curve_gets_handles_that_match_it():
    bank = timed(Key(0, 0, ease="in_cubic"), Key(2, 80))
    after = edit.set_handle(bank, edit.KeyRef("c", "x", 0), "arrive", 1.5, 80).bank
    assert keys_of(after)[0].ease.handles[0] == near((1 / 3, 0, 1, 80), 0.01)
    with pytest.raises(tl.Error, match="no such handle"):
        edit.set_handle(bank, edit.KeyRef("c", "x", 1), "leave", 0, 0)


def test_automatic_handles_are_smooth_and_do_not_overshoot():
    bank = timed(Key(0, 0), Key(0.5, 10), Key(1, 100), Key(2, 20))
    after = edit.auto_handles(bank, edit.select(bank, "c")).bank
    # The slope at 0.5 s is the harmonic mean of 20 and 180, and a handle goes a third of the way.
    rise = 2 * 20 * 180 / 200 * 0.5 / 3
    heights = [value for key in keys_of(after)[:3] for value in key.ease.handles[0][1::2]]
    assert heights == near([0, 10 - rise, 10 + rise, 100, 100, 20])
    assert (curve(after).min(), curve(after).max()) == (0, 100)


def test_a_property_is_keyed_on_the_pair_that_drives_it():
    clip = tl.TimedClip("c", [tl.Track("position", [Key(0, (0, 0)), Key(2, (10, 20))])])
    bank = tl.Bank([clip], prefabs=[tl.Prefab("p", N(clip="c"))])
    after = edit.set_properties(bank, edit.NodeRef("p"), {"y": 3}, seconds=1).bank
    assert (len(after.clips[0].tracks), keys_of(after)[1]) == (1, Key(1, (5, 3)))


def house(*actions):
    """The door's clip has the actions, and the lamp's the label `on`."""
    calls = [
        P(time, 0, action=action and tl.Action(action[0], action[1:])) for time, action in enumerate((None, *actions))
    ]
    images = [P(0, "glass"), P(5, "wood")]
    clips = [tl.PhysicsClip("knock", [tl.Track("x", calls)], labels={"own": 0})]
    clips.append(tl.PhysicsClip("glow", [tl.Track("image", images)], labels={"on": 0}))
    root = N(
        children=[
            N("door", clip="knock"),
            N("lamp", clip="glow", properties={"image": "glass"}),
            N("roof", reference="tile"),
        ]
    )
    prefabs = [tl.Prefab("house", root, fader="tile"), tl.Prefab("tile", N())]
    return tl.Bank(clips, prefabs=prefabs, images=[tl.Image("glass", (0, 0, 1, 1))])


def actions(bank):
    return [key.action and (key.action.name, *key.action.arguments) for key in keys_of(bank)[1:]]


LAMP, ROOF = edit.NodeRef("house", (1,)), edit.NodeRef("house", (2,))
CALLS = [("this.parent.#lamp.gotoLabel", "on"), ("all.lamp.gotoRandomLabel", "on", ""), ("this.gotoLabel", "own")]


def test_actions_follow_a_node_that_is_renamed_or_moved_and_go_with_it():
    bank = house(*CALLS)
    assert [each[0] for each in actions(edit.set_name(bank, LAMP, "light").bank)[:2]] == [
        "this.parent.#light.gotoLabel",
        "all.light.gotoRandomLabel",
    ]
    moved, selection = edit.move_nodes(bank, [LAMP], ROOF)
    assert (actions(moved)[0][0], actions(moved)[1:], selection) == (
        "this.parent.#roof.#lamp.gotoLabel",
        CALLS[1:],
        (edit.NodeRef("house", (1, 0)),),
    )
    assert actions(edit.remove(bank, [LAMP]).bank) == [None, None, CALLS[2]]
    for name in ("", "a.b"):
        with pytest.raises(tl.Error, match="could no longer find its node"):
            edit.set_name(bank, LAMP, name)


@pytest.mark.parametrize(
    ("call", "old", "renamed", "moved"),
    [
        (
            ("this.spawn", "tile", 0, 0, False, "{}"),
            "this.parent.#lamp",
            "this.parent.#light",
            "this.parent.#roof.#lamp",
        ),
        (("this.parent.spawn", "tile", 0, 0, False, "{}"), "this.#lamp", "this.#light", "this.#roof.#lamp"),
        (("this.spawn", "tile", 0, 0, False, "{}"), "game.all.lamp", "all.light", "game.all.lamp"),
        (
            ("all.door.gotoLabelIf", "own", "{}.scale.x"),
            "this.parent.#lamp",
            "this.parent.#light",
            "this.parent.#roof.#lamp",
        ),
        (("{}.play",), "currentScene.#lamp", "currentScene.#light", "currentScene.#roof.#lamp"),
    ],
)
def test_every_path_in_an_action_follows_its_node(call, old, renamed, moved):
    def with_path(path):
        return tuple(each.format(path) if isinstance(each, str) else each for each in call)

    bank = house(with_path(old))
    assert actions(edit.set_name(bank, LAMP, "light").bank) == [with_path(renamed)]
    assert actions(edit.move_nodes(bank, [LAMP], ROOF).bank) == [with_path(moved)]
    assert actions(edit.remove(bank, [LAMP]).bank) == [None]


def test_a_stage_spawns_into_a_parent_that_was_renamed():
    bank = edit.set_name(house(("this.spawn", "tile", 0, 0, False, "this.parent.#lamp")), LAMP, "light").bank
    stage = tl.Stage()
    root = stage.instantiate(bank.prefab("house"))
    stage.set_action_bank(bank)
    stage.advance(0.1)
    assert len(root.find("light").children) == 1


def test_actions_follow_a_prefab_that_is_renamed_and_go_with_it():
    def calls(name):
        return [("this.spawn", name, 3), ("game.showModal", name), ("showScene", "house", name), ("say", "tile")]

    bank, tile = house(*calls("tile")), edit.PrefabRef("tile")
    assert actions(edit.set_name(bank, tile, "slate").bank) == calls("slate")
    assert actions(edit.remove(bank, [tile]).bank) == [None, None, ("showScene", "house", ""), ("say", "tile")]
    with pytest.raises(tl.Error, match="would show 'scenes/house' in place of 'house'"):
        edit.set_name(bank, tile, "scenes/house")


def test_a_scene_is_followed_by_the_name_that_a_stage_finds_it_by():
    bank = house(("showScene", "tile"), ("showModal", "tile"))
    bank = bank.replace(prefabs=[*bank.prefabs, tl.Prefab("scenes/tile", tl.PrefabNode())])
    for old, expected in (("tile", ["tile", "slate"]), ("scenes/tile", ["slate", "tile"])):
        assert [each[1] for each in actions(edit.set_name(bank, edit.PrefabRef(old), "slate").bank)] == expected


@pytest.mark.parametrize(("duration", "expected"), [(2, 2), (0, 1)])
@pytest.mark.parametrize("by", [1, 3])
def test_a_key_that_is_dragged_to_the_end_and_back_leaves_the_duration(duration, expected, by):
    bank = tl.Bank([tl.TimedClip("a", [tl.Track("x", [tl.Key(0, 0), tl.Key(1, 5)])], duration=duration)])
    longer, selection = edit.drag(bank, [edit.KeyRef("a", "x", 1)], seconds=by)
    back, _ = edit.drag(longer, selection, seconds=-by)
    assert (longer.clips[0].duration, back.clips[0].duration) == (1 + by, expected)


def test_gotos_follow_a_label_of_another_node():
    bank, label = house(*CALLS, ("this.parent.gotoLabelRecursive", "on")), edit.LabelRef("glow", "on")
    assert [each[1] for each in actions(edit.set_name(bank, label, "lit").bank)] == ["lit", "lit", "own", "lit"]
    assert actions(edit.remove(bank, [label]).bank) == [None, ("all.lamp.gotoRandomLabel", "", ""), CALLS[2], None]


@pytest.mark.parametrize("ref", [edit.ClipRef("glow"), edit.PrefabRef("tile"), edit.ImageRef("glass")])
def test_renaming_or_removing_a_part_leaves_nothing_that_names_it(tmp_path, ref):
    for bank, count in (
        (edit.set_name(house(), ref, "other").bank, 3 - (ref.name == "glow")),
        (edit.remove(house(), [ref]).bank, 0),
    ):
        bank.save(path := tmp_path / f"{count}.twl.json")
        assert (path.read_text().count(f'"{ref.name}"'), path.read_text().count('"other"')) == (0, count)


def test_a_track_of_images_follows_a_rename_whatever_it_is_called():
    texts = {"face": ["walk", "EMPTY"], "hat.Image": ["walk", "hat.png"], "state": ["walk", "run"]}
    tracks = [tl.Track(name, [Key(*each) for each in enumerate(values)]) for name, values in texts.items()]
    bank = tl.Bank([tl.TimedClip("c", tracks)], images=[tl.Image("walk", (0, 0, 1, 1))])
    renamed = edit.set_name(bank, edit.ImageRef("walk"), "step").bank
    assert renamed.clip("c").sample(0) == {"face": "step", "hat.Image": "step", "state": "walk"}


def test_a_duplicate_plays_a_clip_of_its_own():
    bank, (made,) = edit.duplicate(house(), LAMP)
    lamps = [(node.name, node.clip) for node in bank.prefabs[0].root.children[1:3]]
    assert (made, lamps, bank.clip("glow#2").tracks) == (
        ROOF,
        [("lamp", "glow"), ("lamp 2", "glow#2")],
        bank.clip("glow").tracks,
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda bank: edit.add_clip(bank, "glow"), "is taken"),
        (lambda bank: edit.add_prefab(bank, ""), "needs a name"),
        (lambda bank: edit.set_node(bank, LAMP, clip="absent"), "no clip 'absent'"),
        (lambda bank: edit.add_node(bank, edit.NodeRef("tile"), reference="house"), "contains itself"),
        (lambda bank: edit.move_nodes(bank, [LAMP], LAMP), "not into itself"),
        (lambda bank: edit.remove(bank, [edit.NodeRef("house")]), "needs its root"),
        (lambda bank: edit.set_clip(bank, "glow", loops=True), "has no 'loops'"),
        (lambda bank: edit.set_keys(bank, edit.select(bank, "glow"), ease="linear"), "have no 'ease'"),
        (lambda bank: edit.drag(bank, [LAMP], seconds=1), "takes keys"),
        (lambda bank: edit.set_properties(bank, LAMP, {"image": "wood"}, record=False), "only by recording"),
        (
            lambda bank: edit.set_properties(bank.replace(scalar="q16"), LAMP, {"x": 1e6}),
            'node "lamp": x: q16 values must',
        ),
        (lambda bank: edit.find_node(bank, "house", "cellar"), "has no node 'cellar'"),
    ],
)
def test_a_refusal_names_its_cause(change, cause):
    with pytest.raises(tl.Error, match=cause):
        change(house())


def test_a_picture_must_lie_in_the_banks_folder(tmp_path):
    file = picture(tmp_path / "game/art/hero.png", 4, 6)
    bank, selection = edit.add_image(tl.Bank(), file, folder=tmp_path / "game")
    assert (bank.images, selection) == (
        (tl.Image("hero", (0, 0, 4, 6), sheet="art/hero.png"),),
        (edit.ImageRef("hero"),),
    )
    with pytest.raises(tl.Error, match="must lie in the bank's folder"):
        edit.add_image(bank, file, folder=tmp_path / "other")


def test_faulty_arguments_are_named():
    bank = timed(Key(0, 0), Key(2, 1))
    physics = tl.Bank([tl.PhysicsClip("c", [tl.Track("x", [P(0, 0)])])])
    with pytest.raises(tl.Error, match="cannot end before its last key, label or cue, at 2"):
        edit.set_clip(bank, "c", duration=0.1)
    with pytest.raises(tl.Error, match="a power and a damp"):
        edit.set_clip(physics, "c", smoothing=(0.1,))
    with pytest.raises(TypeError, match="is an Action"):
        edit.set_keys(physics, edit.select(physics, "c"), action="this.stop")
    with pytest.raises(tl.Error, match="must not be negative"):
        edit.set_properties(house(), LAMP, {"rotation": 1}, seconds=-1)
