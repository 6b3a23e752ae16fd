"""What `tweenlet bake` does to its inputs."""

import os
import re

import pytest
from banks import random_bank
from support import movie, near, node, write

import tweenlet as tl
from tweenlet import Key, PhysicsKey, Track
from tweenlet._cli import main


@pytest.fixture
def bake(tmp_path, monkeypatch):
    """Bakes a bank, or else the files that the arguments name, and reads the result."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, bank=None):
        if bank:
            bank.save("in.twl.json")
        assert main(["bake", *["in.twl.json"] * bool(bank), *arguments.split(), "-o", "out.twl"]) == 0
        return tl.load("out.twl")

    return run


def contents(bank):
    return {clip.name: [track.name for track in clip.tracks] for clip in bank.clips}


def still(name, *tracks, value=0):
    return tl.TimedClip(name, [Track(track, [Key(0, value)]) for track in tracks])


def test_clips_and_tracks_are_picked_by_pattern(bake):
    bank = tl.Bank([still("hero/walk", "x", "y", "at[0]"), still("hero/jump", "y"), still("coin", "x")])
    assert contents(bake("--clip hero/* --skip-track y", bank)) == {"hero/walk": ["x", "at[0]"]}
    assert contents(bake("--skip-clip coin --track y --track at[0]", bank)) == {
        "hero/walk": ["y", "at[0]"],
        "hero/jump": ["y"],
    }


def test_what_only_a_dropped_clip_used_goes_with_it(bake):
    bank = tl.Bank(
        [tl.TimedClip.from_frames("a", ["1", "2"], 0.1), tl.TimedClip.from_frames("b", ["2", "3", "4"], 0.1)],
        images=[tl.Image(name, (0, 0, 1, 1)) for name in "12345"],
        prefabs=[tl.Prefab("p", tl.PrefabNode(clip="b", properties={"image": "4"}))],
    )
    picked = bake("--clip a", bank)
    assert (picked.strings, picked.prefab("p").root.clip) == (("1", "2", "4", "5"), None)
    assert bake("--no-prefabs", bank).prefabs == ()


@pytest.mark.parametrize("factor", [0.25, -2])
def test_a_scaled_clip_moves_as_the_source_times_the_factor(bake, factor):
    def motion(bank):
        anim, values = tl.Animator(), []
        runs = [anim.play(clip) for clip in bank.clips]
        for _ in range(120):
            anim.advance(1 / 60)
            values += [run["x"].value for run in runs]
        return values

    eases = [tl.Hermite([90], [-40]), tl.Bezier([(0.2, 70, 0.9, -30)]), "out_back", "linear"]
    timed = Track("x", [Key(index / 2, 10 * index, ease=ease) for index, ease in enumerate(eases)])
    fall = PhysicsKey(90, 40, mode="bounce_bottom", gravity=0.5, rebound=-0.5)
    physics = Track("x", [PhysicsKey(0, 0, speed=-3), fall, PhysicsKey(100, 5)])
    bank = tl.Bank([tl.TimedClip("timed", [timed, timed.replace(name="y")]), tl.PhysicsClip("physics", [physics])])
    scaled = bake(f"--scale x={factor}", bank)
    assert motion(scaled) == near([factor * value for value in motion(bank)])
    assert scaled.clips[0].track("y") == bank.clips[0].track("y")


def test_scaling_reaches_nodes_and_comes_before_the_range_check(bake):
    root = tl.PrefabNode(properties={"x": 80000, "y": 8, "image": "a"})
    bank = tl.Bank([still("c", "x", value=80000)], prefabs=[tl.Prefab("p", root)])
    scaled = bake("--scale x=0.125 --scalar q16", bank)
    assert (scaled.clips[0].sample(0), scaled.prefabs[0].root.properties) == (
        {"x": 10000},
        {"x": 10000, "y": 8, "image": "a"},
    )
    assert bake("--scale 2", bank).prefabs[0].root.properties == {"x": 160000, "y": 16, "image": "a"}


def test_a_tolerance_reduces_and_reports(bake, capsys):
    keys = [Key(index / 60, index + index % 2 / 10) for index in range(61)]
    bank = tl.Bank([tl.TimedClip("c", [Track("x", keys), Track("y", keys)])])
    assert [len(track.keys) for track in bake("--tolerance 0.2 --tolerance y=0.001", bank).clips[0].tracks] == [2, 61]
    assert "122 keys to 63" in capsys.readouterr().err


def test_a_bank_keeps_its_bytes_through_json(bake, scalar):
    source = random_bank(1)
    source.replace(clips=source.clips[:2]).save("a.twl", scalar=scalar)
    assert main(["bake", "a.twl", "-o", "a.twl.json"]) == 0
    assert bake("a.twl.json").to_bytes() == tl.load("a.twl").to_bytes()


def test_different_clips_of_one_name_are_told_apart_and_equal_ones_kept_once(bake, capsys):
    tl.Bank([still("Take 1", "x"), still("rest", "x")]).save("cat.twl.json")
    tl.Bank([still("Take 1", "y"), still("rest", "x")]).save("dog.twl.json")
    assert contents(bake("cat.twl.json dog.twl.json")) == {"cat/Take 1": ["x"], "rest": ["x"], "dog/Take 1": ["y"]}
    assert capsys.readouterr().err.count("another file has a clip 'Take 1'") == 2


def test_joining_keeps_clips_that_share_a_name_within_one_bank():
    twins = [still("a", "x"), still("a", "y")]
    assert tl.merge([tl.Bank(twins), tl.Bank([still("b", "x")])]).clips[:2] == tuple(twins)


def test_prefabs_may_name_what_another_input_holds(bake, tmp_path, capsys):
    def prefab(name, **root):
        write(tmp_path / f"{name}.twl.json", {"tweenlet": 1, "prefabs": [{"name": name, "root": root}]})

    write(tmp_path / "hero.p.json", movie())
    write(tmp_path / "other/hero.p.json", node())
    prefab("level", reference="hero")
    prefab("a", reference="b")
    prefab("b", children=[{"reference": "a"}])
    assert len(bake("level.twl.json hero.p.json").prefabs) == 2
    for inputs, message in [
        ("level.twl.json", "it names the prefab 'hero', which no input has"),
        ("a.twl.json b.twl.json", "contains itself: 'b' > 'a' > 'b'"),
        ("hero.p.json other/hero.p.json", "its prefab 'hero' differs from that of hero.p.json"),
    ]:
        assert main(["bake", *inputs.split(), "-o", "out.twl"]) == 1
        assert message in capsys.readouterr().err


def test_a_folder_does_not_take_in_its_own_outputs(bake, tmp_path):
    write(tmp_path / "hero.p.json", movie())
    first = bake(". -o all.twl.json")
    write(tmp_path / "hero.p.json", movie(delay=5))
    assert bake(". -o all.twl.json").clips == (first.clips[0].replace(delay=5),)


def test_a_write_that_fails_half_way_leaves_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "a.twl").write_bytes(b"old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match="a.twl"):
            random_bank(0).save(tmp_path / "a.twl")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (os.listdir(tmp_path), (tmp_path / "a.twl").read_bytes()) == (["a.twl"], b"old")


def test_what_no_stage_can_make_is_warned_of(bake, capsys):
    def warnings(nesting, width):
        root = tl.Prefab("0", tl.PrefabNode(clip="c"))
        copies = [tl.Prefab(str(level + 1), tl.PrefabNode(reference=str(level))) for level in range(nesting)]
        bake("", tl.Bank([still("c", "x", value=(0,) * width)], prefabs=[root, *copies]))
        return capsys.readouterr().err

    assert warnings(8, 33) == ""
    assert 'prefab "9": no stage can make it: references to prefabs are nested more than 8 deep' in warnings(9, 32)


def test_the_capacity_counts_the_clips_that_a_copy_plays(tmp_path):
    coin = tl.Prefab("coin", tl.PrefabNode(clip="spin"))
    copies = [tl.PrefabNode(reference="coin")] * 4 + [tl.PrefabNode(reference="coin", clip="rest")]
    level = tl.Prefab("level", tl.PrefabNode(children=copies))
    tl.Bank([still("spin", "x", "y", "glint"), still("rest", "x")], prefabs=[coin, level]).save(tmp_path / "a.h")
    found = dict(re.findall(r"A_CAPACITY_(\w+) (\d+)", (tmp_path / "a.h").read_text()))
    assert [found[part] for part in ("CHANNELS", "PLAYBACKS", "TRACKS", "NODES", "FIELDS")] == [
        "13",
        "6",
        "16",
        "6",
        "4",
    ]


def test_scaling_reaches_the_speeds_of_a_spawn(tmp_path):
    def bank(speed, spread):
        actions = [tl.Action("this.#gun.spawn", ["spark", speed, spread, True, "this"]), tl.Action("beep", ["a", 3, 4])]
        keys = [tl.PhysicsKey(time, False, action=action) for time, action in enumerate(actions)]
        return tl.Bank([tl.PhysicsClip("fire", [tl.Track("spawn", keys)])])

    bank(3, 4).save(source := tmp_path / "gun.twl.json")
    assert main(["bake", str(source), "--scale", "2", "-o", str(tmp_path / "big.twl")]) == 0
    assert tl.load(tmp_path / "big.twl").to_bytes() == bank(6, 8).to_bytes()


def test_a_header_may_not_hide_the_librarys(tmp_path):
    with pytest.raises(tl.Error, match="would hide the library's own header"):
        tl.Bank().save(tmp_path / "tweenlet.h")
