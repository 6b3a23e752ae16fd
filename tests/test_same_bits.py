"""One scene gives one number on every target, and from Rust, C and Python."""

import functools
import os
import platform
import runpy
from pathlib import Path

import pytest
from builds import Build
from chips import Chip, scene_image
from packages import packed
from programs import ROOT, SCALARS, STRICT, c_program, run, rust_program, tweenlet

SHARED = Path(os.environ.get("TWEENLET_SHARED", ROOT.parent / "shared"))
CORPUS = SHARED / "samples/thing-editor/corpus"
SHOW = ROOT / "tests/scenes/show.twl.json"
HOPPER = ROOT / "tests/scenes/hopper.p.json"
CURTAINS = CORPUS / "thing-project-example/prefabs/fader/curtains.prefab.json"


def bake(source, scalar, folder):
    bank = folder / f"{source.stem}.{scalar}.twl"
    tweenlet("bake", source, "-o", bank, "--scalar", scalar)
    return bank


def from_rust(bank, label):
    """Unoptimised, and so with no vector instructions."""
    return int(run(rust_program("scenes", "checksum"), bank, label))


def from_chip(chip, bank, label):
    return scene_image(chip, bank.read_bytes(), label).run()["checksum"]


@pytest.fixture(scope="module", params=SCALARS)
def scalar(request):
    return request.param


@pytest.fixture(
    scope="module",
    params=[(SHOW, ""), (HOPPER, "cheer"), (CURTAINS, "hide fader")],
    ids=["show", "hopper", "curtains"],
)
def scene(request, scalar, tmp_path_factory):
    """A bank and a label."""
    source, label = request.param
    if source == CURTAINS and not SHARED.is_dir():
        pytest.skip("the samples are not here: set TWEENLET_SHARED")
    return bake(source, scalar, tmp_path_factory.mktemp("banks")), label


@pytest.mark.thorough
@pytest.mark.parametrize("optimised", Build)
def test_desktops_and_webassembly(optimised, scene):
    assert int(run(*optimised.command(), *scene)) == from_rust(*scene)


@pytest.mark.thorough
@pytest.mark.parametrize("optimised", [Build.SSE2, Build.AVX2])
def test_with_subnormals_flushed_to_zero(optimised, scene):
    found = run(*optimised.command(), "--flush-to-zero", *scene)
    assert int(found) == from_rust(*scene)


@pytest.mark.thorough
@pytest.mark.parametrize("chip", Chip)
def test_microcontrollers(chip, scene):
    assert from_chip(chip, *scene) == from_rust(*scene)


@functools.cache
def c_twin(scalar, folder):
    return c_program(ROOT / "tests/c/checksum.c", folder, scalar)


def test_c(scalar, scene, tmp_path_factory):
    program = c_twin(scalar, tmp_path_factory.getbasetemp())
    assert int(run(program, *scene)) == from_rust(*scene)


@pytest.mark.thorough
@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 has the choice")
@pytest.mark.parametrize("processor", ["Nehalem", "SandyBridge", "Haswell"])
def test_the_c_library_chooses_its_instructions(processor, scalar, scene, tmp_path):
    """The first has no AVX, the second no AVX2, and the third has both."""
    library, program = packed() / "lib/libtweenlet.a", tmp_path / "program"
    source, flag = ROOT / "tests/c/checksum.c", f"-DSCALAR_{scalar.upper()}"
    run("gcc", *STRICT, flag, source, library, "-lm", "-o", program)
    found = run("qemu-x86_64", "-cpu", processor, program, *scene)
    assert int(found) == from_rust(*scene)


def test_python(scalar, scene):
    bank, label = scene
    checksum = runpy.run_path(ROOT / "python/tests/scenes.py")["checksum"]
    assert checksum(bank, scalar, label) == from_rust(bank, label)


def test_the_number_depends_on_the_label_and_the_scalar(tmp_path):
    banks = [bake(SHOW, scalar, tmp_path) for scalar in SCALARS]
    labels = ("", "cheer", "no such label")
    assert len({from_rust(bank, label) for bank in banks for label in labels}) == 6


def test_the_fuzzers_play_a_fresh_bake(scalar, tmp_path):
    committed = ROOT / f"tests/fuzz/corpus/bank/show.{scalar}.twl"
    assert bake(SHOW, scalar, tmp_path).read_bytes() == committed.read_bytes()
