"""Auto-orient: the way that a layer faces as it moves. As in lottie-web, that is from where it was a moment before.

A layer that rests keeps its heading.
"""

from __future__ import annotations

import math

import numpy as np

from ...reduce.probes import Numbers
from .curves import Curve, Span, combined

# In frames. Past the last key of a position whose axes are not separate, the player looks further back.
_MOMENT = 0.01
_LAST_MOMENT = 0.05
_PROBES = np.linspace(0, 1, 257)


def headings(*axes: Curve) -> Curve:
    """Of a position with keys, or of its x and y. It changes only from the first key of x to the last."""
    path = axes[0] if len(axes) == 1 else combined(lambda x, y: np.hstack([x, y]), *axes)
    first, last = axes[0].spans[0].end, axes[0].spans[-1].start
    # Before and after, each axis gives the way that it moves at its own first or last key.
    setting_off = np.hstack([_moved(axis, axis.spans[0].end + _MOMENT, _MOMENT) for axis in axes])
    moment = _LAST_MOMENT if len(axes) == 1 else _MOMENT
    arriving = np.hstack([_moved(axis, axis.spans[-1].start, moment) for axis in axes])
    spans = [Span.still(-math.inf, first, (_facing(setting_off, 0),))]
    for span in (each for each in path.spans if first <= each.start < each.end <= last):
        # On a key's own frame, it still faces the way that it came.
        (angle,), turned = spans[-1].last, min(span.start + _MOMENT, span.end)
        if span.start > first:
            angle = _facing(_moved(path, span.start, _MOMENT), angle)
        spans.append(Span.still(span.start, turned, (angle,)))
        if turned < span.end:
            spans.append(_along(span, angle).over(turned, span.end))
    return Curve([*spans, Span.still(last, math.inf, (_facing(arriving, spans[-1].last[0]),))])


def _moved(curve: Curve, until: float, frames: float) -> Numbers:
    before, after = (curve.spans[curve.index(frame)].value(frame) for frame in (until - frames, until))
    way: Numbers = np.subtract(after, before)
    return way


def _facing(way: Numbers, previous: float) -> float:
    """With whole turns added, so that it runs on from the heading before."""
    x, y = way
    if x == y == 0:
        return previous
    turn = math.remainder(math.atan2(y, x) - previous, math.tau)
    return previous + turn if abs(turn) > 1e-5 else previous


def _along(span: Span, previous: float) -> Span:
    """From a moment after the span's start to its end."""
    if span.is_still:
        return Span.still(0, 1, (previous,))
    moment = _MOMENT / (span.end - span.start)

    def angles(shares: Numbers) -> Numbers:
        earlier = shares * (1 - moment)
        x, y = (span.at(earlier + moment) - span.at(earlier)).T
        found: Numbers = np.arctan2(y, x)
        return found

    guide = np.unwrap(np.concatenate([[previous], angles(_PROBES)]))[1:]
    if np.ptp(guide) < 1e-5:
        angle = float(np.median(guide))
        return Span.still(0, 1, (angle if abs(angle - previous) > 1e-5 else previous,))

    def course(shares: Numbers) -> Numbers:
        found = angles(shares)
        turns = np.round((np.interp(shares, _PROBES, guide) - found) / math.tau)
        return np.reshape(found + math.tau * turns, (-1, 1))

    return Span.following(0, 1, course)
