"""A GM's questions, asked backwards: from the chance or the length that is wanted."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from typing import Annotated, TypeAlias

import numpy as np

from sixes import limits
from sixes.fields import About
from sixes.odds import exploding, extended, successes
from sixes.odds.answer import Bar, Chance, Chart, Odds, amount, percent
from sixes.odds.combat import Fight, Tactics, shapes
from sixes.odds.forecast import Forecast
from sixes.odds.outlook import SAME_POOLS, fight_assumptions, forecast_fight
from sixes.odds.question import Cap, Seed, question
from sixes.odds.scenes import Aim, Difficulty, Party, Team, read_fighters, team_gain
from sixes.pools import vital
from sixes.pools.notation import read_cap, read_pool
from sixes.pools.vangogh import DIE_CAP, Stakes
from sixes.refusal import PastLimit, Unreadable
from sixes.story import Line, Toned
from sixes.text import quoted
from sixes.vital.character import Character

Wanted: TypeAlias = Annotated[str | float, About("The chance that is wanted: 75%, or 0.75.")]
# A search asks a dozen times or so, and has the time of one question for them all.
_EFFORT = 0.12


def read_chance(typed: str | float) -> Fraction:
    found = re.fullmatch(r"([0-9]{0,3}[.,]?[0-9]{1,20}) ?(%?)", str(typed))
    number = Fraction(found[1].replace(",", ".")) if found else Fraction(0)
    chance = number / 100 if found and (found[2] or number > 1) else number
    if not 0 < chance < 1 and not (chance == 1 and found and found[2]):
        raise Unreadable(
            f"{quoted(str(typed))} is not a chance to aim for. Write it as 75% or 0.75."
        )
    return chance


def _as_asked(chance: Fraction) -> str:
    return f"{float(chance * 100):.10g}%"


def _nearby(title: str, chances: dict[int, Chance], answer: int | None) -> Chart:
    return Chart(title, [Bar(str(key), chances[key], key == answer) for key in sorted(chances)])


@question("plan tn 3d6 --chance 50%")
def plan_tn(
    pool: Annotated[str, About("The pool, of either game.", "pool")],
    *,
    chance: Wanted,
    cap: Cap = DIE_CAP,
) -> Odds:
    """The highest TN or difficulty that still leaves a chance."""
    read, wanted = read_pool(pool), read_chance(chance)
    word = "TN" if isinstance(read, vital.Pool) else "difficulty"

    def chance_at(number: int) -> Fraction:
        if isinstance(read, vital.Pool):
            return exploding.meets_exactly(read, number)
        return successes.succeeds(read._replace(cap=read_cap(cap)), Stakes(number))

    best = (
        bisect_left(range(limits.NUMBER + 1), True, key=lambda number: chance_at(number) < wanted)
        - 1
    )
    around: dict[int, Chance] = {n: chance_at(n) for n in range(max(0, best - 2), best + 3)}
    line = (
        Toned(f"{word} {best}", "strong"),
        f" is the highest at which {read} has at least {_as_asked(wanted)}:"
        f" it has {percent(around[best])}.",
    )
    limit = [("That is the highest number there can be.",)] * (best == limits.NUMBER)
    return Odds(
        [line, *limit],
        {word.lower(): best, "chance": around[best]},
        lambda: _nearby(word, around, best),
    )


@question("plan goal 3D 2D --intervals 6")
def plan_goal(
    pools: Team,
    *,
    intervals: Annotated[
        int, About("How long it should last, on average.", low=1, high=limits.BUILDING_GOAL)
    ],
    difficulty: Difficulty = None,
    cap: Cap = DIE_CAP,
) -> Odds:
    """The goal that makes a Building challenge last so long."""
    gain = team_gain(pools, difficulty, cap)
    if len(gain) == 1:
        return Odds(
            [("No goal can be reached: no roll can add to the tally.",)],
            {"goal": None, "mean_rounds": None},
        )
    means = extended.visits(gain, limits.BUILDING_GOAL).cumsum()
    # Of goals that last equally long, or as near as floats can tell, take the highest.
    goal = len(means) - int(np.abs(means - intervals).round(9)[::-1].argmin())
    limit = " That is the highest goal there can be." * (goal == limits.BUILDING_GOAL)
    line = (
        Toned(f"A goal of {goal:,}", "strong"),
        f" comes nearest to {amount(intervals)} intervals.{limit}",
    )
    return extended.building(gain, goal).odds([line], {"goal": goal}, "intervals", SAME_POOLS)


@question(
    "plan foes --party jo.toml --foe 'VCs 1d6, Attack 2d6, Defense 1d6, Health 1' --chance 75%"
)
def plan_foes(
    *,
    party: Party,
    foe: Annotated[str, About("The foe's sheet or stat line.", "sheet")],
    chance: Wanted,
    tactics: Aim = "focus",
    seed: Seed = None,
) -> Odds:
    """How many of a foe leave the party a chance."""
    (enemy,) = read_fighters([foe], len(party))
    return foes_for(read_fighters(party), enemy, read_chance(chance), tactics, seed)


def foes_for(
    party: Sequence[Character], foe: Character, wanted: Fraction, tactics: Tactics, seed: int | None
) -> Odds:
    friends, enemy = list(map(shapes, party)), shapes(foe)
    most = limits.FORECAST_POOLS - len(party)
    tried: dict[int, Forecast] = {}
    # Unfinished runs would pass for losses. Three fights that leave many get more time.
    second_tries = iter([0.6] * 3)

    def finished(count: int) -> Forecast:
        fight = Fight(friends + [enemy] * count, len(party), tactics)
        for effort in chain([_EFFORT], second_tries):
            forecast = forecast_fight(fight, seed or 0, effort)
            if forecast.figure(forecast.chances[0]) is not None:
                return forecast
        raise PastLimit(
            "These fights last too long to search among. Ask about one count with: odds fight"
        )

    def too_many(count: int) -> bool:
        if count not in tried:
            tried[count] = finished(count)
        return tried[count].chances[0] < wanted

    enough = 1
    while not too_many(enough) and enough < most:
        enough = min(most, enough * 2)
    count = enough // 2 + bisect_left(range(enough // 2 + 1, enough + 1), True, key=too_many)
    forecast = tried[max(1, count)]
    chance, name = forecast.chances[0], foe.group or foe.name
    line: Line = (
        Toned(f"{count} of {name}", "strong"),
        f" leave the party {percent(chance)}. With one more it is under {_as_asked(wanted)}.",
    )
    if count == 0:
        line = (f"Even one {name} leaves the party only {percent(chance)}.",)
    elif count == most:
        line = (f"Even {count} of {name}, the limit, leave the party {percent(chance)}.",)
    chances = {key: one.chances[0] for key, one in tried.items()}
    odds = forecast.odds([line], {"count": count} | forecast.of_one(chance), "rounds", "")
    return Odds(
        odds.lines,
        odds.figures,
        lambda: _nearby("The party's chance, by the number of foes", chances, count),
        fight_assumptions(tactics),
    )
