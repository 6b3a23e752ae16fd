"""Tweens, springs and keyframe clips that give the same bits in Python, C and firmware.

>>> import tweenlet as tl
>>> anim = tl.Animator()
>>> x = anim.channel(0.0)
>>> run = anim.play(tl.to({x: 100}, 0.5, ease="out_quad"))
>>> events = anim.advance(0.25)
>>> x.value
75.0
"""

from . import edit, effects
from ._model import writers as _writers
from ._model.bank import Bank
from ._model.clips import Clip, PhysicsClip, TimedClip, Track
from ._model.images import Image
from ._model.keys import Action, Bezier, Hermite, Key, PhysicsKey
from ._model.math import CURVES, ease, hsv, luminance, parse_color, pwm, rgb565, rgb888, to_i16, to_u8, to_u16
from ._model.merge import merge
from ._model.prefabs import Prefab, PrefabNode
from ._model.rigs import Joint, Rig, Skin
from ._native import VERSION as _VERSION
from ._native import Error, ManualTicker, Ticker
from ._pipeline import outputs as _outputs
from ._pipeline.check import Finding, check
from ._pipeline.compact import ClipCompaction, Compaction, compact
from ._pipeline.formats import load
from ._pipeline.reduce import Reduction, TrackReduction, reduce
from ._pipeline.view.plot import plot, plot_easings
from ._pipeline.view.preview import preview
from ._runtime.animator import Animator
from ._runtime.channels import Channel, Color, Rotation, Slot, Vector
from ._runtime.clock import Clock
from ._runtime.events import Event
from ._runtime.main_loop import MainLoop
from ._runtime.playback import Playback
from ._runtime.pose import Blend, Pose, RootMotion
from ._runtime.recipes import (
    bounce,
    by,
    cue,
    fling,
    from_,
    from_to,
    move,
    parallel,
    path,
    sequence,
    spring,
    stagger,
    to,
    wait,
)
from ._runtime.stage import Change, Gauge, Machine, Node, Offset, Scene, Sprite, Stage, View
from ._runtime.steps import Recipe

_writers.installed = _outputs

__version__ = _VERSION
__all__ = [
    "CURVES",
    "Action",
    "Animator",
    "Bank",
    "Bezier",
    "Blend",
    "Change",
    "Channel",
    "Clip",
    "ClipCompaction",
    "Clock",
    "Color",
    "Compaction",
    "Error",
    "Event",
    "Finding",
    "Gauge",
    "Hermite",
    "Image",
    "Joint",
    "Key",
    "Machine",
    "MainLoop",
    "ManualTicker",
    "Node",
    "Offset",
    "PhysicsClip",
    "PhysicsKey",
    "Playback",
    "Pose",
    "Prefab",
    "PrefabNode",
    "Recipe",
    "Reduction",
    "Rig",
    "RootMotion",
    "Rotation",
    "Scene",
    "Skin",
    "Slot",
    "Sprite",
    "Stage",
    "Ticker",
    "TimedClip",
    "Track",
    "TrackReduction",
    "Vector",
    "View",
    "bounce",
    "by",
    "check",
    "compact",
    "cue",
    "ease",
    "edit",
    "effects",
    "fling",
    "from_",
    "from_to",
    "hsv",
    "load",
    "luminance",
    "merge",
    "move",
    "parallel",
    "parse_color",
    "path",
    "plot",
    "plot_easings",
    "preview",
    "pwm",
    "reduce",
    "rgb565",
    "rgb888",
    "sequence",
    "spring",
    "stagger",
    "to",
    "to_i16",
    "to_u8",
    "to_u16",
    "wait",
]
