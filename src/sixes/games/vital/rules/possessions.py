"""Possessions: gaining, using and losing them."""

import re
from collections import Counter
from typing import Annotated, Literal

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Actor, Anyone, Command, OneOrGroup
from sixes.engine.game import Event, Memory, minds_masks
from sixes.fields import About
from sixes.games.vital.rules.character import TRAITS, Character, Possession, Range
from sixes.games.vital.rules.chase import check_contact
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.healing import heal
from sixes.games.vital.rules.turns import Action
from sixes.games.vital.sheet import possession_table, read_possession
from sixes.refusal import Illegal, Unreadable, WayOut
from sixes.story import Line, Who, aside
from sixes.text import MINUS_SIGNS, counted, fold, pick_name, quoted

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
        held = (*game[self.who].possessions, self.possession)
        return game.put(
            replace(game[self.who], possessions=tuple({fold(p.name): p for p in held}.values()))
        )


class Given(PossessionSet, frozen=True, tag="possession given"):
    bookkeeping = True

    def tell(self) -> list[Line]:
        possession = self.possession
        return [(self.who, f" has {possession.name}", *aside(possession.effects()), ".")]

    def recall(self) -> Memory:
        return Memory(gain=(self.who.id, self.possession.name))


class Give(Command, frozen=True, tag="possession give"):
    """Give a possession, more of one, or new effects for one."""

    example = "possession give Jo Potion --healing 1 --uses 1 --free"
    who: OneOrGroup
    name: Annotated[str, About("What it is called.", "name")]
    damage: Annotated[str, About("Its damage dice, such as 2d6.", "pool")] = ""
    range: Annotated[Range | None, About("Its reach. Melee, unless you say.")] = None
    several: Annotated[bool, About("It strikes several targets.")] = False
    modifier: Annotated[tuple[str, ...], About("A modifier, such as agility+1 or defense+2.")] = ()
    armor: Armor = "none"
    healing: Annotated[int, About("The VPs that it heals.", high=limits.HEALTH)] = 0
    uses: Annotated[int | None, About("How often it can be used.", low=1)] = None
    free: Annotated[bool, About("Using it is a free action.")] = False
    replace: Annotated[bool, About("Drop the effects and uses that it had.")] = False

    def decide(self, play: Play) -> None:
        for character in play.find_all([self.who]):
            held = next((p for p in character.possessions if fold(p.name) == fold(self.name)), None)
            if held is None or self.replace:
                possession = self._with_effects({"name": self.name, "uses": self.uses})
            else:
                possession = self._added_to(held, character)
            play.emit(Given(character.who, possession))
            limits.at_most(len(play.now(character).possessions), limits.ITEMS, "possessions")

    def _with_effects(self, table: dict[str, object]) -> Possession:
        modifiers = Counter(ARMOR.get(self.armor, {}))
        for text in self.modifier:
            for trait, modifier in map(_read_modifier, filter(str.strip, text.split(","))):
                modifiers[trait] += modifier
        had = table.get("modifiers")
        effects = {
            "damage": self.damage,
            "range": self.range,
            "several": self.several,
            "modifiers": (had if isinstance(had, dict) else {}) | modifiers,
            "healing": self.healing,
            "free": self.free,
        }
        table = table | {key: value for key, value in effects.items() if value}
        if (self.range or self.several) and "damage" not in table:
            raise Illegal(f"Only a weapon has a reach or targets. Give {self.name} its damage.")
        return read_possession({key: value for key, value in table.items() if value is not None})

    def _added_to(self, held: Possession, owner: Character) -> Possession:
        """The same again is one more. Other effects change it, and leave its uses alone."""
        changed = self._with_effects(possession_table(held))
        if changed != held and self.uses and held.uses:
            raise Illegal(
                f"{owner.name}'s {held.name} is another kind ({held.effects()}).",
                WayOut("Give this one another name, or change them all", option="replace"),
            )
        if self.uses is None and (held.uses is None or (changed != held and not held.spent)):
            return changed
        uses = (held.uses or 0) + (self.uses or 1)
        return replace(changed, uses=limits.within(uses, 1, limits.NUMBER, "Its uses"))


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
            heal(play, target, possession.healing)
        use_up(play, character, possession)


class Dropped(Event, frozen=True, tag="possession dropped"):
    bookkeeping = True

    who: Who
    name: str

    def evolve(self, game: Game) -> Game:
        held = game[self.who].possessions
        return game.put(
            replace(game[self.who], possessions=tuple(p for p in held if p.name != self.name))
        )

    def tell(self) -> list[Line]:
        return [(self.who, f" parts with {self.name}.")]


class Drop(Command, frozen=True, tag="possession drop"):
    """Take a possession off a sheet."""

    example = "possession drop Jo potion"
    for_players = True
    who: Anyone
    name: Held

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        play.emit(Dropped(character.who, character.possession(self.name).name))
