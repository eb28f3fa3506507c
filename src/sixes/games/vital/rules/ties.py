"""A house rule: who wins a tie in an attack or an opposed action."""

from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.fields import About
from sixes.games.vital.house_rules import TieWinner
from sixes.games.vital.rules.game import Game, Play
from sixes.story import Line


class TiesSet(Event, frozen=True, tag="ties set"):
    bookkeeping = True

    winner: TieWinner

    def evolve(self, game: Game) -> Game:
        return replace(game, rules=game.rules._replace(ties=self.winner))

    def tell(self) -> list[Line]:
        return [(f"House rule: ties go to the {self.winner}.",)]


class SetTies(Command, frozen=True, tag="rules ties"):
    """Say who wins a tie in an attack or an opposed action."""

    example = "rules ties attacker"
    winner: Annotated[TieWinner, About("The book gives ties to the defender.")]

    def decide(self, play: Play) -> None:
        play.emit(TiesSet(self.winner))
