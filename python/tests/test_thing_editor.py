"""The importer: trees, references, dialects and faulty files."""

import json

import pytest
from support import movie, node, write

import tweenlet as tl


@pytest.fixture
def load(tmp_path):
    return lambda root, name="hero.p.json", **options: tl.load(write(tmp_path / name, root), **options)


def names(bank):
    return [clip.name for clip in bank.clips]


def with_key(**members):
    return movie({"x": [{"t": 0, "v": 0}, {"t": 5, "v": 1, **members}]}, labels={"1": 0})


def test_clips_come_in_tree_order_with_unique_names(load):
    bank = load(node(node(movie(), movie(), name="arm"), node(movie(), name="___guide"), movie(name="arm", xSpeed=2)))
    assert names(bank) == ["hero/arm/MovieClip", "hero/arm/MovieClip#2", "hero/arm#2"]
    assert len(bank.warnings) == 1 and '"hero/___guide": skipped' in bank.warnings[0]
    assert [node.clip for _, node in bank.prefab("hero").root.walk()] == [None, None, *names(bank)]


def test_a_current_reference_overrides_its_prefab(load, tmp_path):
    write(tmp_path / "assets/ui/Button.P.JSON", movie(delay=3, isPlaying=False) | {":": [movie(name="own")]})
    reference = {"r": "ui/button", "p": {"delay": 7}, ":": [movie(name="extra")]}
    bank = load(node(reference, {"r": "gone"}), "assets/levels/one.s.json")
    assert names(bank) == ["levels/one/ui/button", "ui/Button", "ui/Button/own", "levels/one/ui/button/extra"]
    assert (bank.clips[0].delay, bank.clips[0].paused) == (7, True)
    assert len(bank.warnings) == 1 and "'gone' is not in" in bank.warnings[0]


def test_a_legacy_reference_is_found_beside_the_scenes(load, tmp_path):
    write(tmp_path / "prefabs/coin.prefab.json", movie(delay=3))
    references = [node(kind="PrefabReference", prefabName="coin"), node(kind="PrefabReference", dynamicPrefabName="a")]
    bank = load(node(*references), "scenes/main.scene.json")
    assert (names(bank), bank.clips[0].delay) == (["coin"], 3)
    assert "while the game runs" in bank.warnings[0]


def test_references_cannot_loop_explode_or_leave_the_project(load, tmp_path):
    write(tmp_path / "other.p.json", node({"r": "hero"}))
    with pytest.raises(tl.Error, match="'hero' contains itself"):
        load(node({"r": "other"}))
    with pytest.raises(tl.Error, match="outside the project"):
        load(node({"r": "../secret"}))
    for level in range(6):
        write(tmp_path / f"{level}.p.json", node(*[{"r": str(level + 1)}] * 10))
    with pytest.raises(tl.Error, match="more than 100,000 nodes"):
        tl.load(tmp_path / "0.p.json")
    deep = node()
    for _ in range(101):
        deep = node(deep, name="n")
    with pytest.raises(tl.Error, match="more than 100 deep"):
        load(deep)


@pytest.mark.parametrize(
    ("name", "members", "attribute", "expected"),
    [
        ("a.prefab.json", {"m": 3, "g": 1, "b": 0.4}, "rebound", -0.4),
        ("a.p.json", {"m": 3, "g": 1, "b": -0.4}, "rebound", -0.4),
        ("a.json", {"m": 3, "g": 1, "b": 0.4}, "rebound", -0.4),
        ("a.scene.json", {"r": 3}, "shift", 3),
        ("a.s.json", {"r": 10}, "shift", -9),
        ("a.p.json", {"r": -1}, "shift", None),
        ("a.json", {"s": 0}, "speed", 0),
        ("a.prefab.json", {"a": "game.hit`-1.5,2nd,true"}, "action", tl.Action("hit", [-1.5, "2nd", "true"])),
        ("a.p.json", {"a": "hit,2nd,true,left"}, "action", tl.Action("hit", [2, True, "left"])),
        ("a.p.json", {"a": "hit`"}, "action", tl.Action("hit")),
        ("a.p.json", {"a": "this.gotoRandomLabel,1,"}, "action", tl.Action("this.gotoRandomLabel", ["1", ""])),
        (
            "a.p.json",
            {"a": "this.gotoLabelIf,1,this.x,true"},
            "action",
            tl.Action("this.gotoLabelIf", ["1", "x", True]),
        ),
        ("a.p.json", {"a": "this.gotoLabelIf,1,this.y"}, "action", tl.Action("this.gotoLabelIf", ["1", "this.y"])),
    ],
)
def test_the_dialect_is_settled_on_import(load, name, members, attribute, expected):
    bank = load(with_key(**members), name)
    assert getattr(bank.clips[0].tracks[0].keys[1], attribute) == expected
    assert bank.warnings == []


def test_a_file_that_could_be_either_dialect_must_be_told(load):
    with pytest.raises(tl.Error, match="give the dialect"):
        load(with_key(r=-5), "a.json")
    assert load(with_key(r=-5), "a.p.json", dialect="legacy").clips[0].tracks[0].keys[1].shift == -5


@pytest.mark.parametrize(
    ("root", "warning"),
    [
        (movie({"visible": [{"t": 0, "v": True}]}), "made discrete"),
        (with_key(a="this.gotoLabel,lost"), "label 'lost'"),
        (with_key(r=0), "ignored"),
        (with_key(m=3, g=1, b=0.4), "sticks"),
        (node(kind="Button", hotkey=13, __note="x"), 'class "Button": not imported: its own behaviour, hotkey'),
    ],
)
def test_repairs_and_oddities_are_listed(load, root, warning):
    (found,) = load(root).warnings
    assert warning in found


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"v": None}, 'the value "v" is missing'),
        ({"v": float("nan")}, "a finite number, got nan"),
        ({"v": "text"}, "a number like the first"),
        ({"v": 1e20}, "f32 values must be"),
        ({"t": 0}, "times must rise"),
        ({"t": 2**40}, "the time is out of range"),
        ({"j": "x"}, "a whole number"),
        ({"a": "\ud800"}, "must be text"),
        ({"m": 3, "g": -1, "b": -0.5}, "gravity must not be negative"),
        ({"m": 3, "g": 1, "b": -99}, "rebound between"),
    ],
)
def test_an_error_names_the_file_node_field_and_key(load, members, message):
    with pytest.raises(tl.Error, match=f'hero.p.json: node "hero/MovieClip": field "x": key 1: .*{message}'):
        load(node(with_key(**members)))


@pytest.mark.parametrize("members", [{"v": 40000}, {"s": -40000}, {"a": "tint,16777215"}])
def test_what_q16_cannot_hold_is_refused_for_q16_only(load, members):
    clip = load(with_key(**members)).clips[0]
    tl.Animator().play(clip)
    with pytest.raises(tl.Error, match=r'hero.p.json: node "hero": field "x": key 1: .*q16 values must be'):
        tl.Animator(scalar="q16").play(clip)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_read_the_same_however_they_were_saved(load, tmp_path, encoding):
    root = node(movie(name="héros"))
    path = tmp_path / "saved/hero.P.JSON"
    path.parent.mkdir()
    path.write_bytes(json.dumps(root, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding))
    assert tl.load(path).clips == load(root).clips


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b'{\n"c": }', "line 2, column 6"),
        (b"[1]", "not a"),
        (b'"\x81"', "UTF-8"),
        (b"[" * 10**5, "deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_scene_is_refused(tmp_path, data, message):
    (tmp_path / "a.p.json").write_bytes(data)
    with pytest.raises(tl.Error, match=f"a.p.json: .*{message}"):
        tl.load(tmp_path / "a.p.json")
