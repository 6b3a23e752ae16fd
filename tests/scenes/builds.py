"""Builds the scenes, optimised, for desktops and for WebAssembly."""

import enum
import functools
import json
import os
import platform
import subprocess
from pathlib import Path

from programs import TARGET

SCENES = Path(__file__).parent


class Build(enum.Enum):
    """A Rust target, and the processor features that it may use beyond the target's own."""

    SSE2 = "x86_64-unknown-linux-gnu", ""
    # With FMA on offer, to show that it is not taken.
    AVX2 = "x86_64-unknown-linux-gnu", "+avx2,+fma"
    AARCH64 = "aarch64-unknown-linux-gnu", ""
    WASM32 = "wasm32-unknown-unknown", ""

    def command(self) -> list[str | Path]:
        """What prints a checksum, given a bank and a label."""
        if self is Build.WASM32:
            return ["node", SCENES / "checksum.mjs", program(self)]
        if self is Build.AARCH64:
            return ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", program(self)]
        is_native = platform.machine() == "x86_64" and (
            self is Build.SSE2 or "avx2" in Path("/proc/cpuinfo").read_text()
        )
        return [*([] if is_native else ["qemu-x86_64", "-cpu", "max"]), program(self)]


@functools.cache
def program(build: Build) -> Path:
    """The built file. Its symbols name their generic arguments."""
    target, features = build.value
    name = "wasm" if build is Build.WASM32 else "checksum"
    flags = f"-Csymbol-mangling-version=v0 -Ctarget-feature={features}"
    lines = subprocess.check_output(
        [
            *("cargo", "build", "--release", "--package=scenes", f"--bin={name}"),
            *(f"--target={target}", "--message-format=json-render-diagnostics"),
        ],
        cwd=SCENES,
        env={
            **os.environ,
            "RUSTFLAGS": flags,
            # In one folder they would overwrite each other.
            "CARGO_TARGET_DIR": str(TARGET / f"scenes-{build.name}"),
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc",
        },
    ).splitlines()
    [path] = filter(None, (json.loads(line).get("executable") for line in lines))
    return Path(path)
