"""`.twl.json`: by hand, to and from `.twl`, and against its schema."""

import json
import pickle
from importlib.resources import files

import pytest
from banks import random_bank
from jsonschema import Draft202012Validator
from manual import whole_bank
from support import write

import tweenlet as tl
from tweenlet._pipeline.formats.twl_json import _NODE

SCHEMA = json.loads(files("tweenlet").joinpath("twl.schema.json").read_text("utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)


@pytest.fixture
def load(tmp_path):
    return lambda document: tl.load(write(tmp_path / "a.twl.json", document))


def bank(**members):
    return {"tweenlet": 1, **members}


def clip(**members):
    return bank(clips=[{"name": "c", "tracks": {}, **members}])


def key(*row, **members):
    return clip(tracks={"x": [[0, 0], list(row)]}, **members)


def root(**members):
    return bank(prefabs=[{"name": "p", "root": members}])


@pytest.mark.parametrize("seed", range(25))
def test_nothing_is_lost_in_either_direction(seed, scalar, tmp_path):
    source, baked, text = random_bank(seed), tmp_path / "a.twl", tmp_path / "a.twl.json"
    source.save(text)
    assert tl.load(text) == source == pickle.loads(pickle.dumps(source))

    source.save(baked, scalar=scalar)
    tl.load(baked).save(text)
    VALIDATOR.validate(json.loads(text.read_bytes()))
    assert tl.load(text).to_bytes() == baked.read_bytes()
    assert tl.load(text) == tl.load(baked)


def test_the_guides_file_says_what_it_seems_to(load, scalar, tmp_path):
    VALIDATOR.validate(whole_bank())
    loaded = load(whole_bank())
    assert loaded.clip("slide").sample(0.15)["x"] == pytest.approx(70, abs=1e-3)
    assert loaded.clip("hop").track("y").keys[2] == tl.PhysicsKey(
        40, 0, mode="linear", action=tl.Action("Sound.play", ["thud"])
    )
    assert (loaded.clip("walk").sample(0.2), loaded.clip("walk").loops) == ({"image": "stride"}, True)
    assert loaded.strings == ("stand", "stride", "hero.png")
    ground, player = loaded.prefab("level").root.children
    assert ground.properties == {
        "image": "WHITE",
        "y": 100,
        "width": 160,
        "height": 20,
        "tintR": 64,
        "tintG": 160,
        "tintB": 64,
    }
    assert (player.reference, loaded.prefab("level").background) == ("hero", 0x203040)

    # What was written as 0.15 comes back as 0.15, and not as the nearest number that the scalar has.
    loaded.save(tmp_path / "a.twl", scalar=scalar)
    assert tl.load(tmp_path / "a.twl") == loaded


def test_the_schema_is_valid_and_knows_every_property():
    Draft202012Validator.check_schema(SCHEMA)
    assert SCHEMA["$defs"]["node"]["properties"].keys() == {"//", *_NODE}


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"clips": []}, '"tweenlet": 1, is missing'),
        ({"tweenlet": 3}, "in version 3"),
        (bank(clip=[]), "has no 'clip'; there are: .*clips"),
        (bank(scalar="f64"), "one of f32, q16"),
        (bank(clips=[{"tracks": {}}]), 'clip 0: "name" is missing'),
        (bank(images=[{"name": "i", "frame": [0, 0, -1, 1]}]), 'image "i": the frame must be 4 whole numbers'),
        (clip(frames=["a"]), '"kind" is "timed" has no \'frames\''),
        (clip(cues=[["step", 1]]), "a cue's name must be text"),
        (clip(priority=40000), 'clip "c": the priority is out of range'),
        (clip(tracks={"x": []}), 'clip "c": track "x": .*at least one key'),
        (clip(kind="physics", smoothing="Wobbly"), 'clip "c": no smoothing preset'),
        (clip(kind="physics", loops=True), "has no 'loops'"),
        (key(1), 'track "x": key 1: a key must be'),
        (key(1, 1, {}), '"leave" is missing'),
        (key(-1, 1), "key 1: the time must be from 0"),
        (key(0.5, 1, kind="physics"), "key 1: the time, in steps of 1/60 s, must be a whole number"),
        (key(1, 1, "out_quad", kind="physics"), "key 1: mode must be smooth"),
        (
            bank(clips=[{"name": "s", "kind": "sprite", "frames": ["a"], "frame_time": 0}]),
            'clip "s": frame_time must be above 0, got 0',
        ),
        (root(children=[{"opacity": 1}]), "node 0: a node has no 'opacity'; .*alpha"),
        (root(tint=255), '"tint" must be a colour'),
        (root(position=[1]), "a list of 2"),
    ],
)
def test_the_reader_and_the_schema_refuse_alike(load, document, message):
    assert not VALIDATOR.is_valid(document)
    with pytest.raises(tl.Error, match=f"a.twl.json: .*{message}"):
        load(document)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (key(1, 1, "out_qaud"), "key 1: easing 'out_qaud': unknown easing; did you mean"),
        (key(1, 1, ""), "key 1: easing ''"),
        (key(1, "text"), "key 1: 'text' does not suit"),
        (key(1, 1, {"gravity": 1}, kind="physics"), 'need the "mode"'),
        (root(x=1, position=[1, 2]), "'x' is set twice"),
        (root(x=1e5) | {"scalar": "q16"}, 'prefab "p": node "": x: q16 values'),
        (root(children=[{"reference": "p"}]), """prefab "p" contains itself: 'p' > 'p'"""),
        (bank(images=[{"name": "i", "frame": [0, 0, 1, 1]}] * 2), "2 images are named 'i'"),
    ],
)
def test_what_no_schema_can_see_is_refused_too(load, document, message):
    with pytest.raises(tl.Error, match=f"a.twl.json: .*{message}"):
        load(document)


def test_a_member_that_is_given_twice_is_refused(tmp_path):
    (tmp_path / "a.json").write_text('{"tweenlet": 1, "clips": [{"name": "c", "tracks": {"x": [], "x": []}}]}')
    with pytest.raises(tl.Error, match="""clip "c": "tracks" has 'x' twice"""):
        tl.load(tmp_path / "a.json")


def test_json_is_nested_at_most_256_deep(load):
    def nested(depth):
        return bank(**{"//": ['"[[{' * 300, json.loads("[" * (depth - 2) + "]" * (depth - 2))]})

    assert load(nested(256)) == tl.Bank()
    with pytest.raises(tl.Error, match="more than 256 deep"):
        load(nested(257))
