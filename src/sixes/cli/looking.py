"""Commands that read a game and change nothing: `show`, `log`, `recap` and `save`."""

import json
import sys
from collections.abc import Iterable

import click

from sixes.cli import files, output
from sixes.cli.session import Session, command
from sixes.engine.seat import GM, SCREEN
from sixes.story import Line, Toned, aside, plain
from sixes.table import report
from sixes.table.log import Chapter, as_markdown
from sixes.table.recap import on_reopening, recap
from sixes.text import printable

_RECENT = 20
as_players = click.option("--players", is_flag=True, help="Leave out what players may not see.")


@command("show", "show", "show Jo")
@click.argument("who", required=False)
@as_players
def show(session: Session, who: str | None, players: bool) -> None:
    """Show the table, or one character's sheet."""
    table, seat = session.table(), SCREEN.id if players else GM.id
    view = table.view(seat)
    if who is None:
        session.answer(
            lambda: [*on_reopening(table, seat), *view.draw()], lambda: report.of_table(view)
        )
    else:
        character = view.character(who)
        session.answer(lambda: view.draw_sheet(character), lambda: view.describe(character))


@command("log", "log --last 5")
@click.option("--last", type=click.IntRange(1), help=f"How many actions. {_RECENT} on a screen.")
@click.option("--all", "whole", is_flag=True, help="Show every action.")
@click.option("--markdown", is_flag=True, help="Print the log as Markdown.")
@as_players
def log(session: Session, last: int | None, whole: bool, markdown: bool, players: bool) -> None:
    """Read what has happened, undone actions included."""
    table, seat = session.table(), SCREEN.id if players else GM.id
    on_screen = sys.stdout.isatty() and not (session.json or markdown or whole)
    count = last or (_RECENT if on_screen else None)
    chapters: Iterable[Chapter] = table.recent(count, seat) if count else table.log(seat)
    if session.json:
        click.echo('{"entries": [', nl=False)
        for index, chapter in enumerate(chapters):
            click.echo(", " * bool(index) + json.dumps(chapter.facts()), nl=False)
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


@command("recap", "recap", "recap 2")
@click.argument("evening", type=click.IntRange(1), required=False)
@as_players
def show_recap(session: Session, evening: int | None, players: bool) -> None:
    """Recall the last evening, or the one with this number."""
    lines = recap(session.table(), SCREEN.id if players else GM.id, evening)
    session.answer(lambda: lines, lambda: {"text": list(map(plain, lines))})


@command("save", "save Jo jo.toml")
@click.argument("who")
@click.argument("file", required=False)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def save(session: Session, who: str, file: str | None, force: bool) -> None:
    """Save a character as a sheet, or print the sheet."""
    view = session.table().view()
    character = view.character(who)
    sheet = view.system.write_sheet(character)
    if file:
        files.write(file, [sheet.encode()], force)
    lines = [f"{character.name} is saved to {file}."] if file else sheet.splitlines()
    session.answer(lambda: [(line,) for line in lines], lambda: {"sheet": sheet, "file": file})
