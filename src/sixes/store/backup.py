"""Copying a whole store while it is in use, between any two kinds of database."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from sixes.refusal import Damaged, StoreFault
from sixes.store.database import Database, Record
from sixes.store.schema import BESIDE_THE_LOG
from sixes.store.sqlite import SQLite

_PAGE = 200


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

    The copy needs no lock. Entries come last and are only ever added to, so it holds all that
    the other tables refer to, and every action that was stored when it began.
    """
    version, unread = source.format(), []
    beside = [table for since, new in BESIDE_THE_LOG.items() if since <= version for table in new]
    with target.transaction():
        for step in range(target.format() + 1, version + 1):
            target.change_format(step)
        for table in beside:
            try:
                _insert(target, table, source.run(f"SELECT * FROM {table}"))
            except Damaged:
                unread.append(table)
        _insert(target, "games", source.run("SELECT * FROM games"))
        for (game,) in target.run("SELECT id FROM games"):
            for table in "snapshots", "entries":
                for rows in _pages(source, table, game):
                    if rows is None:
                        unread.append(table)
                    else:
                        _insert(target, table, rows)
    return list(dict.fromkeys(unread))


def _pages(source: Database, table: str, game: int) -> Iterator[list[Record] | None]:
    """A game's rows, with None for each that the database itself cannot read."""

    def between(first: int, last: int) -> Iterator[list[Record] | None]:
        sql = f"SELECT * FROM {table} WHERE game = ? AND number BETWEEN ? AND ?"
        try:
            yield source.run(sql, game, first, last)
        except Damaged:
            if first == last:
                yield None
            else:
                middle = (first + last) // 2
                yield from between(first, middle)
                yield from between(middle + 1, last)

    def following(number: int) -> int | None:
        sql = f"SELECT min(number) FROM {table} WHERE game = ? AND number > ?"
        found: int | None = source.run(sql, game, number)[0][0]
        return found

    try:
        first = following(0)
        while first is not None:
            yield from between(first, first + _PAGE - 1)
            first = following(first + _PAGE - 1)
    except Damaged:
        yield None


def _insert(target: Database, table: str, rows: list[Record]) -> None:
    if rows:
        places = ", ".join("?" * len(rows[0]))
        target.run_many(f"INSERT INTO {table} VALUES ({places}) ON CONFLICT DO NOTHING", rows)
