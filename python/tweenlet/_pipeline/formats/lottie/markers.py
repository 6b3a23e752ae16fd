"""Markers, as labels."""

from __future__ import annotations

import json
from contextlib import suppress

from ..unique import Names
from .document import Document, name_of


def labels(document: Document, last: float) -> dict[str, float]:
    """In seconds. A stretch that is marked is cut to the frames that play."""
    found, names = {}, Names()
    markers = document.place.items(document.root.get("markers") or [], "markers")
    document.allowance.take(markers=len(markers))
    for index, marker in enumerate(markers):
        place = document.place.at("marker", index)
        fields = place.members(marker, "the marker")
        name = place.string(_name_in(name_of(fields, place, "cm")), "cm") or f"marker{index}"
        start = place.number(fields.get("tm"), "tm")
        end = start + max(place.number(fields.get("dr") or 0.0, "dr"), 0)
        if end < document.first or start > last:
            place.warn(f"{name!r} is not imported: it lies outside frames {document.first:g} to {last:g}")
            continue
        name = names.claim(name, place)
        found[name] = max(start, document.first)
        if end > start:
            found[names.claim(f"{name}.end", place)] = min(end, last)
    return {name: (frame - document.first) / document.rate for name, frame in found.items()}


def _name_in(comment: str) -> str:
    """A comment may be a JSON object or lines of `key: value`, with the name among them."""
    with suppress(ValueError, RecursionError):
        # After Effects ends lines with a bare CR, even inside of texts.
        payload = json.loads(comment, strict=False)
        if isinstance(payload, dict) and isinstance(payload.get("name"), str):
            return str(payload["name"])
    pairs = (line.partition(":") for line in comment.splitlines())
    return next((value.strip() for key, colon, value in pairs if colon and key.strip() == "name"), comment)
