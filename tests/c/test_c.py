"""The library does what its headers and its guides say."""

import re
import subprocess
from pathlib import Path

import header
import pytest
from packages import packed
from programs import (
    PLAIN_CPP,
    ROOT,
    SCALARS,
    STRICT,
    blocks_in,
    c_program,
    run,
    rust_program,
    samples_in,
    tweenlet,
)

HERE = Path(__file__).parent
PROGRAMS = [
    "recipes.c",
    "control.c",
    "main_loop.c",
    "bad_input.c",
    "clips.c",
    "writer.c",
    "stage.c",
    "values.c",
    "poses.c",
    "game.c",
    "cut_short.c",
]
# Xlib's, Qt's and Windows'.
FOREIGN_MACROS = [
    *("Status int", "Bool int", "None 0L", "Success 0", "Always 2", "True 1"),
    *("Above 0", "Below 1", "Complex 0", "Convex 2", "CurrentTime 0L", "Unsorted 0"),
    *("slots", "signals public", "emit", "forever for (;;)", "foreach Q_FOREACH"),
    *("min(a, b) ((a) < (b) ? (a) : (b))", "max(a, b) ((a) > (b) ? (a) : (b))"),
    *("near", "far", "small char", "interface struct", "IN", "OUT", "ERROR 0"),
]


def arguments_for(name, scalar, folder):
    if name not in ("clips.c", "writer.c"):
        return []
    run(rust_program("scenes", "plain_bank"), scalar, folder / "plain.twl")
    return [folder / "plain.twl"]


@pytest.mark.parametrize("scalar", SCALARS)
@pytest.mark.parametrize("name", [*PROGRAMS, "wrapper.cpp", "guards.cpp", "poses.cpp"])
def test_the_programs_pass(name, scalar, tmp_path):
    program = c_program(HERE / name, tmp_path, scalar)
    run(program, *arguments_for(name, scalar, tmp_path))


@pytest.mark.parametrize(("scalar", "level"), [("f32", "-O2"), ("q16", "-Os")])
def test_inlined_calls_do_what_the_librarys_do(scalar, level, tmp_path):
    run(c_program(HERE / "inlined.c", tmp_path, scalar, level))


@pytest.mark.thorough
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_optimised_library_under_valgrind(name, tmp_path):
    """The sanitizers do not see inside the library."""
    library, program = packed() / "lib/libtweenlet.a", tmp_path / "program"
    run("gcc", *STRICT, "-DSCALAR_Q16", HERE / name, library, "-lm", "-o", program)
    arguments = arguments_for(name, "q16", tmp_path)
    run("valgrind", "--quiet", "--error-exitcode=1", program, *arguments)


@pytest.mark.parametrize(
    "compiler",
    [
        pytest.param(
            ("clang++", *PLAIN_CPP, "-DSCALAR_F32"), marks=pytest.mark.thorough
        ),
        ("c++", "-std=c++20", "-DSCALAR_Q16"),
    ],
    ids=["clang", "c++20"],
)
def test_the_cpp_headers_pass_stricter_warnings(compiler):
    warnings = (*STRICT, "-Wshadow", "-Wconversion", "-Wold-style-cast")
    run(*compiler, *warnings, "-O2", "-fsyntax-only", HERE / "wrapper.cpp")


@pytest.mark.parametrize(
    ("compiler", "name"),
    [(("cc", "-xc"), "tweenlet.h"), (("c++", *PLAIN_CPP, "-xc++"), "tweenlet.hpp")],
)
def test_the_headers_follow_other_libraries_macros(compiler, name, tmp_path):
    defined = [f"#define {macro}" for macro in FOREIGN_MACROS]
    names = [re.match(r"\w+", macro)[0] for macro in FOREIGN_MACROS]
    kept = [f"#ifndef {macro}\n#error {macro}\n#endif" for macro in names]
    source = tmp_path / "source"
    source.write_text("\n".join([*defined, f'#include "{name}"', *kept, ""]))
    run(*compiler, *STRICT, "-O2", "-fsyntax-only", source)


@pytest.mark.parametrize(
    "constant", ["TWL_Q16(32768)", "TWL_FACTOR(-17)", "TWL_MS(86400000)", "TWL_MS(-1)"]
)
def test_a_constant_out_of_range_does_not_build(constant, tmp_path):
    source = tmp_path / "main.c"
    source.write_text(
        f'#include "tweenlet.h"\nint main(void) {{ return (int){constant}; }}'
    )
    with pytest.raises(AssertionError, match="twl_a_constant_is_out_of_range"):
        run("cc", *STRICT, source, "-o", tmp_path / "main")


def test_the_tests_call_every_function():
    declared = {re.sub("_(f32|q16)$", "", name) for name in header.functions()}
    sources = "".join(path.read_text() for path in HERE.glob("*.[ch]"))
    assert len(declared) > 100
    assert declared - set(re.findall(r"twl_\w+", sources)) == set()


def test_the_library_writes_no_struct_that_may_grow():
    growing = [name for name, fields in header.structs().items() if fields[0] == "size"]
    written = re.findall(
        r"(?<!const )struct (twl_\w+) (?:\*\w+[,)]|twl_)",
        header.CODE.partition('extern "C"')[2],
    )
    assert {"twl_options", "twl_step_q16"} <= set(growing) and "twl_event" in written
    assert set(growing) & set(written) == set()


@pytest.mark.thorough
def test_every_layout_and_code_is_pinned():
    """After adding to the ABI, run `python tests/c/header.py >tests/c/abi.txt`."""
    assert len(header.structs()) == header.CODE.count("} twl_")
    assert header.abi() == (HERE / "abi.txt").read_text()


@pytest.mark.parametrize("page", ["c.md", "cpp.md", "../README.md"])
def test_the_guide_prints_what_it_says(page, tmp_path):
    samples = samples_in(page)
    assert samples
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for line in "".join(blocks_in(page, "sh")).splitlines():
        if line.startswith("tweenlet "):
            tweenlet(*line.split()[1:], cwd=tmp_path)
    for language, code, output in samples:
        source = tmp_path / f"sample.{language}"
        source.write_text(code)
        assert run(c_program(source, tmp_path, "f32"), cwd=tmp_path) == output


def test_an_older_cpp_is_told_first_what_it_needs():
    command = ["c++", "-std=c++14", "-E", ROOT / "include/tweenlet.hpp"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "needs C++17" in done.stderr.splitlines()[0]
