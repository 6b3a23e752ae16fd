"""The C library does what its header and its guide say."""

import re
from pathlib import Path

import pytest
from programs import ROOT, SCALARS, STRICT, c_program, run, rust_program

HERE = Path(__file__).parent
HEADER = ROOT / "include/tweenlet.h"


@pytest.mark.parametrize("scalar", SCALARS)
@pytest.mark.parametrize("name", ["recipes", "control", "bad_input"])
def test_program(name, scalar, tmp_path):
    run(c_program(HERE / f"{name}.c", tmp_path, scalar))


@pytest.mark.parametrize("scalar", SCALARS)
def test_clips(scalar, tmp_path):
    bank = tmp_path / "plain.twl"
    run(rust_program("scenes", "plain_bank"), scalar, bank)
    run(c_program(HERE / "clips.c", tmp_path, scalar), bank)


def test_the_header_is_also_cpp():
    run("g++", "-std=c++17", *STRICT, "-fsyntax-only", "-xc++", HEADER)


def test_the_tests_call_every_function():
    declared = set(
        re.findall(
            r"^\w.*?\b(twl_\w+?)(?:_f32|_q16)?\(", HEADER.read_text(), re.MULTILINE
        )
    )
    sources = "".join(path.read_text() for path in HERE.glob("*.[ch]"))
    assert len(declared) > 100
    assert declared - set(re.findall(r"twl_\w+", sources)) == set()


def test_the_guide_prints_what_it_says(tmp_path):
    guide = (ROOT / "docs/c.md").read_text()
    sample, output = re.search(
        r"```c\n(.*?)```.*?```text\n(.*?)```", guide, re.DOTALL
    ).groups()
    source = tmp_path / "sample.c"
    source.write_text(sample)
    assert run(c_program(source, tmp_path, "f32")) == output
