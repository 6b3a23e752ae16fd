"""An option is obeyed, or refused by name."""

import pytest
from pytest import approx

import tweenlet as tl

TIMED = tl.TimedClip("timed", [tl.Track.from_arrays("x", [0, 1], [0, 10])])
PHYSICS = tl.PhysicsClip("physics", [tl.Track("x", [tl.PhysicsKey(0, 0), tl.PhysicsKey(60, 10, mode="linear")])])


def by_play(stage, node, motion, **options):
    stage.play(motion, **options, **({"channels": {"x": node.channel("x")}} if isinstance(motion, tl.Clip) else {}))


def by_node(stage, node, motion, **options):
    node.play(motion, **options)


def by_state(stage, node, motion, **options):
    states = stage.machine(home=node)
    states.define("go", motion, **options)
    states.apply("go")


def held(stage, node):
    stage.play(tl.to({node.channel("x"): -10}, 1))


def stopped_clock(stage):
    (clock := stage.clock()).pause()
    return clock


# By the words that a refusal must have one of.
OPTIONS = {
    "delay": lambda stage, node: {"delay": 0.25},
    "repeat": lambda stage, node: {"repeat": 1},
    "speed": lambda stage, node: {"speed": 0.5},
    "reverse": lambda stage, node: {"reversed": True},
    "paused": lambda stage, node: {"paused": True},
    "fade": lambda stage, node: {"fade": 1},
    "clock": lambda stage, node: {"clock": stopped_clock(stage)},
    "wait|after": lambda stage, node: {"after": stage.play(tl.wait(0.25))},
    "wait|with": lambda stage, node: {"with_": stage.play(tl.wait(1), delay=0.25)},
    "is held": lambda stage, node: held(stage, node) or {"policy": "reject"},
}


@pytest.mark.parametrize("route", [by_play, by_node, by_state])
@pytest.mark.parametrize("motion", [None, TIMED, PHYSICS], ids=["recipe", "timed", "physics"])
@pytest.mark.parametrize("option", OPTIONS)
def test_each_option_changes_the_motion_or_is_refused_by_name(route, motion, option):
    def values(options):
        stage = tl.Stage()
        node = stage.node()
        route(stage, node, motion or tl.to({node.channel("x"): 10}, 1), **options(stage, node))
        return [(stage.advance(step), node.x)[1] for step in (0.25, 1)]

    try:
        assert values(OPTIONS[option]) != approx(values(lambda *_: {}), abs=0.2)
    except (tl.Error, TypeError) as error:
        assert any(word in str(error) for word in option.split("|"))


def test_yoyo_goes_with_a_steps_own_repeat(anim):
    x = anim.channel(0.0)
    anim.play(tl.to({x: 8}, 1, repeat=1), yoyo=True)
    anim.advance(1.25)
    assert x.value == 6


@pytest.mark.parametrize(
    ("play", "message"),
    [
        (lambda stage: stage.play(TIMED, slots=[stage.channel()]), "only a recipe takes slots"),
        (lambda stage: stage.play(PHYSICS, yoyo=True), "no repeat or yoyo"),
        (lambda stage: stage.machine().define("go", tl.wait(1), keep=True), "takes no keep"),
        (lambda stage: stage.play(tl.to({stage.channel(): 1}, angle=0)), "whole turn must be above 0"),
        (lambda stage: stage.play(tl.by({stage.rotation(): (0, 0, 0, 1)})), "cannot be moved by an amount"),
        (lambda stage: stage.play(tl.fling({stage.rotation(): None})), "no fling"),
        (lambda stage: tl.to({stage.color([0, 0, 0]): 1}, rounded=True), "rounded= is for numbers"),
        (lambda stage: stage.gauge(trail=40_000), "may last 8.2 hours"),
    ],
)
def test_a_refusal_names_the_setting(stage, play, message):
    with pytest.raises(tl.Error, match=message):
        play(stage)


@pytest.mark.parametrize("leaving", ["fade", "at once", "half way", "with the scene"])
def test_a_kept_modal_comes_back_as_it_was_left(stage, leaving):
    pause = stage.scene()
    stage.show_scene(stage.scene(), fader="none")
    pause.set_kept(True)
    pause.root.alpha = 0.5
    button = stage.node(home=pause, size=16, ySpeed=1)
    button.play(TIMED)
    stage.show_modal(pause)
    stage.advance(0.25)
    if leaving == "with the scene":
        stage.replace_scene(stage.scene(), fader="none")
    else:
        stage.hide_modal(fade=leaving != "at once")
    stage.advance(5 / 60)
    if leaving in ("fade", "half way"):
        assert (pause.state, button.view.opacity) == ("fading", 0.25)
    if leaving != "half way":
        stage.advance(5 / 60)
        assert (pause.state, stage.views()[1:]) == ("hidden", [])
    stage.show_modal(pause)
    stage.advance(0.25)
    assert (button.x, button.y, button.view.opacity, button.takes_input) == (5, 30, 0.5, True)


def test_a_steps_yoyo_goes_with_the_repeat_that_it_is_played_with(anim):
    x = anim.channel()
    anim.play(tl.to({x: 8}, 1, ease="linear", yoyo=True), repeat=1)
    anim.advance(1.25)
    assert x.value == approx(6)


@pytest.mark.parametrize("option", ["after", "with_"])
def test_a_nodes_clip_cannot_follow_the_one_that_it_replaces(stage, option):
    node = stage.node()
    old = node.play(TIMED)
    with pytest.raises(tl.Error, match="after or with the clip that it replaces"):
        node.play(PHYSICS, **{option: old})
    assert old.state == "playing"
