"""Vital Characteristics, Vital Points, and the setup of PCs and simplified NPCs."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, Self, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine import character
from sixes.engine.effects import DAMAGE, Effect, Source
from sixes.engine.record import Record
from sixes.games.vital.pool import Pool
from sixes.refusal import Illegal
from sixes.text import counted, pick

VITALS = ("vigor", "intelligence", "technique", "agility", "luck", "spirit")
TRAITS = (*VITALS, "attack", "defense")
HEARTS = 3
MOST_HEARTS = 12
HEALTH = "health"
"""Where a simplified NPC's VPs sit, since they are on no characteristic."""

ARMOR = {
    "light": {"defense": 1},
    "medium": {"defense": 2, "agility": -1},
    "heavy": {"defense": 4, "agility": -2},
}
_BULKY = (ARMOR["medium"], ARMOR["heavy"])
_ARMOR_NAMES = r"(?i)(armou?r|mail|plate|leathers?|cuirass|hauberk|gambeson)\b"

Range: TypeAlias = Literal["melee", "ranged", "both"]


class Possession(character.Possession, frozen=True, kw_only=True):
    damage: Pool | None = None
    range: Range = "melee"
    several: bool = False
    """Whether it strikes several targets."""
    ignores_armor: bool = False
    modifiers: dict[str, int] = {}
    body_armor: bool = False
    healing: int | Literal["all"] = 0
    free: bool = False
    uses: int | None = None
    """What gets used up is counted in uses, and then its `count` stays 1."""

    @property
    def held(self) -> int:
        return self.count if self.uses is None else self.uses

    def holding(self, count: int) -> Self:
        return replace(self, count=count) if self.uses is None else replace(self, uses=count)

    @property
    def spent(self) -> bool:
        return self.uses == 0

    @property
    def armor(self) -> int:
        """The part of a defense that it gives as body armor. A sheet need not say that it is."""
        worn = self.body_armor or self.modifiers in _BULKY or re.search(_ARMOR_NAMES, self.name)
        return max(0, self.modifiers.get("defense", 0)) if worn and not self.spent else 0

    def effects(self) -> str:
        effects = [f"{trait} {modifier:+}" for trait, modifier in self.modifiers.items()]
        if self.damage:
            reach = "melee or ranged" if self.range == "both" else self.range
            effects.insert(0, f"{self.damage} {reach}{', several targets' if self.several else ''}")
        if self.ignores_armor:
            effects.append("ignores armor")
        if self.healing:
            effects.append(f"heals {self.healing}")
        if self.free:
            effects.append("free action")
        if self.uses is not None:
            effects.append("spent" if self.spent else counted(self.uses, "use"))
        return ", ".join(effects)


class Weapon(NamedTuple):
    damage: Pool
    range: Range = "melee"
    possession: Possession | None = None

    @property
    def ignores_armor(self) -> bool:
        return bool(self.possession and self.possession.ignores_armor)


def affected(pool: Pool, effect: Effect) -> Pool:
    """Penalties stop at one die."""
    dice = min(max(1, pool.dice + effect.dice), limits.DICE)
    return Pool(dice, pool.modifier + effect.modifier)


class Tally(NamedTuple):
    """A pool, with where each of its parts came from."""

    pool: Pool
    hearts: int = 0
    modifiers: tuple[Source, ...] = ()
    dice: tuple[Source, ...] = ()

    def plus(self, source: str, modifier: int) -> "Tally":
        if not modifier:
            return self
        modifiers = (*self.modifiers, (source, modifier))
        return Tally(self.pool.plus(modifier), self.hearts, modifiers, self.dice)

    def plus_dice(self, sources: tuple[Source, ...]) -> "Tally":
        pool = affected(self.pool, Effect(sum(dice for _, dice in sources)))
        return Tally(pool, self.hearts, self.modifiers, sources)


def in_order(hearts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(hearts, key=VITALS.index))


class FullSheet(Record, frozen=True, tag="full"):
    hearts: tuple[str, ...]
    attack: tuple[str, str]
    defense: tuple[str, str]
    granted: tuple[str, ...] = ()
    """Those of the hearts that the GM has granted since the character was made."""
    links_open: bool = False
    """Whether the links are only a suggestion, which their player has yet to settle."""

    def granting(self, *hearts: str) -> Self:
        granted = in_order((*self.granted, *hearts))
        return replace(self, hearts=in_order((*self.hearts, *hearts)), granted=granted)

    def link_of(self, characteristic: str) -> str:
        if characteristic in self.attack:
            return "attack"
        return "defense" if characteristic in self.defense else ""

    def loss_order(self) -> list[str]:
        """Unlinked hearts, then attack hearts, then defense hearts."""
        return sorted(
            self.hearts, key=lambda on: (on in self.defense, on in self.attack, VITALS.index(on))
        )

    def tally(self, trait: str, lost: tuple[str, ...]) -> Tally:
        """A die for each characteristic, and one for each unlost heart on it."""
        linked = {"attack": self.attack, "defense": self.defense}.get(trait, (trait,))
        hearts = sum(self.hearts.count(on) - lost.count(on) for on in linked)
        return Tally(Pool(len(linked) + hearts), hearts)


class SimplifiedSheet(Record, frozen=True, tag="simplified"):
    pools: dict[str, Pool]
    """One for each of `TRAITS`."""
    health: int
    damage: Pool
    range: Range = "melee"

    def loss_order(self) -> list[str]:
        return [HEALTH] * self.health

    def tally(self, trait: str, lost: tuple[str, ...]) -> Tally:
        """VPs add no dice, and each lost one is -1."""
        return Tally(self.pools[trait]).plus("wounds", -len(lost))


_BLANK = SimplifiedSheet(dict.fromkeys(TRAITS, Pool(1)), 1, Pool(1))


class Character(character.Character, frozen=True, kw_only=True):
    sheet: FullSheet | SimplifiedSheet
    possessions: tuple[Possession, ...] = ()
    lost: tuple[str, ...] = ()
    """The characteristic of each lost heart."""
    dead: bool = False

    @property
    def health(self) -> int:
        return (
            self.sheet.health if isinstance(self.sheet, SimplifiedSheet) else len(self.sheet.hearts)
        )

    @property
    def vp(self) -> int:
        return self.health - len(self.lost)

    @property
    def out_of_action(self) -> bool:
        return self.vp <= 0

    @property
    def links_open(self) -> bool:
        return isinstance(self.sheet, FullSheet) and self.sheet.links_open

    def unlost(self) -> list[str]:
        """The hearts that are left, in the order that they go when nobody picks."""
        hearts = self.sheet.loss_order()
        for heart in self.lost:
            hearts.remove(heart)
        return hearts

    def healing_order(self) -> list[str]:
        return sorted(self.lost, key=self.sheet.loss_order().index, reverse=True)

    def effects_on(self, trait: str) -> Iterator[tuple[str, Effect]]:
        """A possession's modifier reaches the one trait that it names."""
        for possession in self.possessions:
            if trait in possession.modifiers and not possession.spent:
                yield possession.name, Effect(modifier=possession.modifiers[trait], on=(trait,))
        for condition in self.conditions:
            if condition.effect.reaches(trait):
                yield condition.name, condition.effect

    def tally(self, trait: str) -> Tally:
        tally, dice = self.sheet.tally(trait, self.lost), []
        for source, effect in self.effects_on(trait):
            tally = tally.plus(source, effect.modifier)
            if effect.dice:
                dice.append((source, effect.dice))
        return tally.plus_dice(tuple(dice)) if dice else tally

    @property
    def armor(self) -> int:
        return sum(possession.armor for possession in self.possessions)

    def _wielding(self, weapon: Weapon) -> Weapon:
        for _, effect in self.effects_on(DAMAGE):
            weapon = weapon._replace(damage=affected(weapon.damage, effect))
        return weapon

    def pool(self, trait: str) -> Pool:
        return self.tally(trait).pool

    def weapons(self) -> list[Weapon]:
        """The first is used unless another is named, and bare hands deal 1d6."""
        weapons = [
            Weapon(p.damage, p.range, p) for p in self.possessions if p.damage and not p.spent
        ]
        if isinstance(self.sheet, SimplifiedSheet):
            weapons.insert(0, Weapon(self.sheet.damage, self.sheet.range))
        return list(map(self._wielding, weapons or [Weapon(Pool(1))]))

    def weapon(self, name: str) -> Weapon:
        if not name:
            return self.weapons()[0]
        possession = self.usable(name)
        if not possession.damage:
            raise Illegal(f"{possession.name} deals no damage. Attack with a weapon.")
        return self._wielding(Weapon(possession.damage, possession.range, possession))

    def possession(self, name: str) -> Possession:
        return pick(
            name, {p.name: p for p in self.possessions}, f"possession of {self.name}'s named"
        )

    def usable(self, name: str) -> Possession:
        possession = self.possession(name)
        if possession.spent:
            raise Illegal(f"{possession.name} is spent. The GM can give a new one.")
        return possession

    def check_standing(self) -> Self:
        if self.out_of_action:
            raise Illegal(f"{self.name} is out of action, and does nothing until healed.")
        return self

    def wounded(self, count: int) -> Self:
        """The same character with this many more hearts gone, in the default order."""
        return replace(self, lost=(*self.lost, *self.unlost()[:count]))

    @property
    def fallen(self) -> bool:
        return self.out_of_action

    def blank(self) -> Self:
        lost = (HEALTH,) if self.out_of_action else ()
        return type(self)(name="", sheet=_BLANK, lost=lost, dead=self.dead)

    def figures(self, own: bool) -> Self:
        return replace(self.blank(), sheet=self.sheet, lost=self.lost)

    def check(self) -> None:
        limits.within(self.health, 1, limits.HEALTH, "The VPs of a character")
        limits.at_most(len(self.possessions), limits.ITEMS, "possessions")
        limits.within(len(self.unlost()), self.vp, self.vp, "The hearts that are left")
        damage = [possession.damage for possession in self.possessions if possession.damage]
        for pool in *(self.sheet.tally(trait, ()).pool for trait in TRAITS), *damage:
            limits.dice_in_pool(pool.dice)
        limits.dice_in_pool(self.weapons()[0].damage.dice)
