"""A PC whose player is absent is left out of the party, and nothing waits for them."""

from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Command, Several
from sixes.engine.game import AnyGame, Event, Waits
from sixes.engine.play import AnyPlay
from sixes.fields import About
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.text import fold, listed


class AwaySet(Event, frozen=True, tag="away"):
    bookkeeping = True

    who: Who
    away: bool

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], away=self.away))

    def tell(self) -> list[Line]:
        return [(self.who, " is away." if self.away else " is back.")]


class Away(Command, frozen=True, tag="away"):
    """Leave a PC out of the party, new scenes and forecasts, until they are back."""

    example = "away party"
    for_players = True
    who: Several
    back: Annotated[bool, About("They are back.")] = False

    def decide(self, play: AnyPlay) -> None:
        if self.back and list(map(fold, self.who)) == ["party"]:
            named = [c for c in play.game.characters.values() if not c.npc]
        else:
            named = play.find_all(self.who)
        if npcs := [character.name for character in map(play.own, named) if character.npc]:
            raise Illegal(f"{npcs[0]} is an NPC, and has no player to miss. Take it off stage.")
        changing = [character for character in named if character.away == self.back]
        if not changing:
            names = listed(character.name for character in named) or "The party"
            raise Illegal(f"{names}: {'not away' if self.back else 'away already'}.")
        for character in changing:
            play.emit(AwaySet(character.who, not self.back))
        if not self.back:
            leaving = {character.id for character in changing}
            unasked = (p for p in play.game.prompts if p.waits is not Waits.ALWAYS)
            play.reconsider(prompt for prompt in unasked if prompt.who in leaving)
