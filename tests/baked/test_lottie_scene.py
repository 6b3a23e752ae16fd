"""A Lottie scene that is baked for Q16.16 plays bit for bit alike in Python, in C and on a Cortex-M0."""

import json
from pathlib import Path

import pytest
import tweenlet as tl
from packages import packed
from programs import ROOT, WARNINGS, run, tweenlet

pytestmark = pytest.mark.thorough

PROGRAM = Path(__file__).with_name("scene.c")
BOARD = ROOT / "examples/bare-metal"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "python/tests")
    from lottie_files import showcase

    (tmp_path / "scene.json").write_text(json.dumps(showcase()))
    outputs = ("-o", "scene.h", "-o", "scene.twl")
    tweenlet("bake", "scene.json", *outputs, "--scalar", "q16", cwd=tmp_path)
    return tmp_path


def in_python(folder):
    """What scene.c prints."""
    stage, total, poses = tl.Stage(scalar="q16"), 0, set()
    stage.instantiate(tl.load(folder / "scene.twl").prefabs[0])
    for _ in range(130):
        stage.advance(1 / 60)
        views = [(*view.transform, view.opacity) for view in stage.views()]
        poses.add(tuple(views))
        bits = (round(number * 65536) for view in views for number in view)
        for word in (stage.checksum(), *bits):
            total = (total ^ word) * 16777619 % 2**32
    # It moves for two seconds, and then rests.
    assert len(poses) == 120
    return f"{total:08x}"


def test_c_agrees_with_python(folder):
    sdk = packed()
    headers = (f"-I{folder}", f"-I{sdk / 'include'}")
    libraries = (*sdk.glob("lib*/libtweenlet.a"), "-lm")
    run("cc", "-std=c99", *WARNINGS, *headers, PROGRAM, *libraries, cwd=folder)
    assert run(folder / "a.out") == in_python(folder)


def test_a_cortex_m0_agrees_with_python(folder):
    sdk = packed("-DTWEENLET_RUST_TARGET=thumbv6m-none-eabi", "-DTWEENLET_F32=OFF")
    flags = " ".join((*WARNINGS, f"-I{folder}", f"-I{BOARD}"))
    settings = (f"MAIN={PROGRAM}", f"TWEENLET={sdk}", f"CFLAGS={flags}")
    make = ("make", "--silent", "-f", BOARD / "Makefile", *settings, "run")
    assert run(*make, cwd=folder) == in_python(folder)
