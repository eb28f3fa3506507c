"""G7: held Advantage, apart from spending it on a roll."""

from typing import Annotated

from sixes.engine.command import Anyone, Command, Several
from sixes.engine.game import Event
from sixes.fields import About
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.vangogh.character import Character
from sixes.vangogh.game import Game, Play


def holding(character: Character) -> Character:
    if not character.advantage:
        raise Illegal(f"{character.name} holds no Advantage. Beating a difficulty earns it.")
    return character


class AdvantageGiven(Event, frozen=True, tag="advantage given"):
    who: Who
    to: Who
    points: int

    def evolve(self, game: Game) -> Game:
        held = game.characters[self.to.id].advantage
        return game.change(self.who, advantage=0).change(self.to, advantage=held + self.points)

    def tell(self) -> list[Line]:
        return [self.who.veil(self.who, f" passes {self.points} Advantage to ", self.to, ".")]


class Give(Command, frozen=True, tag="advantage give"):
    """Pass held Advantage to a teammate."""

    example = "advantage give Ysolde Bram"
    for_players = True
    who: Anyone
    to: Annotated[str, About("The teammate.", "character")]

    def decide(self, play: Play) -> None:
        giver, teammate = holding(play.actor(self.who)), play.find(self.to)
        if giver.id == teammate.id:
            raise Illegal(f"{giver.name} holds it already. Name a teammate.")
        play.emit(AdvantageGiven(giver.who, teammate.who, giver.advantage))


class AdvantageTraded(Event, frozen=True, tag="advantage traded"):
    who: Who
    points: int
    benefit: str

    def evolve(self, game: Game) -> Game:
        return game.change(self.who, advantage=0)

    def memorable(self) -> bool:
        return True

    def tell(self) -> list[Line]:
        return [self.who.veil(self.who, f" trades {self.points} Advantage for: {self.benefit}")]


class Trade(Command, frozen=True, tag="advantage trade"):
    """Trade held Advantage for another benefit."""

    example = 'advantage trade Ysolde "the guard drops his keys"'
    who: Anyone
    benefit: Annotated[str, About("What they get.")]

    def decide(self, play: Play) -> None:
        character = holding(play.find(self.who))
        play.emit(AdvantageTraded(character.who, character.advantage, self.benefit))


class AdvantageSet(Event, frozen=True, tag="advantage set"):
    who: Who
    points: int

    def evolve(self, game: Game) -> Game:
        return game.change(self.who, advantage=self.points)

    def tell(self) -> list[Line]:
        return [self.who.veil("The GM sets ", self.who, f"'s Advantage to {self.points}.")]


class Set(Command, frozen=True, tag="advantage set"):
    """Set the Advantage that a character holds."""

    example = "advantage set Ysolde 2"
    who: Anyone
    points: Annotated[int, About("How much.")]

    def decide(self, play: Play) -> None:
        play.emit(AdvantageSet(play.find(self.who).who, self.points))


class Clear(Command, frozen=True, tag="advantage clear"):
    """Clear held Advantage, as when a scene ends."""

    example = "advantage clear party"
    who: Several

    def decide(self, play: Play) -> None:
        characters = play.find_all(self.who)
        for character in [c for c in characters if c.advantage] or [holding(characters[0])]:
            play.emit(AdvantageSet(character.who, 0))
