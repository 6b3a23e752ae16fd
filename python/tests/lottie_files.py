"""Lottie scenes and dotLottie archives made to order: at random, to be damaged, and at any size."""

import base64
import functools
import io
import json
import random
import zipfile

import numpy as np
import PIL.Image
from documents import eased, keyed, layer, lottie


def ramp(*pairs):
    """A linear key for each (frame, value)."""
    return keyed(*({"t": frame, "s": value if isinstance(value, list) else [value]} for frame, value in pairs))


def fixed(value):
    return {"a": 0, "k": value}


def precomposition(name, content, **fields):
    return layer(name, fields={"ty": 0, "refId": content, **fields})


def png(color="red", size=(4, 2)):
    PIL.Image.new("RGB", size, color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def data_uri(data):
    return f"data:image/png;base64,{base64.b64encode(data).decode()}"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            data = content if isinstance(content, bytes) else json.dumps(content)
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()


def dotlottie(animations, others=(), **manifest):
    """The members of an archive of version 2."""
    listed = {"version": "2", "animations": [{"id": name} for name in animations], **manifest}
    return {"manifest.json": listed, **{f"a/{name}.json": each for name, each in animations.items()}, **dict(others)}


def random_scene(seed):
    """Parents, skews, in and out points, and two levels of precompositions that are shifted, stretched and remapped."""
    dice = random.Random(seed)

    def animated(low, high, width=1, chance=0.4):
        def value():
            return [dice.uniform(low, high) for _ in range(width)]

        def key(frame):
            handles = [[dice.uniform(*each) for _ in range(width)] for each in [(0, 1), (-0.3, 1.3)] * 2]
            return {"t": frame, "s": value(), **dice.choice([{"h": 1}, {}, *[eased(*handles)] * 3])}

        frames = sorted(dice.sample(range(-5, 25), dice.randint(2, 4)))
        return keyed(*map(key, frames)) if dice.random() < chance else fixed(value())

    def layers(level):
        ranks = dice.sample(range(4), 4)
        for index, rank in enumerate(ranks):
            transform = {"a": animated(-30, 30, 2), "p": animated(-99, 99, 2), "s": animated(-50, 130, 2)}
            transform |= {"r": animated(-400, 400)} | dice.choice([{}, {"o": animated(0, 100)}])
            transform |= dice.choice([{}, {}, {"sk": animated(-40, 40), "sa": animated(-180, 180)}])
            fields = {"ind": index, "ty": dice.choice([4, 4, 3, 0][: 4 if level < 2 else 3]), "hd": dice.random() < 0.1}
            fields |= dice.choice([{}, {"ip": dice.randint(-5, 8), "op": dice.randint(10, 25)}])
            fields |= {"parent": ranks.index(dice.randrange(rank))} if rank and dice.random() < 0.7 else {}
            if fields["ty"] == 0:
                fields |= {"refId": f"level{level + 1}"}
                timings = [{"st": dice.randint(-5, 5), "sr": dice.choice([1, 2, 0.7])}, {"st": 20, "sr": -1}]
                fields |= dice.choice([*timings, {"tm": animated(0, 2, chance=0.9)}])
            yield layer(f"{level}.{index}", fields=fields, **transform)

    assets = [{"id": f"level{level}", "layers": list(layers(level))} for level in (1, 2)]
    return lottie(*layers(0), assets=assets, ip=dice.choice([0, 3, -4]))


def showcase():
    """A little of everything that a scene can have."""
    arc = {"t": 0, "s": [20, 80], "to": [20, -60], "ti": [-20, -60], **eased(0.3, 0, 0.6, 1.2)}
    rewind = keyed({"t": 0, "s": [1.5], **eased(0.4, 0, 0.6, 1.3)}, {"t": 15, "s": [0.2]})
    solid = {"ty": 1, "sw": 30, "sh": 10, "sc": "#ff8000"}
    blade = layer("blade", fields=solid | {"ip": 2, "op": 18}, r=ramp((0, 0), (20, 360)), a=fixed([15, 5]))
    return lottie(
        layer("flag", fields={"ty": 2, "refId": "flag", "parent": 1}, sk=ramp((0, 0), (20, 30)), sa=fixed(20)),
        layer("kite", fields=solid | {"ind": 1, "ao": 1}, p=keyed(arc, {"t": 16, "s": [140, 80]}), o={"sid": "fade"}),
        precomposition("late", "mill", st=4, sr=0.5, parent=1),
        precomposition("back", "mill", tm=rewind) | {"ks": {"p": fixed([80, 100])}},
        assets=[{"id": "mill", "layers": [blade]}, {"id": "flag", "w": 16, "h": 8, "e": 1, "p": data_uri(png())}],
        slots={"fade": {"p": ramp((0, 100), (20, 40))}},
        markers=[{"cm": '{"name": "turn"}', "tm": 5, "dr": 10}],
        w=160,
        h=120,
    )


def themed_showcase():
    """The members of an archive."""
    keys = [{"frame": 0, "value": 10, "hold": True}, {"frame": 9, "value": 90}]
    rules = [
        {"id": "fade", "type": "Scalar", "keyframes": keys, "animations": ["kite"]},
        {"id": "sky", "type": "Gradient", "value": [{"offset": 0, "color": [0, 0, 1, 1]}]},
        {"id": "flag", "type": "Image", "value": {"src": "flag.png", "width": 8}},
    ]
    kite = showcase()
    kite["assets"][1]["sid"] = "flag"
    members = dotlottie({"kite": kite}, {"t/dusk.json": {"rules": rules}, "i/flag.png": png("blue")})
    members["manifest.json"]["animations"][0]["initialTheme"] = "dusk"
    return members


def mutant(dice, damage_json, damage_bytes):
    """A damaged file's name and content."""
    kind, members = dice.randrange(4), themed_showcase()
    if kind < 2:
        return "a.json", damage_json(showcase(), dice)
    if kind == 2:
        return "a.lottie", damage_bytes(zipped(members), dice)
    name = dice.choice([name for name in members if name.endswith(".json")])
    return "a.lottie", zipped(members | {name: damage_json(members[name], dice)})


def copies(count):
    spin = layer(r=keyed({"t": 0, "s": [0], **eased(0.3, 0, 0.6, 1)}, {"t": 20, "s": [90]}))
    uses = (precomposition(f"copy{index}", "spin", st=index / count) for index in range(count))
    return lottie(*uses, assets=[{"id": "spin", "layers": [spin]}])


def family(count):
    """Each layer has the one before as its parent, in chains of ten."""
    links = ({"ind": index} | ({"parent": index - 1} if index % 10 else {}) for index in range(count))
    return lottie(*(layer(fields=link, r=ramp((0, 0), (9, link["ind"]))) for link in links))


def remapped(count):
    zigzag = ramp(*((frame, frame % 2 * 2) for frame in range(count)))
    spin = {"id": "spin", "layers": [layer(r=ramp((0, 0), (10, 9), (20, 0)))]}
    return lottie(precomposition("a", "spin", tm=zigzag), assets=[spin], op=count)


def multiplying(levels, *innermost, each=10):
    assets = [{"id": f"{level}", "layers": [precomposition("a", f"{level + 1}")] * each} for level in range(levels)]
    return lottie(precomposition("a", "0"), assets=[*assets, {"id": f"{levels}", "layers": list(innermost)}])


LARGE_FILES = {
    "copies.json": lambda count: copies(count // 50),
    "family.json": lambda count: family(count // 10),
    "remap.json": lambda count: remapped(count // 5),
    "animations.lottie": lambda count: zipped(dotlottie({f"a{index}": family(2) for index in range(count // 20)})),
}


def bezier(points, t):
    weights = np.stack([(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3], axis=-1)
    return weights @ np.array(points, float)


def timing(x1, y1, x2, y2, x):
    return np.interp(x, *_traced(x1, y1, x2, y2))


@functools.lru_cache(maxsize=256)
def _traced(x1, y1, x2, y2):
    return bezier([(0, 0), (x1, y1), (x2, y2), (1, 1)], np.linspace(0, 1, 20_001)).T.copy()
