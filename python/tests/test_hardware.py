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


def test_a_move_keeps_its_velocity_when_it_is_aimed_again(anim):
    x = anim.channel(0.0)
    run = anim.play(tl.move({x: 90}, speed=120, acceleration=400, jerk=2000))
    assert run.duration == pytest.approx(90 / 120 + 120 / 400 + 400 / 2000, abs=1e-4)
    anim.advance(0.625)
    anim.play(tl.move({x: 0}, speed=120, acceleration=400))
    anim.advance(0.3)
    assert (x.value, x.velocity) == pytest.approx((45 + 18, 0), abs=0.01)
    with pytest.raises(tl.Error, match="jerk must be"):
        anim.play(tl.move({x: 0}, speed=120, acceleration=400, jerk=0))


def test_every_change_in_a_main_loop_happens_at_the_present_time(stage):
    now = [65_500]
    loop = tl.MainLoop(stage, lambda: now[0] % 65_536, bits=16)
    x, y = stage.channel(), stage.channel()
    short, slide = stage.play(tl.to({y: 5}, 0.1)), stage.play(tl.to({x: 1000}, 1))
    machine = stage.machine()
    machine.define("go", tl.from_to({y: (0, 300)}, 0.3))
    loop.frame()

    now[0] += 250
    short.pause()
    slide.pause()
    now[0] += 100
    machine.apply("go")
    now[0] += 32
    assert [event.playback for event in loop.frame() if event.kind == "completed"] == [short]
    assert (x.value, y.value) == pytest.approx((250, 32), abs=0.01)
    assert (stage.changed(), loop.sleep_time()) == ({x, y}, 0.017)

    loop.end()
    with pytest.raises(tl.Error, match="has ended"):
        loop.frame()


def test_a_main_loop_follows_the_computers_clock(anim, monkeypatch):
    loop, x = tl.MainLoop(anim), anim.channel()
    monkeypatch.setattr("time.perf_counter_ns", lambda: 10**15)
    anim.play(tl.to({x: 8}, 2))
    monkeypatch.setattr("time.perf_counter_ns", lambda: 10**15 + 10**9)
    loop.frame()
    assert x.value == pytest.approx(4, abs=1e-3)
