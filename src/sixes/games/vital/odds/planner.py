"""The encounter planner: how many of a foe leave the party the chance that is wanted."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from typing import Annotated

from sixes import limits
from sixes.engine.sheet import only_one
from sixes.fields import About
from sixes.games.vital.house_rules import AS_WRITTEN, HouseRules
from sixes.games.vital.odds.answers import fight_assumptions, forecast_fight
from sixes.games.vital.odds.fight import Aim, Fight, as_wounded
from sixes.games.vital.odds.scenes import Party, read_fighters
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.game import Tactics
from sixes.odds.answer import Odds, percent
from sixes.odds.forecast import Forecast
from sixes.odds.planning import Wanted, as_asked, nearby, read_chance
from sixes.odds.question import Seed, question
from sixes.refusal import PastLimit, WayOut
from sixes.story import Line, Toned

# A search asks a dozen times or so, and has the time of one question for them all.
_EFFORT = 0.12


@question(
    "Plan: how many foes?",
    "plan foes --party jo.toml --foe 'VCs 1d6, Attack 2d6, Defense 1d6, Health 1' --chance 75%",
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
    enemy = only_one(read_fighters([foe], len(party)))
    return foes_for(read_fighters(party), enemy, read_chance(chance), tactics, seed, AS_WRITTEN)


def foes_for(
    party: Sequence[Character],
    foe: Character,
    wanted: Fraction,
    tactics: Tactics,
    seed: int | None,
    rules: HouseRules,
) -> Odds:
    friends, enemy = list(map(as_wounded, party)), as_wounded(foe)
    most = limits.FORECAST_POOLS - len(party)
    tried: dict[int, Forecast] = {}
    # Unfinished runs would pass for losses. Three fights that leave many get more time.
    second_tries = iter([0.6] * 3)

    def finished(count: int) -> Forecast:
        fight = Fight(friends + [enemy] * count, len(party), tactics, rules)
        for effort in chain([_EFFORT], second_tries):
            forecast = forecast_fight(fight, seed or 0, effort)
            if forecast.figure(forecast.chances[0]) is not None:
                return forecast
        raise PastLimit(
            "These fights last too long to search among.",
            WayOut("Ask about one count", "odds fight"),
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
        f" leave the party {percent(chance)}. With one more it is under {as_asked(wanted)}.",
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
        lambda: nearby("The party's chance, by the number of foes", chances, count),
        fight_assumptions(tactics),
    )
