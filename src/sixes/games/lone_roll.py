"""A roll outside any game, in any game's notation."""

from collections.abc import Mapping

from sixes.dice import SYSTEM, Dice, TypedDice
from sixes.fields import Field, fields_of, merged
from sixes.games import GAMES
from sixes.games.notation import foreign_option, read_pool
from sixes.story import AnyRoll


def roll_options() -> list[Field]:
    return merged({game.title: fields_of(game.notation.roll) for game in GAMES.values()})


def roll_pool(
    text: str, options: Mapping[str, object], dice: str | None = None, seed: int | None = None
) -> AnyRoll:
    source = SYSTEM if seed is None else Dice.seeded(seed)
    typed = None if dice is None else TypedDice(dice, source)
    game, pool = read_pool(text)
    if options:
        options = {name: value for name, value in options.items() if value is not None}
        for name in options.keys() - game.notation.options:
            owners = [other for other in GAMES.values() if name in other.notation.options]
            raise foreign_option(text, name, owners)
    rolled = game.notation.roll(pool, typed or source, **options)
    if typed:
        typed.check_spent()
    return rolled
