"""Drama Points: handing them out, and what they buy apart from a roll."""

from typing import Annotated

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Actor, Command, OneOrGroup
from sixes.engine.conditions import ConditionSet
from sixes.engine.game import NOBODY, Event, Memory, Option, Prompt, Waits
from sixes.fields import About
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Game, Play
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.text import counted, fold

SHAKEN = ("dazed", "stunned")


class DramaSet(Event, frozen=True, tag="drama set"):
    bookkeeping = True

    who: Who
    points: int

    def evolve(self, game: Game) -> Game:
        return game.put(replace(game[self.who], drama=self.points))

    def tell(self) -> list[Line]:
        return [(self.who, f" has {counted(self.points, 'Drama Point')}.")]


class SetDrama(Command, frozen=True, tag="drama set"):
    """Set how many Drama Points characters have."""

    example = "drama set party 2"
    who: OneOrGroup
    points: Annotated[int, About("How many.")]

    def decide(self, play: Play) -> None:
        for character in play.find_all([self.who]):
            play.emit(DramaSet(character.who, self.points))


class GiveDrama(Command, frozen=True, tag="drama give"):
    """Hand out Drama Points."""

    example = "drama give Bram"
    who: OneOrGroup
    points: Annotated[int, About("How many.", low=1, positional=True)] = 1

    def decide(self, play: Play) -> None:
        for character in play.find_all([self.who]):
            limits.at_most(character.drama + self.points, limits.NUMBER, "Drama Points")
            play.emit(DramaSet(character.who, character.drama + self.points))


class DramaSpent(Event, frozen=True, tag="drama spent"):
    who: Who

    def evolve(self, game: Game) -> Game:
        character = game[self.who]
        if character.free_drama:
            return game.put(replace(character, free_drama=character.free_drama - 1))
        return game.put(replace(character, drama=character.drama - 1))

    def tell(self) -> list[Line]:
        return [(self.who, " spends a Drama Point.")]


def check_drama(character: Character) -> Character:
    if not character.drama_points:
        raise Illegal(f"{character.name} has no Drama Point. The GM hands them out.")
    return character


def spend_drama(play: Play, character: Character) -> None:
    """A Passion's point goes first, since it lasts only for the scene."""
    play.emit(DramaSpent(check_drama(play.now(character)).who))


class WoundEased(Event, frozen=True, tag="wound eased"):
    who: Who

    def evolve(self, game: Game) -> Game:
        return game.put(replace(game[self.who], wounds=game[self.who].wounds - 1))

    def tell(self) -> list[Line]:
        return [(self.who, " has one wound level less.")]


class EaseWound(Command, frozen=True, tag="drama heal"):
    """Spend a Drama Point for one wound level less."""

    example = "drama heal Bram"
    for_players = True
    who: Actor

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        if not character.wounds:
            raise Illegal(f"{character.name} has no wound level. Keep the point.")
        spend_drama(play, character)
        play.emit(WoundEased(character.who))


class Recover(Command, frozen=True, tag="drama recover"):
    """Spend a Drama Point to end being Dazed or Stunned."""

    example = "drama recover Bram"
    for_players = True
    who: Actor

    def decide(self, play: Play) -> None:
        character = play.actor(self.who)
        shaken = [held for held in character.conditions if fold(held.name) in SHAKEN]
        if not shaken:
            raise Illegal(f"{character.name} is neither Dazed nor Stunned. Keep the point.")
        spend_drama(play, character)
        for condition in shaken:
            play.emit(ConditionSet(character.who, condition, cleared=True))


class DetailProposed(Event, frozen=True, tag="detail proposed"):
    who: Who
    detail: str

    def tell(self) -> list[Line]:
        return [(self.who, f" offers a Drama Point for a detail: {self.detail}")]


class DetailDecided(Event, frozen=True, tag="detail decided"):
    detail: str
    allowed: bool

    def tell(self) -> list[Line]:
        return [(f"So it is: {self.detail}" if self.allowed else "Not so. The point is kept.",)]

    def recall(self) -> Memory | None:
        return Memory((self.detail,)) if self.allowed else None


class DecideDetail(Prompt, frozen=True, kw_only=True, tag="decide detail"):
    """The GM speaks for the table, so the prompt is nobody's."""

    waits = Waits.FOR_THE_GM
    rolls = False
    asker: int
    detail: str

    def involved(self) -> tuple[int, ...]:
        return (self.who, self.asker)

    def ask(self, game: Game) -> Line:
        return ("The table decides on ", game.who(self.asker), f"'s detail: {self.detail}")

    def options(self, game: Game) -> list[Option]:
        return [Option("allow", "Allow"), Option("refuse", "Refuse", lesser=True)]

    def resolve(self, play: Play, option: Option, answer: object) -> None:
        if option.choice == "allow":
            spend_drama(play, play.game.characters[self.asker])
        play.emit(DetailDecided(self.detail, option.choice == "allow"))


class ProposeDetail(Command, frozen=True, tag="drama detail"):
    """Offer a Drama Point for a detail in the scene. It is spent if the table agrees."""

    example = "drama detail Bram 'There is a spare rope in the hold.'"
    for_players = True
    who: Actor
    detail: Annotated[str, About("What would be so.")]

    def decide(self, play: Play) -> None:
        character = check_drama(play.actor(self.who))
        play.emit(DetailProposed(character.who, self.detail))
        play.ask(DecideDetail(who=NOBODY, asker=character.id, detail=self.detail))
