"""What the tracks of a `.twl.json` are worth, worked out from the docs in doubles, with no use of the package."""

import math
import re
from collections.abc import Callable, Iterator

import numpy as np


def _out_bounce(x: float) -> float:
    arcs = ((1, 0, 0), (2, 1.5, 0.75), (2.5, 2.25, 0.9375), (math.inf, 2.625, 63 / 64))
    return next((2.75 * x - at) ** 2 + low for end, at, low in arcs if 2.75 * x < end)


def _back(amount: float) -> Callable[[float], float]:
    return lambda x: (amount + 1) * x**3 - amount * x**2


def _elastic(period: float) -> Callable[[float], float]:
    return lambda x: 2 ** (10 * x - 10) * math.cos(2 * math.pi * (x - 1) / period)


EASE_IN = {
    "quad": lambda x: x**2,
    "cubic": lambda x: x**3,
    "quart": lambda x: x**4,
    "quint": lambda x: x**5,
    "sine": lambda x: 1 - math.cos(x * math.pi / 2),
    "expo": lambda x: 2 ** (10 * x - 10),
    "circ": lambda x: 1 - math.sqrt(1 - x * x),
    "back": _back(1.70158),
    "elastic": _elastic(0.3),
    "bounce": lambda x: 1 - _out_bounce(1 - x),
}
FIRST_HALF = EASE_IN | {"back": _back(1.70158 * 1.525), "elastic": _elastic(0.45)}


def _bezier(x: float, start: float, handles: list[float], end: float) -> float:
    def cubic(s, a, b, c, d):
        return (1 - s) ** 3 * a + 3 * s * (1 - s) * ((1 - s) * b + s * c) + s**3 * d

    x1, y1, x2, y2 = handles
    low, high = 0.0, 1.0
    for _ in range(50):
        s = (low + high) / 2
        low, high = (s, high) if cubic(s, 0, x1, x2, 1) < x else (low, s)
    return cubic(s, start, y1, y2, end)


def ease(name: str, x: float) -> float:
    """An easing at an `x` that is above 0 and below 1."""
    numbers = [float(each) for each in re.findall(r"-?[\d.]+", name)]
    if name.startswith("cubic-bezier("):
        return _bezier(x, 0, numbers, 1)
    if name.startswith("linear("):
        return np.interp(100 * x, numbers[1::2], numbers[::2])
    if name.startswith("steps("):
        jumps = {"start": (1, 0), "end": (0, 0), "none": (0, -1), "both": (1, 1)}
        early, more = jumps[name[:-1].rpartition("-")[2]]
        return (math.floor(x * numbers[0]) + early) / (numbers[0] + more)
    way, _, family = name.rpartition("_")
    if way == "in_out":
        half = FIRST_HALF[family]
        return half(2 * x) / 2 if x < 0.5 else 1 - half(2 - 2 * x) / 2
    if way:
        return EASE_IN[family](x) if way == "in" else 1 - EASE_IN[family](1 - x)
    return {"linear": x, "hold": 0}[name]


def _between(a, b, how: str | dict, x: float, kind: str | None):
    if "handles" in how and isinstance(how, dict):
        return np.array([_bezier(x, *each) for each in zip(a, how["handles"], b)])
    if isinstance(how, dict):
        leave, arrive = np.array(how["leave"]), np.array(how["arrive"])
        bend = x * (1 - x) * ((1 - x) * leave - x * arrive)
        return a + (b - a) * x * x * (3 - 2 * x) + bend
    share = ease(how, x)
    if kind != "rotation":
        return a + (b - a) * share
    b = b if a @ b >= 0 else -b
    angle = math.acos(a @ b)
    return math.sin(angle * (1 - share)) * a + math.sin(angle * share) * b


def keys_of(track: list | dict) -> list:
    """The keys of a track in either form."""
    return track if isinstance(track, list) else track["keys"]


def timed(track: list | dict, time: float):
    """A timed track's value at a time that is no key's."""
    keys, form = keys_of(track), {} if isinstance(track, list) else track
    kind = form.get("kind")
    passed = sum(key[0] < time for key in keys)
    start, a, how, *_ = *keys[max(passed - 1, 0)], "linear"
    if passed in (0, len(keys)) or isinstance(a, bool | str):
        return a
    end, b, *_ = keys[passed]
    x = (time - start) / (end - start)
    # A compact rotation goes straight, and not along the arc.
    value = _between(np.array(a), np.array(b), how, x, None if "rig" in form else kind)
    if kind == "rotation":
        return value / np.linalg.norm(value)
    return value.clip(0, 1) if kind == "color" else value


def _matrix(translation, rotation, scale):
    *axis, w = rotation
    cross = np.cross(np.eye(3), axis)
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) @ np.diag(scale)
    matrix[:3, 3] = translation
    return matrix


def pose(skeleton: list[dict], tracks: dict, time: float) -> tuple[dict, list]:
    """Each joint's matrix in the scene's space by its name, and all the morph weights."""
    rests = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
    world, weights = {}, []
    for joint in skeleton:
        parts = {part: joint.get(part, rest) for part, rest in rests.items()}
        parts["weights"] = joint.get("morph_weights", [])
        for part in parts:
            if track := tracks.get(f"{joint['name']}.{part}"):
                parts[part] = timed(track, time)
        weights.extend(parts.pop("weights"))
        above = world.get(joint.get("parent"), np.eye(4))
        world[joint["name"]] = above @ _matrix(**parts)
    return world, weights


def _physics_key(time: int, value: object, how: str | dict = "smooth") -> dict:
    how = {"mode": how} if isinstance(how, str) else how
    mode = "discrete" if isinstance(value, bool | str) else how.get("mode", "smooth")
    return {"time": time, "value": value, "jump": time, **how, "mode": mode}


def physics(track: list, power: float, damp: float) -> Iterator:
    """A physics track's value after each step. It must have no shifts."""
    keys = [_physics_key(*key) for key in track]
    key, clock, value, velocity = keys[0], 0, keys[0]["value"], 0
    while True:
        mode, goal, arrives = key["mode"], key["value"], clock == key["time"]
        if mode == "smooth":
            velocity += (goal - value) * power
            value, velocity = value + velocity, velocity * damp
        elif arrives:
            value = goal if mode in ("linear", "discrete") else value
        elif mode == "linear":
            value += velocity
        elif mode != "discrete":
            down = 1 if mode == "bounce_bottom" else -1
            velocity += down * key["gravity"]
            value += velocity
            if down * (value - goal) >= 0:
                value, velocity = goal, velocity * key["rebound"]
        if arrives:
            velocity, clock = key.get("speed", velocity), key["jump"]
            key = next((each for each in keys if each["time"] > clock), keys[-1])
            if key["mode"] == "linear":
                steps = key["time"] - clock
                velocity = (key["value"] - value) / steps if steps > 0 else 0
        clock += 1
        yield value
