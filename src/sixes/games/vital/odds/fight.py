"""A fight as the forecast sees it: who stands where, and what each attack can do."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, TypeAlias

from sixes.fields import About
from sixes.games.vital.house_rules import AS_WRITTEN, HouseRules
from sixes.games.vital.odds.blow import blow
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.game import Tactics

Aim: TypeAlias = Annotated[Tactics, About("Attack the first enemy who stands, or one at random.")]


class Fighter(NamedTuple):
    """A fighter with so many VPs left."""

    vp: int
    attack: Pool
    defense: Pool
    damage: Pool
    armor: int = 0
    ignores_armor: bool = False


def as_wounded(character: Character) -> tuple[Fighter, ...]:
    """A fighter after each further wound, for as long as they stand."""
    weapon, armor = character.weapons()[0], character.armor
    return tuple(
        Fighter(
            c.vp, c.pool("attack"), c.pool("defense"), weapon.damage, armor, weapon.ignores_armor
        )
        for c in map(character.wounded, range(character.vp))
    )


class Fight(NamedTuple):
    fighters: Sequence[tuple[Fighter, ...]]
    """The party and then the foes, which is also their order on a tie."""
    party: int
    tactics: Tactics = "focus"
    rules: HouseRules = AS_WRITTEN
    opening: Sequence[int] | None = None
    """The turns that are left in a round whose order is known."""

    @classmethod
    def between(
        cls,
        party: Sequence[Character],
        foes: Sequence[Character],
        tactics: Tactics = "focus",
        rules: HouseRules = AS_WRITTEN,
    ) -> "Fight":
        return cls([*map(as_wounded, party), *map(as_wounded, foes)], len(party), tactics, rules)

    def wounds(self, attacker: Fighter, target: Fighter) -> list[float]:
        """The chance that an attack costs 1, 2 ... VPs."""
        defense = target.defense.plus(-target.armor) if attacker.ignores_armor else target.defense
        return blow(attacker.attack, defense, attacker.damage, target.vp, self.rules).wounds
