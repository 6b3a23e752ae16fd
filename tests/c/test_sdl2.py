"""The SDL2 example draws the right picture of its sheet in the right place."""

import re

import numpy as np
import pytest
from packages import example
from PIL import Image
from programs import ROOT, run

pytestmark = pytest.mark.thorough

ZOOM = 4
SKY, HEALTH = (0x8C, 0xC8, 0xF0), (0xE8, 0x38, 0x50)
FRAMES = ["stand", "blink", "stride", "leap", "dazed"]
SOURCE = (ROOT / "examples/sdl2/sheet.hpp").read_text()
LANDED = "." * 10


def picture(name):
    """A frame over the sky, as rows of colours."""
    colors = dict(re.findall(r"case '(.)': return 0xff(\w+);", SOURCE))
    left = 13 * FRAMES.index(name)
    rows = (row[left : left + 12] for row in re.findall(r'"(.{64})"', SOURCE))
    return np.array(
        [[[*bytes.fromhex(colors.get(c, ""))] or SKY for c in row] for row in rows]
    )


@pytest.fixture(scope="module")
def screen_after(tmp_path_factory):
    folder = example("sdl2", tmp_path_factory.mktemp("sdl2"))

    def screen(keys):
        shot = folder / "shot.bmp"
        run("env", "SDL_VIDEODRIVER=dummy", folder / "robot", keys, shot)
        with Image.open(shot) as image:
            return np.array(image)[ZOOM // 2 :: ZOOM, ZOOM // 2 :: ZOOM]

    return screen


# It starts at x = 40, walks 6 pixels for each letter, and is 32 high after three of a jump.
@pytest.mark.parametrize(
    ("keys", "frame", "x", "feet", "facing"),
    [
        (LANDED, "stand", 40, 74, 1),
        (LANDED + "." * 9, "blink", 40, 74, 1),
        (LANDED + ">...", "stride", 64, 74, 1),
        (LANDED + "<.", "stand", 28, 74, -1),
        (LANDED + "^..", "leap", 40, 42, 1),
        (LANDED + "^^^", "leap", 40, 42, 1),
    ],
)
def test_the_robot(screen_after, keys, frame, x, feet, facing):
    drawn = screen_after(keys)[feet - 16 : feet, x - 6 : x + 6]
    assert np.array_equal(drawn, picture(frame)[:, ::facing])


def test_a_hit_reddens_the_robot_and_drains_the_bar_over_time(screen_after):
    screens = [screen_after(LANDED + keys) for keys in ("", "h.", "h....")]
    assert [(screen[6] == HEALTH).all(axis=1).sum() for screen in screens] == [
        40,
        35,
        30,
    ]
    steel = np.array([0xC0, 0xC8 * 90 // 255, 0xD8 * 90 // 255])
    red = [(abs(screen - steel) <= 1).all(axis=2).sum() > 30 for screen in screens]
    assert red == [False, True, False]
