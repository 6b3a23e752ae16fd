"""The SDL2 example draws the right picture of its sheet in the right place, and follows its bank's file."""

import json
import os
import re
import subprocess

import numpy as np
import pytest
from packages import example
from PIL import Image
from programs import ROOT, run, tweenlet

pytestmark = pytest.mark.thorough

ZOOM = 4
SKY, HEALTH = (0x8C, 0xC8, 0xF0), (0xE8, 0x38, 0x50)
BUTTON, WORM = (0x30, 0xC0, 0x60), (0xF0, 0xA0, 0xA0)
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


def pixels(shot):
    with Image.open(shot) as image:
        return np.array(image)[ZOOM // 2 :: ZOOM, ZOOM // 2 :: ZOOM]


def columns_of(color, row):
    return np.flatnonzero((row == color).all(axis=1)).tolist()


@pytest.fixture(scope="module")
def robot(tmp_path_factory):
    return example("sdl2", tmp_path_factory.mktemp("sdl2")) / "robot"


@pytest.fixture
def screen_after(robot, tmp_path):
    def screen(keys):
        run("env", "SDL_VIDEODRIVER=dummy", robot, keys, tmp_path / "shot.bmp")
        return pixels(tmp_path / "shot.bmp")

    return screen


@pytest.fixture
def watch(robot, tmp_path):
    """Plays keys, and at each ? writes the next bytes to the watched file. It gives the screen and what was said."""

    def play(keys, *editions):
        bank, shot, said = tmp_path / "live.twl", tmp_path / "shot.bmp", []
        bank.unlink(missing_ok=True)
        editions = iter(editions)
        with subprocess.Popen(
            [robot, "--watch", bank, keys, shot],
            env={**os.environ, "SDL_VIDEODRIVER": "dummy"},
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as game:
            for line in game.stderr:
                if "press Enter" in line:
                    bank.write_bytes(next(editions))
                    print(file=game.stdin, flush=True)
                else:
                    said.append(line.strip().removeprefix(f"robot: {bank}: "))
        assert game.returncode == 0, said
        assert said[0] == "No such file or directory"
        return pixels(shot), said[1:]

    return play


@pytest.fixture
def edited(tmp_path):
    """The bytes of the example's bank, after a function has changed its JSON."""

    def bake(change, *options):
        project = json.loads((ROOT / "examples/sdl2/robot.twl.json").read_text())
        change(project)
        (source := tmp_path / "edited.twl.json").write_text(json.dumps(project))
        tweenlet("bake", source, "-o", tmp_path / "edited.twl", *options)
        return (tmp_path / "edited.twl").read_bytes()

    return bake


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


# It is 8 wide, 12 when hovered, and 10 when pressed.
@pytest.mark.parametrize(
    ("keys", "width"),
    [("b.", 12), ("b[.", 10), ("b[].", 12), ("b[a.", 10), ("b[a].", 8), ("[.", 8)],
)
def test_the_button_looks_right_in_any_order(screen_after, keys, width):
    assert len(columns_of(BUTTON, screen_after("." + keys)[8])) == width


def test_the_button_heals(screen_after):
    assert len(columns_of(HEALTH, screen_after(LANDED + "hb[]......")[6])) == 40


def test_the_worm_shows_only_in_its_tunnel(screen_after):
    # The tunnel spans 100 to 116. The worm is 12 long, and starts at 102 and then at 114.
    rows = (screen_after("." * tenths)[83] for tenths in (20, 40))
    assert [columns_of(WORM, row) for row in rows] == [[*range(102, 114)], [114, 115]]


def jump_higher(project):
    (jump,) = (clip for clip in project["clips"] if clip["name"] == "jump")
    jump["tracks"]["offset.y"][1][1] = -48


def test_a_jump_goes_on_with_a_new_bank(watch, edited):
    screen, said = watch(LANDED + "^?.", edited(jump_higher))
    assert said == ["loaded"]
    assert np.array_equal(screen[10:26, 34:46], picture("leap"))


def test_a_new_track_and_a_new_sky_show(watch, edited):
    def change(project):
        (jump,) = (clip for clip in project["clips"] if clip["name"] == "jump")
        jump["tracks"]["offset.x"] = [[0, 0], [0.3, -20]]
        project["prefabs"][-1]["background"] = "#102030"

    screen, _ = watch(LANDED + "?^..", edited(change))
    leap = picture("leap")
    leap[(leap == SKY).all(axis=2)] = (0x10, 0x20, 0x30)
    assert np.array_equal(screen[26:42, 14:26], leap)


def test_a_bad_file_changes_nothing_and_says_why(watch, edited, screen_after):
    whole = edited(jump_higher)
    damaged = whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:]
    files = [b"", whole[: len(whole) // 2], damaged, b"{}" * 99]
    files.append(edited(jump_higher, "--scalar=q16"))
    files.append(edited(lambda project: project["clips"].pop(0)))
    screen, said = watch(LANDED + "?????^?.", *files)
    assert np.array_equal(screen, screen_after(LANDED + ".....^.."))
    causes = ["truncated", "truncated", "CRC", "not a Tweenlet", "scalar", "robot/idle"]
    assert all(cause in line for cause, line in zip(causes, said, strict=True)), said


def test_a_half_written_file_is_loaded_once_it_is_whole(watch, edited):
    whole = edited(jump_higher)
    screen, said = watch(LANDED + "^??", whole[:100], whole)
    assert [line == "loaded" for line in said] == [False, True]
    assert np.array_equal(screen[10:26, 34:46], picture("leap"))


def test_the_game_outlives_a_bank_that_has_little_left(watch, edited):
    def empty(project):
        project.update(prefabs=[], clips=project["clips"][:1])

    _, said = watch(LANDED + ">^?^h<|..", edited(empty))
    assert said[0] == "loaded"
    assert any("lacks its clip" in line for line in said)
