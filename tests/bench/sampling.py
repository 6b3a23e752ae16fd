"""Races `Track.sample` against `numpy.interp`: one track of 32 linear keys, at a million sorted or random times."""

import time
from collections.abc import Callable

import numpy as np
import tweenlet as tl

KEYS = 32
SAMPLES = 1_000_000
ROUNDS = 40


def best_nanos(*entrants: Callable[[], object]) -> list[float]:
    """Entrants take turns, so that a noisy spell hits them all. Noise only ever adds time, so the best turn counts."""
    turns = np.empty((ROUNDS, len(entrants)))
    for index in np.ndindex(turns.shape):
        start = time.thread_time_ns()
        entrants[index[1]]()
        turns[index] = time.thread_time_ns() - start
    return list(turns.min(axis=0) / SAMPLES)


def race(name: str, at: np.ndarray, times: np.ndarray, values: np.ndarray) -> None:
    track = tl.Track("x", map(tl.Key, times.tolist(), values))
    # Tweenlet rounds each time by up to half a tick, and each value to f32.
    steepest = abs(np.diff(values) / np.diff(times)).max()
    np.testing.assert_allclose(
        track.sample(at), np.interp(at, times, values), atol=steepest / 144_000 + 2e-4
    )
    ours, numpy = best_nanos(
        lambda: track.sample(at), lambda: np.interp(at, times, values)
    )
    for figure, value in (
        ("tweenlet.ns", ours),
        ("numpy.ns", numpy),
        ("speedup", numpy / ours),
    ):
        print(f"python.{name}.{figure}\t{value:.2f}")


if __name__ == "__main__":
    random = np.random.default_rng(6)
    key_times = np.concatenate(
        [[0], random.integers(50, 251, KEYS - 1).cumsum() / 1000]
    )
    key_values = random.integers(0, 1000, KEYS).astype(float)
    scattered = random.uniform(0, key_times[-1], SAMPLES)
    race("sorted", np.sort(scattered), key_times, key_values)
    race("random", scattered, key_times, key_values)
