"""Editing clips. What a trim or a retime must keep is judged by playing the clip before and after."""

import numpy as np
import pytest
from support import near

import tweenlet as tl
from tweenlet import Action, Key, PhysicsKey, edit


@pytest.fixture
def slide():
    x = tl.Track.from_arrays("x", [0, 1, 2, 3], [0, 10, 20, 30])
    y = tl.Track.from_arrays("y", [0, 2], [5, 7])
    return tl.TimedClip("slide", [x, y], labels={"half": 1, "end": 3}, cues=[("hit", 2)])


@pytest.fixture
def hop():
    y = [
        PhysicsKey(0, 0),
        PhysicsKey(10, 50, speed=3),
        PhysicsKey(30, 20, mode="linear", jump=10),
        PhysicsKey(40, -20, action=Action("this.gotoLabelIf", ["idle", "tired"])),
    ]
    tired = [PhysicsKey(0, False)]
    return tl.PhysicsClip("hop", [tl.Track("y", y), tl.Track("tired", tired)], labels={"idle": 10, "land": 40})


def keys(clip, track):
    return [(key.time, key.value) for key in clip.track(track).keys]


def played(clip, steps, label=None):
    anim = tl.Animator()
    run = anim.play(clip)
    if label:
        run.goto(label)
    return np.array([(anim.advance(1 / 60), run[clip.tracks[0].name].value)[1] for _ in range(steps)])


def test_tracks_come_from_arrays():
    track = tl.Track.from_arrays("at", np.arange(2), np.array([[0, 0], [8, 4]]), ease="in_quad")
    assert track.sample([0.5]).tolist() == [[2, 1]]
    assert tl.Track.from_arrays("face", [0, 1], ["a", "b"]).sample([0.9, 1]).tolist() == ["a", "b"]
    with pytest.raises(tl.Error, match=r"shape \(2,\) do not suit values of shape \(3,\)"):
        tl.Track.from_arrays("x", [0, 1], [1, 2, 3])


def test_a_key_dropped_on_another_replaces_it_and_the_old_clip_stays(slide):
    added = edit.add_keys(slide, "x", [Key(4, 40), Key(0.1 + 0.2 + 0.7 + 1e-9, 99), Key(0.5, 1)])
    assert [value for _, value in keys(added, "x")] == [0, 1, 99, 20, 30, 40]
    assert keys(edit.move(slide, 1, by=1, tracks="x"), "x") == [(0, 0), (2, 10), (3, 30)]
    assert (added.duration, slide.duration, keys(slide, "x")[1]) == (4, 3, (1, 10))


def test_adding_makes_tracks_labels_and_cues(slide):
    clip = edit.add_keys(slide, "tint", Key(0, (1, 0, 0)), kind="color")
    clip = edit.add_cue(edit.add_label(edit.add_label(clip, "new", 2), "half", 1.5), "step", 1)
    assert clip.track("tint").kind == "color"
    assert (clip.labels, clip.cues) == ({"half": 1.5, "end": 3, "new": 2}, (("step", 1), ("hit", 2)))


def test_a_range_takes_keys_labels_and_cues_unless_some_are_named(slide):
    moved = edit.move(slide, (1, 2), by=0.5)
    assert [time for time, _ in keys(moved, "x")] == [0, 1.5, 2.5, 3]
    assert (keys(moved, "y"), moved.labels, moved.cues) == (
        [(0, 5), (2.5, 7)],
        {"half": 1.5, "end": 3},
        (("hit", 2.5),),
    )
    only_label = edit.move(slide, labels="half", by=1)
    assert (only_label.tracks, only_label.labels["half"], only_label.cues) == (slide.tracks, 2, slide.cues)


def test_two_keys_that_make_a_leap_move_together():
    clip = tl.TimedClip("leap", [tl.Track.from_arrays("x", [0, 1, 1, 2], [0, 1, 5, 6])])
    assert keys(edit.move(clip, 1, by=1), "x") == [(0, 0), (2, 1), (2, 5)]


def test_deleting(slide):
    cut = edit.delete(slide, (2, 3))
    assert (keys(cut, "x"), keys(cut, "y"), cut.labels, cut.cues) == ([(0, 0), (1, 10)], [(0, 5)], {"half": 1}, ())
    assert (cut.duration, edit.delete(slide.replace(duration=5), (2, 3)).duration) == (1, 5)
    assert [track.name for track in edit.delete(slide, (0, 2)).tracks] == ["x"]


def test_a_physics_tracks_first_key_stays_put(hop):
    assert [time for time, _ in keys(edit.move(hop, by=5), "y")] == [0, 15, 35, 45]
    assert keys(edit.delete(hop, (0, 30)), "y") == [(0, 0), (40, -20)]
    assert keys(edit.move(hop, 10, by=-10, tracks="y"), "y")[:2] == [(0, 50), (30, 20)]
    assert [track.name for track in edit.delete(hop, tracks="y").tracks] == ["tired"]


def test_a_jump_follows_its_target(hop):
    assert edit.move(hop, (10, 30), by=5).track("y").keys[2].jump == 15
    assert edit.move(hop, 30, by=5).track("y").keys[2].jump == 10


def test_pasting_between_clips_and_tracks(slide):
    piece = edit.rename(edit.copy(slide, (1, 2), tracks="x", cues="hit"), tracks={"x": "z"})
    other = edit.paste(tl.TimedClip("other", [tl.Track("z", [Key(5, 0), Key(9, 1)])]), piece, at=5)
    assert (keys(other, "z"), other.cues) == ([(5, 10), (6, 20), (9, 1)], (("hit", 6),))


def test_a_pasted_sprite_frame_keeps_its_time():
    walk = tl.TimedClip.from_frames("walk", ["a", "b"], 0.25)
    longer = edit.paste(walk, edit.copy(walk, (0.25, 0.5)), at=walk.duration)
    assert (keys(longer, "image"), longer.duration, longer.loops) == ([(0, "a"), (0.25, "b"), (0.5, "b")], 0.75, True)


def test_a_pasted_loop_keeps_its_length_and_its_own_labels(hop):
    twice = edit.paste(hop, edit.copy(hop, (10, 40)), at=100)
    loop, goto = twice.track("y").keys[-2:]
    assert twice.labels == {"idle": 10, "land": 40, "idle#2": 100, "land#2": 130}
    assert (loop.time, loop.jump, goto.action.arguments[0]) == (120, 100, "idle#2")
    assert played(twice, 100, "idle#2").tolist() == played(twice, 100, "idle").tolist()


def test_renaming_reaches_gotos_and_conditions(hop, slide):
    clip = edit.rename(hop, "skip", tracks={"tired": "spent"}, labels={"idle": "land", "land": "idle"})
    assert (clip.name, clip.labels) == ("skip", {"land": 10, "idle": 40})
    assert clip.track("y").keys[-1].action.arguments == ("land", "spent")
    assert edit.rename(slide, cues={"hit": "bang"}).cues == (("bang", 2),)


EASES = [
    "linear",
    "hold",
    "out_elastic",
    "in_out_circ",
    "steps(4)",
    "cubic-bezier(.2, 1.5, .8, -.5)",
    tl.Hermite([300], [-100]),
    tl.Bezier([(0.1, 150, 0.6, -40)]),
]


@pytest.mark.parametrize("ease", EASES, ids=str)
@pytest.mark.parametrize(("start", "end"), [(0.3, 1.7), (0.2, 0.9), (1, 2), (0, 1), (2.5, 3)])
def test_a_trimmed_clip_moves_as_the_whole_did(ease, start, end):
    track = tl.Track("x", [Key(0, 0, ease=ease), Key(1, 100), Key(1, 60, ease=ease), Key(2, -50)])
    trimmed = edit.trim(tl.TimedClip("clip", [track], duration=3), start, end)
    times = np.arange(0, round((end - start) * 72000) + 1, 12) / 72000
    assert trimmed.duration == near(end - start, 1e-9)
    assert np.abs(trimmed.tracks[0].sample(times) - track.sample(times + start)).max() < 0.025
    assert len(trimmed.tracks[0].keys) < 70


def test_trimming_takes_every_kind_of_track_and_mark(slide):
    turn = tl.Track("turn", [Key(0, (0, 0, 0, 1), ease="in_cubic"), Key(3, (0, 0.8, 0, 0.6))], kind="rotation")
    face = tl.Track.from_arrays("face", [0, 2], ["a", "b"])
    clip = slide.replace(tracks=[*slide.tracks, turn, face])
    trimmed = edit.trim(clip, 0.5, 2.5)
    assert (trimmed.labels, trimmed.cues) == ({"half": 0.5}, (("hit", 1.5),))
    for time in np.linspace(0, 2, 17):
        for name, value in clip.sample(time + 0.5).items():
            assert trimmed.sample(time)[name] == (value if name == "face" else near(value, 1e-4))


@pytest.mark.parametrize("mode", ["smooth", "linear", "discrete", "bounce_bottom"])
@pytest.mark.parametrize(("start", "end"), [(7, 50), (20, 60), (0, 33), (23, 28), (65, 90)])
def test_a_trimmed_physics_clip_moves_as_the_whole_did(mode, start, end):
    how = {"mode": mode} | ({"gravity": 0.3, "rebound": -0.6} if mode == "bounce_bottom" else {})
    track = tl.Track("y", [PhysicsKey(0, 0), PhysicsKey(20, 40, **how), PhysicsKey(60, 100, **how)])
    clip = tl.PhysicsClip("clip", [track], labels={"end": 90})
    assert played(edit.trim(clip, start, end), end - start) == near(played(clip, end)[start:])


def test_a_part_behind_a_loop_is_trimmed_as_its_label_enters_it():
    track = [PhysicsKey(0, 0), PhysicsKey(10, 0, jump=0), PhysicsKey(20, 40, mode="discrete")]
    clip = tl.PhysicsClip("clip", [tl.Track("y", [*track, PhysicsKey(40, 80, mode="linear")])], labels={"up": 20})
    assert keys(edit.trim(clip, 25, 35), "y") == [(0, 50), (10, 70)]


def test_trimming_keeps_a_loop_within_the_clip(hop):
    assert [key.jump for key in edit.trim(hop, 5).track("y").keys] == [None, None, 5, None]
    assert [key.jump for key in edit.trim(hop, 20).track("y").keys] == [None, -1, None]


def test_retiming_a_timed_clip(slide):
    slow = edit.retime(slide.replace(delay=1, duration=4), 2)
    assert (slow.sample(3), slow.labels, slow.cues) == (slide.sample(1.5), {"half": 2, "end": 6}, (("hit", 4),))
    assert (slow.delay, slow.duration) == (2, 8)


@pytest.mark.parametrize("smoothing", ["Alive 1s", "Smooth 1s", "Bouncy 3s"])
@pytest.mark.parametrize("how", [{}, {"mode": "bounce_bottom", "gravity": 0.1, "rebound": -0.5}])
def test_a_retimed_physics_clip_keeps_its_shape(smoothing, how):
    track = tl.Track("y", [PhysicsKey(0, 0, speed=-1), PhysicsKey(200, 100, **how)])
    clip = tl.PhysicsClip("clip", [track], smoothing=smoothing)
    # Within what the value moves in one step of the original.
    original = played(clip, 150)
    assert np.abs(played(edit.retime(clip, 3), 450)[::3] - original).max() < 1.5 * np.abs(np.diff(original)).max()


def test_retiming_does_not_round_a_jump_on_to_the_key_that_it_repeats():
    clip = tl.PhysicsClip("saw", [tl.Track("x", [PhysicsKey(0, 0), PhysicsKey(40, 9, jump=-1)])])
    assert edit.retime(clip, 0.25).tracks[0].keys[1] == PhysicsKey(10, 9, jump=-1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda slide, hop: edit.move(slide, 0.5, by=1), "nothing to select at 0.5"),
        (lambda slide, hop: edit.move(slide, (2, 1), by=1), "starts at 2, after its end"),
        (lambda slide, hop: edit.move(slide, by=-1), "got -1"),
        (lambda slide, hop: edit.move(slide, by=float("nan")), "must be finite"),
        (lambda slide, hop: edit.move(hop, 10, by=-11), "before the first key"),
        (lambda slide, hop: edit.move(hop, 10, by=0.5), "whole steps"),
        (lambda slide, hop: edit.delete(slide, tracks="z"), "no track 'z'; there are: 'x', 'y'"),
        (lambda slide, hop: edit.add_keys(slide, "x", Key(1, "text")), "does not suit a number track"),
        (lambda slide, hop: edit.add_keys(slide, "x", Key(1, 1, ease="wobbly")), "wobbly"),
        (lambda slide, hop: edit.add_keys(hop, "y", Key(1, 1)), "only PhysicsKeys"),
        (lambda slide, hop: edit.add_cue(hop, "hit", 1), "has no cues"),
        (lambda slide, hop: edit.paste(slide, hop), "PhysicsClip cannot be pasted into a TimedClip"),
        (lambda slide, hop: edit.rename(slide, labels={"half": "end"}), "2 labels named 'end'"),
        (lambda slide, hop: edit.rename(slide, tracks={"x": "y"}), "2 tracks named 'y'"),
        (lambda slide, hop: edit.retime(slide, 0), "above 0"),
        (lambda slide, hop: edit.retime(hop, 0.01), "keys at 0 and 10 would share a step"),
        (lambda slide, hop: edit.trim(slide, 4), "lasts from 0 to 3"),
    ],
)
def test_a_bad_edit_says_why(slide, hop, change, message):
    with pytest.raises(tl.Error, match=message):
        change(slide, hop)
