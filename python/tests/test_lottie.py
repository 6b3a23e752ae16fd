"""Lottie's keyframes as tracks, and what cannot be kept."""

import json

import numpy as np
import pytest
from documents import eased, keyed, layer, lottie, refusal
from lottie_files import bezier, timing
from support import SAMPLES, near, needs_samples, write

import tweenlet as tl

RATE = 10
RAMP = keyed({"t": 0, "s": [0]}, {"t": 10, "s": [100]})


@pytest.fixture
def load(tmp_path):
    return lambda *layers, **fields: tl.load(write(tmp_path / "intro.json", lottie(*layers, **fields)))


@pytest.fixture
def position(load):
    return lambda *keyframes: load(layer(p=keyed(*keyframes))).clips[0].track("dot.position")


def pointers(value, pointer=""):
    """The JSON pointer of every object, in the file's order."""
    if isinstance(value, dict):
        yield pointer
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from pointers(child, f"{pointer}/{key}")


@needs_samples
def test_the_samples_match_lottie_web(scalar):
    folder, checked, aside = SAMPLES.parent / "lottie", 0, 0
    for name, properties in json.loads((folder / "expected.json").read_bytes())["files"].items():
        document, bank = json.loads((folder / name).read_bytes()), tl.load(folder / name)
        order = {pointer: index for index, pointer in enumerate(pointers(document))}
        properties.sort(key=lambda each: (each["pointer"].startswith("/assets"), order[each["pointer"]]))
        clips = bank.clips[: 1 + sum("layers" in asset for asset in document.get("assets", []))]
        for each, track in zip(properties, (track for clip in clips for track in clip.tracks), strict=True):
            if "collinear_overshoot" in each["flags"]:
                aside += 1
                continue
            first, last = (0, np.inf) if each["pointer"].startswith("/assets") else (document["ip"], document["op"])
            frames = np.array(each["frames"])
            found = track.sample((frames - first) / document["fr"], scalar=scalar).reshape(-1, track.width)
            misses = abs(found - each["values"])[(first <= frames) & (frames <= last)]
            assert misses.max(initial=0) <= 0.1, (name, each["pointer"])
            checked += 1
    assert (checked, aside) == (278, 7)


def test_old_and_new_keys_read_alike(position):
    handles = eased([0.4], [0], [0.2], [1.5])
    new = position({"t": 0, "s": [0, 0], **handles}, {"t": 10, "s": [100, 50]})
    assert new == position({"t": 0, "s": [0, 0], "e": [100, 50], **handles}, {"t": 10})
    times = np.linspace(0, 1, 21)
    assert new.sample(times) == near(np.outer(timing(0.4, 0, 0.2, 1.5, times), [100, 50]))


def test_each_axis_has_its_own_easing(position):
    track = position({"t": 0, "s": [0, 10], **eased([0.9, 0], [0, 1], [1, 0.3], [0.2, 1])}, {"t": 10, "s": [10, 0]})
    times = np.linspace(0, 1, 21)
    assert track.sample(times)[:, 0] == near(10 * timing(0.9, 0, 1, 0.2, times))
    assert track.sample(times)[:, 1] == near(10 - 10 * timing(0, 1, 0.3, 1, times))


def test_holds_and_jumps(position):
    track = position(
        {"t": 0, "s": 1, "h": 1}, {"t": 5, "s": 2}, {"t": 10, "s": 4}, {"t": 10, "s": 9, "h": 1}, {"t": 15}
    )
    assert track.sample([0.499, 0.5, 0.75, 0.9999, 1, 2]) == near([1, 2, 3, 4, 9, 9])


@pytest.mark.parametrize(
    "points",
    [
        [(0, 0), (0, 300), (400, 300), (400, 0)],
        [(0, 0), (500, 400), (-500, 400), (0, 0)],
        [(0, 0), (300, 300), (0, 300), (300, 0)],
        [(0, 0), (400, 0), (300, 0), (100, 0)],
    ],
    ids=["arch", "loop", "cusp", "collinear overshoot"],
)
@pytest.mark.parametrize("handles", [(0, 0, 1, 1), (0.7, 0, 0.2, 1), (0.3, -0.5, 0.6, 1.5)])
def test_a_path_is_followed_by_arc_length(position, points, handles, scalar):
    first, leave, arrive, last = np.array(points)
    tangents = {"to": (leave - first).tolist(), "ti": (arrive - last).tolist()}
    track = position({"t": 0, "s": points[0], **tangents, **eased(*handles)}, {"t": 10, "s": points[3]})
    curve = bezier(points, np.linspace(0, 1, 100_001))
    lengths = np.concatenate([[0], np.linalg.norm(np.diff(curve, axis=0), axis=1).cumsum()])
    times = np.arange(72_001) / 72_000
    distances = timing(*handles, times) * lengths[-1]
    expected = np.stack([np.interp(distances, lengths, axis) for axis in curve.T], axis=1)
    # An overshoot goes straight on.
    for beyond, tangent in ((-distances, first - leave), (distances - lengths[-1], last - arrive)):
        expected += np.outer(beyond.clip(0), tangent / np.linalg.norm(tangent))
    assert abs(track.sample(times, scalar=scalar) - expected).max() <= 0.03
    assert len(track.keys) < 60


def test_a_straight_path_takes_two_keys(position):
    assert len(position({"t": 0, "s": [0, 0], "to": [10, 10], "ti": [-5, -5]}, {"t": 10, "s": [60, 60]}).keys) == 2


def test_keys_before_the_start_are_cut_off(load):
    rotation = keyed({"t": -30, "s": [5]}, {"t": -10, "s": [0], **eased(0.5, 0, 0.5, 1)}, {"t": 10, "s": [720]})
    held, over = keyed({"t": -5, "s": [3], "h": 1}, {"t": 5, "s": [4]}), keyed({"t": -9, "s": [1]}, {"t": -5, "s": [2]})
    bank = load(layer(r=rotation, o=held, sk=over))
    times = np.linspace(0, 1, 101)
    assert bank.clips[0].tracks[0].sample(times) == near(720 * timing(0.5, 0, 0.5, 1, (times + 1) / 2), 0.03)
    assert [track.sample([0, 0.5]).tolist() for track in bank.clips[0].tracks[1:]] == [[3, 4], [2, 2]]
    assert bank.warnings == []


def test_time_runs_from_the_in_point_to_the_out_point(load):
    clip = load(layer(r=keyed({"t": 0, "s": [0]}, {"t": 90, "s": [90]})), ip=30, op=50).clips[0]
    assert (clip.duration, clip.tracks[0].sample([0, 1, 2, 3]).tolist()) == (2, near([30, 40, 50, 50]))
    assert load(layer(r=RAMP), op=None).clips[0].duration == 1


def test_handles_outside_the_time_between_keys(position):
    track = position({"t": 0, "s": [0], **eased(-0.5, 0.4, 1.2, 1)}, {"t": 10, "s": [100]})
    points = bezier([(0, 0), (-0.5, 0.4), (1.2, 1), (1, 1)], np.linspace(0.35, 0.75, 9))
    assert track.sample(points[:, 0]) == near(100 * points[:, 1], 0.03)


@pytest.mark.parametrize("handle", [-6e14, None])
def test_the_handles_of_a_still_axis_may_be_anything(position, handle, scalar):
    track = position({"t": 0, "s": [30, 30], **eased(0.3, 0, 0.7, [1, handle])}, {"t": 10, "s": [60, 30, 0]})
    assert track.sample(0.5, scalar=scalar) == near([45, 30], 0.01)


@pytest.mark.parametrize("comment", ["open", '{\r"name":"open"\r}', "name: open", "by: me\r\nname:open"])
def test_a_marker_goes_by_its_name(load, comment):
    assert dict(load(markers=[{"cm": comment, "tm": 5}]).clips[0].labels) == {"open": 0.5}


def test_markers_are_cut_to_the_frames_that_play(load):
    bank = load(markers=[{"cm": "a: b", "tm": -5, "dr": 99}, {"cm": "late", "tm": 21}])
    assert (bank.clips[0].duration, dict(bank.clips[0].labels)) == (2, {"a: b": 0, "a: b.end": 2})
    assert [each.partition(": ")[2] for each in bank.warnings] == [
        "marker 1: 'late' is not imported: it lies outside frames 0 to 20"
    ]


def test_the_frame_range_and_markers(load):
    markers = [{"cm": "loop", "tm": 5, "dr": 10}, {"tm": 0}]
    clip = load(layer(o=RAMP), ip=-10, markers=markers).clips[0]
    assert (clip.duration, dict(clip.labels)) == (3, {"loop": 1.5, "loop.end": 2.5, "marker1": 1})
    assert clip.tracks[0].sample(1.5) == 50


def test_names_and_kinds(load):
    color = keyed({"t": 0, "s": [1, 0, 0, 1]}, {"t": 10, "s": [0, 0, 1, 1]})
    group = {
        "ty": "gr",
        "nm": "eye",
        "it": [{"ty": "fl", "c": color}, {"ty": "tm", "e": RAMP}, {"ty": "tr", "r": RAMP}],
    }
    bank = load(
        layer(p={"s": True, "x": RAMP, "y": {"a": 0, "k": 3}}, fields={"shapes": [group]}),
        layer(o={"k": RAMP["k"]}, fields={"ef": [{"ty": 5, "nm": "Wind", "ef": [{"ty": 0, "v": RAMP}]}]}),
        assets=[{"id": "image", "p": "a.png"}, {"id": "comp_0", "layers": [layer(None, s=RAMP)]}],
    )
    assert {clip.name: [track.name for track in clip.tracks] for clip in bank.clips[:2]} == {
        "intro": [
            "dot.position.x",
            "dot/eye/shape0.color",
            "dot/eye/shape1.end",
            "dot/eye.rotation",
            "dot#2.opacity",
            "dot#2/Wind/effect0.value",
        ],
        "intro/comp_0": ["layer0.scale"],
    }
    assert bank.clips[0].tracks[1].kind == "color"


def outline(*corners, **fields):
    keys = ({"t": frame, "s": [{"v": [corner]}]} for frame, corner in enumerate(corners))
    return {"shapes": [{"ty": "sh", "ks": keyed(*keys), **fields}]}


def caption(*texts):
    return {"t": {"d": keyed(*({"t": frame, "s": {"t": text}} for frame, text in enumerate(texts)))}}


@pytest.mark.parametrize(
    ("fields", "rule", "message"),
    [
        ({"ks": {"r": {"k": 0, "x": "time * 9"}}}, "lost-expression", "expressions are not run: 'dot.rotation'"),
        ({"shapes": [{"ty": "sh", "ks": {"k": {"v": []}, "x": "a"}}]}, "lost-expression", "'dot/shape0.path'"),
        (outline([0, 0], [1, 1]), "lost-morph", "shape morphs are not imported: 'dot/shape0.path'"),
        (caption("Hi", "Ho"), "lost-text", "changes of text are not imported: 'dot.text'"),
        ({"ddd": 1, "ks": {"p": {"k": [0, 0, 9]}}}, "lost-3d", "it is a 3D layer"),
        ({"ddd": 1, "ks": {"a": {"k": [0, 0, 9]}}}, "lost-3d", "it is a 3D layer"),
        ({"ddd": 1, "ks": {"p": {"s": True, "z": RAMP}}}, "lost-3d", "it is a 3D layer"),
        ({"ddd": 1, "ks": {"or": {"k": [0, 9, 0]}}}, "lost-3d", "it is a 3D layer"),
        ({"ks": {"ry": RAMP}}, "lost-3d", "it is a 3D layer"),
        ({"ty": 13}, "lost-3d", "the camera is not applied"),
        ({"ef": [{"ty": 35}]}, "lost-motion", "its Transform effect does not move its node"),
        ({"ty": 0, "refId": "gone"}, "lost-motion", "its precomposition 'gone' is not in the file"),
        ({"g": keyed({"t": 0, "s": [0] * 256}, {"t": 1, "s": [1] * 256})}, "lost-motion", "a track holds 255 numbers"),
    ],
)
def test_what_is_lost_fails_check(load, fields, rule, message):
    bank = load(layer(fields=fields))
    (finding,) = tl.check(bank)
    assert (finding.rule, finding.message.partition(": ")[0]) == (rule, 'layer "dot"')
    assert message in finding.message
    assert (len(bank.warnings), tl.check(bank, ignore=[rule])) == (1, [])


@pytest.mark.parametrize(
    "fields",
    [
        outline([0, 0], [0, 0]),
        outline([0, 0], [1, 1], hd=True),
        caption("Hi"),
        {"ks": {"r": {"a": 1, "k": 5}, "rx": {"k": 0}}, "ddd": 0, "sr": 2, "tt": 1},
        {"ef": [{"ty": 35, "en": 0}]},
        {"ks": {"p": {"k": [0, 0, 9]}}},
        {"ddd": 1, "ks": {"rz": RAMP, "p": keyed({"t": 0, "s": [0, 0, 0]}, {"t": 9, "s": [5, 5, 0]})}},
    ],
)
def test_what_never_shows_is_no_loss(load, fields):
    assert load(layer(fields=fields)).warnings == []


def turns(bank, *frames):
    """In degrees, at these frames."""
    return (np.degrees(bank.clips[-1].track("rotation").sample(np.divide(frames, RATE))) % 360).tolist()


def test_a_flat_orientation_turns_the_shorter_way(load):
    turn = keyed({"t": 0, "s": [0, 0, 350]}, {"t": 8, "s": [0, 0, 30]})
    bank = load(layer(fields={"ddd": 1, "ks": {"rx": {"k": 0}, "rz": {"k": 5}, "or": turn}}))
    assert (turns(bank, 0, 4, 8), bank.warnings) == (pytest.approx([355, 15, 35], abs=0.01), [])


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (keyed({"t": 0, "s": [0, 0], "h": 1}, {"t": 4, "s": [0, 9], "h": 1}, {"t": 8, "s": [9, 18]}), [0, 90, 90, 45]),
        (
            {
                "s": True,
                "x": keyed({"t": 3, "s": [0]}, {"t": 5, "s": [2]}),
                "y": keyed({"t": 0, "s": [1]}, {"t": 1, "s": [0]}, {"t": 7, "s": [6]}, {"t": 8, "s": [5]}),
            },
            [315, 45, 315, 315],
        ),
    ],
)
def test_auto_orient_at_jumps_and_past_the_keys_is_lottie_webs(load, position, expected):
    bank = load(layer(fields={"ao": 1, "ks": {"p": position, "r": keyed({"t": 9, "s": [0]}, {"t": 10, "s": [1]})}}))
    assert turns(bank, 2, 4, 6, 9) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("keyframes", "message"),
    [
        ([{"s": [0]}], "key 0: t is missing"),
        ([{"t": 0, "s": ["a"]}], 'key 0: s must be a finite number, got "a"'),
        ([{"t": 0, "s": [1e300]}], "key 0: s must be within ±2^40"),
        ([{"t": 5, "s": [0]}, {"t": 4, "s": [1]}], "key 1: t falls from 5 to 4"),
        ([{"t": 0, "s": [0]}, {"t": 4}], "key 0: the next key's s, or e, is missing"),
        ([{"t": 0, "s": [0]}, {"t": 4, "s": [1, 2]}], "key 1: the value has 2 numbers, but the one before has 1"),
        ([{"t": 0, "s": [0], "o": {"x": 0, "y": 0}}, {"t": 4, "s": [1]}], "key 0: i is missing"),
        ([{"t": 1e9, "s": [0]}], "key 0: a time must be from 0 to 59652 seconds"),
    ],
)
def test_faulty_keys(tmp_path, keyframes, message):
    path = write(tmp_path / "a.json", lottie(layer(r=keyed(*keyframes))))
    assert refusal(path).startswith(f'property "dot.rotation": {message}')


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"fr": 0}, "fr must be above 0, got 0"),
        ({"fr": None}, "fr is missing"),
        ({"ip": 30}, "op must be at least ip, which is 30, got 20"),
        ({"layers": 3}, "layers must be a list"),
    ],
)
def test_faulty_files(tmp_path, fields, message):
    assert refusal(write(tmp_path / "a.json", lottie() | fields)).startswith(message)
