"""Simulation in batches, under a budget of work, for what is too large to solve."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sixes.odds import progress
from sixes.odds.forecast import Array, Floats, Forecast, Sampling

TRIALS = 200_000
WORK = 5e7
"""In steps of one run, at some 40 ns each. A count and not a clock, so that a seed repeats."""
_FIRST_BATCH = 500
_LARGEST_BATCH = 20_000
_CALL_OVERHEAD = 1_000


class Budget:
    def __init__(self, work: float) -> None:
        self.work, self.spent = work, 0.0

    def spend(self, steps: float, calls: float = 1) -> bool:
        """Count work, and say whether any is left."""
        self.spent += steps + calls * _CALL_OVERHEAD
        progress.report(self.spent / self.work)
        return self.spent < self.work


class Batch(NamedTuple):
    marks: Array
    """For each run, a row of the things that came true."""
    rounds: Array
    """0 for a run that was left unfinished."""


Simulator = Callable[[np.random.Generator, int, Budget], Batch]


def sample(
    simulator: Simulator, seed: int | None, trials: int = TRIALS, work: float = WORK
) -> Forecast:
    random, budget = np.random.default_rng(seed), Budget(work)
    batches: list[Batch] = []
    done, size = 0, min(trials, _FIRST_BATCH)
    while size > 0:
        batches.append(simulator(random, size, budget))
        done += size
        # A batch that is cut short would lean toward quick runs, so leave room to spare.
        affordable = int((work - budget.spent) / budget.spent * done * 0.7)
        size = min(trials - done, _LARGEST_BATCH, affordable if affordable > done / 4 else 0)
    marks, rounds = map(np.concatenate, zip(*batches, strict=True))
    finished = rounds[rounds > 0]
    counts = marks[rounds > 0].sum(axis=0)
    # Agresti and Coull's interval, which is honest when a count is near 0.
    shares = (counts + 2) / (done + 4)
    margin = 1.96 * math.sqrt((shares * (1 - shares)).max() / (done + 4))

    def spread() -> Floats | None:
        if finished.max() > 1e6 or len(finished) < done:
            return None
        return np.bincount(finished.astype(int)) / done

    mean = float(finished.mean()) if len(finished) else None
    return Forecast(
        (counts / done).tolist(), mean, spread, Sampling(done, margin, 1 - len(finished) / done)
    )


def draw(random: np.random.Generator, cumulative: Floats, count: int) -> Array:
    """Values from 0 up, given the running total of their chances."""
    return np.minimum(
        np.searchsorted(cumulative, random.random(count), "right"), len(cumulative) - 1
    )
