"""TexturePacker's atlases."""

import pytest
from sprite_files import BLUE, CLEAR, GREEN, RED, atlas, atlas_frame, drawn, encoded, lost, orders, put
from support import write

import tweenlet as tl

TRIM = {"trimmed": True, "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 2}}
FRAMES = {"run_10.png": atlas_frame(0), "run_9.png": atlas_frame(2, w=3, **TRIM), "logo.png": atlas_frame(5)}
ROWS = [{"filename": name, **frame} for name, frame in FRAMES.items()]


@pytest.fixture
def load(tmp_path):
    return lambda document, **options: tl.load(write(tmp_path / "atlas.json", document), **options)


@pytest.mark.parametrize(
    "document",
    [atlas(FRAMES), atlas(ROWS), {"textures": [{"image": "atlas.png", "scale": 1, "frames": ROWS}]}],
    ids=["hash", "array", "phaser"],
)
def test_frames_are_images_and_numbered_ones_a_clip(load, document):
    bank = load(document)
    assert bank.image("run_9.png") == tl.Image("run_9.png", (2, 0, 3, 2), sheet="atlas.png", offset=(1, 0), size=(4, 2))
    assert (len(bank.images), orders(bank), bank.warnings) == (3, {"run": "run_9.png run_10.png"}, [])
    assert (bank.clips[0].duration, bank.clips[0].loops) == (0.2, True)


def test_listed_animations_are_the_only_clips(load):
    assert orders(load(atlas(FRAMES, {"spin": ["logo.png", "run_9.png", "logo.png"]}))) == {
        "spin": "logo.png run_9.png logo.png"
    }
    assert load(atlas(FRAMES, {})).clips == ()


def test_frames_keep_durations_that_they_have(load):
    frames = {"a": atlas_frame(0, duration=250), "b": atlas_frame(2, duration=50)}
    assert load(atlas(frames, {"go": ["b", "a", "b"]})).clip("go").duration == 0.35


def test_a_rotated_frame_is_turned_upright(load, tmp_path):
    # Turned clockwise, the picture's top row is the sheet's right column.
    put(tmp_path / "atlas.png", encoded("PNG", [[BLUE, BLUE, RED], [CLEAR, RED, GREEN], [CLEAR, GREEN, BLUE]]))
    bank = load(atlas({"turned": atlas_frame(1, w=3, rotated=True, **TRIM), "plain": atlas_frame(0, w=1, h=1)}))
    assert drawn(bank, tmp_path) == [[[CLEAR, RED, GREEN, BLUE], [CLEAR, BLUE, RED, GREEN]], [[BLUE]]]
    assert [image.sheet for image in bank.images] == ["atlas.sheet.png", "atlas.png"]
    assert tl.load(tmp_path) == bank and tl.load(tmp_path).warnings[0].endswith(": drawn.twl")


def test_any_pack_stands_for_the_whole_atlas(tmp_path):
    go = {"go": ["a", "b"]}
    first = write(
        tmp_path / "p-0.json", atlas({"a": atlas_frame(0)}, go, image="p-0.png", related_multi_packs=["p-1.json"])
    )
    second = write(
        tmp_path / "p-1.json", atlas({"b": atlas_frame(0)}, go, image="p-1.png", related_multi_packs=["p-0.json"])
    )
    bank = tl.load(first)
    assert (orders(bank), [image.sheet for image in bank.images]) == ({"go": "a b"}, ["p-0.png", "p-1.png"])
    assert bank == tl.load(second) == tl.load(tmp_path) == tl.merge([bank, tl.load(second)])
    assert tl.load(tmp_path).warnings == []


def test_packs_may_lead_to_each_other_in_a_chain(tmp_path):
    for index in range(3):
        write(
            tmp_path / f"{index}.json",
            atlas({f"go{index}": atlas_frame(0)}, related_multi_packs=[f"{(index + 1) % 3}.json"]),
        )
    assert orders(tl.load(tmp_path / "1.json")) == {"go": "go0 go1 go2"}


def test_what_is_not_kept_is_named(load):
    frames = {"a": atlas_frame(0, anchor={"x": 0.5, "y": 1}, vertices=[]), "b": atlas_frame(2, pivot={"x": 0, "y": 1})}
    bank = load(atlas(frames, {"go": ["a", "b"], "none": []}, scale="0.5", related_multi_packs=["gone.json"]))
    parts = ["'gone.json' is not there", "scale", "polygons", "anchor moves", "no frames", "anchors"]
    for warning, part in zip(bank.warnings, parts, strict=True):
        assert part in warning
    assert len(lost(bank)) == 2


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (atlas({}), "the atlas has no frames"),
        (atlas(FRAMES, {"go": ["nope"]}), "animation \"go\": it shows the frame 'nope', which no pack"),
        (atlas(ROWS * 2), "another frame of the atlas has this name"),
        (atlas({"a": {}}), 'frame "a": "frame" is missing'),
        (atlas({"a": atlas_frame(0, rotated=True)}, image="gone.png"), "rotated .* 'gone.png' is not there"),
        (atlas({"a": atlas_frame(0, rotated=True)}), "lies outside its picture of 1 by 1"),
        (atlas(FRAMES, related_multi_packs=["../other.json"]), "outside the atlas's folder"),
    ],
)
def test_a_faulty_atlas_is_refused(load, tmp_path, document, message):
    put(tmp_path / "atlas.png", encoded("PNG", [[RED]]))
    with pytest.raises(tl.Error, match=f"atlas.json: .*{message}"):
        load(document)
