"""The public face of previews."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Iterable
from pathlib import Path

from tweenlet._model.bank import Bank
from tweenlet._model.clips import Clip
from tweenlet._model.keys import Scalar
from tweenlet._model.prefabs import Prefab
from tweenlet._native import Error

from ..outputs.atomic import write_atomically
from ..outputs.sources import protect
from . import page
from .film import MAX_FRAMES, Script, View, shoot
from .pictures import Pictures

MAX_SUBJECTS = 32


def preview(
    source: Bank | Prefab | Clip,
    path: str | os.PathLike[str],
    *,
    fps: float | None = None,
    frames: int | None = None,
    scalar: Scalar | None = None,
    seed: int = 0,
    gotos: Iterable[tuple[int, str]] = (),
    images: str | os.PathLike[str] | None = None,
    view: View | None = None,
) -> None:
    """Plays a prefab or a clip, and writes it as a `.gif`, or as an `.html` page that needs no other file.

    Of a bank, a page has every prefab and clip that is not part of another, and a GIF has the first of those.
    What is left out, or cannot be shown, gives a `UserWarning`.

    Args:
        fps: Frames a second; by default 60. A GIF leaves out frames, so as to show at most 50 a second.
        frames: How many to play, up to 3,600; by default enough to see it all.
        scalar: What to play in; by default the bank's own, or else f32.
        seed: For random shifts and labels.
        gotos: `(frame, label)` for each jump, which is made just before that frame.
        images: A folder to look for the images' files in.
        view: The x, y, width and height to show; by default all that the nodes cover.
    """
    if not isinstance(source, Bank | Prefab | Clip):
        raise TypeError(f"expected a bank, a prefab or a clip, got {source!r}")
    kind = Path(path).suffix.lower()
    if kind not in (".html", ".htm", ".gif"):
        raise Error(f"{path}: the name of a preview must end in .html or .gif")
    if fps is not None and not 1 <= fps <= 1000:
        raise Error(f"fps must be from 1 to 1,000, got {fps!r}")
    if frames is not None and not 0 < frames <= MAX_FRAMES:
        raise Error(f"frames must be from 1 to {MAX_FRAMES:,}, got {frames!r}")
    if view is not None and not (len(view) == 4 and all(map(math.isfinite, view)) and min(view[2:]) > 0):
        raise Error(f"the view must be an x, a y, and a width and a height above 0, got {view!r}")
    if images is not None and not os.path.isdir(images):
        raise Error(f"{images}: there is no such folder")

    bank, gotos = source if isinstance(source, Bank) else source.bank, list(gotos)
    protect(path, bank, folders=[] if images is None else [Path(images)])
    script = Script(fps, frames, scalar or bank.scalar or "f32", seed, gotos)
    pictures = Pictures(bank, [] if images is None else [Path(images)])
    subjects = _subjects(bank, 1 if kind == ".gif" or gotos else MAX_SUBJECTS) if isinstance(source, Bank) else [source]
    if kind == ".gif":
        # Nothing else need wait for Pillow to load.
        from . import gif

        data = gif.render(shoot(subjects[0], script, pictures, with_labels=False), script.scalar, pictures, view)
    else:
        films = (shoot(subject, script, pictures, with_labels=True) for subject in subjects)
        data = page.render(films, script.scalar, pictures, view)
    write_atomically(path, data)


def _subjects(bank: Bank, most: int) -> list[Prefab | Clip]:
    nodes = [node for prefab in bank.prefabs for node in prefab._nodes]
    referred = {node.reference for node in nodes} | {prefab.fader for prefab in bank.prefabs}
    played = {node.clip for node in nodes}
    subjects: list[Prefab | Clip] = [prefab for prefab in bank.prefabs if prefab.name not in referred]
    subjects += [clip for clip in bank.clips if clip.name not in played and clip.tracks]
    if not subjects:
        raise Error(f"{bank._place} has no prefab, and no clip with tracks")
    if len(subjects) > most:
        shown = repr(subjects[0].name) if most == 1 else f"the first {most}"
        warnings.warn(f"{bank._place}: showing only {shown} of {len(subjects)} prefabs and clips", stacklevel=3)
    return subjects[:most]
