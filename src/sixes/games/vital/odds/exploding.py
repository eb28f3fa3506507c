"""The chances of VitalRPG's pools.

A die's tail is geometric: reaching six further is always six times less likely.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from operator import mul, sub

from sixes.games.vital.pool import Pool

REACH = 6 * 22
"""A pool of 100 passes this less than once in 10**15 rolls."""
# Both sides of an opposed roll have to get this far, which takes the square of the chance.
_OPPOSED_REACH = 6 * 13


def _die_reaching(total: int) -> tuple[int, int]:
    """A die reaches the total with chance `ways / 6**rolls`."""
    sixes, rest = divmod(total - 1, 6)
    return 6 - rest, sixes + 1


def die_reaches(total: int) -> float:
    ways, rolls = _die_reaching(total)
    return ways * 6.0**-rolls if total > 1 else 1.0


def _any_of(dice: int, chance: float) -> float:
    return -math.expm1(dice * math.log1p(-chance)) if chance < 1 else 1.0


def meets(pool: Pool, tn: int) -> float:
    return _any_of(pool.dice, die_reaches(pool.needs(tn)))


def misses(pool: Pool, tn: int) -> float:
    return (1 - die_reaches(pool.needs(tn))) ** pool.dice


def meets_exactly(pool: Pool, tn: int) -> Fraction:
    ways, rolls = _die_reaching(pool.needs(tn))
    return 1 - (1 - Fraction(ways, 6**rolls)) ** pool.dice


def tn_table(most_dice: int, tns: Sequence[int], modifier: int = 0) -> list[list[float]]:
    """For 1d6, 2d6 and so on, the chance of each TN."""
    pool = Pool(1, modifier)
    one = [die_reaches(pool.needs(tn)) for tn in tns]
    table = [one]
    for _ in range(1, most_dice):
        table.append([rest + die * (1 - rest) for rest, die in zip(table[-1], one, strict=True)])
    return table


def results(pool: Pool) -> list[float]:
    """The chance of each result, from 0 to where the rest no longer matters."""
    reaching = [meets(pool, tn) for tn in range(pool.result(0) + REACH + 2)]
    return list(map(sub, reaching, reaching[1:]))


def _first_contested(actor: Pool, target: Pool) -> int:
    """Below this die the target's result is 0, or under the actor's least: all the same."""
    return max(1, max(0, actor.modifier) - target.modifier + 1)


@lru_cache(maxsize=1024)
def _reaching(dice: int, first: int) -> tuple[float, ...]:
    totals = range(first, first + _OPPOSED_REACH + 1)
    return tuple(_any_of(dice, die_reaches(total)) for total in totals)


@lru_cache(maxsize=4096)
def beats(actor: Pool, target: Pool) -> float:
    """The chance that the target misses the TN that the actor sets."""
    first = _first_contested(actor, target)
    chance = 0.0
    if first > 1:
        chance = (1 - die_reaches(first)) ** target.dice * meets(actor, target.result(1) + 1)
    theirs = _reaching(target.dice, first)
    ours = _reaching(actor.dice, actor.needs(target.result(first) + 1))
    return min(1.0, chance + sum(map(mul, map(sub, theirs, theirs[1:]), ours)))


def beats_exactly(actor: Pool, target: Pool, tn: int = 0) -> Fraction:
    """The same in closed form, where the actor must also meet `tn`.

    Over one cycle of six totals the chance is a polynomial in both sides' tails. Each later
    cycle shrinks its terms of degree d by 6**d, so each degree sums as a geometric series.
    """
    first = max(_first_contested(actor, target), target.needs(tn))
    early = 1 - meets_exactly(Pool(target.dice), first)
    early *= meets_exactly(actor, max(tn, target.result(1) + 1))
    theirs, their_rolls = _cycle(first)
    ours, our_rolls = _cycle(actor.needs(target.result(first) + 1))
    m, n = target.dice, actor.dice
    shows = [
        [(-1) ** i * math.comb(m, i) * (b**i - a**i) for a, b in pairwise(theirs)]
        for i in range(m + 1)
    ]
    passes = [[(-1) ** (j + 1) * math.comb(n, j) * a**j for a in ours[:6]] for j in range(n + 1)]
    # Whole numbers over one denominator, since reducing at each step would be far slower.
    their_scale = [6 ** (their_rolls * (m - i)) for i in range(m + 1)]
    our_scale = 6**our_rolls
    cycles = math.lcm(*(6**degree - 1 for degree in range(2, m + n + 1)))
    series = [0, 0] + [cycles // (6**degree - 1) * 6**degree for degree in range(2, m + n + 1)]
    total = 0
    for i in range(1, m + 1):
        row = 0
        for j in range(1, n + 1):
            row = row * our_scale + sum(map(mul, shows[i], passes[j])) * series[i + j]
        total += row * their_scale[i]
    return early + Fraction(total, cycles * 6 ** (their_rolls * m + our_rolls * n))


def _cycle(first: int) -> tuple[list[int], int]:
    """The ways in which a die reaches each of seven totals, all out of 6**rolls."""
    reaching = [_die_reaching(total) for total in range(first, first + 7)]
    most = reaching[-1][1]
    return [ways * 6 ** (most - rolls) for ways, rolls in reaching], most


@lru_cache(maxsize=4096)
def wounds(damage: Pool, tn: int, most: int) -> tuple[float, ...]:
    """The chance of each count of dice that meet the TN, up to `most`."""
    each, dice = die_reaches(damage.needs(tn)), damage.dice
    counts = [math.comb(dice, k) * each**k * (1 - each) ** (dice - k) for k in range(dice + 1)]
    return (*counts[:most], math.fsum(counts[most:])) if most < dice else tuple(counts)
