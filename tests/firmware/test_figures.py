"""The Cortex-M0 figures stay within a tenth of those that the docs give."""

import pytest
from chips import FIRMWARE
from figures import from_c, from_rust
from programs import tweenlet
from published import exceeded

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("measure", [from_c, from_rust])
def test_no_figure_has_grown(measure):
    assert exceeded(measure()) == {}


@pytest.mark.parametrize(
    ("program", "bank"),
    [("menu", "badge"), ("value_timed", "lamp"), ("value_physics", "ball")],
)
def test_the_programs_play_a_fresh_bake(program, bank, tmp_path):
    fresh = tmp_path / f"{bank}.rs"
    tweenlet("bake", FIRMWARE / f"{bank}.twl.json", "--scalar=q16", "-o", fresh)
    kept = FIRMWARE / "src/bin" / program / fresh.name
    assert fresh.read_text() == kept.read_text()
