"""Builds the release folder, from which C, C++ and Python use Tweenlet with no Rust."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# Each Rust target, and the folders where Arduino looks for it: a board's `build.mcu`, then its -mfpu and -mfloat-abi.
# Arduino falls back on the first level, which so serves `soft` and `softfp`.
CHIPS = {
    "thumbv6m-none-eabi": ["cortex-m0", "cortex-m0plus"],
    "thumbv7m-none-eabi": ["cortex-m3"],
    "thumbv7em-none-eabi": ["cortex-m4", "cortex-m7"],
    "thumbv7em-none-eabihf": [
        "cortex-m4/fpv4-sp-d16-hard",
        "cortex-m7/fpv4-sp-d16-hard",
        "cortex-m7/fpv5-sp-d16-hard",
        "cortex-m7/fpv5-d16-hard",
    ],
    "thumbv8m.main-none-eabi": ["cortex-m33"],
    "thumbv8m.main-none-eabihf": [
        "cortex-m33/fpv4-sp-d16-hard",
        "cortex-m33/fpv5-sp-d16-hard",
    ],
    "riscv32imc-unknown-none-elf": ["esp32c3", "esp32c6", "esp32h2"],
}
PARTS = (*CHIPS, "host", "python")


class ReleaseError(Exception):
    """Why the folder cannot be built."""


def run(
    *command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None
) -> str:
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise ReleaseError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def check_destination(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ReleaseError(
            f"{folder} exists, and is not an empty folder: remove it, or name another"
        )
    nearest = next(parent for parent in folder.parents if parent.exists())
    if not nearest.is_dir():
        raise ReleaseError(f"{nearest} is not a folder")


def check_tools(parts: Collection[str]) -> None:
    tools = {"cargo": "install Rust", "rustc": "install Rust"}
    if any(part != "python" for part in parts):
        tools["cmake"] = "install CMake 3.21 or later"
    if "python" in parts:
        tools["maturin"] = "run `pip install maturin`"
    for tool, advice in tools.items():
        if not shutil.which(tool):
            raise ReleaseError(f"{tool} is not on the PATH: {advice}")
    installed = Path(run("rustc", "--print", "sysroot"), "lib/rustlib")
    chips = (part for part in parts if part in CHIPS)
    if missing := [target for target in chips if not (installed / target).is_dir()]:
        raise ReleaseError(
            f"Rust lacks some targets: run `rustup target add {' '.join(missing)}`"
        )


def add_sources(folder: Path) -> None:
    manifest = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))
    version = manifest["workspace"]["package"]["version"]
    litter = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "release/files", folder, ignore=litter)
    for template in list(folder.rglob("*.in")):
        text = template.read_text("utf-8").replace("@VERSION@", version)
        template.with_suffix("").write_text(text, "utf-8")
        template.unlink()
    for name in ("Lvgl.cmake", "RustTarget.cmake", "rust_target.h"):
        shutil.copy(ROOT / "cmake" / name, folder / "cmake")
    shutil.copytree(ROOT / "docs", folder / "docs", ignore=litter)
    for headers in ("include", "arduino/Tweenlet/src"):
        shutil.copytree(ROOT / "include", folder / headers, ignore=litter)
    for port in ("ports/lvgl", "arduino/TweenletLVGL/src"):
        shutil.copytree(ROOT / "ports/lvgl", folder / port, ignore=litter)
    for licence in ROOT.glob("LICENSE-*"):
        for place in (folder, *(folder / "arduino").iterdir()):
            shutil.copy(licence, place)


def add_archive(folder: Path, target: str, cargo_dir: Path) -> None:
    options = [f"-DTWEENLET_CARGO_DIR={cargo_dir}"]
    if target in CHIPS:
        options.append(f"-DTWEENLET_RUST_TARGET={target}")
    run("cmake", *options, "-P", ROOT / "cmake/Pack.cmake", cwd=folder.parent)
    pack = folder.parent / f"tweenlet-{target}"
    run("cmake", "-E", "tar", "xf", f"{pack}.tar.gz", cwd=folder.parent)
    (archive,) = (file for file in (pack / "lib").iterdir() if file.is_file())
    for_arduino = (f"arduino/Tweenlet/src/{mcu}" for mcu in CHIPS.get(target, []))
    for place in (f"lib/{target}", *for_arduino):
        (folder / place).mkdir(parents=True, exist_ok=True)
        shutil.copy(archive, folder / place)


def add_wheel(folder: Path, cargo_dir: Path) -> None:
    # The module's panic messages name source files.
    places = {
        Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")): "/cargo",
        Path(run("rustc", "--print", "sysroot")): "/rust",
        ROOT: "/tweenlet",
        cargo_dir: "/build",
    }
    flags = (f"--remap-path-prefix={old}={new}" for old, new in places.items())
    run(
        *("maturin", "build", "--release", "--locked", "--out", folder / "python"),
        *("--target-dir", cargo_dir / "wheel", "--interpreter", sys.executable),
        env={**os.environ, "CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags)},
    )


def add_checksums(folder: Path) -> None:
    lines = [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.relative_to(folder).as_posix()}\n"
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    ]
    (folder / "SHA256SUMS").write_text("".join(lines), "utf-8", newline="\n")


def build(destination: Path, cargo_dir: Path, parts: Collection[str]) -> None:
    check_destination(destination)
    if cargo_dir.is_relative_to(destination):
        raise ReleaseError("--cargo-dir must be outside the release folder")
    check_tools(parts)
    destination.parent.mkdir(parents=True, exist_ok=True)
    # Built beside its place and then moved, so that a failure leaves no half of a release.
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        folder = Path(scratch, "tweenlet")
        add_sources(folder)
        for part in parts:
            print(f"Building for {part}", flush=True)
            if part == "python":
                add_wheel(folder, cargo_dir)
            elif part == "host":
                add_archive(folder, run("rustc", "--print", "host-tuple"), cargo_dir)
            else:
                add_archive(folder, part, cargo_dir)
        add_checksums(folder)
        if destination.exists():
            destination.rmdir()
        folder.rename(destination)
    print(f"Wrote {destination}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=ROOT / "dist/tweenlet",
        help="a new or empty folder (default: dist/tweenlet in the checkout)",
    )
    parser.add_argument(
        "--only",
        action="append",
        choices=PARTS,
        metavar="PART",
        help=f"build only this part, and any other that you name so: {', '.join(PARTS)}",
    )
    parser.add_argument(
        "--cargo-dir",
        type=Path,
        default=ROOT / "target/sdk",
        help="where Cargo keeps its builds (default: target/sdk in the checkout)",
    )
    arguments = parser.parse_args()
    parts = [part for part in PARTS if part in (arguments.only or PARTS)]
    try:
        build(arguments.folder.resolve(), arguments.cargo_dir.resolve(), parts)
    except (ReleaseError, OSError) as error:
        sys.exit(f"release: {error}")


if __name__ == "__main__":
    main()
