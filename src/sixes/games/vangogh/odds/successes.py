"""The chances of Van Gogh's pools, as whole numbers of ways."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sixes.games.vangogh.pool import Pool, Stakes, carries_on


@lru_cache(maxsize=512)
def ways(pool: Pool) -> tuple[int, ...]:
    """How many of the pool's possible rolls give each number of successes.

    These are the terms of one die's polynomial raised to a power, by J. C. P. Miller's recurrence.
    """
    dice = pool.rolled
    none, one, two = map(list(pool.successes_of_face.values()).count, range(3))
    counts = [0, none**dice]
    for k in range(1, 2 * dice + 1):
        ahead = (dice + 1 - k) * one * counts[-1] + (2 * dice + 2 - k) * two * counts[-2]
        counts.append(ahead // (k * none))
    return tuple(counts[1:])


def chances(pool: Pool) -> list[float]:
    rolls = 6**pool.rolled
    return [count / rolls for count in ways(pool)]


@lru_cache(maxsize=4096)
def succeeds(pool: Pool, stakes: Stakes) -> Fraction:
    counts = enumerate(ways(pool))
    return Fraction(
        sum(count for rolled, count in counts if stakes.succeeds(rolled)), 6**pool.rolled
    )


def advantage_chances(pool: Pool, stakes: Stakes) -> list[float]:
    raised = pool.raise_stakes(stakes)
    earned = [0.0] * (raised.advantage(len(ways(pool)) - 1) + 1)
    for rolled, chance in enumerate(chances(pool)):
        earned[raised.advantage(rolled)] += chance
    return earned


class Then(NamedTuple):
    """The resolving roll of a Detailed challenge."""

    pool: Pool
    stakes: Stakes
    assist: bool = False
    shortfall: int = 0
    """The penalty that the one die which is always rolled hides. Advantage pays it first."""


class Step(NamedTuple):
    """What one size of Wager comes to."""

    wager: int
    chance: Fraction
    mean_advantage: Fraction
    then: Fraction | None


def step(pool: Pool, stakes: Stakes, then: Then | None = None) -> Step:
    raised, rolls = pool.raise_stakes(stakes), 6**pool.rolled
    outcomes: Counter[tuple[bool | None, int]] = Counter()
    for rolled, count in enumerate(ways(pool)):
        outcomes[raised.succeeds(rolled), raised.advantage(rolled)] += count
    mean = Fraction(sum(advantage * count for (_, advantage), count in outcomes.items()), rolls)
    resolved = (
        then
        and sum(
            (
                count * succeeds(then.pool.plus(max(0, advantage - then.shortfall)), then.stakes)
                for (success, advantage), count in outcomes.items()
                if carries_on(success, then.assist)
            ),
            Fraction(),
        )
        / rolls
    )
    return Step(stakes.wager, succeeds(pool, stakes), mean, resolved)


@lru_cache(maxsize=1024)
def ladder(pool: Pool, stakes: Stakes, then: Then | None = None) -> tuple[Step, ...]:
    """Every Wager that can be won, from none upward."""
    most = max(0, len(ways(pool)) - 1 - (stakes.difficulty or 0))
    return tuple(step(pool, stakes._replace(wager=wager), then) for wager in range(most + 1))


def best(steps: Sequence[Step]) -> Step:
    """The best for the roll that follows, or else for Advantage. The lowest, among equals."""
    return max(steps, key=lambda one: one.mean_advantage if one.then is None else one.then)
