"""A clip to preview, and ways to see where its pictures went."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

import tweenlet as tl

RED, BLUE = (255, 0, 0), (0, 0, 255)
SQUARE_VIEW = (0, 0, 100, 100)


@pytest.fixture(autouse=True)
def pictures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, color in (("red.png", RED), ("blue.png", BLUE)):
        Image.new("RGB", (10, 10), color).save(name)


def slide():
    """A square that goes from (20, 50) to (80, 50) in a second, and turns blue halfway."""
    position = tl.Track.from_arrays("box.position", [0, 1], [(20, 50), (80, 50)])
    return tl.TimedClip("slide", [position, tl.Track.from_arrays("box.image", [0, 0.5], ["red.png", "blue.png"])])


def patch(picture, color):
    """The left, top, right and bottom of what has that colour, in hundredths of the central square; or None."""
    rows, columns = np.nonzero(np.abs(np.asarray(picture.convert("RGB"), dtype=int) - color).max(axis=2) < 12)
    side = min(picture.size)
    corner = np.tile((np.array(picture.size) - side) / 2, 2)
    return (
        list((np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]) - corner) * 100 / side)
        if len(rows)
        else None
    )


def gif_frames(path):
    with Image.open(path) as gif:
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
