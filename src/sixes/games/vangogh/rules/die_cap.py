"""The Die Cap of a game. `pool.py` applies it."""

from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.fields import About
from sixes.games.vangogh.pool import read_cap
from sixes.games.vangogh.rules.game import Game, Play
from sixes.story import Line


class CapSet(Event, frozen=True, tag="cap set"):
    bookkeeping = True

    cap: int | None

    def evolve(self, game: Game) -> Game:
        return replace(game, cap=self.cap)

    def tell(self) -> list[Line]:
        return [("There is no Die Cap." if self.cap is None else f"The Die Cap is {self.cap}.",)]


class SetCap(Command, frozen=True, tag="cap"):
    """Set this game's Die Cap."""

    example = "cap none"
    cap: Annotated[str, About("The most dice that are rolled, or none.")]

    def decide(self, play: Play) -> None:
        play.emit(CapSet(read_cap(self.cap)))
