"""Builds the programs that the tests run: C against the archive, and Rust."""

import functools
import json
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
SCALARS = ("f32", "q16")
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
STRICT = (*WARNINGS, f"-I{ROOT / 'include'}")
PLAIN_CPP = ("-std=c++17", "-fno-exceptions", "-fno-rtti")
SANITIZED = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    """The output of a command, which must succeed."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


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


def c_program(source: Path, folder: Path, scalar: str) -> Path:
    """Compiles C or C++ into `folder`, under the sanitizers."""
    program = folder / f"{source.stem}-{scalar}"
    compiler = ("g++", *PLAIN_CPP) if source.suffix == ".cpp" else ("gcc", "-std=c99")
    flags = (*STRICT, *SANITIZED, f"-DSCALAR_{scalar.upper()}", "-Wl,--gc-sections")
    run(*compiler, *flags, source, archive(), "-lm", "-pthread", "-o", program)
    return program


@functools.cache
def core_library() -> Path:
    """The core crate, for a program that rustc builds by itself."""
    return _last_artifact("build", "--package=tweenlet")


def samples_in(page: str) -> list[tuple[str, str, str]]:
    """The language, code and output of each program in a page of the docs."""
    text = (ROOT / "docs" / page).read_text()
    return re.findall(r"```(c|cpp)\n(.*?)```\s*```text\n(.*?)```", text, re.DOTALL)
