"""Builds programs for Windows with MinGW, and runs them under Wine."""

import contextlib
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from packages import packed
from programs import PLAIN_CPP, STRICT, TARGET, run

TOOLS = "x86_64-w64-mingw32-"
# With Debian's other thread model, gcc 12 has no std::thread.
CC, CXX = f"{TOOLS}gcc-posix", f"{TOOLS}g++-posix"
TOOLCHAIN = (
    "-DCMAKE_SYSTEM_NAME=Windows",
    f"-DCMAKE_C_COMPILER={CC}",
    f"-DCMAKE_CXX_COMPILER={CXX}",
)
SETTINGS = {
    "WINEPREFIX": str(TARGET / "wine"),
    "WINEDEBUG": "-all",
    # Or it would offer to download Mono and Gecko, write to the desktop's menus, and wait in a debugger after a crash.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
}


def sdk(linkage: str) -> Path:
    """The package with the `static` library or the `dll`."""
    shared = f"-DBUILD_SHARED_LIBS={linkage == 'dll'}"
    return packed(*TOOLCHAIN[:2], shared)


def program(source: Path, folder: Path, linkage: str, *more: str) -> Path:
    """Compiles C or C++ into `folder`."""
    built = folder / f"{source.stem}.exe"
    compiler = (CXX, *PLAIN_CPP) if source.suffix == ".cpp" else (CC, "-std=c99")
    (library,) = (sdk(linkage) / "lib").glob("*.a")
    # -static is for MinGW's own libraries.
    run(*compiler, *STRICT, *more, source, library, "-static", "-s", "-o", built)
    return built


@contextlib.contextmanager
def server() -> Iterator[None]:
    """Keeps Wine up, as it takes seconds to start."""
    Path(SETTINGS["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)

    def call(*command: str) -> None:
        # What it leaves running would hold a pipe open.
        quiet = subprocess.DEVNULL
        env = os.environ | SETTINGS
        subprocess.run(command, env=env, stdout=quiet, stderr=quiet, check=True)

    call("wineserver", "--persistent=600")
    try:
        call("wineboot")
        yield
    finally:
        call("wineserver", "--kill")


def output(linkage: str, *command: str | Path) -> str:
    """What a program prints, which must succeed."""
    settings = SETTINGS | {"WINEPATH": str(sdk(linkage) / "bin")}
    return run("env", *map("=".join, settings.items()), "wine", *command)
