"""Chases and races."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from sixes.games.vital.odds import exploding
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.chase import CONTACT, Pursue
from sixes.games.vital.rules.distances import FARTHEST
from sixes.games.vital.rules.race import FINISH, Run
from sixes.odds.answer import ALWAYS, NEVER, Chance
from sixes.odds.chain import Chain
from sixes.odds.forecast import NEGLIGIBLE, Array, Floats, Forecast, chance_of
from sixes.odds.sampling import Batch, Budget, draw, sample

_MOST_CHASERS_SOLVED = 6
_MOST_RACERS_SOLVED = 10
_RACE_CELLS = 4e6


class Runner(NamedTuple):
    pool: Pool
    distance: int
    others: tuple[Pool, ...] = ()
    """What a chaser rolls instead in a round whose TN makes it the likelier."""

    def meets(self, tn: int) -> float:
        return max(exploding.meets(pool, tn) for pool in (self.pool, *self.others))


def _results(pools: Sequence[Pool]) -> Floats:
    """A row of chances for each pool, over the results that any of them can give."""
    rows = [exploding.results(pool) for pool in pools]
    return np.array([row + [0.0] * (max(map(len, rows)) - len(row)) for row in rows])


def _products(inside: Floats, outside: Floats | None = None) -> Floats:
    """For each subset of the rows, as bits: the product of those in it, and of the others."""
    table = np.ones((1, inside.shape[1]))
    for index, row in enumerate(inside):
        table = np.concatenate([table if outside is None else table * outside[index], table * row])
    return table


def chase(
    targets: Sequence[Pool], lowest: bool, chasers: Sequence[Runner], seed: int | None
) -> Forecast:
    """The chance that a chase action leaves some chaser in contact."""
    each = _results(targets)
    if lowest:
        tns = -np.diff(np.cumsum(each[:, ::-1], axis=1)[:, ::-1].prod(axis=0), append=0)
    else:
        tns = np.diff(np.cumsum(each, axis=1).prod(axis=0), prepend=0)
    meeting = np.array([[c.meets(tn) for tn in range(len(tns))] for c in chasers])
    # By distance and success. One who has dropped out stays out.
    moves = np.array(
        [
            [Pursue.moved(d, met) if d < FARTHEST else d for met in (False, True)]
            for d in range(FARTHEST + 1)
        ]
    )
    start = [chaser.distance for chaser in chasers]
    if len(chasers) <= _MOST_CHASERS_SOLVED:
        solved = _chase_chain(start, moves, _products(meeting, 1 - meeting) @ tns).solve(
            eliminate=False
        )
        return solved._replace(chances=solved.chances[:1])

    def simulate(random: np.random.Generator, count: int, budget: Budget) -> Batch:
        caught, rounds = np.zeros((count, 1), bool), np.zeros(count, int)
        running, distances = np.arange(count), np.tile(start, (count, 1))
        while len(running) and budget.spend(distances.size / 2):
            met = (
                random.random(distances.shape) < meeting.T[draw(random, tns.cumsum(), len(running))]
            )
            distances = moves[distances, met.view(np.int8)]
            rounds[running] += 1
            nearest = distances.min(axis=1)
            caught[running, 0] = nearest == CONTACT
            going = (nearest > CONTACT) & (nearest < FARTHEST)
            running, distances = running[going], distances[going]
        rounds[running] = 0
        return Batch(caught, rounds)

    return sample(simulate, seed)


def _chase_chain(start: list[int], moves: Array, patterns: Floats) -> Chain:
    """`patterns` gives the chance of each set of chasers meeting the TN."""
    apart = range(CONTACT + 1, FARTHEST + 1)
    # The start stands alone, since only there can a chaser be in contact with the chase still on.
    states = np.array([start, *product(apart, repeat=len(start))][:-1])
    met = np.arange(len(patterns))[:, None] >> np.arange(len(start)) & 1
    after = moves[states[:, None], met]
    number = 1 + np.ravel_multi_index(
        np.moveaxis(after - apart[0], 2, 0), (len(apart),) * len(start), "clip"
    )
    nearest = after.min(axis=2)
    target = np.select(
        [nearest == CONTACT, nearest == FARTHEST], [len(states), len(states) + 1], number
    )
    source = np.arange(len(states)).repeat(len(patterns))
    return Chain(len(states), 2, source, target.ravel(), np.tile(patterns, len(states)))


def _steps_needed(distance: int) -> int:
    steps = 0
    while distance != FINISH:
        distance, steps = Run.moved(distance, True), steps + 1
    return steps


def race(racers: Sequence[Runner], tn: int, seed: int | None) -> Forecast:
    """Each racer's chance to win. Racers run apart, so only when each arrives matters."""
    meeting = np.array([exploding.meets(racer.pool, tn) for racer in racers])
    steps = np.array([_steps_needed(racer.distance) for racer in racers])
    results = _results([racer.pool for racer in racers])
    # By then the quickest has arrived, all but one time in 10**15.
    horizon = (3 * FARTHEST - np.log(NEGLIGIBLE) * 1.2) / meeting.max()
    if len(racers) <= _MOST_RACERS_SOLVED and horizon * 2 ** len(racers) < _RACE_CELLS:
        forecast = _solve_race(meeting, steps, results, int(horizon))
    else:
        forecast = sample(lambda *run: _simulate_race(meeting, steps, results, *run), seed)
    sure = min(
        (n for n, r in zip(steps, racers, strict=True) if r.pool.needs(tn) == 1), default=np.inf
    )
    contenders = [index for index, needed in enumerate(steps) if needed <= sure]
    chances: list[Chance] = [
        NEVER if index not in contenders else ALWAYS if len(contenders) == 1 else chance
        for index, chance in enumerate(forecast.chances)
    ]
    return forecast._replace(chances=chances)


def _solve_race(meeting: Floats, steps: Array, results: Floats, horizon: int) -> Forecast:
    rounds, racers = np.arange(horizon + 1), len(meeting)
    arriving, running = np.zeros((2, racers, horizon + 1))
    for racer, (chance, needed) in enumerate(zip(meeting, steps, strict=True)):
        ways = np.ones(horizon + 1)
        for made in range(needed):
            exactly = ways * chance**made * (1 - chance) ** np.maximum(rounds - made, 0)
            running[racer] += exactly
            ways = ways * np.maximum(rounds - made, 0) / (made + 1)
        arriving[racer, 1:] = exactly[:-1] * chance
    together = _products(arriving, running)[1:]
    chances = together.sum(axis=1) @ _roll_offs(results)[1:]
    mean = float(running.prod(axis=0).sum())
    return Forecast(list(map(chance_of, chances)), mean, lambda: together.sum(axis=0))


def _roll_offs(results: Floats) -> Floats:
    """For each set of racers, as bits, the chance that each wins their roll off."""
    below = np.cumsum(results, axis=1) - results
    ahead = _products(results) @ _products(below).T
    sets = np.arange(len(ahead))
    wins = np.zeros((len(ahead), len(results)))
    for everyone in sets[1:]:
        tied = sets[1:everyone][sets[1:everyone] & ~everyone == 0]
        if len(tied):
            decided = ahead[tied, everyone ^ tied]
            wins[everyone] = decided @ wins[tied] / decided.sum()
        else:
            wins[everyone, int(everyone).bit_length() - 1] = 1
    return wins


def _tries(random: np.random.Generator, chances: Floats, count: int) -> Floats:
    """How many rolls each runner makes until one succeeds. As floats, since there may be 1e250."""
    with np.errstate(divide="ignore"):
        return 1 + np.floor(random.exponential(size=(count, len(chances))) / -np.log1p(-chances))


def _simulate_race(
    meeting: Floats,
    steps: Array,
    results: Floats,
    random: np.random.Generator,
    count: int,
    budget: Budget,
) -> Batch:
    arrival = np.zeros((count, len(meeting)))
    for step in range(steps.max()):
        arrival += _tries(random, meeting, count) * (step < steps)
    rounds = arrival.min(axis=1)
    leading, scoring = arrival == rounds[:, None], results[:, 1:].cumsum(axis=1)
    budget.spend(arrival.size * 3)
    while len(tied := np.flatnonzero(leading.sum(axis=1) > 1)):
        # Heavy penalties tie everyone at 0 again and again, so skip to the first roll above it.
        tries = np.where(
            leading[tied], _tries(random, scoring[:, -1].clip(max=1), len(tied)), np.inf
        )
        rolled = np.transpose([draw(random, row / row[-1], len(tied)) for row in scoring])
        rolled[tries > tries.min(axis=1, keepdims=True)] = -1
        leading[tied] = rolled == rolled.max(axis=1, keepdims=True)
        budget.spend(rolled.size * 2)
    return Batch(leading, rounds)
