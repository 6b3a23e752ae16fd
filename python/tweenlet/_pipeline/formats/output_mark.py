"""The comment by which a `.twl.json` that `bake` wrote into its input folder is told from a source.

It holds a hash of the file's name and content, so an edited file or a copy is its user's own.
"""

from __future__ import annotations

import hashlib
from pathlib import Path

from tweenlet._model.files import as_text, read_bytes
from tweenlet._native import Error

_WORDS = b"Written by `tweenlet bake`, which replaces it and takes it for no source, until it is edited or renamed."


def added(document: bytes, file: Path) -> bytes:
    """`document` is one that was written afresh, and is to become that file."""
    members = document.removeprefix(b"{\n")
    digest = hashlib.sha256(as_text(file.name).encode() + b"\0" + members).hexdigest()[:16]
    return b'{\n  "//": "%s %s",\n%s' % (_WORDS, digest.encode(), members)


def is_on(file: Path) -> bool:
    try:
        with file.open("rb") as opened:
            if _WORDS not in opened.read(2 * len(_WORDS)):
                return False
        # Version control may have changed the lines' endings.
        data = read_bytes(file).replace(b"\r\n", b"\n")
    except (OSError, Error):
        return False
    return data == added(data.split(b"\n", 2)[-1], file)
