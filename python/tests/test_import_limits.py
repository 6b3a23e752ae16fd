"""Large input to the importers, and to `reduce`."""

import re
import subprocess
import sys

import large_files
import pytest
import sprite_files as art
from caps import MOST_BYTES, ONE_THREAD, refusal_under_caps
from documents import Gltf, keyed, layer, lottie, refusal
from large_files import arcs, columns, save, shared_channels, twl_json
from sprite_files import frame, sheet, tag
from support import movie, node, write


@pytest.mark.thorough
def test_ten_times_the_input_takes_at_most_fifteen_times_the_instructions(tmp_path):
    def instructions(process):
        return int(re.search(r"^summary: (\d+)", (tmp_path / process).read_text(), re.MULTILINE)[1])

    counter = ["valgrind", "-q", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={tmp_path}/%p"]
    lines = subprocess.check_output(
        [*counter, sys.executable, large_files.__file__, tmp_path], env=ONE_THREAD, text=True
    )
    costs = {}
    for name, idle, busy in map(str.split, lines.splitlines()):
        costs.setdefault(name, []).append(instructions(busy) - instructions(idle))
    growth = {name: large / small for name, (small, large) in costs.items()}
    assert len(growth) == len(large_files.FILES) + len(large_files.CURVES) + 1
    assert {name: ratio for name, ratio in growth.items() if not 1 < ratio <= 15} == {}


def zeros(times, values):
    """Accessors with no data, which take no room in the file."""
    gltf = Gltf()
    for count in (times, values):
        gltf.add("accessors", {"count": count, "type": "SCALAR", "componentType": 5126})
    return gltf.channel("weights", 0, 1).document()


def nested(depth):
    return {"ty": "gr", "nm": "n" * 100, "it": [nested(depth - 1)] if depth else []}


def huge_cel():
    """It only claims its size."""
    return art.chunk(0x2005, "HhhBHh5xHH", 0, 0, 0, 255, 2, 0, 8000, 8000)


def clips_with(count=1, **members):
    return {"tweenlet": 1, "clips": [{"name": "c", **members}] * count}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.twl.json", lambda: twl_json(strings=[str(index) for index in range(32_769)]), "more than 32,768 different"),
        ("a.twl.json", lambda: '{"clips": [{"tracks": {"x": [' + "[0, 1], " * 4_000_001, "more than 4,000,000 keys"),
        (
            "a.twl.json",
            lambda: '{"clips": [' + '{"name":"c","tracks":{"x":[[0,0]]}},' * 1_000_000,
            "than 750,000 clips",
        ),
        ("a.twl.json", lambda: '{"children": [' + "{}," * 3_000_000, "more than 2,000,000 clips, images, prefabs and"),
        ("a.twl.json", lambda: clips_with(cues=[[0, "a"]] * 3_000_000), "3,000,000 cues, and the limit is 65,535"),
        ("a.twl.json", lambda: clips_with(frames=["a"] * 3_000_000), "3,000,000 frames, and the limit is 32,768"),
        ("a.twl.json", lambda: clips_with(100, frames=["a"] * 30_000), "more than 500,000 frames"),
        ("a.twl.json", lambda: clips_with(tracks=dict.fromkeys(range(70_000), 0)), 'clip "c": it has 70,000 tracks'),
        ("a.twl.json", lambda: "[" + "[]," * 7_000_000, "more than 7,000,000 lists and objects"),
        ("a.gltf", lambda: "[" + "{}," * 7_000_000, "more than 7,000,000 lists and objects"),
        ("a.gltf", lambda: "[" + "0," * 8_000_000, "more than 8,000,000 values"),
        ("a.gltf", lambda: '"' + '\\"' * 1_000_000, "not valid JSON"),
        ("a.json", lambda: sheet(tag(repeat="999999999")), "more than 500,000 keys"),
        ("a.json", lambda: sheet(*[tag(to=999)] * 1000, frames=[frame(0)] * 1000), "more than 500,000 keys"),
        ("a.json", lambda: sheet(tag(to=999_999_999), frames=[frame(0, filename="a 0.ase")]), "more than 500,000 keys"),
        ("a.json", lambda: art.atlas(dict.fromkeys(range(32_001), 0)), "32,001 frames, and the limit is 32,000"),
        ("a.json", lambda: art.atlas({}, related_multi_packs=["a"] * 1000), "more than 1,000 packs"),
        ("a.json", lambda: art.atlas({"a": art.atlas_frame(0, 0, 30_000, 30_000, rotated=True)}), "500,000,000 pixels"),
        ("a.ase", lambda: art.aseprite(*[[]] * 32_001), "32,001 frames, and the limit is 32,000"),
        ("a.ase", lambda: art.aseprite([art.ase_layer()] * 500_001), "more than 500,000 cels, layers and other"),
        ("a.ase", lambda: art.aseprite([art.ase_layer(level=each) for each in range(102)]), "more than 100 deep"),
        ("a.ase", lambda: art.aseprite([art.ase_tags(*[("t", 0, 0, 0, 30_000)] * 99)]), "more than 500,000 keys"),
        ("a.ase", lambda: art.aseprite([art.ase_layer(), huge_cel()], *[[art.link(0)]] * 99), "2,000,000,000 pixels"),
        ("a.ase", lambda: art.aseprite([art.chunk(4, "H2B768x", 1, 0, 0)] * 8000), "more than 2,000,000 colours"),
        ("a.gif", lambda: art.gif(*[(0, 1, 5, 1)] * 32_001), "32,001 frames, and the limit is 32,000"),
        ("a.gif", lambda: art.gif(*[(0, 1, 5, 1)] * 1_000_000), "more than 32,000 frames"),
        ("a.png", lambda: art.apng(*[(0, [art.RED], 0, 0)] * 20_000, width=30_000), "more than 500,000,000 pixels"),
        ("a.p.json", lambda: movie({"x": [{"t": time, "v": 0} for time in range(500_001)]}), "more than 500,000 keys"),
        ("a.p.json", lambda: node(*[node()] * 100_001), "more than 100,000 nodes"),
        ("a.gltf", lambda: zeros(4_000_000_000, 1), "more than 500,000 keys"),
        ("a.gltf", lambda: zeros(400_000, 80_000_000), "more than 4,000,000 numbers"),
        ("a.gltf", lambda: shared_channels(1000, 1000).document(), "more than 500,000 keys"),
        ("a.gltf", lambda: shared_channels(50_001).document(), "more than 50,000 clips and tracks"),
        ("a.gltf", lambda: "[" * 100_000, "nested more than 256 deep"),
        ("a.json", lambda: lottie(layer(r=keyed(*[{}] * 500_001))), "more than 500,000 keys"),
        ("a.json", lambda: lottie(layer(p=arcs(10_002))), "more than 10,000 curved paths"),
        ("a.json", lambda: lottie(layer(fields={"shapes": [nested(100)]})), "longer than 1000 characters"),
        ("a.json", lambda: lottie(layer(fields={"ef": [{}] * 500_000})), "more than 500,000 objects"),
        ("a.json", lambda: lottie(markers=[{}] * 10_001), "more than 10,000 markers"),
        ("a.csv", lambda: "time,x\n" + "\n" * 4_000_000, "more than 4,000,000 cells"),
        ("a.csv", lambda: columns(50_001), "more than 50,000 clips and tracks"),
        ("a.csv", lambda: columns(100) + ("1" + ",1" * 100 + "\n") * 5000, "more than 500,000 keys"),
        ("a.csv", lambda: "time,x\n0," + "1" * 1_000_000, "line 2: not valid CSV"),
    ],
)
def test_too_much_is_refused_quickly(tmp_path, name, content, message):
    assert message in refusal_under_caps(save(tmp_path / name, content()))


def test_a_lack_of_memory_names_the_file(tmp_path, monkeypatch):
    def parse(*_, **__):
        raise MemoryError

    path = save(tmp_path / "a.twl.json", twl_json())
    monkeypatch.setattr("json.loads", parse)
    assert refusal(path) == "there is not enough memory to read the file"


def test_references_that_multiply_are_refused_quickly(tmp_path):
    for level in range(20):
        write(tmp_path / f"{level}.p.json", node(*[{"r": str(level + 1)}] * 10))
    assert "more than 100,000 nodes" in refusal_under_caps(tmp_path / "0.p.json")


def test_a_huge_file_is_refused_unread(tmp_path):
    paths = [tmp_path / f"a.{suffix}" for suffix in ("twl", "json", "glb", "csv", "ase", "gif")]
    for path in paths:
        with path.open("wb") as sparse:
            sparse.truncate(4 * MOST_BYTES)
    assert refusal_under_caps(*paths).splitlines() == [f"{path}: the file is larger than 64 MiB" for path in paths]
