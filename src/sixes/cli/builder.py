"""`sixes build`: a character by question and answer."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

from sixes.cli import output
from sixes.engine.interview import Answers
from sixes.games import GameFolder
from sixes.refusal import Refusal, Unreadable
from sixes.text import clean, clean_name

T = TypeVar("T")


class _AtTheTerminal:
    def ask(self, question: str, read: Callable[[str], T], default: str = "") -> T:
        while True:
            click.echo(f"{question}{f' [{default}]' if default else ''}: ", nl=False, err=True)
            if not (line := sys.stdin.readline()):
                raise Unreadable(
                    "The answers ended before the character was finished. Nobody was added."
                )
            try:
                return read(line.strip() or default)
            except Refusal as refusal:
                if not sys.stdin.isatty():
                    raise
                self.say(output.worded(refusal))

    def offer(self, question: str) -> bool:
        return sys.stdin.isatty() and click.confirm(question, err=True)

    def say(self, text: str) -> None:
        output.complain(text)


def interview(game: GameFolder) -> Answers:
    face = _AtTheTerminal()
    answers: Answers = {"name": face.ask("Name", clean_name)}
    answers["description"] = face.ask("Description", lambda text: clean(text, "The description"))
    return answers | game.interview(face)
