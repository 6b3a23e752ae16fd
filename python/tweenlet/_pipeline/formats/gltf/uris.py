"""What a glTF's URIs stand for: data, or a file on this computer."""

from __future__ import annotations

import base64
import os
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

from ..place import Place

# Before a drive's letter, the slash is no part of the path.
_LOCAL_FILE = re.compile(r"file:(?://(?:localhost)?)?(?:/(?=[a-z]:)|(?=/))", re.IGNORECASE)
_HOST = re.compile(r"(?:[a-z][a-z0-9+.-]+:)?//", re.IGNORECASE)


def is_data(uri: str) -> bool:
    return uri[:5].lower() == "data:"


def data_in(uri: str, place: Place) -> bytes:
    heading, comma, payload = uri.partition("#")[0].partition(",")
    if not comma:
        raise place.error("the data URI has no comma before its data")
    data = unquote_to_bytes(payload)
    if not heading.lower().endswith(";base64"):
        return data
    digits = b"".join(data.split()).rstrip(b"=")
    try:
        return base64.b64decode(digits + b"=" * (-len(digits) % 4), validate=True)
    except ValueError:
        raise place.error("the data URI is not valid base64") from None


def spellings(uri: str) -> list[str]:
    """The paths that a URI may mean, the standard's first. Some exporters escape nothing, and macOS splits accents."""
    if scheme := _LOCAL_FILE.match(uri):
        uri = uri[scheme.end() :]
    escaped = (re.split("[?#]", uri, maxsplit=1)[0], uri)
    names = [name.replace("\\", "/") for name in (*(unquote(each, errors="surrogateescape") for each in escaped), uri)]
    names += [unicodedata.normalize(form, name) for form in ("NFC", "NFD") for name in names]
    return [name for name in dict.fromkeys(names) if "\0" not in name]


def locate(uri: str, folder: Path, place: Place, *, allow_outside: bool) -> Path:
    if not (names := spellings(uri)):
        raise place.mismatch(uri, "uri", "a file's name")
    real_folder = os.path.realpath(folder)
    for name in names:
        if _HOST.match(name):
            raise place.error(f"{uri[:200]!r} is a URL, and is never fetched; put the file beside the glTF")
        try:
            path = Path(os.path.realpath(os.path.join(real_folder, name)))
        except UnicodeEncodeError:
            # This locale has no such name.
            continue
        if not (allow_outside or path.is_relative_to(real_folder)):
            raise place.error(f"{name[:200]!r} lies outside the glTF's folder; to read it, give --allow-outside")
        if os.path.isfile(path):
            return path
    raise place.error(f"there is no file {names[0][:200]!r}")
