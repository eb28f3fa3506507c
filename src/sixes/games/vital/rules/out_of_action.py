"""Out of Action: whether someone at 0 VPs dies or recovers."""

from typing import Annotated, Literal

from msgspec.structs import replace

from sixes.engine.command import Command, OneOrGroup
from sixes.engine.game import Event, Memory, minds_masks
from sixes.fields import About
from sixes.games.vital.rules.damage import plight_of
from sixes.games.vital.rules.game import Game, Play
from sixes.refusal import Illegal
from sixes.story import Line, Who


class FateSealed(Event, frozen=True, tag="fate"):
    who: Who
    dead: bool

    def evolve(self, game: Game) -> Game:
        return game.put(replace(game[self.who], dead=self.dead))

    @minds_masks
    def recall(self) -> Memory:
        if self.dead:
            return Memory((self.who, " is dead."), plight_of(self.who), (self.who, " are dead."))
        return Memory((self.who, " is out of action, and will recover."), plight_of(self.who))

    @minds_masks
    def tell(self) -> list[Line]:
        return [
            (
                "The GM rules that ",
                self.who,
                " is dead." if self.dead else " will recover, once healed.",
            )
        ]


class Fate(Command, frozen=True, tag="fate"):
    """Decide whether a character who is out of action dies or recovers."""

    example = "fate Jo recovers"
    who: OneOrGroup
    fate: Annotated[Literal["dies", "recovers"], About("The dead cannot be healed.")]

    def decide(self, play: Play) -> None:
        characters = play.find_all([self.who])
        fallen = [character for character in characters if character.out_of_action]
        if not fallen:
            raise Illegal(
                f"{characters[0].name} is still standing. Only the fallen have a fate to decide."
            )
        for character in fallen:
            play.emit(FateSealed(character.who, self.fate == "dies"))
