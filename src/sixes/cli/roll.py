"""`sixes roll`."""

from collections.abc import Callable
from typing import Any

import click

from sixes.cli.session import Session, command
from sixes.pools import rolling


def stakes_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--cap", metavar="N|none", help="Van Gogh: the Die Cap, which is 6 by default."
        ),
        click.option("--free-wagers", type=int, help="Van Gogh: Wagers placed after the roll."),
        click.option(
            "--wager", type=int, help="Van Gogh: raise the difficulty, for more Advantage."
        ),
        click.option("--difficulty", type=int, help="Van Gogh: the successes needed."),
        click.option("--tn", type=int, help="VitalRPG: the target number."),
    ):
        function = option(function)
    return function


@command("roll", "roll 3d6-2 --tn 5", "roll 5D --difficulty 2 --wager 1", "roll 2d6 --dice 4,6+3")
@click.argument("pool", nargs=-1, required=True)
@stakes_options
@click.option("--dice", metavar="FACES", help="Real dice, such as 2,5,6+3.")
@click.option("--seed", type=int, help="Make the dice repeatable.")
def roll(session: Session, pool: tuple[str, ...], **options: Any) -> None:
    """Roll a pool of either game, outside any game."""
    rolled = rolling.roll(" ".join(pool), **options)
    session.answer(lambda: [rolled.tell()], rolled.facts)
