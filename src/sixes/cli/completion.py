"""Completion at the prompt: commands, options, names and traits."""

import re
from collections.abc import Iterator

import click
from prompt_toolkit import completion
from prompt_toolkit.document import Document

from sixes.cli.main import Root
from sixes.cli.session import Session
from sixes.engine.command import Command
from sixes.engine.seat import GM
from sixes.fields import Field
from sixes.refusal import Refusal
from sixes.table.declarations import declarations
from sixes.table.suggest import scene_names, suggestions
from sixes.table.table import Table
from sixes.text import fold, printable


class Completion(completion.Completer):
    def __init__(self, root: Root, session: Session) -> None:
        self._root, self._session = root, session

    def get_completions(
        self, document: Document, complete_event: completion.CompleteEvent
    ) -> Iterator[completion.Completion]:
        text = document.text_before_cursor
        raw = re.findall(r""""[^"]*"?|'[^']*'?|\S+""", text)
        last = raw.pop() if raw and text.endswith(raw[-1]) else ""
        typed = fold(last.strip("\"'"))
        try:
            names = self._candidates([word.strip("\"'") for word in raw], last)
        except Refusal:
            return
        for name in map(printable, dict.fromkeys(names)):
            if fold(name).startswith(typed):
                quote = "'" if '"' in name else '"' if re.search("[ ']", name) else ""
                yield completion.Completion(f"{quote}{name}{quote}", -len(last), display=name)

    def _candidates(self, words: list[str], last: str) -> list[str]:
        context = click.Context(self._root, obj=self._session)
        table = self._session.table() if self._session.kept else None
        declared = table.commands if table else {}
        if words[:1] == ["help"]:
            words = words[1:]
        if not words:
            others = {name.split()[0] for name in declarations()}
            fixed = [name for name in self._root.list_commands(context) if name not in others]
            return [*(name.split()[0] for name in declared), *fixed, "help", "quit"]
        for length in 1, 2:
            if table and (name := " ".join(words[:length]).lower()) in declared:
                return _for_command(table, declared[name], words[length:], last)
        if last.startswith("-") and (found := self._root.get_command(context, words[0])):
            return [
                flag for option in found.params for flag in option.opts if flag.startswith("--")
            ]
        if words == ["use"]:
            return [game.name for game in self._session.store.games()]
        if table and words in (["show"], ["save"]):
            return [character.name for character in table.view().game.characters.values()]
        return [name.split()[1] for name in declared if name.startswith(f"{' '.join(words)} ")]


def _for_command(table: Table, command: type[Command], words: list[str], last: str) -> list[str]:
    fields = command.fields().values()
    options = {
        "--" + field.name.replace("_", "-"): field for field in fields if not field.positional
    }
    if last.startswith("-"):
        return list(options)
    arguments = [field for field in fields if field.positional]
    given: dict[str, object] = {}
    wanted: Field | None = None
    for word in words:
        if wanted:
            wanted = None
        elif word in options:
            wanted = None if options[word].type is bool else options[word]
        elif arguments:
            given.setdefault(arguments[0].name, word)
            arguments = arguments if arguments[0].many else arguments[1:]
    # After one name of several, the next word may be another or the following argument.
    has_begun = arguments and arguments[0].many and arguments[0].name in given
    open_fields = arguments[:2] if has_begun else arguments[:1]
    view = table.view()
    return [
        name
        for field in ([wanted] if wanted else open_fields)
        for name in (*suggestions(view, field, given), *scene_names(table, GM.id, field))
    ]
