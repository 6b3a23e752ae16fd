"""Builds the programs that the tests run: C against the archive, and Rust."""

import functools
import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SCALARS = ("f32", "q16")
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
STRICT = (*WARNINGS, f"-I{ROOT / 'include'}")
PLAIN_CPP = ("-std=c++17", "-fno-exceptions", "-fno-rtti")
# `tests/run all` asks for the sanitizers here.
EXTRA_FLAGS = os.environ.get("TWEENLET_CFLAGS", "").split()
# It outlasts a run, so that Cargo compiles only when the code changes.
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).absolute()


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    """The output of a command, which must succeed."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def tweenlet(*arguments: str | Path, cwd: Path = ROOT) -> str:
    """The output of the `tweenlet` command, which must succeed."""
    return run(sys.executable, "-m", "tweenlet", *arguments, cwd=cwd)


def _last_artifact(*arguments: str) -> Path:
    lines = run("cargo", *arguments, "--message-format=json-render-diagnostics")
    messages = map(json.loads, lines.splitlines())
    *_, files = filter(None, (message.get("filenames") for message in messages))
    return Path(files[0])


@functools.cache
def archive() -> Path:
    """The C library, with Rust's overflow and pointer checks on."""
    return _last_artifact("rustc", "--package=tweenlet-ffi", "--crate-type=staticlib")


@functools.cache
def rust_program(package: str, name: str) -> Path:
    """A binary of the workspace."""
    return _last_artifact("build", f"--package={package}", f"--bin={name}")


def c_program(source: Path, folder: Path, scalar: str, *more: str) -> Path:
    """Compiles C or C++ into `folder`."""
    program = folder / f"{source.stem}-{scalar}"
    compiler = ("c++", *PLAIN_CPP) if source.suffix == ".cpp" else ("cc", "-std=c99")
    # Copying the library's debug information would take most of the time.
    link = "-Wl,--gc-sections" + ("" if "-g" in EXTRA_FLAGS else ",--strip-debug")
    flags = (*STRICT, *EXTRA_FLAGS, *more, f"-DSCALAR_{scalar.upper()}", link)
    run(*compiler, *flags, source, archive(), "-lm", "-pthread", "-o", program)
    return program


@functools.cache
def core_library() -> Path:
    """The core crate, for a program that rustc builds by itself."""
    return _last_artifact("build", "--package=tweenlet")


def blocks_in(page: str | Path, language: str) -> list[str]:
    """Each block of code in a page of the docs."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def samples_in(page: str | Path) -> list[tuple[str, str, str]]:
    """The language, code and output of each program in a page of the docs."""
    text = (ROOT / "docs" / page).read_text()
    return re.findall(
        r"```(c|cpp)\n((?:(?!```).)*)```\s*```text\n(.*?)```", text, re.DOTALL
    )
