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


def test_the_menu_plays_a_fresh_bake(tmp_path):
    fresh = tmp_path / "badge.rs"
    tweenlet("bake", FIRMWARE / "badge.twl.json", "--scalar=q16", "-o", fresh)
    assert fresh.read_text() == (FIRMWARE / "src/bin/menu/badge.rs").read_text()
