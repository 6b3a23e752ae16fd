"""Clips built from keys: sampling, playing and baking them."""

import copy
import math
import pickle

import numpy as np
import pytest
from support import near, refused

import tweenlet as tl
from tweenlet import Key, PhysicsKey, Track

WALK = tl.TimedClip(
    "walk",
    [
        Track("x", [Key(0, 0, ease="in_quad"), Key(1, 100)]),
        Track("at", [Key(0, (0, 0), ease=tl.Hermite([8, 0], [0, 0])), Key(1, (0, 8))]),
        Track("tint", [Key(0, [0, 0, 0], ease="hold"), Key(1, [1, 1, 1])], kind="color"),
        Track("lift", [Key(0, 0, ease=tl.Bezier([(0.25, 8, 0.75, 8)])), Key(1, 0)]),
        Track("image", [Key(0, "left"), Key(0.5, "right")]),
        Track("visible", [Key(0, True), Key(0.75, False)]),
    ],
    labels={"half": 0.5},
    cues=[("step", 0.25)],
    duration=2,
)
GUARD = tl.PhysicsClip(
    "guard",
    [
        Track(
            "x",
            [
                PhysicsKey(0, 0),
                PhysicsKey(4, 8, mode="linear", jump=0, action=tl.Action("this.gotoLabelIf", ["flee", "alarm"])),
                PhysicsKey(10, -50, mode="discrete", action=tl.Action("shout", [1.5, True, "help"])),
            ],
        ),
        Track("y", [PhysicsKey(0, 0, shift=-40), PhysicsKey(50, 9, mode="bounce_bottom", gravity=1, rebound=-0.5)]),
    ],
    labels={"flee": 10},
    smoothing=(0.5, 0.25),
)


def test_tracks_are_sampled_in_their_own_shapes(scalar):
    def sample(name, times=(-1, 0.5, 9)):
        return WALK.track(name).sample(times, scalar=scalar)

    assert sample("x") == near([0, 25, 100])
    assert sample("at") == near(np.array([[0, 0], [1, 4], [0, 8]]))
    assert sample("lift") == near([0, 6, 0])
    assert sample("tint", [0.9]).tolist() == [[0, 0, 0]]
    assert sample("image").tolist() == ["left", "right", "right"]
    assert sample("visible").tolist() == [True, True, False]
    assert sample("at", []).shape == (0, 2)
    assert Track("alone", [Key(0, 0), Key(2, 4)]).sample([0.5], scalar=scalar) == near([1])


def test_two_clips_are_mixed_by_a_weight(scalar):
    other = tl.TimedClip("other", [Track("image", [Key(0, "up")]), Track("x", [Key(0, 125)])])
    mixed = WALK.sample_mixed(0.5, other, 0, 0.75, scalar=scalar)
    assert (mixed["x"], mixed["image"], mixed["at"]) == (near(100), "up", near((1, 4)))
    assert WALK.sample(0.75, scalar=scalar)["visible"] is False


def test_a_timed_clip_plays_on_channels_of_its_own(anim):
    run = anim.play(WALK)
    assert [(event.name, event.time) for event in anim.advance(0.25) if event.kind == "cue"] == [("step", 0.25)]
    run.goto("half")
    anim.advance(0.25)
    assert (run["x"].value, run["image"].value, run["tint"].rgb565, run.duration) == (near(56.25), "right", 0, 2)
    assert run["visible"].value is False
    anim.remove_bank(WALK.bank)
    assert run.reason == "bank_removed"


def test_a_fade_starts_from_the_channels_values(anim):
    x = anim.channel(40)
    anim.play(tl.TimedClip("still", [Track("x", [Key(0, 0), Key(2, 0)])]), channels={"x": x}, fade=1)
    anim.advance(0.25)
    assert x.value == near(30)


def test_a_physics_track_loops_by_its_own_clock_until_a_flag_is_raised(anim):
    alarm = anim.channel(False)
    anim.set_flag("alarm", alarm)
    run = anim.play(GUARD)
    anim.advance(7 / 60)
    assert run.track_time("x") == 3
    alarm.value = True
    shouts = [event.arguments for event in anim.advance(3 / 60) if event.name == "shout"]
    assert (shouts, run["x"].value) == ([(1.5, True, "help")], -50)


def test_the_seed_decides_the_shifts(scalar):
    def first_shift(seed):
        return tl.Animator(scalar=scalar, seed=seed).play(GUARD).track_time("y")

    shifts = [first_shift(seed) for seed in range(20)]
    assert shifts == [first_shift(seed) for seed in range(20)]
    assert len(set(shifts)) > 5 and all(-40 <= shift <= 0 for shift in shifts)


def test_a_refused_clip_leaves_no_channels_or_bank_behind(anim):
    clock, x = anim.clock(), anim.channel()
    clock.remove()
    anim.play(tl.to({x: 1}))
    for options, message in [
        ({"repeat": 1}, "takes no repeat"),
        ({"clock": clock}, "removed"),
        ({"channels": {"x": x}}, "track 'y'"),
        ({"channels": {"x": x, "y": x}}, "one channel"),
    ]:
        with refused(anim, message):
            anim.play(GUARD, **options)
    assert repr(anim.channel()) == "<Channel 1 = 0.0>"
    with pytest.raises(tl.Error, match="not been added"):
        anim.remove_bank(GUARD.bank)


def test_unknown_names_are_answered_with_the_known_ones(anim):
    run = anim.play(GUARD)
    run.goto("nowhere", recursive=True)
    with refused(anim, "no label 'nowhere'; there are: 'flee'"):
        run.goto("nowhere")
    with refused(anim, "no track 'z'; there are: 'x', 'y'"):
        run["z"]


def test_a_saved_bank_has_the_same_clips_and_only_its_own_scalar(scalar, tmp_path):
    path, other = tmp_path / "bank.twl", {"f32": "q16", "q16": "f32"}[scalar]
    tl.Bank([WALK, GUARD]).save(path, scalar=scalar)
    bank = tl.load(path)
    assert (bank.scalar, bank.clips) == (scalar, (WALK, GUARD))
    assert tl.Bank(bank.clips).to_bytes(scalar=scalar) == path.read_bytes()
    with pytest.raises(tl.Error, match=f"bank.twl: wrong scalar: it was baked for {scalar}, not {other}"):
        tl.Animator(scalar=other).play(bank.clip("guard"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [(lambda data: data[:-1], "truncated"), (lambda data: data[:-1] + b"?", "damaged"), (lambda _: b"{}", "not a")],
)
def test_a_spoilt_bank_is_refused_by_name(spoil, message, tmp_path):
    (tmp_path / "bank.twl").write_bytes(spoil(WALK.bank.to_bytes()))
    with pytest.raises(tl.Error, match=f"bank.twl: .*{message}"):
        tl.load(tmp_path / "bank.twl")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Track("x", []), "at least one key"),
        (lambda: Track("x", [Key(0, 1), Key(1, "a")]), "key 1: 'a' does not suit"),
        (lambda: Track("x", [Key(1, 1), Key(0, 2)]).sample([0]), 'track "x": key 1: times must rise'),
        (lambda: Track("x", [Key(0, 1), Key(math.inf, 2)]).sample([0]), "key 1: the time must be"),
        (lambda: Track("x", [Key(0, 1e5)]).sample([0], scalar="q16"), "key 0: q16 values must be"),
        (lambda: WALK.tracks[0].sample([math.nan]), "NaN"),
        (lambda: GUARD.tracks[0].sample([0]), "physics track"),
        (lambda: tl.TimedClip("c", GUARD.tracks), "only Keys"),
        (lambda: tl.TimedClip("c", [WALK.tracks[0]] * 2), "2 tracks named 'x'"),
        (lambda: tl.PhysicsClip("c", [], smoothing="Wobbly"), "Bouncy 1s"),
    ],
)
def test_faulty_clips_are_refused(make, message):
    with pytest.raises(tl.Error, match=message):
        make()


@pytest.mark.parametrize("make", [lambda: Key(0, None), lambda: Key(0, 1, ease=math.sqrt)])
def test_a_key_refuses_what_no_bank_can_hold(make):
    with pytest.raises(TypeError, match="a key's"):
        make()


def test_clips_and_banks_are_plain_data(tmp_path):
    tl.Bank([WALK, GUARD]).save(tmp_path / "bank.twl", scalar="q16")
    bank = tl.load(tmp_path / "bank.twl")
    for part in (bank, *bank.clips, *WALK.tracks, *GUARD.tracks[0].keys):
        assert {part} == {pickle.loads(pickle.dumps(part)), copy.copy(part), copy.deepcopy(part), part.replace()}
    assert pickle.loads(pickle.dumps(bank)).clips[0].bank.to_bytes() == bank.to_bytes()
    moved = WALK.replace(tracks=[WALK.track("x").replace(keys=[WALK.tracks[0].keys[0].replace(value=7)])])
    assert (moved.sample(1), moved.labels, WALK.sample(1)["x"]) == ({"x": 7}, {"half": 0.5}, 100)


def test_a_track_is_sampled_in_the_scalar_of_its_file(tmp_path):
    WALK.bank.save(tmp_path / "bank.twl", scalar="q16")
    track = tl.load(tmp_path / "bank.twl").clips[0].track("x")
    assert track.sample(0.01) == WALK.track("x").sample(0.01, scalar="q16") != WALK.track("x").sample(0.01)
