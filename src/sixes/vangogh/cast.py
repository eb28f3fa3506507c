"""Putting Van Gogh sheets in a game, and changing their traits."""

import re
from typing import Annotated

from msgspec.structs import replace

from sixes import limits
from sixes.engine import cast
from sixes.engine.cast import SheetText
from sixes.engine.command import Anyone, Command
from sixes.engine.encounters import Opening
from sixes.engine.sheet import Section
from sixes.fields import About
from sixes.pools.notation import read_vangogh
from sixes.refusal import Illegal, Unreadable
from sixes.story import Line, aside
from sixes.text import clean_name, fold, pick_name, quoted
from sixes.vangogh.character import ATTRIBUTES, LINKED, PASSIVES, Character, standard_spelling
from sixes.vangogh.game import Play
from sixes.vangogh.sheet import character_of, read_character


class Written(cast.Written, frozen=True, tag="written"):
    character: Character


class Add(cast.Adding, frozen=True, tag="add"):
    """Add a character from a sheet, or an NPC from a stat line."""

    example = "add 'Guard: Fighting 3D, Might 2D, Defense 2, Toughness 2' --count 3"

    def decide(self, play: Play) -> None:
        self.enroll(play, Written, read_character(self.sheet))


Attribute = Annotated[int, About("Its dice. The four usually share 9.", low=1, high=limits.DICE)]
Passive = Annotated[int, About("The passive attribute.")]


class Build(cast.Building, frozen=True, tag="build"):
    """Make a character. At the terminal, with no name, it asks for each part."""

    example = "build Ada --finesse 3 --skills 'Fighting 3, Stealth 4' --signs 'Stealth=Soft shoes.'"
    might: Attribute = 2
    finesse: Attribute = 2
    cunning: Attribute = 2
    will: Attribute = 2
    skills: Annotated[tuple[str, ...], About("Skills and their dice: Fighting 3, Notice 2.")] = ()
    signs: Annotated[tuple[str, ...], About("A skill's Sign: Notice=Never blinks.")] = ()
    defense: Passive = 2
    toughness: Passive = 2

    @property
    def attributes(self) -> dict[str, int]:
        return {name: getattr(self, name.lower()) for name in ATTRIBUTES}

    @property
    def bought(self) -> dict[str, int]:
        skills = dict(
            read_skill(one) for text in self.skills for one in text.split(",") if one.strip()
        )
        return {name: dice for name, dice in skills.items() if dice}

    def decide(self, play: Play) -> None:
        table = self.identity() | {
            "attributes": self.attributes,
            "skills": self.bought,
            "signs": dict(sign.partition("=")[::2] for sign in self.signs),
            "passive": {name: getattr(self, name.lower()) for name in PASSIVES},
        }
        cast.enroll(play, Written, character_of(Section(table, "the character")), self.npc)


def read_skill(text: str) -> tuple[str, int]:
    """`fight 3` is three dice of Fighting. A name that begins no standard skill is a new one."""
    if not (found := re.fullmatch(r"(.*[^ 0-9=:])[ =:]*([0-9]{1,9}) ?[dD]?", text.strip())):
        raise Unreadable(f"{quoted(text)} is not a skill and its dice. Write it as: Fighting 3")
    fitting = [skill for skill in LINKED if fold(skill).startswith(fold(found[1]))]
    name = pick_name(found[1], fitting, "skill") if fitting else clean_name(found[1])
    return name, limits.within(int(found[2]), 0, limits.DICE, "A skill's dice")


class Revise(Command, frozen=True, tag="revise"):
    """Replace a character's sheet. Their name, conditions and notes stay."""

    example = "revise 'Bandit 1' 'Fighting 4D, Might 3D, Defense 2, Toughness 3'"
    who: Anyone
    sheet: SheetText

    def decide(self, play: Play) -> None:
        old, new = play.find(self.who), read_character(self.sheet)
        play.emit(Written(cast.revised(old, new, advantage=old.advantage, bonus=old.bonus), True))


class SetTrait(Command, frozen=True, tag="trait"):
    """Give a character a trait, change one, or take one away."""

    example = "trait 'Bandit 1' Shooting 3D"
    who: Anyone
    name: Annotated[str, About("The trait.", "name")]
    rating: Annotated[
        str, About("Dice such as 3D, a passive number such as 2, or none.", positional=True)
    ] = ""
    sign: Annotated[str, About("The skill's Sign, or none.")] = ""

    def decide(self, play: Play) -> None:
        character = play.find(self.who)
        held = [*character.traits, *character.passive]
        name = standard_spelling(self.name)
        name = next((trait for trait in held if fold(trait) == fold(name)), name)
        if not (self.rating or self.sign):
            raise Illegal("Give the trait a rating, such as 3D or 2, or a Sign.")
        if fold(self.rating) in ("", "none"):
            name = pick_name(name, held, f"trait of {character.name}'s named")
        if self.rating:
            character = _rated(character, name, fold(self.rating))
        if self.sign and name not in character.skills:
            raise Illegal(f"Only a skill carries a Sign, and {name} is not one.")
        signs = character.signs | ({name: self.sign} if self.sign else {})
        signs = {
            k: sign for k, sign in signs.items() if k in character.skills and fold(sign) != "none"
        }
        limits.at_most(len(character.traits) + len(character.passive), limits.ITEMS, "traits")
        play.emit(TraitSet(replace(character, signs=signs), trait=name))


def _rated(character: Character, name: str, rating: str) -> Character:
    kinds = {kind: dict(getattr(character, kind)) for kind in ("attributes", "skills", "passive")}
    home, number = "", 0
    if rating.isascii() and rating.isdigit():
        home, number = (
            "passive",
            limits.within(int(rating[:9]), 0, limits.NUMBER, "A passive attribute"),
        )
    elif rating != "none":
        attribute = name in ATTRIBUTES or name in character.attributes
        home, number = "attributes" if attribute else "skills", read_vangogh(rating).dice
    for kind, traits in kinds.items():
        if kind == home:
            traits[name] = number
        else:
            traits.pop(name, None)
    return replace(character, **kinds)


class TraitSet(Written, frozen=True, kw_only=True, tag="trait set"):
    trait: str

    def tell(self) -> list[Line]:
        character, trait = self.character, self.trait
        rating = (
            f"{character.traits[trait]}D"
            if trait in character.traits
            else character.passive.get(trait)
        )
        has = f" no longer has {trait}" if rating is None else f" has {trait} {rating}"
        return [character.who.veil(character.who, has, *aside(character.signs.get(trait, "")), ".")]


class StartEncounter(Opening, frozen=True, tag="encounter start"):
    """Bring a prepared encounter on stage."""

    example = "encounter start Cutter --show open"

    def decide(self, play: Play) -> None:
        self.bring_on(play)
