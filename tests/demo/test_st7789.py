"""The emulated panel obeys MADCTL as the drivers of real ones expect."""

import json
import struct
from pathlib import Path

import pytest
from boards import output

pytestmark = pytest.mark.thorough

SCRIPT = """
const fs = require("node:fs");
const panel = new (require("./st7789.cjs").Panel)();
panel.screen.fill(0);
for (const [command, data] of JSON.parse(fs.readFileSync(0))) {
  panel.receive(false, command);
  for (const byte of data) panel.receive(true, byte);
}
process.stdout.write(panel.screen);
"""
RED, GREEN, BLUE = 0xF800, 0x07E0, 0x001F


def corner(madctl, x=0, y=0):
    """Where red, then green to its right and blue below it, are seen."""
    commands = [
        (0x36, [madctl]),
        (0x2A, list(struct.pack(">2H", x, x + 1))),
        (0x2B, list(struct.pack(">2H", y, y + 1))),
        (0x2C, list(struct.pack(">3H", RED, GREEN, BLUE))),
    ]
    plan = json.dumps(commands).encode()
    screen = output("node", "-e", SCRIPT, cwd=Path(__file__).parent, stdin=plan)
    pixels = struct.unpack(">57600H", screen)
    return [divmod(pixels.index(color), 240)[::-1] for color in (RED, GREEN, BLUE)]


def test_waveshares_own_setting_is_upright():
    # Their LCD_1in3.c sends 0x70 and no offset, and LCD_1in3_test.c then marks the
    # buttons A, B, X and Y down the right edge.
    assert corner(0x70) == [(0, 0), (1, 0), (0, 1)]


# What mipidsi sends for each further quarter turn clockwise of a 240×240 panel.
@pytest.mark.parametrize(
    ("madctl", "offset", "seen"),
    [
        (0x60, (0, 0), [(0, 0), (1, 0), (0, 1)]),
        (0xC0, (0, 80), [(239, 0), (239, 1), (238, 0)]),
        (0xA0, (80, 0), [(239, 239), (238, 239), (239, 238)]),
        (0x00, (0, 0), [(0, 239), (0, 238), (1, 239)]),
    ],
)
def test_each_turn_starts_in_the_next_corner(madctl, offset, seen):
    assert corner(madctl, *offset) == seen


def test_the_colour_order_exchanges_red_and_blue():
    assert corner(0x68) == [(0, 1), (1, 0), (0, 0)]


@pytest.mark.parametrize(
    ("madctl", "offset", "error"),
    [
        (0xC0, (0, 0), "Error: a pixel is off the glass"),
        (0x60, (0, 239), "Error: the window is outside the memory"),
    ],
)
def test_a_wrong_offset_is_caught(madctl, offset, error):
    with pytest.raises(AssertionError, match=error):
        corner(madctl, *offset)
