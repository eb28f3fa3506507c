"""The commands of both games side by side, for faces that offer them before a game is known."""

from functools import cache
from typing import NamedTuple

from sixes.engine.command import Command
from sixes.engine.system import AnySystem
from sixes.fields import Field, merged, said_by_each
from sixes.games import GAMES, TITLES
from sixes.refusal import Illegal
from sixes.table.undo import Redo, Undo
from sixes.text import unknown


@cache
def commands_of(system: AnySystem) -> dict[str, type[Command]]:
    return system.commands | {"undo": Undo, "redo": Redo}


class Declared(NamedTuple):
    by_title: dict[str, type[Command]]

    def summaries(self) -> list[str]:
        return said_by_each({title: kind.summary() for title, kind in self.by_title.items()})

    def fields(self) -> list[Field]:
        return merged({title: kind.fields() for title, kind in self.by_title.items()})


def forecasts() -> Declared:
    return Declared({game.title: game.offers.forecast for game in GAMES.values()})


@cache
def declarations(system: str | None = None) -> dict[str, Declared]:
    """The commands of one game system, or of both, by their words."""
    found: dict[str, Declared] = {}
    for key in [system] if system else TITLES:
        for words, command in commands_of(GAMES[key].system).items():
            found.setdefault(words, Declared({})).by_title[TITLES[key]] = command
    return found


def declaration(system: AnySystem, words: str) -> type[Command]:
    commands = commands_of(system)
    if words in commands:
        return commands[words]
    if words in declarations():
        (other,) = declarations()[words].by_title
        raise Illegal(f"This is a {system.title} game, and {words} is a {other} command.")
    raise unknown(words, commands, "command")
