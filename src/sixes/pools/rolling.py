"""A roll outside any game, in either notation."""

from sixes import limits
from sixes.dice import SYSTEM, Dice, TypedDice
from sixes.pools import vangogh, vital
from sixes.pools.notation import read_cap, read_pool
from sixes.refusal import Illegal


def roll(
    pool: str,
    *,
    tn: int | None = None,
    difficulty: int | None = None,
    wager: int | None = None,
    free_wagers: int | None = None,
    cap: int | str | None = None,
    dice: str | None = None,
    seed: int | None = None,
) -> vital.Roll | vangogh.Roll:
    """Roll `3d6-2` as VitalRPG does, or `5D` as Van Gogh does.

    `cap` is a number or "none". `dice` gives faces rolled by hand, and `seed` repeatable ones.
    """
    source = SYSTEM if seed is None else Dice.seeded(seed)
    typed = None if dice is None else TypedDice(dice, source)
    read = read_pool(pool)
    rolled: vital.Roll | vangogh.Roll
    if isinstance(read, vital.Pool):
        check_vital(read, tn, difficulty, wager, free_wagers, cap)
        rolled = read.roll(typed or source, tn)
    else:
        read, stakes = staked(read, tn, difficulty, wager, free_wagers, cap)
        rolled = read.roll(typed or source, stakes)
    if typed:
        typed.check_spent()
    return rolled


def check_vital(
    pool: vital.Pool,
    tn: int | None,
    difficulty: int | None,
    wager: int | None,
    free_wagers: int | None,
    cap: int | str | None,
) -> None:
    if not (difficulty is wager is free_wagers is cap is None):
        raise Illegal(
            f"{pool} is a VitalRPG pool, which takes a TN. A difficulty, Wagers and a Die Cap"
            f" belong to Van Gogh pools, such as {pool.dice}D."
        )
    if tn is not None:
        limits.within(tn, 0, limits.NUMBER, "A TN")


def staked(
    pool: vangogh.Pool,
    tn: int | None,
    difficulty: int | None,
    wager: int | None,
    free_wagers: int | None,
    cap: int | str | None,
) -> tuple[vangogh.Pool, vangogh.Stakes]:
    if tn is not None:
        raise Illegal(
            f"{pool} is a Van Gogh pool, which takes a difficulty."
            f" A TN belongs to VitalRPG pools, such as {pool.dice}d6."
        )
    for number, what in (
        (difficulty, "A difficulty"),
        (wager, "A Wager"),
        (free_wagers, "Free Wagers"),
    ):
        if number:
            limits.within(number, 0, limits.NUMBER, what)
    if cap is not None:
        pool = pool._replace(cap=read_cap(cap))
    return pool, vangogh.Stakes(difficulty, wager or 0, free_wagers or 0)
