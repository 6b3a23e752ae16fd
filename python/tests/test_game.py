"""What a game asks of the runtime: nested clocks, drawing ahead, local offsets, handovers, colours and hot reload."""

import math
import pickle
from types import SimpleNamespace

import pytest

import tweenlet as tl
from tweenlet import Key, TimedClip, Track

pytestmark = pytest.mark.parametrize("scalar", ["f32", "q16"])


def near(value):
    return pytest.approx(value, abs=0.01)


def ramp(name="walk", seconds=1, **ends):
    tracks = [Track(track, [Key(0, 0), Key(seconds, end)]) for track, end in ends.items()]
    return TimedClip(name, tracks, labels={"half": seconds / 2})


def test_a_characters_clock_runs_inside_its_scenes(scalar):
    stage = tl.Stage(scalar=scalar)
    game = stage.scene()
    stage.show_scene(game, fader="none")
    own = stage.clock(parent=game.root.clock)
    hero = stage.node(home=(game, own))
    hero.play(tl.to({hero.channel("x"): 80}, 1))
    game.root.clock.speed, own.speed = 0.5, 0.25
    stage.advance(1)
    stage.show_modal(stage.scene())
    stage.advance(1)
    assert (hero.x, own.parent, own.suspended, own.paused) == (near(10), game.root.clock, True, False)
    with pytest.raises(tl.Error, match="must run inside"):
        stage.node(home=(game, stage.clock()))
    with pytest.raises(tl.Error, match="inside itself"):
        game.root.clock.parent = own


def test_a_node_plays_on_after_its_clock_has_been_removed(scalar):
    stage = tl.Stage(scalar=scalar)
    world = stage.scene().root.clock
    node = stage.node(home=stage.clock())
    node.clock.remove()
    node.play(ramp(x=8))
    stage.advance(0.5)
    assert node.x == near(4)
    with pytest.raises(tl.Error, match="clock of a scene"):
        world.remove()


def test_a_pose_follows_a_rig_that_gains_a_joint(scalar):
    slide = TimedClip("slide", [Track.from_arrays("hip.translation", [0, 1], [(0, 0, 0), (8, 0, 0)])])
    joints = [tl.Joint("hip"), tl.Joint("tail", parent="hip", translation=(1, 0, 0))]
    old, new = (tl.Bank([slide], rigs=[tl.Rig("imp", joints[:count])]) for count in (1, 2))
    anim = tl.Animator(scalar=scalar)
    pose = anim.pose(old.rigs[0])
    anim.play(old.clips[0], pose=pose)
    anim.advance(0.5)
    saved = anim.snapshot()
    anim.replace_bank(old, new)
    assert pose.world_matrices()[:, 0, 3] == near([4, 5])
    anim.restore(saved)
    assert pose.world_matrices()[:, 0, 3] == near([4])


@pytest.mark.parametrize(("loops", "expected"), [(True, ("playing", 2)), (False, ("completed", 8))])
def test_a_blend_loops_as_the_new_edition_of_its_first_clip_does(scalar, loops, expected):
    tracks = [Track.from_arrays("hip.translation", [0, 1], [(0, 0, 0), (8, 0, 0)])]
    old, new = (
        tl.Bank([TimedClip("a", tracks, loops=own), TimedClip("b", tracks)], rigs=[tl.Rig("imp", [tl.Joint("hip")])])
        for own in (not loops, loops)
    )
    anim = tl.Animator(scalar=scalar)
    pose = anim.pose(old.rigs[0])
    run = anim.play(tl.Blend(dict(enumerate(old.clips)), anim.channel(0.75)), pose=pose)
    anim.advance(0.5)
    anim.replace_bank(old, new)
    anim.advance(0.75)
    assert (run.state, round(pose.local_transforms()[0, 0], 2)) == expected


def test_drawing_ahead_and_offsets_change_nothing(scalar):
    stage = tl.Stage(scalar=scalar)
    node, gone = stage.node(size=10), stage.node()
    node.play(tl.to({node.channel("x"): 100}, 1))
    gone.remove()
    position = node.vector("position")
    before, offsets = stage.checksum(), {node: tl.Offset(position=(0, 30), scale=2), gone: tl.Offset()}
    assert position.value_ahead(0.25) == near((25, 0))
    assert stage.views(ahead=0.25, offsets=offsets)[0].bounds == near((25, 30, 45, 50))
    assert (stage.node_at(15, 45, offsets=offsets), stage.node_at(15, 45)) == (node, None)
    assert stage.take_changes(offsets=offsets)[0].after == (0, 30, 20, 50)
    assert stage.checksum() == before
    with pytest.raises(tl.Error, match="at most a second"):
        stage.views(ahead=2)


def test_a_goto_fades_and_a_clip_takes_over_a_phase(scalar):
    anim = tl.Animator(scalar=scalar)
    run = anim.play(ramp(x=100))
    run.goto("half", fade=0.2)
    anim.advance(0.1)
    assert run["x"].value == near(30)
    anim.play(ramp("run", 0.5, x=10), channels=run.channels, in_phase=True)
    anim.advance(0.1)
    assert run["x"].value == near(8)


def test_a_step_or_a_clip_holds_its_start(scalar):
    anim = tl.Animator(scalar=scalar)
    items = [anim.channel(1.0) for _ in range(3)]
    anim.play(tl.stagger(*(tl.from_({item: 0}, 0.1) for item in items[:2]), gap=0.1, hold_start=True))
    anim.play(ramp(x=1), channels={"x": items[2]}, delay=1, hold_start=True)
    anim.advance(0.05)
    assert [item.value for item in items] == near([0.5, 0, 0])


def test_colours_can_be_texts(scalar):
    stage = tl.Stage(scalar=scalar)
    color = stage.color("#ff0000")
    stage.play(tl.to({color: "Lime"}, 1))
    stage.advance(1)
    assert (color.value, stage.color("#0000ff80").value) == ((0, 1, 0), near((0, 0, 1, 128 / 255)))
    color.value = "rebeccapurple"
    assert (color.rgb888, stage.node(tint="#f80").tint) == ((0x66, 0x33, 0x99), (255, 136, 0))
    for text, cause in [("limey", "CSS name"), ("#12345", "hexadecimal"), ("transparent", "not opaque")]:
        with pytest.raises(tl.Error, match=cause):
            color.value = text


def test_playbacks_go_on_with_a_new_bank_and_a_restore_goes_back(scalar):
    old, new = tl.Bank([ramp(x=10, y=10), ramp("hop", y=1)]), tl.Bank([ramp(z=1, x=40)])
    stage = tl.Stage(scalar=scalar)
    node = stage.node()
    walk, hop, own = stage.play(old.clip("walk"), repeat=math.inf), stage.play(old.clip("hop")), node.play(old.clips[0])
    stage.advance(0.5)
    saved = stage.snapshot()
    stage.replace_bank(old, new)
    assert (walk.clip, list(walk.channels), walk["x"].value) == (new.clip("walk"), ["x"], near(20))
    assert (node.x, own["z"].value, hop.reason) == (near(20), near(0.5), "clip_removed")
    stage.restore(saved)
    assert (walk.clip, walk["y"].value, hop.state) == (old.clip("walk"), near(5), "playing")


def test_texts_stay_the_same_in_a_new_bank(scalar):
    def edition(strings):
        moods = [Track("mood", [Key(0, "calm"), Key(seconds, "cross")]) for seconds in (0.1, 1)]
        return tl.Bank([TimedClip(name, [track]) for name, track in zip("ab", moods, strict=True)], strings=strings)

    old, new = edition(["calm", "cross"]), edition(["glad", "cross", "sad", "calm"][::-1])
    anim = tl.Animator(scalar=scalar)
    ended, playing = (anim.play(clip)["mood"] for clip in old.clips)
    anim.advance(0.5)
    anim.replace_bank(old, new)
    assert (ended.value, playing.value) == ("cross", "calm")
    anim.advance(1)
    assert playing.value == "cross"


def test_a_bank_that_cannot_be_baked_changes_nothing(scalar):
    old = tl.Bank([ramp(x=10)])
    anim = tl.Animator(scalar=scalar)
    run, before = anim.play(old.clips[0]), anim.checksum()
    with pytest.raises(tl.Error):
        anim.replace_bank(old, tl.Bank([ramp(x=1e30)]))
    assert (anim.checksum(), run.clip) == (before, old.clips[0])


def pictures(name, *images):
    return TimedClip(name, [Track("image", [Key(time, image) for time, image in enumerate(images)])])


def test_a_rest_value_and_a_bound_attribute_keep_their_text(scalar):
    old = tl.Bank([pictures("hover", "lit", "lit"), pictures("other", "plain")])
    stage, shown = tl.Stage(scalar=scalar), SimpleNamespace(image="plain")
    node = stage.node()
    node.set_image("plain", old)
    machine = stage.machine(home=node)
    machine.define("hover", old.clip("hover"), held=True)
    node.channel("image").bind(shown, "image")
    machine.apply("hover")
    stage.advance(0.1)
    stage.replace_bank(old, tl.Bank([pictures("new", "a", "b"), *old.clips]))
    assert (node.image, shown.image, machine.active) == ("lit", "lit", ["hover"])
    machine.stop("hover")
    stage.advance(1)
    assert (node.image, shown.image) == ("plain", "plain")


def test_another_bank_with_the_same_strings_is_left_alone(scalar):
    old, other = (tl.Bank([pictures(name, "on", "off")]) for name in "ab")
    anim = tl.Animator(scalar=scalar)
    _, image = (anim.play(bank.clips[0])["image"] for bank in (old, other))
    anim, image = pickle.loads(pickle.dumps((anim, image)))
    anim.replace_bank(old, tl.Bank([pictures("a", "x", "y")]))
    anim.advance(2)
    assert image.value == "off"


def test_a_held_state_whose_clip_has_gone_stops(scalar):
    old = tl.Bank([ramp("low", x=9), ramp("high", x=-9)])
    stage = tl.Stage(scalar=scalar)
    node = stage.node()
    machine = stage.machine(home=node)
    for clip in old.clips:
        machine.define(clip.name, clip, held=True)
        machine.apply(clip.name)
        stage.advance(1)
    stage.replace_bank(old, tl.Bank(old.clips[1:]))
    machine.stop("high")
    stage.advance(1)
    assert (node.x, machine.active) == (0, [])


def test_a_sprite_whose_folder_has_gone_says_so_and_the_bank_can_come_back(scalar):
    old, new = (tl.Bank([TimedClip.from_frames(f"{folder}/idle", ["a"], 0.1)]) for folder in ("hero", "imp"))
    stage = tl.Stage(scalar=scalar)
    sprite = stage.sprite(old.clips[0], home=stage.node())
    stage.replace_bank(old, new)
    with pytest.raises(tl.Error, match="has no clip"):
        sprite.request("idle")
    stage.replace_bank(new, old)


def test_a_rule_is_asked_at_the_main_loops_present_time(scalar):
    stage, now = tl.Stage(scalar=scalar), SimpleNamespace(millis=0)
    tl.MainLoop(stage, lambda: now.millis).frame()
    x, machine = stage.channel(), stage.machine()
    machine.define("rise", tl.to({x: 100}, 1))
    machine.define("fall", tl.to({x: 0}, 1))
    machine.set_rule("rise", "fall", lambda *_: "replace" if x.value > 50 else "block")
    machine.apply("rise")
    now.millis = 900
    assert machine.apply("fall") == 1
