"""A game system: its state, commands and events, gathered from its modules."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, TypeVar

from sixes.dice import Dice
from sixes.engine import answering, cast, encounters, evening, game, seat, seating, stage
from sixes.engine.board import Board
from sixes.engine.command import Command
from sixes.engine.game import AnyGame, Character, Event
from sixes.engine.play import AnyPlay, Consequences, Play
from sixes.engine.seat import GM, Seat

T = TypeVar("T", Command, Event)


class System:
    def __init__(
        self,
        key: str,
        title: str,
        *,
        new_game: Callable[[], AnyGame],
        modules: Sequence[ModuleType],
        consequences: Consequences,
        read_sheet: Callable[[str], Character],
        write_sheet: Callable[[Any], str],
        board: Board,
    ) -> None:
        self.key, self.title, self.new_game = key, title, new_game
        self._modules = (*modules, answering, cast, encounters, evening, seating, seat, stage, game)
        self._consequences = consequences
        self.read_sheet, self.write_sheet, self.board = read_sheet, write_sheet, board

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        return {command.words(): command for command in self._declared(Command)}

    @cached_property
    def events(self) -> list[type[Event]]:
        return self._declared(Event)

    def decide(
        self,
        state: AnyGame,
        command: Command,
        dice: Dice,
        seat: Seat = GM,
        seats: Mapping[int, Seat] = {GM.id: GM},
        serial: int = 0,
    ) -> AnyPlay:
        """Work out what a command leads to. `serial` is the last id that was given out."""
        if not seat.is_gm:
            command.check_player_may()
        played: AnyPlay = Play(
            state,
            command,
            dice,
            seat=seat,
            seats=seats,
            serial=serial,
            consequences=self._consequences,
        )
        command.decide(played)
        played.finish()
        return played

    def _declared(self, base: type[T]) -> list[type[T]]:
        """The classes with a tag of their own. The others are bases, tagged by their name."""
        return [
            found
            for module in self._modules
            for found in vars(module).values()
            if isinstance(found, type)
            and issubclass(found, base)
            and found.__module__ == module.__name__
            and found.__struct_config__.tag != found.__name__
        ]
