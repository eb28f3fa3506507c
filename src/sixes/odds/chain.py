"""Markov chains: from the steps between states, how a scene ends and how long it takes."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np

from sixes.odds import progress
from sixes.odds.forecast import NEGLIGIBLE, Array, Floats, Forecast, chance_of

S = TypeVar("S", bound=Hashable)
_ELIMINATED_UP_TO = 2_100
_SPREAD_WORK = 1e8
_ROUND_OVERHEAD = 4_000
_MOST_STEPS = 400_000


class Chain(NamedTuple):
    """States are numbered from 0, and the endings follow them. Each step is an array's entry."""

    states: int
    endings: int
    source: Array
    target: Array
    chance: Floats

    def solve(self, start: int = 0, eliminate: bool = True) -> Forecast:
        """`eliminate` suits a chain that wanders. The other way suits one that soon ends."""
        with np.errstate(all="ignore"):
            small = eliminate and self.states <= _ELIMINATED_UP_TO
            ends, rounds = self._eliminated(start) if small else self._visited(start)
        return Forecast(list(map(chance_of, ends)), rounds, lambda: self._spread(start, rounds))

    def dense(self) -> Array:
        """The chance from each state to each state and ending."""
        width = self.states + self.endings
        return np.bincount(
            self.source * width + self.target, self.chance, self.states * width
        ).reshape(-1, width)

    def _pushed(self, mass: Floats, chance: Floats) -> Array:
        return np.bincount(self.target, mass[self.source] * chance, self.states + self.endings)

    def _eliminated(self, start: int) -> tuple[Floats, float]:
        """Fold the states together. Nothing is subtracted, so long odds keep their digits."""
        n, steps = self.states, self.dense()
        # A last row enters at the start, and a last column counts rounds.
        within = np.vstack([steps[:, :n], np.eye(1, n, start)])
        beyond = np.pad(steps[:, n:], ((0, 1), (0, 1)))
        beyond[:n, -1] = 1
        for state in range(n - 1, -1, -1):
            within[state, state] = 0
            comers, onward = within[:, state].nonzero()[0], within[state].nonzero()[0]
            leaving = within[state].sum() + beyond[state, :-1].sum()
            shares = within[comers, state, None]
            if leaving:
                within[comers[:, None], onward] += shares * (within[state, onward] / leaving)
                beyond[comers] += shares * (beyond[state] / leaving)
            else:
                beyond[comers, -1] = np.inf
            within[state] = within[comers, state] = 0
        return beyond[n, :-1], float(beyond[n, -1])

    def _visited(self, start: int) -> tuple[Floats, float]:
        """Follow the moves between different states, and count the stay in each."""
        moving = np.where(self.source == self.target, 0, self.chance)
        leaving = np.bincount(self.source, moving, self.states)
        moving = moving / leaving[self.source]
        mass, ends, rounds = np.eye(1, self.states, start)[0], np.zeros(self.endings), 0.0
        while (left := mass.sum()) > NEGLIGIBLE:
            rounds += (mass / leaving).sum()
            mass, ended = np.split(self._pushed(mass, moving), [self.states])
            ends += ended
            progress.report(np.log(left) / np.log(NEGLIGIBLE))
        return ends, float(rounds)

    def _spread(self, start: int, mean: float) -> Floats | None:
        most = _SPREAD_WORK / (len(self.source) + _ROUND_OVERHEAD)
        mass, ending = np.eye(1, self.states, start)[0], [0.0]
        while mass.sum() > 1e-6:
            if max(mean, len(ending)) > most:
                return None
            pushed = self._pushed(mass, self.chance)
            mass = pushed[: self.states]
            ending.append(pushed[self.states :].sum())
        return np.array(ending)


def explore(
    start: S,
    step: Callable[[S], Iterable[tuple[S, float]]],
    ending: Callable[[S], int | None],
    endings: int,
) -> Chain | None:
    """The chain of all that `step` reaches from the start, which is state 0. None if too large."""
    states, numbers = [start], {start: 0}
    source: list[int] = []
    target: list[int] = []
    chances: list[float] = []
    for number, state in enumerate(states):
        for following, chance in step(state):
            if following not in numbers:
                end = ending(following)
                numbers[following] = len(states) if end is None else -1 - end
                states += [following] if end is None else []
            source.append(number)
            target.append(numbers[following])
            chances.append(chance)
        if len(source) > _MOST_STEPS:
            return None
        progress.report(len(source) / _MOST_STEPS)
    targets = np.array(target)
    targets = np.where(targets < 0, len(states) - 1 - targets, targets)
    return Chain(len(states), endings, np.array(source), targets, np.array(chances))
