"""Large values and long runs."""

import math
import random

import numpy as np
import pytest
from pytest import approx

import tweenlet as tl


def matrix(node):
    """The transform of PixiJS, in f64."""
    (cos, sin), (across, down) = (math.cos(node.rotation), math.sin(node.rotation)), node.scale
    linear = np.array([[cos, -sin], [sin, cos]]) @ np.diag([across, down])
    return np.block([[linear, (node.position - linear @ node.pivot)[:, None]], [0, 0, 1]])


CHAINS = [
    [{"x": -30_000, "pivot": (-20_000, 0), "scale": 2}],
    [{"x": -30_000, "scale": 4}, {"x": 10_000}],
    [{"x": 30_000}, {"x": 30_000}, {"x": -30_000}],
    [{"scale": 0.25}, {"x": 30_000, "pivot": (-30_000, 0)}],
    [{"scale": 256}, {"scale": 256}, {"scale": 1 / 256, "x": 0.25}],
    [{"x": 20_000, "y": -20_000, "rotation": math.pi / 4}, {"x": -30_000, "y": 30_000}],
]


@pytest.mark.parametrize("chain", CHAINS)
def test_nothing_saturates_on_the_way_to_a_transform_that_fits(stage, chain):
    node, world = None, np.eye(3)
    for values in chain:
        node = stage.node(home=node, **values)
        world = world @ matrix(node)
    for found in (node.view.transform, node.logical_transform):
        assert found == approx(world[:2].T.ravel(), abs=1)


def test_a_node_as_wide_as_the_range_is_hit_all_over(stage):
    floor = stage.node(size=(30_000, 10), scale=(2, 1), anchor=(0.5, 0))
    assert [stage.node_at(x, 5) for x in (-29_000, 29_000, 31_000)] == [floor, floor, None]


@pytest.mark.parametrize(("start", "speed"), [(0, 2.5), (32_760, 0.125), (-32_760, -0.125), (1000, 0.001)])
@pytest.mark.parametrize("is_held", [False, True])
def test_a_spinner_is_where_its_steps_add_up_to(stage, start, speed, is_held):
    spinner = stage.node(rotation=0 if is_held else start, rSpeed=speed)
    start, speed = spinner.rotation, spinner["rSpeed"]
    if is_held:
        spinner.play(tl.by({spinner.channel("rotation"): 0}, 1), paused=True)
    stage.advance(14_000 / 60)
    assert math.remainder(spinner.rotation - start - 14_000 * speed, math.tau) == approx(0, abs=5e-4)


@pytest.mark.parametrize("start", [0, 3e6, -2e9])
def test_a_slow_float_neither_stalls_nor_drifts_far_from_home(start):
    stage = tl.Stage()
    walker = stage.node(x=start, xSpeed=0.1)
    stage.advance(100)
    assert walker.x == np.float32(start + 6000 * float(np.float32(0.1)))


@pytest.mark.parametrize("seed", range(5))
def test_steps_of_any_length_add_up_and_are_replayed_alike(anim, seed):
    dice, ticker = random.Random(seed), tl.ManualTicker()
    steps = [dice.uniform(0, dice.choice([1e-5, 1e-2])) for _ in range(500)]
    run, saved, times = anim.play(tl.wait(100)), anim.snapshot(), []
    for _ in range(2):
        anim.restore(saved)
        times.append([(anim.advance(step), run.elapsed)[1] for step in steps])
    assert times[0] == times[1] == approx(np.cumsum(steps), abs=0.501 / 72_000)
    assert sum(map(ticker.step_by, steps)) == approx(sum(steps), abs=0.501 / 72_000)


def test_frames_that_are_no_whole_ticks_add_up():
    assert tl.TimedClip.from_frames("film", ["a", "b"] * 350, 1 / 7).duration == 100
