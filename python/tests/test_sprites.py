"""Sprite clips: from frames, from Aseprite's sheets, and from folders of pictures."""

import json

import PIL.Image
import pytest
from sprite_files import frame, sheet, tag
from support import SAMPLES, needs_samples, picture, write

import tweenlet as tl
from tweenlet._pipeline.view.pictures import Pictures

ASEPRITE = SAMPLES.parent / "aseprite"


def shown(anim, clip, step, count, **options):
    """The frame in the middle of each of `count` steps."""
    run, frames = anim.play(clip, **options), []
    for index in range(count):
        anim.advance(step if index else step / 2)
        frames.append(int(run["image"].value.rpartition("/")[2]))
    return frames


@pytest.fixture
def load(tmp_path):
    return lambda document: tl.load(write(tmp_path / "hero.aseprite.json", document))


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ({}, "012301230123"),
        ({"direction": "reverse"}, "321032103210"),
        ({"direction": "pingpong"}, "012321012321"),
        ({"direction": "pingpong_reverse", "repeat": "0"}, "321012321012"),
        ({"repeat": "2"}, "012301233333"),
        ({"direction": "reverse", "repeat": 1}, "321000000000"),
        ({"direction": "pingpong", "repeat": "1"}, "012333333333"),
        ({"direction": "pingpong", "repeat": "3"}, "012321012333"),
        ({"direction": "pingpong_reverse", "repeat": "2"}, "321012333333"),
        ({"direction": "pingpong", "from": 2, "to": 3}, "232323232323"),
    ],
)
def test_a_tag_plays_in_its_direction_for_its_passes(anim, load, members, expected):
    assert shown(anim, load(sheet(tag(**members))).clip("hero/run"), 0.1, 12) == list(map(int, expected))


def test_a_looping_clip_can_be_played_once(anim):
    clip = tl.TimedClip.from_frames("blink", ["0", "1"], [0.2, 0.1])
    assert shown(anim, clip, 0.1, 6) == [0, 0, 1, 0, 0, 1]
    assert shown(anim, clip, 0.1, 6, repeat=0) == [0, 0, 1, 1, 1, 1]


def test_images_keep_their_frames_and_trims_through_a_bake(load, tmp_path):
    trim = {"spriteSourceSize": {"x": 3, "y": 1, "w": 8, "h": 6}, "sourceSize": {"w": 16, "h": 12}}
    load(sheet(frames=[frame(0), frame(1, **trim)])).save(tmp_path / "a.twl")
    bank = tl.load(tmp_path / "a.twl")
    assert bank.image("hero/1") == tl.Image("hero/1", (8, 0, 8, 6), sheet="hero.png", offset=(3, 1), size=(16, 12))
    assert [clip.name for clip in bank.clips] == ["hero/default"]


def test_named_frames_stay_in_the_files_order_even_if_names_repeat(tmp_path):
    frames = ", ".join(f'"{name}": {json.dumps(frame(index))}' for index, name in enumerate(["2", "10", "10", "1"]))
    (tmp_path / "a.json").write_text(f'{{"frames": {{{frames}}}, "meta": {{}}}}')
    bank = tl.load(tmp_path / "a.json")
    assert [image.frame[0] for image in bank.images] == [0, 8, 16, 24]
    assert "was the JSON sorted?" in bank.warnings[0]


def test_what_a_bank_cannot_hold_of_a_sheet_is_listed(load):
    bank = load(sheet(tag(), tag(data="hit"), slices=[{"name": "box"}]))
    assert [clip.name for clip in bank.clips] == ["hero/run", "hero/run#2"]
    for warning, part in zip(bank.warnings, ["called 'run#2'", "slices", "user data"], strict=True):
        assert part in warning


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (sheet(tag(to=4)), 'tag "run": it runs from frame 0 to 4, but the sheet has frames 0 to 3'),
        (sheet(tag(direction="sideways")), "one of forward"),
        (sheet(tag(repeat="twice")), '"repeat" must be a whole number'),
        (sheet(tag(repeat="999999999")), "more than 500,000 keys"),
        (sheet(frames=[]), "no frames"),
        (sheet(frames=[frame(0, 0)]), "frame 0: .*at least 1 ms"),
        (sheet(frames=[frame(0, rotated=True)]), "frame 0: the frame is rotated"),
        (sheet(frames=[frame(9000)]), "frame 0: .*from 0 to 65535"),
    ],
)
def test_a_faulty_sheet_is_refused(load, document, message):
    with pytest.raises(tl.Error, match=f"hero.aseprite.json: .*{message}"):
        load(document)


@needs_samples
def test_the_aseprite_samples_play_as_worked_out_by_hand(anim):
    bank = tl.load(ASEPRITE)
    assert shown(anim, bank.clip("countAndColours/PingPong"), 0.5, 8) == [15, 16, 17, 18, 17, 16, 15, 16]
    assert shown(anim, bank.clip("countAndColours/NumbersDown"), 0.5, 5) == [14, 13, 12, 11, 14]
    assert (bank.clip("PingPong").duration, bank.clip("NumbersDown").duration) == (3, 2)
    assert bank.clip("PingPong").sample(2.25) == {"image": "countAndColours/17"}
    assert [key.value for key in bank.clip("man/WalkLeft").tracks[0].keys] == ["man/10", "man/11"]
    assert (bank.image("kayahr/0").offset, bank.image("kayahr/0").size) == ((6, 1), (32, 32))
    assert (bank.clip("Tag1").loops, bank.clip("Tag2").loops, bank.warnings) == (True, False, [])


def test_each_folder_of_pictures_is_a_clip_in_natural_order(tmp_path, monkeypatch):
    for name in ("walk/f10.png", "walk/F2.PNG", "walk/f1.jpg", "idle/é.gif", "portrait.bmp", "walk/.hidden.png"):
        picture(tmp_path / "hero" / name, 5, 7)
    (tmp_path / "hero/notes.txt").write_text("to do")
    bank = tl.load(tmp_path / "hero", frame_time=0.25)
    assert [clip.name for clip in bank.clips] == ["hero/idle", "hero/default", "hero/walk"]
    frames = [(key.time, key.value) for key in bank.clip("walk").tracks[0].keys]
    assert frames == [(0, "hero/walk/f1.jpg"), (0.25, "hero/walk/F2.PNG"), (0.5, "hero/walk/f10.png")]
    assert {image.frame for image in bank.images} == {(0, 0, 5, 7)}
    assert len(bank.warnings) == 1 and "notes.txt" in bank.warnings[0]
    monkeypatch.chdir(tmp_path / "hero")
    assert tl.load(".", frame_time=0.25) == bank


@pytest.mark.parametrize("suffix", [".png", ".gif", ".jpg", ".bmp", ".webp"])
def test_a_damaged_picture_is_refused_by_name(tmp_path, suffix):
    path = picture(tmp_path / f"hero/walk/1{suffix}", 5, 7)
    whole = path.read_bytes()
    assert tl.load(tmp_path / "hero").images[0].size == (5, 7)
    for data in (b"no picture", *(whole[:length] for length in range(10))):
        path.write_bytes(data)
        with pytest.raises(tl.Error, match=f"walk.1{suffix}"):
            tl.load(tmp_path / "hero")


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(tl.Error, match="no animation files and no pictures"):
        tl.load(tmp_path)


def test_a_folder_lists_the_pictures_that_no_sheet_names(tmp_path):
    write(tmp_path / "art/hero.json", sheet())
    picture(tmp_path / "art/hero.png", 32, 6)
    picture(tmp_path / "coin/spin/hero.png", 4, 4)
    (warning,) = tl.load(tmp_path).warnings
    assert warning.endswith(": coin/spin/hero.png")


def test_a_photograph_on_its_side_is_measured_and_shown_upright(tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    (tmp_path / "take").mkdir()
    PIL.Image.new("RGB", (8, 4)).save(tmp_path / "take/0.jpg", exif=exif)
    (image,) = (bank := tl.load(tmp_path / "take")).images
    pixels = Pictures(bank, []).pixels(image.name)
    assert (tuple(image.size), pixels.size, pixels.getchannel("A").getextrema()) == ((4, 8), (4, 8), (255, 255))
