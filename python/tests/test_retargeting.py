"""A new target for a moving value: its position and velocity go on."""

import math
import random

import pytest
from pytest import approx
from rotations import about_z, any_rotation, degrees_between

import tweenlet as tl

FRAME = 1 / 60


def left_of_a_spring(time, stiffness=180, damping=12):
    """The share of its displacement that an under-damped spring has left, from rest."""
    decay, frequency = damping / 2, math.sqrt(stiffness - damping**2 / 4)
    return math.exp(-decay * time) * (math.cos(frequency * time) + decay / frequency * math.sin(frequency * time))


STYLES = {
    "number": (lambda anim: anim.channel(3.0), 100, {}, 0.1),
    "rounded": (lambda anim: anim.channel(3.0), 9, {"rounded": True}, 1),
    "vector": (lambda anim: anim.vector([3, -40, 7]), (100, 20, 7), {}, 0.1),
    "rounded vector": (lambda anim: anim.vector([3, -4]), (9, 1), {"rounded": True}, 1),
    "angle": (lambda anim: anim.channel(350.0), 40, {"angle": 360}, 0.1),
    "colour": (lambda anim: anim.color([0, 1, 0.5]), (1, 0, 0.6), {}, 0.005),
    "rotation": (lambda anim: anim.rotation(about_z(-170)), (0.6, 0, 0, -0.8), {}, 0.005),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("speed", [1, 0.3, 2.5])
@pytest.mark.parametrize("damping", [6, 40])
def test_a_spring_aimed_on_every_frame_moves_as_one_left_alone(anim, style, speed, damping):
    make, goal, options, tolerance = STYLES[style]
    aimed, alone = make(anim), make(anim)
    anim.play(tl.spring({alone: goal}, damping=damping, **options), speed=speed)
    for frame in range(150):
        for _ in range(1 + frame % 2):
            anim.play(tl.spring({aimed: goal}, damping=damping, **options), speed=speed)
        anim.advance(FRAME)
        assert aimed.value == approx(alone.value, abs=tolerance)


@pytest.mark.parametrize("rounded", [False, True])
@pytest.mark.parametrize("speed", [1, 0.5, 3])
def test_a_fling_that_is_renewed_on_every_frame_goes_as_far(anim, rounded, speed):
    at = anim.vector([0, 0])
    anim.play(tl.fling({at: (300, -20)}, friction=4, rounded=rounded), speed=speed)
    for frame in range(1, 121):
        anim.advance(FRAME)
        share = (1 - math.exp(-4 * speed * frame * FRAME)) / 4
        assert at.value == approx((300 * share, -20 * share), abs=0.55 if rounded else 0.05)
        anim.play(tl.fling({at: None}, friction=4, rounded=rounded), speed=speed)


@pytest.mark.parametrize("speed", [1, 2])
@pytest.mark.parametrize("style", ["number", "vector"])
def test_a_spring_aimed_through_a_hit_stop_moves_as_one_left_alone(anim, speed, style):
    make, goal, _, tolerance = STYLES[style]
    aimed, alone = make(anim), make(anim)
    run = anim.play(tl.spring({alone: goal}, damping=5))
    for frame in range(60):
        run.speed = 0 if 5 <= frame < 8 else speed
        anim.play(tl.spring({aimed: goal}, damping=5), speed=run.speed)
        anim.advance(FRAME)
        assert aimed.value == approx(alone.value, abs=tolerance)


@pytest.mark.parametrize("spellings", [(10,), (10, -350, 730)])
def test_an_angle_that_is_thrown_past_the_far_side_comes_back_the_way_that_it_went(anim, spellings):
    aimed, alone = anim.channel(0.0), anim.channel(0.0)
    anim.play(tl.spring({alone: 10}, velocity=9000, angle=360))
    anim.play(tl.spring({aimed: 10}, velocity=9000, angle=360))
    furthest = 0
    for frame in range(60):
        anim.advance(FRAME)
        furthest = max(furthest, alone.value)
        assert math.remainder(aimed.value - alone.value, 360) == approx(0, abs=0.1)
        anim.play(tl.spring({aimed: spellings[frame % len(spellings)]}, angle=360))
    assert furthest > 200


@pytest.mark.parametrize("seed", range(20))
def test_the_velocity_that_is_seen_goes_on_whatever_the_speeds_and_clocks(anim, seed):
    dice, x, clocks = random.Random(seed), anim.channel(0.0), [anim.clock(), anim.clock()]
    for clock in clocks:
        clock.speed = dice.choice([1, 0.5, 2])
    old = dice.choice([tl.to({x: 100}, 2), tl.spring({x: 100}, duration=2), tl.sequence(tl.to({x: 100}, 2))])
    anim.play(old, speed=dice.choice([1, 0.25, 3]), clock=clocks[0])
    anim.advance(0.1)
    before = x.velocity * clocks[0].speed
    clock = dice.choice(clocks)
    new = dice.choice([tl.spring({x: -5}), tl.fling({x: None}), tl.spring({x: 500}, name="tagged")])
    anim.play(new, speed=dice.choice([1, 0.25, 3]), clock=clock)
    assert before > 1
    assert x.velocity * clock.speed == approx(before, rel=0.01)


FIRST_INSTANTS = {
    "tween": lambda anim, x: anim.play(tl.to({x: 100}, 0.3, ease="out_circ")),
    "shown": lambda anim, x: (anim.play(tl.to({x: 100}, 0.3)), anim.advance(0)),
    "delayed": lambda anim, x: (anim.play(tl.to({x: 100}, 0.3), delay=0.1), anim.advance(0.1)),
    "after a wait": lambda anim, x: (anim.play(tl.sequence(tl.wait(0.1), tl.to({x: 100}))), anim.advance(0.1)),
    "reversed": lambda anim, x: anim.play(tl.from_({x: 100}, 0.3), reversed=True),
    "clip": lambda anim, x: anim.play(
        tl.TimedClip("c", [tl.Track.from_arrays("x", [0, 1], [0, 99])]), channels={"x": x}
    ),
}


@pytest.mark.parametrize("name", FIRST_INSTANTS)
def test_what_has_not_moved_hands_on_no_velocity(anim, name):
    x = anim.channel(0.0)
    FIRST_INSTANTS[name](anim, x)
    anim.play(tl.spring({x: 0}))
    anim.advance(0.05)
    assert x.value == 0


@pytest.mark.parametrize("looped", [False, True])
def test_a_tween_that_follows_on_hands_on_the_velocity_that_was_seen(anim, looped):
    x = anim.channel(0.0)
    anim.play(tl.to({x: 10}, 1, repeat=1) if looped else tl.sequence(tl.to({x: 10}, 1), tl.to({x: -500}, 1)))
    anim.advance(1)
    anim.play(tl.spring({x: 0}))
    assert x.velocity == approx(10, rel=0.01)


@pytest.mark.parametrize("rule", ["replace", "coexist"])
@pytest.mark.parametrize("rounded", [False, True])
def test_a_state_takes_over_the_motion_of_the_one_before(stage, rule, rounded):
    x, states = stage.channel(0.0), stage.machine()
    states.define(
        "a", tl.spring({x: 100}, stiffness=180, damping=12, rounded=rounded), priority=5 * (rule == "replace")
    )
    states.define("b", tl.spring({x: 100}, stiffness=180, damping=12, rounded=rounded))
    states.set_rule("*", "*", rule)
    for frame in range(1, 31):
        states.apply("ab"[frame % 2])
        stage.advance(FRAME)
        assert x.value == approx(100 - 100 * left_of_a_spring(frame * FRAME), abs=0.6 if rounded else 0.1)


def test_a_spring_on_a_snapped_gauge_arrives_when_aimed_on_every_frame(stage):
    slider = stage.gauge(0, 10, step=1)
    for _ in range(120):
        slider.play(tl.spring({tl.Slot(0): 3}))
        stage.advance(FRAME)
    assert slider.value == 3


@pytest.mark.parametrize("seed", range(10))
def test_a_spring_on_a_rotation_is_one_on_its_angle(anim, seed):
    dice = random.Random(seed)
    start, goal = any_rotation(dice), any_rotation(dice)
    turn = anim.rotation(start)
    anim.play(tl.spring({turn: goal}, stiffness=180, damping=12))
    for frame in range(1, 40):
        anim.advance(FRAME)
        left = degrees_between(start, goal) * abs(left_of_a_spring(frame * FRAME))
        assert (degrees_between(turn.value, goal), math.hypot(*turn.value)) == approx((left, 1), abs=0.05)
    anim.advance(5)
    assert turn.value == approx(goal, abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_a_rotation_that_is_sent_elsewhere_turns_on_as_it_was(anim, seed):
    dice = random.Random(seed)
    start, first, second = (any_rotation(dice) for _ in range(3))
    sent, alone = anim.rotation(start), anim.rotation(start)
    for turn in (sent, alone):
        anim.play(tl.spring({turn: first}, duration=2) if seed % 2 else tl.to({turn: first}, 1))
    anim.advance(0.3)
    before = alone.value
    anim.play(tl.spring({sent: second}, duration=20))
    anim.advance(0.01)
    assert degrees_between(sent.value, alone.value) < 0.05 * degrees_between(before, alone.value) + 0.01
