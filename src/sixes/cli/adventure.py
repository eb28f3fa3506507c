"""`sixes adventure`: checking, starting, loading, reading, forecasting and saving one."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from sixes import limits
from sixes.adventure import page
from sixes.cli.declared import verbs_of
from sixes.cli.group import Group
from sixes.cli.session import SYSTEMS, Session, command, shared_options
from sixes.games import TITLES
from sixes.story import Line, Toned, Typed, plain
from sixes.table.table import Table
from sixes.text import counted, listed

if TYPE_CHECKING:
    from sixes.table.adventures import Draft

_FILE = click.argument("file")
_RULES = click.option("--rules", metavar=SYSTEMS, default="", help="If no stat line tells them.")
_SCENE = click.argument("scene", nargs=-1, metavar="[SCENE]")


@contextmanager
def _drafted(
    session: Session, file: str, rules: str = "", table: Table | None = None
) -> Iterator["Draft"]:
    """`-` is standard input, for a paste."""
    from sixes.adventure.folders import Manuscript, opened
    from sixes.table.adventures import RulesWanted, drafted

    with ExitStack() as stack:
        if file == "-":
            manuscript = Manuscript(sys.stdin.read(limits.ADVENTURE_BYTES + 1))
        else:
            manuscript = stack.enter_context(opened(file))
        try:
            draft = stack.enter_context(drafted(manuscript, rules, table))
        except RulesWanted as refusal:
            if not session.interactive or file == "-":
                raise
            rules = click.prompt(f"{refusal.cause} Which are they ({SYSTEMS})", err=True)
            draft = stack.enter_context(drafted(manuscript, rules, table))
        yield draft


def _summary(draft: "Draft", table: Table | None = None) -> list[Line]:
    adventure, problems = draft.adventure, draft.problems(table)
    counts = (
        counted(len(adventure.scenes), "scene"),
        counted(sum(not c.npc for c in adventure.characters), "PC"),
        counted(sum(c.npc for c in adventure.characters), "NPC"),
        counted(len(draft.pictures.files), "picture"),
        counted(len(problems), "problem") if problems else "no problems",
    )
    title = (Toned(adventure.title, "strong"), f" ({draft.game.title}): {listed(counts)}.")
    return [title, *page.tell_problems(problems)]


def _facts(draft: "Draft", table: Table | None = None) -> dict[str, object]:
    return {"game": draft.game.key} | page.book_facts(draft.book(table), draft.problems(table))


@command("check", "adventure check mill.md")
@_FILE
@_RULES
def check(session: Session, file: str, rules: str) -> None:
    """Read an adventure from a file, a folder or a zip, and list its problems."""
    with _drafted(session, file, rules) as draft:
        session.answer(lambda: _summary(draft), lambda: _facts(draft))


@command("start", "adventure start mill.md")
@_FILE
@_RULES
def start(session: Session, file: str, rules: str) -> None:
    """Start a game from an adventure, and make it the current one."""
    from sixes.table import adventures

    with _drafted(session, file, rules) as draft:
        table = adventures.start(session.store, draft)
    session.switch_to(table.game)
    begin: Line = ("Begin with: ", Typed("adventure go" if draft.adventure.scenes else "bestiary"))
    session.answer(
        lambda: [*_summary(draft), (), *table.view().draw()[2:], (), begin],
        lambda: _facts(draft) | {"name": table.game.name, "system": table.game.system},
    )


@command("load", "adventure load mill.md")
@_FILE
def load(session: Session, file: str) -> None:
    """Bring an adventure or a bestiary into this game, or update it. Play loses nothing."""
    from sixes.table import adventures

    table = session.table()
    with _drafted(session, file, table=table) as draft:
        outcome = adventures.load(table, draft)
    session.answer(
        lambda: [*_summary(draft, table), *table.tell(outcome.entry), *table.view().whose_move()],
        lambda: _facts(draft, table),
    )


@command("save", "adventure save chapel/chapel.md", "adventure save chapel.zip")
@_FILE
@click.option("--bestiary", metavar="TITLE", default="", help="Save this bestiary instead.")
@click.option("--force", is_flag=True, help="Replace files that hold something else.")
def save(session: Session, file: str, bestiary: str, force: bool) -> None:
    """Write the adventure as Markdown with its pictures beside it, or as a zip."""
    from sixes.cli.saving_adventures import save_to
    from sixes.table.saving_adventures import written

    table = session.table()
    adventure = written(table, bestiary)
    save_to(file, adventure, table, force)
    pictures = counted(len(adventure.pictures), "picture")
    session.answer(
        lambda: [(f"{adventure.title} is saved to {file}, with {pictures}.",)],
        lambda: {"title": adventure.title, "file": file, "pictures": list(adventure.pictures)},
    )


@command("read", "adventure read", "adventure read vestry")
@_SCENE
def read(session: Session, scene: tuple[str, ...]) -> None:
    """Read a scene's page without going there. The players see nothing."""
    table = session.table()
    book, game = table.book(), table.state.game
    found = book.scene(game, " ".join(scene))
    session.answer(
        lambda: [(Toned(found.name, "strong"),), (), *page.page(book, game, found)],
        lambda: (
            page.scene_facts(book, found) | {"text": list(map(plain, page.page(book, game, found)))}
        ),
    )


@command("forecast", "adventure forecast")
@click.option("--from", "first", metavar="SCENE", help="Leave out the scenes before this one.")
@click.option("--tactics", default="focus", metavar="focus|spread", help="As for forecast.")
def forecast(session: Session, first: str | None, tactics: str) -> None:
    """The party's chance in each fight and challenge, and of coming through them all."""
    from sixes.cli.odds import answer

    table = session.table()
    book, view = table.book(), table.view()
    scenes = book.scenes(view.game) or [book.scene(view.game)]
    scenes = scenes[scenes.index(book.scene(view.game, first)) :] if first else scenes
    answer(session, lambda: table.folder.adventure_forecast(view, book, scenes, tactics))


@click.pass_context
def _contents(context: click.Context, /, **shared: object) -> None:
    if context.invoked_subcommand is None:
        session = context.ensure_object(Session)
        table = session.table()
        book, game = table.book(), table.state.game
        none: Line = ("This game has no adventure. Bring one in with: ", Typed("adventure load"))
        session.answer(
            lambda: [*page.contents(book, game), *page.tell_problems(book.problems())] or [none],
            lambda: page.book_facts(book, book.problems()) | {"place": game.bookmark.scene or None},
        )


adventure = Group(
    "adventure",
    # Its declared commands are the same in every game.
    [check, start, load, save, read, forecast, *verbs_of("adventure", next(iter(TITLES)))],
    invoke_without_command=True,
    callback=_contents,
    help="List this game's scenes, or check, start, load, play, forecast or save an adventure.",
    example="adventure start chapel.md",
    params=shared_options(),
)
