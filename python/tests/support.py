"""Where the test data is, and small Thing-Editor files made to order."""

import json
import os
from contextlib import contextmanager
from pathlib import Path

import PIL.Image
import pytest

import tweenlet as tl

ROOT = Path(__file__).resolve().parents[2]
VECTORS = ROOT / "tests/vectors"
SAMPLES = Path(os.environ.get("TWEENLET_SHARED", ROOT.parent / "shared")) / "samples/thing-editor"

needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the third-party samples are not here")


def near(expected, tolerance=1e-3):
    return pytest.approx(expected, abs=tolerance)


def kinds(events):
    return [event.kind for event in events]


def timeline(stage, frames):
    """The frame and the kind of each event of a stage's parts, with frame 0 the next step."""
    return [
        (frame, event.kind)
        for frame in range(frames)
        for event in stage.advance(1 / 60)
        if not event.playback and not event.clock
    ]


@contextmanager
def refused(anim, message):
    """Expects an error that leaves the animator as it was."""
    before = anim.checksum()
    with pytest.raises(tl.Error, match=message):
        yield
    assert anim.checksum() == before


def cases(path):
    """The cases of a JSON-lines file, or none if it is not there."""
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()] if path.exists() else []


def write(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document), "utf-8")
    return path


def picture(path, width, height):
    path.parent.mkdir(parents=True, exist_ok=True)
    PIL.Image.new("RGB", (width, height)).save(path)
    return path


def node(*children, kind="Container", **properties):
    return {"c": kind, "p": properties, ":": list(children)}


def movie(fields=None, *, labels=None, **properties):
    """A clip's node. By default x goes from 0 to 10 in as many steps."""
    fields = fields or {"x": [{"t": 0, "v": 0}, {"t": 10, "v": 10, "m": 1}]}
    timeline = {"l": labels or {}, "p": 0.02, "d": 0.85, "f": [{"n": name, "t": fields[name]} for name in fields]}
    return node(kind="MovieClip", timeline=timeline, **properties)
