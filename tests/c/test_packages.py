"""Projects outside the checkout build against the library, in each way it offers."""

import re
import shutil
import subprocess

import header
import pytest
from packages import (
    COMPILERS,
    FEW_FEATURES,
    SHARED_CARGO_DIR,
    build,
    fresh_folder,
    packed,
    symbols,
)
from programs import ROOT, WARNINGS, run, samples_in

SHARED = "-DBUILD_SHARED_LIBS=ON"
SAMPLES = {
    language: (code, output)
    for language, code, output in (samples_in("c.md")[0], samples_in("cpp.md")[0])
}


def cmake_lines(containing):
    blocks = re.findall(
        r"```cmake\n(.*?)```", (ROOT / "docs/c.md").read_text(), re.DOTALL
    )
    (block,) = (block for block in blocks if containing in block)
    return block


def check_project(folder, lines, *options, compiler):
    """Builds the guides' first samples with the guide's lines of CMake, and runs them."""
    project = folder / "project"
    project.mkdir(exist_ok=True)
    for language, (code, _) in SAMPLES.items():
        (project / f"main.{language}").write_text(code)
    (project / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(game C CXX)
        set(CMAKE_CXX_STANDARD 17)
        add_executable(game main.c)
        add_executable(game_cpp main.cpp)
        {lines}
        target_link_libraries(game_cpp PRIVATE tweenlet::tweenlet)
    """)
    built = build(project, folder / compiler, *options, compiler=compiler)
    assert run(built / "game") == SAMPLES["c"][1]
    assert run(built / "game_cpp") == SAMPLES["cpp"][1]


@pytest.mark.parametrize(("compiler", "options"), [("gcc", [SHARED]), ("clang", [])])
def test_find_package(compiler, options, tmp_path):
    prefix = f"-DCMAKE_PREFIX_PATH={packed(*options)}"
    check_project(tmp_path, cmake_lines("find_package"), prefix, compiler=compiler)


def test_add_subdirectory(tmp_path):
    lines = cmake_lines("add_subdirectory").replace("path/to/tweenlet", f'"{ROOT}"')
    check_project(tmp_path, lines, SHARED_CARGO_DIR, compiler="gcc")


def test_fetch_content_from_a_git_url_with_one_scalar():
    folder = fresh_folder("fetch")
    origin = folder / "origin"
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (origin / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, origin / name)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in ("init -b main", "add .", "commit --no-gpg-sign -m copy"):
        run(*git, *command.split(), cwd=origin)

    lines = cmake_lines("FetchContent").replace("${TWEENLET_URL}", origin.as_uri())
    options = (
        SHARED_CARGO_DIR,
        "-DTWEENLET_Q16=OFF",
        "-DCMAKE_BUILD_TYPE=MinSizeRel",
        FEW_FEATURES,
    )
    for compiler in COMPILERS:
        # Both find the clone in one place, so that Cargo compiles it once.
        clone = f"-DFETCHCONTENT_BASE_DIR={folder / 'fetched'}"
        check_project(folder, lines, clone, *options, compiler=compiler)
    defined = symbols(
        folder / "fetched/tweenlet-build/libtweenlet.a", "-g", "--defined-only"
    )
    assert defined == {name for name in header.functions() if "_q16" not in name}


def test_pkg_config(tmp_path, monkeypatch):
    code, output = SAMPLES["c"]
    (tmp_path / "main.c").write_text(code)
    monkeypatch.setenv("PKG_CONFIG_PATH", str(packed() / "lib/pkgconfig"))
    flags = run("pkg-config", "--cflags", "--libs", "tweenlet").split()
    run("cc", "-std=c99", *WARNINGS, "main.c", *flags, cwd=tmp_path)
    assert run(tmp_path / "a.out") == output


def test_the_libraries_export_the_header_and_nothing_else():
    assert (
        symbols(packed() / "lib/libtweenlet.a", "-g", "--defined-only")
        == header.functions()
    )
    shared = packed(SHARED) / "lib/libtweenlet.so"
    assert symbols(shared, "--dynamic", "--defined-only") == header.functions()


def test_no_call_can_reach_malloc():
    """All that the library can call outside itself, whatever the input."""
    harmless = {"abort", "bcmp", "memcmp", "memcpy", "memmove", "memset", "strlen"}
    imports = symbols(packed() / "lib/libtweenlet.a", "--undefined-only")
    assert "memcpy" in imports
    assert imports <= harmless


def test_the_library_has_no_globals_for_threads_to_share():
    sections = run("size", "-A", packed() / "lib/libtweenlet.a")
    assert ".text.twl_advance" in sections
    assert not re.findall(
        r"^\.(?:t?bss|t?data(?!\.rel\.ro))\S* +[1-9]", sections, re.MULTILINE
    )


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["-DTWEENLET_F32=OFF", "-DTWEENLET_Q16=OFF"], "TWEENLET_Q16 or both"),
        (["-DCMAKE_SYSTEM_NAME=Generic"], "set TWEENLET_RUST_TARGET"),
    ],
)
def test_a_build_that_cannot_work_says_why(options, advice, tmp_path):
    command = ["cmake", "-S", ROOT, "-B", tmp_path, *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert advice in " ".join(done.stderr.split())
