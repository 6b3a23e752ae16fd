"""Runs the Pico's UF2 in rp2040js. As a script, prints the figures of the tour."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from boards import DEMO, decode, footprint, image, output

# The display's start-up, and the whole tour.
TOUR_MILLIS = 24_500
PIXELS = 240 * 240


@dataclass(frozen=True)
class Frame:
    """What happened while the LED was lit."""

    cycles: int
    pixels: int
    bytes: int
    digest: str


@dataclass(frozen=True)
class Run:
    """What a run did."""

    frames: list[Frame]
    log: list[str]
    awake_cycles: int
    stack: int


@functools.cache
def uf2() -> Path:
    """The file that a user would flash."""
    output("cargo", "uf2", cwd=DEMO / "boards/pico")
    return image("pico").with_suffix(".uf2")


def run(
    millis: int,
    *,
    keys: Sequence[tuple[float, str, bool]] = (),
    stalls: Sequence[tuple[int, int]] = (),
    start_micros: int = 0,
) -> Run:
    """Keys are (when, name, is down), and stalls (when, how long), in milliseconds."""
    plan = {
        "uf2": str(uf2()),
        "millis": millis,
        "keys": keys,
        "stalls": stalls,
        "start_micros": start_micros,
    }
    script = Path(__file__).with_suffix(".cjs")
    report = json.loads(output("node", script, stdin=json.dumps(plan).encode()))
    log = decode(image("pico"), bytes.fromhex(report["log"]))
    frames = [Frame(**frame) for frame in report["frames"]]
    return Run(frames, log, report["awake"], report["stack"])


@functools.cache
def tour() -> Run:
    """What it does when it is left alone."""
    return run(TOUR_MILLIS)


def figures() -> dict[str, int]:
    """By id. They repeat exactly."""
    flash, statics = footprint(image("pico"))
    drawn = [frame for frame in tour().frames if frame.pixels > 0]
    sent = sum(frame.pixels for frame in drawn)
    return {
        "demo.flash": flash,
        "demo.ram": statics + tour().stack,
        "demo.cycles.worst": max(frame.cycles for frame in drawn),
        "demo.cycles.mean": sum(frame.cycles for frame in drawn) // len(drawn),
        "demo.pixels.mean": sent // len(drawn),
    }


if __name__ == "__main__":
    for name, value in figures().items():
        print(f"{name}\t{value}")
