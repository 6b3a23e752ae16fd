"""Each rule of `check`, on a clip that breaks it and on its nearest sound twin."""

import json
import math
import random

import pytest
from support import movie, write

import tweenlet as tl
from tweenlet import Action, Key
from tweenlet import PhysicsKey as P
from tweenlet._cli import main

STOP = Action("this.stop")


def physics(*tracks, **options):
    return tl.PhysicsClip("clip", [tl.Track("xyz"[index], keys) for index, keys in enumerate(tracks)], **options)


def timed(name, values, *, kind=None, ease="linear"):
    return tl.TimedClip("clip", [tl.Track(name, [Key(*pair, ease=ease) for pair in enumerate(values)], kind=kind)])


def found(clip, **options):
    return [(finding.rule, finding.track, finding.time) for finding in tl.check(clip, **options)]


def test_a_loop_hides_keys_until_a_label_leads_to_them():
    keys = [P(0, 0), P(10, 5, jump=0), P(20, 1), P(30, 2)]
    assert found(physics(keys)) == [("unreachable", "x", 20)]
    assert "the 2 keys from here to 30" in tl.check(physics(keys))[0].message
    assert found(physics(keys, labels={"on": 20})) == []


def test_a_stop_hides_the_keys_of_every_track():
    stopper, other = [P(0, 0), P(10, 5, action=STOP)], [P(0, 0), P(15, 1), P(20, 2)]
    # The key at 15 is already pulling when the clip stops.
    assert found(physics(stopper, other)) == [("after-stop", "y", 20)]
    assert found(physics(stopper, other, labels={"on": 11})) == []
    assert found(physics(stopper, other, [P(0, 0), P(10, 0, action=Action("this.play"))])) == []


def test_only_a_certain_goto_hides_keys():
    def clip(name, *arguments):
        return physics([P(0, 0), P(10, 5, action=Action(name, arguments)), P(20, 1)], labels={"top": 0})

    assert found(clip("this.gotoLabel", "top")) == found(clip("this.remove")) == [("unreachable", "x", 20)]
    assert found(clip("this.gotoLabelIf", "top", "flag")) == found(clip("this.gotoRandomLabel", "top", "")) == []


@pytest.mark.parametrize("seed", range(60))
def test_the_keys_called_reachable_are_those_whose_actions_the_core_fires(seed):
    dice = random.Random(seed)
    labels = {f"label{index}": dice.randrange(40) for index in range(dice.randrange(3))}

    def key(name, time):
        control = dice.choice([STOP, *(Action("this.gotoLabel", [label]) for label in labels)])
        action = control if dice.random() < 0.1 else Action("arrived", [name, time])
        return P(time, 0, action=action, jump=dice.randrange(-3, 45) if dice.random() < 0.2 else None)

    clip = physics(
        *([key(name, at) for at in (0, *sorted(dice.sample(range(1, 40), 5)))] for name in "xy"), labels=labels
    )

    def fired(resume):
        heard = set()
        for label in (None, *labels):
            anim = tl.Animator()
            run = anim.play(clip)
            if label:
                run.goto(label)
            for _ in range(200):
                heard |= {event.arguments for event in anim.advance(1 / 60) if event.name == "arrived"}
                if resume:
                    run.resume()
                elif run.state == "paused":
                    break
        return heard

    alone, resumed = fired(resume=False), fired(resume=True)
    reach = tl._model.routes.reach(clip)
    for track in clip.tracks:
        for each, state in list(zip(track.keys, reach[track.name], strict=True))[1:]:
            if each.action.name == "arrived":
                place = each.action.arguments
                assert state == ("reached" if place in alone else "after_stop" if place in resumed else "never")


def bounce(**how):
    return physics([P(0, 0), P(60, 50, mode="bounce_bottom", **{"gravity": 1, "rebound": -0.5} | how)])


def test_stuck_tracks():
    assert found(bounce()) == []
    assert found(bounce(rebound=0.4)) == found(bounce(gravity=0)) == [("stuck", "x", 60)]
    assert ("stuck", "x", 5) in found(physics([P(0, 0), P(5, 1, jump=10), P(10, 2, mode="linear")]))
    blink = [P(0, False), P(5, True), P(10, False, jump=0)]
    assert found(physics(blink, labels={"late": 11})) == [("stuck", "x", 10)]
    again = P(5, 1, action=Action("this.gotoLabel", ["here"]))
    assert found(physics([P(0, 0), again], labels={"here": 5})) == [("stuck", "x", 5)]


@pytest.mark.parametrize("has_second_reset", [False, True])
def test_a_track_that_resets_its_clip_sticks_unless_another_does_too(has_second_reset):
    reset = Action("this.resetTimeline")
    other = [P(0, 0), P(5, 0, action=reset if has_second_reset else None)]
    clip = physics([P(0, 0), P(3, 6, mode="linear", action=reset)], other)
    anim = tl.Animator()
    x, seen = anim.play(clip).channels["x"], []
    for _ in range(40):
        anim.advance(1 / 60)
        seen.append(x.value)
    assert any(seen[20:]) == has_second_reset
    assert found(clip) == ([] if has_second_reset else [("stuck", "x", 3)])


def test_the_quirks_of_random_shifts():
    def shifted(first=None, middle=None, last=None):
        return found(physics([P(0, 0, shift=first), P(10, 1, shift=middle), P(20, 2, shift=last)]))

    assert shifted(middle=9) == shifted(middle=-50) == []
    assert (shifted(middle=10), shifted(first=1)) == ([("stuck", "x", 10)], [("stuck", "x", 0)])
    assert (shifted(first=-5), shifted(last=-5)) == ([("random-shift", "x", 0)], [("random-shift", "x", 20)])


def test_runaways():
    def feedback(**loop):
        keys = [P(0, 0), P(2, 10, mode="linear"), P(30, 0, **loop)]
        return physics(keys, smoothing="Inert", labels={"again": 1})

    assert found(feedback()) == []
    assert found(feedback(jump=0)) == [("runaway", "x", 30)]
    assert found(feedback(action=Action("this.gotoLabel", ["again"]))) == [("runaway", "x", 30)]
    assert found(bounce(rebound=-1.5)) == [("runaway", "x", 60)]


def test_unknown_labels():
    def caller(name, *arguments):
        return physics([P(0, 0, action=Action(name, arguments))], labels={"own": 5})

    for clip in (
        caller("this.gotoLabel", "typo"),
        caller("this.gotoRandomLabel", "own", "typo"),
        caller("this.gotoLabel"),
    ):
        assert found(clip) == [("unknown-label", "x", 0)]
    parent, child = caller("this.gotoLabelRecursive", "hide"), tl.PhysicsClip("child", [], labels={"hide": 0})
    assert (found(parent), found(tl.Bank([parent, child]))) == ([("unknown-label", "x", 0)], [])


def test_seams_of_timed_clips():
    assert found(timed("x", [0, 100, 1])) == found(timed("x", [0, 100, 50]), loop=True) == [("loop-seam", "x", 2)]
    assert found(timed("x", [0, 100, 50])) == found(timed("x", [0, 100, 0]), loop=True) == []
    assert (
        found(timed("rotation", [0, 180, 360]), loop=True)
        == found(timed("arm.angle", [0, 3, math.tau]), loop=True)
        == []
    )
    half = math.sqrt(0.5)
    spin = [(0, 0, 0, 1), (0, 0, half, half), (0, 0, 1, 0), (0, 0, half, -half), (0, 0, 0, -1)]
    assert found(timed("turn", spin, kind="rotation"), loop=True) == []


def test_seams_of_physics_loops():
    def spin(jump, **first):
        return physics([P(0, 0, **first), P(60, 6, mode="linear", jump=jump)])

    assert found(spin(-1, mode="discrete")) == []
    assert "later laps start from 6 and not 0; jump a step further" in tl.check(spin(0))[0].message
    assert "make it discrete" in tl.check(spin(-1))[0].message
    steps = physics([P(0, 0, action=Action("Sound.play")), P(30, 0, jump=0)])
    assert "later laps lack its Sound.play" in tl.check(steps)[0].message


def test_rotation_flips():
    flip = [("rotation-flip", "turn", 0)]
    assert found(timed("turn", [(0, 0, 0, 1), (1, 0, 0, 0)], kind="rotation")) == flip
    opposite = [(0, 0, 0, 1), (0, 0, -0.6, -0.8)]
    assert found(timed("turn", opposite, kind="rotation")) == []
    assert flip[0] in found(timed("turn", opposite, kind="rotation", ease=tl.Hermite([0] * 4, [0] * 4)))
    assert found(timed("heading", [150, 175, -175, -150])) == [("rotation-flip", "heading", 1)]
    assert found(timed("heading", [150, 175, 185])) == found(timed("x", [150, 175, -175, -150])) == []


def test_the_range_of_q16():
    assert found(timed("x", [0, 1, 40000, 2000])) == [("q16-range", "x", 2)]
    assert found(timed("x", [0, 40000]), scalar="f32") == found(timed("x", [0, 32000])) == []
    for overshooting in (
        timed("x", [0, 32000], ease="out_back"),
        physics([P(0, 0), P(60, 32000)], smoothing="Bouncy 3s"),
    ):
        assert [rule for rule, *_ in found(overshooting)] == ["q16-range"]


def test_the_precision_of_q16():
    for tiny in (timed("x", [0, 1e-4]), physics([P(0, 0), P(60, 1e-4, mode="linear")])):
        assert [rule for rule, *_ in found(tiny)] == ["q16-precision"]
        assert found(tiny, tolerance=1e-3) == found(tiny, ignore=["q16-precision"]) == []
    assert found(timed("x", [1, 1 + 1e-7])) == found(timed("x", [0, 1])) == []


def test_bad_options():
    with pytest.raises(tl.Error, match="no rule 'seam'; there are: unreachable"):
        tl.check(timed("x", [0]), ignore=["seam"])
    with pytest.raises(tl.Error, match="0 or more, got nan"):
        tl.check(timed("x", [0]), tolerance=math.nan)


def test_the_command_reports_every_file_and_sets_its_status(tmp_path, capsys):
    good = str(write(tmp_path / "good.p.json", movie()))
    bad = str(
        write(tmp_path / "bad.p.json", movie({"x": [{"t": 0, "v": 0}, {"t": 5, "v": 1, "j": 0}, {"t": 9, "v": 2}]}))
    )
    assert main(["check", good]) == main(["check", bad, "--ignore", "unreachable"]) == 0
    assert capsys.readouterr().out == "0 findings in 1 clip\n" * 2
    assert main(["check", bad, good]) == 1
    line, summary = capsys.readouterr().out.splitlines()
    assert line.startswith(f"{bad}: clip 'bad': track 'x': at 9: this key is never reached")
    assert summary == "1 finding in 2 clips"

    assert main(["check", "--json", str(tmp_path / "absent.json"), bad]) == 1
    absent, faulty = json.loads(capsys.readouterr().out)["files"]
    assert "absent.json" in absent["error"]
    assert [(each["rule"], each["clip"], each["time"]) for each in faulty["findings"]] == [("unreachable", "bad", 9)]
