"""Marking where an evening ends."""

from typing import Annotated

from sixes.engine.command import Command
from sixes.engine.game import Event, Memory
from sixes.engine.play import AnyPlay
from sixes.fields import About
from sixes.story import Line, Toned


class EveningEnded(Event, frozen=True, tag="evening ended"):
    bookkeeping = True

    summary: str = ""

    def tell(self) -> list[Line]:
        return [(Toned("The evening ends.", "strong"), f" {self.summary}".rstrip())]

    def recall(self) -> Memory | None:
        return Memory(self.tell()[0]) if self.summary else None


class EndEvening(Command, frozen=True, tag="evening end"):
    """Mark the end of an evening. The game then reopens with a recap of it."""

    example = "evening end The party holds the chapel"
    text: Annotated[str, About("Where things stand, in your words.", positional=True)] = ""

    def decide(self, play: AnyPlay) -> None:
        play.emit(EveningEnded(self.text))
