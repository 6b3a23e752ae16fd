"""A character stays within its budgets."""

import pytest
from characters import BUDGETS, figures

pytestmark = pytest.mark.thorough


def test_a_character_is_within_its_budgets(tmp_path):
    found = figures(tmp_path)
    assert {
        name: found[name]
        for name, most in BUDGETS.items()
        if not 0 < found[name] <= most
    } == {}
