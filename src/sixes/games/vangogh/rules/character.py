"""A character's traits, and the standard set that the builder offers."""

import re
from collections.abc import Mapping
from typing import Self

from msgspec.structs import replace

from sixes import limits
from sixes.engine import game
from sixes.engine.game import Audience
from sixes.refusal import Unknown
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


class Character(game.Character, frozen=True, kw_only=True):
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

    def blank(self) -> Self:
        return type(self)(name="")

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
        )

    def check(self) -> None:
        limits.at_most(len(self.traits) + len(self.passive), limits.ITEMS, "traits")
        for dice in self.traits.values():
            limits.dice_in_pool(dice)
