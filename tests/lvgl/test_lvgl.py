"""The LVGL port drives real LVGL, and links little."""

import math
import re
from pathlib import Path

import pytest
import real_lvgl
from packages import example, packed
from programs import PLAIN_CPP, ROOT, STRICT, archive, blocks_in, run, tweenlet
from test_linking import parts_in

pytestmark = pytest.mark.thorough

HERE = Path(__file__).parent
PORT = ROOT / "ports/lvgl"
SOURCES = sorted(PORT.glob("*.c"))
SANITIZERS = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


def flags(folder):
    return (*STRICT, f"-I{PORT}", f"-I{folder}", *real_lvgl.include_flags())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder with the port's objects, and the header of the tests' bank."""
    folder = tmp_path_factory.mktemp("port")
    header = folder / "widgets.h"
    tweenlet("bake", HERE / "widgets.twl.json", "--scalar=q16", "-o", header)
    options = ("-c", "-std=c99", "-Wshadow", "-Wconversion", *SANITIZERS)
    run("cc", *options, *flags(folder), *SOURCES, cwd=folder)
    return folder


def output_of(source, built):
    program = built / source.stem
    libraries = (*built.glob("*.o"), real_lvgl.library(), archive(), "-lm")
    options = ("-std=c99", *SANITIZERS, "-Wl,--gc-sections", "-o", program)
    run("cc", *options, *flags(built), source, *libraries)
    return run(program)


def test_motions_and_the_wakes_that_the_guide_gives(built):
    rows = output_of(HERE / "motions.c", built)
    assert rows.count("\n") == 2
    assert rows in (ROOT / "docs/lvgl.md").read_text()


@pytest.mark.parametrize("name", ["deletion.c", "clips.c"])
def test_the_programs_pass(name, built):
    output_of(HERE / name, built)


def test_the_guide(built):
    """Its samples are the parts of one program."""
    source = built / "guide.c"
    parts = (*blocks_in("lvgl.md", "c"), (HERE / "guide_main.c").read_text())
    source.write_text("\n".join(parts))
    (text,) = blocks_in("lvgl.md", "json")
    (built / "badge.twl.json").write_text(text)
    tweenlet("bake", "badge.twl.json", "--scalar=q16", "-o", "badge.h", cwd=built)
    output_of(source, built)


def test_the_header_is_cpp_too(built):
    source = built / "header.cpp"
    source.write_text(
        '#include "tweenlet_lvgl.h"\n'
        "twl_status slide(twl_lv *ui, lv_obj_t *widget) {\n"
        "    twl_lv_motion motion = {};\n"
        "    return twl_lv_animate(ui, widget, TWL_LV_X, 80, &motion);\n"
        "}\n"
    )
    run("c++", *PLAIN_CPP, *flags(built), "-O2", "-fsyntax-only", source)


def test_the_example_with_the_installed_package(tmp_path):
    target = tmp_path / "lvgl.cmake"
    target.write_text(real_lvgl.cmake_target())
    folder = example("lvgl", tmp_path / "build", f"-DCMAKE_PROJECT_INCLUDE={target}")
    frames = re.findall(
        r"(\d+) ms: button (\d+), bar (\d+)", run(folder / "lvgl_spring")
    )
    assert len(frames) > 20
    decay, swing = (math.tau / 600 * share for share in (0.5, math.sqrt(0.75)))
    for millis, button, bar in ((int(number) for number in row) for row in frames):
        wave = math.cos(swing * millis) + decay / swing * math.sin(swing * millis)
        share = 1 - math.exp(-decay * millis) * wave
        assert (button, bar) == pytest.approx((150 * share, 60 * share), abs=0.6)


@pytest.mark.parametrize(
    ("level", "parts"),
    [
        (1, set()),
        (2, {"springs"}),
        (3, {"springs", "timed clips", "physics", "the timeline"}),
    ],
)
def test_firmware_links_only_what_it_plays(level, parts, built, tmp_path):
    """Even where each file is one section. LVGL itself is left out."""
    library = packed("-DTWEENLET_RUST_TARGET=thumbv6m-none-eabi") / "lib/libtweenlet.a"
    image = tmp_path / "image.elf"
    run(
        *("arm-none-eabi-gcc", "-mcpu=cortex-m0", "-Os", f"-DLEVEL={level}"),
        *(*flags(built), HERE / "firmware.c", *SOURCES, library, "-o", image),
        *("--specs=nano.specs", "-nostartfiles", "-Wl,-z,noexecstack"),
        "-Wl,--gc-sections,--entry=start,--unresolved-symbols=ignore-all",
    )
    # A resolution shares its code with bindings.
    assert parts_in("arm-none-eabi-nm", image) - {"bindings"} == parts
