"""Any clip as CSV: its values in each frame, as it plays."""

from __future__ import annotations

import csv
import io
import itertools
import math
from collections.abc import Iterable, Iterator

from tweenlet._model.clips import Clip, TimedClip
from tweenlet._model.keys import Scalar
from tweenlet._native import LONGEST, Error, ManualTicker
from tweenlet._runtime.animator import Animator

from ..formats.csv.text import to_cell

_PHYSICS_FRAMES = 300
# As many as the longest clip has ticks.
_MAX_FRAMES = 1 << 32


def lines(
    clip: Clip, *, fps: float, frames: int | None, scalar: Scalar | None, seed: int, gotos: Iterable[tuple[int, str]]
) -> Iterator[str]:
    """A header, and a line for each frame. `Clip.to_csv` explains the options."""
    if not 0 < fps < math.inf:
        raise Error(f"fps must be finite and above 0, got {fps!r}")
    if frames is not None and frames < 1:
        raise Error(f"frames must be above 0, got {frames!r}")
    is_timed, jumps = isinstance(clip, TimedClip), list(gotos)
    count = frames or _frames_in(clip, fps)
    if (count > 1 or not is_timed) and 1 / fps > LONGEST:
        raise Error(f"fps must give a frame at least every {LONGEST:,.0f} s, got {fps!r}")
    for frame, label in jumps:
        if label not in clip.labels:
            raise Error(f"{clip._place} has no label {label!r}; there are: {', '.join(clip.labels) or 'none'}")
        if not 0 <= frame < count:
            raise Error(f"the jump at frame {frame} lies past the last frame, {count - 1}")

    animator, ticker = Animator(scalar=scalar or clip.bank.scalar or "f32", seed=seed), ManualTicker()
    clip = clip._plain
    # One whole pass ends on its last values, not on the first of the next.
    run = animator.play(clip, repeat=0) if is_timed and not frames else animator.play(clip)
    yield _line(["frame", "time", *map(_cell, _column_names(clip))])
    for frame in range(count):
        for label in (label for at, label in jumps if at == frame):
            run = animator.play(clip, channels=run.channels) if run.state == "completed" else run
            run.goto(label)
        animator.advance(ticker.step_to((frame if is_timed else frame + 1) / fps))
        values = (channel.value for channel in run.channels.values())
        cells = (_cell(part) for value in values for part in (value if isinstance(value, tuple) else [value]))
        yield _line([str(frame), f"{ticker.now:.6f}", *cells])


def _frames_in(clip: Clip, fps: float) -> int:
    if isinstance(clip, TimedClip):
        if (steps := (clip.delay + clip.duration) * fps) > _MAX_FRAMES:
            raise Error(f"at {fps:g} fps, {clip._place} has more than {_MAX_FRAMES:,} frames")
        return math.ceil(round(steps, 6)) + 1
    return _PHYSICS_FRAMES


def _column_names(clip: Clip) -> Iterator[str]:
    """A name that is taken gets a number that no other column has. A reader skips a column with no name."""
    wanted: list[str] = []
    for track in clip.tracks:
        is_vector = isinstance(track.keys[0].value, tuple)
        wanted += [f"{track.name}[{index}]" for index in range(track.width)] if is_vector else [track.name]
    taken, reserved = {"frame", "time", ""}, set(wanted)
    for name in wanted:
        numbered = (f"{name}#{number}" for number in itertools.count(2))
        free = next(each for each in numbered if each not in reserved and each not in taken) if name in taken else name
        taken.add(free)
        yield free


def _cell(value: float | bool | str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return to_cell(value)
    return f"{value:.10g}"


def _line(cells: list[str]) -> str:
    text = io.StringIO()
    # Only characters of the line's ending make the writer quote a cell.
    csv.writer(text, lineterminator="\r\n").writerow(cells)
    return f"{text.getvalue()[:-2]}\n"
