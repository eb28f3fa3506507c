"""Questions about one roll, or an opposed pair. All are answered in fractions or tables."""

import math
import re
from fractions import Fraction
from typing import Annotated

from sixes import limits
from sixes.fields import About
from sixes.games.vital.house_rules import AS_WRITTEN, HouseRules
from sixes.games.vital.odds import exploding
from sixes.games.vital.odds.blow import lands_exactly
from sixes.games.vital.pool import TN, Pool, read_vital
from sixes.odds.answer import (
    ALWAYS,
    Chance,
    Grid,
    Odds,
    bucketed,
    headline,
    in_fractions,
)
from sixes.odds.planning import Wanted, hardest
from sixes.odds.question import TypedPool, question
from sixes.refusal import Illegal, Unreadable
from sixes.text import MINUS_SIGNS, quoted

_USUAL_TNS = "2-10"


@question("One roll", "odds 3d6-1 --tn 5")
def roll(
    pool: TypedPool,
    *,
    tn: TN = None,
    vs: Annotated[str, About("The pool that reacts.", "pool")] = "",
) -> Odds:
    """The chance of one roll, or its whole distribution."""
    actor = read_vital(pool)
    return of_opposed(actor, read_vital(vs), tn, AS_WRITTEN) if vs else of_pool(actor, tn)


@question("Plan: which TN?", "plan tn 3d6 --chance 50%")
def plan_tn(pool: TypedPool, *, chance: Wanted) -> Odds:
    """The highest TN or difficulty that still leaves a chance."""
    read = read_vital(pool)
    return hardest("TN", read, chance, lambda tn: exploding.meets_exactly(read, tn))


def of_pool(pool: Pool, tn: int | None) -> Odds:
    if tn is not None:
        chance = exploding.meets_exactly(pool, tn)
        line = (*headline(chance, f"that {pool} meets TN {tn}"), *in_fractions(chance))
        return Odds([line], {"chance": chance})
    results = exploding.results(pool)
    mean = math.fsum(result * chance for result, chance in enumerate(results))
    figures = {"mean": mean, "distribution": results}
    return Odds(
        [(f"{pool} gives {mean:.2f} on average.",)], figures, lambda: bucketed("Result", results)
    )


def of_opposed(actor: Pool, target: Pool, tn: int | None, rules: HouseRules) -> Odds:
    chance = lands_exactly(actor, target, tn or 0, rules)
    first = "" if tn is None else f"meets TN {tn} and "
    line = (*headline(chance, f"that {actor} {first}beats {target}"), *in_fractions(chance))
    return Odds([line], {"chance": chance})


def _span(text: str, high: int, what: str) -> range:
    found = re.fullmatch(rf"([0-9]{{1,9}})(?: ?(?:[{MINUS_SIGNS}]|\.\.|to) ?([0-9]{{1,9}}))?", text)
    if not found:
        raise Unreadable(f"{quoted(text)} is not a range. Write it as 2-10.")
    ends = [limits.within(int(end), 1, high, what) for end in (found[1], found[2] or found[1])]
    return range(min(ends), max(ends) + 1)


def _rounded_down(chance: Chance) -> str:
    if isinstance(chance, Fraction):
        return "100"
    return str(min(99, math.floor(chance * 100 + 1e-9)) or "<1")


@question("Tables of TNs and opposed rolls", "odds table --dice 1-8 --tn 2-12")
def table(
    *,
    dice: Annotated[str, About("The sizes of pool.")] = "1-5",
    tn: Annotated[str, About("The target numbers.")] = _USUAL_TNS,
    vs: Annotated[str, About("The sizes of pool that react, for the opposed table.")] = "",
) -> Odds:
    """VitalRPG's table of TNs, or of opposed rolls, for any range."""
    sizes = _span(dice, limits.DICE, "The dice in a pool")
    rows: list[list[Chance]]
    if vs and tn != _USUAL_TNS:
        raise Illegal("A table is of TNs or of opposed rolls. Give one of the two.")
    if vs:
        against, label = _span(vs, limits.DICE, "The dice in a pool"), "vs {}d6"
        actors = list(map(Pool, sizes))
        rows = [
            [exploding.beats(actor, target) for actor in actors] for target in map(Pool, against)
        ]
    else:
        against, label = _span(tn, limits.NUMBER, "A TN"), "TN {}"
        rows = list(
            map(list, zip(*exploding.tn_table(sizes[-1], against)[sizes[0] - 1 :], strict=True))
        )
        if against[0] == 1:
            rows[0] = [ALWAYS] * len(sizes)

    def grid() -> Grid:
        cells = [
            [label.format(key), *map(_rounded_down, row)]
            for key, row in zip(against, rows, strict=True)
        ]
        return Grid(["", *(f"{size}d6" for size in sizes)], cells)

    line = (
        "The chance to " + ("land an effect" if vs else "succeed") + ", in percent, rounded down.",
    )
    return Odds(
        [line], {"dice": list(sizes), "vs" if vs else "tn": list(against), "table": rows}, grid
    )
