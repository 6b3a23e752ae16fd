"""Builds the demo's images, decodes their logs, and replays those on the desktop."""

import functools
import json
import re
import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
DEMO = ROOT / "embedded-demo"
SCREEN_BYTES = {"square": 240 * 240 * 2, "wide": 128 * 64 // 2}


def output(*command: str | Path, cwd: Path = ROOT, stdin: bytes = b"") -> bytes:
    """What a command writes. It must succeed."""
    done = subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@functools.cache
def build(*arguments: str, cwd: Path = DEMO) -> Path:
    """The one executable that `cargo build` makes."""
    form = "--message-format=json-render-diagnostics"
    lines = output("cargo", "build", form, *arguments, cwd=cwd).splitlines()
    [path] = filter(None, (json.loads(line).get("executable") for line in lines))
    return Path(path)


def image(board: str) -> Path:
    """A board's ELF file."""
    return build("--release", cwd=DEMO / "boards" / board)


def footprint(elf: Path) -> tuple[int, int]:
    """The bytes of flash and of static RAM that an image takes."""
    data, pt_load, ram = elf.read_bytes(), 1, 0x2000_0000
    table, stride, count = struct.unpack_from("<28xI10xHH", data)
    headers = [
        struct.unpack_from("<I4xI4xII", data, table + index * stride)
        for index in range(count)
    ]
    segments = [header[1:] for header in headers if header[0] == pt_load]
    return (
        sum(stored for _, stored, _ in segments),
        sum(size for address, _, size in segments if address >= ram),
    )


def decode(elf: Path, log: bytes) -> list[str]:
    """The lines of a defmt log, each with its level."""
    text = output("defmt-print", "--log-format", "{L} {s}", "-e", elf, stdin=log)
    plain = re.sub(r"\x1b\[[\d;]*m", "", text.decode())
    return [" ".join(line.split()) for line in plain.splitlines()]


def updates(log: list[str]) -> list[tuple[int, int]]:
    """The time and the buttons of each update."""
    found = (re.fullmatch(r"INFO update at (\d+) us, buttons (\w+)", x) for x in log)
    return [(int(match[1]), int(match[2], 2)) for match in found if match]


def scenes(log: list[str]) -> list[str]:
    """The scenes and modals that were shown, in order."""
    prefix = "INFO showing "
    return [line.removeprefix(prefix) for line in log if line.startswith(prefix)]


def replay(layout: str, inputs: list[tuple[int, int]]) -> Iterator[memoryview]:
    """The desktop's screen after each of those updates."""
    program = build("--profile=test", "--example=replay")
    lines = "".join(f"{now} {buttons}\n" for now, buttons in inputs)
    screens = memoryview(output(program, layout, stdin=lines.encode()))
    size = SCREEN_BYTES[layout]
    return (screens[start : start + size] for start in range(0, len(screens), size))
