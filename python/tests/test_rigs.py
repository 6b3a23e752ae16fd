"""Rigs in banks: from glTF, as text, and through what changes a bank."""

import copy
import json
import math
import pickle

import numpy as np
import pytest
from documents import Gltf, refusal
from jsonschema import Draft202012Validator
from skeletons import ARM, RIG_SAMPLES, bend, figure_bank, needs_rig_samples, turn
from support import ROOT, near, write

import tweenlet as tl
from tweenlet._cli import main

LIFTED = np.eye(4) + np.outer([0, -2, 0, 0], [0, 0, 0, 1])


def skinned(**skin):
    """The skin lists the hand before the arm, under a node that is no joint. The arm turns a quarter about z."""
    gltf = Gltf().channel("rotation", [0, 1], [turn(0), turn(90)])
    gltf.root["nodes"] = [
        {"name": "arm", "children": [1], "translation": [0, 1, 0]},
        {"name": "hand", "translation": [1, 0, 0]},
        {"name": "Armature", "children": [0], "scale": [2, 2, 2]},
        {"name": "lamp"},
    ]
    binds = gltf.accessor([np.eye(4).ravel(), LIFTED.T.ravel()], type="MAT4")
    gltf.root["skins"] = [{"joints": [1, 0], "inverseBindMatrices": binds, **skin}]
    return gltf


def loaded(tmp_path, gltf, name="a", **options):
    return tl.load(write(tmp_path / f"{name}.gltf", gltf.document()), **options)


def played(bank, anim, seconds=1):
    pose = anim.pose(bank.rigs[0])
    anim.play(bank.clips[0], pose=pose)
    anim.advance(seconds)
    return pose


def test_a_skin_becomes_a_rig_with_its_ancestors(tmp_path, anim):
    bank = loaded(tmp_path, skinned())
    (rig,) = bank.rigs
    assert (rig.name, rig.joints, rig.parents) == ("a", ("Armature", "arm", "hand"), (None, 0, 1))
    pose = played(bank, anim)
    world = pose.world_matrices()
    assert world[2] == near(np.array([(0, -2, 0, 0), (2, 0, 0, 4), (0, 0, 2, 0), (0, 0, 0, 1)]))
    assert pose.skinning_matrices() == near(np.array([world[2], world[1] @ LIFTED]))
    # Its tracks still play on channels.
    assert anim.play(bank.clips[0])["arm.rotation"].value == (0, 0, 0, 1)


@pytest.mark.parametrize("scale", [(1, 2, 3), (-1, 2, 3), (2, -2, -2), (0, 1, 1)])
def test_a_nodes_matrix_is_taken_apart(tmp_path, scale):
    gltf, (cos, sin) = skinned(), (math.cos(2.5), math.sin(2.5))
    matrix = np.array([(cos, 0, sin, 4), (0, 1, 0, 5), (-sin, 0, cos, 6), (0, 0, 0, 1)]) * (*scale, 1)
    gltf.root["nodes"][2] = {"children": [0], "matrix": matrix.T.ravel().tolist()}
    rig = loaded(tmp_path, gltf).rigs[0]
    assert tl.Animator().pose(rig).world_matrices()[rig.joints.index("node2")] == near(matrix, 1e-5)


def test_skins_that_share_joints_share_a_rig(tmp_path):
    gltf = skinned(name="body")
    gltf.root["skins"] += [{"joints": [3], "name": "body"}, {"joints": [1]}]
    rigs = loaded(tmp_path, gltf).rigs
    assert [(rig.name, [skin.joints for skin in rig.skins]) for rig in rigs] == [
        ("body", [("hand", "arm"), ("hand",)]),
        ("body#2", [("lamp",)]),
    ]


def test_morph_weights_and_what_hangs_from_a_joint_are_part_of_the_rig(tmp_path, anim):
    gltf = skinned().channel("weights", [0, 2], [0, 1, 1, 0], node=4).channel("scale", [0], [(3, 3, 3)], node=5)
    gltf.root["nodes"] += [{"name": "face", "mesh": 0, "skin": 0}, {"name": "sword"}]
    gltf.root["nodes"][1]["children"] = [5]
    gltf.root["meshes"] = [{"primitives": [{"targets": [{}, {}]}], "weights": [0.25, 0.5]}]
    bank = loaded(tmp_path, gltf)
    assert bank.rigs[0].joints == ("Armature", "arm", "hand", "face", "sword")
    assert anim.pose(bank.rigs[0]).morph_weights().tolist() == [0.25, 0.5]
    assert played(bank, anim, 0.5).morph_weights() == near([0.25, 0.75])


def test_nodes_of_one_name_are_told_apart_in_the_rig_as_in_the_tracks(tmp_path, anim):
    gltf = skinned()
    gltf.animation["channels"][0]["target"]["node"] = 1
    for node in gltf.root["nodes"]:
        node["name"] = "bone"
    rotations = played(loaded(tmp_path, gltf), anim).local_transforms()[:, 3:7]
    assert rotations == near(np.array([turn(0), turn(0), turn(90)]))


def test_a_hierarchy_with_no_skin_is_a_rig_on_request(tmp_path):
    gltf = skinned()
    del gltf.root["skins"]
    assert loaded(tmp_path, gltf).rigs == ()
    assert loaded(tmp_path, gltf).to_bytes()[12] == 1
    assert loaded(tmp_path, gltf, rigid=True).rigs[0].joints == ("Armature", "arm", "hand", "lamp")


@pytest.mark.parametrize(
    ("node", "members", "message"),
    [
        (1, {"children": [2]}, "the node is its own ancestor"),
        (3, {"children": [1]}, "node 3: node 1 is the child of another node too"),
        (1, {"children": [9]}, "node 1: there is no node 9"),
        (1, {"rotation": [0, 0, 0, 0]}, "node 1: the rotation is all zeros"),
        (1, {"scale": [1, 1]}, "node 1: scale must be a list of 3"),
        (1, {"matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}, "node 1: the matrix has a shear"),
    ],
)
def test_a_faulty_hierarchy_costs_only_the_rig_unless_that_was_asked_for(tmp_path, node, members, message):
    gltf = skinned()
    gltf.root["nodes"][node] |= members
    bank = loaded(tmp_path, gltf)
    assert (len(bank.clips), bank.rigs) == (1, ())
    assert any("no rig is imported" in warning and message in warning for warning in bank.warnings)
    assert message in refusal(tmp_path / "a.gltf", rigid=True)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tl.Rig("r", []), "it needs a joint"),
        (lambda: tl.Rig("r", [tl.Joint("a"), tl.Joint("a")]), "two joints are named 'a'"),
        (lambda: tl.Rig("r", [tl.Joint("a", parent="b"), tl.Joint("b")]), "must be an earlier joint, got 'b'"),
        (lambda: tl.Rig("r", [tl.Joint(str(n)) for n in range(4097)]), "4,097 joints, and the limit is 4,096"),
        (lambda: tl.Rig("r", [tl.Joint("a")], skins=[tl.Skin(["b"], [np.eye(4)])]), "names 'b', which is no joint"),
        (lambda: tl.Joint("a", rotation=(0, 0, 90, 0)), "length 1, got one of 90"),
        (lambda: tl.Skin(["a"], []), "for each of its joints"),
        (lambda: tl.Bank(rigs=[ARM, ARM.replace(skins=())]), "two different rigs are named 'arm'"),
        (
            lambda: tl.Rig("r", [tl.Joint("a", scale=(1e5, 1, 1))]).bank.to_bytes(scalar="q16"),
            "rig 'r': joint \"a\": q16",
        ),
        (lambda: ARM.branch("toe"), "has no joint 'toe'; there are: 'shoulder'"),
    ],
)
def test_a_faulty_rig_is_refused_by_name(make, message):
    with pytest.raises(tl.Error, match=message):
        make()


@pytest.mark.parametrize("is_compact", [False, True])
def test_a_bank_with_rigs_survives_every_form(tmp_path, scalar, is_compact):
    bank = tl.compact(figure_bank(), scalar=scalar)[0] if is_compact else figure_bank()
    bank.save(tmp_path / "a.twl.json")
    bank.save(tmp_path / "a.twl", scalar=scalar)
    tl.load(tmp_path / "a.twl").save(tmp_path / "b.twl.json")
    text = json.loads((tmp_path / "a.twl.json").read_text())
    Draft202012Validator(json.loads((ROOT / "python/tweenlet/twl.schema.json").read_text())).validate(text)
    assert text["tweenlet"] == bank.to_bytes()[12] == 2
    assert tl.load(tmp_path / "a.twl.json") == pickle.loads(pickle.dumps(bank)) == copy.deepcopy(bank) == bank
    assert tl.load(tmp_path / "b.twl.json").to_bytes() == (tmp_path / "a.twl").read_bytes()


def test_saving_keeps_the_text_of_a_rig_and_raises_the_version_only_for_one(tmp_path):
    path = write(tmp_path / "a.twl.json", {"tweenlet": 1, "clips": [{"name": "c", "tracks": {}}]})
    tl.load(path).replace(rigs=[ARM]).save(path)
    assert json.loads(path.read_text())["tweenlet"] == 2
    path.write_text(path.read_text().replace('"name": "wrist"', '"//": "Not the hand.", "name": "wrist"'))
    bank = tl.load(path)
    longer = [joint.replace(translation=(0, 7, 0)) if joint.name == "wrist" else joint for joint in ARM.skeleton]
    bank.replace(rigs=[ARM.replace(skeleton=longer, skins=[tl.Skin(["wrist"], [np.eye(4)])])]).save(path)
    assert "Not the hand." in path.read_text()
    assert tl.load(path).rigs[0].joint("wrist").translation == (0, 7, 0)


def test_merging_keeps_a_rig_once_and_tells_different_ones_apart(tmp_path):
    taller = skinned(name="body")
    taller.root["nodes"][0]["translation"] = [0, 3, 0]
    first, twin = (loaded(tmp_path, skinned(name="body"), name) for name in "ab")
    assert [rig.name for rig in tl.merge([first, twin]).rigs] == ["body"]
    merged = tl.merge([first, tl.compact(loaded(tmp_path, taller, "c"))[0]])
    assert [rig.name for rig in merged.rigs] == ["a/body", "c/body"]
    assert merged.clip("c").tracks[0].rig == merged.rigs[1]


def test_baking_picks_scales_and_reduces_without_losing_a_rig(tmp_path, capsys):
    source, out = str(write(tmp_path / "a.gltf", skinned().document())), str(tmp_path / "out.twl")
    assert (
        main(["bake", source, "-o", out, "--track", "arm.*", "--scale", "10", "--compact", "0.001", "--tolerance", "1"])
        == 0
    )
    assert "% of the rig's size in clip 'a', joint" in capsys.readouterr().err
    bank, original = tl.load(out), played(tl.load(source), tl.Animator()).skinning_matrices()
    original[:, :3, 3] *= 10
    assert bank.clips[0].tracks[0].rig == bank.rigs[0]
    assert played(bank, tl.Animator()).skinning_matrices() == near(original, 0.05)

    assert main(["bake", out, "-o", str(tmp_path / "twice.twl"), "--scale", "2"]) != 0
    assert "would be rounded twice" in capsys.readouterr().err
    assert main(["bake", source, "-o", out, "--no-rigs"]) == 0
    assert tl.load(out).to_bytes()[12] == 1


def test_generated_code_names_the_joints_and_the_room_for_a_pose(tmp_path):
    tl.Bank([bend()], rigs=[ARM]).save(tmp_path / "robot.h")
    header = (tmp_path / "robot.h").read_text()
    for line in ('RIG_ARM "arm"', "JOINTS_ARM 4", "JOINT_ARM_WRIST 2", "POSE_TRACKS_ARM "):
        assert f"#define ROBOT_{line}" in header


@needs_rig_samples
@pytest.mark.parametrize("is_compact", [False, True])
def test_other_peoples_characters_play_as_in_three_js(scalar, is_compact):
    for name, wanted in json.loads((RIG_SAMPLES / "expected.json").read_text())["files"].items():
        bank = tl.load(RIG_SAMPLES / name)
        bank = tl.compact(bank, scalar=scalar)[0] if is_compact else bank
        anim = tl.Animator(scalar=scalar)
        pose, order = anim.pose(bank.rigs[0]), [bank.rigs[0].joints.index(joint) for joint in wanted["joints"]]
        for clip, expected in zip(bank.clips, wanted["clips"], strict=True):
            run = anim.play(clip, pose=pose, paused=True)
            for time, world in zip(expected["times"], expected["world"], strict=True):
                run.seek(time)
                gaps = pose.world_matrices()[order, :3, 3] - np.reshape(world, (-1, 3, 4))[:, :, 3]
                assert np.linalg.norm(gaps, axis=1).max() / wanted["size"] < 1e-3 * is_compact + (
                    1e-5 if scalar == "f32" else 2e-4
                )
