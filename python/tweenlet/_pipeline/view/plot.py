"""The public face of plotting, which can be imported without matplotlib."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip, PhysicsClip, Track
from tweenlet._model.keys import Scalar
from tweenlet._model.math import CURVES
from tweenlet._model.patterns import matches, require_matches
from tweenlet._native import Error

from ..outputs.sources import protect
from .graphs import sheet
from .style import needing_matplotlib

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_TRACKS = 48
# With linear last, each family of three stays in one row.
_GALLERY = (
    *sorted(CURVES, key=lambda name: name == "linear"),
    "ease",
    "ease-in-out",
    "cubic-bezier(.7, 0, 0, 1)",
    "steps(5)",
    "linear(0, .8 30%, .4, 1)",
)


def plot(
    source: Clip | Track,
    path: str | os.PathLike[str] | None = None,
    *,
    result: Clip | Track | None = None,
    tracks: str | Iterable[str] = "*",
    scalar: Scalar | None = None,
) -> Figure:
    """Draws a graph of each track, with its keys, labels, loops and actions. Keys that are not reached are dimmed.

    Args:
        path: A `.png`, `.svg` or `.pdf` file to write.
        result: What the source was reduced or edited to, to draw over it along with the difference.
        tracks: Patterns such as `"arm/*"` for the tracks to draw, of which there can be up to 48.
        scalar: What to play in; by default the bank's own, or else f32. With a `result`, it applies to that alone.
    """
    with needing_matplotlib("plotting"):
        from . import figures, panels

    clip, other = _as_clip(source), _as_clip(result) if result else None
    if other and isinstance(clip, PhysicsClip) != isinstance(other, PhysicsClip):
        raise Error(f"a {type(clip).__name__} cannot be compared with a {type(other).__name__}")
    names = _chosen_tracks(clip, tracks)
    if len(names) > MAX_TRACKS:
        raise Error(f"{clip._place} has {len(names)} tracks to draw; choose up to {MAX_TRACKS} by pattern")
    if path is not None:
        protect(path, *(_bank_of(each) for each in (source, result) if each))
    own = sheet(clip, None if other else scalar)
    with figures.styled():
        return figures.saved(panels.draw(own, sheet(other, scalar) if other else None, names).figure, path)


def plot_easings(
    easings: Iterable[str] | None = None, path: str | os.PathLike[str] | None = None, *, scalar: Scalar = "f32"
) -> Figure:
    """Draws a gallery of easings, by default the named curves and some of CSS. `path` is as for `plot`."""
    with needing_matplotlib("plotting"):
        from . import figures, gallery

    easings = [easings] if isinstance(easings, str) else list(_GALLERY if easings is None else easings)
    if not easings:
        raise Error("there are no easings to draw")
    if path is not None:
        protect(path)
    with figures.styled():
        return figures.saved(gallery.draw(easings, scalar), path)


def _chosen_tracks(clip: Clip, patterns: str | Iterable[str]) -> list[str]:
    names = [track.name for track in clip.tracks]
    if not names:
        raise Error(f"{clip._place} has no tracks")
    patterns = [patterns] if isinstance(patterns, str) else list(patterns) or ["*"]
    require_matches(patterns, names, "track")
    return [name for name in names if any(matches(name, pattern) for pattern in patterns)]


def _bank_of(source: Clip | Track) -> Bank:
    return (source._home[0] if isinstance(source, Track) else source).bank


def _as_clip(source: Clip | Track) -> Clip:
    if isinstance(source, Track):
        return source.replace()._home[0]
    if not isinstance(source, Clip):
        raise TypeError(f"expected a clip or a track, got {source!r}")
    return source
