"""The glTF importer."""

import base64
import json
import socket
import struct
from urllib.parse import quote

import numpy as np
import pytest
from documents import MESHOPT, Gltf, packed_gltf, refusal
from support import SAMPLES, near, needs_samples, write

import tweenlet as tl


@pytest.fixture
def load(tmp_path):
    return lambda gltf: tl.load(write(tmp_path / "hero.gltf", gltf.document()))


def slide():
    return Gltf().channel("translation", [1, 3], [(0, 0, 0), (2, 4, 6)])


def only_track(bank):
    ((track,),) = (clip.tracks for clip in bank.clips)
    return track


@needs_samples
def test_the_samples_match_three_js(scalar):
    folder, checked = SAMPLES.parent / "gltf", 0
    for name, channels in json.loads((folder / "expected.json").read_bytes())["files"].items():
        bank = tl.load(folder / name)
        assert sum(len(clip.tracks) for clip in bank.clips) == len(channels)
        for channel in channels:
            wanted = np.array(channel["values"])
            found = bank.clips[channel["animation"]].tracks[channel["channel"]].sample(channel["times"], scalar=scalar)
            if channel["path"] == "rotation":
                found *= np.sign((found * wanted).sum(axis=1, keepdims=True))
            assert abs(found - wanted).max() <= 2e-4 * max(1, np.ptp(wanted, axis=0).max()), (name, channel["channel"])
            checked += len(wanted)
    assert checked == 566


def test_a_channel_holds_its_first_value_until_its_first_key(load):
    bank = load(slide())
    assert (bank.clips[0].name, bank.clips[0].duration, only_track(bank).name) == ("hero", 3, "arm.translation")
    assert only_track(bank).sample([0, 1, 2, 9]).tolist() == [[0, 0, 0], [0, 0, 0], [1, 2, 3], [2, 4, 6]]
    assert [warning.partition(": ")[2] for warning in bank.warnings] == ["only animations are imported, not the nodes"]


def test_a_step_falls_on_its_frame_though_f32_is_late(load):
    assert float(np.float32(1 / 24)) > 1 / 24
    track = only_track(load(Gltf().channel("weights", [0, 1 / 24], [0, 1], "STEP")))
    assert track.sample([1 / 24 - 1 / 72_000, 1 / 24]).tolist() == [[0], [1]]


def test_cubic_weights_have_tangents_per_second(load):
    # t³ and 5 - t, from 0 to 2 s. The outer tangents do not count.
    rows = [(9, 9), (0, 5), (0, -1), (12, -1), (8, 3), (9, 9)]
    track = only_track(load(Gltf().channel("weights", [0, 2], np.ravel(rows), "CUBICSPLINE")))
    assert track.sample([0.5, 1.5]) == near(np.array([(0.125, 4.5), (3.375, 3.5)]), 1e-5)


def test_a_half_turn_goes_the_same_way_in_either_scalar(load, scalar):
    random = np.random.default_rng(3)
    for _ in range(20):
        start, across = np.linalg.qr(random.normal(size=(4, 2)))[0].T
        side = random.choice([-1, 1])
        track = only_track(load(Gltf().channel("rotation", [0, 1], [start, across + side * 1e-6 * start])))
        assert abs(track.sample(0.5, scalar=scalar) @ (start + side * across)) == near(np.sqrt(2))


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "uint16"])
def test_normalised_integers(load, dtype):
    gltf, (least, most) = Gltf(), (np.iinfo(dtype).min, np.iinfo(dtype).max)
    gltf.channel("weights", [0, 1, 2], gltf.accessor([least, 51, most], dtype, normalized=True))
    assert [key.value[0] for key in only_track(load(gltf)).keys] == [-1 if least else 0, 51 / most, 1]


def sparse(has_base, indices=(1, 3)):
    gltf = Gltf()
    changes = {
        "count": 2,
        "indices": {"bufferView": gltf.view(np.array(indices, "uint16")), "componentType": 5123},
        "values": {"bufferView": gltf.view(np.array([7, 9], "float32"))},
    }
    values = gltf.accessor([1, 2, 3, 4], sparse=changes)
    if not has_base:
        del gltf.root["accessors"][values]["bufferView"]
    return gltf.channel("weights", range(4), values)


@pytest.mark.parametrize(("has_base", "expected"), [(True, [1, 7, 3, 9]), (False, [0, 7, 0, 9])])
def test_sparse_accessors(load, has_base, expected):
    assert only_track(load(sparse(has_base))).sample(range(4)).ravel().tolist() == expected


def test_interleaved_data(load):
    gltf = Gltf()
    layout = {"bufferView": gltf.view(np.array([0, 1, 2, 3, 1, 4, 5, 6], "float32"), byteStride=16), "count": 2}
    times, values = (
        gltf.add("accessors", {**layout, "componentType": 5126, "type": kind, "byteOffset": offset})
        for kind, offset in (("SCALAR", 0), ("VEC3", 4))
    )
    assert only_track(load(gltf.channel("scale", times, values))).sample([0, 1]).tolist() == [[1, 2, 3], [4, 5, 6]]


def test_names_are_kept_apart_and_losses_listed(load):
    gltf = slide().channel("translation", 0, 1, node=1).channel("glow", 0, 1).channel("weights", [0], np.zeros(256))
    for pointer, values in (("/materials/0/alphaCutoff", [0, 1]), ("/nodes/2/rotation", [(0, 0, 0, 1)] * 2)):
        gltf.channel("pointer", 0, values, extensions={"KHR_animation_pointer": {"pointer": pointer}})
    gltf.root["nodes"] += [{"name": "arm"}, {}]
    gltf.root["animations"] = [gltf.animation | {"name": "Прыжок"}] * 2
    bank = load(gltf)
    assert [clip.name for clip in bank.clips] == ["Прыжок", "Прыжок#2"]
    assert [(track.name, track.kind) for track in bank.clips[0].tracks] == [
        ("arm.translation", "vector"),
        ("arm#2.translation", "vector"),
        ("materials/0/alphaCutoff", "number"),
        ("node2.rotation", "rotation"),
    ]
    assert [warning.rule for warning in bank.warnings[:2]] == ["lost-motion"] * 2
    assert "animation 0: channel 2: not imported" in bank.warnings[0]
    assert "animation 0: channel 3: not imported: it has 256 weights" in bank.warnings[1]


def test_every_container_reads_alike(load, tmp_path):
    gltf = slide()
    (tmp_path / "data").mkdir()
    (tmp_path / "data/é 1.bin").write_bytes(gltf.data)
    files = {
        "hero.GLB": gltf.glb(),
        "hero.dat": gltf.glb(),
        "hero.json": json.dumps(gltf.document("data/%C3%A9%201.bin"), indent=1).replace("\n", "\r\n").encode("utf-16"),
        "hero.GLTF": json.dumps(gltf.document("data\\é 1.bin"), ensure_ascii=False).encode("utf-8-sig"),
    }
    expected = load(gltf)
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
        assert tl.load(tmp_path / name) == expected, name


def test_nothing_outside_the_folder_is_read_unless_asked(load, tmp_path):
    gltf, outside = slide(), tmp_path / "outside.bin"
    outside.write_bytes(gltf.data)
    (tmp_path / "model").mkdir()
    (tmp_path / "model/link.bin").symlink_to(outside)
    for uri in ("../outside.bin", "..\\outside.bin", "%2e%2e/outside.bin", str(outside), outside.as_uri(), "link.bin"):
        path = write(tmp_path / "model/hero.gltf", gltf.document(uri))
        assert "lies outside the glTF's folder" in refusal(path)
        assert tl.load(path, allow_outside=True) == load(gltf)


def test_a_url_is_never_fetched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        here = f"//127.0.0.1:{server.getsockname()[1]}/a.bin"
        for uri in (f"http:{here}", here, f"file:{here}", here.replace("/", "\\")):
            assert "is a URL" in refusal(write(tmp_path / "a.gltf", slide().document(uri)), allow_outside=True)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("asset/version", "1.0", 'asset.version must be 2.0, got "1.0"'),
        ("asset/minVersion", "2.1", "asset.minVersion must be at most 2.0"),
        ("extensionsRequired", ["ACME_keys"], 'extension "ACME_keys": the file requires it, and it is unknown'),
        ("animations/0/channels/0/sampler", 4, "animation 0: channel 0: there is no sampler 4"),
        ("animations/0/channels/0/target/node", -1, "animation 0: channel 0: there is no node -1"),
        ("animations/0/channels/0/target/path", "rotation", "the output of rotation must have 4 components, got 3"),
        ("animations/0/samplers/0/interpolation", "SMOOTH", "sampler 0: interpolation must be one of STEP, LINEAR"),
        ("animations/0/samplers/0/interpolation", "CUBICSPLINE", "channel 0: 2 keys need 6 outputs, got 2"),
        ("animations/0/samplers/0/input", None, "sampler 0: input: the accessor is missing"),
        ("animations/0/samplers/0/input", 1, "accessor 1: times must be of type SCALAR"),
        ("accessors/1/byteOffset", 4, "accessor 1: the data ends at byte 28, but its bufferView has only 24"),
        ("accessors/1/componentType", 5130, "accessor 1: componentType must be one of 5120"),
        ("accessors/0/count", 0, "accessor 0: count must be from 1"),
        ("bufferViews/1/byteLength", 99, "bufferView 1: the data ends at byte 107, but its buffer has only 32"),
        ("bufferViews/1/byteStride", 4, "bufferView 1: byteStride is 4, but an element takes 12 bytes"),
        ("buffers/0/uri", "gone.bin", "buffer 0: there is no file 'gone.bin'"),
        ("buffers/0/uri", "a\0b", "buffer 0: uri must be a file's name"),
        ("buffers/0/uri", "data:;base64,???", "buffer 0: the data URI is not valid base64"),
        ("nodes/0/name", "n" * 1000, "is longer than 1000 characters"),
    ],
)
def test_faulty_fields(tmp_path, path, value, message):
    part = document = slide().document()
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("/"))
    for step in steps:
        part = part[step]
    part[last] = value
    assert message in refusal(write(tmp_path / "a.gltf", document))


@pytest.mark.parametrize(
    ("gltf", "message"),
    [
        (Gltf().channel("weights", [0, 2, 1], [0, 0, 0]), "channel 0: key 2: the time falls from 2 to 1"),
        (Gltf().channel("weights", [-1, 2], [0, 0]), "channel 0: key 0: a time must be from 0 to 59652 seconds"),
        (Gltf().channel("weights", [0, 1], [0, np.nan]), "accessor 1: element 1 is not a finite number"),
        (Gltf().channel("weights", [0, 1], [0, 1e30]), "key 1: f32 values must be finite and within"),
        (Gltf().channel("rotation", [0], [(0, 0, 0, 0)]), "key 0: the rotation is all zeros"),
        (sparse(True, (1, 4)), "accessor 0: sparse: there is no element 4"),
    ],
)
def test_faulty_data(tmp_path, gltf, message):
    assert message in refusal(write(tmp_path / "a.gltf", gltf.document()))


@pytest.mark.parametrize("extension", MESHOPT)
def test_meshopt(load, extension):
    rotation, translation = load(packed_gltf(extension)).clips[0].tracks
    assert rotation.sample([0, 0.5, 2]) == near(
        np.array([(0, 0, 0, 1), (-0.6, 0, 0, 0.8), (-0.48, 0.36, 0, 0.8)]), 1e-4
    )
    assert translation.sample([0, 0.5, 2]).tolist() == [[0, 1.5, -2], [100, 0.25, -3], [7, 8, 9]]


@pytest.mark.parametrize(
    ("filter", "dtype", "text", "expected"),
    [
        (
            "OCTAHEDRAL",
            "int16",
            "oAE0AAAASgE8AAAAbf8BBAAAAAEMAAAA/gAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA/3//fw==",
            [(0, 0, 1, 1), (-0.6, 0, 0.8, 1), (0, 0.6, -0.8, 1)],
        ),
        (
            "COLOR",
            "uint16",
            "of//AAAzAIAzAASYAACZAAEAAIAAAAACAAD9AAAAAAAAAAAAAAAAAAAAQP9/AcD//wEA",
            [(1, 0, 0, 1), (0, 0.5, 1, 1), (0.2, 0.4, 0.6, 0)],
        ),
    ],
)
def test_meshopt_filters_of_directions_and_colours(load, filter, dtype, text, expected):
    gltf = Gltf()
    values = gltf.packed(text, dtype, 4, filter, "KHR_meshopt_compression")
    gltf.channel("pointer", range(3), values, extensions={"KHR_animation_pointer": {"pointer": "/extras/a"}})
    assert only_track(load(gltf)).sample(range(3)) == near(np.array(expected), 1e-4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"byteLength": 9}, "the data cannot be unpacked"),
        ({"filter": "QUATERNION"}, "the data cannot be unpacked"),
        ({"mode": "POINTS"}, "the data cannot be unpacked: mode must be"),
        ({"count": 4}, "4 elements of 4 bytes do not make the bufferView's 12"),
        ({"count": 1 << 30}, "the file's keys unpack to more than 64 MiB"),
    ],
)
def test_faulty_meshopt(tmp_path, change, message):
    document = packed_gltf().document()
    document["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] |= change
    assert f"bufferView 0: EXT_meshopt_compression: {message}" in refusal(write(tmp_path / "a.gltf", document))


@pytest.mark.parametrize("name", ["a\u3000b.bin", "Take:1.bin", "Take #1?.bin", "100%25.bin", "e\u0301.bin"])
def test_a_buffer_may_have_any_name(load, tmp_path, name):
    gltf = slide()
    (tmp_path / name).write_bytes(gltf.data)
    composed = quote(name.replace("e\u0301", "é"))
    for uri in (quote(name), f"./{quote(name)}?v=2#top", name, composed, (tmp_path / name).as_uri()):
        assert tl.load(write(tmp_path / "hero.gltf", gltf.document(uri))) == load(gltf), uri


def test_data_uris_may_be_escaped(load, tmp_path):
    gltf = slide()
    digits = base64.b64encode(gltf.data).decode()
    assert digits.endswith("=")
    for uri in (f"data:,{quote(gltf.data)}", f"DATA:a/b;c=d;BASE64,{quote(digits)}", f"data:;base64,{digits[:-1]}"):
        assert tl.load(write(tmp_path / "hero.gltf", gltf.document(uri))) == load(gltf), uri


def test_extensions_of_looks_are_passed_over_and_those_of_motion_named(load):
    gltf = slide()
    gltf.root["asset"] = {"version": "2.1", "minVersion": "2.0"}
    gltf.root["extensionsRequired"] = ["KHR_draco_mesh_compression", "KHR_texture_basisu", "KHR_materials_unlit"]
    gltf.root["extensionsUsed"] = [*gltf.root["extensionsRequired"], "ACME_notes", "KHR_interactivity"]
    bank = load(gltf)
    assert bank == load(slide())
    assert ["KHR_interactivity" in each for each in bank.warnings if hasattr(each, "rule")] == [True]


@pytest.mark.parametrize("pointer", ["/nodes/0/extensions/KHR_node_visibility/visible", "/nodes/0/extras/on~1off/0"])
def test_a_pointer_to_a_boolean(load, pointer):
    gltf = Gltf()
    gltf.root["nodes"][0]["extras"] = {"on/off": [False]}
    values = gltf.accessor([255, 0, 1], "uint8")
    gltf.channel("pointer", range(3), values, "STEP", extensions={"KHR_animation_pointer": {"pointer": pointer}})
    track = only_track(load(gltf))
    assert (track.kind, track.sample([0, 0.9, 1, 2]).tolist()) == ("bool", [True, True, False, True])


def track_names(load, nodes, *animations, **members):
    """Each animation is a list of the nodes that it moves."""
    gltf = slide()
    gltf.root |= {"nodes": [{"name": name} for name in nodes], **members}
    gltf.root["animations"] = [
        gltf.animation | {"channels": [{"sampler": 0, "target": {"node": node, "path": "scale"}} for node in moved]}
        for moved in animations
    ]
    return [[track.name.removesuffix(".scale") for track in clip.tracks] for clip in load(gltf).clips]


def test_a_node_has_one_name_in_all_clips(load):
    assert track_names(load, ["arm", "arm"], [1], [0], [1, 0]) == [["arm#2"], ["arm"], ["arm#2", "arm"]]
    assert track_names(load, ["a", "a", "", "a#2", "node2"], range(5)) == [["a", "a#3", "node2#2", "a#2", "node2"]]


def test_a_still_namesake_counts_only_if_it_is_a_joint(load):
    assert track_names(load, ["arm", "arm"], [1]) == [["arm"]]
    assert track_names(load, ["arm", "arm"], [1], skins=[{"joints": [0, 1]}]) == [["arm#2"]]


def test_clips_that_key_the_same_tracks_have_one_order(load):
    assert track_names(load, "abc", [1, 0], [2, 0], [0, 1]) == [["b", "a"], ["c", "a"], ["b", "a"]]


def test_a_damaged_glb(tmp_path):
    data, path = slide().glb(), tmp_path / "a.glb"
    for damaged, message in (
        (data[:7], "cut short"),
        (data[:-1], "cut short"),
        (data[:4] + struct.pack("<I", 1) + data[8:], "the GLB version must be 2, got 1"),
        (data[:12] + struct.pack("<I", 9999) + data[16:], "byte 12: a chunk of 9999 bytes runs past the end"),
        (data.replace(b"JSON", b"JUNK"), "the JSON chunk is missing"),
    ):
        path.write_bytes(damaged)
        assert message in refusal(path)
