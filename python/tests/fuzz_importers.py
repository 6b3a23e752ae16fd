"""Damages files of every format that is imported, and expects a bank or a `tl.Error`, quickly.

The tests replay the first seeds. To go further: python fuzz_importers.py SECONDS [FIRST_SEED]
"""

import copy
import itertools
import json
import random
import sys
import tempfile
import time
import warnings
from pathlib import Path

import lottie_files
import numpy as np
import sprite_files as art
from documents import MESHOPT, Gltf, eased, keyed, layer, lottie, packed_gltf
from manual import whole_bank
from sprite_files import export, frame, layers, sheet, tag
from support import ROOT, movie, node, write

import tweenlet as tl

MOST_SECONDS = 2

ODD_NUMBERS = [0, -1, 1, 2, 3, 0.5, -0.0, 255, 5121, 5126, 59_000, 2**31, 2**32, 1e12, -1e12, 1e308, 1e-9, 5e-324]
ODD_VALUES = [None, True, "", "x", "\ud800", "\0", "a\nb", [], {}, [[]], [{}], [None], float("nan"), float("inf")]
ODD_BYTES = [b",", b";", b"\t", b'"', b"\n", b"\r", b"\0", b"\xff", b"\xff\xfe", b".", b"-", b"e9", b"nan", b"9" * 400]
ODD_BYTES += [b"\xff\xff\x7f\x7f", b"\0\0\xc0\x7f", b"\0\0\0\0", b"'", b"time", "\N{SUPERSCRIPT TWO}".encode()]

TIMELINE = {"image": [{"t": 0, "v": "a.png", "m": 2, "a": "this.gotoLabelIf,top,on"}]}
SCENE = node(
    movie(TIMELINE, labels={"top": 0}, image="WHITE", tint=5, name="n", delay=1),
    {"r": "coin", "p": {"x": 1, "isPlaying": False}},
    node(kind="PrefabReference", prefabName="coin", visible=False, name="old"),
    kind="Scene",
    faderType="coin",
    backgroundColor=1,
)
TRIMMED = frame(0, spriteSourceSize={"x": 1, "y": 1}, sourceSize={"w": 9, "h": 9})
FILES = {
    "a.twl.json": whole_bank(),
    "a.s.json": SCENE,
    "a.json": sheet(tag(to=0, direction="pingpong", repeat="2"), frames=[TRIMMED], layers=[{}]),
}


def _gltf():
    gltf = Gltf().channel("rotation", [0, 1, 2], [(0, 0, 0, 1), (1, 0, 0, 0), (0, 0.6, 0, -0.8)])
    gltf.channel("translation", [0.5, 1], np.arange(18).reshape(6, 3), "CUBICSPLINE")
    gltf.channel("rotation", [0], [(0, 0, 0, 1)] * 3, "CUBICSPLINE")
    changes = {
        "count": 1,
        "indices": {"bufferView": gltf.view(np.array([2], "uint8")), "componentType": 5121},
        "values": {"bufferView": gltf.view(np.array([9], "int16"), byteStride=2), "byteOffset": 0},
    }
    gltf.root["nodes"][0] |= {"children": [1], "scale": [1, 2, 3], "rotation": [0, 0, 0.6, 0.8]}
    gltf.root["nodes"][1:] = [{"matrix": np.eye(4).ravel().tolist()}, {"mesh": 0, "skin": 0, "weights": [1, 0]}]
    gltf.root["meshes"] = [{"primitives": [{"targets": [{}, {}]}]}]
    gltf.root["skins"] = [
        {"joints": [1, 0], "inverseBindMatrices": gltf.accessor([np.eye(4).ravel()] * 2, type="MAT4")}
    ]
    gltf.channel("weights", 0, gltf.accessor(range(6), "int16", normalized=True, sparse=changes), "STEP")
    return gltf.channel("pointer", 0, 0, extensions={"KHR_animation_pointer": {"pointer": "/cameras/0/x"}})


def _lottie():
    path = keyed({"t": -2, "s": [0, 0], "to": [9, 0], "ti": [0, 9], **eased(0.3, 0, 0.6, 1)}, {"t": 9, "s": [50, 50]})
    old = keyed({"t": -1, "s": [1, 2], "e": [3, 4], **eased([0.1, 0.2], [0, 1], [1], [1])}, {"t": 8})
    color = keyed({"t": 0, "s": [1, 0, 0], "h": 1}, {"t": 2, "s": [0, 1, 0]}, {"t": 4, "s": [0, 0, 1]})
    shapes = [{"ty": "gr", "nm": "g", "it": [{"ty": "fl", "c": color}, {"ty": "sh", "ks": keyed({"t": 0, "s": [{}]})}]}]
    return lottie(
        layer(p=path, s=old, fields={"shapes": shapes, "parent": 1, "ip": 0, "sr": 1}),
        assets=[{"id": "a", "layers": [layer(r=old | {"x": "wiggle()"})]}],
        markers=[{"cm": "m", "tm": 1, "dr": 2}],
    )


TABLES = [
    b'Title\ntime,x,"y, px",on,image\n0,1.5,,true,a.png\n0.5,2e3,-4,false,\n\n1,"1,000.5",3,,\'=b\n',
    "sep=;\r\nt (ms);é;y\r\n0;1,5;2\r\n500;1.250,5;\r\n250;3;4\r\n".encode("utf-16"),
    b"Zeit\tx\n0\t1,5\n1\t2\n1\t3\n",
    b"Devices\n200\n,,A,,B\nFrame,Sub Frame,X,Y,X\n,,N,N,N\n1,0,1,2,3\n1,1,NaN,5,6\n2,0,7,8,9\n",
    b"NO_OF_FRAMES\t2\nFREQUENCY\t4\nMARKER_NAMES\tA\n1\t0\t1\t2\t3\n2\t0.25\t0\t0\t0\n",
    b"fps,29.97\n,a,,b\nTimecode,x,y,x\n00:00:59;29,1,2,3\n00:01:00;02.5,4,5,6\n",
    b"Date,Time,joint,x\n" + b"".join(b"1/2/24,23:59:5%d.5,j%d,1\n" % divmod(row, 2) for row in range(6)),
    b"timestamp,x\n" + b"".join(b"170000000%d,%d\n" % (row // 3, row) for row in range(8)),
]


def _aseprite(bits):
    pixels = np.arange(2 * 2 * bits // 8).reshape(2, 2, -1) * 16 + 1
    first = [art.palette(art.RED, art.BLUE), art.chunk(4, "H5B", 1, 0, 1, 9, 9, 9), art.tileset([pixels, pixels])]
    first += [art.ase_layer(kind=1, opacity=99), art.ase_layer(level=1, mode=12), art.ase_layer(kind=2)]
    first += [art.ase_tags(("a", 0, 2, 2, 0), ("b", 1, 2, 1, 2)), art.cel(pixels, 1, is_raw=True)]
    last = [art.cel(pixels, 1, x=-1, z=1), art.tilemap([[1, 1 | art.FLIP_DIAGONAL]], 2)]
    return art.aseprite(first, [art.link(0, 1)], last, size=(3, 3), bits=bits, flags=3)


PICTURES = [(f"a.{kind}", _aseprite(bits)) for kind, bits in (("ase", 8), ("ase", 16), ("aseprite", 32))] + [
    ("a.gif", art.gif((0, 1, 5, 2), (1, 2, 0, 3), (0, 3, 5, 1), loop=2)),
    ("a.png", art.apng((0, [art.RED] * 2, 0, 0), (1, [art.BLUE], 2, 1), (0, [art.GREEN], 1, 0), plays=2)),
    ("a.webp", art.encoded("WEBP", [[art.RED]], [[art.BLUE]], duration=50, lossless=True)),
]
_TURNED = art.atlas_frame(0, w=1, rotated=True, spriteSourceSize={"x": 1, "y": 1}, sourceSize={"w": 4, "h": 4})
SHEETS = [
    export("a (x) 0,a (x) 2,a (y) 1,b (x) 0", [("t", 0, 2), ("u", 1, 1), ("t", 0, 0)], layers=layers("x", "y")),
    export("a #t 0,a #t 1,a #u", [("t", 1, 2), ("u", 4, 4)], version="1.2.25"),
    export("a_1,a_3,b_1,b_2", [("t", 0, 2), ("u", 0, 1)], ending="", version="1.2.25"),
    art.atlas(
        {"a1": _TURNED, "a2": art.atlas_frame(0, pivot={"x": 0, "y": 1})},
        {"go": ["a1", "a2"]},
        related_multi_packs=["a.json"],
    ),
    {"textures": [{"image": "atlas.png", "frames": [{"filename": f"a{index}", **_TURNED} for index in range(2)]}]},
]


def _slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def _damage_json(document, dice):
    document = json.loads(json.dumps(document))
    for _ in range(dice.choice([1, 1, 2, 4])):
        if not (slots := list(_slots(document))):
            break
        (owner, key), (other, other_key) = dice.choice(slots), dice.choice(slots)
        roll = dice.random()
        if roll < 0.15:
            del owner[key]
        elif roll < 0.2 and isinstance(owner, dict):
            owner[dice.choice(["\ud800", "a\nb", "", str(other_key)])] = owner.pop(key)
        elif roll < 0.3 and isinstance(owner, list):
            owner.insert(key, copy.deepcopy(owner[key]))
        elif roll < 0.4:
            owner[key] = copy.deepcopy(other[other_key])
        else:
            is_number = isinstance(owner[key], int | float) and roll < 0.85
            owner[key] = dice.choice(ODD_NUMBERS) if is_number else copy.deepcopy(dice.choice(ODD_VALUES))
    return json.dumps(document).encode()


def _damage_bytes(data, dice):
    for _ in range(dice.choice([1, 1, 2, 4])):
        at, source = dice.randint(0, len(data)), dice.randint(0, len(data))
        piece = dice.choice(
            [b"", dice.randbytes(1), dice.choice(ODD_BYTES), data[source : source + dice.randrange(30)]]
        )
        data = data[:at] + piece + data[at + dice.choice([0, 1, len(piece), len(piece)]) :]
    return data if dice.random() < 0.95 else data[: dice.randint(0, len(data))]


def _damage_in_place(data, dice):
    """Keeps the lengths, so that a chunk's fields are reached."""
    data = bytearray(data)
    for _ in range(dice.choice([1, 2, 4])):
        data[dice.randrange(len(data))] = dice.choice([0, 1, 2, 3, 127, 255, dice.randrange(256)])
    return bytes(data)


def _mutant(dice):
    """A file's name and content."""
    gltf, kind = _gltf(), dice.randrange(21)
    if kind == 20:
        return "a.twl.json", _damage_json(json.loads((ROOT / "tests/scenes/show.twl.json").read_bytes()), dice)
    if kind >= 17:
        return "a.json", _damage_json(dice.choice(SHEETS), dice)
    if kind >= 14:
        name, data = dice.choice(PICTURES)
        return name, _damage_in_place(data, dice) if kind > 14 else _damage_bytes(data, dice)
    if kind >= 8:
        name = dice.choice(list(FILES))
        return name, _damage_json(FILES[name], dice)
    if dice.random() < 0.3:
        gltf = packed_gltf(dice.choice(list(MESHOPT)))
    if kind == 0:
        return "a.glb", _damage_bytes(gltf.glb(), dice)
    if kind == 1:
        gltf.data = _damage_bytes(gltf.data, dice)
        return "a.glb", gltf.glb()
    if kind < 4:
        return "a.gltf", _damage_json(gltf.document(), dice)
    if kind == 4:
        return lottie_files.mutant(dice, _damage_json, _damage_bytes)
    if kind < 6:
        return "a.json", _damage_json(_lottie(), dice)
    return "a.csv", _damage_bytes(dice.choice(TABLES), dice)


def loads(seed, folder):
    """Whether this seed's file is accepted. What is accepted must also bake and reduce."""
    name, data = _mutant(random.Random(seed))
    (path := folder / name).write_bytes(data)
    write(folder / "coin.p.json", movie())  # The Thing-Editor scene refers to it.
    (folder / "atlas.png").write_bytes(art.encoded("PNG", [[art.RED, art.BLUE]]))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            bank = tl.load(path)
            lines = bank.warnings
        except tl.Error as error:
            bank, lines = None, [str(error)]
        if bank:
            assert tl.reduce(bank, 0.1)[1].bytes_saved >= 0, seed
    assert all(line.startswith(str(folder)) and "\n" not in line and line.encode() for line in lines), (seed, lines)
    return bank is not None


if __name__ == "__main__":
    end, first = time.monotonic() + float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    accepted = failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first)):
            try:
                start = time.process_time()
                accepted += loads(seed, Path(scratch))
                assert time.process_time() - start < MOST_SECONDS, "slow"
            except Exception as fault:  # noqa: BLE001
                failed += 1
                print(f"seed {seed}: {fault!r}")
    print(f"{seed + 1 - first} files: {accepted} accepted, {failed} faults")
    sys.exit(failed > 0)
