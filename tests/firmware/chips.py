"""Builds test images, and runs them on emulated chips."""

import enum
import functools
import json
import os
import struct
import subprocess
import tempfile
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

FIRMWARE = Path(__file__).parent

# As in src/bin/checksum.rs.
BLANK_PARTITION = b"\xa5" * 16384
LABEL_SIZE = 31


class Chip(enum.Enum):
    """An emulated chip. The value is its Rust target."""

    M0 = "thumbv6m-none-eabi"
    M4F = "thumbv7em-none-eabihf"
    RV32 = "riscv32imc-unknown-none-elf"

    def runner(self) -> list[str]:
        """The QEMU command that `cargo run` would use, less the image's path."""
        config = tomllib.loads((FIRMWARE / ".cargo/config.toml").read_text())
        command: str = config["target"][self.value]["runner"]
        return command.split()


class BuildError(Exception):
    """An image did not compile or link."""


class RunError(Exception):
    """An image exited with a failure. The codes are those of `board::Exit`."""

    def __init__(self, code: int, output: str) -> None:
        super().__init__(f"exit code {code}\n{output}")
        self.code = code


@dataclass(frozen=True)
class Image:
    """A linked image. It holds the bytes, as the next build overwrites the file."""

    chip: Chip
    elf: bytes = field(repr=False)

    def run(self, *, timeout: float = 60) -> dict[str, int]:
        """Runs the image to its end, and returns the numbers that it reported."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "image.elf")
            path.write_bytes(self.elf)
            qemu = subprocess.run(
                [*self.chip.runner(), path],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=timeout,
                check=False,
            )
        if qemu.returncode != 0:
            raise RunError(qemu.returncode, qemu.stdout + qemu.stderr)
        rows = (line.split("\t") for line in qemu.stdout.splitlines())
        return {name: int(number, 0) for name, number in rows}

    def flash_size(self) -> int:
        """The bytes of code, constants and initial values of statics."""
        sht_nobits, shf_alloc = 8, 2
        table, stride, count = struct.unpack_from("<32xI10xHH", self.elf)
        sections = (
            struct.unpack_from("<4xII8xI", self.elf, table + index * stride)
            for index in range(count)
        )
        return sum(
            size
            for kind, flags, size in sections
            if flags & shf_alloc and kind != sht_nobits
        )


def build(
    name: str,
    chip: Chip,
    *,
    env: Mapping[str, str] | None = None,
) -> Image:
    """Builds `src/bin/<name>.rs`, with `env` added to the compiler's environment."""
    cargo = subprocess.run(
        [
            "cargo",
            "build",
            "--release",
            "--message-format=json-render-diagnostics",
            f"--bin={name}",
            f"--target={chip.value}",
        ],
        cwd=FIRMWARE,
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        check=False,
    )
    if cargo.returncode != 0:
        raise BuildError(cargo.stderr)
    messages = map(json.loads, cargo.stdout.splitlines())
    [path] = filter(None, (message.get("executable") for message in messages))
    return Image(chip, Path(path).read_bytes())


@functools.cache
def _blank_scene_image(chip: Chip) -> Image:
    return build("checksum", chip)


def scene_image(chip: Chip, bank: bytes, label: str) -> Image:
    """The program that plays a scene of `tests/scenes`, with a bank flashed into it."""
    contents = label.encode().ljust(LABEL_SIZE, b"\0") + bank
    before, after = _blank_scene_image(chip).elf.split(BLANK_PARTITION)
    assert len(contents) <= len(BLANK_PARTITION)
    return Image(chip, before + contents + BLANK_PARTITION[len(contents) :] + after)
