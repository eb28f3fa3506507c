"""The commands of both games side by side, for faces that offer them before a game is known."""

from functools import cache
from typing import NamedTuple

from sixes.engine.command import Command
from sixes.engine.system import System
from sixes.fields import Field
from sixes.refusal import Illegal
from sixes.table.systems import TITLES, system_named
from sixes.table.undo import Redo, Undo
from sixes.text import unknown


@cache
def commands_of(system: System) -> dict[str, type[Command]]:
    return system.commands | {"undo": Undo, "redo": Redo}


class Declared(NamedTuple):
    by_title: dict[str, type[Command]]

    def summaries(self) -> list[str]:
        return _told({title: command.summary() for title, command in self.by_title.items()}, True)

    def fields(self) -> list[Field]:
        """Each game's fields. The help of one that they do not share names its game."""
        merged: dict[str, Field] = {}
        for command in self.by_title.values():
            merged |= {
                name: field for name, field in command.fields().items() if name not in merged
            }
        fields = []
        for name, field in merged.items():
            helps = {
                title: c.fields()[name].about.help
                for title, c in self.by_title.items()
                if name in c.fields()
            }
            text = " ".join(_told(helps, len(helps) == len(self.by_title)))
            fields.append(field._replace(about=field.about._replace(help=text)))
        return fields


def _told(by_title: dict[str, str], shared: bool) -> list[str]:
    if shared and len(set(by_title.values())) == 1:
        return list(by_title.values())[:1]
    return [f"{title}: {text}" for title, text in by_title.items()]


@cache
def declarations(system: str | None = None) -> dict[str, Declared]:
    """The commands of one game system, or of both, by their words."""
    found: dict[str, Declared] = {}
    for key in [system] if system else TITLES:
        for words, command in commands_of(system_named(key)).items():
            found.setdefault(words, Declared({})).by_title[TITLES[key]] = command
    return found


def declaration(system: System, words: str) -> type[Command]:
    commands = commands_of(system)
    if words in commands:
        return commands[words]
    if words in declarations():
        (other,) = declarations()[words].by_title
        raise Illegal(f"This is a {system.title} game, and {words} is a {other} command.")
    raise unknown(words, commands, "command")
