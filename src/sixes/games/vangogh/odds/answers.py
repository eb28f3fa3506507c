"""An Extended challenge as an answer in words, whether it was typed in or is being played."""

from collections.abc import Sequence

from sixes.games.vangogh.odds import contest, extended
from sixes.games.vangogh.odds.extended import Repair
from sixes.games.vangogh.rules.challenges import Maintenance, Opposed
from sixes.odds.answer import NEVER, Chance, Odds
from sixes.odds.forecast import Floats, Forecast

SAME_POOLS = "The same pools roll every interval."


def _certainly_not(chance: Chance) -> bool:
    return chance is NEVER


def building(gain: Floats, left: int, known: Forecast | None = None) -> Odds:
    """`known` is the forecast, where the caller has counted an interval that differs."""
    forecast = known or extended.building(gain, left)
    (chance,) = forecast.chances
    lines = (
        [("The goal cannot be reached: no roll can add to the tally.",)]
        if _certainly_not(chance)
        else []
    )
    return forecast.odds(lines, forecast.of_one(chance), "intervals", SAME_POOLS)


def against_time(forecast: Forecast) -> Odds:
    (chance,) = forecast.chances
    line = forecast.headline(chance, "that the team is done in time")
    return forecast.odds([line], forecast.of_one(chance), "intervals", SAME_POOLS)


def maintenance(
    challenge: Maintenance,
    gain: Floats,
    repairs: Sequence[Repair],
    seed: int | None,
    known: Forecast | None = None,
) -> Odds:
    forecast = known or extended.linked(challenge, gain, repairs, seed)
    (chance,) = forecast.chances
    line = forecast.headline(chance, "that the team wins")
    if _certainly_not(chance):
        why = "no roll can add to the tally" if len(gain) == 1 else "it is above the maximum"
        line = (
            f"The goal cannot be reached: {why}."
            if challenge.goal
            else "With no goal and no repair, the team can only hold out.",
        )
    return forecast.odds([line], forecast.of_one(chance), "intervals", SAME_POOLS)


def opposed(
    challenge: Opposed, gains: Sequence[Floats], seed: int | None, known: Forecast | None = None
) -> Odds:
    forecast = known or contest.opposed(challenge, gains, seed)
    lines = forecast.winners([side.name for side in challenge.sides])
    if all(map(_certainly_not, forecast.chances)):
        lines = [("The goal cannot be reached: no side's roll can add to its tally.",)]
    rivals = ""
    if len(gains) > 2:
        rivals = " Each side keeps the rival that it named, or else opposes the leader."
    return forecast.odds(lines, forecast.of_each(), "intervals", SAME_POOLS + rivals)
