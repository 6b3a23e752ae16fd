"""Easings and recipes, against closed forms."""

import math
import weakref

import numpy as np
import pytest
from support import kinds, near, refused

import tweenlet as tl


def test_ease_takes_a_number_or_an_array_of_any_shape(scalar):
    assert tl.ease("out_cubic", 0.5, scalar=scalar) == 0.875
    xs = np.linspace(-0.5, 1.5, 40).reshape(8, 5).T
    assert tl.ease("easeInQuad", xs, scalar=scalar) == near(xs.clip(0, 1) ** 2, 1e-4)
    assert tl.ease("steps(4)", [0.3, 0.8], scalar=scalar).tolist() == [0.25, 0.75]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tl.ease("out_cubik", 0.5), "out_cubic"),
        (lambda: tl.ease("linear", math.nan), "NaN"),
        (lambda: tl.ease("linear", 0.5, scalar="f64"), "'f32', 'q16'"),
        (lambda: tl.to({}, 1, ease="nope"), "nope"),
        (lambda: tl.wait(-1), "duration must be from 0"),
        (lambda: tl.wait(math.nan), "got NaN"),
        (lambda: tl.wait(1, delay=math.inf), "delay"),
        (lambda: tl.wait(1, repeat=1.5), "repeat"),
        (lambda: tl.cue(-1), "from 0"),
        (lambda: tl.Slot(-1), "slot"),
        (lambda: tl.to({tl.Slot(0): (1, 2)}), "2 values were given for 1"),
        (lambda: tl.to({tl.Slot(0): 1}, rounded=True, angle=360), "not both"),
        (lambda: tl.spring({tl.Slot(0): 1}, stiffness=1, bounce=0.2), "not both"),
        (lambda: tl.spring({tl.Slot(0): 1}, velocity={tl.Slot(1): 2}), "does not move"),
        (lambda: tl.path((tl.Slot(0), tl.Slot(1)), [(0, 0), (1, 1)]), "three points"),
        (lambda: tl.Rotation([tl.Slot(0)]), "1 components"),
    ],
)
def test_bad_arguments_are_refused_where_they_are_given(make, message):
    with pytest.raises(tl.Error, match=message):
        make()


@pytest.mark.parametrize(
    ("make", "goal", "quarter", "end"),
    [(tl.to, 50, 20, 50), (tl.from_, 50, 40, 10), (tl.by, 40, 20, 50), (tl.from_to, (100, 200), 125, 200)],
)
def test_the_four_tweens(anim, make, goal, quarter, end):
    x = anim.channel(10)
    anim.play(make({x: goal}, 1))
    anim.advance(0.25)
    assert (x.value, x.final_value) == (near(quarter), end)
    anim.advance(5)
    assert x.value == end


def test_a_stagger_offsets_each_step_and_lasts_until_the_last(anim):
    xs = [anim.channel() for _ in range(3)]
    run = anim.play(tl.stagger(*(tl.to({x: 100}, 1) for x in xs), gap=0.25))
    anim.advance(0.75)
    assert anim.values(xs) == near([75, 50, 25])
    assert run.duration == 1.5


def test_steps_have_their_own_delay_repeat_and_yoyo(anim):
    x, y = anim.channel(), anim.channel()
    anim.play(tl.parallel(tl.to({x: 8}, 1, delay=1, repeat=math.inf, yoyo=True), tl.to({y: 8}, 1, repeat=3)))
    anim.advance(2.25)
    assert (x.value, y.value) == near((6, 2))


def test_cues_and_named_steps_come_with_their_times(anim):
    anim.play(tl.sequence(tl.wait(0.25, name="pause"), tl.cue("boom"), tl.cue(7, delay=0.5)))
    named = [(event.kind, event.name, event.time) for event in anim.advance(1) if event.name]
    assert named == [("step_ended", "pause", 0.25), ("cue", "boom", 0.25), ("cue", 7, 0.75)]


def test_one_recipe_serves_many_targets(anim):
    slide = tl.by({(tl.Slot(0), tl.Slot(1)): (2, 4)}, 1)
    first, second = anim.vector([0, 0]), anim.vector([10, 10])
    anim.play(slide, slots=[first])
    anim.play(slide, slots=[second])
    anim.advance(0.5)
    assert first.value + second.value == near((1, 2, 11, 12))


def test_colours_clamp_and_rotations_turn_beside_plain_values(anim):
    x, color, turn = anim.channel(), anim.color([0, 1, 0]), anim.rotation()
    half = math.sqrt(0.5)
    anim.play(tl.to({x: 1, color: (1, 0, 0), turn: (0, 0, half, half)}, 1, ease="out_back"))
    anim.advance(0.75)
    share = 1 + 2.70158 * (-0.25) ** 3 + 1.70158 * 0.25**2
    assert x.value == near(share)
    assert (color.value, color.rgb565, color.rgb888) == ((1, 0, 0), 0xF800, (255, 0, 0))
    assert turn.value == near((0, 0, math.sin(share * math.pi / 4), math.cos(share * math.pi / 4)))


def test_angles_go_the_short_way_and_counters_stay_whole(anim):
    angle, score = anim.channel(350), anim.channel()
    anim.play(tl.to({angle: 30}, 1, angle=360))
    anim.play(tl.to({score: 7}, 1, rounded=True))
    anim.advance(0.5625)
    assert (angle.value, score.value) == (near(12.5), 4)


def test_a_path_is_followed_at_even_speed(anim):
    position, heading = anim.vector([0, 0]), anim.channel()
    anim.play(tl.path(position, [(0, 0), (10, 10), (20, 20), (100, 100)], 1, heading=heading))
    anim.advance(0.5)
    assert position.value == near((50, 50), 0.1)
    assert heading.value == near(math.pi / 4)


@pytest.mark.parametrize("shape", [{"stiffness": 200, "damping": 40, "mass": 2}, {"duration": math.pi / 5}])
def test_a_critically_damped_spring(anim, shape):
    x = anim.channel()
    run = anim.play(tl.spring({x: 100}, velocity=-500, **shape))
    anim.advance(0.2)
    assert x.value == near(100 - (100 + 1500 * 0.2) * math.exp(-2), 0.01)
    anim.advance(10)
    assert (x.value, run.state) == (100, "completed")


def test_a_fling_keeps_the_velocity_of_the_tween_it_interrupts(anim):
    x = anim.channel()
    anim.play(tl.to({x: 100}, 1))
    anim.advance(0.5)
    anim.play(tl.fling({x: None}, friction=4))
    anim.advance(0.25)
    assert (x.value, x.velocity) == near((50 + 25 * (1 - math.exp(-1)), 100 * math.exp(-1)), 0.02)


def test_a_bounce_rises_to_the_square_of_its_restitution(anim):
    y = anim.channel()
    anim.play(tl.bounce({y: 100}, gravity=200, restitution=0.5))
    anim.advance(1.5)
    assert y.value == near(75, 0.01)


def test_a_python_function_eases_and_is_let_go_at_the_end(anim):
    class Cube:
        def __call__(self, x):
            return x**3

    x, cube = anim.channel(), Cube()
    alive = weakref.ref(cube)
    run = anim.play(tl.to({x: 80}, 1, ease=cube))
    del cube
    anim.advance(0.5)
    assert x.value == near(10)
    anim.advance(0.5)
    assert (run.state, alive()) == ("completed", None)


def test_a_failing_easing_function_raises_from_advance_and_loses_no_events(anim):
    x = anim.channel()
    anim.play(tl.to({x: 80}, 1, ease=lambda share: 1 / 0 if share == 0.5 else share))
    with pytest.raises(ZeroDivisionError):
        anim.advance(0.5)
    assert kinds(anim.advance(0.5)) == ["started", "completed", "idle"]


def nested(depth):
    recipe = tl.wait(1)
    for _ in range(depth):
        recipe = tl.sequence(recipe)
    return recipe


@pytest.mark.parametrize(
    ("make", "options", "message"),
    [
        (lambda x: tl.to({x: math.nan}), {}, "got NaN"),
        (lambda x: tl.to({x: 1e13}), {}, "values must be"),
        (lambda x: tl.to({x: 1}, 0), {"repeat": math.inf}, "no time"),
        (lambda x: tl.parallel(tl.to({x: 1}), tl.to({x: 2})), {}, "one channel"),
        (lambda x: nested(9), {}, "nested"),
        (lambda x: nested(500), {}, "nested"),
        (lambda x: tl.to({tl.Slot(0): 1}), {}, "slot"),
        (lambda x: tl.spring({x: 1}, stiffness=-1), {}, "spring|stiffness"),
        (lambda x: tl.to({tl.Animator().channel(): 1}), {}, "another animator"),
        (lambda x: tl.to({x: 1}), {"speed": 101}, "speed"),
        (lambda x: tl.to({x: 1}), {"priority": 128}, "priority"),
        (lambda x: tl.to({x: 1}), {"policy": "steal"}, "take_over"),
        (lambda x: tl.to({x: 1}), {"channels": {}}, "for clips"),
    ],
)
def test_a_refused_recipe_changes_nothing(anim, make, options, message):
    x = anim.channel()
    owner = anim.play(tl.to({x: 5}))
    with refused(anim, message):
        anim.play(make(x), **options)
    assert x.owner is owner
