"""Measures a character from C. As a script, prints what it costs to play, to hold and to store."""

import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import tweenlet as tl
from packages import packed
from programs import ROOT, STRICT, run

FOX = Path(
    os.environ.get("TWEENLET_SHARED", ROOT.parent / "shared"), "samples/rigs/Fox.glb"
)
WALKER = ROOT / "examples/crowd/walker.twl.json"
BUDGETS = {
    "rig.play.instructions": 180,
    "rig.blend.instructions": 420,
    "rig.state.bytes": 1024,
    "rig.clips.bytes": 16000,
}


def play(program: Path, bank: Path, clips: Sequence[str]) -> tuple[float, int]:
    """The instructions for each joint and frame, and the bytes for each character."""
    counts = program.with_name("counts")
    valgrind = (
        "valgrind",
        "--tool=callgrind",
        "--toggle-collect=play_frames",
        f"--callgrind-out-file={counts}",
    )
    joint_frames, state = map(int, run(*valgrind, program, bank, *clips).split())
    [total] = re.findall(r"^summary: (\d+)", counts.read_text(), re.MULTILINE)
    return int(total) / joint_frames, state


def figures(folder: Path) -> dict[str, float]:
    """Of the Fox, or without the samples of the crowd example's rig. One clip counts at the dearest of them all."""
    program, plain, compact = (
        folder / name for name in ("crowd", "plain.twl", "compact.twl")
    )
    source, library = (
        Path(__file__).with_name("crowd.c"),
        packed() / "lib/libtweenlet.a",
    )
    run("gcc", *STRICT, "-O2", "-DSCALAR_F32", source, library, "-lm", "-o", program)
    bank = tl.load(FOX if FOX.exists() else WALKER)
    bank.save(plain)
    tl.compact(bank, 0.001)[0].save(compact)
    names = [clip.name for clip in bank.clips]
    gaits = [name for name in names if name.lower() in ("walk", "run")]
    alone, state = max(play(program, compact, [name]) for name in names)
    return {
        "rig.play.instructions": alone,
        "rig.blend.instructions": play(program, compact, gaits)[0],
        "rig.plain.instructions": play(program, plain, gaits[:1])[0],
        "rig.state.bytes": state,
        "rig.clips.bytes": compact.stat().st_size,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, figure in figures(Path(scratch)).items():
            print(f"{name}\t{figure:.0f}")
