"""Commands for whoever keeps the store: backups, deleting games, and links."""

import os
import sys
from contextlib import closing

import click

from sixes.cli import files
from sixes.cli.session import Session, command
from sixes.refusal import Damaged, Illegal, Unreadable
from sixes.store import connect
from sixes.store.backup import copy_database, new_file
from sixes.store.keys import Place
from sixes.store.sqlite import SQLite
from sixes.table import access
from sixes.table.games import delete_game, find_game, undelete_game
from sixes.table.repair import rescue
from sixes.table.table import Table
from sixes.text import counted, pick, quoted

_ROLES = {"host": "host", "gm": "gm", "players": "guest", "screen": "screen"}


def _check_new(file: str) -> None:
    if os.path.lexists(os.path.expanduser(file)):
        raise Illegal(f"{quoted(file)} exists. Sixes replaces nothing here, so name a new file.")


@command("backup", "backup monday.db")
@click.argument("file")
def backup(session: Session, file: str) -> None:
    """Copy the whole store to a new file, even while it is in use."""
    _check_new(file)
    if not session.store.every_game():
        raise Illegal("This store has no games to back up. Check --store and SIXES_STORE.")
    with new_file(file) as copy:
        rescued = rescue(session.store.database, copy)
    if not rescued.whole:
        found = f"The store is damaged. {quoted(file)} holds all that is sound, repaired."
        raise Damaged("\n".join([found, *rescued.tell()]))
    session.answer(
        lambda: [(f"{counted(rescued.games, 'game')} backed up to {file}.",)],
        lambda: {"file": file, "games": rescued.games},
    )


@command("repair", "repair", "repair rescued.db --store damaged.db")
@click.argument("file", required=False)
def repair(session: Session, file: str | None) -> None:
    """Copy a damaged store to a new file, with all that is sound. The store is only read."""
    with closing(connect(session.store_location, read_only=True)) as damaged:
        file = file or f"{damaged.backup_stem()}-repaired.db"
        _check_new(file)
        if not damaged.format():
            raise Illegal("This store has no games to repair. Check --store and SIXES_STORE.")
        with new_file(file) as copy:
            rescued = rescue(damaged, copy)
    found = ["Nothing is damaged."] if rescued.whole else rescued.tell()
    done = f"{file} holds the copy. To play on in it, use --store, or restore it to an empty store."
    session.answer(
        lambda: [(line,) for line in (*found, done)],
        lambda: {
            "file": file,
            "games": rescued.games,
            "losses": [loss._asdict() for loss in rescued.losses],
        },
    )


@command("restore", "restore monday.db --store restored.db")
@click.argument("file")
def restore(session: Session, file: str) -> None:
    """Fill an empty store from a backup, and check every game in it."""
    with files.reading(file) as opened:
        if not opened.read(1):
            raise Unreadable(f"{quoted(file)} is empty, and not a backup.")
    store = session.store
    with closing(SQLite.read(file)) as source, closing(SQLite("")) as checked, store.writing():
        if store.every_game():
            raise Illegal(
                "A restore replaces nothing, and this store has games. Name an empty --store."
            )
        rescued = rescue(source, checked)
        if not rescued.whole:
            found = (
                f"{quoted(file)} is damaged. Restore another, or run: sixes repair --store {file}"
            )
            raise Damaged("\n".join([found, *rescued.tell()]))
        copy_database(checked, store.database)
        count = len([Table(store, game) for game in store.games()])
    session.answer(lambda: [(f"{counted(count, 'game')} restored.",)], lambda: {"games": count})


@command("delete", "delete The Drowned Chapel")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(session: Session, name: tuple[str, ...], yes: bool) -> None:
    """Delete a game. undelete brings it back."""
    game = find_game(session.store, " ".join(name))
    if not (yes or (sys.stdin.isatty() and click.confirm(f"Delete {game.name}?", err=True))):
        raise Illegal(f"{game.name} is kept. To delete it without being asked, add --yes.")
    delete_game(session.store, game)
    session.kept = None if session.kept == game else session.kept
    session.answer(
        lambda: [(f"{game.name} is deleted. To take that back: undelete {game.name}",)],
        lambda: {"name": game.name},
    )


@command("undelete", "undelete The Drowned Chapel")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
def undelete(session: Session, name: tuple[str, ...]) -> None:
    """Bring a deleted game back."""
    deleted = {game.name: game for game in session.store.games(deleted=True)}
    game = undelete_game(session.store, pick(" ".join(name), deleted, "deleted game"))
    session.answer(lambda: [(f"{game.name} is back.",)], lambda: {"name": game.name})


@command("link", "link gm --game Chapel")
@click.argument("whose", metavar="host|gm|players|screen")
@click.option("--renew", is_flag=True, help="Shut out the old link, and all who came in by it.")
def link(session: Session, whose: str, renew: bool) -> None:
    """Print a link to the web table, to add to its address."""
    role = pick(whose, _ROLES, "link for")
    place = access.HOST if role == "host" else Place(session.chosen().id, role)
    if renew:
        access.renew(session.store, place.game, role)
    path = f"/enter#{access.link(session.store, place)}"
    session.answer(lambda: [(path,)], lambda: {"path": path})


@command("admit", "admit", "admit 3F9A")
@click.argument("code", required=False)
@click.option("--turn-away", is_flag=True, help="Refuse them.")
def admit(session: Session, code: str | None, turn_away: bool) -> None:
    """Let in someone who is waiting for a seat, or list those who are."""
    table = session.table()
    if code:
        knocks = [access.answer_knock(table.store, table.game, code, not turn_away)]
        lines = [f"{knocks[0].name} is {'turned away' if turn_away else 'let in'}."]
    elif turn_away:
        raise Illegal("Give the code of whoever is to be turned away.")
    else:
        knocks = access.waiting(table.store.knocks.at(table.game.id), table.state.seats)
        lines = [f"{knock.code}  {knock.name}" for knock in knocks] or ["Nobody is waiting."]
    session.answer(
        lambda: [(line,) for line in lines],
        lambda: {"people": [{"code": knock.code, "name": knock.name} for knock in knocks]},
    )
