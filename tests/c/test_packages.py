"""Projects outside the checkout build against the library, in each way it offers."""

import re
import shutil
import subprocess

import header
import pytest
from packages import (
    COMPILERS,
    check_project,
    fresh_folder,
    packed,
    symbols,
)
from programs import ROOT, WARNINGS, run, samples_in

pytestmark = pytest.mark.thorough

SHARED = "-DBUILD_SHARED_LIBS=ON"
DOCS = ROOT / "docs"


@pytest.mark.parametrize(("compiler", "options"), [("gcc", [SHARED]), ("clang", [])])
def test_find_package(compiler, options, tmp_path):
    prefix = f"-DCMAKE_PREFIX_PATH={packed(*options)}"
    check_project(DOCS, "find_package", tmp_path, prefix, compiler=compiler)


def test_add_subdirectory(tmp_path):
    check_project(DOCS, "add_subdirectory", tmp_path)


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

    options = (
        f"-DTWEENLET_URL={origin.as_uri()}",
        "-DTWEENLET_Q16=OFF",
        "-DCMAKE_BUILD_TYPE=MinSizeRel",
    )
    for compiler in COMPILERS:
        # Both find the clone in one place, so that Cargo compiles it once.
        clone = f"-DFETCHCONTENT_BASE_DIR={folder / 'fetched'}"
        check_project(DOCS, "FetchContent", folder, clone, *options, compiler=compiler)
    defined = symbols(
        folder / "fetched/tweenlet-build/libtweenlet.a", "-g", "--defined-only"
    )
    assert defined == {name for name in header.functions() if "_q16" not in name}


def test_pkg_config(tmp_path, monkeypatch):
    _, code, output = samples_in("c.md")[0]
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
        (
            [
                "-DCMAKE_SYSTEM_NAME=Generic",
                "-DCMAKE_C_COMPILER=arm-none-eabi-gcc",
                "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
            ],
            "set TWEENLET_RUST_TARGET",
        ),
    ],
)
def test_a_build_that_cannot_work_says_why(options, advice, tmp_path):
    command = ["cmake", "-S", ROOT, "-B", tmp_path, *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert advice in " ".join(done.stderr.split())
