"""The chances of an attack, a hazard or an opposed action. Every figure for one comes from here."""

from fractions import Fraction
from typing import NamedTuple

from sixes.games.vital.house_rules import HouseRules
from sixes.games.vital.odds import exploding
from sixes.games.vital.pool import Pool, damage_tn
from sixes.odds.answer import ALWAYS, Chance


class Blow(NamedTuple):
    hit: Chance
    wounds: list[float]
    """The chance that it costs 1, 2 ... VPs."""
    fells: float

    @property
    def wound(self) -> float:
        return sum(self.wounds)


def blow(
    attack: Pool | int, defense: Pool | None, damage: Pool, vp: int, rules: HouseRules
) -> Blow:
    """`attack` is a pool, or a TN that is set already. With no `defense`, it hits."""
    hit: Chance = ALWAYS
    if defense and isinstance(attack, Pool):
        hit = lands(attack, defense, rules)
    elif defense and isinstance(attack, int):
        hit = exploding.misses(defense, attack)
    wounds = [hit * chance for chance in damage_dealt(damage, vp)] if vp else []
    return Blow(hit, wounds, wounds[-1] if vp and len(wounds) == vp else 0.0)


def mixed(blows: list[tuple[float, Blow]]) -> Blow:
    """The chances over all, given each way that an attack can go and how likely that is."""
    by_count = zip(
        *([share * chance for chance in one.wounds] for share, one in blows), strict=True
    )
    return Blow(
        sum(share * one.hit for share, one in blows),
        list(map(sum, by_count)),
        sum(share * one.fells for share, one in blows),
    )


def meeting(pool: Pool, tn: int) -> Chance:
    return ALWAYS if pool.needs(tn) == 1 else exploding.meets(pool, tn)


def damage_dealt(damage: Pool, vp: int) -> tuple[float, ...]:
    """The chance that a hit costs 1, 2 ... VPs."""
    return exploding.wounds(damage, damage_tn(vp), vp)[1:]


def lands(actor: Pool, target: Pool, rules: HouseRules) -> float:
    """The chance that the target misses the TN that the actor's result sets."""
    raised, margin = _raised(actor, rules)
    both_at_zero = exploding.misses(raised, 1) * exploding.misses(target, 1) if margin else 0
    return min(1.0, exploding.beats(raised, target) + both_at_zero)


def lands_exactly(actor: Pool, target: Pool, tn: int, rules: HouseRules) -> Fraction:
    """The same as a fraction, where the actor must first meet `tn`."""
    raised, margin = _raised(actor, rules)
    chance = exploding.beats_exactly(raised, target, tn and tn + margin)
    if margin and not tn:
        chance += (1 - exploding.meets_exactly(raised, 1)) * (
            1 - exploding.meets_exactly(target, 1)
        )
    return chance


def _raised(actor: Pool, rules: HouseRules) -> tuple[Pool, int]:
    """A TN one above the result acts as a modifier, except where both results stop at 0."""
    margin = rules.reaction_tn(0)
    return actor.plus(margin), margin
