"""From the default archive, a C program links only the scalar and the shapes that its bank needs."""

import re

import header
import pytest
from chips import FIRMWARE
from figures import c_image
from programs import run, tweenlet

pytestmark = pytest.mark.thorough

FLOAT_ROUTINE = re.compile(r"__aeabi_f\w+")
# The calls whose first parameter is a view, and whose name has no scalar.
READERS = re.findall(
    r"(twl_\w+)(?<!f32|q16)\(const struct twl_(?:bank|clip|track) \*", header.CODE
)


def linked(folder, *flags):
    """Runs c/baked.c, and returns the names of what it links."""
    source = FIRMWARE / "lamp.twl.json"
    tweenlet("bake", source, "--scalar=q16", "-o", folder / "lamp.h")
    c_image("baked.c", folder, *flags).run()
    return run("arm-none-eabi-nm", "-Cj", folder / "image.elf").splitlines()


def requiring(*names):
    return [f"-Wl,--require-defined={name}" for name in names]


@pytest.mark.parametrize(
    ("loader", "parts"),
    [
        ("twl_bank_baked_plain_q16", set()),
        ("twl_bank_baked_splines_q16", {"spline"}),
        ("twl_bank_baked_rotations_q16", {"spline", "quaternion"}),
        ("twl_bank_read_q16", {"spline", "quaternion", "check_track"}),
    ],
)
def test_a_loader_links_its_tier_and_no_float(loader, parts, tmp_path):
    names = linked(tmp_path, *requiring(loader))
    found = re.findall(r"::(spline|quaternion|check_track)\b", " ".join(names))
    assert set(found) == parts
    assert not any(map(FLOAT_ROUTINE.fullmatch, names))


def test_calls_with_no_scalar_link_no_arithmetic_and_nothing_twice(tmp_path):
    before, after = linked(tmp_path), linked(tmp_path, *requiring(*READERS))
    assert {"twl_bank_clip", "twl_track_key_counts"} <= set(after) - set(before)
    assert not any(map(FLOAT_ROUTINE.fullmatch, after))
    assert not [name for name in set(after) - set(before) if "::math::" in name]
    ours = [name for name in after if "::clip::" in name]
    assert sorted(ours) == sorted(set(ours))
