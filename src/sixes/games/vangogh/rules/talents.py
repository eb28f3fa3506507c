"""Talents, which add dice when they apply, and Passions, which give a Drama Point a scene."""

from typing import Annotated, Literal

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Actor, Anyone, Command
from sixes.engine.effects import Effect
from sixes.engine.game import Event
from sixes.fields import About
from sixes.games.vangogh.rules.character import MOST_TALENTS
from sixes.games.vangogh.rules.game import Game, Play
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Who
from sixes.text import fold, pick_name

Passion = Annotated[Literal["Rage", "Noble", "Fear", "Focus"], About("Which Passion.")]


class TalentSet(Event, frozen=True, tag="talent set"):
    bookkeeping = True

    who: Who
    name: str
    dice: int

    def evolve(self, game: Game) -> Game:
        talents = game[self.who].talents | {self.name: Effect(self.dice)}
        kept = {name: effect for name, effect in talents.items() if effect.dice}
        return game.put(replace(game[self.who], talents=kept))

    def tell(self) -> list[Line]:
        if not self.dice:
            return [(self.who, f" loses the Talent {self.name}.")]
        return [(self.who, f" has the Talent {self.name}, for {self.dice:+}D.")]


class SetTalent(Command, frozen=True, tag="talent"):
    """Give a character a Talent, change its size, or with 0 take it away."""

    example = "talent Bram Tinkerer 1"
    who: Anyone
    name: Annotated[str, About("What it is called.", "name")]
    dice: Annotated[int, About("The dice that it adds.", high=limits.DICE)]

    def decide(self, play: Play) -> None:
        character = play.find(self.who)
        name = next((t for t in character.talents if fold(t) == fold(self.name)), self.name)
        if not self.dice:
            name = pick_name(name, character.talents, f"Talent of {character.name}'s named")
        play.emit(TalentSet(character.who, name, self.dice))
        limits.at_most(len(play.now(character).talents), MOST_TALENTS, "Talents")


class PassionSet(Event, frozen=True, tag="passion set"):
    bookkeeping = True

    who: Who
    passion: str
    text: str

    def evolve(self, game: Game) -> Game:
        passions = game[self.who].passions | {self.passion: self.text}
        return game.put(replace(game[self.who], passions=passions))

    def tell(self) -> list[Line]:
        return [(self.who, f"'s {self.passion} Passion: {self.text}")]


class SetPassion(Command, frozen=True, tag="passion"):
    """Say what stirs one of a character's Passions."""

    example = "passion Bram rage 'Anyone who harms his ship.'"
    for_players = True
    who: Anyone
    passion: Passion
    text: Annotated[str, About("What stirs it.")]

    def decide(self, play: Play) -> None:
        play.emit(PassionSet(play.actor(self.who).who, self.passion, self.text))


class Stirred(Event, frozen=True, tag="stirred"):
    who: Who
    passion: str

    def evolve(self, game: Game) -> Game:
        was = game[self.who]
        stirred = (*was.stirred, self.passion)
        return game.put(replace(was, stirred=stirred, free_drama=was.free_drama + 1))

    def tell(self) -> list[Line]:
        return [(self.who, f"'s {self.passion} Passion gives a free Drama Point, for this scene.")]


class Stir(Command, frozen=True, tag="drama passion"):
    """Take the free Drama Point of a Passion that applies. Each gives one a scene."""

    example = "drama passion Bram rage"
    for_players = True
    who: Actor
    passion: Passion

    def decide(self, play: Play) -> None:
        character, passion = play.actor(self.who), self.passion
        if passion not in character.passions:
            raise Illegal(
                f"{character.name} has no {passion} Passion.",
                WayOut("Say what stirs it", "passion"),
            )
        if passion in character.stirred:
            raise Illegal(f"{passion} has given its point in this scene. Wait for the next.")
        play.emit(Stirred(character.who, passion))


class Calmed(Event, frozen=True, tag="calmed"):
    """A scene is over, so each Passion can give its point again."""

    who: Who

    def evolve(self, game: Game) -> Game:
        return game.put(replace(game[self.who], stirred=(), free_drama=0))
