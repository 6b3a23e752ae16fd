"""The instruments read true on every chip."""

import pytest
from chips import Chip, build

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module", params=Chip)
def chip(request):
    return request.param


@pytest.fixture(scope="module")
def image(chip):
    return build("calibrate", chip)


@pytest.fixture(scope="module")
def readings(image):
    return image.run()


def test_instructions_are_counted_exactly(readings):
    one_turn = readings["instructions.1"]
    assert readings["instructions.nothing"] == 0
    assert 2 <= one_turn <= 8  # The rest loads the count and keeps the frame pointer.
    assert readings["instructions.2"] == one_turn + 2
    assert readings["instructions.1000001"] == one_turn + 2_000_000


def test_stack_use_is_an_array_and_a_few_frames(readings):
    assert readings["stack.nothing"] <= 8
    assert 1000 <= readings["stack.1000"] <= 1100
    assert readings["stack.3000"] == pytest.approx(
        readings["stack.1000"] + 2000, abs=16
    )


def test_numbers_keep_64_bits(readings):
    assert readings["largest"] == 2**64 - 1


def test_runs_repeat_exactly(image, readings):
    assert image.run() == readings


def test_the_empty_image_is_silent_and_small(chip, image):
    empty = build("empty", chip)
    assert empty.run() == {}
    assert 0 < empty.flash_size() < min(2048, image.flash_size())
