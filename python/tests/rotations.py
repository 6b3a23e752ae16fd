"""Quaternions, by the textbook."""

import math


def about(axis, degrees):
    half = math.radians(degrees) / 2
    return (*(math.sin(half) * part / math.hypot(*axis) for part in axis), math.cos(half))


def about_z(degrees):
    return about((0, 0, 1), degrees)


def any_rotation(dice):
    return about([dice.gauss(0, 1) for _ in range(3)], dice.uniform(-360, 360))


def degrees_between(p, q):
    """By the chord, which stays accurate for rotations that are nearly equal."""
    p, q = ([part / math.hypot(*each) for part in each] for each in (p, q))
    return math.degrees(4 * math.asin(min(math.dist(p, q), math.dist(p, [-part for part in q])) / 2))
