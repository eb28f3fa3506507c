"""The `forecast` command. It stands apart from its answer, so that a server loads no NumPy."""

from typing import Annotated

from sixes.engine.command import Command
from sixes.fields import About
from sixes.odds.question import Seed


class AskForecast(Command, frozen=True, tag="forecast"):
    """Forecast the running challenges."""

    example = "forecast"
    for_players = True

    against: Annotated[
        tuple[str, ...], About("Which challenges.", "challenge", positional=True)
    ] = ()
    seed: Seed = None
