"""A small rig and its clips, made to order."""

import math

import numpy as np
import pytest
from support import SAMPLES

import tweenlet as tl

RIG_SAMPLES = SAMPLES.parent / "rigs"
needs_rig_samples = pytest.mark.skipif(not RIG_SAMPLES.is_dir(), reason="the third-party samples are not here")

ARM = tl.Rig(
    "arm",
    [
        tl.Joint("shoulder"),
        tl.Joint("elbow", parent="shoulder", translation=(2, 0, 0)),
        tl.Joint("wrist", parent="elbow", translation=(1, 0, 0), morph_weights=[0.5]),
        tl.Joint("strap", parent="shoulder", translation=(0, 1, 0)),
    ],
    skins=[tl.Skin(["elbow", "shoulder", "wrist", "strap"], [np.eye(4)] * 4)],
)


def turn(degrees):
    """About z."""
    return 0, 0, math.sin(math.radians(degrees) / 2), math.cos(math.radians(degrees) / 2)


def turning(joint, seconds, degrees, ease="linear"):
    times = np.linspace(0, seconds, len(degrees))
    return tl.Track.from_arrays(f"{joint}.rotation", times, list(map(turn, degrees)), ease=ease, kind="rotation")


def bend():
    """The elbow turns a quarter in a second."""
    return tl.TimedClip("bend", [turning("elbow", 1, [0, 90])], cues=[("half", 0.5)])


def figure_bank():
    """In `reach` the shoulder goes 4 along x in two seconds."""
    travel = tl.Track.from_arrays("shoulder.translation", [0, 2], [(0, 0, 0), (4, 0, 0)])
    others = [tl.Track.from_arrays("wrist.weights", [0, 2], [(0,), (1,)]), tl.Track("lit", [tl.Key(0, True)])]
    return tl.Bank([bend(), tl.TimedClip("reach", [travel, *others, turning("strap", 2, [0, 40])])], rigs=[ARM])
