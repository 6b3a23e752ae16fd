"""Where motions end, and what shows on their edges."""

import math
from collections import Counter

import pytest
from pytest import approx
from rotations import about_z, degrees_between

import tweenlet as tl

EASINGS = [
    ("linear(0, 1, 0)", 0),
    ("linear(0, 0.5)", 0.5),
    ("linear(0, 1 50%, 1.25)", 1.25),
    (lambda x: x * (1 - x), 0),
]
ENDINGS = {
    "advance": lambda anim, run: anim.advance(5),
    "finish": lambda anim, run: run.finish(),
    "advance_to_end": lambda anim, run: run.advance_to_end(),
    "stop": lambda anim, run: run.stop("end"),
    "seek": lambda anim, run: run.seek(5),
}


@pytest.mark.parametrize(("ease", "share"), EASINGS)
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_motion_ends_where_its_easing_says_and_the_next_starts_there(anim, ease, share, ending):
    x, y, at, turn = anim.channel(10.0), anim.channel(10.0), anim.vector([0, 0]), anim.rotation()
    steps = [
        tl.to({x: 50, turn: about_z(80)}, 1, ease=ease),
        tl.sequence(tl.to({y: 50}, 1, ease=ease), tl.by({y: 1}, 1)),
        tl.path(at, [(0, 0), (10, 0), (20, 0), (30, 0)], 1, ease=ease),
    ]
    run = anim.play(tl.parallel(*steps))
    assert x.final_value == 10 + 40 * share
    ENDINGS[ending](anim, run)
    assert (x.value, y.value) == (10 + 40 * share, 11 + 40 * share)
    assert degrees_between(turn.value, about_z(80 * share)) < 0.01
    assert share > 1 or at.value == approx((30 * share, 0), abs=0.05)


@pytest.mark.parametrize("options", [{"reversed": True}, {"yoyo": True, "repeat": 1}, {"reversed": True, "speed": 0.5}])
@pytest.mark.parametrize("fade", [0, 0.2])
def test_frames_show_for_as_long_backwards_as_forwards(anim, options, fade):
    clip = tl.TimedClip.from_frames("walk", list("abcd"), [0.05, 0.1, 0.05, 0.2], loops=False)
    run, shown = anim.play(clip, fade=fade, **options), []
    anim.advance(0)
    while run.state == "playing":
        shown.append(run["image"].value)
        anim.advance(1 / 60)
    times = 1 if options == {"reversed": True} else 2
    assert Counter(shown) == {"a": 3 * times, "b": 6 * times, "c": 3 * times, "d": 12 * times}


def test_a_held_key_between_others_shows_for_as_long_backwards(anim):
    keys = [tl.Key(0, 0), tl.Key(0.1, 6, ease="hold"), tl.Key(0.2, 50), tl.Key(0.3, 56)]
    run, shown = anim.play(tl.TimedClip("c", [tl.Track("x", keys)]), reversed=True), []
    for _ in range(18):
        anim.advance(1 / 60)
        shown.append(run["x"].value)
    assert shown == approx([55, 54, 53, 52, 51, *[6] * 7, 5, 4, 3, 2, 1, 0], abs=0.01)


@pytest.mark.parametrize("count", [129, 1000, 16_384])
def test_an_easing_takes_many_stops(anim, scalar, count):
    ease = f"linear({', '.join(f'{math.sin(n / (count - 1)):.6f}' for n in range(count))})"
    x, clip = anim.channel(0.0), tl.TimedClip("c", [tl.Track.from_arrays("x", [0, 1], [0, 1], ease=ease)])
    anim.play(tl.to({x: 1}, 1, ease=ease))
    anim.advance(0.5)
    found = (x.value, clip.sample(0.5, scalar=scalar)["x"], tl.ease(ease, 0.5, scalar=scalar))
    assert found == approx([math.sin(0.5)] * 3, abs=1e-4)


def test_too_many_stops_are_refused_in_a_short_line():
    with pytest.raises(tl.Error, match=r"^.{0,80}linear\(\) takes at most 16384 stops$"):
        tl.ease(f"linear({', '.join(['0'] * 16_385)})", 0.5)


def test_a_write_that_changes_nothing_leaves_a_trail_but_ends_a_tween(stage):
    bar = stage.gauge(0, 100, value=100, step=10, trail=1)
    for written in (0, 3, -50, 0):
        bar.value = written
        stage.advance(0.125)
    assert bar.displayed == 50
    run = bar.tween(80, 1, side="displayed")
    bar.value = 0
    assert run.state == "cancelled"


def test_a_trail_goes_on_when_what_it_shows_is_written_back(stage):
    gauge = stage.gauge(0, 100, value=100, trail=0.4)
    gauge.value = 0
    stage.advance(0.2)
    gauge.displayed = shown = gauge.displayed
    stage.advance(0.2)
    assert (shown, gauge.displayed) == (50, 0)


@pytest.mark.parametrize("rate", [60, 59.94, 165])
def test_a_request_that_is_renewed_on_every_frame_never_starts_over(stage, rate):
    idle = tl.TimedClip.from_frames("hero/idle", ["idle"], 0.1)
    walk = tl.TimedClip.from_frames("hero/walk", ["left", "right"], 0.1, priority=1)
    sprite = stage.sprite(tl.Bank([idle, walk]).clip("idle"), home=stage.node())
    outcomes = []
    for _ in range(200):
        outcomes.append(sprite.request("walk", lifetime=1 / rate))
        stage.advance(1 / rate)
    assert outcomes == ["queued"] + ["extended"] * 199
