"""`sixes roll`."""

import click

from sixes.cli import parameters
from sixes.cli.parameters import Typing
from sixes.cli.session import Session
from sixes.fields import read_fields
from sixes.games import GAMES
from sixes.games.lone_roll import roll_options, roll_pool

_OPTIONS = {field.name: field for field in roll_options()}


def _roll(
    session: Session, /, pool: tuple[str, ...], dice: str | None, seed: int | None, **typed: Typing
) -> None:
    options = read_fields(_OPTIONS, parameters.given(_OPTIONS, typed), "roll", "")
    rolled = roll_pool(" ".join(pool), options, dice, seed)
    session.answer(lambda: [rolled.tell()], rolled.facts)


roll = parameters.declared_command(
    "roll",
    ["Roll a pool of either game, outside any game."],
    _OPTIONS.values(),
    [f"roll {game.notation.example}" for game in GAMES.values()],
    _roll,
    [
        click.Argument(["pool"], nargs=-1, required=True),
        click.Option(["--dice"], metavar="FACES", help="Real dice, such as 2,5,6+3."),
        click.Option(["--seed"], type=int, help="Make the dice repeatable."),
    ],
)
