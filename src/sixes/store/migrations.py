"""Bringing a store of an earlier format up to this release's."""

import logging
import os
from itertools import count

from sixes.refusal import StoreFault
from sixes.store.backup import copy_database, new_file
from sixes.store.database import REPAIR, Database
from sixes.store.schema import FORMAT
from sixes.store.store import Row
from sixes.store.upgrades import Upgrade

_PAGE = 500
_log = logging.getLogger(__name__)


def migrate(database: Database, back_up: bool = True) -> None:
    """All of it is one transaction, so a kill leaves the store as it was."""
    with database.transaction():
        # Another process may have got here first.
        found = database.format()
        if 0 < found < FORMAT:
            database.stop_writers()
        backup = _back_up(database, found) if back_up and 0 < found < FORMAT else None
        for version in range(found + 1, FORMAT + 1):
            database.change_format(version)
        if found < FORMAT:
            for (game,) in database.run("SELECT DISTINCT game FROM entries"):
                _upgrade_entries(database, game, Upgrade(found))
    if backup:
        _log.warning("The store is now in format %s. %s holds it as it was.", FORMAT, backup)


def _back_up(database: Database, version: int) -> str:
    stem = f"{database.backup_stem()}-format-{version}"
    names = (f"{stem}-{number}.db" if number > 1 else f"{stem}.db" for number in count(1))
    path = next(name for name in names if not os.path.lexists(name))
    with new_file(path) as copy:
        if unread := copy_database(database, copy):
            raise StoreFault(
                f"The store is damaged in its {unread[0]}, so it was not brought up to date.",
                REPAIR,
            )
    return path


def _upgrade_entries(database: Database, game: int, upgrade: Upgrade) -> None:
    """A damaged entry is left as it is, so that it never gains a sound checksum."""
    page = (
        "SELECT number, action, body, checksum FROM entries WHERE game = ? AND number > ?"
        f" ORDER BY number LIMIT {_PAGE}"
    )
    change = "UPDATE entries SET body = ?, checksum = ?, format = ? WHERE game = ? AND number = ?"
    after = 0
    while found := database.run(page, game, after):
        sound = (Row(*values) for *values, checksum in found if Row(*values).checksum() == checksum)
        rows = [row._replace(body=upgrade.entry(row.body)) for row in sound]
        database.run_many(change, [(r.body, r.checksum(), FORMAT, game, r.number) for r in rows])
        after = found[-1][0]
