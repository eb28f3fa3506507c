"""Possessions: what they can do, and using them. `engine/possessions.py` counts and moves them."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from sixes.engine import possessions
from sixes.engine.command import Actor
from sixes.engine.game import Event, minds_masks
from sixes.engine.possessions import ArmorWeight, Held
from sixes.engine.printed import Printed
from sixes.fields import About
from sixes.games.vital.printed import read_modifier, read_notes
from sixes.games.vital.rules.character import ARMOR, Character, Possession, Range
from sixes.games.vital.rules.chase import check_contact
from sixes.games.vital.rules.game import Play
from sixes.games.vital.rules.healing import heal
from sixes.games.vital.rules.turns import Action
from sixes.games.vital.sheet import possession_table, read_possession
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.text import counted

Armor = Annotated[ArmorWeight, About("Body armor.")]


class Given(possessions.Given, frozen=True, tag="possession given"):
    possession: Possession


class Give(possessions.Giving, frozen=True, tag="possession give"):
    """Give a possession, more of one, or new effects for one."""

    given = Given
    example = "possession give Jo Potion --healing 1 --uses 1 --free"
    damage: Annotated[str, About("Its damage dice, such as 2d6.", "pool", gm=True)] = ""
    range: Annotated[Range | None, About("Its reach. Melee, unless you say.", gm=True)] = None
    several: Annotated[bool, About("It strikes several targets.", gm=True)] = False
    ignores_armor: Annotated[bool, About("Body armor does not stop it.", gm=True)] = False
    modifier: Annotated[
        tuple[str, ...], About("A modifier, such as agility+1 or defense+2.", gm=True)
    ] = ()
    armor: Annotated[ArmorWeight, About("Body armor.", gm=True)] = "none"
    healing: Annotated[str, About("The VPs that it heals: a number, or all.", gm=True)] = ""
    uses: Annotated[int | None, About("How often it can be used.", low=1, gm=True)] = None
    free: Annotated[bool, About("Using it is a free action.", gm=True)] = False

    def described(self, printed: Printed, held: Possession | None) -> Possession:
        table = possession_table(held) if held else {"name": printed.name}
        noted = read_notes(printed.notes)
        modifiers = Counter(ARMOR.get(self.armor, {}))
        for text in self.modifier:
            for trait, modifier in map(read_modifier, filter(str.strip, text.split(","))):
                modifiers[trait] += modifier
        options = {
            "damage": self.damage,
            "range": self.range,
            "several": self.several,
            "ignores_armor": self.ignores_armor,
            "modifiers": (held.modifiers if held else {}) | noted.get("modifiers", {}) | modifiers,
            "body_armor": self.armor in ARMOR,
            "healing": self.healing,
            "uses": self.uses,
            "free": self.free,
        }
        table = {**table, **noted} | {key: value for key, value in options.items() if value}
        if (self.range or self.several or self.ignores_armor) and "damage" not in table:
            raise Illegal(f"Only a weapon has a reach or targets. Give {printed.name} its damage.")
        if held is None and "healing" in table and (self.count or printed.count_given):
            table.setdefault("uses", 1)
        if "uses" in table:
            table.pop("count", None)
        return read_possession(table)

    def so_many(self, printed: Printed) -> int | None:
        count, uses = super().so_many(printed), self.uses or read_notes(printed.notes).get("uses")
        return (count or 1) * uses if uses else count

    def both_counted(self, held: Possession) -> bool:
        return held.uses is not None or not self.uses


class UsedUp(possessions.PossessionSet, frozen=True, tag="possession used up"):
    who: Who
    possession: Possession

    def tell(self) -> list[Line]:
        uses = self.possession.uses
        left = f"has {counted(uses, 'use')} left" if uses else "is spent"
        return [(self.who, f"'s {self.possession.name} {left}.")]


def use_up(play: Play, character: Character, possession: Possession) -> None:
    if possession.uses:
        play.emit(UsedUp(play.now(character).who, replace(possession, uses=possession.uses - 1)))


class Used(Event, frozen=True, tag="possession used"):
    who: Who
    name: str
    on: Who | None = None

    @minds_masks
    def tell(self) -> list[Line]:
        on = (" on ", self.on) if self.on else ()
        return [(self.who, " uses a possession", *on, *self.who.veil(f": {self.name}"), ".")]


class Use(Action, frozen=True, tag="possession use"):
    """Use a possession, such as a potion, on its owner or on someone else."""

    example = "possession use Jo potion"
    who: Actor
    name: Held
    on: Annotated[str, About("Who gets the effect.", "character")] = ""

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        possession = character.usable(self.name)
        target = play.find(self.on) if self.on else character
        if possession.healing and not target.lost and (play.seat.is_gm or target.stage == "open"):
            raise Illegal(f"{target.name} is unhurt. Keep {possession.name} for later.")
        self.begin(play, character, free=possession.free)
        check_contact(play, character, target, self.anyway)
        play.emit(Used(character.who, possession.name, None if target is character else target.who))
        if possession.healing:
            heal(play, target, None if possession.healing == "all" else possession.healing)
        use_up(play, character, possession)
