"""Slow and obvious ways to the figures that the solvers reach quickly."""

from collections import Counter, defaultdict
from functools import cache

import icepool
import pytest


def walked(start, step, ending):
    """The slow twin of every chain: push all the mass along, a round at a time."""
    step = cache(step)
    mass, ends, rounds = {start: 1.0}, Counter(), 0.0
    while sum(mass.values()) > 1e-13:
        rounds += sum(mass.values())
        following = defaultdict(float)
        for state, weight in mass.items():
            for after, chance in step(state):
                (following if ending(after) is None else ends)[
                    after if ending(after) is None else ending(after)
                ] += weight * chance
        mass = following
    return ends, rounds


def rolls(*dice):
    joint = icepool.tupleize(*dice)
    return [(faces, count / joint.denominator()) for faces, count in joint.items()]


def near(*values):
    return pytest.approx(list(values), rel=1e-9)
