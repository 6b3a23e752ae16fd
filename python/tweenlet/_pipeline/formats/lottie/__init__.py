"""Lottie and dotLottie: a prefab with a node for each layer, and a clip of each composition's keyframed numbers."""

from __future__ import annotations

from tweenlet._model.bank import Bank

from ..allowance import Allowance
from ..source import Format, Option, Source
from ..sprites import LOOPS, Settings
from .animation import bank_of
from .archive import Archive
from .document import Document

_THEME = Option("theme", "dotLottie: the theme to apply, in place of each animation's initial one")


def _read_json(source: Source, **options: object) -> Bank:
    document = Document(source.stem, source.json, source.place, Allowance(source.place), {})
    return bank_of(source, [(document, False)], lambda _: None, Settings(source, **options))


def _read_archive(source: Source, *, theme: str | None = None, **options: object) -> Bank:
    # Players take plain JSON under this name too.
    is_json = source.data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    archive = None if is_json else Archive(source)
    if theme and not (archive and archive.themes):
        source.needless["theme"], theme = "theme is given, but the file has no themes", None
    if not archive:
        return _read_json(source, **options)
    return bank_of(source, archive.documents(theme), archive.picture, Settings(source, **options))


FORMATS = (
    Format(
        "Lottie",
        _read_json,
        sniff=lambda root: "layers" in root and not root.keys().isdisjoint(("v", "fr", "op")),
        options=(LOOPS,),
    ),
    Format("dotLottie", _read_archive, suffixes=(".lottie",), options=(LOOPS, _THEME)),
)
