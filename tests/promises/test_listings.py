"""What is public changes only on purpose. A release may add to these listings, and never take from them."""

import pytest
from listings import LISTINGS


@pytest.mark.parametrize("path", LISTINGS, ids=lambda path: path.stem)
def test_the_public_names_are_those_listed(path):
    found, listed = set(LISTINGS[path]()), set(path.read_text("utf-8").splitlines())
    assert listed - found == set(), "these were promised, and are gone or changed"
    assert found - listed == set(), "run `python tests/promises/listings.py`"
