"""Putting a roll together: its Wager, and the Advantage, Drama Point and Talents that go on it."""

from collections.abc import Container, Iterator, Sequence

from sixes.engine.command import Command
from sixes.engine.rehearsal import rehearse
from sixes.engine.view import View
from sixes.games.vangogh.pool import Pool
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.checks import Check
from sixes.games.vangogh.rules.detailed import Attack, Detailed
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.rules.rolls import Checked
from sixes.games.vangogh.rules.throws import Throw
from sixes.screens.help import read_help
from sixes.screens.offering import pool_tags
from sixes.screens.views import Chips, Option, Tag, switch
from sixes.text import counted

HELP = read_help(__package__)


def explained(pool: Pool, needed: int | None) -> str:
    dice = counted(pool.rolled, "die", "dice")
    count = "3 to 6 count two" if pool.doubled else "count 3s and up"
    return f"{dice}, {count}" + ("" if needed is None else f", need {needed}")


def extras(character: Character, takes: Container[str]) -> Iterator[Chips]:
    """What a character has to put on a roll."""
    if character.advantage and "spend" in takes:
        yield switch("spend", f"Spend {character.advantage} Advantage", character.name)
    if character.drama_points and "drama" in takes:
        yield switch("drama", "Drama Point")
    if character.talents and "talent" in takes:
        talents = [Option(name, f"{name} {e.dice:+}D") for name, e in character.talents.items()]
        yield Chips("talent", "Talents", options=talents, several=True, bare=True)


def wagers(notes: Sequence[str]) -> Chips:
    """Every Wager that can be won, with a note on each."""
    choices = [
        Option(
            str(wager), " · ".join(filter(None, [f"Wager {wager}" if wager else "No Wager", note]))
        )
        for wager, note in enumerate(notes)
    ]
    return Chips("wager", "Wager", ["0"], options=choices, bare=True)


def first_throw(view: View[Game], venture: Check | Detailed | Attack) -> Throw:
    """Its pool does not depend on whom it is against, so it can be told of a masked target too."""
    character = view.game.characters[view.characters([venture.who])[0].id]
    if isinstance(venture, Attack):
        trait = venture.skill or venture.weapon_of(character).skill
    else:
        trait = venture.trait
    plain = Check(
        who=character.name,
        trait=trait,
        spend=venture.spend,
        bonus=venture.bonus,
        drama=venture.drama,
        talent=venture.talent,
    )
    return next(event.throw for event in rehearse(view, plain)[1] if isinstance(event, Checked))


def pool_of(view: View[Game], command: Command) -> Sequence[Tag]:
    if not isinstance(command, Check | Detailed | Attack):
        return []
    made = first_throw(view, command)
    return pool_tags(f"{made.trait} {made.roll.pool}", made.sources, "D")
