"""The twins of tests/scenes/src/lib.rs: the same calls in the same order, and so the same numbers."""

import math

import tweenlet as tl

FRAMES = 600
SEED = 7
TICKS_PER_SECOND = 72_000


def frame(anim, ticks, trace):
    """Advances by one frame, and folds its events and the checksum into `trace`."""
    words = []
    for event in anim.advance(ticks / TICKS_PER_SECOND):
        words += [event.playback.id if event.playback else 0, round(event.time * TICKS_PER_SECOND)]
    for word in [*words, anim.checksum()]:
        trace = (trace * 31 + word) % 2**32
    return trace


def bank_scene(path, scalar, label) -> int:
    """Plays every clip of a bank for 600 frames, and sends them to `label` before frame 200."""
    anim = tl.Animator(scalar=scalar, seed=SEED)
    runs = [anim.play(clip, keep=True) for clip in tl.load(path).clips]
    trace = 0
    for index in range(FRAMES):
        if index == 200:
            for run in runs:
                run.goto(label, recursive=True)
        trace = frame(anim, TICKS_PER_SECOND // 60, trace)
    return trace


def motion_scene(scalar) -> int:
    """Plays tweens along every curve, a chain, springs, a fling, a bounce, a rotation and a path."""
    anim = tl.Animator(scalar=scalar)
    slow = anim.clock()
    slow.speed = 0.75
    x, y, scale, scroll, drop, path_x, path_y, heading, *quaternion = (anim.channel() for _ in range(12))

    for index, curve in enumerate(tl.CURVES):
        goal = {anim.channel(index): 300 - 20 * index}
        anim.play(tl.to(goal, (400 + 37 * index) / 1000, ease=curve, repeat=math.inf, yoyo=True))
    steps = tl.sequence(tl.to({x: 100}, 0.3, ease="ease"), tl.cue(1), tl.wait(0.1), tl.by({x: -30}, 0.2, rounded=True))
    chain = anim.play(steps, repeat=2, yoyo=True, delay=0.05, clock=slow)
    points = [(0, 0), (100, 0), (100, 50), (200, 80)]
    anim.play(tl.path((path_x, path_y), points, 2, heading=heading), after=chain)
    anim.play(tl.from_to({tl.Rotation(quaternion): ((0, 0, 0, 1), (0.5, 0.5, 0.5, 0.5))}, 1.5))
    anim.play(tl.fling({scroll: 900}, friction=3))
    anim.play(tl.bounce({drop: 120}, gravity=900, restitution=0.5))
    anim.play(tl.to({y: 240}, 5))

    trace = 0
    for index in range(FRAMES):
        if index & 63 == 40:
            target = 240 if index & 64 == 0 else -16
            anim.play(tl.spring({y: target}, stiffness=300, damping=8))
            anim.play(tl.spring({scale: target}, stiffness=100, damping=30), policy="take_over")
        trace = frame(anim, 600 + 173 * (index & 7), trace)
    return trace
