"""Standard output and standard error, either of which may be closed, or lose its reader half way."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from tweenlet._model.files import printable


def prepare() -> None:
    """Python has no stream for one that was closed, and would then print errors among the output."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def while_read(stream: TextIO) -> Iterator[None]:
    """Ends the block if the stream's reader has had enough. The command goes on, with its files and its exit status."""
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        # Python flushes again as it exits.
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def say(line: object, file: TextIO | None = None) -> None:
    """Prints one line, with whatever in a name a terminal would obey escaped."""
    with while_read(file or sys.stdout):
        print(printable(str(line)), file=file)


def warn(message: str) -> None:
    say(f"tweenlet: warning: {message}", file=sys.stderr)
