"""Encounters: NPCs who wait off stage under one name, until the GM brings them on."""

from typing import Annotated, Any, Literal

from sixes.engine.command import Command, Rolling, Several
from sixes.engine.game import C, Event, Game
from sixes.engine.play import Play, Staged
from sixes.fields import About
from sixes.refusal import Illegal
from sixes.story import Line, Who
from sixes.text import fold, pick


def prepared(game: Game[C]) -> dict[str, list[C]]:
    encounters: dict[str, list[C]] = {}
    for character in game.characters.values():
        if character.encounter:
            encounters.setdefault(character.encounter, []).append(character)
    return encounters


class Prepared(Event, frozen=True, tag="prepared"):
    who: Who
    encounter: str

    def evolve(self, game: Game[Any]) -> Game[Any]:
        return game.change(self.who, encounter=self.encounter)

    def tell(self) -> list[Line]:
        return [(self.who, f" waits in the encounter {self.encounter}.")]


def prepare(play: Play[Any, Any], name: str, character: Any) -> None:
    if character.stage != "off":
        raise Illegal(f"{character.name} is on stage. An encounter takes NPCs who are off it.")
    name = next((known for known in prepared(play.game) if fold(known) == fold(name)), name)
    play.emit(Prepared(character.who, name))


class Prepare(Command, frozen=True, tag="encounter prepare"):
    """Gather NPCs who are off stage into an encounter."""

    example = "encounter prepare Belfry Sexton"
    name: Annotated[str, About("What to call it.", "name")]
    who: Several

    def decide(self, play: Play[Any, Any]) -> None:
        for character in play.find_all(self.who):
            prepare(play, self.name, character)


class Opening(Rolling, frozen=True):
    """Each game's `encounter start` goes on from here."""

    name: Annotated[str, About("The encounter.", "encounter")]
    show: Annotated[Literal["masked", "open"], About("Players see the names, or everything.")] = (
        "masked"
    )

    def bring_on(self, play: Play[Any, C]) -> list[C]:
        characters = pick(self.name, prepared(play.game), "prepared encounter")
        for character in characters:
            play.emit(Staged(character.who, self.show))
        return characters
