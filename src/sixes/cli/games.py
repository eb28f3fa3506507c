"""Starting, listing, switching, exporting and importing games."""

import os

import click

from sixes import limits
from sixes.cli import files
from sixes.cli.session import SYSTEMS, Session, command
from sixes.games import GAMES, TITLES
from sixes.store import StoredGame
from sixes.story import Line, Toned, columns
from sixes.table.archive import continues, export_game, import_game
from sixes.table.games import find_game, new_game
from sixes.table.recap import on_reopening
from sixes.table.samples import sample_of, start_sample
from sixes.table.table import Table
from sixes.text import quoted

_FIRST = next(iter(TITLES))


def _facts(game: StoredGame) -> dict[str, object]:
    return {"name": game.name, "system": game.system}


def _open(session: Session, game: StoredGame, *after: Line) -> None:
    session.switch_to(game)
    session.answer(
        lambda: [*on_reopening(session.table()), *session.table().view().draw(), *after],
        lambda: _facts(game),
    )


@command("new", f"new {_FIRST} The Drowned Chapel")
@click.argument("system", metavar=SYSTEMS)
@click.argument("name", nargs=-1, required=True, metavar="NAME")
def new(session: Session, system: str, name: tuple[str, ...]) -> None:
    """Start a game, and make it the current one."""
    _open(session, new_game(session.store, system, " ".join(name)))


@command("sample", *(f"sample {key}" for key in TITLES))
@click.argument("system", metavar=f"[{SYSTEMS}]", default=_FIRST)
def sample(session: Session, system: str) -> None:
    """Start a game that is ready to play."""
    game = start_sample(session.store, system)
    opening = Table(session.store, game).recent(1)[0].lines
    _open(
        session,
        game,
        (),
        *opening,
        (),
        ("Try: ", Toned(sample_of(GAMES[game.system]).first_step, "strong")),
    )


@command("games", "games")
def games(session: Session) -> None:
    """List the games."""
    stored, current = session.store.games(), session.kept or session.current()
    rows = [
        [("▶ " if game == current else "  ", game.name), (TITLES.get(game.system, "damaged"),)]
        for game in stored
    ]
    session.answer(
        lambda: columns(rows) or [("There are no games yet. Try: sixes sample",)],
        lambda: {"games": [_facts(game) | {"current": game == current} for game in stored]},
    )


@command("use", "use The Drowned Chapel")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
def use(session: Session, name: tuple[str, ...]) -> None:
    """Switch to another game."""
    _open(session, find_game(session.store, " ".join(name)))


@command("export", "export chapel.sixes")
@click.argument("file")
@click.option("--force", is_flag=True, help="Replace a file that holds something else.")
def export(session: Session, file: str, force: bool) -> None:
    """Write the whole game, with its history, to a file."""
    game = session.chosen()
    if os.path.isfile(os.path.expanduser(file)):
        with files.reading(file) as earlier:
            force = force or continues(session.store, game, earlier)
    files.write(file, export_game(session.store, game), force)
    session.answer(
        lambda: [(f"{game.name} is exported to {file}.",)], lambda: _facts(game) | {"file": file}
    )


@command("import", "import chapel.sixes")
@click.argument("file")
def import_(session: Session, file: str) -> None:
    """Bring in an exported game, and make it the current one."""
    with files.reading(file) as opened:
        limits.at_most(
            -(-os.fstat(opened.fileno()).st_size // 1024**3),
            limits.IMPORT_BYTES // 1024**3,
            "GB for an import",
        )
        game = import_game(session.store, opened, quoted(file))
    _open(session, game)
