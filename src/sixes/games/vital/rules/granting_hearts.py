"""A further heart, which the GM can grant to a character with a full sheet."""

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Command, OneOrGroup
from sixes.engine.game import Event, Memory
from sixes.games.vital.rules.character import MOST_HEARTS, FullSheet
from sixes.games.vital.rules.game import Game, Play
from sixes.games.vital.rules.rolls import Trait, characteristic
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Who


class HeartGranted(Event, frozen=True, tag="heart granted"):
    bookkeeping = True

    who: Who
    heart: str

    def evolve(self, game: Game) -> Game:
        character = game[self.who]
        assert isinstance(character.sheet, FullSheet)
        return game.put(replace(character, sheet=character.sheet.granting(self.heart)))

    def tell(self) -> list[Line]:
        return [(self.who, f" gains a further heart, on {self.heart.title()}.")]

    def recall(self) -> Memory:
        return Memory(self.tell()[0])


class GrantHeart(Command, frozen=True, tag="heart"):
    """Grant a further heart, on a characteristic."""

    example = "heart Jo luck"
    who: OneOrGroup
    trait: Trait

    def decide(self, play: Play) -> None:
        for character in play.game.able(play.find_all([self.who])):
            if not isinstance(character.sheet, FullSheet):
                raise Illegal(
                    f"{character.name} is a simplified NPC.",
                    WayOut("Give it more health", "revise"),
                )
            limits.at_most(character.health + 1, MOST_HEARTS, "hearts")
            play.emit(HeartGranted(character.who, characteristic(self.trait)))
