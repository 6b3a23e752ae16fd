"""Reading and writing files, with errors of one line."""

from __future__ import annotations

import json
import os
import secrets
import shutil
from pathlib import Path

from ._native import Error

MAX_FILE_BYTES = 64 << 20


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as cause:
        raise Error(f"{path}: {cause.strerror}") from cause
    if len(data) > MAX_FILE_BYTES:
        raise Error(f"{path}: the file is larger than {MAX_FILE_BYTES >> 20} MiB")
    if not data.strip():
        raise Error(f"{path}: the file is empty")
    return data


def parse_json(data: bytes, path: Path) -> object:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. All numbers are floats, as in JavaScript."""
    try:
        return json.loads(data, parse_int=float)
    except json.JSONDecodeError as cause:
        raise Error(f"{path}: line {cause.lineno}, column {cause.colno}: not valid JSON: {cause.msg}") from None
    except UnicodeDecodeError as cause:
        raise Error(f"{path}: byte {cause.start}: not {cause.encoding.upper()} text; save the file as UTF-8") from None
    except RecursionError:
        raise Error(f"{path}: the JSON is nested too deeply") from None


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replaces the file in one step, so that a failure leaves the old one."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe is written to, never replaced.
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".tweenlet-{secrets.token_hex(8)}")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as cause:
        raise OSError(cause.errno, cause.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
