"""Making the controls of a panel."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from tweenlet._model.clips import Track
from tweenlet._model.keys import Value
from tweenlet._pipeline.view.graphs import components_of

from .messages import Call, Field, Group, Plain
from .wire import call

_FINE = ("rotation", "scale", "skew", "alpha", "anchor", "Speed", "opacity", "color")


def field(label: str, kind: Any, values: Iterable[Plain], sends: Call | None, **details: Any) -> Field:
    """`values` are those of everything that is selected. With `blank`, it may be empty, and then shows that word."""
    found = list(dict.fromkeys(values))
    defaults = {
        "options": [],
        "step": 1,
        "blank": None,
        "hint": "",
        "is_half": False,
        "properties": [],
        "diamond": None,
    }
    own = {
        "id": f"{label}:{kind}",
        "label": label,
        "kind": kind,
        "value": found[0] if len(found) == 1 else None,
        "call": sends,
    }
    made: Any = defaults | own | details
    if len(found) > 1 and made["blank"] is not None:
        made["blank"] = "mixed"
    return made  # type: ignore[no-any-return]


def button(label: str, sends: Call, hint: str = "") -> Field:
    return field(label, "button", [], sends, hint=hint, is_half=True)


def note(text: str) -> Field:
    return field("", "note", [text], None)


def group(title: str, fields: Iterable[Field], *, is_folded: bool = False) -> Group:
    return {"title": title, "is_folded": is_folded, "fields": list(fields)}


def step_for(name: str) -> float:
    """How much a drag of one pixel changes a number."""
    return 0.01 if any(word in name for word in _FINE) else 1


def value_fields(label: str, track: Track, values: Sequence[Value], images: Sequence[str], sends: Call) -> list[Field]:
    """One for each component of a track's values."""

    def of(component: int | None) -> Call:
        return call(sends["intent"], **sends["arguments"], component=component)

    step = 0.01 if track.kind in ("color", "rotation") else step_for(track.name)
    if tuples := [value for value in values if isinstance(value, tuple)]:
        components = enumerate(components_of(track))
        return [
            field(f"{label} {name}", "number", (each[at] for each in tuples), of(at), step=step)
            for at, name in components
        ]
    kind = {"bool": "switch", "string": "text"}.get(track.kind, "number")
    plain = (value for value in values if not isinstance(value, tuple))
    return [field(label, kind, plain, of(None), step=step, options=list(images) if kind == "text" else [])]
