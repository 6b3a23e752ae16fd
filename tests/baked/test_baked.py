"""The C headers and Rust modules that `tweenlet bake` writes compile cleanly, and play."""

import json
import re
import shutil
from pathlib import Path

import pytest
from programs import SCALARS, STRICT, WARNINGS, archive, core_library, run, tweenlet

HERE = Path(__file__).parent
SOURCE = HERE / "game.twl.json"
HOSTILE = json.loads(SOURCE.read_bytes())["clips"][3]["name"]
# At 0.5 s: 80 × 0.5², the guard has fled, the fourth frame shows; the level's nodes; no event was dropped.
EXPECTED = f"20 -50 1 5 0\nhalf way|flee|名|{HOSTILE}"


@pytest.fixture(params=SCALARS)
def baked(request, tmp_path):
    outputs = ("-o", tmp_path / "game.h", "-o", tmp_path / "game.rs")
    tweenlet("bake", SOURCE, *outputs, "--scalar", request.param)
    return tmp_path


@pytest.mark.parametrize("compiler", [("cc", "-std=c99"), ("c++", "-std=c++17")])
def test_the_header_plays(baked, compiler):
    libraries = (archive(), "-lm", "-Wl,--gc-sections")
    source = (f"-I{baked}", HERE / "play.c")
    run(*compiler, *STRICT, *source, *libraries, "-o", baked / "play")
    assert run(baked / "play") == EXPECTED


def test_the_module_plays(baked):
    core = core_library()
    crates = (f"--extern=tweenlet={core}", f"-Ldependency={core.parent / 'deps'}")
    source = shutil.copy(HERE / "play.rs", baked)
    strict = ("--edition=2024", "-Dwarnings")
    run("clippy-driver", *strict, *crates, source, "-o", baked / "play")
    run("rustfmt", "--check", "--edition=2024", baked / "game.rs")
    assert run(baked / "play") == EXPECTED


@pytest.mark.parametrize("compiler", [("cc", "-std=c99"), ("c++", "-std=c++17")])
def test_the_header_gives_its_bytes_with_no_library(baked, compiler):
    source = baked / "bytes.c"
    source.write_text(
        '#include "game.h"\nint main(void) { return game_bank[0] != 84; }\n'
    )
    run(*compiler, *WARNINGS, source, "-o", baked / "bytes")
    run(baked / "bytes")


def timed(ease):
    return {"tracks": {"x": [[0, 0, ease], [1, 1]]}}


TURN = {"kind": "rotation", "keys": [[0, [0, 0, 0, 1]], [1, [0, 0, 1, 0]]]}


@pytest.mark.parametrize(
    ("clip", "contents", "tier"),
    [
        (timed("easeOutBounce"), "timed_clips", "plain"),
        (timed("hold"), "timed_clips", "plain"),
        (timed("ease-in"), "timed_clips splines", "splines"),
        (timed("steps(2)"), "timed_clips splines", "splines"),
        (timed("linear(0, 0.8, 1)"), "timed_clips splines", "splines"),
        (timed({"leave": [1], "arrive": [1]}), "timed_clips splines", "splines"),
        ({"tracks": {"q": TURN}}, "timed_clips rotations", "rotations"),
        ({"kind": "physics", "tracks": {"x": [[0, 0]]}}, "physics_clips", "plain"),
    ],
)
def test_the_loaders_ask_for_what_the_bank_holds(clip, contents, tier, tmp_path):
    source = tmp_path / "one.twl.json"
    source.write_text(json.dumps({"tweenlet": 1, "clips": [{"name": "c", **clip}]}))
    tweenlet("bake", source, "-o", tmp_path / "one.h", "-o", tmp_path / "one.rs")
    module = (tmp_path / "one.rs").read_text()
    assert re.findall(r"\.(\w+)\(true\)", module) == contents.split()
    assert f"twl_bank_baked_{tier}_f32(" in (tmp_path / "one.h").read_text()
