"""What refers to something by name follows its rename, or is reported."""

import pickle

import pytest

import tweenlet as tl
from tweenlet._cli import main
from tweenlet.edit import rename, retime


def clip(name, track):
    return tl.TimedClip(name, [tl.Track(track, [tl.Key(0, 0), tl.Key(1, 8)])])


def pair():
    root = tl.PrefabNode(children=[tl.PrefabNode("A", clip="a"), tl.PrefabNode("B", clip="b")])
    return tl.Bank([clip("a", "x"), clip("b", "y")], prefabs=[tl.Prefab("p", root)])


def played(bank):
    return [(node.clip, bank.clip(node.clip).tracks[0].name) for node in bank.prefabs[0].root.children]


@pytest.mark.parametrize("copy", [lambda bank: bank, lambda bank: pickle.loads(pickle.dumps(bank))])
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda a, b: [rename(a, "z"), b], [("z", "x"), ("b", "y")]),
        (lambda a, b: [rename(a, "b"), rename(b, "c")], [("b", "x"), ("c", "y")]),
        (lambda a, b: [rename(a, "b"), rename(b, "a")], [("b", "x"), ("a", "y")]),
        (lambda a, b: [tl.reduce(rename(a, "b"), 1)[0], b.replace(name="a")], [("b", "x"), ("a", "y")]),
        (lambda a, b: [rename(rename(a, "b"), "c"), b], [("c", "x"), ("b", "y")]),
        (lambda a, b: [rename(a, "spare"), retime(a, 2), b], [("a", "x"), ("b", "y")]),
        (lambda a, b: [rename(a, "old"), clip("a", "alpha"), b], [("a", "alpha"), ("b", "y")]),
    ],
)
def test_links_follow_their_clips_once(change, expected, copy):
    bank = copy(pair())
    clips = change(*bank.clips)
    changed = copy(bank.replace(clips=clips))
    for each in (
        changed,
        changed.replace(),
        changed.replace(clips=clips),
        bank.replace(clips=clips).replace(clips=clips),
    ):
        assert played(each) == expected
    assert played(tl.Bank(clips, prefabs=bank.prefabs)) == expected


def test_links_follow_a_swap_back():
    bank = pair()
    a, b = bank.clips
    assert bank.replace(clips=[rename(a, "b"), rename(b, "a")]).replace(clips=bank.clips) == bank


def test_a_link_to_a_deleted_clip_does_not_follow_an_old_rename():
    bank = pair()
    bank = bank.replace(clips=[rename(bank.clips[0], "b"), rename(bank.clips[1], "c")])
    bank = bank.replace(clips=bank.clips[1:]).replace()
    assert [node.clip for node in bank.prefabs[0].root.children] == ["b", "c"]
    assert [finding.rule for finding in tl.check(bank)] == ["unknown-name"]


def test_a_link_that_was_changed_by_hand_stays():
    bank = pair()
    (a, b), (prefab,) = bank.clips, bank.prefabs
    first, second = prefab.root.children
    prefab = prefab.replace(root=prefab.root.replace(children=[first.replace(clip="b"), second]))
    assert played(bank.replace(clips=[rename(a, "b"), rename(b, "a")], prefabs=[prefab])) == [("b", "x"), ("a", "y")]


def test_references_and_faders_follow_a_swap():
    user = tl.Prefab("user", tl.PrefabNode(reference="a"), fader="b")
    bank = tl.Bank(prefabs=[tl.Prefab("a", tl.PrefabNode()), tl.Prefab("b", tl.PrefabNode()), user])
    a, b, user = bank.prefabs
    user = bank.replace(prefabs=[a.replace(name="b"), b.replace(name="a"), user]).replace().prefab("user")
    assert (user.root.reference, user.fader) == ("b", "a")


def test_a_clash_is_reported_and_can_be_mended(tmp_path, capsys):
    bank = pair()
    clash = bank.replace(clips=[rename(bank.clips[0], "b"), bank.clips[1]])
    assert [finding.rule for finding in tl.check(clash)] == ["duplicate-name"]
    clash.save(path := tmp_path / "clash.twl.json")
    assert main(["bake", str(path), "-o", str(tmp_path / "clash.twl")]) == 0
    assert "2 clips are named 'b'" in capsys.readouterr().err
    assert played(clash.replace(clips=[clash.clips[0], rename(clash.clips[1], "c")])) == [("b", "x"), ("c", "y")]


def physics(name, action=None, **labels):
    keys = [tl.PhysicsKey(0, 0), tl.PhysicsKey(5, 1, action=action and tl.Action(action[0], action[1:]))]
    return tl.PhysicsClip(name, [tl.Track("x", keys)], labels=labels)


def family(action, *, by_reference):
    """A has the child B, which plays b. So does A's sibling S. Elsewhere, c has the same labels."""
    parts = [tl.Prefab("b", tl.PrefabNode(clip="b")), tl.Prefab("c", tl.PrefabNode("C", clip="c"))]
    plays_b = {"reference" if by_reference else "clip": "b"}
    caller = tl.PrefabNode("A", clip="a", children=[tl.PrefabNode("B", **plays_b)])
    if by_reference:
        parts, caller = [*parts, tl.Prefab("a", caller)], tl.PrefabNode(reference="a")
    root = tl.PrefabNode(children=[caller, tl.PrefabNode("S", **plays_b)])
    clips = [physics("a", action), physics("b", land=1, other=2), physics("c", land=1)]
    return tl.Bank(clips, prefabs=[tl.Prefab("p", root), *parts])


def unknown(bank):
    return [finding.rule for finding in tl.check(bank, scalar="f32") if finding.rule.startswith("unknown")]


@pytest.mark.parametrize("by_reference", [False, True])
@pytest.mark.parametrize(
    "action",
    [
        ("this.#B.gotoLabel", "land"),
        ("this.parent.#S.gotoLabel", "land"),
        ("this.parent.#A.#B.gotoLabelIf", "land", "flag"),
        ("this.parent.#S.gotoRandomLabel", "other", "land"),
        ("all.S.gotoLabel", "land"),
        ("this.gotoLabelRecursive", "land"),
        ("this.#B.parent.gotoLabelRecursive", "land"),
    ],
)
def test_a_goto_to_a_renamed_label_of_another_node_is_reported(action, by_reference):
    bank = family(action, by_reference=by_reference)
    a, b, c = bank.clips
    assert unknown(bank) == unknown(bank.replace(clips=[a, b, rename(c, labels={"land": "down"})])) == []
    assert unknown(bank.replace(clips=[a, rename(b, labels={"land": "down"}), c])) == ["unknown-label"]


def test_a_path_to_a_node_that_is_elsewhere_is_reported():
    assert unknown(family(("this.parent.#C.stop",), by_reference=False)) == ["unknown-name"]
    assert unknown(family(("this.parent.parent.#C.stop",), by_reference=False)) == []
