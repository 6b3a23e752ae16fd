"""Damaged and large input to the importers, and to `reduce`."""

import json
import os
import resource
import subprocess
import sys
import time
import timeit

import fuzz_importers
import numpy as np
import pytest
from documents import Gltf, keyed, layer, lottie
from support import movie, node, write
from test_sprites import frame, sheet, tag

import tweenlet as tl

MOST_SECONDS = 20
MOST_BYTES = 1 << 30


def test_damaged_files_load_or_are_refused(tmp_path):
    accepted = sum(fuzz_importers.loads(seed, tmp_path) for seed in range(1000))
    assert 100 < accepted < 900


def cost(call):
    """`timeit` holds off the garbage collector, whose work grows with what the other tests have left."""
    return timeit.timeit(call, timer=time.process_time, number=1)


def grows_linearly(small, large):
    """Noise only adds time, so each keeps its best of a few turns."""
    best = np.inf
    for turn in range(8):
        best = np.minimum(best, [cost(small), cost(large)])
        if turn and best[1] <= 15 * best[0]:
            return True
    return False


def ramp(count):
    return keyed(*({"t": time, "s": [time % 7]} for time in range(count)))


def arcs(count):
    return keyed(*({"t": time, "s": [time, 0], "to": [0, 9], "ti": [0, 9]} for time in range(count)))


def shared_channels(count, keys=2):
    gltf = Gltf().channel("weights", np.arange(keys) / 100, np.zeros(keys))
    gltf.animation["channels"] *= count
    return gltf


def columns(count):
    return "time" + "".join(f",c{index}" for index in range(count)) + "\n0" + ",1" * count + "\n"


def twl_json(clips=1, keys=2, **members):
    track = [[index / 10, index % 7] for index in range(keys)]
    return {
        "tweenlet": 1,
        "clips": [{"name": f"c{index}", "tracks": {"x": track}} for index in range(clips)],
        **members,
    }


def prefabs(count):
    return [{"name": f"p{index}", "root": {"children": [{"clip": f"c{index}"}]}} for index in range(count)]


def tags(count):
    return (tag(name=f"t{index}", to=index, **{"from": index}) for index in range(count))


FILES = {
    "keys.twl.json": lambda count: twl_json(keys=count),
    "prefabs.twl.json": lambda count: twl_json(count // 10, prefabs=prefabs(count // 10)),
    "keys.p.json": lambda count: movie({"x": [{"t": time, "v": time % 7} for time in range(count)]}),
    "nodes.p.json": lambda count: node(*[movie(name="same")] * (count // 10)),
    "frames.aseprite.json": lambda count: sheet(*tags(count // 10), frames=[frame(0)] * (count // 10)),
    "keys.gltf": lambda count: shared_channels(1, 2 * count).document(),
    "channels.gltf": lambda count: shared_channels(count // 5).document(),
    "keys.json": lambda count: lottie(layer(r=ramp(count))),
    "layers.json": lambda count: lottie(*[layer(r=ramp(2), fields={"parent": 1})] * (count // 5)),
    "paths.json": lambda count: lottie(layer(p=arcs(count // 50))),
    "rows.csv": lambda count: "time,x\n" + "".join(f"{row},1.5\n" for row in range(count)),
    "columns.csv": lambda count: columns(count // 2),
}


def save(path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


@pytest.mark.parametrize("name", FILES)
def test_ten_times_the_file_costs_about_ten_times_as_much(tmp_path, name):
    small, large = (save(tmp_path / f"{count}{name}", FILES[name](count)) for count in (1000, 10_000))
    assert grows_linearly(lambda: tl.load(small), lambda: tl.load(large))


def test_ten_times_the_bank_loads_in_about_ten_times_as_long(tmp_path):
    small, large = (tmp_path / f"{count}.twl" for count in (100, 1000))
    for path in (small, large):
        count = int(path.stem)
        tl.load(save(path.with_suffix(".twl.json"), twl_json(count, 10, prefabs=prefabs(count)))).save(path)
    assert grows_linearly(lambda: tl.load(small).clips, lambda: tl.load(large).clips)


@pytest.mark.parametrize(
    "curve",
    [
        lambda count: np.sin(np.linspace(0, 10, count)),
        lambda count: np.sin(np.arange(count) / 60),
        lambda count: np.random.default_rng(1).random(count),
        np.zeros,
    ],
    ids=["denser", "longer", "noise", "flat"],
)
def test_ten_times_the_keys_reduce_in_at_most_fifteen_times_as_long(curve):
    small, large = (tl.Track.from_arrays("x", np.arange(count) / 60, curve(count)) for count in (601, 6001))
    assert grows_linearly(lambda: tl.reduce(small, 0.002), lambda: tl.reduce(large, 0.002))


def zeros(times, values):
    """Accessors with no data, which take no room in the file."""
    gltf = Gltf()
    for count in (times, values):
        gltf.add("accessors", {"count": count, "type": "SCALAR", "componentType": 5126})
    return gltf.channel("weights", 0, 1).document()


def nested(depth):
    return {"ty": "gr", "nm": "n" * 100, "it": [nested(depth - 1)] if depth else []}


def refusal_under_caps(path):
    """The error, from a process that is killed if it takes too much memory or time."""

    def set_caps():
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))

    script = "import sys, tweenlet as tl\ntry: tl.load(sys.argv[1])\nexcept tl.Error as error: print(error)"
    # Each of numpy's threads would reserve memory.
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output(
        [sys.executable, "-c", script, path], env=environment, preexec_fn=set_caps, text=True
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.twl.json", lambda: twl_json(strings=[str(index) for index in range(32_769)]), "more than 32,768 different"),
        ("a.json", lambda: sheet(tag(repeat="999999999")), "more than 500,000 keys"),
        ("a.json", lambda: sheet(*[tag(to=999)] * 1000, frames=[frame(0)] * 1000), "more than 500,000 keys"),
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


def test_references_that_multiply_are_refused_quickly(tmp_path):
    for level in range(20):
        write(tmp_path / f"{level}.p.json", node(*[{"r": str(level + 1)}] * 10))
    assert "more than 100,000 nodes" in refusal_under_caps(tmp_path / "0.p.json")


@pytest.mark.parametrize("name", ["a.twl", "a.json", "a.glb", "a.csv"])
def test_a_huge_file_is_refused_unread(tmp_path, name):
    with (tmp_path / name).open("wb") as sparse:
        sparse.truncate(4 * MOST_BYTES)
    assert "64 MiB" in refusal_under_caps(tmp_path / name)
