"""Several fights with no rest between them, so that the party's wounds carry over."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sixes.games.vital.odds.fight import Fight
from sixes.games.vital.odds.fight_simulator import Simulator
from sixes.games.vital.odds.fight_solver import CELLS, Wounds, wounds_after
from sixes.odds.forecast import NEGLIGIBLE, chance_of
from sixes.odds.sampling import WORK, Budget

_RUNS = 40_000


class Gauntlet(NamedTuple):
    chance: float | None
    """That a PC is still standing. None if a fight was too long to finish."""
    down: list[float]
    margin: float = 0
    """Half the width of a 95% interval, at most. 0 where every fight was solved."""


def in_a_row(fights: Sequence[Fight], pcs: int) -> Gauntlet:
    """Each fight's party begins with the same `pcs`. Any allies after them come fresh."""
    health = tuple(map(len, fights[0].fighters[:pcs]))
    states: dict[Wounds, float] = {(0,) * pcs: 1.0}
    random, simulated = np.random.default_rng(0), 0
    for fight in fights:
        if sum(states.values()) < NEGLIGIBLE:
            break
        after = wounds_after(fight, states, CELLS / 4)
        if after is None:
            after, simulated = _simulated(fight, states, random), simulated + 1
        if after is None:
            return Gauntlet(None, [])
        states = {wounds: mass for wounds, mass in after.items() if wounds != health and mass > 0}
    standing = [sum(m for w, m in states.items() if w[pc] < health[pc]) for pc in range(pcs)]
    margin = 0.98 * (2 * simulated / _RUNS) ** 0.5
    return Gauntlet(chance_of(sum(states.values())), [chance_of(1 - up) for up in standing], margin)


def _simulated(
    fight: Fight, before: Mapping[Wounds, float], random: np.random.Generator
) -> dict[Wounds, float] | None:
    """The simulator wants everyone on their feet, so runs are grouped by who is."""
    masses = np.array(list(before.values()))
    runs = np.array(list(before))[random.choice(len(masses), _RUNS, p=masses / masses.sum())]
    pcs, budget = runs.shape[1], Budget(2 * WORK)
    standing = runs < np.array(list(map(len, fight.fighters[:pcs])))
    for pattern in np.unique(standing, axis=0):
        rows, up = np.flatnonzero((standing == pattern).all(axis=1)), np.flatnonzero(pattern)
        fighters = [*(fight.fighters[pc] for pc in up.tolist()), *fight.fighters[pcs:]]
        smaller = fight._replace(fighters=fighters, party=fight.party - pcs + len(up))
        wounds = np.pad(runs[np.ix_(rows, up)], ((0, 0), (0, fight.party - pcs)))
        ending, rounds = Simulator(smaller).fought(random, wounds, budget)
        if not rounds.all():
            return None
        runs[np.ix_(rows, up)] = ending[:, : len(up)]
    after: dict[Wounds, float] = defaultdict(float)
    for wounds, count in zip(*np.unique(runs, axis=0, return_counts=True), strict=True):
        after[tuple(wounds.tolist())] += count / _RUNS * masses.sum()
    return after
