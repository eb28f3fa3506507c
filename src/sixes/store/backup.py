"""Copying a whole store while it is in use, between any two kinds of database."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from sixes.refusal import StoreFault
from sixes.store.database import Database, Record
from sixes.store.schema import BESIDE_THE_LOG
from sixes.store.sqlite import SQLite

_PAGE, _FILES_A_PAGE = 200, 2


@contextmanager
def new_file(path: str) -> Iterator[SQLite]:
    """An empty SQLite file, which gets its name once it is whole, or never."""
    path = os.path.abspath(os.path.expanduser(path))
    partial = f"{path}.{os.getpid()}.part"
    try:
        with closing(SQLite.open(partial)) as database:
            yield database
            database.run("PRAGMA journal_mode = DELETE")
        os.replace(partial, path)
    except OSError as error:
        raise StoreFault(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        for ending in "", "-wal", "-shm":
            with suppress(OSError):
                os.remove(partial + ending)


def copy_database(source: Database, target: Database) -> list[str]:
    """Copy every row that can be read, sound or not. Returns the tables that had others.

    The copy needs no lock. Entries and then files come last, and are only ever added to, so it
    holds all that the other tables refer to, and every action that was stored when it began.
    """
    version, unread = source.format(), []
    beside = [table for since, new in BESIDE_THE_LOG.items() if since <= version for table in new]
    growing = ("snapshots", "entries", "files") if version > 1 else ("snapshots", "entries")
    with target.transaction():
        for step in range(target.format() + 1, version + 1):
            target.change_format(step)
        for table in *beside, "games", *growing:
            for rows in source.every_row(table, _FILES_A_PAGE if table == "files" else _PAGE):
                if rows is None:
                    unread.append(table)
                else:
                    _insert(target, table, rows)
        # These belong to a game that was started while the copy was being made.
        for table in () if "games" in unread else growing:
            target.run(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    return list(dict.fromkeys(unread))


def _insert(target: Database, table: str, rows: list[Record]) -> None:
    if rows:
        places = ", ".join("?" * len(rows[0]))
        target.run_many(f"INSERT INTO {table} VALUES ({places}) ON CONFLICT DO NOTHING", rows)
