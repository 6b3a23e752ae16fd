"""The cost of a bank, a crowd or a tree grows with its size and no faster."""

import pytest
from programs import run
from ratios import LAYOUTS, build, frame_growth, instructions

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ten_times_the_bank_costs_about_ten_times_as_much(layout):
    program, growth = build(layout), {}
    for bank in run(program, "banks").splitlines():
        small, large = (instructions(program, bank, size) for size in (400, 4000))
        growth[bank] = large / small
    assert len(growth) >= 7
    # Quadratic work would cost 100 times as much.
    assert {bank: ratio for bank, ratio in growth.items() if not 5 < ratio < 20} == {}


# A microcontroller's pool has room for the states of only about 700 machines.
@pytest.mark.parametrize(("layout", "small"), [("desktop", 1000), ("compact", 70)])
def test_a_frame_of_ten_times_the_crowd_costs_at_most_fifteen_times(layout, small):
    growth = frame_growth(build(layout), small)
    assert {"followers", "states", "gauges", "sprites", "depth"} <= set(growth)
    assert {crowd: ratio for crowd, ratio in growth.items() if ratio > 15} == {}
