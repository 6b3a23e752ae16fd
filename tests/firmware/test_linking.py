"""From the default archive, a program links only the kinds of motion that it makes."""

import re

import pytest
from chips import FIRMWARE
from figures import c_image
from packages import packed
from programs import PLAIN_CPP, STRICT, run, tweenlet

pytestmark = pytest.mark.thorough

# A function that each part cannot do without.
PARTS = {
    "springs": r"segment::spring_at",
    "bounces": r"::bounce::",
    "timed clips": r"motion::timed::",
    "physics": r"motion::physics::",
    "rotations": r"::slerp",
    "recipes": r"motion::recipe::",
    "followers": r"engine::follow::",
    "the timeline": r"engine::timeline::",
    "bindings": r"mirrors::pull",
    "the stage": r"::stage::",
    "floats": r"__aeabi_fadd",
}
CLIPS = {"springs", "timed clips", "the timeline"}


def parts_in(nm, program):
    names = run(nm, "-Cj", program)
    return {part for part, pattern in PARTS.items() if re.search(pattern, names)}


@pytest.mark.parametrize(
    ("level", "parts"),
    [(1, set()), (2, {"springs"}), (3, CLIPS | {"physics", "rotations"}), (4, CLIPS)],
)
def test_a_c_menu(level, parts, tmp_path):
    header = tmp_path / "badge.h"
    tweenlet("bake", FIRMWARE / "badge.twl.json", "--scalar=q16", "-o", header)
    c_image("menu.c", tmp_path, f"-DLEVEL={level}").run()
    assert parts_in("arm-none-eabi-nm", tmp_path / "image.elf") == parts


def test_a_cpp_program_of_tweens_and_springs(tmp_path):
    source, program = FIRMWARE / "c/menu.cpp", tmp_path / "menu"
    libraries = (packed() / "lib/libtweenlet.a", "-lm", "-Wl,--gc-sections")
    run("c++", *PLAIN_CPP, *STRICT, source, *libraries, "-o", program)
    run(program)
    assert parts_in("nm", program) == {"springs"}


def test_each_part_would_be_found(tmp_path):
    c_image("menu.c", tmp_path, "-DLEVEL=1", "-Wl,--require-defined=twl_restore")
    assert parts_in("arm-none-eabi-nm", tmp_path / "image.elf") == set(PARTS)
