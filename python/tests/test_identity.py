"""An object stands for one thing for ever, and every ending is heard."""

import random
from contextlib import suppress

import pytest

import tweenlet as tl


def ramp(goal, name="ramp"):
    return tl.TimedClip(name, [tl.Track.from_arrays("x", [0, 1], [0, goal])])


# How to make a thing with a mark, read the mark, and remove it.
KINDS = [
    (lambda stage, mark: stage.channel(mark), lambda it: it.value, lambda it: it.remove()),
    (lambda stage, mark: stage.vector([mark]), lambda it: it[0]._animator.values(it)[0], lambda it: it.remove()),
    (lambda stage, mark: setattr(it := stage.clock(), "cap", mark) or it, lambda it: it.cap, lambda it: it.remove()),
    (lambda stage, mark: stage.node(x=mark), lambda it: it.x, lambda it: it.remove()),
    (lambda stage, mark: stage.gauge(0, 999, value=mark), lambda it: it.value, lambda it: it.remove()),
    (lambda stage, mark: stage.play(tl.wait(mark)), lambda it: it.duration, lambda it: it.cancel()),
]


@pytest.mark.parametrize("seed", range(20))
def test_an_object_is_alive_if_its_thing_is_in_the_state_and_never_stands_for_another(seed):
    dice, stage = random.Random(seed), tl.Stage()
    things, alive, saves = {}, set(), []
    for mark in range(1, 80):
        roll = dice.random()
        if roll < 0.45:
            make, read, remove = dice.choice(KINDS)
            things[mark] = make(stage, mark), read, remove
            alive.add(mark)
        elif roll < 0.65 and things:
            it, _, remove = things[chosen := dice.choice(list(things))]
            with suppress(tl.Error):
                remove(it)
            alive.discard(chosen)
        elif roll < 0.8 or not saves:
            saves.append((stage.snapshot(), set(alive)))
        else:
            snapshot, then = dice.choice(saves)
            stage.restore(snapshot)
            alive = set(then)
        found = {}
        for own, (it, read, _) in things.items():
            with suppress(tl.Error):
                found[own] = read(it)
        assert found == {own: own for own in alive}


def test_a_recipe_does_not_move_the_channel_that_took_the_place_of_its_own():
    anim = tl.Animator()
    saved = anim.snapshot()
    recipe = tl.sequence(tl.to({anim.channel(): 1}))
    anim.restore(saved)
    anim.channel()
    with pytest.raises(tl.Error, match="made after a snapshot"):
        anim.play(recipe)


def test_what_is_first_looked_up_after_a_snapshot_is_alive_after_its_restore():
    stage = tl.Stage()
    scene, bar = stage.scene(), stage.gauge(0, 100, value=100, trail=1)
    bar.value = 0
    saved = stage.snapshot()
    root, clock = scene.root, scene.root.clock
    scene.remove()
    stage.restore(saved)
    assert (root, clock, root.removed, clock.speed) == (scene.root, scene.root.clock, False, 1)


def test_a_clock_does_not_come_back_when_its_handle_does():
    anim = tl.Animator()
    (old := anim.clock()).remove()
    for _ in range(65_535):
        anim._engine.control_clock(anim._engine.add_clock(False), "remove")
    new = anim.clock()
    assert new._number == old._number
    with pytest.raises(tl.Error, match="removed"):
        old.pause()


@pytest.mark.parametrize("reuses", [127, 255])
def test_no_part_adopts_the_channel_of_a_stranger(reuses):
    stage = tl.Stage()
    node, sprite = stage.node(), stage.sprite(tl.TimedClip.from_frames("a", ["1"], 1), channel=(own := stage.channel()))
    for lost in (node.channel("x"), own):
        lost.remove()
        for _ in range(reuses):
            stage.channel().remove()
        stranger = stage.channel(999.0)
        with suppress(tl.Error):
            sprite.request("a") if lost is own else node.remove()
        assert stranger.value == 999


def test_names_with_one_crc_are_told_apart():
    stage, names = tl.Stage(), ["plumless", "buckeroo"]
    root = stage.node()
    nodes = [stage.node(name, home=root) for name in names]
    assert [root.find(name) for name in names] == nodes
    run = root.play(tl.TimedClip("c", [tl.Track(name, [tl.Key(0, n)]) for n, name in enumerate(names)]))
    assert [run[name].value for name in names] == [0, 1]

    for name, value in zip(names, (False, True), strict=True):
        stage.set_flag(name, stage.channel(value))
    keys = [tl.PhysicsKey(0, 0, action=tl.Action("this.gotoLabelIf", ["far", names[0]])), tl.PhysicsKey(99, 0)]
    run = stage.play(tl.PhysicsClip("c", [tl.Track("x", keys)], labels={"far": 50}))
    stage.advance(5 / 60)
    assert run.track_time("x") == 5


def test_clips_make_way_once_nothing_uses_them_and_come_back_with_a_snapshot():
    stage = tl.Stage()
    x, kept, states = stage.channel(), stage.channel(), stage.machine()
    states.define("later", ramp(-8), channels={"x": kept})
    stage.play(ramp(-4), channels={"x": x})
    saved = stage.snapshot()
    for goal in range(600):
        stage.play(ramp(goal), channels={"x": x})
        stage.advance(0.5)
    states.apply("later")
    stage.advance(0.5)
    assert (x.value, kept.value) == (599, -4)
    stage.restore(saved)
    stage.advance(0.5)
    assert x.value == -2


@pytest.mark.parametrize("events", [0, 1, 1024])
def test_one_long_step_gives_every_event_that_short_ones_do(events):
    def heard(steps):
        anim = tl.Animator(events=events)
        for nth in range(30):
            anim.play(tl.sequence(tl.wait(0.01), tl.cue(nth)), repeat=70 + nth)
        return [
            (each.kind, each.playback and each.playback.id) for _ in range(steps) for each in anim.advance(2 / steps)
        ]

    assert heard(1) == heard(20)
    assert [kind for kind, _ in heard(1)].count("completed") == 30


def test_a_rule_is_not_for_another_state_with_its_crc():
    stage = tl.Stage()
    states = stage.machine()
    states.set_rule("buckeroo", "*", "block")
    with pytest.raises(tl.Error, match="'plumless' and 'buckeroo'"):
        states.define("plumless", tl.wait(1))
