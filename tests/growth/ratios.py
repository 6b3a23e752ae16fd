"""Counts instructions with valgrind. As a script, prints how the cost of a frame grows."""

import re
import tempfile
from pathlib import Path

from programs import TARGET, run

LAYOUTS = {"desktop": "", "compact": "--cfg tweenlet_compact"}
FRAMES = 20


def build(layout: str) -> Path:
    """The program that does the work."""
    target = TARGET / "compact" if LAYOUTS[layout] else TARGET
    cargo = ("cargo", "build", "--release", "--package=growth")
    run("env", f"RUSTFLAGS={LAYOUTS[layout]}", *cargo, f"--target-dir={target}")
    return target / "release/growth"


def instructions(program: Path, work: str, *numbers: int) -> int:
    """Of one whole run."""
    with tempfile.NamedTemporaryFile("r") as counts:
        output = f"--cachegrind-out-file={counts.name}"
        valgrind = ("valgrind", "--tool=cachegrind", "--cache-sim=no", output)
        run(*valgrind, program, work, *map(str, numbers))
        [total] = re.findall(r"^summary: (\d+)", counts.read(), re.MULTILINE)
    return int(total)


def frame_growth(program: Path, small: int = 1000) -> dict[str, float]:
    """By crowd, the cost of frames at ten times the size over that at `small`."""

    def frames(crowd: str, size: int) -> int:
        set_up = instructions(program, crowd, size, 0)
        return instructions(program, crowd, size, FRAMES) - set_up

    crowds = run(program, "crowds").splitlines()
    return {crowd: frames(crowd, 10 * small) / frames(crowd, small) for crowd in crowds}


if __name__ == "__main__":
    for name, ratio in frame_growth(build("desktop")).items():
        print(f"growth.{name}\t{ratio:.1f}")
