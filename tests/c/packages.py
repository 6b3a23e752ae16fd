"""Builds the library as its users do, with CMake, and projects that use it."""

import functools
import os
import re
import shutil
import tarfile
from pathlib import Path

from programs import ROOT, WARNINGS, run

# It outlasts a run, so that Cargo compiles each variant only when the code changes.
WORK = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).absolute() / "sdk"
SHARED_CARGO_DIR = f"-DTWEENLET_CARGO_DIR={WORK / 'cargo'}"
FEW_FEATURES = "-DTWEENLET_FEATURES=recipes,springs"
COMPILERS = {"gcc": "g++", "clang": "clang++"}


def fresh_folder(name: str) -> Path:
    """An empty folder, at the same path on every run."""
    shutil.rmtree(WORK / name, ignore_errors=True)
    (WORK / name).mkdir(parents=True)
    return WORK / name


@functools.cache
def packed(*options: str) -> Path:
    """The folder that the packer's archive unpacks to, which is not where it was made."""
    folder = fresh_folder(re.sub(r"\W", "-", "".join(("pack", *options))))
    run(
        "cmake", SHARED_CARGO_DIR, *options, "-P", ROOT / "cmake/Pack.cmake", cwd=folder
    )
    (archive,) = folder.iterdir()
    with tarfile.open(archive) as contents:
        contents.extractall(folder, filter="data")
    return folder / archive.name.removesuffix(".tar.gz")


def build(project: Path, folder: Path, *options: str, compiler: str = "gcc") -> Path:
    """Builds a CMake project in `folder`, with every warning an error."""
    flags = " ".join(WARNINGS)
    run(
        *("cmake", "-S", project, "-B", folder, "--no-warn-unused-cli", *options),
        f"-DCMAKE_C_COMPILER={compiler}",
        f"-DCMAKE_CXX_COMPILER={COMPILERS[compiler]}",
        f"-DCMAKE_C_FLAGS={flags}",
        f"-DCMAKE_CXX_FLAGS={flags}",
        "-DCMAKE_NO_SYSTEM_FROM_IMPORTED=ON",
    )
    run("cmake", "--build", folder, "--parallel", str(os.cpu_count()))
    return folder


def example(name: str, folder: Path, *options: str) -> Path:
    """Builds one of the examples against the installed package."""
    prefix = f"-DCMAKE_PREFIX_PATH={packed()}"
    return build(ROOT / "examples" / name, folder, prefix, *options)


def symbols(library: Path, *options: str, nm: str = "nm") -> set[str]:
    """The names that `nm` lists, less their versions."""
    lines = run(nm, "--format=just-symbols", *options, library).split()
    return {line.partition("@")[0] for line in lines if not line.endswith(":")}
