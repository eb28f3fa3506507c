"""How much of an NPC the players see: nothing, its name, or everything."""

from typing import get_args

from msgspec.structs import replace

from sixes.engine.character import Stance
from sixes.engine.game import AnyGame, Event, Memory, minds_masks
from sixes.story import Line, Stage, Who

_BY_HOW_MUCH_SHOWS = get_args(Stage)


def shows_more(stage: Stage, than: Stage) -> bool:
    return _BY_HOW_MUCH_SHOWS.index(stage) > _BY_HOW_MUCH_SHOWS.index(than)


class Staged(Event, frozen=True, tag="staged"):
    bookkeeping = True

    who: Who
    stage: Stage
    waits: bool = False
    """Whether they stay in the encounter that they wait in."""

    def evolve(self, game: AnyGame) -> AnyGame:
        character = game[self.who]
        encounter = character.encounter if self.waits else ""
        return game.put(replace(character, stage=self.stage, encounter=encounter))

    def reveals(self) -> Who | bool:
        return shows_more(self.stage, self.who.stage) and self.who

    @minds_masks
    def tell(self) -> list[Line]:
        if self.stage == "off":
            return [(self.who, " leaves the stage.")]
        how = ", masked." if self.stage == "masked" else ", in the open."
        return [(self.who._replace(stage=self.stage), f" is on stage{how}")]

    @minds_masks
    def recall(self) -> Memory | None:
        # Numbered extras would crowd the story out.
        if self.who.stage != "off" or self.stage == "off" or self.who.name[-1].isdigit():
            return None
        return Memory((self.who._replace(stage=self.stage), " appears."), ("arrival", self.who.id))


class Entered(Event, frozen=True, tag="entered"):
    """An NPC who was on stage already joins the play, and so waits in no encounter."""

    who: Who

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], encounter=""))


class StanceSet(Event, frozen=True, tag="stance set"):
    bookkeeping = True
    who: Who
    stance: Stance

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], stance=self.stance))

    @minds_masks
    def tell(self) -> list[Line]:
        told = {"foe": "is a foe", "ally": "sides with the party", "bystander": "takes no side"}
        return [(self.who, f" {told[self.stance]}.")]
