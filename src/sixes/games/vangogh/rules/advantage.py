"""Held Advantage, apart from spending it on a roll."""

from typing import Annotated

from sixes.engine.command import Anyone, Command, OneOrGroup, Several
from sixes.engine.game import Event, Memory, minds_masks
from sixes.fields import About
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Game, Play
from sixes.refusal import Illegal
from sixes.story import Line, Who


def known_advantage(play: Play, character: Character) -> int:
    """What this seat knows a character of its own to hold."""
    return character.advantage - (0 if play.seat.is_gm else character.gm_advantage)


def holding(play: Play, character: Character) -> Character:
    if not known_advantage(play, character):
        raise Illegal(f"{character.name} holds no Advantage. Beating a difficulty earns it.")
    return character


class AdvantageGiven(Event, frozen=True, tag="advantage given"):
    who: Who
    to: Who
    points: int

    def evolve(self, game: Game) -> Game:
        game = game.put(game[self.who].earning(-self.points, self.audience))
        return game.put(game[self.to].earning(self.points, self.audience))

    @minds_masks
    def tell(self) -> list[Line]:
        return [self.who.veil(self.who, f" passes {self.points} Advantage to ", self.to, ".")]


class Give(Command, frozen=True, tag="advantage give"):
    """Pass held Advantage to a teammate."""

    example = "advantage give Ysolde Bram"
    for_players = True
    who: Anyone
    to: Annotated[str, About("The teammate.", "character")]

    def decide(self, play: Play) -> None:
        giver, teammate = holding(play, play.actor(self.who)), play.find(self.to)
        if giver.id == teammate.id:
            raise Illegal(f"{giver.name} holds it already. Name a teammate.")
        for audience, points in giver.advantage_by_audience().items():
            if points and (play.seat.is_gm or audience != "gm"):
                with play.heard_by(audience):
                    play.emit(AdvantageGiven(giver.who, teammate.who, points))


class AdvantageTraded(Event, frozen=True, tag="advantage traded"):
    who: Who
    points: int
    benefit: str

    def evolve(self, game: Game) -> Game:
        return game.put(game[self.who].holding(0))

    def tell(self) -> list[Line]:
        return [(self.who, f" trades {self.points} Advantage for: {self.benefit}")]

    def recall(self) -> Memory:
        return Memory(self.tell()[0])


class Trade(Command, frozen=True, tag="advantage trade"):
    """Trade held Advantage for another benefit."""

    example = 'advantage trade Ysolde "the guard drops his keys"'
    who: Anyone
    benefit: Annotated[str, About("What they get.")]

    def decide(self, play: Play) -> None:
        character = holding(play, play.find(self.who))
        play.emit(AdvantageTraded(character.who, character.advantage, self.benefit))


class AdvantageSet(Event, frozen=True, tag="advantage set"):
    who: Who
    points: int

    def evolve(self, game: Game) -> Game:
        return game.put(game[self.who].holding(self.points))

    def tell(self) -> list[Line]:
        return [("The GM sets ", self.who, f"'s Advantage to {self.points}.")]


class Set(Command, frozen=True, tag="advantage set"):
    """Set the Advantage that a character holds."""

    example = "advantage set Ysolde 2"
    who: OneOrGroup
    points: Annotated[int, About("How much.")]

    def decide(self, play: Play) -> None:
        for character in play.find_all([self.who]):
            play.emit(AdvantageSet(character.who, self.points))


class Clear(Command, frozen=True, tag="advantage clear"):
    """Clear held Advantage, as when a scene ends."""

    example = "advantage clear party"
    who: Several

    def decide(self, play: Play) -> None:
        characters = play.find_all(self.who)
        for character in [c for c in characters if c.advantage] or [holding(play, characters[0])]:
            held = character.advantage_by_audience()
            with play.heard_by(next(audience for audience in held if held[audience])):
                play.emit(AdvantageSet(character.who, 0))
