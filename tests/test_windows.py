"""The C library, built with MinGW, passes its tests under Wine and gives the same bits."""

import functools
import re

import header
import pytest
import wine
from packages import project_from_guide, symbols
from programs import ROOT, STRICT, WARNINGS, run
from test_c import HERE, PROGRAMS, arguments_for
from test_same_bits import from_rust, scalar, scene  # noqa: F401

pytestmark = pytest.mark.thorough

LINKAGES = ("static", "dll")
NAMES = sorted({*PROGRAMS, "inlined.c", *(path.name for path in HERE.glob("*.cpp"))})


@pytest.fixture(scope="module")
def windows():
    for linkage in LINKAGES:
        wine.sdk(linkage)
    with wine.server():
        yield


@pytest.mark.parametrize(("linkage", "numbers"), [("static", "f32"), ("dll", "q16")])
@pytest.mark.parametrize("name", NAMES)
def test_the_programs_pass(name, linkage, numbers, windows, tmp_path):
    flags = (f"-DSCALAR_{numbers.upper()}", "-O2" if name == "inlined.c" else "-O0")
    program = wine.program(HERE / name, tmp_path, linkage, *flags)
    wine.output(linkage, program, *arguments_for(name, numbers, tmp_path))


@functools.cache
def c_twin(linkage, numbers, base):
    folder = base / f"windows-{linkage}-{numbers}"
    folder.mkdir()
    define = f"-DSCALAR_{numbers.upper()}"
    return wine.program(HERE / "checksum.c", folder, linkage, define)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_same_bits(linkage, scalar, scene, windows, tmp_path_factory):  # noqa: F811
    program = c_twin(linkage, scalar, tmp_path_factory.getbasetemp())
    assert int(wine.output(linkage, program, *scene)) == from_rust(*scene)


def test_find_package_with_the_dll_after_windows_h(windows, tmp_path):
    project, outputs = project_from_guide(ROOT / "docs", "find_package", tmp_path)
    flags = " ".join((*WARNINGS, "-include windows.h"))
    run(
        *("cmake", "-S", project, "-B", tmp_path / "build", *wine.TOOLCHAIN),
        *(f"-DCMAKE_C_FLAGS={flags}", f"-DCMAKE_CXX_FLAGS={flags}"),
        *("-DCMAKE_EXE_LINKER_FLAGS=-static", "-DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON"),
        f"-DCMAKE_PREFIX_PATH={wine.sdk('dll')}",
    )
    run("cmake", "--build", tmp_path / "build")
    for name, expected in outputs.items():
        program = tmp_path / f"build/{name}.exe"
        assert wine.output("dll", program) == expected
        imports = run(f"{wine.TOOLS}objdump", "-p", program)
        assert "libtweenlet.dll" in imports


def test_the_libraries_export_the_header_and_need_only_the_c_runtime():
    assert wine.sdk("static").name == "tweenlet-x86_64-pc-windows-gnu"
    archive = wine.sdk("static") / "lib/libtweenlet.a"
    defined = symbols(archive, "-g", "--defined-only", nm=f"{wine.TOOLS}nm")
    assert defined == header.functions()
    dll = wine.sdk("dll") / "bin/libtweenlet.dll"
    tables = run(f"{wine.TOOLS}objdump", "-p", dll)
    exported = re.findall(r"^\t\[ *\d+\] (\w+)$", tables, re.MULTILINE)
    assert set(exported) == header.functions()
    assert set(re.findall(r"DLL Name: (\S+)", tables)) == {"KERNEL32.dll", "msvcrt.dll"}


def test_the_c_header_as_msvc_would_read_it(tmp_path):
    """For this target clang defines _MSC_VER, and not __GNUC__. Standard C allows no call in a constant."""
    source = tmp_path / "constants.c"
    source.write_text(
        '#include "tweenlet.h"\n'
        "const int64_t constants[] = {TWL_Q16(-1.5), TWL_FACTOR(0.5), TWL_MS(300)};\n"
        "char fits[TWL_MS(1) == 72 ? 1 : -1], too_long[TWL_MS(-1) == UINT32_MAX ? 1 : -1];\n"
        "uint64_t memory[TWL_MEMORY(1, 1, 1, 1)];\n"
    )
    target = ("--target=x86_64-pc-windows-msvc", "-ffreestanding", "-std=c99")
    run("clang", *target, *STRICT, "-fsyntax-only", source)
