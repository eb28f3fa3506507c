"""Encounters: NPCs who wait off stage under one name, until the GM brings them on."""

from typing import Annotated

from msgspec.structs import replace

from sixes.engine.character import Character
from sixes.engine.command import Command, Several
from sixes.engine.game import AnyGame, C, Event, Game
from sixes.engine.naming import bare
from sixes.engine.play import AnyPlay
from sixes.fields import About
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.text import fold


def prepared(game: Game[C]) -> dict[str, list[C]]:
    encounters: dict[str, list[C]] = {}
    for character in game.characters.values():
        if character.encounter:
            encounters.setdefault(character.encounter, []).append(character)
    return encounters


class Prepared(Event, frozen=True, tag="prepared"):
    bookkeeping = True

    who: Who
    encounter: str

    def evolve(self, game: AnyGame) -> AnyGame:
        return game.put(replace(game[self.who], encounter=self.encounter))

    def tell(self) -> list[Line]:
        return [(self.who, f" waits in the encounter {self.encounter}.")]


def prepare(play: AnyPlay, name: str, character: Character) -> None:
    if character.stage != "off":
        raise Illegal(f"{character.name} is on stage. An encounter takes NPCs who are off it.")
    name = next(
        (known for known in prepared(play.game) if fold(bare(known)) == fold(bare(name))), name
    )
    play.emit(Prepared(character.who, name))


class Prepare(Command, frozen=True, tag="encounter prepare"):
    """Gather NPCs who are off stage into an encounter."""

    example = "encounter prepare Belfry Sexton"
    name: Annotated[str, About("What to call it.", "name")]
    who: Several

    def decide(self, play: AnyPlay) -> None:
        for character in play.known(backstage=True).several(self.who):
            prepare(play, self.name, character)
