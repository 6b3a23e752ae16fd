"""Limits, resolutions, and values as LEDs and registers take them."""

import colorsys
import math
import pickle
import random
from types import SimpleNamespace

import pytest
from support import near

import tweenlet as tl


def test_an_overshoot_stays_within_the_limits(anim):
    servo, free, horn = anim.channel(0, limits=(0, 180)), anim.channel(), SimpleNamespace(angle=0)
    servo.bind(horn, "angle")
    anim.play(tl.to({servo: 180, free: 180}, 1, ease="out_back"))
    anim.advance(0.6)
    assert (servo.value, horn.angle, servo.velocity, list(anim.values([servo]))) == (180, 180, 0, [180])
    assert free.value > 190
    assert pickle.loads(pickle.dumps(servo)).value == 180


def test_it_sleeps_from_one_visible_change_to_the_next(anim):
    x, times, now = anim.channel(0, resolution=1), [], 0
    anim.play(tl.to({x: 37}, 45, ease="linear"))
    anim.advance(0)
    while (wake := anim.next_wake()) < math.inf:
        anim.advance(wake)
        now += wake
        times += [now] * len(anim.changed())
    assert times == near([45 * (pixel + 0.5) / 37 for pixel in range(37)], 1e-3)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"limits": (5, 5)}, "lower limit must be below"),
        ({"limits": (1, 2, 3)}, "two numbers"),
        ({"limits": (0, math.nan)}, "nan|NaN"),
        ({"limits": (0, 1), "resolution": 1e-30}, "resolution must be above 0"),
    ],
)
def test_a_refusal_makes_no_channel(anim, options, cause):
    before = anim.snapshot()
    with pytest.raises(tl.Error, match=cause):
        anim.channel(**options)
    assert anim.snapshot() == before


def test_hues_go_round(scalar):
    numbers = random.Random(1)
    for _ in range(2000):
        hue, saturation, value = numbers.uniform(-3, 3), numbers.random(), numbers.random()
        expected = colorsys.hsv_to_rgb(hue % 1, saturation, value)
        assert tl.hsv((hue, saturation, value), scalar=scalar) == near(expected, 1e-4)


def test_whole_numbers_round_and_saturate(scalar):
    assert [read(-300.5, scalar=scalar) for read in (tl.to_u8, tl.to_u16, tl.to_i16)] == [0, 0, -300]
    assert [read(300.5, scalar=scalar) for read in (tl.to_u8, tl.to_u16, tl.to_i16)] == [255, 301, 301]
    # Middle grey reflects 18.42% of the light.
    assert tl.pwm(tl.luminance(0.5, scalar=scalar), 10_000, scalar=scalar) == 1842
