"""A pool in words, for someone who would add the dice up."""

from collections.abc import Sequence

from sixes.engine.command import Command
from sixes.engine.view import View
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.attack import Attack
from sixes.games.vital.rules.character import Tally
from sixes.games.vital.rules.game import Game
from sixes.games.vital.rules.opposed import Oppose
from sixes.games.vital.rules.rolls import characteristic
from sixes.games.vital.rules.unopposed import Check
from sixes.screens.help import read_help
from sixes.screens.offering import pool_tags
from sixes.screens.views import Tag

HELP = read_help(__package__)


def explained(pool: Pool, tn: int | None = None) -> str:
    words = ["1 die" if pool.dice == 1 else f"{pool.dice} dice, keep the highest"]
    if pool.modifier:
        words.append(f"{'add' if pool.modifier > 0 else 'take off'} {abs(pool.modifier)}")
    return ", ".join(words if tn is None else [*words, f"need {tn}"])


def effects(tally: Tally) -> list[Tag]:
    return [*pool_tags("", tally.dice, "d6"), *pool_tags("", tally.modifiers)]


def pool_of(view: View[Game], command: Command) -> Sequence[Tag]:
    if not isinstance(command, Check | Oppose | Attack):
        return []
    trait = "attack" if isinstance(command, Attack) else characteristic(command.trait)
    first = view.game.characters[view.characters([command.who])[0].id]
    tally = first.tally(trait).plus("GM", command.modifier)
    return [Tag(f"{trait.title()} {tally.pool}"), *effects(tally)]
