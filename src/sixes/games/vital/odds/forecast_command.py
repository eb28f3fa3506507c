"""The `forecast` command. It stands apart from its answer, so that a server loads no NumPy."""

from typing import Annotated

from sixes.engine.command import Command
from sixes.fields import About
from sixes.games.vital.odds.fight import Aim
from sixes.odds.question import Seed


class AskForecast(Command, frozen=True, tag="forecast"):
    """Forecast the running fight, chase or race, or a fight to come."""

    example = "forecast 'Ghoul 1' --chance 75%"
    for_players = True

    against: Annotated[
        tuple[str, ...], About("Foes, or an encounter to come.", "character", positional=True)
    ] = ()
    chance: Annotated[str, About("Find how many of that foe leave the party this chance.")] = ""
    tactics: Aim = "focus"
    seed: Seed = None
