"""A character's traits, and the standard set that the builder offers."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from msgspec.structs import replace

from sixes import limits
from sixes.engine import character
from sixes.engine.effects import DAMAGE, NO_EFFECT, Effect, Source
from sixes.engine.game import Audience
from sixes.refusal import Illegal, Unknown
from sixes.text import fold, pick_name

ATTRIBUTES = ("Might", "Finesse", "Cunning", "Will")
SKILLS = {
    "Might": ("Athletics",),
    "Finesse": ("Driving", "Fighting", "Piloting", "Shooting", "Stealth"),
    "Cunning": (
        "Bluff", "Healing", "Helm", "Investigation", "Knowledge", "Notice", "Repair",
        "Social Circles", "Survival", "Taunt", "Wrangling",
    ),
    "Will": ("Concentration", "Intimidation", "Persuasion"),
}  # fmt: skip
LINKED = {skill: attribute for attribute, skills in SKILLS.items() for skill in skills}
PASSIVES = ("Defense", "Toughness")
ATTRIBUTE_DICE = 9
HIGHEST_ATTRIBUTE = 5
SKILL_POINTS = 15
ARMOR = {"light": 1, "medium": 2, "heavy": 3}
PASSIONS = ("Rage", "Noble", "Fear", "Focus")
MOST_TALENTS = 3


_STANDARD = {fold(name): name for name in (*ATTRIBUTES, *LINKED, *PASSIVES)} | {
    "defence": "Defense"
}


def standard_spelling(trait: str) -> str:
    return _STANDARD.get(fold(trait), trait)


def is_rolled(trait: str) -> bool:
    """Whether this is one of the standard attributes and skills, which are dice."""
    return trait in ATTRIBUTES or trait in LINKED


def skill_points(attributes: Mapping[str, int], skills: Mapping[str, int]) -> int:
    """A level costs 1 up to the linked attribute, and 2 above it. Other skills have no link."""
    return sum(
        level + max(0, level - attributes.get(LINKED.get(skill, ""), level))
        for skill, level in skills.items()
    )


def reaches(effect: Effect, trait: str, damage: bool) -> bool:
    return (effect.names(DAMAGE) or effect.names(trait)) if damage else effect.reaches(trait)


class Damage(NamedTuple):
    """A weapon's damage: a trait and so many more dice, or with no trait, just those dice."""

    trait: str
    dice: int

    def __str__(self) -> str:
        if not self.trait:
            return f"{self.dice}D"
        return f"{self.trait}{self.dice:+}D" if self.dice else self.trait


class Mark(NamedTuple):
    """A hit whose harm the GM has yet to record."""

    margin: int | None
    """None in a player's view of a secret one."""
    secret: bool = False


class Possession(character.Possession, frozen=True, kw_only=True):
    armor: int = 0
    damage: Damage | None = None
    skill: str = "Fighting"
    effect: Effect = NO_EFFECT

    def effects(self) -> str:
        weapon = f"{self.skill}, damage {self.damage}" if self.damage else ""
        armor = f"armor +{self.armor}" if self.armor else ""
        return ", ".join(filter(None, [weapon, armor, str(self.effect)]))


class Character(character.Character, frozen=True, kw_only=True):
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    signs: dict[str, str] = {}
    passive: dict[str, int] = {}
    advantage: int = 0
    private_advantage: int = 0
    """The part of it that private rolls earned."""
    gm_advantage: int = 0
    """The part that only the GM knows of."""
    bonus: int = 0
    """Dice that the GM has granted for the next roll on an Extended challenge."""
    possessions: tuple[Possession, ...] = ()
    talents: dict[str, Effect] = {}
    passions: dict[str, str] = {}
    drama: int = 0
    stirred: tuple[str, ...] = ()
    """The Passions that have given their Drama Point in this scene."""
    free_drama: int = 0
    """Those points, while they are unspent."""
    hits: tuple[Mark, ...] = ()
    wounds: int = 0
    out_of_action: bool = False

    @property
    def drama_points(self) -> int:
        return self.drama + self.free_drama

    @property
    def armor(self) -> int:
        return max((possession.armor for possession in self.possessions), default=0)

    def effects(self) -> Iterator[tuple[str, Effect]]:
        held: tuple[Possession | character.Condition, ...] = (*self.possessions, *self.conditions)
        for source in held:
            if source.effect.dice:
                yield source.name, source.effect

    def sources(self, trait: str, damage: bool = False) -> list[Source]:
        """The dice that possessions and conditions add to a roll."""
        return [(name, e.dice) for name, e in self.effects() if reaches(e, trait, damage)]

    def difficulty(self, passive: str) -> int:
        """An effect reaches a passive attribute only by naming it, as cover does."""
        effects = sum(effect.dice for _, effect in self.effects() if effect.names(passive))
        return max(0, self.passive[passive] + effects)

    def check_standing(self) -> Self:
        if self.out_of_action:
            raise Illegal(f"{self.name} is out of the fight, and makes no rolls until healed.")
        return self

    @property
    def traits(self) -> dict[str, int]:
        """Everything that can be rolled."""
        return self.attributes | self.skills

    def dice(self, trait: str) -> int:
        """The GM may name bare dice. A trait that has left the sheet rolls the least there is."""
        bare = re.fullmatch("([0-9]+)D", trait)
        return self.traits.get(trait, int(bare[1]) if bare else 1)

    def trait(self, name: str) -> str:
        if (skill := standard_spelling(name)) in LINKED and skill not in self.traits:
            raise Unknown(
                f"{self.name} has no {skill}."
                f" Roll its attribute, {LINKED[skill]}, or have the GM add the trait."
            )
        return pick_name(name, self.traits, f"trait of {self.name}'s named")

    def passive_trait(self, name: str) -> str:
        what = f"passive attribute of {self.name}'s named"
        return pick_name(standard_spelling(name), self.passive, what)

    def advantage_by_audience(self) -> dict[Audience, int]:
        secret = self.private_advantage + self.gm_advantage
        return {
            "public": self.advantage - secret,
            "private": self.private_advantage,
            "gm": self.gm_advantage,
        }

    def earning(self, points: int, audience: Audience) -> Self:
        """Advantage is as secret as the roll that earned it, until it is spent."""
        held = self.advantage_by_audience()
        held[audience] += points
        total = sum(held.values())
        gm = min(total, held["gm"])
        private = min(total - gm, held["private"])
        return replace(self, advantage=total, private_advantage=private, gm_advantage=gm)

    def holding(self, points: int) -> Self:
        return replace(self, advantage=points, private_advantage=0, gm_advantage=0)

    @property
    def fallen(self) -> bool:
        return self.out_of_action

    def blank(self) -> Self:
        return type(self)(name="", out_of_action=self.out_of_action)

    def figures(self, own: bool) -> Self:
        held = self.advantage_by_audience()
        return replace(
            self.blank(),
            attributes=self.attributes,
            skills=self.skills,
            signs=self.signs,
            passive=self.passive,
            advantage=held["public"] + (held["private"] if own else 0),
            bonus=self.bonus,
            talents=self.talents,
            passions=self.passions,
            drama=self.drama,
            stirred=self.stirred,
            free_drama=self.free_drama,
            hits=tuple(Mark(None) if mark.secret else mark for mark in self.hits),
            wounds=self.wounds,
        )

    def check(self) -> None:
        limits.at_most(len(self.traits) + len(self.passive), limits.ITEMS, "traits")
        for dice in self.traits.values():
            limits.dice_in_pool(dice)
