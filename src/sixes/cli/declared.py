"""Terminal commands, made from the games' declarations."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import click
from msgspec.structs import replace

from sixes.cli import parameters
from sixes.cli.main import Group
from sixes.cli.session import Command, Session, shared_options
from sixes.dice import Dice
from sixes.engine import command as engine
from sixes.engine.command import Rolling
from sixes.fields import Field
from sixes.refusal import Illegal
from sixes.story import Line, Toned, plain
from sixes.table import report
from sixes.table.systems import TITLES, system_named
from sixes.table.table import Outcome, Table, commands_of

Declarations = dict[str, type[engine.Command]]
"""A command as each game that has it declares it, by the game's title."""


@cache
def declarations(system: str | None = None) -> dict[str, Declarations]:
    """The commands of one game system, or of both."""
    found: dict[str, Declarations] = {}
    for key in [system] if system else TITLES:
        for words, declaration in commands_of(system_named(key)).items():
            found.setdefault(words, {})[TITLES[key]] = declaration
    return found


def help_sections(system: str | None) -> dict[str, list[tuple[str, str]]]:
    sections: dict[str, list[tuple[str, str]]] = {"Both games": []}
    for words, declared_by in declarations(system).items():
        title, first = next(iter(declared_by.items()))
        heading = title if len(declared_by) == 1 else "Both games"
        sections.setdefault(heading, []).append((words, first.summary()))
    return {heading: rows for heading, rows in sections.items() if rows}


@cache
def declared(name: str, system: str | None = None) -> click.Command | None:
    known = declarations(system)
    if name in known:
        return _command(name, known[name])
    verbs = [_command(words, by) for words, by in known.items() if words.startswith(f"{name} ")]
    return Group(name, verbs, params=shared_options()) if verbs else None


def _command(words: str, declared_by: Declarations) -> Command:
    fields: dict[str, tuple[Field, str]] = {}
    for title, declaration in declared_by.items():
        for name, field in declaration.fields().items():
            shared = all(name in other.fields() for other in declared_by.values())
            fields.setdefault(name, (field, "" if shared else f"{title}: "))
    params = [parameters.parameter(field, prefix) for field, prefix in fields.values()]
    if any(issubclass(declaration, Rolling) for declaration in declared_by.values()):
        params.append(click.Option(["--seed"], type=int, help="Make the dice repeatable."))
    if any(declaration.has_odds for declaration in declared_by.values()):
        params.append(
            click.Option(["--odds"], is_flag=True, help="Tell the chance, and do nothing.")
        )
    summaries = {declaration.summary(): title for title, declaration in declared_by.items()}
    text = [
        summary if len(summaries) == 1 else f"{title}: {summary}"
        for summary, title in summaries.items()
    ]
    return Command(
        words.split()[-1],
        params=params,
        callback=click.pass_obj(partial(_give, words)),
        help=parameters.help_text(text, (field for field, _ in fields.values())),
        examples=dict.fromkeys(declaration.example for declaration in declared_by.values()),
    )


def _give(
    words: str, session: Session, /, seed: int | None = None, odds: bool = False, **typed: Any
) -> None:
    table = session.table()
    if (declaration := table.commands.get(words)) is None:
        game = f"{table.game.name} is a {table.system.title} game"
        raise Illegal(f"{game}, and {words} is a {next(iter(declarations()[words]))} command.")
    command = declaration.read(parameters.given(declaration.fields(), typed))
    if odds:
        from sixes.cli.odds import answer
        from sixes.table.preview import preview

        answer(session, lambda: preview(table.view(), command))
    else:
        act(session, table, command, session.dice if seed is None else Dice.seeded(seed))


def act(session: Session, table: Table, command: engine.Command, dice: Dice) -> None:
    outcome = table.act(command, dice=dice)
    session.answer(lambda: _news(table, outcome), lambda: report.of_action(table, outcome))


def _news(table: Table, outcome: Outcome) -> Iterator[Line]:
    """What happened, the pictures that it changed, and whose move it is."""
    yield from table.tell(outcome.entry) or [(Toned("Done.", "faint"),)]
    board, view = table.system.board, table.view()
    before, after = outcome.before.game, view.game
    picture = board.draw_scene(after)
    if picture == board.draw_scene(before):
        changed = {k: c for k, c in after.characters.items() if c != before.characters.get(k)}
        was = {k: c for k, c in before.characters.items() if k in changed}
        stale = {
            tuple(plain(line).split()) for line in board.draw_cast(replace(before, characters=was))
        }
        drawn = board.draw_cast(replace(after, characters=changed))
        picture = [line for line in drawn if tuple(plain(line).split()) not in stale]
    for block in picture, view.whose_move():
        yield from [(), *block] if block else []
