"""A fight as the forecast sees it: who stands where, and what each attack can do."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, TypeAlias

from sixes.fields import About
from sixes.games.vital.house_rules import AS_WRITTEN, HouseRules
from sixes.games.vital.odds.blow import blow
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.character import Character

Tactics: TypeAlias = Literal["focus", "spread"]


Aim: TypeAlias = Annotated[Tactics, About("Attack the first enemy who stands, or one at random.")]


class Fighter(NamedTuple):
    """A fighter with so many VPs left."""

    vp: int
    attack: Pool
    defense: Pool
    damage: Pool


def as_wounded(character: Character) -> tuple[Fighter, ...]:
    """A fighter after each further wound, for as long as they stand."""
    damage = character.weapons()[0].damage
    wounded = map(character.wounded, range(character.vp))
    return tuple(Fighter(c.vp, c.pool("attack"), c.pool("defense"), damage) for c in wounded)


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
        return blow(attacker.attack, target.defense, attacker.damage, target.vp, self.rules).wounds
