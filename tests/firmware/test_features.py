"""A build with none of the core's features plays tweens, and refuses the rest."""

import pytest
from chips import Chip, build

pytestmark = pytest.mark.thorough


def test_the_least_build_plays_tweens():
    assert build("tweens", Chip.M0, is_whole=False).run() == {}


def test_what_is_left_out_is_refused():
    refusals = build("left_out", Chip.M0, is_whole=False).run()
    assert len(refusals) == 14
    assert [name for name, is_refused in refusals.items() if not is_refused] == []
