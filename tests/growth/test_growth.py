"""The cost of a bank or a tree grows with its size and no faster, in instructions as valgrind counts them."""

import re

import pytest
from programs import TARGET, run

pytestmark = pytest.mark.thorough

LAYOUTS = {"desktop": "", "compact": "--cfg tweenlet_compact"}


def instructions(program, work, size, folder):
    counts = folder / "counts"
    counter = ("--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}")
    run("valgrind", *counter, program, work, str(size))
    return int(re.search(r"^summary: (\d+)", counts.read_text(), re.MULTILINE)[1])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ten_times_the_size_costs_about_ten_times_as_much(layout, tmp_path):
    target = TARGET / "compact" if LAYOUTS[layout] else TARGET
    build = ("cargo", "build", "--package=growth", f"--target-dir={target}")
    run("env", f"RUSTFLAGS={LAYOUTS[layout]}", *build)
    program, growth = target / "debug/growth", {}
    for work in run(program).splitlines():
        small, large = (instructions(program, work, n, tmp_path) for n in (400, 4000))
        growth[work] = large / small
    assert len(growth) >= 8
    # Quadratic work would cost 100 times as much.
    assert {work: ratio for work, ratio in growth.items() if not 5 < ratio < 20} == {}
