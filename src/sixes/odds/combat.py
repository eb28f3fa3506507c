"""A fight as the forecast sees it: who stands where, and what each attack can do."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from sixes.odds import exploding
from sixes.pools.vital import Pool
from sixes.vital.character import Character
from sixes.vital.damage import damage_tn

Tactics: TypeAlias = Literal["focus", "spread"]


class Shape(NamedTuple):
    """A fighter with so many VPs left."""

    vp: int
    attack: Pool
    defense: Pool
    damage: Pool


def shapes(character: Character) -> tuple[Shape, ...]:
    """A fighter after each further wound, for as long as they stand."""
    damage = character.weapons()[0].damage
    wounded = map(character.wounded, range(character.vp))
    return tuple(Shape(c.vp, c.pool("attack"), c.pool("defense"), damage) for c in wounded)


def damage_dealt(damage: Pool, vp: int) -> tuple[float, ...]:
    """The chance that a hit costs 1, 2 ... VPs."""
    return exploding.wounds(damage, damage_tn(vp), vp)[1:]


def blow(attacker: Shape, target: Shape) -> list[float]:
    """The chance that an attack costs 1, 2 ... VPs."""
    hit = exploding.beats(attacker.attack, target.defense)
    return [hit * chance for chance in damage_dealt(attacker.damage, target.vp)]


class Fight(NamedTuple):
    fighters: Sequence[tuple[Shape, ...]]
    """The party and then the foes, which is also their order on a tie."""
    party: int
    tactics: Tactics = "focus"
    opening: Sequence[int] | None = None
    """The turns that are left in a round whose order is known."""

    @classmethod
    def between(
        cls, party: Sequence[Character], foes: Sequence[Character], tactics: Tactics = "focus"
    ) -> "Fight":
        return cls([*map(shapes, party), *map(shapes, foes)], len(party), tactics)
