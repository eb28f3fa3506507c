"""Putting VitalRPG sheets in a game."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from sixes import limits
from sixes.engine import cast
from sixes.engine.cast import SheetText
from sixes.engine.command import Command, OneOrGroup
from sixes.engine.game import minds_masks
from sixes.engine.sheet import Section, only_one
from sixes.fields import About
from sixes.games.vital.rules.character import ARMOR, Character, FullSheet, Range
from sixes.games.vital.rules.game import Play
from sixes.games.vital.rules.links import ChooseLinks
from sixes.games.vital.rules.possessions import Armor
from sixes.games.vital.rules.rolls import characteristics
from sixes.games.vital.sheet import character_of
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Toned


class Written(cast.Written, frozen=True, tag="written"):
    character: Character

    @minds_masks
    def tell(self) -> list[Line]:
        """A PC's possessions are the GM's to approve, so they arrive in plain view."""
        carried = [] if self.character.npc or self.quietly else self.character.possessions
        listing = "; ".join(map(str, carried))
        return [
            *super().tell(),
            *([(Toned(f"Possessions: {listing}", "faint"),)] if carried else []),
        ]


def on_joining(play: Play, character: Character, quietly: bool) -> None:
    play.emit(Written(character, quietly=quietly))
    if character.links_open:
        play.ask(ChooseLinks(who=character.id))


class Add(cast.Adding, frozen=True, tag="add"):
    """Add characters from a sheet, a stat line, or a page as it is published."""

    example = "add 'Rat: VCs 1d6, Attack 2d6, Damage 1d6, Defense 1d6, Health 1' --count 3"
    attack: Annotated[str, About("A pasted PC's two characteristics for attack.", "trait")] = ""
    defense: Annotated[str, About("Two others, for defense.", "trait")] = ""
    ask: Annotated[bool, About("Leave those for whoever plays it to choose.")] = False

    def decide(self, play: Play) -> None:
        from sixes.games.vital.pasted import read_all

        characters = read_all(self.sheet)
        if (self.attack or self.defense) and not any(c.links_open for c in characters):
            raise Illegal("That has its attack and defense already. Leave the two out.")
        self.enroll(play, *map(self._linked, characters))

    def _linked(self, character: Character) -> Character:
        if not character.links_open or (self.ask and not (self.attack or self.defense)):
            return character
        if not (self.attack and self.defense):
            raise Illegal(
                f"{character.name} has no links yet. Give two characteristics for attack, and two"
                " others for defense.",
                WayOut(example="add FILE --attack vigor,technique --defense agility,spirit"),
            )
        links = {"attack": characteristics(self.attack), "defense": characteristics(self.defense)}
        table = links | {"name": character.name, "hearts": Counter(character.unlost())}
        return replace(character, sheet=character_of(Section(table, "the character")).sheet)


class Build(cast.Building, frozen=True, tag="build"):
    """Make a character. At the terminal, with no name, it asks for each part."""

    example = (
        "build Brann --hearts vigor,vigor,luck --attack vigor,technique --defense agility,spirit"
    )
    hearts: Annotated[str, About("Three, which may repeat: vigor,vigor,luck.", "trait")] = ""
    attack: Annotated[str, About("Two characteristics to attack with.", "trait")] = ""
    defense: Annotated[str, About("Two others to defend with.", "trait")] = ""
    weapon: Annotated[str, About("What they fight with.", "name")] = ""
    damage: Annotated[str, About("Its damage dice.", "pool")] = "1d6"
    range: Annotated[Range, About("Its reach.")] = "melee"
    armor: Armor = "none"
    potions: Annotated[int, About("Healing potions, of 1 VP each.", high=limits.ITEMS)] = 0

    def decide(self, play: Play) -> None:
        if not self.weapon and (self.damage, self.range) != ("1d6", "melee"):
            raise Illegal("Name the weapon that has this damage and reach.")
        carried = [
            self.weapon and {"name": self.weapon, "damage": self.damage, "range": self.range},
            self.armor in ARMOR
            and {"name": f"{self.armor.title()} armor", "modifiers": ARMOR[self.armor]},
            self.potions and {"name": "Potion", "healing": 1, "uses": self.potions, "free": True},
        ]
        table = self.identity() | {
            "hearts": Counter(characteristics(self.hearts)),
            "attack": characteristics(self.attack),
            "defense": characteristics(self.defense),
            "possessions": list(filter(None, carried)),
        }
        cast.enroll(play, character_of(Section(table, "the character")), self.npc)


class Revise(Command, frozen=True, tag="revise"):
    """Replace a character's figures. What the new sheet does not give stays."""

    example = "revise 'Ghoul 1' 'VCs 2d6, Attack 4d6, Damage 1d6, Defense 2d6, Health 4'"
    who: OneOrGroup
    sheet: SheetText

    def decide(self, play: Play) -> None:
        from sixes.games.vital.pasted import read_all

        for old in play.find_all([self.who]):
            new = only_one(read_all(self.sheet, old))
            play.emit(Written(_revised(old, new), revised=True))


def _revised(old: Character, new: Character) -> Character:
    if isinstance(old.sheet, FullSheet) and isinstance(new.sheet, FullSheet) and new.links_open:
        new = replace(new, sheet=replace(old.sheet, hearts=new.sheet.hearts, granted=()))
    if (
        isinstance(old.sheet, FullSheet)
        and isinstance(new.sheet, FullSheet)
        and not new.sheet.granted
    ):
        new = replace(new, sheet=new.sheet.granting(*old.sheet.granted))
    if FullSheet in (type(old.sheet), type(new.sheet)) and old.sheet != new.sheet:
        raise Illegal("Hearts and links are fixed once a character exists. Add a new one.")
    if len(old.lost) >= new.health and not old.out_of_action:
        raise Illegal(f"{old.name} has lost {len(old.lost)} VPs. Heal them, or give more health.")
    lost = old.lost
    if old.out_of_action and old.sheet != new.sheet:
        lost = tuple(new.unlost())
    return replace(
        old,
        description=new.description or old.description,
        sheet=new.sheet,
        possessions=new.possessions or old.possessions,
        lost=lost,
    )
