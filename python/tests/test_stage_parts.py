"""Machines, effects, sprites and gauges."""

import math

import pytest
from support import near, refused

import tweenlet as tl


@pytest.fixture
def node(stage):
    return stage.node()


@pytest.fixture
def machine(stage, node):
    machine = stage.machine(home=node)
    machine.define("enter", tl.effects.fade_in(node, 1))
    machine.define("exit", tl.effects.fade_out(node, 1))
    machine.define("hop", tl.to({node.channel("y"): 10}, 1, ease=lambda x: x * x))
    return machine


@pytest.fixture
def sprite(stage, node):
    def clip(name, **options):
        return tl.TimedClip.from_frames(f"hero/{name}", [f"{name}{frame}" for frame in range(4)], 0.1, **options)

    bank = tl.Bank(
        [clip("idle"), clip("left", priority=1), clip("right", priority=1), clip("hit", priority=5, loops=False)]
    )
    return stage.sprite(bank.clip("idle"), home=node)


def test_states_play_in_turn_or_together(stage, node, machine):
    ended = []
    machine.on("state_ended", lambda event: ended.append((event.name, event.last, event.time)))
    assert machine.apply("enter", "hop") == 2
    stage.advance(1.5)
    assert (machine.active, node.y, machine.playback("hop").progress) == (["hop"], 2.5, 0.5)
    stage.advance(1)
    assert ended == [("enter", False, 1), ("hop", True, 0.5)]
    machine.apply("enter", "hop", together=True)
    assert machine.playback("enter").state == machine.playback("hop").state == "playing"
    machine.clear()
    assert (machine.active, repr(stage)) == ([], f"<Stage in {stage.scalar}: 0 playbacks>")


def test_a_state_that_is_cancelled_by_hand_is_let_go(stage, machine):
    machine.apply("hop")
    machine.playback("hop").cancel()
    assert [event.name for event in stage.advance(0) if event.kind == "state_cancelled"] == ["hop"]
    assert "0 playbacks" in repr(stage)


def test_stopping_a_state(stage, node, machine):
    machine.apply("hop")
    machine.stop("hop", "end")
    assert node.y == 10
    machine.apply("hop")
    machine.stop("hop", {node.channel("y"): 3})
    assert (node.y, machine.active) == (3, [])
    with refused(stage, "cannot apply 'hop', 'skip': the machine has no such state"):
        machine.apply("hop", "skip")


def test_rules_outrank_the_built_in_ones(stage, machine):
    machine.apply("exit")
    assert not machine.apply("hop")
    machine.set_rule("*", "hop", "replace")
    assert (machine.transition("exit", "hop"), machine.apply("hop"), machine.active) == ("replace", 1, ["hop"])
    with refused(stage, "must be one of 'block'"):
        machine.set_rule("*", "*", "allow")


def test_a_rule_asks_a_function_that_may_read_the_stage(stage, node, machine):
    asked = []

    def rule(active, new):
        asked.append((active, new))
        return "coexist" if node.y > 2 else "block"

    machine.set_rule("hop", "*", rule)
    machine.apply("hop")
    saved = stage.snapshot()
    assert machine.apply("enter") == 0
    machine.set_rule("hop", "*", "block")
    stage.restore(saved)
    stage.advance(0.5)
    assert (machine.apply("enter"), machine.active, asked) == (1, ["hop", "enter"], [("hop", "enter")] * 2)


def test_a_rule_that_fails_changes_nothing(stage, node, machine):
    machine.apply("hop")
    for rule, failure in [
        (lambda *_: 1 / 0, ZeroDivisionError),
        (lambda *_: True, tl.Error),
        (lambda *_: node.remove(), RuntimeError),
    ]:
        machine.set_rule("hop", "enter", rule)
        before = stage.checksum()
        with pytest.raises(failure):
            machine.apply("exit", "enter")
        assert stage.checksum() == before
    assert machine.apply("exit") == 1


def test_what_a_clip_does_not_key_goes_back_to_rest(stage, node):
    machine = stage.machine(home=node)
    for axis in "xy":
        machine.define(axis, tl.TimedClip(axis, [tl.Track(axis, [tl.Key(0, 0), tl.Key(1, 8)])]), fade=1)
    machine.set_rest(node.channel("x"), 4)
    machine.apply("x", "y")
    stage.advance(1.5)
    # Each is half way: x from 8 to its rest, and y from 0 to its clip's 4.
    assert node.position == (6, 2)
    loner = stage.machine()
    with refused(stage, "needs channels="):
        loner.define("x", tl.TimedClip("c", []))


@pytest.mark.parametrize(
    ("effect", "arguments", "name", "expected"),
    [
        (tl.effects.fade_in, (), "offset.alpha", 0.25),
        (tl.effects.fade_out, (), "offset.alpha", 0.75),
        (tl.effects.scale_in, (), "offset.scale", (0.25, 0.25)),
        (tl.effects.scale_out, (), "offset.scale", (0.75, 0.75)),
        (tl.effects.slide_in, [(8, 4)], "offset", (6, 3)),
        (tl.effects.slide_out, [(8, 4)], "offset", (2, 1)),
    ],
)
def test_effects_half_way(stage, node, effect, arguments, name, expected):
    node.play(effect(node, *arguments, 2, ease="in_quad"))
    stage.advance(1)
    assert node[name] == expected


def test_a_pulse_beats_three_times_on_any_channels(anim):
    target = anim.vector((1, 1, 1))
    run = anim.play(tl.effects.pulse(tuple(map(tl.Slot, range(3))), 6), slots=[target])
    for _ in range(3):
        anim.advance(1)
        assert target.value == near((1.05, 1.05, 0.3))
        anim.advance(1)
    assert (target.value, run.state) == ((1, 1, 1), "completed")
    with refused(anim, "needs 2 channels"):
        tl.effects.scale_in(target)
    with refused(anim, "named curve"):
        tl.effects.pulse(target, ease="steps(3)")


def test_the_highest_request_shows_while_all_age(stage, node, sprite):
    assert (sprite.request("run", "left", lifetime=1), node.image) == ("queued", "left0")
    assert (sprite.request("right"), sprite.request("left")) == ("ignored", "extended")
    stage.advance(0.15)
    sprite.request("hit")
    stage.advance(0.35)
    assert (node.image, sprite.finished, sprite.is_queued("left")) == ("hit3", True, True)
    stage.advance(0.05)
    assert (sprite.showing, sprite.time) == ("left", near(0.15))
    sprite.switch("right")
    assert node.image == "right1"
    stage.advance(0.45)
    assert sprite.showing == "idle"
    with refused(stage, "no clip 'run' or 'fly'"):
        sprite.request("run", "fly")


def test_requests_are_taken_out(stage, sprite):
    for priority, name in enumerate(["hit", "left", "right"]):
        sprite.request(name, lifetime=math.inf, priority=priority)
    stage.advance(100)
    sprite.dequeue("right")
    assert sprite.showing == "left"
    sprite.dequeue_priority(1)
    assert sprite.showing == "hit"
    sprite.set_idle("right")
    sprite.clear()
    assert sprite.showing == "right"


def test_a_refused_clip_gives_a_node_no_channels(stage, node):
    physics = tl.PhysicsClip("fall", [tl.Track("y", [tl.PhysicsKey(0, 0)])])
    machine, leader = stage.machine(home=node), stage.play(tl.wait(1))
    with refused(stage, "must be timed"):
        stage.sprite(physics, home=node)
    with refused(stage, "policy must be"):
        machine.define("fall", physics, policy="share")
    with refused(stage, "cannot wait"):
        machine.define("fall", physics, after=leader)


def test_a_sprite_drives_any_channel(stage):
    picture = stage.channel()
    stage.sprite(tl.TimedClip.from_frames("blink", ["on", "off"], 1), channel=picture)
    stage.advance(1)
    assert picture.value == "off"


def test_a_gauge_says_where_a_change_came_from(stage):
    gauge = stage.gauge(0, 100, step=10, trail=1)
    gauge.value = 44
    changes = stage.advance(0.5)
    assert (gauge.value, gauge.displayed) == (40, 20)
    gauge.press()
    gauge.move(500)
    gauge.release()
    changes += stage.advance(0)
    assert [(event.kind, event.value, event.source) for event in changes if event.gauge is gauge] == [
        ("gauge_changed", 40, "program"),
        ("gauge_changed", 100, "user"),
        ("gauge_committed", 100, None),
    ]
    gauge.set_options(0, 50, read_only=True)
    assert gauge.value == 50
    with refused(stage, "read-only"):
        gauge.move(1)
    with refused(stage, "must not fall"):
        stage.gauge(1, 0)


def test_either_value_of_a_gauge_is_tweened(stage, node):
    gauge = stage.gauge(0, 100, value=20, step=10, home=node)
    shown = gauge.tween(26, 1, side="displayed")
    stage.advance(0.5)
    assert (gauge.value, gauge.displayed) == (20, 23)
    logical = gauge.play(tl.by({tl.Slot(0): 64}, 1))
    stage.advance(0.5)
    assert (gauge.value, shown.state) == (50, "cancelled")
    node.visible = False
    assert logical.state == "cancelled"
    node.remove()
    assert gauge.removed


def test_a_held_state_gives_way_to_a_higher_one_and_then_to_rest(stage, node, machine):
    x = node.channel("x")
    machine.define("hover", tl.to({x: 10}, 1), held=True)
    machine.define("pressed", tl.to({x: 20}, 1), held=True, priority=1)
    machine.apply("pressed")
    machine.apply("hover")
    for state, expected in [("pressed", 20), ("hover", 10)]:
        stage.advance(2)
        assert node.x == expected
        machine.stop(state)
    stage.advance(0.5)
    assert node.x == near(5)


def test_a_hidden_sprite_stands_still_on_request(stage, node, sprite):
    sprite.set_frozen_while_hidden()
    node.visible = False
    stage.advance(0.25)
    assert node.image == "idle0"
    node.visible = True
    stage.advance(0.15)
    assert node.image == "idle1"
