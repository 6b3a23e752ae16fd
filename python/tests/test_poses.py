"""Poses from Python. The core's tests have the arithmetic."""

import json
import math
import pickle

import numpy as np
import pytest
from skeletons import ARM, RIG_SAMPLES, bend, figure_bank, needs_rig_samples, turn
from support import near, refused

import tweenlet as tl


@pytest.fixture
def bank():
    return figure_bank()


def test_a_clip_plays_on_a_pose_of_another_bank(anim):
    pose = anim.pose(ARM)
    assert pose.world_matrices()[:, :3, 3].tolist() == [[0, 0, 0], [2, 0, 0], [3, 0, 0], [0, 1, 0]]
    run = anim.play(bend(), pose=pose)
    assert (pose.playback, run.clip.name, pose.rig) == (run, "bend", ARM)
    assert pose.local_transforms(ahead=0.5)[1, 3:7] == near(turn(45))
    assert [event.name for event in anim.advance(2) if event.kind == "cue"] == ["half"]
    assert pose.world_matrices()[2, :3, 3] == near([2, 1, 0])
    assert pose.local_transforms()[1] == near([2, 0, 0, *turn(90), 1, 1, 1])
    assert (pose.playback, run.state) == (None, "completed")


def test_a_blend_follows_its_parameter_and_gives_root_motion(anim, bank):
    pose, effort = anim.pose(bank.rigs[0], root_motion="shoulder"), anim.channel(0.5)
    anim.play(tl.Blend({1: bank.clip("reach"), 0: bank.clip("bend")}, effort), pose=pose, repeat=math.inf)
    anim.advance(2.25)
    assert pose.local_transforms()[:2, :7] == near(np.array([(0, 0, 0, *turn(0)), (2, 0, 0, *turn(22.5))]))
    assert pose.take_root_motion() == (near((3, 0, 0)), 0)
    assert pose.take_root_motion().translation == (0, 0, 0)


def test_a_layer_takes_its_mask_by_name(anim, bank):
    pose, weight = anim.pose(bank.rigs[0]), anim.channel(1.0)
    assert ARM.branch("elbow") == ("elbow", "wrist")
    anim.play(bank.clip("reach"), pose=pose.layer(mask={"shoulder": 0.25}))
    anim.play(bank.clip("reach"), pose=pose.layer(mask=ARM.branch("elbow"), weight=weight, additive=True))
    anim.play(tl.to({weight: 0.5}, 2))
    anim.advance(2)
    assert pose.local_transforms()[[0, 3], :7] == near(np.array([(1, 0, 0, *turn(0)), (0, 1, 0, *turn(0))]))
    assert pose.morph_weights() == near([1])


def test_states_cross_fade_on_a_pose(stage, bank):
    pose, machine = stage.pose(bank.rigs[0]), stage.machine()
    machine.define("bend", bank.clip("bend"), pose=pose)
    machine.define("reach", tl.Blend({0: bank.clip("reach")}, stage.channel()), pose=pose, fade=1)
    machine.apply("bend", "reach")
    stage.advance(1.5)
    assert pose.local_transforms()[:2, :7] == near(np.array([(0.5, 0, 0, *turn(0)), (2, 0, 0, *turn(45))]))


def test_a_restore_brings_back_a_pose_and_never_lets_a_later_one_stand_for_another(anim, bank):
    pose = anim.pose(bank.rigs[0])
    anim.play(bank.clip("bend"), pose=pose, fade=0.5)
    anim.advance(0.25)
    saved, before = anim.snapshot(), pose.local_transforms()
    later = anim.pose(bank.rigs[0])
    pose.remove()
    with refused(anim, "has been removed"):
        pose.world_matrices()
    anim.restore(saved)
    anim.pose(bank.rigs[0])
    assert (pose.local_transforms() == before).all()
    with refused(anim, "made after a snapshot"):
        later.remove()

    twin, twin_pose = pickle.loads(pickle.dumps((anim, pose)))
    for each in (anim, twin):
        each.advance(0.125)
    assert (twin_pose.world_matrices() == pose.world_matrices()).all()


def test_faulty_calls_say_why(anim, bank):
    pose, x = anim.pose(bank.rigs[0]), anim.channel()
    compact = tl.compact(bank)[0].clip("bend")
    for message, call in {
        "a blend plays on a pose": lambda: anim.play(tl.Blend({0: bend()}, x)),
        "only a clip or a blend": lambda: anim.play(tl.to({x: 1}, 1), pose=pose),
        "not on both": lambda: anim.play(bend(), pose=pose, channels={}),
        "only a timed clip": lambda: anim.play(tl.PhysicsClip("p", []), pose=pose),
        "another animator's": lambda: anim.play(bend(), pose=tl.Animator().pose(ARM)),
        "plays only on a pose": lambda: anim.play(compact),
        "must be of one bank": lambda: tl.Blend({0: bend(), 1: bank.clip("reach")}, x),
        "has no joint 'toe'": lambda: pose.layer(mask=["toe"]),
        "from 0 to 1": lambda: pose.layer(mask={"elbow": 2}),
        "has no root motion": pose.take_root_motion,
        "has no skin 1": lambda: pose.skinning_matrices(1),
    }.items():
        with refused(anim, message):
            call()
    with pytest.raises(TypeError, match=r"rig.branch\('elbow'\)"):
        pose.layer(mask="elbow")


@needs_rig_samples
def test_the_foxs_mixes_agree_with_those_worked_out_in_double_precision(scalar):
    bank, wanted = tl.load(RIG_SAMPLES / "Fox.glb"), json.loads((RIG_SAMPLES / "fox_mixes.json").read_text())
    order = [bank.rigs[0].joints.index(joint) for joint in wanted["joints"]]
    for mix in wanted["blend"] + wanted["additive"]:
        anim = tl.Animator(scalar=scalar)
        pose = anim.pose(bank.rigs[0])
        (base, above), times = mix.get("clips") or (mix["base"], mix["layer"]), mix.get("times")
        weight = anim.channel(mix["weights"][1] if times else mix["weight"])
        layer = pose.layer(weight=weight, additive=not times)
        for clip, target, time in zip(
            (base, above), (pose, layer), times or (mix["base_time"], mix["layer_time"]), strict=True
        ):
            anim.play(bank.clip(clip), pose=target).seek(time)
        poses = [(pose, 2e-5 if scalar == "f32" else 2e-4)]
        if times:
            # Its times are in step to a millisecond.
            poses.append((anim.pose(bank.rigs[0]), 5e-3))
            run = anim.play(tl.Blend({0: bank.clip(base), 1: bank.clip(above)}, weight), pose=poses[1][0])
            run.seek(run.duration * times[1] / bank.clip(above).duration)
        for each, bound in poses:
            found, local = each.local_transforms()[order], np.array(mix["local"])
            found[:, 3:7] *= np.sign((found[:, 3:7] * local[:, 3:7]).sum(axis=1, keepdims=True))
            assert found[:, 3:] == near(local[:, 3:], bound)
            assert each.world_matrices()[order, :3, 3] == near(
                np.reshape(mix["world"], (-1, 3, 4))[..., 3], bound * wanted["size"]
            )


def test_a_state_on_a_pose_is_not_held_and_stays_as_it_was():
    stage = tl.Stage()
    machine, pose = stage.machine(), stage.pose(ARM)
    before = stage.checksum()
    with pytest.raises(tl.Error, match="on a pose cannot be held"):
        machine.define("bend", bend(), pose=pose, held=True)
    assert stage.checksum() == before
