"""Putting Van Gogh sheets in a game, and changing their traits."""

import re
from typing import Annotated, TypeVar

from msgspec.structs import replace

from sixes import limits
from sixes.adventure.commands import Opening
from sixes.engine import cast
from sixes.engine.cast import SheetText
from sixes.engine.command import Anyone, Command, OneOrGroup
from sixes.engine.game import AnyGame
from sixes.engine.possessions import ArmorWeight
from sixes.engine.sheet import Section, check_fits, only_one
from sixes.fields import About
from sixes.games.vangogh.pool import read_vangogh
from sixes.games.vangogh.rules.character import (
    ARMOR,
    ATTRIBUTES,
    PASSIVES,
    Character,
    is_rolled,
    standard_spelling,
)
from sixes.games.vangogh.rules.fights import StartFight
from sixes.games.vangogh.rules.game import Play
from sixes.games.vangogh.sheet import character_of, write_sheet
from sixes.refusal import Illegal, Unreadable, WayOut
from sixes.story import Line, aside
from sixes.text import clean_name, fold, pick_name, quoted, spelled

T = TypeVar("T")


class Written(cast.Written, frozen=True, tag="written"):
    character: Character

    def evolve(self, game: AnyGame) -> AnyGame:
        """A new sheet leaves held Advantage as secret as it was."""
        old = game.characters.get(self.character.id)
        if not isinstance(old, Character):
            return game.put(self.character)
        private, gm = old.private_advantage, old.gm_advantage
        return game.put(replace(self.character, private_advantage=private, gm_advantage=gm))


def on_joining(play: Play, character: Character, quietly: bool) -> None:
    play.emit(Written(character, quietly=quietly))


class Add(cast.Adding, frozen=True, tag="add"):
    """Add characters from a sheet, a stat line, or a page as it is published."""

    example = "add 'Guard: Fighting 3D, Might 2D, Defense 2, Toughness 2' --count 3"

    def decide(self, play: Play) -> None:
        from sixes.games.vangogh.pasted import read_all

        self.enroll(play, *read_all(self.sheet))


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
    weapon: Annotated[str, About("What they fight with.", "name")] = ""
    damage: Annotated[str, About("Its damage dice.", "pool")] = "Might+1D"
    armor: Annotated[ArmorWeight, About("Body armor.")] = "none"
    talents: Annotated[tuple[str, ...], About("Up to three, with their dice: Tinkerer 1.")] = ()
    passions: Annotated[tuple[str, ...], About("What stirs a Passion: Rage=Bullies.")] = ()

    @property
    def attributes(self) -> dict[str, int]:
        return {name: getattr(self, name.lower()) for name in ATTRIBUTES}

    @property
    def bought(self) -> dict[str, int]:
        skills: dict[str, int] = {}
        for text in self.skills:
            for name, dice in map(read_skill, filter(str.strip, text.split(","))):
                if skills.setdefault(name, dice) != dice:
                    raise Unreadable(f"That gives {name} twice. Keep one.")
        return {name: dice for name, dice in skills.items() if dice}

    def decide(self, play: Play) -> None:
        if not self.weapon and self.damage != "Might+1D":
            raise Illegal("Name the weapon that has this damage.")
        carried = [
            self.weapon and {"name": self.weapon, "damage": self.damage},
            self.armor in ARMOR and {"name": f"{self.armor.title()} armor", "armor": self.armor},
        ]
        talents = (one for text in self.talents for one in text.split(",") if one.strip())
        table = self.identity() | {
            "possessions": list(filter(None, carried)),
            "talents": dict(map(read_skill, talents)),
            "passions": dict(passion.partition("=")[::2] for passion in self.passions),
            "attributes": self.attributes,
            "skills": self.bought,
            "signs": dict(sign.partition("=")[::2] for sign in self.signs),
            "passive": {name: getattr(self, name.lower()) for name in PASSIVES},
        }
        character = character_of(Section(table, "the character"))
        check_fits(write_sheet(character))
        cast.enroll(play, character, self.npc)


def read_skill(text: str) -> tuple[str, int]:
    """Any name makes a skill, so the start of a standard one is not completed."""
    if not (found := re.fullmatch(r"(.*[^ 0-9=:])[ =:]*([0-9]{1,9}) ?[dD]?", text.strip())):
        raise Unreadable(f"{quoted(text)} is not a skill and its dice. Write it as: Fighting 3")
    name = standard_spelling(clean_name(found[1]))
    return name, limits.within(int(found[2]), 0, limits.DICE, "A skill's dice")


class Revise(Command, frozen=True, tag="revise"):
    """Replace a character's traits. What else the new sheet does not give stays."""

    example = "revise 'Bandit 1' 'Fighting 4D, Might 3D, Defense 2, Toughness 3'"

    who: OneOrGroup
    sheet: SheetText

    def decide(self, play: Play) -> None:
        from sixes.games.vangogh.pasted import read_all

        new = only_one(read_all(self.sheet))
        for old in play.find_all([self.who]):
            signs = {skill: sign for skill, sign in old.signs.items() if skill in new.skills}
            character = replace(
                old,
                description=new.description or old.description,
                attributes=new.attributes,
                skills=new.skills,
                passive=new.passive,
                signs=new.signs or signs,
                possessions=new.possessions or old.possessions,
                talents=new.talents or old.talents,
                passions=new.passions or old.passions,
                drama=new.drama or old.drama,
            )
            play.emit(Written(character, revised=True))


class SetTrait(Command, frozen=True, tag="trait"):
    """Give a character a trait, change one, or take one away."""

    example = "trait 'Bandit 1' Shooting 3D"

    who: OneOrGroup
    name: Annotated[str, About("The trait.", "name")]
    rating: Annotated[
        str, About("Dice such as 3D, a passive number such as 2, or none.", positional=True)
    ] = ""
    sign: Annotated[str, About("The skill's Sign, or none.")] = ""

    def decide(self, play: Play) -> None:
        if not (self.rating or self.sign):
            raise Illegal("Give the trait a rating, such as 3D or 2, or a Sign.")
        for character in play.find_all([self.who]):
            name = self._meant(character)
            if self.rating:
                character = _rated(character, name, fold(self.rating))
            if self.sign:
                character = _signed(character, name, self.sign)
            character.check()
            check_fits(write_sheet(character))
            play.emit(TraitSet(character, trait=name))

    def _meant(self, character: Character) -> str:
        """A rating can add a trait, so only its whole name picks one that is held."""
        held, name = [*character.traits, *character.passive], standard_spelling(self.name)
        if fold(self.rating) in ("", "none") or spelled(name, held):
            return pick_name(name, held, f"trait of {character.name}'s named")
        return name


class SetSign(Command, frozen=True, tag="sign"):
    """Say how one of a character's skills shows."""

    example = "sign Bram Notice 'He never blinks.'"
    for_players = True

    who: Anyone
    skill: Annotated[str, About("The skill.", "trait")]
    text: Annotated[str, About("Its Sign, or none.")]

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        SetTrait(who=character.name, name=self.skill, sign=self.text).decide(play)


def _rated(character: Character, name: str, rating: str) -> Character:
    if rating == "none":
        return replace(
            character,
            attributes=_without(character.attributes, name),
            skills=_without(character.skills, name),
            signs=_without(character.signs, name),
            passive=_without(character.passive, name),
        )
    bare = re.fullmatch("[0-9]{1,9}", rating)
    rolled = name in character.traits or (is_rolled(name) and name not in character.passive)
    if bare and not rolled:
        number = limits.within(int(rating), 0, limits.NUMBER, "A passive attribute")
        return replace(character, passive=character.passive | {name: number})
    dice = {name: read_vangogh(f"{rating}D" if bare else rating).dice}
    if not rolled and (name in character.passive or name in PASSIVES):
        raise Illegal(f"{name} is a passive attribute, which is not rolled. Give a plain number.")
    if name in character.attributes or (name in ATTRIBUTES and name not in character.skills):
        return replace(character, attributes=character.attributes | dice)
    return replace(character, skills=character.skills | dice)


def _signed(character: Character, name: str, sign: str) -> Character:
    if name not in character.skills:
        raise Illegal(f"Only a skill carries a Sign, and {name} is not one.")
    if fold(sign) == "none":
        return replace(character, signs=_without(character.signs, name))
    return replace(character, signs=character.signs | {name: sign})


def _without(traits: dict[str, T], name: str) -> dict[str, T]:
    return {trait: rating for trait, rating in traits.items() if trait != name}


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
        return [(character.who, has, *aside(character.signs.get(trait, "")), ".")]


class StartEncounter(Opening, frozen=True, tag="encounter start"):
    """Bring the NPCs of a scene or a prepared encounter on stage."""

    example = "encounter start Cutter --show open"
    fight: Annotated[bool, About("Begin a fight with them.")] = False

    def decide(self, play: Play) -> None:
        self.bring_on(play)
        if self.fight and play.game.fight is None:
            StartFight().decide(play)
        if not play.events:
            if play.game.fight:
                raise Illegal("They are in the fight already.")
            raise Illegal("They are on stage already.", WayOut("Begin a fight", "combat start"))
