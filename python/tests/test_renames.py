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
