"""Opposed challenges, with any number of sides."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from sixes.games.vangogh.rules.challenges import Opposed
from sixes.odds.answer import ALWAYS, NEVER, Chance
from sixes.odds.chain import explore
from sixes.odds.forecast import Floats, Forecast
from sixes.odds.sampling import Batch, Budget, draw, sample

_MOST_JOINT_ROLLS = 50_000
_STEPS_PER_SIDE = 60
_DRAWN_AT_ONCE = 4_096


def opposed(challenge: Opposed, gains: Sequence[Floats], seed: int | None) -> Forecast:
    """Each side's chance to win, given the chance of each roll that it can make."""
    able = [side for side in challenge.standing if len(gains[side]) > 1]
    if not able:
        return Forecast([NEVER] * len(gains), None)
    forecast = _solve(challenge, gains) or sample(
        lambda *run: _simulate(challenge, gains, *run), seed
    )
    chances: list[Chance] = [
        NEVER if side not in able else ALWAYS if len(able) == 1 else chance
        for side, chance in enumerate(forecast.chances)
    ]
    return forecast._replace(chances=chances)


def _solve(challenge: Opposed, gains: Sequence[Floats]) -> Forecast | None:
    sides = len(challenge.standing)
    # Among three, ties at the goal can climb without end, so there is no last state.
    if sides > 2 or math.prod(map(len, gains)) > _MOST_JOINT_ROLLS:
        return None
    rivals = challenge.rivals(challenge.tallies)
    nets: dict[tuple[int, ...], float] = defaultdict(float)
    for rolls in product(*(enumerate(gain.tolist()) for gain in gains)):
        counts, chances = zip(*rolls, strict=True)
        nets[challenge.net(rivals, counts)] += math.prod(chances)
    possible = [(net, chance) for net, chance in nets.items() if chance]

    def step(tallies: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], float]]:
        return ((challenge.moved(rivals, tallies, net), chance) for net, chance in possible)

    chain = explore(challenge.tallies, step, challenge.winner, len(gains))
    return chain and chain.solve(eliminate=challenge.tug_of_war)


def _simulate(
    challenge: Opposed,
    gains: Sequence[Floats],
    random: np.random.Generator,
    count: int,
    budget: Budget,
) -> Batch:
    def rolled() -> Iterator[list[int]]:
        while True:
            yield from np.transpose(
                [draw(random, g.cumsum(), _DRAWN_AT_ONCE) for g in gains]
            ).tolist()

    marks, rounds, rolls = np.zeros((count, len(gains)), bool), np.zeros(count, int), rolled()
    cost = len(gains) * (_STEPS_PER_SIDE + 3 * len(gains))
    for run in range(count):
        tallies, intervals, winner = challenge.tallies, 0, None
        while winner is None and budget.spend(cost, 0):
            rivals = challenge.rivals(tallies)
            tallies = challenge.moved(rivals, tallies, challenge.net(rivals, next(rolls)))
            intervals, winner = intervals + 1, challenge.winner(tallies)
        if winner is not None:
            marks[run, winner], rounds[run] = True, intervals
    return Batch(marks, rounds)
