"""Builds the library as its users do, with CMake, and projects that use it."""

import functools
import os
import re
import shutil
import tarfile
from pathlib import Path

from programs import ROOT, TARGET, WARNINGS, blocks_in, run, samples_in

WORK = TARGET / "sdk"
SHARED_CARGO_DIR = f"-DTWEENLET_CARGO_DIR={WORK / 'cargo'}"
COMPILERS = {"gcc": "g++", "clang": "clang++"}


def fresh_folder(name: str) -> Path:
    """An empty folder, at the same path on every run."""
    shutil.rmtree(WORK / name, ignore_errors=True)
    (WORK / name).mkdir(parents=True)
    return WORK / name


@functools.cache
def packed(*options: str) -> Path:
    """The folder that the packer's archive unpacks to, which is not where it was made."""
    worker = os.environ.get("PYTEST_XDIST_WORKER", "")
    folder = fresh_folder(re.sub(r"\W", "-", "".join(("pack", worker, *options))))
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


def project_from_guide(
    docs: Path, way: str, folder: Path
) -> tuple[Path, dict[str, str]]:
    """A project of the guides' first samples and the C guide's CMake for `way`, and what each program must print."""
    (lines,) = (block for block in blocks_in(docs / "c.md", "cmake") if way in block)
    samples = {
        "game": samples_in(docs / "c.md")[0],
        "game_cpp": samples_in(docs / "cpp.md")[0],
    }
    project = folder / "project"
    project.mkdir(exist_ok=True)
    for language, code, _ in samples.values():
        (project / f"main.{language}").write_text(code)
    lines = lines.replace("path/to/tweenlet", f'"{ROOT}"')
    (project / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(game C CXX)
        set(CMAKE_CXX_STANDARD 17)
        add_executable(game main.c)
        add_executable(game_cpp main.cpp)
        {lines}
        target_link_libraries(game_cpp PRIVATE tweenlet::tweenlet)
    """)
    return project, {program: output for program, (_, _, output) in samples.items()}


def check_project(
    docs: Path, way: str, folder: Path, *options: str, compiler: str = "gcc"
) -> None:
    """Builds that project, and runs its programs."""
    project, outputs = project_from_guide(docs, way, folder)
    built = build(
        project, folder / compiler, SHARED_CARGO_DIR, *options, compiler=compiler
    )
    for program, output in outputs.items():
        assert run(built / program) == output


def example(name: str, folder: Path, *options: str) -> Path:
    """Builds one of the examples against the installed package."""
    prefix = f"-DCMAKE_PREFIX_PATH={packed()}"
    return build(ROOT / "examples" / name, folder, prefix, *options)


def symbols(library: Path, *options: str, nm: str = "nm") -> set[str]:
    """The names that `nm` lists, less their versions."""
    lines = run(nm, "--format=just-symbols", *options, library).split()
    return {line.partition("@")[0] for line in lines if not line.endswith(":")}
