"""Marking where an evening ends."""

from typing import Annotated, Any

from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.engine.play import Play
from sixes.fields import About
from sixes.story import Line, Toned


class EveningEnded(Event, frozen=True, tag="evening ended"):
    summary: str = ""

    def memorable(self) -> bool:
        return bool(self.summary)

    def tell(self) -> list[Line]:
        return [(Toned("The evening ends.", "strong"), f" {self.summary}".rstrip())]


class EndEvening(Command, frozen=True, tag="evening end"):
    """Mark the end of an evening. The game then reopens with a recap of it."""

    example = "evening end The party holds the chapel"
    text: Annotated[str, About("Where things stand, in your words.", positional=True)] = ""

    def decide(self, play: Play[Any, Any]) -> None:
        play.emit(EveningEnded(self.text))
