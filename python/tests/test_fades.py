"""Fading into a clip."""

import random
from itertools import pairwise

import pytest
from pytest import approx
from rotations import about, any_rotation, degrees_between

import tweenlet as tl

FRAME = 1 / 60
STEP = tl.TimedClip(
    "step", [tl.Track.from_arrays("x", [0, 0.5, 2], [0, 100, 100])], labels={"low": 0, "high": 1, "end": 2}
)


@pytest.mark.parametrize("seed", range(30))
def test_a_number_stays_between_its_start_and_the_clip(anim, seed):
    dice = random.Random(seed)
    values = [dice.uniform(-30_000, 30_000) for _ in range(5)]
    clip = tl.TimedClip("c", [tl.Track.from_arrays("x", [0, 0.1, 0.25, 0.3], values[1:])], loops=True)
    faded, plain = anim.channel(values[0]), anim.channel()
    options = {"yoyo": dice.random() < 0.5, "reversed": dice.random() < 0.5, "speed": dice.choice([1, 0.7, 2])}
    anim.play(clip, channels={"x": faded}, fade=0.6, fade_ease=dice.choice(tl.CURVES), **options)
    anim.play(clip, channels={"x": plain}, **options)
    for _ in range(60):
        anim.advance(FRAME)
        assert min(values[0], plain.value) - 0.01 <= faded.value <= max(values[0], plain.value) + 0.01
    assert faded.value == plain.value


def test_a_number_and_its_velocity_are_those_of_a_blend(anim):
    x = anim.channel(40.0)
    anim.play(STEP, channels={"x": x}, fade=0.4)
    anim.advance(0.1)
    # (1 - w) 40 + w 200 t, with w = t / 0.4.
    assert (x.value, x.velocity) == approx((35, 0), abs=0.05)


@pytest.mark.parametrize("seed", range(20))
def test_a_rotation_turns_no_faster_than_the_clip_and_the_fade_together(anim, seed):
    dice = random.Random(seed)
    axis = [dice.gauss(0, 1) for _ in range(3)]
    keys = [tl.Key(n / 4, about(axis, 90 * n)) for n in range(5)]
    keys = [key.replace(value=[-part for part in key.value]) if dice.random() < 0.5 else key for key in keys]
    clip = tl.TimedClip("fan", [tl.Track("r", keys, kind="rotation")], loops=True, labels={"half": 0.5})
    turn, plain, backwards = anim.rotation(any_rotation(dice)), anim.rotation(), dice.random() < 0.5
    runs = [
        anim.play(clip, channels={"r": turn}, fade=2, reversed=backwards),
        anim.play(clip, channels={"r": plain}, reversed=backwards),
    ]
    poses, jump = [turn.value], dice.choice([("goto", "half"), ("seek", 0.8), ("reverse",)])
    for frame in range(130):
        for run in runs if frame == 30 else ():
            getattr(run, jump[0])(*jump[1:])
        anim.advance(FRAME)
        poses.append(turn.value)
    # 6 degrees a frame, and at most 180 over the 90 frames that are left of the fade.
    assert max(degrees_between(*pair) for pair in pairwise(poses)) < 8.1
    assert degrees_between(turn.value, plain.value) < 0.02


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("faded", [0, 0.1, 0.2])
@pytest.mark.parametrize(
    "jump", [("goto", "high"), ("goto", "low"), ("seek", 0.3), ("seek", 1.5), ("advance_to", 1.5)], ids=str
)
def test_a_jump_in_time_is_none_in_value(anim, backwards, faded, jump):
    x = anim.channel(40.0)
    run = anim.play(STEP, channels={"x": x}, fade=0.4, reversed=backwards, repeat=1)
    anim.advance(faded)
    before = x.value
    getattr(run, jump[0])(jump[1])
    anim.advance(0)
    assert x.value == approx(before, abs=0.01)
    anim.advance(10)
    assert x.value == (0 if backwards else 100)


@pytest.mark.parametrize("options", [{}, {"reversed": True}, {"repeat": 1}, {"repeat": 1, "yoyo": True}], ids=str)
@pytest.mark.parametrize(
    "jump",
    [("goto", "end"), ("goto", "low"), ("seek", 0), ("seek", 0.01), ("seek", 9), ("advance_to", 9), ("reverse",)],
    ids=str,
)
def test_the_end_of_the_clip_does_not_cut_a_fade_off(anim, options, jump):
    x = anim.channel(-100.0)
    run = anim.play(STEP, channels={"x": x}, fade=1, **options)
    anim.advance(0.4)
    values = [x.value]
    getattr(run, jump[0])(*jump[1:])
    for _ in range(40):
        anim.advance(FRAME)
        values.append(x.value)
    assert max(abs(after - before) for before, after in pairwise(values)) < 8


@pytest.mark.parametrize("steps", [1, 7, 600])
def test_a_clip_at_its_end_completes_when_its_fade_does(anim, steps):
    x = anim.channel(300.0)
    run = anim.play(STEP, channels={"x": x}, fade=1, reversed=True)
    anim.advance(0.4)
    run.seek(0)
    # From 220 to 0 over the 0.6 s that are left.
    for _ in range(steps):
        anim.advance(0.3 / steps)
    assert (x.value, x.velocity) == approx((110, -220 / 0.6), abs=0.5)
    anim.advance(0.299)
    assert run.state == "playing"
    anim.advance(0.001)
    assert (run.state, x.value) == ("completed", 0)
