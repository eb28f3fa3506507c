"""The moment that a button was drawn for. Once that has passed, the button does nothing.

A moment is a mark for each thing that a seat can see change, so it gives no secret away. A command
is held only to the marks that concern it: the turn, its prompt, and the characters that it names.
"""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import TypeAlias

import msgspec

from sixes.engine.answering import Answering
from sixes.engine.character import Character
from sixes.engine.command import Command
from sixes.engine.view import AnyView, OpenPrompt
from sixes.refusal import Illegal, Refusal

Moment: TypeAlias = Mapping[str, int]

PROMPTS_MARKED = 8
_TURN = "turn"
# These mean the same whenever they arrive, or name their own moment, as an undo does.
_TIMELESS = {"say", "undo", "redo", "add", "build", "rename", "describe", "note", "seat", "cancel"}


class Marker:
    """Follows one screen's moments. Only those who have changed are marked again."""

    def __init__(self) -> None:
        self._characters: Mapping[int, Character] = {}
        self._others: Moment = {}

    def changes(self, view: AnyView) -> dict[str, int | None]:
        """The marks that are new since the last view, with None for those that are gone."""
        before, now = self._characters, view.game.characters
        prompts = islice((one for one in view.questions if one.options), PROMPTS_MARKED)
        others = dict([_turn_mark(view), *map(_prompt_mark, prompts)])
        was = dict(_character_mark(c) for key, c in before.items() if c is not now.get(key))
        marks = dict(_character_mark(c) for key, c in now.items() if c is not before.get(key))
        was, marks = {**self._others, **was}, others | marks
        self._characters, self._others = now, others
        return {key: marks.get(key) for key in was | marks if was.get(key) != marks.get(key)}


def check_moment(view: AnyView, command: Command, seen: Moment) -> None:
    for (name, mark), news in _concerning(view, command):
        if seen.get(name, mark) != mark:
            raise Illegal(f"{news} since you tapped, so nothing was done. Look again.")


def _concerning(view: AnyView, command: Command) -> Iterator[tuple[tuple[str, int], str]]:
    if command.words().split()[0] in _TIMELESS:
        return
    characters = list(_named_by(view, command))
    if isinstance(command, Answering) and command.prompt:
        for question in (one for one in view.questions if one.id == command.prompt):
            yield _prompt_mark(question), "What is asked has changed"
            characters += filter(None, [view.game.characters.get(question.who)])
    else:
        yield _turn_mark(view), "The game has moved on"
    for character in characters:
        yield _character_mark(character), f"Something has happened to {character.name}"


def _named_by(view: AnyView, command: Command) -> Iterator[Character]:
    for name, field in command.fields().items():
        if field.about.holds == "character" and (typed := getattr(command, name)):
            # The command itself will say what is wrong with a name.
            with suppress(Refusal):
                yield from view.characters(typed if field.many else [typed])


def _mark(value: object) -> int:
    return zlib.crc32(msgspec.json.encode(value))


def _turn_mark(view: AnyView) -> tuple[str, int]:
    return _TURN, _mark((view.game.bookmark.scene, view.system.board.beat(view.game)))


def _prompt_mark(question: OpenPrompt) -> tuple[str, int]:
    return f"prompt {question.id}", _mark(question.options)


def _character_mark(character: Character) -> tuple[str, int]:
    return f"@{character.name}", _mark(character)
