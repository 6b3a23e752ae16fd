"""Animated GIF, PNG and WebP."""

import io

import numpy as np
import PIL.Image
import pytest
from documents import refusal
from sprite_files import BLUE, CLEAR, GREEN, RED, apng, drawn, encoded, gif, lost, order, orders, put, sheet
from support import picture, write

import tweenlet as tl

FRAMES = [[[RED, CLEAR]], [[CLEAR, GREEN]], [[BLUE, BLUE]]]
OPTIONS = {"gif": {"disposal": 2}, "png": {}, "webp": {"lossless": True}}
UNSPECIFIED, KEEP, TO_BACKGROUND, TO_PREVIOUS = range(4)
TWO = (0, 1, 10, KEEP), (1, 2, 10, KEEP)


@pytest.fixture
def load(tmp_path):
    return lambda data, kind, **options: tl.load(put(tmp_path / f"coin.{kind}", data), **options)


@pytest.mark.parametrize("kind", OPTIONS)
def test_frames_keep_their_pixels_and_times(load, tmp_path, kind):
    bank = load(encoded(kind, *FRAMES, duration=[40, 250, 60], loop=0, **OPTIONS[kind]), kind)
    clip = bank.clip("coin/default")
    assert drawn(bank, tmp_path) == FRAMES
    assert ([key.time for key in clip.tracks[0].keys], clip.duration) == ([0, 0.04, 0.29], 0.35)
    assert (clip.loops, bank.warnings) == (True, [])


@pytest.mark.parametrize(("kind", "count", "passes"), [("gif", None, 1), ("gif", 1, 2), ("png", 1, 1), ("webp", 2, 2)])
def test_a_count_of_loops_is_played_out(load, kind, count, passes):
    data = encoded(kind, *FRAMES, duration=50, **({} if count is None else {"loop": count}), **OPTIONS[kind])
    clip = load(data, kind).clips[0]
    assert (order(clip), clip.loops) == (" ".join(["0 1 2"] * passes), False)
    looping = load(data, kind, loops=True).clips[0]
    assert (order(looping), looping.loops) == ("0 1 2", True)


def test_greys_of_16_bits_keep_their_shade(load, tmp_path):
    first, second = (PIL.Image.fromarray(np.array([[shade * 257, 7]], np.uint16)) for shade in (40, 200))
    first.save(data := io.BytesIO(), "PNG", save_all=True, append_images=[second], transparency=7)
    expected = [[[(shade, shade, shade, 255), CLEAR]] for shade in (40, 200)]
    assert drawn(load(data.getvalue(), "png"), tmp_path) == expected


def test_more_loops_than_a_clip_holds_are_endless(load):
    bank = load(gif(*TWO, loop=65535), "gif")
    assert bank.clips[0].loops and "it plays 65,536 times" in lost(bank)[0]
    assert load(gif(*TWO, loop=65535), "gif", loops=True).warnings == []


def test_a_gif_frame_with_no_delay_shows_as_long_as_in_a_browser(load):
    data = gif((0, 1, 0, KEEP), (0, 2, 1, KEEP), (0, 3, 2, KEEP))
    assert [load(data, "gif", **options).clips[0].duration for options in ({}, {"frame_time": 0.5})] == [0.22, 1.02]


def test_a_gif_with_no_clear_colour_has_a_clear_background(load, tmp_path):
    data = gif((0, 1, 5, TO_BACKGROUND), (1, 2, 5, UNSPECIFIED), (1, 3, 5, TO_PREVIOUS), (0, 1, 5, KEEP))
    assert drawn(load(data, "gif"), tmp_path) == [[[RED, CLEAR]], [[CLEAR, GREEN]], [[CLEAR, BLUE]], [[RED, GREEN]]]


@pytest.mark.parametrize("still", [None, [GREEN, GREEN]])
def test_a_png_blends_and_disposes_of_its_frames(load, tmp_path, still):
    veil = (0, 0, 255, 51)
    frames = (0, [RED, CLEAR], 0, 0), (0, [veil, veil], 2, 1), (0, [veil], 1, 0), (1, [GREEN], 0, 1)
    bank = load(apng(*frames, still=still), "apng")
    assert drawn(bank, tmp_path) == [[[RED, CLEAR]], [[(204, 0, 51, 255), veil]], [[veil, CLEAR]], [[CLEAR, GREEN]]]
    assert bank.clips[0].duration == pytest.approx(4 / 30)


def test_a_still_picture_is_its_own_sheet(tmp_path):
    bank = tl.load(picture(tmp_path / "coin.png", 3, 4))
    assert (bank.images, orders(bank)) == (
        (tl.Image("coin.png", (0, 0, 3, 4), sheet="coin.png"),),
        {"coin/default": "coin.png"},
    )


def test_each_animated_picture_of_a_folder_is_a_clip(tmp_path):
    for name in ("idle.gif", "spin/only.gif", "walk/fast.gif"):
        put(tmp_path / "coin" / name, gif(*TWO))
    picture(tmp_path / "coin/walk/1.png", 2, 1)
    expected = {"coin/idle": "0 1", "coin/spin": "0 1", "coin/walk": "1.png", "coin/walk/fast": "0 1"}
    assert orders(tl.load(tmp_path / "coin")) == expected
    write(tmp_path / "coin/hero.json", sheet())
    assert list(orders(tl.load(tmp_path / "coin"))) == ["hero/default"]


@pytest.mark.parametrize("kind", OPTIONS)
def test_a_picture_that_is_cut_short_is_refused(tmp_path, kind):
    data = encoded(kind, *FRAMES, duration=50, **OPTIONS[kind])
    end = {"gif": -5, "png": -26, "webp": -5}[kind]
    assert "damaged, cut short" in refusal(put(tmp_path / f"a.{kind}", data[:end]))


def test_too_many_pixels_are_refused_undecoded(tmp_path):
    assert "more than 500,000,000 pixels" in refusal(put(tmp_path / "a.gif", gif(*TWO * 5, size=(8000, 8000))))
    assert "more than 67,108,864 pixels" in refusal(put(tmp_path / "a.gif", gif(*TWO, size=(30_000, 30_000))))
