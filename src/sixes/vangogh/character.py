"""G1: a character's traits, and the standard set that the builder offers."""

from collections.abc import Mapping
from typing import Self

from sixes.engine import game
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
    bonus: int = 0
    """Dice that the GM has granted for the next roll on an Extended challenge."""

    @property
    def traits(self) -> dict[str, int]:
        """Everything that can be rolled."""
        return self.attributes | self.skills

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

    def blank(self) -> Self:
        return type(self)(name="")
