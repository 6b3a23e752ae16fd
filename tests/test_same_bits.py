"""One scene gives one number from Rust, C, Python and three emulated chips."""

import dataclasses
import functools
import os
import runpy
import sys
from pathlib import Path

import pytest
from chips import Chip, build
from programs import ROOT, SCALARS, c_program, run, rust_program

SHARED = Path(os.environ.get("TWEENLET_SHARED", ROOT.parent / "shared"))
CORPUS = SHARED / "samples/thing-editor/corpus"
HOPPER = ROOT / "tests/scenes/hopper.p.json"
CURTAINS = CORPUS / "thing-project-example/prefabs/fader/curtains.prefab.json"

# As in firmware/src/bin/checksums.rs.
BLANK_PARTITION = b"\xa5" * 16384
LABEL_SIZE = 31


def bake(source, scalar, folder):
    bank = folder / f"{source.stem}.{scalar}.twl"
    run(
        sys.executable, "-m", "tweenlet", "bake", source, "-o", bank, "--scalar", scalar
    )
    return bank


def numbers_from(program, bank, label):
    rows = (line.split("\t") for line in run(program, bank, label).splitlines())
    return {scene: int(number) for scene, number in rows}


def from_rust(bank, label):
    return numbers_from(rust_program("scenes", "checksums"), bank, label)


def from_c(bank, scalar, label):
    return numbers_from(
        c_program(ROOT / "tests/c/checksums.c", bank.parent, scalar), bank, label
    )


def from_python(bank, scalar, label):
    scenes = runpy.run_path(ROOT / "python/tests/scenes.py")
    return {
        "bank": scenes["bank_scene"](bank, scalar, label),
        "motion": scenes["motion_scene"](scalar),
    }


@functools.cache
def blank_image(chip):
    return build("checksums", chip)


def from_chip(chip, bank, label):
    image = blank_image(chip)
    contents = label.encode().ljust(LABEL_SIZE, b"\0") + bank.read_bytes()
    before, after = image.elf.split(BLANK_PARTITION)
    assert len(contents) <= len(BLANK_PARTITION)
    elf = before + contents + BLANK_PARTITION[len(contents) :] + after
    return dataclasses.replace(image, elf=elf).run()


@pytest.fixture(
    params=[(HOPPER, "cheer"), (CURTAINS, "hide fader")], ids=["hopper", "curtains"]
)
def prefab(request):
    source, _ = request.param
    if source == CURTAINS and not SHARED.is_dir():
        pytest.skip("the samples are not here: set TWEENLET_SHARED")
    return request.param


@pytest.mark.parametrize("scalar", SCALARS)
def test_every_target_gives_the_numbers_that_rust_does(prefab, scalar, tmp_path):
    source, label = prefab
    bank = bake(source, scalar, tmp_path)
    expected = from_rust(bank, label)
    found = {
        "C": from_c(bank, scalar, label),
        "Python": from_python(bank, scalar, label),
        **{chip.name: from_chip(chip, bank, label) for chip in Chip},
    }
    assert set(expected) == {"bank", "motion"}
    assert found == dict.fromkeys(found, expected)


def test_the_numbers_depend_on_the_label_and_the_scalar(prefab, tmp_path):
    source, label = prefab
    floating, fixed = (bake(source, scalar, tmp_path) for scalar in SCALARS)
    first, second = from_rust(floating, label), from_rust(fixed, label)
    assert first["bank"] != second["bank"]
    assert first["motion"] != second["motion"]
    assert from_rust(floating, "no such label")["bank"] != first["bank"]
    assert from_rust(fixed, "no such label")["bank"] != second["bank"]
