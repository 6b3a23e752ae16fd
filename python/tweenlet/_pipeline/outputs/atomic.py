"""Writing files so that a failure leaves the old ones."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replaces the file in one step, so that a failure leaves the old one."""
    write_all_atomically({Path(path): data})


def write_all_atomically(files: Mapping[Path, bytes]) -> None:
    """Replaces none of the files until all have been written beside them."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            if os.path.exists(path) and not os.path.isfile(path):
                # A device or a pipe is written to, never replaced.
                path.write_bytes(data)
                continue
            _require_writable(target := Path(os.path.realpath(path)))
            drafts[path] = target.with_name(f".tweenlet-{secrets.token_hex(8)}")
            drafts[path].write_bytes(data)
            with drafts[path].open("ab") as file:
                # Otherwise a loss of power could keep the new name and not the new bytes.
                os.fsync(file.fileno())
            if os.path.exists(path):
                shutil.copymode(path, drafts[path])
        for path, draft in drafts.items():
            draft.replace(os.path.realpath(path))
    except OSError as cause:
        raise OSError(cause.errno, cause.strerror, os.fspath(path)) from None
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def _require_writable(file: Path) -> None:
    """A rename would replace even a read-only file, and would blame the file for what is wrong with its folder."""
    if not file.parent.is_dir():
        raise OSError(errno.ENOENT, f"There is no folder {file.parent}")
    if file.exists() and not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222):
        raise OSError(errno.EACCES, "The file is read-only")
    if not os.access(file.parent, os.W_OK):
        raise OSError(errno.EACCES, f"The folder {file.parent} is read-only")
