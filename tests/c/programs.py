"""Builds the programs that the tests run: C against the archive, and Rust."""

import functools
import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
SCALARS = ("f32", "q16")
STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT / 'include'}")
SANITIZED = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    """The output of a command, which must succeed."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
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
    """Compiles `source` into `folder`, under the sanitizers."""
    program = folder / f"{source.stem}-{scalar}"
    flags = ("-std=c99", *STRICT, *SANITIZED, f"-DSCALAR_{scalar.upper()}")
    run("gcc", *flags, source, archive(), "-lm", "-Wl,--gc-sections", "-o", program)
    return program


@functools.cache
def core_library() -> Path:
    """The core crate, for a program that rustc builds by itself."""
    return _last_artifact("build", "--package=tweenlet")
