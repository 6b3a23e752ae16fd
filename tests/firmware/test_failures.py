"""An image that goes wrong cannot pass for one that worked."""

import subprocess

import pytest
from chips import BuildError, Chip, RunError, build

pytestmark = pytest.mark.thorough


def misbehave(mistake, chip):
    return build("misbehave", chip, env={"MISTAKE": mistake})


def exit_code(image):
    with pytest.raises(RunError) as failure:
        image.run()
    return failure.value.code


@pytest.mark.parametrize("chip", Chip)
def test_a_reachable_panic_does_not_link(chip):
    with pytest.raises(BuildError, match="a_panic_path_is_linked"):
        misbehave("panic", chip)


@pytest.mark.parametrize("chip", Chip)
@pytest.mark.parametrize(("mistake", "code"), [("error", 2), ("fault", 3)])
def test_a_failure_has_its_own_exit_code(chip, mistake, code):
    assert exit_code(misbehave(mistake, chip)) == code


@pytest.mark.parametrize("chip", [Chip.M0, Chip.M4F])
def test_a_count_that_systick_cannot_hold_is_refused(chip):
    assert exit_code(misbehave("long", chip)) == 4


def test_a_hang_times_out():
    with pytest.raises(subprocess.TimeoutExpired):
        misbehave("hang", Chip.M0).run(timeout=0.5)
