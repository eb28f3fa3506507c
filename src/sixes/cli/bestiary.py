"""`sixes bestiary`: the characters of this game's adventure and bestiaries, and of other games."""

from typing import cast, get_args

import click

from sixes.cli.group import Group
from sixes.cli.session import Session, command, shared_options
from sixes.story import Line, Stage, Toned, columns
from sixes.table import bestiary as search
from sixes.table import facts
from sixes.table.table import Table
from sixes.text import pick_name


def _found(session: Session, table: Table, words: str) -> list[search.Found]:
    games = session.store.games()
    others = (g for g in games if g.system == table.game.system and g != table.game)
    return search.search(table, others, words)


def _list(session: Session, words: str) -> None:
    found = _found(session, session.table(), words)
    rows: list[list[Line]] = [
        [
            (one.character.name,),
            ("NPC" if one.character.npc else "PC",),
            (Toned(one.source, "faint"),),
        ]
        for one in found
    ]
    listing = [{"name": c.name, "npc": c.npc, "source": source} for c, source, _ in found]
    session.answer(
        lambda: columns(rows) or [("Nobody is found.",)], lambda: {"characters": listing}
    )


@command("find", "bestiary find ghoul")
@click.argument("words", nargs=-1, required=True)
def find(session: Session, words: tuple[str, ...]) -> None:
    """List the characters whose names hold these words."""
    _list(session, " ".join(words))


@command("add", "bestiary add Ghoul --count 3")
@click.argument("name", nargs=-1, required=True)
@click.option("--count", type=int, default=1, help="How many numbered copies.")
@click.option("--stage", default="off", metavar="off|masked|open", help="What players see of it.")
@click.option("--source", default="", help="The adventure or game, where several have one.")
def add(session: Session, name: tuple[str, ...], count: int, stage: str, source: str) -> None:
    """Add one of them to the cast."""
    table = session.table()
    found = search.the_one(_found(session, table, ""), " ".join(name), source)
    outcome = search.add(
        table, found, count, cast(Stage, pick_name(stage, get_args(Stage), "stage"))
    )
    session.answer(lambda: table.tell(outcome.entry), lambda: facts.of_action(table, outcome))


@click.pass_context
def _everyone(context: click.Context, /, **shared: object) -> None:
    if context.invoked_subcommand is None:
        _list(context.ensure_object(Session), "")


bestiary = Group(
    "bestiary",
    [find, add],
    invoke_without_command=True,
    callback=_everyone,
    help="List the characters of your adventures and other games, or add one.",
    example="bestiary add Ghoul --count 3",
    params=shared_options(),
)
