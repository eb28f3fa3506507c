"""Terminal commands, made from the games' declarations."""

from collections.abc import Iterator
from functools import cache, partial

import click
from msgspec.structs import replace

from sixes.adventure.events import Went
from sixes.cli import parameters
from sixes.cli.group import Group
from sixes.cli.parameters import Typing
from sixes.cli.session import Command, Session, shared_options
from sixes.dice import Dice
from sixes.engine import command as engine
from sixes.engine.command import Rolling
from sixes.story import Line, Toned, plain
from sixes.table import facts
from sixes.table.declarations import Declared, declaration, declarations
from sixes.table.table import Outcome, Table


def help_sections(system: str | None) -> dict[str, list[tuple[str, str]]]:
    sections: dict[str, list[tuple[str, str]]] = {"Both games": []}
    for words, (by_title,) in declarations(system).items():
        title, first = next(iter(by_title.items()))
        sections.setdefault(title if len(by_title) == 1 else "Both games", []).append(
            (words, first.summary())
        )
    return {heading: rows for heading, rows in sections.items() if rows}


@cache
def declared(name: str, system: str | None = None) -> click.Command | None:
    known = declarations(system)
    if name in known:
        return _command(name, known[name])
    verbs = verbs_of(name, system)
    return Group(name, verbs, params=shared_options()) if verbs else None


def verbs_of(name: str, system: str | None = None) -> list[click.Command]:
    known = declarations(system).items()
    return [_command(words, by) for words, by in known if words.startswith(f"{name} ")]


def _command(words: str, declared: Declared) -> Command:
    commands, fields = declared.by_title.values(), declared.fields()
    extras = []
    if any(issubclass(command, Rolling) for command in commands):
        extras.append(click.Option(["--seed"], type=int, help="Make the dice repeatable."))
    if any(command.has_odds for command in commands):
        extras.append(
            click.Option(["--odds"], is_flag=True, help="Tell the chance, and do nothing.")
        )
    examples = dict.fromkeys(command.example for command in commands)
    name, run = words.split()[-1], partial(_give, words)
    return parameters.declared_command(name, declared.summaries(), fields, examples, run, extras)


def _give(
    words: str, session: Session, /, seed: int | None = None, odds: bool = False, **typed: Typing
) -> None:
    table = session.table()
    kind = declaration(table.system, words)
    values = parameters.given(kind.fields(), typed)
    if words == "build" and "name" not in values:
        from sixes.cli.builder import interview

        values |= interview(table.folder)
    if words == "add" and "ask" in kind.fields() and session.interactive:
        values["ask"] = True
    command = kind.read(values)
    if odds:
        from sixes.cli.odds import answer

        answer(session, lambda: table.folder.offers.preview(table.view(), command))
    else:
        act(session, table, command, session.dice if seed is None else Dice.seeded(seed))


def act(session: Session, table: Table, command: engine.Command, dice: Dice) -> None:
    outcome = table.act(command, dice=dice)
    session.answer(lambda: _news(table, outcome), lambda: facts.of_action(table, outcome))


def _news(table: Table, outcome: Outcome) -> Iterator[Line]:
    """What happened, the pictures that it changed, and whose move it is."""
    yield from table.tell(outcome.entry) or [(Toned("Done.", "faint"),)]
    board, view = table.system.board, table.view()
    if any(isinstance(event, Went) for event in outcome.entry.events):
        from sixes.adventure.page import page

        yield from [(), *page(table.book(), view.game, table.book().scene(view.game))]
        return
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
