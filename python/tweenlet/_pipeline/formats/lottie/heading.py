"""Auto-orient: the way that a layer faces as it moves. As in lottie-web, that is from where it was a moment before."""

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
    spans = [Span.still(-math.inf, first, (_between(path, first, first + _MOMENT, 0),))]
    for span in (each for each in path.spans if first <= each.start < each.end <= last):
        # On a key's own frame, it still faces the way that it came.
        (angle,), turned = spans[-1].last, min(span.start + _MOMENT, span.end)
        if span.start > first:
            angle = _between(path, span.start - _MOMENT, span.start, angle)
        spans.append(Span.still(span.start, turned, (angle,)))
        if turned < span.end:
            spans.append(_along(span, angle).over(turned, span.end))
    since = last - (_LAST_MOMENT if len(axes) == 1 else _MOMENT)
    return Curve([*spans, Span.still(last, math.inf, (_between(path, since, last, spans[-1].last[0]),))])


def _between(path: Curve, since: float, until: float, previous: float) -> float:
    """With whole turns added, so that it runs on from the heading before."""
    before, after = (path.spans[path.index(frame)].value(frame) for frame in (since, until))
    x, y = np.subtract(after, before)
    turn = math.remainder(math.atan2(y, x) - previous, math.tau)
    return previous + turn if abs(turn) > 1e-5 else previous


def _along(span: Span, previous: float) -> Span:
    """From a moment after the span's start to its end."""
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
