"""Sampling and easing whole arrays."""

import json
import sys
import threading

import numpy as np
import pytest
from support import VECTORS

import tweenlet as tl

TICKS = 72_000


@pytest.mark.parametrize("order", [np.sort, np.array, np.flip])
def test_a_linear_track_agrees_with_numpy(order, scalar):
    random = np.random.default_rng(1)
    times, values = random.integers(50, 250, 32).cumsum() / 1000, random.uniform(0, 1000, 32)
    track = tl.Track("x", map(tl.Key, times.tolist(), values))
    at = order(random.integers(-TICKS, 6 * TICKS, 20_001) / TICKS)
    np.testing.assert_allclose(track.sample(at, scalar=scalar), np.interp(at, times, values), atol=2e-4)


def test_times_round_as_those_of_keys_do():
    ticks = np.array([0, 1, 2, 3, 1001, 2**31 - 1, 2**31, 2**32 - 3])
    for seconds in np.concatenate([(ticks + offset) / TICKS for offset in (0.49, 0.5, 0.51, 1)]).tolist():
        step = tl.Track("x", [tl.Key(0, 0, ease="hold"), tl.Key(seconds, 1)])
        tick = tl._native.ticks(seconds, "the time")
        assert step.sample([seconds, (tick - 1) / TICKS]).tolist() == [1, tick == 0]
        assert step.sample([seconds, (tick - 1) / TICKS, np.inf]).tolist() == [1, tick == 0, 1]


def test_any_shape_of_times_and_no_nan():
    track = tl.Track("x", [tl.Key(0, (0, 0)), tl.Key(1, (1, 2))])
    assert track.sample([]).shape == (0, 2)
    assert track.sample([[-np.inf], [0.5]]).tolist() == [[[0, 0]], [[0.5, 1]]]
    with pytest.raises(tl.Error, match="NaN"):
        track.sample([0] * 1000 + [np.nan])


@pytest.mark.parametrize("call", [tl.Track("x", [tl.Key(0, 0), tl.Key(1, 1)]).sample, lambda xs: tl.ease("ease", xs)])
def test_other_threads_run_meanwhile(call):
    xs, go, ran = np.linspace(0, 1, 1_000_000), threading.Event(), []
    call(xs[:1])
    other = threading.Thread(target=lambda: go.wait() and ran.append(True))
    interval = sys.getswitchinterval()
    # So that the other thread runs only when this one lets go.
    sys.setswitchinterval(100)
    try:
        other.start()
        go.set()
        assert any(call(xs) is not None and ran for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        other.join()


@pytest.mark.parametrize(("file", "name", "count"), [("easing.json", "name", 34), ("css-easing.json", "easing", 36)])
def test_every_easing_follows_its_recorded_curve(file, name, count, scalar):
    curves = [each for each in json.loads((VECTORS / file).read_bytes())["curves"] if each.get("standard") != "none"]
    assert len(curves) == count
    for curve in curves:
        eased = tl.ease(curve[name], np.arange(101) / 100, scalar=scalar)
        bound = {"f32": 2e-6, "q16": 3e-4}[scalar]
        np.testing.assert_allclose(eased, curve.get("y_standard", curve["y"]), atol=bound, rtol=0, err_msg=curve[name])
        assert tl.ease(curve[name], 0.37, scalar=scalar) == eased[37]


def test_an_easing_takes_any_shape_and_clamps():
    assert tl.ease("in_quad", [[-1, 0.5], [2, np.inf]]).tolist() == [[0, 0.25], [1, 1]]
    assert tl.ease("in_quad", []).shape == (0,)
    with pytest.raises(tl.Error, match="NaN"):
        tl.ease("linear", [0, np.nan])
    with pytest.raises(tl.Error, match="out_cubic"):
        tl.ease("out_cubik", 0.5)
