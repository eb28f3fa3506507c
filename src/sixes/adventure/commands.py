"""The commands that run an adventure. Their work is loaded only when one is given."""

from typing import Annotated, Literal, TypeAlias

from sixes.engine.character import Character
from sixes.engine.command import Command, Rolling
from sixes.engine.play import AnyPlay
from sixes.fields import About

InScene: TypeAlias = Annotated[str, About("The scene, if not the one the table is at.", "scene")]


class Go(Command, frozen=True, tag="adventure go"):
    """Move the table to a scene, and end what is running. Players see its name and backdrop."""

    example = "adventure go 2"
    scene: Annotated[
        tuple[str, ...], About("Its name or number. The next, if none.", "scene", positional=True)
    ] = ()
    new: Annotated[bool, About("Improvise a scene of this name.")] = False
    keep: Annotated[bool, About("Keep the NPCs on stage, and whatever is running.")] = False

    def decide(self, play: AnyPlay) -> None:
        from sixes.adventure.running import go

        go(play, " ".join(self.scene), self.new, self.keep)


class ShowPassage(Command, frozen=True, tag="adventure show"):
    """Show the players the scene's next passage, or the one with this number."""

    example = "adventure show 1"
    passage: Annotated[str, About("Its number.", "cue", positional=True)] = ""
    scene: InScene = ""

    def decide(self, play: AnyPlay) -> None:
        from sixes.adventure.running import show

        show(play, self.scene, self.passage)


class Do(Rolling, frozen=True, tag="adventure do"):
    """Do something that the scene has ready: a roll, its NPCs, its loot, a challenge."""

    example = "adventure do 1"
    cue: Annotated[str, About("Its number on the scene's page.", "cue")]
    who: Annotated[
        tuple[str, ...], About("Who rolls, or gets the loot. The party, or its stash.", "character")
    ] = ()
    scene: InScene = ""
    again: Annotated[bool, About("Bring its NPCs or its loot a second time.")] = False

    def decide(self, play: AnyPlay) -> None:
        from sixes.adventure.running import do

        do(play, self.scene, self.cue, self.who, self.again)


class Opening(Rolling, frozen=True):
    """Each game's `encounter start` goes on from here."""

    name: Annotated[
        str,
        About("The scene or encounter. The present one, if none.", "encounter", positional=True),
    ] = ""
    show: Annotated[
        Literal["masked", "open"] | None,
        About("Players see the names, or everything. As the adventure has it, or else masked."),
    ] = None

    def bring_on(self, play: AnyPlay) -> tuple[list[Character], bool]:
        """The NPCs, and whether an adventure lists them."""
        from sixes.adventure.entrances import open_encounter

        return open_encounter(play, self.name, self.show)
