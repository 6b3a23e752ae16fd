"""A program links only the parts of a stage that it makes."""

import re

import pytest
from chips import Chip, build
from programs import run

pytestmark = pytest.mark.thorough

# The line tables also name the code that was inlined.
LINES = {"CARGO_PROFILE_RELEASE_DEBUG": "line-tables-only"}
PART = re.compile(r"stage/(scenes|states|sprites|gauges|nodes/(?:actions|speeds))\b")


@pytest.mark.parametrize(
    ("part", "linked"),
    [
        ("none", set()),
        ("gauges", {"gauges"}),
        ("sprites", {"sprites"}),
        ("states", {"states"}),
        ("nodes", {"nodes/speeds"}),
        ("scenes", {"scenes", "nodes/speeds", "nodes/actions"}),
    ],
)
def test_a_part_links_no_other(part, linked, tmp_path):
    image = build("stage_part", Chip.M0, env={"STAGE_PART": part, **LINES})
    image.run()
    (elf := tmp_path / "image.elf").write_bytes(image.elf)
    listing = run("arm-none-eabi-objdump", "--disassemble", "--line-numbers", elf)
    assert set(PART.findall(listing)) == linked
