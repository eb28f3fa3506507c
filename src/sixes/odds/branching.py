"""A forecast from the middle of a round, over each way in which its open rolls can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import TypeVar

from sixes.odds.answer import ALWAYS, NEVER, Chance
from sixes.odds.forecast import Forecast, chance_of

S = TypeVar("S", bound=Hashable)
T = TypeVar("T")

_MOST_COMBINATIONS = 20_000


def outcomes(
    rolls: Sequence[Sequence[tuple[T, float]]], leads_to: Callable[[tuple[T, ...]], S]
) -> dict[S, float] | None:
    """The chance of each state that some independent rolls lead to. None if there are too many."""
    if prod(map(len, rolls)) > _MOST_COMBINATIONS:
        return None
    states: dict[S, float] = defaultdict(float)
    for fallen in product(*rolls):
        if chance := prod(share for _, share in fallen):
            states[leads_to(tuple(value for value, _ in fallen))] += chance
    return states


def ended(came_true: Iterable[bool]) -> Forecast:
    return Forecast([ALWAYS if true else NEVER for true in came_true], 0)


def over(
    states: Mapping[S, float] | None,
    forecast: Callable[[S], Forecast | None],
    most: int,
    rounds: int = 1,
) -> Forecast | None:
    """`rounds` pass before each state. None if that takes more than `most` solved forecasts."""
    if states is None or len(states) > most:
        return None
    each: list[Forecast] = []
    for state in states:
        if (onward := forecast(state)) is None or onward.sampling:
            return None
        each.append(onward)
    shares = list(states.values())
    chances = [_mixed(one, shares) for one in zip(*(f.chances for f in each), strict=True)]
    lengths = [f.mean_rounds for f in each if f.mean_rounds is not None]
    if len(lengths) < len(each):
        return Forecast(chances, None)
    return Forecast(chances, rounds + sum(a * b for a, b in zip(lengths, shares, strict=True)))


def _mixed(chances: Sequence[Chance], shares: Sequence[float]) -> Chance:
    if all(isinstance(chance, Fraction) and chance == chances[0] for chance in chances):
        return chances[0]
    return chance_of(sum(a * b for a, b in zip(chances, shares, strict=True)))
