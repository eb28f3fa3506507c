"""What a condition can do in VitalRPG: dice, a modifier, or both."""

from typing import Annotated

from sixes import limits
from sixes.engine.character import Character
from sixes.engine.conditions import Conditioning
from sixes.engine.effects import DAMAGE, Effect
from sixes.fields import About
from sixes.games.vital.rules.character import TRAITS
from sixes.text import pick_name


class SetCondition(Conditioning, frozen=True, tag="condition"):
    """Record a condition on a character, with any effect on their rolls, or clear one."""

    example = "condition Jo cover --modifier 2 --on defense --once"
    modifier: Annotated[int, About("What it adds to a result, or takes.", low=-limits.NUMBER)] = 0

    def effect(self, character: Character, traits: list[str]) -> Effect:
        typed = (trait.lower().replace("defence", "defense") for trait in traits)
        on = dict.fromkeys(pick_name(trait, (*TRAITS, DAMAGE), "trait") for trait in typed)
        return Effect(self.bonus, self.modifier, tuple(on))
