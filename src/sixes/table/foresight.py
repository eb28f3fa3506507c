"""The `forecast` command. It stands apart from its answer, so that a server loads no NumPy."""

from typing import Annotated

from sixes.engine.command import Command
from sixes.fields import About
from sixes.odds.combat import Tactics
from sixes.odds.question import Seed


class Forecast(Command, frozen=True, tag="forecast"):
    """Forecast the running fight, chase, race or challenges, or a fight to come."""

    example = "forecast"
    for_players = True
    against: Annotated[
        tuple[str, ...],
        About("Foes or an encounter to come, or a challenge.", "character", positional=True),
    ] = ()
    chance: Annotated[str, About("Find how many of that foe leave the party this chance.")] = ""
    tactics: Annotated[Tactics, About("Attack the first enemy who stands, or one at random.")] = (
        "focus"
    )
    seed: Seed = None
