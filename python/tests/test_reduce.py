"""Reducing keys, checked at every tick."""

import math

import numpy as np
import pytest
from support import near

import tweenlet as tl

TICKS = 72_000


def track(times, values, *, ease="linear", **options):
    return tl.Track("x", [tl.Key(float(t), v, ease=ease) for t, v in zip(times, values, strict=True)], **options)


def sine(count, seconds=10):
    times = np.linspace(0, seconds, count)
    return track(times, np.sin(times))


def about_z(degrees):
    return (0, 0, math.sin(math.radians(degrees) / 2), math.cos(math.radians(degrees) / 2))


def errors(source, result, scalar):
    """The error at every tick."""
    times = np.arange(round(source.keys[-1].time * TICKS) + 2) / TICKS
    wanted, found = (
        each.reshape(len(times), -1) for each in (source.sample(times), result.sample(times, scalar=scalar))
    )
    apart = abs(wanted - found).max(axis=1)
    return np.minimum(apart, abs(wanted + found).max(axis=1)) if source.kind == "rotation" else apart


def size(track, scalar=None):
    return len(tl.Bank([tl.TimedClip(track.name, [track])]).to_bytes(scalar=scalar))


def test_a_sine_shrinks_tenfold(scalar):
    source = sine(601)
    result, report = tl.reduce(source, 0.002, scalar=scalar)
    assert len(result.keys) <= 30
    assert (report.bytes_before, report.bytes_after) == (size(source), size(result))
    assert report.bytes_after <= report.bytes_before / 10
    assert report.bytes_saved == size(source) - size(result)

    found = errors(source, result, scalar)
    assert found.max() <= 0.002
    assert report.error == pytest.approx(found.max(), rel=0.01)
    assert found[round(report.worst.time * TICKS)] == report.error
    assert str(report).startswith(f"601 keys to {len(result.keys)}, {size(source)} bytes to {size(result)} (")


def random_track(random):
    kind, width = [("number", 1), ("vector", 3), ("color", 4), ("rotation", 4)][random.integers(4)]
    count = random.integers(1, 40)
    times = random.choice([0, 1, 50, 300, 900], count, p=[0.05, 0.05, 0.3, 0.3, 0.3]).cumsum() / TICKS
    values = np.sin(times[:, None] * random.uniform(0, 30, width) + random.uniform(0, 6, width))
    values += random.normal(0, random.choice([0, 0.001, 0.1]), values.shape)
    if kind == "color":
        values = (values / 2 + 0.5).clip(0, 1)
    if kind == "rotation":
        values *= random.choice([-1, 1], (count, 1), p=[0.1, 0.9]) / np.linalg.norm(values, axis=1, keepdims=True)
    eases = ["hold", "in_out_sine", "out_bounce", "out_elastic", "steps(3)", "ease", "linear(0, 1 50%, 0 50%, 1)"]
    eases += [tl.Hermite([0.1] * width, [-0.1] * width), tl.Bezier([(0.9, 0.3, 0.1, 0.6)] * width)]
    eases += ["linear"] * random.choice([0, 20, 500])
    rows = values[:, 0] if kind == "number" else values
    keys = [tl.Key(t, v, ease=eases[random.integers(len(eases))]) for t, v in zip(times.tolist(), rows, strict=True)]
    return tl.Track("x", keys, kind=kind)


@pytest.mark.parametrize("seed", range(60))
def test_any_track_stays_within_the_tolerance_and_never_grows(seed, scalar):
    random = np.random.default_rng(seed)
    source, tolerance = random_track(random), random.choice([0.002, 0.02, 0.3])
    result, report = tl.reduce(source, tolerance, scalar=scalar)
    worst = errors(source, result, scalar).max()
    assert worst <= tolerance or worst <= errors(source, source, scalar).max()
    assert report.error == pytest.approx(worst, rel=0.02, abs=1e-4)
    assert size(result, scalar) <= size(source, scalar)
    for end in (0, -1):
        assert (result.keys[end].time, result.keys[end].value) == (source.keys[end].time, source.keys[end].value)


def test_a_turn_of_more_than_half_keeps_its_way(scalar):
    source = track([0, 1, 2], map(about_z, [0, 120, 240]), kind="rotation")
    result, _ = tl.reduce(source, math.radians(0.1) / 2, scalar=scalar)
    assert abs(result.sample(1, scalar=scalar) @ about_z(120)) == near(1, 1e-4)

    spin = track(np.linspace(0, 2, 121), map(about_z, np.linspace(0, 720, 121)), kind="rotation")
    result, _ = tl.reduce(spin, 0.001, scalar=scalar)
    assert len(result.keys) <= 6
    assert errors(spin, result, scalar).max() <= 0.001


def test_the_end_is_not_cut_off():
    times = [0, 1 / 15, 0.1]
    result, _ = tl.reduce(track(times, [10 * time for time in times]), 0.01)
    assert [(key.time, key.value) for key in result.keys] == [(0, 0), (0.1, 1)]


@pytest.mark.parametrize("tolerance", [0, 0.1, 100])
def test_steps_stay_steps_however_small(tolerance):
    held, _ = tl.reduce(track([0, 0.3, 0.6, 1, 2], [0, 0, 0, 10, 10], ease="hold"), tolerance)
    assert [(key.time, key.ease) for key in held.keys] == [(0, "hold"), (1, "hold"), (2, "hold")]
    assert held.sample([0.999, 1]).tolist() == [0, 10]

    jumping, _ = tl.reduce(track([0, 0.5, 1, 1, 1.5, 2], [0, 0.5, 1, 5, 5, 5]), tolerance)
    assert jumping.sample([1 - 1 / TICKS, 1]) == near([1, 5])

    stairs, _ = tl.reduce(track([0, 1], [0, 1], ease="steps(4)"), tolerance)
    assert stairs.sample([0.24, 0.25]).tolist() == [0, 0.25]


def test_repeated_texts_go():
    result, report = tl.reduce(track(range(5), "aabbb"), 1)
    assert [(key.time, key.value) for key in result.keys] == [(0, "a"), (2, "b"), (4, "b")]
    assert report.error == 0


def test_all_but_the_keys_stays():
    timed = tl.TimedClip("wave", [sine(101)], labels={"top": 1.5}, cues=[("beep", 3.3)], duration=12, delay=1)
    physics = tl.PhysicsClip(
        "hop", [tl.Track("y", [tl.PhysicsKey(0, 0), tl.PhysicsKey(5, 0), tl.PhysicsKey(9, 0, jump=0)])]
    )
    bank, report = tl.reduce(tl.Bank([timed, physics]), 0.01)
    assert bank.clips[0].replace(tracks=timed.tracks) == timed
    assert bank.clips[1] == physics
    assert [(each.clip, each.track, each.keys_before) for each in report.tracks] == [("wave", "x", 101)]
    assert tl.reduce(timed, 0.01)[0] == bank.clips[0]
    assert str(tl.reduce(physics.tracks[0], 1)[1]) == "no timed tracks to reduce"


def test_tolerances_by_pattern():
    clip = tl.TimedClip("c", [sine(101).replace(name=name) for name in ("a.angle", "a.x", "b.x")])
    _, report = tl.reduce(clip, {"*.angle": 0.002, "a.*": 0.2})
    fine, coarse, untouched = report.tracks
    assert fine.error <= 0.002 < coarse.error <= 0.2
    assert (untouched.keys_after, untouched.error, report.worst) == (101, 0, coarse)


def test_rounding_is_reported_when_it_exceeds_the_tolerance():
    _, report = tl.reduce(track([0, 1], [0.4 / 65536] * 2), 1e-7, scalar="q16")
    assert report.error == pytest.approx(0.4 / 65536)


def test_a_baked_bank_is_measured_in_its_own_scalar(tmp_path):
    tl.Bank([tl.TimedClip("c", [sine(101)])]).save(tmp_path / "c.twl", scalar="q16")
    source = tl.load(tmp_path / "c.twl").clips[0].tracks[0]
    result, report = tl.reduce(source, 0.01)
    assert report.error == errors(source, result, "q16")[round(report.worst.time * TICKS)] <= 0.01


def test_tangents_that_q16_cannot_hold_are_not_used():
    times = np.linspace(0, 1, 101)
    source = track(times, 30_000 * np.sin(6 * times))
    result, report = tl.reduce(source, 300, scalar="q16")
    assert errors(source, result, "q16").max() <= 300
    assert report.bytes_after < report.bytes_before / 2


def test_keys_stay_within_the_longest_gap():
    result, _ = tl.reduce(track(np.arange(17) * 3600, range(17)), 0.1)
    assert result.sample(36_000) == near(10)
    assert len(result.keys) == 3


@pytest.mark.parametrize("tolerance", [-1, math.nan, math.inf, {"*": -1}])
def test_bad_tolerances_are_refused(tolerance):
    with pytest.raises(tl.Error, match="tolerance must be finite and not negative"):
        tl.reduce(sine(3), tolerance)


def test_a_looping_sprite_keeps_its_frames_and_its_images():
    walk = tl.TimedClip.from_frames("walk", ["a", "a", "b", "c"], 0.1)
    bank = tl.Bank([walk], images=[tl.Image(name, (0, 0, 8, 8)) for name in "abc"])
    result, report = tl.reduce(bank, 1)
    assert (result.images, result.clips[0].loops, result.clips[0].duration) == (bank.images, True, walk.duration)
    assert result.clips[0].tracks[0].sample([0.05, 0.15, 0.25, 0.35]).tolist() == ["a", "a", "b", "c"]
    assert report.bytes_saved >= 0
