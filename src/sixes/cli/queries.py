"""`show`, `log`, `recap`, `save` and `copy` at the terminal."""

import json
import sys
from collections.abc import Callable
from typing import TypeVar

import click

from sixes.cli import files, output, parameters
from sixes.cli.parameters import Typing
from sixes.cli.session import Session
from sixes.engine.command import Command
from sixes.engine.seat import GM, SCREEN
from sixes.story import Line, Toned, aside, plain
from sixes.table.games import find_game
from sixes.table.log import Chapter, as_markdown
from sixes.table.queries import Copy, Journal, Log, Recap, Save, Show
from sixes.table.recap import on_reopening
from sixes.table.table import Table
from sixes.text import printable

_RECENT = 20
Q = TypeVar("Q", bound=Command)
_PLAYERS = click.Option(["--players"], is_flag=True, help="Leave out what players may not see.")


def _query(
    kind: type[Q], *extras: click.Parameter
) -> Callable[[Callable[..., None]], click.Command]:
    """The function gets the session, the query as it was typed, and its own extra options."""

    def declare(function: Callable[..., None]) -> click.Command:
        def run(session: Session, /, **typed: Typing) -> None:
            own = {extra.name: typed.pop(extra.name) for extra in extras}
            function(session, kind.read(parameters.given(kind.fields(), typed)), **own)

        fields, summary = kind.fields().values(), [kind.summary()]
        return parameters.declared_command(
            kind.words(), summary, fields, [kind.example], run, extras
        )

    return declare


def _seat(players: bool) -> int:
    return SCREEN.id if players else GM.id


@_query(Show, _PLAYERS)
def show(session: Session, asked: Show, players: bool) -> None:
    table, seat = session.table(), _seat(players)
    view = table.view(seat)
    session.answer(
        lambda: [*([] if asked.who else on_reopening(table, seat)), *asked.lines(view)],
        lambda: asked.facts(view),
    )


@_query(
    Log,
    click.Option(["--all", "whole"], is_flag=True, help=f"Show more than the last {_RECENT}."),
    click.Option(["--markdown"], is_flag=True, help="Print the log as Markdown."),
    _PLAYERS,
)
def log(session: Session, asked: Log, whole: bool, markdown: bool, players: bool) -> None:
    table = session.table()
    on_screen = sys.stdout.isatty() and not (session.json or markdown or whole)
    chapters = asked.chapters(table, _seat(players), _RECENT if on_screen else None)
    if session.json:
        click.echo('{"entries": [', nl=False)
        for index, chapter in enumerate(chapters):
            click.echo((", " if index else "") + json.dumps(chapter.facts()), nl=False)
        click.echo("]}")
    elif markdown:
        for text in as_markdown(table.game.name, chapters):
            click.echo(printable(text), nl=False)
    else:
        told = False
        for chapter in chapters:
            output.show(_draw(chapter))
            told = True
        output.show([] if told else [("Nothing has happened yet.",)])


def _draw(chapter: Chapter) -> list[Line]:
    lines = [(Toned(plain(line), "faint"),) if chapter.undone else line for line in chapter.lines]
    lines[0] = (*lines[0], *aside(chapter.remark))
    margin = "✗" if chapter.undone else " "
    numbers = [chapter.action, *[""] * (len(lines) - 1)]
    return [
        (Toned(f"{n:>4} {margin} ", "faint"), *line) for n, line in zip(numbers, lines, strict=True)
    ]


@_query(Recap, _PLAYERS)
def show_recap(session: Session, asked: Recap, players: bool) -> None:
    lines = asked.lines(session.table(), _seat(players))
    session.answer(lambda: lines, lambda: {"text": list(map(plain, lines))})


@_query(
    Save,
    click.Argument(["file"], required=False),
    click.Option(["--force"], is_flag=True, help="Replace the file if it exists."),
)
def save(session: Session, asked: Save, file: str | None, force: bool) -> None:
    view = session.table().view()
    sheet = asked.sheet(view)
    lines = sheet.splitlines()
    if file:
        files.write(file, [sheet.encode()], force)
        lines = [f"{view.character(asked.who).name} is saved to {file}."]
    session.answer(lambda: [(line,) for line in lines], lambda: {"sheet": sheet, "file": file})


@_query(Journal)
def journal(session: Session, asked: Journal) -> None:
    lines = asked.lines(session.table())
    session.answer(lambda: lines, lambda: {"text": list(map(plain, lines))})


@_query(Copy)
def copy(session: Session, asked: Copy) -> None:
    target = Table(session.store, find_game(session.store, asked.game))
    copied = asked.carry_out(session.table(), target)
    session.answer(
        lambda: [copied], lambda: {"name": target.game.name, "system": target.game.system}
    )
