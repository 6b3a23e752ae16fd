"""Nodes, prefabs and views, and the life of a stage's objects."""

import gc
import math
import pickle
import weakref

import pytest
from support import kinds, near, refused

import tweenlet as tl


def ramp(name, track="x", *, action=None, **options):
    """Goes from 0 to 10 in as many steps."""
    keys = [tl.PhysicsKey(0, 0, mode="linear"), tl.PhysicsKey(10, 10, mode="linear", action=action)]
    return tl.PhysicsClip(name, [tl.Track(track, keys)], **options)


@pytest.fixture
def bank():
    face = tl.PrefabNode("face", properties={"image": "coin.png"})
    coin = tl.PrefabNode("coin", properties={"y": 5}, clip="spin", children=[face])
    first = tl.PrefabNode(reference="coin", children=[tl.PrefabNode("glow")])
    second = tl.PrefabNode("second", reference="coin", clip="vanish", properties={"y": 7})
    return tl.Bank(
        [ramp("spin", labels={"end": 10}), ramp("vanish", "charge", action=tl.Action("this.remove"))],
        images=[tl.Image("coin.png", (0, 0, 12, 10))],
        prefabs=[tl.Prefab("coin", coin), tl.Prefab("purse", tl.PrefabNode("purse", children=[first, second]))],
    )


def test_an_empty_stage_has_the_checksum_of_an_animator(stage, anim):
    for each in (stage, anim):
        each.play(tl.to({each.channel(): 5}, 1))
        each.advance(0.3)
    assert stage.checksum() == anim.checksum()


def test_properties_by_name_group_and_attribute(stage):
    node = stage.node("a", x=1, scale=2, visible=False)
    assert (node.position, node["scale.y"], node.visible, node.image, node.tint) == ((1, 0), 2, False, None, (255,) * 3)
    node.position, node["xSpeed"] = (3, 4), 1
    stage.advance(1)
    assert node.position == (63, 4)
    assert repr(node) == "<Node 'a' at (63, 4): 0 children>"
    with pytest.raises(AttributeError):
        node.opacity = 1


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"opacity": 1}, "no property 'opacity'; there are: x, y"),
        ({"y": math.nan}, "NaN"),
        ({"scale": (1, 2, 3)}, "3 values"),
        ({"alpha": "half"}, "cannot be 'half'"),
        ({"image": "absent"}, "no image 'absent'"),
    ],
)
def test_a_bad_property_leaves_the_good_ones_unwritten(stage, values, message):
    node = stage.node()
    with refused(stage, message):
        node.update({"x": 5, **values})
    with refused(stage, message):
        stage.node(x=5, **values)


def test_a_write_cancels_what_plays_on_a_property(stage):
    node = stage.node()
    run = node.play(tl.to({node.vector("position"): (100, 50)}, 1))
    stage.advance(0.5)
    assert node.position == (50, 25)
    node.x = 0
    assert (run.state, run.reason) == ("cancelled", "overwritten")


def test_views_multiply_down_the_tree(stage):
    arm = stage.node(position=(10, 20), rotation=math.pi / 2, scale=2, alpha=0.5)
    hand = stage.node(home=arm, x=5, size=(4, 2), alpha=0.5, image="WHITE", tint=(1, 2, 3), offset=(100, 0))
    stage.node(home=arm, visible=False)
    _, view = stage.views()
    assert view == hand.view
    assert (view.node, view.opacity, view.image, view.tint, view.rect) == (hand, 0.25, "WHITE", (1, 2, 3), (0, 0, 4, 2))
    assert view.transform == near((0, 2, -2, 0, 110, 30))
    assert view.bounds == near((106, 30, 110, 38))
    assert hand.logical_transform == near((0, 2, -2, 0, 10, 30))
    assert (stage.node_at(108, 35), stage.node_at(8, 35)) == (hand, None)
    arm.enabled = False
    assert (stage.node_at(108, 35), hand.takes_input) == (None, False)


def test_changes_have_old_and_new_bounds(stage):
    node = stage.node(size=10)
    assert stage.take_changes() == [tl.Change(node, None, (0, 0, 10, 10))]
    assert stage.take_changes() == []
    node.x = 5
    assert stage.take_changes() == [tl.Change(node, (0, 0, 10, 10), (5, 0, 15, 10))]
    node.remove()
    assert stage.take_changes() == [tl.Change(None, (5, 0, 15, 10), None)]


def test_moving_and_removing(stage):
    top = stage.node()
    first, second = stage.node(home=top), stage.node(home=top)
    first.set_parent(top)
    assert (top.children, first.parent, top.parent) == ([second, first], top, None)
    with refused(stage, "below itself"):
        top.set_parent(first)
    run = first.delay(1, "late")
    top.remove()
    assert (first.removed, run.state, repr(first)) == (True, "cancelled", "<Node removed>")
    with refused(stage, "removed"):
        first.x = 1
    with refused(stage, "another animator's"):
        stage.node(home=tl.Stage().node())


def test_a_prefab_has_its_references_resolved(stage, bank):
    purse = stage.instantiate(bank.prefab("purse"))
    assert [node.name for node in purse.walk()] == ["purse", "coin", "face", "glow", "second", "face"]
    assert [(node.y, node.playback.clip.name) for node in purse.children] == [(5, "spin"), (7, "vanish")]
    assert (purse.find("face").image, purse.find("face").view.rect) == ("coin.png", (0, 0, 12, 10))
    with refused(stage, "no node 'absent'"):
        purse.find("absent")

    coin, second = purse.children
    heard = []
    second.on("node_removed", heard.append).on("action", heard.append)
    stage.advance(6 / 60)
    assert coin.x == second.playback["charge"].value == near(5)
    stage.advance(1)
    assert [(event.kind, event.node.name) for event in heard] == [("action", "second"), ("node_removed", "second")]
    assert purse.children == [coin]


def test_a_prefab_that_is_refused_leaves_no_bank_behind(stage):
    bank = tl.Bank(prefabs=[tl.Prefab("lost", tl.PrefabNode(reference="absent"))])
    with refused(stage, "prefab 'lost': the bank has no prefab"):
        stage.instantiate(bank.prefabs[0])
    with refused(stage, "bank"):
        stage.remove_bank(bank)


def test_trees_pause_and_go_to_labels_and_buttons_run_actions(stage, bank):
    purse = stage.instantiate(bank.prefab("purse"))
    coin, second = purse.children
    purse.pause()
    assert (coin.playback.state, second.playback.state) == ("paused", "paused")
    purse.goto("end")
    stage.advance(1 / 60)
    assert (coin.x, second.playback.state) == (10, "paused")
    purse.resume()
    assert second.playback.state == "playing"
    coin.run_action("this.parent.#second.stop")
    assert second.playback.state == "paused"
    with refused(stage, "action 'all.absent.play': there is no such node"):
        coin.run_action("all.absent.play")


def test_a_failed_action_is_an_event(stage):
    node = stage.node()
    node.play(ramp("lost", action=tl.Action("this.#absent.play")))
    assert [event.node for event in stage.advance(1) if event.kind == "action_failed"] == [node]


def test_images_come_from_the_nodes_bank(stage, bank):
    node = stage.node()
    node.set_image("coin.png", bank)
    child = stage.node(home=node, image="coin.png")
    assert (child.view.image, child.channel("image").value) == ("coin.png", "coin.png")
    child.image = None
    assert (child.image, child.view.image) == (None, None)


def test_a_restore_brings_back_objects_and_disowns_later_ones(stage, bank):
    old = stage.instantiate(bank.prefab("coin"))
    saved, checksum = stage.snapshot(), stage.checksum()
    later = stage.node("later")
    old.remove()
    stage.restore(saved)
    assert (stage.checksum(), old.removed, old.children[0].name, old.playback.state) == (
        checksum,
        False,
        "face",
        "playing",
    )
    heir = stage.node("heir")
    assert (later.removed, heir.removed, heir.name) == (True, False, "heir")
    with refused(stage, "removed"):
        later.x = 1


def test_bare_bytes_restore_the_parts_that_are_still_there(stage):
    node = stage.node("old", x=1)
    saved = bytes(stage.snapshot())
    node.x, later = 2, stage.node("later")
    stage.restore(saved)
    assert (node.name, node.x, stage.node("heir").name, later.removed) == ("old", 1, "heir", True)


def test_a_pickled_stage_goes_on_alike(stage, bank):
    purse = stage.instantiate(bank.prefab("purse"))
    stage.advance(0.05)
    twin_purse, twin = pickle.loads(pickle.dumps((purse, stage)))
    assert kinds(twin.advance(1)) == kinds(stage.advance(1))
    assert twin.checksum() == stage.checksum()
    assert [(node.name, node.x) for node in twin_purse.walk()] == [(node.name, node.x) for node in purse.walk()]


def test_removed_parts_let_go_of_their_functions(stage):
    def rule(active, new):
        return "block"

    node, watch = stage.node(), weakref.ref(rule)
    stage.machine(home=node).set_rule("*", "*", rule)
    node.on("cue", rule).remove()
    del node, rule
    for _ in range(1000):
        stage.node().remove()
    gc.collect()
    assert watch() is None


def test_a_node_clips_its_children(stage):
    window = stage.node(width=30, height=20)
    row = stage.node(home=window, y=10, width=50, height=50)
    window.clip_children = True
    assert [(view.scissor, view.bounds) for view in stage.views()] == [
        (None, (0, 0, 30, 20)),
        ((0, 0, 30, 20), (0, 10, 30, 20)),
    ]
    assert (stage.node_at(5, 15), stage.node_at(5, 25)) == (row, None)


def test_clipping_survives_both_kinds_of_file(tmp_path):
    bank = tl.Bank(prefabs=[tl.Prefab("list", tl.PrefabNode(properties={"clipChildren": True}))])
    for name in ("list.twl.json", "list.twl"):
        bank.save(tmp_path / name)
        assert tl.Stage().instantiate(tl.load(tmp_path / name).prefabs[0]).clip_children
