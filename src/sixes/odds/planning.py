"""A GM's questions, asked backwards: from the chance or the length that is wanted."""

import re
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, TypeAlias

from sixes import limits
from sixes.dice import AnyPool
from sixes.fields import About
from sixes.odds.answer import Bar, Chance, Chart, Odds, percent
from sixes.refusal import Unreadable
from sixes.story import Line, Toned
from sixes.text import quoted

Wanted: TypeAlias = Annotated[str | float, About("The chance that is wanted: 75%, or 0.75.")]


def read_chance(typed: str | float) -> Fraction:
    found = re.fullmatch(r"([0-9]{0,3}[.,]?[0-9]{1,20}) ?(%?)", str(typed))
    number = Fraction(found[1].replace(",", ".")) if found else Fraction(0)
    chance = number / 100 if found and (found[2] or number > 1) else number
    if not 0 < chance < 1 and not (chance == 1 and found and found[2]):
        raise Unreadable(
            f"{quoted(str(typed))} is not a chance to aim for. Write it as 75% or 0.75."
        )
    return chance


def as_asked(chance: Fraction) -> str:
    return f"{float(chance * 100):.10g}%"


def nearby(title: str, chances: dict[int, Chance], answer: int | None) -> Chart:
    return Chart(title, [Bar(str(key), chances[key], key == answer) for key in sorted(chances)])


def hardest(
    word: str, pool: AnyPool, typed: str | float, chance_at: Callable[[int], Fraction]
) -> Odds:
    """The highest number to roll against, called `word`, that still leaves a chance."""
    wanted = read_chance(typed)
    best = bisect_left(range(limits.NUMBER + 1), True, key=lambda n: chance_at(n) < wanted) - 1
    around: dict[int, Chance] = {n: chance_at(n) for n in range(max(0, best - 2), best + 3)}
    found = f" is the highest at which {pool} has at least {as_asked(wanted)}:"
    lines: list[Line] = [
        (Toned(f"{word} {best}", "strong"), f"{found} it has {percent(around[best])}.")
    ]
    if best == limits.NUMBER:
        lines.append(("That is the highest number there can be.",))
    return Odds(
        lines, {word.lower(): best, "chance": around[best]}, lambda: nearby(word, around, best)
    )
