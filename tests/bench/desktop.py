"""Times the races that are named, or all, in each setup and beside the first release. `tests/measure` runs this."""

import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ["CARGO_TARGET_DIR"])
FIRST_RELEASE = "5ceefc6"
RUNS = 3

WITH_PEERS = ("tween", "mixed", "track", "spring", "bezier", "physics")
IN_EVERY_SETUP = (*WITH_PEERS, "yoyo", "repeat", "oneshot", "q16")
RACES = (*IN_EVERY_SETUP, "c", "churn", "scale", "stage")

Figures = dict[str, float]


@dataclass(frozen=True)
class Setup:
    """A command, the races that it is given, and what goes before the ids of its figures."""

    prefix: str
    command: tuple[str | Path, ...]
    races: tuple[str, ...]

    def run(self, race: str) -> Figures:
        lines = subprocess.check_output([*self.command, race], text=True).splitlines()
        return {
            self.prefix + name: float(value) for name, value in map(str.split, lines)
        }


def say(text: str) -> None:
    print(f"measure: {text}", file=sys.stderr)


def build(name: str, *options: str, root: Path = ROOT, flags: str = "") -> Path:
    """Each build has a folder of its own, so that none evicts another."""
    command = [
        "cargo",
        "build",
        "--release",
        "--bin=measure",
        f"--target-dir={TARGET / name}",
        *options,
    ]
    subprocess.run(
        command,
        cwd=root / "tests/bench",
        env={**os.environ, "RUSTFLAGS": flags},
        check=True,
    )
    return TARGET / name / "release/measure"


def first_release() -> Path | None:
    """Its core and C library, with today's benchmarks beside them."""
    parts = ["Cargo.toml", "core", "ffi", "include"]
    archive = subprocess.run(
        ["git", "archive", FIRST_RELEASE, *parts],
        cwd=ROOT,
        capture_output=True,
        check=False,
    )
    if archive.returncode != 0:
        return None
    tree = TARGET / "first-release-tree"
    shutil.rmtree(tree, ignore_errors=True)
    for folder in ("tests/bench", "tests/workloads"):
        shutil.copytree(
            ROOT / folder, tree / folder, ignore=shutil.ignore_patterns("target")
        )
    subprocess.run(["tar", "-x"], cwd=tree, input=archive.stdout, check=True)
    return tree


def setups(races: list[str]) -> Iterator[Setup]:
    default = build("baseline")
    yield Setup("", (default,), RACES)
    yield Setup("all_events.", (default, "--no-peers", "--all-events"), IN_EVERY_SETUP)
    if tree := first_release():
        old = build("first-release", "--features=first-release", root=tree)
        yield Setup("release.", (old, "--no-peers"), RACES)
    else:
        say(
            f"this checkout's history lacks {FIRST_RELEASE}; skipping the release.* figures and the gains"
        )
    processor = Path("/proc/cpuinfo")
    if not (processor.exists() and "avx2" in processor.read_text().split()):
        say("found no AVX2 here; skipping the sse2.* and avx2.* figures")
        return
    yield Setup("sse2.", (default, "--no-peers", "--no-avx2"), IN_EVERY_SETUP)
    if set(races) & set(WITH_PEERS):
        yield Setup(
            "avx2.", (build("avx2", flags="-C target-feature=+avx2"),), WITH_PEERS
        )


def run_once(race: str, chosen: list[Setup]) -> Figures:
    figures: Figures = {}
    for setup in chosen:
        if race in setup.races:
            figures |= setup.run(race)
    for time in (f"{race}.tweenlet.ns", f"{race}.large.ns"):
        if f"release.{time}" in figures:
            figures[f"{race}.gain"] = figures[f"release.{time}"] / figures[time]
    if speedup := figures.get(f"{race}.speedup"):
        time = f"{race}.tweenlet.ns"
        figures[f"all_events.{race}.speedup"] = (
            speedup * figures[time] / figures[f"all_events.{time}"]
        )
    return figures


def main(races: list[str]) -> None:
    if unknown := [race for race in races if race not in RACES]:
        sys.exit(f"measure: no race {unknown[0]!r}; choose from: {' '.join(RACES)}")
    chosen = list(setups(races))
    say(
        "the races ask for Completed events only; all_events.* and release.* ask for every kind"
    )
    for race in races:
        runs = [run_once(race, chosen) for _ in range(RUNS)]
        for name in runs[0]:
            print(
                f"{name}\t{statistics.median(run[name] for run in runs):.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:] or list(RACES))
