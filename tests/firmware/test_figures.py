"""The Cortex-M0 figures stay within a tenth of those that the docs give."""

import re
from pathlib import Path

from figures import m0_figures

PAGE = Path(__file__).parents[2] / "docs/performance.md"


def test_no_figure_has_grown():
    rows = re.findall(
        r"^\| `(m0\.[\w.]+)` \|[^|]*\| \**([\d,]+)", PAGE.read_text(), re.MULTILINE
    )
    documented = {name: int(value.replace(",", "")) for name, value in rows}
    measured = m0_figures()
    assert measured.keys() == documented.keys()
    assert {
        name: value
        for name, value in measured.items()
        if value > 1.1 * documented[name]
    } == {}
