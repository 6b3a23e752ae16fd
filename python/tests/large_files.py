"""Files of every format, at any size.

Run under cachegrind with a folder, it does each job in a process of its own, and prints the job and that process's id.
"""

import gc
import json
import os
import sys
from functools import partial
from pathlib import Path

import lottie_files
import numpy as np
import sprite_files as art
from documents import Gltf, keyed, layer, lottie
from sprite_files import export, frame, sheet, tag
from support import movie, node

import tweenlet as tl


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


def noise(count, side=16):
    return np.random.default_rng(1).integers(0, 256, (count, side, side, 4))


def sprite(count, side=16):
    first, *rest = ([art.cel(each), art.cel(each.swapaxes(0, 1), 1)] for each in noise(count, side))
    listed = art.ase_tags(*((f"t{index}", index, index + 1, 2, 2) for index in range(count - 1)))
    return art.aseprite([art.ase_layer(), art.ase_layer(mode=1), listed, *first], *rest, size=(side, side))


def sprites_in_one_sheet(count):
    names = ",".join(f"s{index} {number}" for index in range(count) for number in (0, 1))
    return export(names, [("t", 0, 1)] * count, times=[100] * 2 * count)


def turned_frames(count):
    return art.atlas({f"f{index}": art.atlas_frame(index % 90, index // 90, rotated=True) for index in range(count)})


FILES = {
    "keys.twl.json": lambda count: twl_json(keys=count),
    "prefabs.twl.json": lambda count: twl_json(count // 10, prefabs=prefabs(count // 10)),
    "keys.p.json": lambda count: movie({"x": [{"t": time, "v": time % 7} for time in range(count)]}),
    "nodes.p.json": lambda count: node(*[movie(name="same")] * (count // 10)),
    "frames.aseprite.json": lambda count: sheet(*tags(count // 10), frames=[frame(0)] * (count // 10)),
    "sprites.aseprite.json": lambda count: sprites_in_one_sheet(count // 20),
    "frames.aseprite": lambda count: sprite(count // 50),
    "pixels.aseprite": lambda count: sprite(2, round(2 * count**0.5)),
    "atlas.json": lambda count: turned_frames(count // 10),
    **{
        f"frames.{kind}": lambda count, kind=kind: art.encoded(kind, *noise(count // 50), duration=50)
        for kind in ("gif", "png", "webp")
    },
    "keys.gltf": lambda count: shared_channels(1, 2 * count).document(),
    "channels.gltf": lambda count: shared_channels(count // 5).document(),
    "keys.json": lambda count: lottie(layer(r=ramp(count)), op=count),
    "layers.json": lambda count: lottie(*[layer(r=ramp(2), fields={"parent": 1})] * (count // 5)),
    "paths.json": lambda count: lottie(layer(p=arcs(count // 50)), op=count),
    **lottie_files.LARGE_FILES,
    "rows.csv": lambda count: "time,x\n" + "".join(f"{row},1.5\n" for row in range(count)),
    "long.csv": lambda count: "time,joint,x\n" + "".join(f"{row // 20},j{row % 20},1.5\n" for row in range(count)),
    "clock.csv": lambda count: (
        "time,x\n" + "".join(f"10:{row // 600}:{row // 10 % 60},{row}\n" for row in range(count))
    ),
    "columns.csv": lambda count: columns(count // 2),
}


def save(path, content):
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


CURVES = {
    "denser": lambda count: np.sin(np.linspace(0, 10, count)),
    "longer": lambda count: np.sin(np.arange(count) / 60),
    "noise": lambda count: np.random.default_rng(1).random(count),
    "flat": np.zeros,
}


def jobs(folder, count):
    save(folder / "atlas.png", art.encoded("PNG", *noise(1, 100)))
    for name, content in FILES.items():
        yield name, partial(tl.load, save(folder / name, content(count)))
    text = save(folder / "bank.twl.json", twl_json(count // 10, 10, prefabs=prefabs(count // 10)))
    tl.load(text).save(folder / "bank.twl")
    yield "bank.twl", lambda: tl.load(folder / "bank.twl").clips
    for name, curve in CURVES.items():
        keys = count * 6 // 10 + 1
        yield name, partial(tl.reduce, tl.Track.from_arrays("x", np.arange(keys) / 60, curve(keys)), 0.002)


def process_of(job):
    """A child's count starts from its parent's."""
    child = os.fork()
    if child == 0:
        job()
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    return child


if __name__ == "__main__":
    # The collector's work grows with all that is alive.
    gc.disable()
    tl.load(save(Path(sys.argv[1]) / "warm.csv", columns(1)))
    for count in (1000, 10_000):
        for name, job in jobs(Path(sys.argv[1]), count):
            print(name, process_of(lambda: None), process_of(job), flush=True)
