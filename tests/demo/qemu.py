"""Drives a board in QEMU. On the lm3s6965evb, presses keys and looks at the OLED."""

import contextlib
import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from boards import decode, image, updates

KEYS = {"select": ("right", 0b001), "next": ("down", 0b010), "back": ("left", 0b100)}
ZOOM = 4
PATIENCE_SECONDS = 60


class Machine:
    """A running QEMU."""

    def __init__(self, qmp: TextIO, folder: Path, elf: Path) -> None:
        self.qmp, self.folder, self.elf = qmp, folder, elf
        self.execute("qmp_capabilities")

    def execute(self, command: str, **arguments: object) -> Any:
        """The command's result, when it is done."""
        request = json.dumps({"execute": command, "arguments": arguments})
        print(request, file=self.qmp, flush=True)
        for reply in map(json.loads, self.qmp):
            assert "error" not in reply, reply
            if "return" in reply:
                return reply["return"]
        raise EOFError("QEMU has stopped")

    def log(self) -> list[str]:
        """All that has been logged."""
        return decode(self.elf, (self.folder / "log").read_bytes())

    def run_until(self, is_there: Callable[[list[str]], bool]) -> list[str]:
        """Runs in short bursts, and leaves it stopped. Returns the log."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self.execute("cont")
            time.sleep(0.05)
            self.execute("stop")
            if is_there(log := self.log()):
                return log
        raise TimeoutError("\n".join(self.log()[-5:]))

    def press(self, button: str) -> None:
        """Holds a key until the firmware has seen it, and likewise lets go."""
        name, bit = KEYS[button]
        for is_down, bits in (True, bit), (False, 0):
            key = {"down": is_down, "key": {"type": "qcode", "data": name}}
            self.execute("cont")
            self.execute("input-send-event", events=[{"type": "key", "data": key}])
            self.run_until(lambda log, bits=bits: updates(log)[-1][1] == bits)

    def look(self, millis: int) -> tuple[int, bytes]:
        """After that long, the number of an update and the screen that it left."""
        start = max((now for now, _ in updates(self.log())), default=0)

        def is_between_frames(log: list[str]) -> bool:
            has_drawn = bool(log) and log[-1].startswith("INFO drew")
            return has_drawn and updates(log)[-1][0] >= start + 1000 * millis

        log = self.run_until(is_between_frames)
        self.execute("screendump", filename=str(self.folder / "screen.ppm"))
        pixels = (self.folder / "screen.ppm").read_bytes().split(b"\n", 3)[3]
        stride = 3 * 128 * ZOOM
        rows = (pixels[y * ZOOM * stride :][: stride : 3 * ZOOM] for y in range(64))
        greys = [level // 17 for row in rows for level in row]
        pairs = zip(greys[::2], greys[1::2], strict=True)
        return len(updates(log)) - 1, bytes(a << 4 | b for a, b in pairs)


@contextlib.contextmanager
def machine(
    folder: Path,
    board: str = "qemu",
    options: Sequence[str] = ("-M", "lm3s6965evb", "-serial", "none"),
) -> Iterator[Machine]:
    """A board's image, stopped before its first instruction."""
    elf = image(board)
    ours, theirs = socket.socketpair()
    command = [
        *("qemu-system-arm", *options, "-S", "-kernel", elf, "-display", "none"),
        *("-semihosting-config", "enable=on,target=native"),
        *("-chardev", f"socket,id=qmp,fd={theirs.fileno()}"),
        *("-mon", "chardev=qmp,mode=control"),
    ]
    with theirs, (folder / "log").open("wb") as log:
        process = subprocess.Popen(command, stdout=log, pass_fds=[theirs.fileno()])
    with ours, ours.makefile("rw") as qmp, process:
        try:
            yield Machine(qmp, folder, elf)
        finally:
            process.kill()
