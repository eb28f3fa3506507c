"""A game system: its state, commands and events, gathered from its modules."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Generic, TypeAlias, TypeVar

from sixes.dice import Dice
from sixes.engine import (
    answering,
    away,
    cast,
    conditions,
    encounters,
    evening,
    game,
    possessions,
    seat,
    seating,
    stage,
)
from sixes.engine.board import Board
from sixes.engine.character import Character
from sixes.engine.command import Command
from sixes.engine.game import AnyGame, Event
from sixes.engine.play import Consequences, Play
from sixes.engine.seat import GM, Seat

G = TypeVar("G", bound=AnyGame)
C = TypeVar("C", bound=Character)
T = TypeVar("T", Command, Event)

_SHARED_RULES = (
    answering,
    cast,
    conditions,
    possessions,
    away,
    encounters,
    evening,
    seating,
    seat,
    stage,
    game,
)


class System(Generic[G, C]):
    def __init__(
        self,
        key: str,
        title: str,
        *,
        new_game: type[G],
        character: type[C],
        rules: Sequence[ModuleType],
        consequences: Consequences,
        write_sheet: Callable[[C], str],
        board: Board[G, C],
        mistaken_options: Mapping[str, str],
    ) -> None:
        """`mistaken_options` gives its own word for what people know from other games."""
        self.key, self.title, self.new_game = key, title, new_game
        self.rules, self._consequences = (*rules, *_SHARED_RULES), consequences
        self.character, self.write_sheet, self.board = character, write_sheet, board
        self.mistaken_options = mistaken_options

    @cached_property
    def commands(self) -> dict[str, type[Command]]:
        return {command.words(): command for command in self._declared(Command)}

    @cached_property
    def events(self) -> list[type[Event]]:
        return self._declared(Event)

    def decide(
        self,
        state: G,
        command: Command,
        dice: Dice,
        seat: Seat = GM,
        seats: Mapping[int, Seat] = {GM.id: GM},
        serial: int = 0,
        book: Callable[[], object] | None = None,
    ) -> Play[G, C]:
        """Work out what a command leads to. `serial` is the last id that was given out."""
        if not seat.is_gm:
            command.check_player_may()
        play: Play[G, C] = Play(
            state,
            command,
            dice,
            seat=seat,
            seats=seats,
            serial=serial,
            consequences=self._consequences,
            book=book,
        )
        command.decide(play)
        play.finish()
        return play

    def _declared(self, base: type[T]) -> list[type[T]]:
        """The classes with a tag of their own. One without a tag must be the base of others."""
        declared = []
        for module in self.rules:
            for found in vars(module).values():
                if (
                    isinstance(found, type)
                    and issubclass(found, base)
                    and found.__module__ == module.__name__
                ):
                    if found.__struct_config__.tag != found.__name__:
                        declared.append(found)
                    elif not found.__subclasses__():
                        raise TypeError(f"{module.__name__}.{found.__name__} needs a tag.")
        return declared


AnySystem: TypeAlias = System[AnyGame, Character]
