"""Damaged and large input to the glTF, Lottie and CSV importers, and to `reduce`."""

import json
import time
import timeit

import fuzz_importers
import numpy as np
import pytest
from documents import Gltf, keyed, layer, lottie, refusal

import tweenlet as tl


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
    return keyed(*({"t": frame, "s": [frame % 7]} for frame in range(count)))


def arcs(count):
    return keyed(*({"t": frame, "s": [frame, 0], "to": [0, 9], "ti": [0, 9]} for frame in range(count)))


def shared_channels(count, keys=2):
    gltf = Gltf().channel("weights", np.arange(keys) / 100, np.zeros(keys))
    gltf.animation["channels"] *= count
    return gltf


def columns(count):
    return "time" + "".join(f",c{index}" for index in range(count)) + "\n0" + ",1" * count + "\n"


FILES = {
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


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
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
    path, messages = save(tmp_path / name, content()), []
    assert cost(lambda: messages.append(refusal(path))) < 10
    assert message in messages[0]
