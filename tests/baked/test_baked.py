"""The C headers and Rust modules that `tweenlet bake` writes compile cleanly, and play."""

import json
import shutil
from pathlib import Path

import pytest
from programs import SCALARS, STRICT, archive, core_library, run, tweenlet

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
