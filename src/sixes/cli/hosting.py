"""Commands for whoever keeps the store: backups, deleting games, and links."""

import os
import sys

import click

from sixes.cli import files
from sixes.cli.session import Session, command
from sixes.refusal import Illegal, StoreFault, Unreadable
from sixes.store import Store, open_store
from sixes.store.backup import copy_store
from sixes.store.keys import Place
from sixes.store.sqlite import SQLite
from sixes.table import access
from sixes.table.games import delete_game, find_game, undelete_game
from sixes.table.table import Table
from sixes.text import counted, pick, quoted

_ROLES = {"host": "host", "gm": "gm", "players": "guest", "screen": "screen"}


@command("backup", "backup monday.db")
@click.argument("file")
def backup(session: Session, file: str) -> None:
    """Copy the whole store to a new file, even while it is in use."""
    if os.path.lexists(os.path.expanduser(file)):
        raise Illegal(f"{quoted(file)} exists. A backup replaces nothing, so name a new file.")
    if not session.store.every_game():
        raise Illegal("This store has no games to back up. Check --store and SIXES_STORE.")
    with files.replacing(file) as partial, open_store(partial) as copy:
        faults = copy_store(session.store, copy)
        count = len(copy.games())
        copy.database.run("PRAGMA journal_mode = DELETE")
    if faults:
        kept = f"{quoted(file)} holds what came before the damage, and every other game."
        raise StoreFault(" ".join([*map(str, faults), kept]))
    session.answer(
        lambda: [(f"{counted(count, 'game')} backed up to {file}.",)],
        lambda: {"file": file, "games": count},
    )


@command("restore", "restore monday.db --store restored.db")
@click.argument("file")
def restore(session: Session, file: str) -> None:
    """Fill an empty store from a backup, and check every game in it."""
    store = session.store
    with files.reading(file) as opened:
        if not opened.read(1):
            raise Unreadable(f"{quoted(file)} is empty, and not a backup.")
    with Store(SQLite(os.path.expanduser(file), read_only=True)) as source, store.writing():
        if store.every_game():
            raise Illegal(
                "A restore replaces nothing, and this store has games. Name an empty --store."
            )
        if source.database.run("PRAGMA quick_check") != [("ok",)]:
            raise StoreFault(f"{quoted(file)} is damaged. Restore another backup.")
        if faults := copy_store(source, store):
            raise faults[0]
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
