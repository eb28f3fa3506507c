"""What a condition can do in Van Gogh: dice on rolls, or as much on a passive attribute."""

from sixes.engine.conditions import Conditioning
from sixes.engine.effects import DAMAGE, Effect
from sixes.engine.game import Own
from sixes.games.vangogh.rules.character import (
    ATTRIBUTES,
    LINKED,
    PASSIVES,
    Character,
    standard_spelling,
)
from sixes.text import pick_name


def traits_reached(typed: list[str], character: Character | None = None) -> tuple[str, ...]:
    own = (*character.traits, *character.passive) if character else ()
    known = dict.fromkeys((*own, *ATTRIBUTES, *LINKED, *PASSIVES, DAMAGE))
    return tuple(
        dict.fromkeys(pick_name(standard_spelling(name), known, "trait") for name in typed)
    )


class SetCondition(Conditioning, frozen=True, tag="condition"):
    """Record a condition on a character, with any effect on their rolls, or clear one."""

    example = "condition Bram cover --bonus 1 --on defense --once"

    def effect(self, character: Own, traits: list[str]) -> Effect:
        return Effect(self.bonus, on=traits_reached(traits, character))
