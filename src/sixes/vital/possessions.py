"""V7: gaining, using and losing possessions."""

import re
from typing import Annotated, Literal

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Actor, Anyone, Command
from sixes.engine.game import Event
from sixes.fields import About
from sixes.pools.notation import MINUS_SIGNS
from sixes.refusal import Illegal, Unreadable
from sixes.story import Line, Who, aside
from sixes.text import counted, fold, pick_name, quoted
from sixes.vital.character import TRAITS, Character, Possession, Range
from sixes.vital.chase import check_contact
from sixes.vital.damage import heal
from sixes.vital.game import Game, Play
from sixes.vital.sheet import read_possession
from sixes.vital.turns import Action

ARMOR = {
    "light": {"defense": 1},
    "medium": {"defense": 2, "agility": -1},
    "heavy": {"defense": 4, "agility": -2},
}
Armor = Annotated[Literal["none", "light", "medium", "heavy"], About("Body armor.")]
Held = Annotated[str, About("The possession.", "possession")]


class PossessionSet(Event, frozen=True):
    who: Who
    possession: Possession

    def evolve(self, game: Game) -> Game:
        held = (*game.characters[self.who.id].possessions, self.possession)
        return game.change(self.who, possessions=tuple({fold(p.name): p for p in held}.values()))


class Given(PossessionSet, frozen=True, tag="possession given"):
    def memorable(self) -> bool:
        return True

    def tell(self) -> list[Line]:
        possession = self.possession
        return [
            self.who.veil(self.who, f" has {possession.name}", *aside(possession.effects()), ".")
        ]


class Give(Command, frozen=True, tag="possession give"):
    """Give a character a possession, or new effects for one that they have."""

    example = "possession give Jo Potion --healing 1 --uses 1 --free"
    who: Anyone
    name: Annotated[str, About("What it is called.", "name")]
    damage: Annotated[str, About("Its damage dice, such as 2d6.", "pool")] = ""
    range: Annotated[Range, About("Its reach.")] = "melee"
    several: Annotated[bool, About("It strikes several targets.")] = False
    modifier: Annotated[tuple[str, ...], About("A modifier, such as agility+1 or defense+2.")] = ()
    armor: Armor = "none"
    healing: Annotated[int, About("The VPs that it heals.", high=limits.HEALTH)] = 0
    uses: Annotated[int | None, About("How often it can be used.", low=1)] = None
    free: Annotated[bool, About("Using it is a free action.")] = False

    def decide(self, play: Play) -> None:
        character = play.find(self.who)
        limits.at_most(len(character.possessions) + 1, limits.ITEMS, "possessions")
        typed = [one for text in self.modifier for one in text.split(",") if one.strip()]
        table = {key: getattr(self, key, None) for key in Possession.__struct_fields__}
        table["modifiers"] = ARMOR.get(self.armor, {}) | dict(map(_read_modifier, typed))
        possession = read_possession({key: value for key, value in table.items() if value})
        play.emit(Given(character.who, possession))


def _read_modifier(text: str) -> tuple[str, int]:
    signed = re.sub(f"[{MINUS_SIGNS}]", "-", fold(text))
    found = re.fullmatch(r"([a-z]+)[=:]?([+-]?[0-9]{1,9})", signed)
    if not found:
        raise Unreadable(f"{quoted(text)} is not a modifier. Write it as agility-1 or defense+2.")
    return pick_name(found[1].replace("defence", "defense"), TRAITS, "trait"), int(found[2])


class UsedUp(PossessionSet, frozen=True, tag="possession used up"):
    def tell(self) -> list[Line]:
        uses = self.possession.uses
        left = f"has {counted(uses, 'use')} left" if uses else "is spent"
        return [self.who.veil(self.who, f"'s {self.possession.name} {left}.")]


def use_up(play: Play, character: Character, possession: Possession) -> None:
    if possession.uses:
        play.emit(UsedUp(play.now(character).who, replace(possession, uses=possession.uses - 1)))


class Used(Event, frozen=True, tag="possession used"):
    who: Who
    name: str
    on: Who | None = None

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
            heal(play, target, possession.healing)
        use_up(play, character, possession)


class Dropped(Event, frozen=True, tag="possession dropped"):
    who: Who
    name: str

    def evolve(self, game: Game) -> Game:
        held = game.characters[self.who.id].possessions
        return game.change(self.who, possessions=tuple(p for p in held if p.name != self.name))

    def tell(self) -> list[Line]:
        return [self.who.veil(self.who, f" parts with {self.name}.")]


class Drop(Command, frozen=True, tag="possession drop"):
    """Take a possession off a sheet."""

    example = "possession drop Jo potion"
    for_players = True
    who: Anyone
    name: Held

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        play.emit(Dropped(character.who, character.possession(self.name).name))
