"""Compact clips."""

import numpy as np
import pytest
from skeletons import ARM, RIG_SAMPLES, bend, figure_bank, needs_rig_samples, turn, turning
from support import near

import tweenlet as tl

CHAIN = tl.Rig(
    "chain", [tl.Joint(f"j{n}", parent=f"j{n - 1}" if n else None, translation=(5, 0, 0)) for n in range(12)]
)


def worst_error(rig, source, result, scalar, times):
    """Of any joint's place as two poses show it, as a share of the rig's size; and the joint and time of that."""
    places = []
    for clip, own in ((source, "f32"), (result, scalar)):
        anim = tl.Animator(scalar=own)
        pose = anim.pose(rig)
        size = np.linalg.norm(np.ptp(pose.world_matrices()[:, :3, 3], axis=0))
        run = anim.play(clip, pose=pose, paused=True)
        places.append(np.array([run.seek(time) or pose.world_matrices()[:, :3, 3] for time in times]))
    gaps = np.linalg.norm(places[0] - places[1], axis=2) / size
    time, joint = np.unravel_index(gaps.argmax(), gaps.shape)
    return gaps.max(), rig.joints[joint], times[time]


@pytest.mark.parametrize("tolerance", [0.01, 0.001])
def test_the_error_is_bounded_at_the_end_of_a_chain_and_reported(scalar, tolerance):
    times, random = np.linspace(0, 2, 121), np.random.default_rng(1)
    tracks = [turning(joint, 2, 15 * np.sin(times * random.uniform(1, 9))) for joint in CHAIN.joints]
    bank = tl.Bank([tl.TimedClip("whip", tracks)], rigs=[CHAIN])
    small, report = tl.compact(bank, tolerance, scalar=scalar)
    error, joint, time = worst_error(
        CHAIN, bank.clips[0], small.clips[0], scalar, [*np.linspace(0, 2, 481), report.worst.time]
    )
    assert tolerance / 2 < error <= tolerance
    assert (report.worst.error, report.worst.joint, report.worst.time) == (
        near(error, tolerance / 20),
        joint,
        near(time, 0.02),
    )
    assert report.bytes_after == len(small.to_bytes(scalar=scalar)) < report.bytes_before / 4


@pytest.mark.parametrize(
    "track",
    [
        turning("shoulder", 1, [0, 170, 340, 510]),
        turning("shoulder", 1, [0, 30, -20, 10], "hold"),
        turning("shoulder", 1, [0, 60], "out_bounce"),
        turning("shoulder", 1, [0, 60], "steps(3)"),
        tl.Track.from_arrays("shoulder.translation", [0.2, 0.5, 0.5, 1], [(0, 0, 0), (1, 0, 0), (-9, 2, 0), (0, 0, 0)]),
        tl.Track("elbow.scale", [tl.Key(0, (1, 1, 1), ease=tl.Hermite((9, 0, 0), (9, 0, 0))), tl.Key(1, (0, 0, 0))]),
    ],
)
def test_wide_turns_holds_curves_and_jumps_keep_their_shape(track):
    bank = tl.Bank([tl.TimedClip("c", [track])], rigs=[ARM])
    small, _ = tl.compact(bank)
    assert small.clips[0].tracks[0].rig == ARM
    times = [*np.linspace(0, 1, 397), *(edge + tick / 72_000 for edge in (1 / 3, 1 / 2, 2 / 3) for tick in (-1, 0))]
    assert worst_error(ARM, bank.clips[0], small.clips[0], "f32", times)[0] <= 0.001


def test_a_joint_with_nothing_below_it_still_turns_as_it_did():
    small, _ = tl.compact(
        tl.Bank([tl.TimedClip("c", [turning("wrist", 1, 40 * np.sin(np.arange(61) / 9))])], rigs=[ARM])
    )
    _, _, z, w = small.clips[0].tracks[0].sample(np.arange(61) / 60).T
    assert np.degrees(2 * np.arctan2(z, w)) == near(40 * np.sin(np.arange(61) / 9), 0.2)


def test_a_track_at_rest_costs_nothing_and_any_other_constant_one_key():
    at_rest = [tl.Track.from_arrays("elbow.translation", [0, 3], [(2, 0, 0)] * 2), turning("wrist", 1, [360, 360])]
    clip = tl.TimedClip("c", [*at_rest, tl.Track("wrist.weights", [tl.Key(0, (0.5,))]), turning("strap", 1, [20] * 9)])
    (small,) = tl.compact(tl.Bank([clip], rigs=[ARM]))[0].clips
    assert ([(track.name, len(track.keys)) for track in small.tracks], small.duration) == ([("strap.rotation", 1)], 3)

    taller = tl.Rig("taller", [tl.Joint("elbow", translation=(3, 0, 0))])
    (small,) = tl.compact(tl.Bank([clip], rigs=[ARM, taller]))[0].clips
    assert [track.name for track in small.tracks] == ["elbow.translation", "strap.rotation"]


def test_other_tracks_and_cues_stay_and_the_tools_still_see_every_track():
    bank = figure_bank()
    small, _ = tl.compact(bank)
    reach = small.clip("reach")
    assert (reach.tracks[:2], small.clip("bend").cues) == (bank.clip("reach").tracks[1:3], (("half", 0.5),))
    assert reach.sample(1) == {
        "wrist.weights": (0.5,),
        "lit": True,
        "shoulder.translation": near((2, 0, 0)),
        "strap.rotation": near(turn(20)),
    }
    assert reach.to_csv(fps=1).splitlines()[2].startswith("1,1.000000,0.5,true,2,0,0")
    assert tl.check(small) == tl.check(bank)
    assert tl.reduce(small, 0.5)[0].clip("bend") == small.clip("bend")
    assert tl.Bank([reach]).rigs == (ARM,)


def test_what_cannot_be_compact_is_refused_by_name():
    track = tl.compact(figure_bank())[0].clip("bend").tracks[0]
    eased = [key.replace(ease="in_quad") for key in track.keys]
    for message, call in {
        "it has no rig": lambda: tl.compact(tl.Bank([bend()])),
        "no clip moves a rig": lambda: tl.compact(tl.Bank([bend()], rigs=[CHAIN])),
        "above 0, got 0": lambda: tl.compact(figure_bank(), 0),
        "too fine for compact tracks in q16": lambda: tl.compact(figure_bank(), 1e-7, scalar="q16"),
        "both a rig and fraction_bits": lambda: track.replace(rig=None),
        "all linear or all holds": tl.TimedClip("c", [track.replace(keys=eased)]).bank.to_bytes,
        "of a joint of its rig": tl.TimedClip("c", [track.replace(name="toe.rotation")]).bank.to_bytes,
        'track "elbow.rotation": a compact track may have 24': tl.TimedClip(
            "c", [track.replace(fraction_bits=25)]
        ).bank.to_bytes,
    }.items():
        with pytest.raises(tl.Error, match=message):
            call()


@needs_rig_samples
def test_the_fox_and_its_rig_fit_in_12_kilobytes():
    assert tl.compact(tl.load(RIG_SAMPLES / "Fox.glb"))[1].bytes_after < 12_000


def test_a_compact_rotation_takes_the_shorter_arc_whatever_its_keys_signs(anim):
    keys = [tl.Key(0, turn(0)), tl.Key(1, tuple(-each for each in turn(90)))]
    track = tl.Track("elbow.rotation", keys, kind="rotation", rig=ARM, fraction_bits=14)
    pose = anim.pose(ARM)
    anim.play(tl.TimedClip("bend", [track]), pose=pose)
    anim.advance(0.5)
    assert pose.world_matrices()[2, :3, 3] == pytest.approx((2 + 0.5**0.5, 0.5**0.5, 0), abs=1e-3)


def test_a_compact_rotation_that_could_not_be_sampled_is_refused():
    bank = tl.compact(figure_bank())[0]
    with pytest.raises(tl.Error, match=r"'elbow.rotation': key 0: a rotation is a quaternion of length 1, got \(700,"):
        tl.edit.set_keys(bank, tl.edit.select(bank, "bend", 0), value=(700, 0, 0, 1))
