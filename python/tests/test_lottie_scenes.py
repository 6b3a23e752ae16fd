"""Lottie files as scenes: where each layer's node is, against closed forms and a plain model of a player."""

import json
import math

import numpy as np
import PIL.Image
import pytest
from documents import eased, keyed, layer, lottie, refusal
from lottie_files import data_uri, fixed, multiplying, png, precomposition, ramp, random_scene, showcase, timing
from support import SAMPLES, near, needs_samples, write

import tweenlet as tl
from tweenlet._cli import main

SLIDE = ramp((0, [0, 0]), (100, [100, 0]))
# In it, x is the frame.
RULER = [{"id": "ruler", "layers": [layer("mark", p=SLIDE)]}]


@pytest.fixture
def load(tmp_path):
    return lambda *layers, **fields: tl.load(write(tmp_path / "intro.json", lottie(*layers, **fields)))


def views(bank, times, scalar="f32"):
    """At each time, those of all nodes in the order of drawing."""
    stage, now = tl.Stage(scalar=scalar), 0
    nodes = list(stage.instantiate(bank.prefabs[0]).walk())
    for ticks in (round(time * 72_000) for time in times):
        stage.advance((ticks - now) / 72_000)
        now, seen = ticks, {view.node: view for view in stage.views()}
        yield [(node.name, seen.get(node)) for node in nodes]


def course(bank, name, frames, what=lambda view: view.transform[4]):
    found = (dict(each)[name] for each in views(bank, [frame / 10 for frame in frames]))
    return [what(view) if view and view.shown else None for view in found]


def heading(view):
    return math.degrees(math.atan2(view.transform[1], view.transform[0]))


def value(field, frame, default):
    keys = field["k"] if field else [default]
    if not isinstance(keys[0], dict):
        return np.array(keys, float)
    key = next((key for key in reversed(keys) if key["t"] <= frame), keys[0])
    if key is keys[-1] or key.get("h") or frame < key["t"]:
        return np.array(key["s"])
    after = keys[keys.index(key) + 1]
    share = (frame - key["t"]) / (after["t"] - key["t"])
    if "o" in key:
        share = np.array(
            [timing(*each, share) for each in zip(*(key[end][xy] for end in "oi" for xy in "xy"), strict=True)]
        )
    return key["s"] + np.subtract(after["s"], key["s"]) * share


def matrix(ks, frame):
    def turn(degrees):
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        return np.array([[cos, -sin], [sin, cos]])

    (angle,), (skew,), (axis,) = (value(ks.get(key), frame, 0) for key in ("r", "sk", "sa"))
    shear = turn(-axis) @ [[1, -math.tan(math.radians(skew))], [0, 1]] @ turn(axis)
    linear = turn(angle) @ shear @ np.diag(value(ks["s"], frame, 100) / 100)
    return np.vstack(
        [np.column_stack([linear, value(ks["p"], frame, 0) - linear @ value(ks["a"], frame, 0)]), [0, 0, 1]]
    )


def drawn(document, layers, frame, outer, opacity):
    """The name, opacity and matrix of each shape layer, in the order of drawing."""
    for each in reversed(layers):
        world, link = matrix(each["ks"], frame), each
        while "parent" in link:
            link = layers[link["parent"]]
            world = matrix(link["ks"], frame) @ world
        shows = not each["hd"] and each.get("ip", -math.inf) <= frame < each.get("op", math.inf)
        own = opacity * shows * value(each["ks"].get("o"), frame, 100)[0].clip(0, 100) / 100
        if each["ty"] == 4:
            yield each["nm"], own, outer @ world
        elif each["ty"] == 0:
            (content,) = (asset["layers"] for asset in document["assets"] if asset["id"] == each["refId"])
            inner = value(each["tm"], frame, 0)[0] * 10 if "tm" in each else (frame - each["st"]) / each["sr"]
            yield from drawn(document, content, inner, outer @ world, own)


@pytest.mark.parametrize("seed", range(12))
def test_layers_move_and_are_drawn_as_in_a_plain_player(tmp_path, seed):
    document = random_scene(seed)
    bank = tl.load(write(tmp_path / "a.json", document))
    assert bank.warnings == []
    shapes = {each["nm"] for owner in (document, *document["assets"]) for each in owner["layers"] if each["ty"] == 4}
    frames = np.arange(document["ip"], document["op"], 1.25)
    model = [(frame, list(drawn(document, document["layers"], frame, np.eye(3), 1))) for frame in frames]
    played = [seen for scalar in ("f32", "q16") for seen in views(bank, (frames - frames[0]) / 10, scalar)]
    for (frame, wanted), seen in zip(2 * model, played, strict=True):
        seen = [(name, view) for name, view in seen if name in shapes]
        assert [name for name, _ in seen] == [name for name, *_ in wanted]
        for (name, view), (_, opacity, world) in zip(seen, wanted, strict=True):
            assert (view.opacity if view and view.shown else 0) == near(opacity, 0.003), (name, frame)
            if opacity > 0.003:
                miss = (np.reshape(view.transform, (3, 2)).T - world[:2]) @ [[0, 50, 0], [0, 0, 50], [1, 1, 1]]
                assert abs(miss).max() < 0.1, (name, frame)


@needs_samples
def test_the_samples_are_placed_as_in_lottie_web():
    folder = SAMPLES.parent / "scenes"
    for name, want in json.loads((folder / "expected.json").read_bytes())["files"].items():
        # At 29.97 frames a second, keys lie a millionth of a frame to either side of the frames that they mean.
        if not float(want["fr"]).is_integer():
            continue
        times = [(frame - want["ip"]) / want["fr"] for frame in want["frames"]]
        for index, seen in enumerate(views(tl.load(folder / name), times)):
            rows = np.array([(view.opacity, *view.transform) for _, view in seen if view and view.shown])
            for row in (each["at"][index] for each in want["layers"]):
                if row and row[0] > 0.01:
                    assert (abs(rows - row) * [100, 50, 50, 50, 50, 1, 1]).max(axis=1).min() <= 1, (name, index)


def test_a_parent_passes_on_only_its_transform(load):
    body = layer("body", fields={"ind": 1, "op": 10}, p=SLIDE, o=fixed(50))
    bank = load(layer("hand", fields={"parent": 1}, p=fixed([5, 0])), body)
    assert course(bank, "hand", [3, 15], lambda view: (view.transform[4], view.opacity)) == [(8, 1), (20, 1)]
    assert course(bank, "body", [3, 15], lambda view: view.opacity) == [0.5, None]


def test_the_tree_has_carriers_only_where_it_needs_them(load):
    def tree(*layers):
        return [" " * depth + node.name for depth, node in load(*layers).prefabs[0].root.walk()][1:]

    hand, body = layer("hand", fields={"parent": 1}), layer("body", fields={"ind": 1})
    assert tree(hand, body) == [" body", "  hand"]
    assert tree(body, hand) == [" body (parent)", "  hand", " body"]
    assert tree(body | {"ty": 3, "ks": {"o": fixed(0)}}, hand) == [" body", "  hand"]
    assert tree(hand, layer("sky"), body) == [" body", " sky", " body (parent)", "  hand"]


@pytest.mark.parametrize(
    ("fields", "frames"),
    [
        ({"st": -4}, [4, 9, 19]),
        ({"sr": 2}, [0, 2.5, 7.5]),
        ({"sr": 0, "parent": -1, "ks": {"p": fixed([0, 0, None])}}, [0, 5, 15]),
        ({"st": -4, "sr": 2}, [2, 4.5, 9.5]),
        ({"st": 20, "sr": -1}, [20, 15, 5]),
        ({"st": 3, "sr": 2, "tm": ramp((0, 3), (10, 1))}, [30, 20, 10]),
        ({"tm": fixed(0.7)}, [7, 7, 7]),
        ({"tm": ramp((0, 0), (10, 2)), "op": 20}, [0, 10, 19]),
        ({"ip": 5, "op": 15}, [None, 5, None]),
    ],
)
def test_a_precomposition_has_its_own_time(load, fields, frames):
    assert course(load(precomposition("a", "ruler", **fields), assets=RULER), "mark", [0, 5, 15]) == near(frames)


def test_a_layer_played_backwards_shows_on_its_first_frame_and_not_on_its_out_point(load):
    assets = [{"id": "a", "layers": [layer("mark", fields={"ip": 5, "op": 10}, p=SLIDE)]}]
    bank = load(precomposition("a", "a", tm=ramp((0, 2), (20, 0))), assets=assets)
    assert course(bank, "mark", [10, 10.01, 15, 15.01]) == near([None, 9.99, 5, None], 0.01)


def test_a_scene_rests_as_it_was_last_seen(load):
    bank = load(layer(fields={"op": 20}, p=keyed({"t": 0, "s": [1, 0], "h": 1}, {"t": 20, "s": [9, 0]}), r=SLIDE))
    assert course(bank, "dot", [19, 20, 30]) == [1, 1, 1]


def test_an_in_point_just_after_a_frame_misses_it(load):
    assert course(load(layer(fields={"ip": 5.000001})), "dot", [5, 6]) == [None, 0]


def test_auto_orient_faces_along_the_path(load):
    quarter = {"t": 5, "s": [0, 0], "to": [55.228, 0], "ti": [0, -55.228]}
    path = keyed(quarter, {"t": 10, "s": [100, 100]}, {"t": 15, "s": [0, 100]})
    bank = load(layer(fields={"ao": 1}, p=path, r=fixed(-10)))
    assert course(bank, "dot", [0, 7.5, 10, 11, 19], heading) == near([-10, 35, 80, 170, 170], 0.15)
    split = {"s": True, "x": ramp((0, 0), (9, -5)), "y": ramp((0, 0), (9, 5))}
    assert course(load(layer(fields={"ao": 1}, p=split)), "dot", [0, 4, 15], heading) == near([135] * 3)


@pytest.mark.parametrize(
    "position",
    [
        ramp((0, [0, 0]), (5, [0, 9]), (10, [0, 9]), (12, [9, 18]), (15, [9, 18])),
        {
            "s": True,
            "x": ramp((0, 0), (10, 0), (12, 9), (15, 9)),
            "y": ramp((0, 0), (5, 9), (10, 9), (12, 18), (15, 18)),
        },
    ],
)
def test_an_oriented_layer_keeps_its_heading_while_it_rests(load, position):
    bank = load(layer(fields={"ao": 1}, p=position))
    assert course(bank, "dot", [3, 7, 10, 11, 14, 19], heading) == near([90, 90, 90, 45, 45, 45])


def test_markers_and_looping_reach_every_node(tmp_path):
    path = write(tmp_path / "a.json", lottie(layer(p=SLIDE), layer(r=SLIDE), markers=[{"cm": "on", "tm": 15}]))
    stage = tl.Stage()
    root = stage.instantiate(tl.load(path, loops=True).prefabs[0])
    root.goto("on")
    stage.advance(0.8)
    assert (root.find("dot").x, math.degrees(root.find("dot#2").rotation)) == near((3, 3))


def test_slots_replace_values_and_pictures(load):
    slots = {"at": {"p": fixed([7, 0])}, "skin": {"p": {"p": data_uri(png(size=(3, 5))), "w": 6, "h": 10}}}
    shown = layer(fields={"ty": 2, "refId": "a"}, p=SLIDE | {"sid": "at"}, o=fixed(50) | {"sid": "absent"})
    bank = load(shown, slots=slots, assets=[{"id": "a", "sid": "skin", "p": "gone.png"}])
    assert course(bank, "dot", [5], lambda view: (view.bounds, view.opacity)) == [((7, 0, 13, 10), 0.5)]
    assert (bank.images[0].size, bank.warnings, bank.clips[0].tracks) == ((3, 5), [], ())


@pytest.mark.parametrize(("text", "tint"), [("#ff8000", (255, 128, 0)), ("#0F0", (0, 255, 0))])
def test_a_solid_has_its_size_and_colour(load, text, tint):
    bank = load(layer(fields={"ty": 1, "sw": 30, "sh": 10, "sc": text}, a=fixed([15, 5])))
    looks = course(bank, "dot", [0], lambda view: (view.image, view.tint, view.bounds))
    assert looks == [("WHITE", tint, (-15, -5, 15, 5))]


@pytest.mark.parametrize("where", ["beside", "inside"])
def test_a_preview_shows_solids_and_pictures_in_the_frame(load, tmp_path, where):
    (tmp_path / "my art").mkdir()
    (tmp_path / "my art/a.png").write_bytes(png("blue"))
    source = {"u": "my%20art/", "p": "a.png"} if where == "beside" else {"u": "", "p": data_uri(png("blue"))}
    picture = layer(fields={"ty": 2, "refId": "a"}, p=fixed([50, 0]))
    solid = layer(fields={"ty": 1, "sw": 999, "sh": 999, "sc": "#00ff00"})
    bank = load(picture, solid, assets=[{"id": "a", "w": 50, "h": 50, **source}], w=100, h=50)
    tl.preview(bank.prefabs[0], tmp_path / "a.gif")
    shown = PIL.Image.open(tmp_path / "a.gif").convert("RGB")
    assert shown.getpixel((shown.width // 4, shown.height // 3)) == near((0, 255, 0), 8)
    assert shown.getpixel((shown.width * 3 // 4, shown.height // 3)) == near((0, 0, 255), 8)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("gone.png", "there is no file 'gone.png'"),
        ("../a.png", "'../a.png' lies outside the animation's folder"),
        ("https://example.com/a.png", "it is at a URL, which is never fetched"),
        ("data:image/png;base64,A", "its data is not valid base64"),
        (data_uri(b"<svg/>"), "it is damaged, far too large, or not one of PNG"),
    ],
)
def test_a_picture_that_cannot_be_shown_keeps_its_size(load, path, cause):
    bank = load(layer(fields={"ty": 2, "refId": "a"}), assets=[{"id": "a", "p": path, "w": 6, "h": 4}])
    (warning,) = bank.warnings
    assert f"asset 0: its picture cannot be shown: {cause}" in warning
    assert (bank.images[0].size, bank.images[0]._file, tl.check(bank)) == ((6, 4), None, [])


def test_what_is_kept_gives_no_warning_and_survives_saving(tmp_path):
    bank = tl.load(write(tmp_path / "a.json", showcase()))
    assert (bank.warnings, tl.check(bank)) == ([], [])
    bank.save(tmp_path / "a.twl.json")
    assert tl.load(tmp_path / "a.twl.json").to_bytes(scalar="q16") == bank.to_bytes(scalar="q16")


def test_check_judges_the_ends_of_a_node_only_if_it_loops(load):
    there_and_back = precomposition("a", "ruler", tm=ramp((0, 0), (10, 10), (20, 0.1)))
    bank = load(there_and_back, layer(r=ramp((0, 0), (20, 1080))), assets=RULER)
    assert [each.clip for each in tl.check(bank) if ":" in each.clip] == []
    assert [each.clip for each in tl.check(bank, loop=True) if ":" in each.clip] == ["intro:mark"]


def test_a_scene_scales_as_a_whole(tmp_path):
    source, half = write(tmp_path / "a.json", showcase()), tmp_path / "half.twl"
    assert main(["bake", str(source), "-o", str(half), "--scale", "0.5"]) == 0
    for name in ("flag", "kite", "blade"):
        whole, small = (course(tl.load(each), name, [7], lambda view: view.bounds)[0] for each in (source, half))
        assert small == near([edge / 2 for edge in whole])


def test_what_is_not_drawn_as_designed_gives_a_warning(load):
    solid = layer(fields={"ty": 1, "sw": 9, "sh": 9, "sc": "#ff000080"})
    bank = load(precomposition("window", "a", bm=1), assets=[{"id": "a", "layers": [solid, solid | {"sc": "rouge"}]}])
    assert [each.split(": ", 1)[1] for each in bank.warnings] == [
        """asset "a": layer "dot#2": 'rouge' is no colour, so the solid is black""",
        'layer "window": its effects and blend mode are not drawn',
    ]
    assert course(bank, "color", [0], lambda view: (view.opacity, *view.tint)) == [near((128 / 255, 255, 0, 0))]


MASKED = {"masksProperties": [{"mode": "a"}]}


@pytest.mark.parametrize(
    ("outer", "inner", "lost"),
    [
        (MASKED, {}, ["window"]),
        ({}, {"tt": 1}, ["dot"]),
        (MASKED, {"tt": 1}, ["window", "dot"]),
        ({"masksProperties": [{"mode": "n"}]}, {}, []),
        ({"hd": True}, MASKED, []),
        (MASKED, {"ty": 4}, []),
    ],
)
def test_each_mask_or_matte_that_would_cut_a_solid_fails_check(load, outer, inner, lost):
    solid = layer(fields={"ty": 1, "sw": 9, "sh": 9, "sc": "#ff0000"} | inner, p=SLIDE)
    bank = load(precomposition("window", "a", **outer), assets=[{"id": "a", "layers": [solid]}])
    assert [(each.rule, each.message.split('"')[-2]) for each in tl.check(bank)] == [("lost-motion", n) for n in lost]


@pytest.mark.parametrize(("effect", "count"), [({"ty": 21}, 1), ({"ty": 21, "en": 0}, 0), ({"ty": 5}, 0)])
def test_an_effect_that_would_change_a_solid_gives_a_warning(load, effect, count):
    assert len(load(layer(fields={"ty": 1, "sw": 9, "sh": 9, "ef": [effect]})).warnings) == count


def test_copies_that_move_alike_share_their_clips(load):
    bank = load(*(precomposition("a", "ruler", st=start) for start in (0, 0, 1)), assets=RULER)
    assert [clip.name for clip in bank.clips] == ["intro", "intro/ruler", "intro:mark", "intro:mark#2"]


def test_keys_that_need_no_tracing_stay_as_they_are(load):
    spin = layer(r=keyed({"t": 0, "s": [0], **eased(0.25, 0, 0.5, 1)}, {"t": 10, "s": [180]}))
    bank = load(precomposition("a", "a", st=20, sr=-2), assets=[{"id": "a", "layers": [spin]}])
    first, last = bank.clip("intro:dot").track("rotation").keys
    assert (first, last.time) == (tl.Key(0, math.pi, ease="cubic-bezier(0.5, 0, 0.75, 1)"), 2)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (lottie(layer(fields={"ind": 1, "parent": 1})), 'layer "dot": it is its own parent'),
        (lottie(layer(fields={"ty": 3, "ind": 1, "parent": 1})), 'layer "dot": it is its own parent'),
        (multiplying(0, precomposition("a", "0")), 'asset "0": the precomposition contains itself'),
        (multiplying(40, each=1), 'asset "32": precompositions are nested more than 32 deep'),
        (lottie(*(layer(fields={"ind": n, "parent": n - 1}) for n in range(102))), 'layer "dot#102": it has more than'),
        (lottie(precomposition("a", "ruler", sr=1e-99), assets=RULER), 'layer "a": sr must be at least'),
        (lottie(layer(r=fixed("a"))), 'layer "dot": r: k must be a finite number'),
    ],
)
def test_faulty_scenes(tmp_path, document, message):
    assert refusal(write(tmp_path / "a.json", document)).startswith(message)
