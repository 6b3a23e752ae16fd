"""Seeded banks that hold some of everything."""

import random

import tweenlet as tl

EASINGS = [*tl.CURVES, "hold", "ease-in", "steps(3, jump-both)", "linear(0, 0.37 21.3%, 1)"]
NAMES = ["a", "héro", 'q"\\', "//", "名前", "two\nlines", "😀"]


def random_bank(seed):
    rng = random.Random(seed)

    def number():
        return rng.choice([0, 1, -32768, 32767.99998, 2**-40, rng.uniform(-1, 1), rng.uniform(-3e4, 3e4)])

    def numbers(count, make=number):
        return tuple(make() for _ in range(count))

    def ease(width):
        bezier = tl.Bezier([(rng.random(), number(), rng.random(), number()) for _ in range(width)])
        css = "cubic-bezier({}, {}, {}, {})".format(*numbers(4, rng.random))
        stops = "linear(0, {} {}%, 1)".format(*numbers(2, rng.random))
        return rng.choice([rng.choice(EASINGS), css, stops, tl.Hermite(numbers(width), numbers(width)), bezier])

    def timed_track(kind, value, width=0):
        times = sorted(numbers(rng.randint(1, 4), lambda: rng.uniform(0, 50)))
        return tl.Track(
            kind, [tl.Key(time, value(), ease=ease(width) if width else "hold") for time in times], kind=kind
        )

    def physics_key(time):
        bounce = {"mode": "bounce_top", "gravity": rng.uniform(0, 15), "rebound": rng.uniform(-15, 1)}
        action = tl.Action(rng.choice(NAMES), rng.sample([number(), True, False, "1"], rng.randint(0, 4)))
        extras = {"jump": rng.randint(-9, 9), "speed": number(), "shift": rng.randint(-9, 9), "action": action}
        mode = rng.choice([{}, {"mode": "linear"}, bounce])
        return tl.PhysicsKey(time, number(), **mode, **dict(rng.sample(list(extras.items()), rng.randint(0, 4))))

    def node(depth):
        properties = {"x": number(), "visible": False, "image": rng.choice([*NAMES, "WHITE", "EMPTY"]), "alpha": 1}
        return tl.PrefabNode(
            rng.choice(["", *NAMES]),
            properties=dict(rng.sample(list(properties.items()), rng.randint(0, 4))),
            clip=rng.choice([None, "physics"]),
            reference=rng.choice([None, "leaf"]),
            children=[node(depth + 1) for _ in range(rng.randint(0, 3 - depth))],
        )

    def settings(time):
        labels = {name: time() for name in rng.sample(NAMES, 2)}
        return {"labels": labels, "delay": time(), "paused": rng.random() < 0.5, "priority": rng.choice([0, -32768, 7])}

    tracks = [
        timed_track("number", number, 1),
        timed_track("vector", lambda: numbers(1), 1),
        timed_track("color", lambda: numbers(3, rng.random), 3),
        timed_track("rotation", lambda: (0.5, -0.5, 0.5, 0.5), 4),
        timed_track("bool", lambda: rng.random() < 0.5),
        timed_track("string", lambda: rng.choice(NAMES)),
    ]
    cues = [(rng.choice(NAMES), rng.random()) for _ in range(2)]
    physics = [tl.Track("x", map(physics_key, range(0, 50, 10))), tl.Track("//", [tl.PhysicsKey(0, "text")])]
    return tl.Bank(
        [
            tl.TimedClip(
                "timed", tracks, cues=cues, duration=rng.uniform(0, 99), loops=seed % 2 == 0, **settings(rng.random)
            ),
            tl.PhysicsClip("physics", physics, smoothing=numbers(2, rng.random), **settings(lambda: rng.randint(0, 9))),
            tl.TimedClip("timed", []),
        ],
        images=[tl.Image("名前", (1, 2, 3, 4)), tl.Image("a", (0, 0, 9, 9), sheet="s", offset=(-1, 2), size=(11, 12))],
        prefabs=[
            tl.Prefab("tree", node(0), kept=True, background=rng.getrandbits(24), fader="leaf"),
            tl.Prefab("leaf", tl.PrefabNode()),
        ],
        strings=rng.sample([*NAMES, "unused"], rng.choice([0, 3])),
    )
