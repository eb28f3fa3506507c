"""Games, their entries and their snapshots, in SQL that any of the databases takes."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple, Self

from sixes.refusal import Damaged, TooNew
from sixes.store.channels import Channels
from sixes.store.database import REPAIR, Database
from sixes.store.files import Files
from sixes.store.keys import Keys
from sixes.store.knocks import Knocks
from sixes.store.schema import FORMAT, too_new

_APPEND = f"INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, {FORMAT})"
_PAGE = 200


class StoredGame(NamedTuple):
    id: int
    name: str
    system: str


class Row(NamedTuple):
    """An entry. `action` is the number of the entry that began the action it belongs to."""

    number: int
    action: int
    body: str
    request: str | None = None

    def checksum(self) -> int:
        """SQLite itself does not notice a changed byte within a value."""
        return zlib.crc32(f"{self.number} {self.action} {self.body}".encode())


class Snapshot(NamedTuple):
    version: str
    number: int
    body: bytes


class SinceSnapshot(NamedTuple):
    entries: int
    written: int
    """The size of those entries."""
    snapshot: int
    """The size of the snapshot."""


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._run = database.run
        self.keys, self.channels = Keys(database), Channels(database)
        self.knocks, self.files = Knocks(database), Files(database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def writing(self, game: int | None = None) -> AbstractContextManager[None]:
        return self.database.transaction(game)

    def games(self, deleted: bool = False) -> list[StoredGame]:
        sql = "SELECT id, name, system FROM games WHERE deleted = ? ORDER BY id"
        return list(map(StoredGame._make, self._run(sql, int(deleted))))

    def every_game(self) -> list[StoredGame]:
        return self.games() + self.games(deleted=True)

    def game(self, key: int) -> StoredGame | None:
        rows = self._run("SELECT id, name, system FROM games WHERE deleted = 0 AND id = ?", key)
        return StoredGame._make(rows[0]) if rows else None

    def add_game(self, name: str, system: str) -> StoredGame:
        """Under the lock on the list of games. No row is ever removed, so no id returns."""
        [(key,)] = self._run("SELECT coalesce(max(id), 0) + 1 FROM games")
        self._run("INSERT INTO games VALUES (?, ?, ?, 0)", key, name, system)
        return StoredGame(key, name, system)

    def shelve(self, game: StoredGame, deleted: bool) -> None:
        self._run(
            "UPDATE games SET name = ?, deleted = ? WHERE id = ?", game.name, int(deleted), game.id
        )

    def append(self, game: int, row: Row) -> None:
        self._run(_APPEND, game, *row, row.checksum())

    def append_all(self, game: int, rows: Iterable[Row]) -> None:
        self.database.run_many(_APPEND, ((game, *row, row.checksum()) for row in rows))

    def last_number(self, game: int) -> int:
        [(number,)] = self._run("SELECT max(number) FROM entries WHERE game = ?", game)
        return number or 0

    def tip(self, game: int, known: int) -> tuple[int, int]:
        """The last entry's number, and the checksum of one that the caller has read."""
        [(last, checksum, version)] = self._run(
            "SELECT (SELECT max(number) FROM entries WHERE game = ?), max(checksum), max(format)"
            " FROM entries WHERE game = ? AND number = ?",
            *(game, game, known),
        )
        if version and version > FORMAT:
            raise self.too_new(game)
        return last or 0, checksum or 0

    def rows(self, game: int, after: int, until: int) -> Iterator[Row]:
        """Entries in order and with none missing, read a page at a time."""
        while after < until:
            end = min(after + _PAGE, until)
            for row in self._rows("number > ? AND number <= ? ORDER BY number", game, after, end):
                if row.number != after + 1:
                    break
                yield row
                after += 1
            if after < end:
                raise self.damaged(game, after + 1)

    def all_rows(self, game: int) -> Iterator[Row]:
        return self.rows(game, 0, self.last_number(game))

    def answer_to(self, game: int, request: str) -> Row | None:
        return next(self._rows("request = ?", game, request), None)

    def rows_of_actions(self, game: int, first: int, last: int) -> list[Row]:
        return list(self._rows("action BETWEEN ? AND ? ORDER BY action, number", game, first, last))

    def later_entries(self, game: int, after: int, until: int) -> list[tuple[int, int]]:
        """The number and action of each entry that names an earlier action."""
        sql = "SELECT number, action FROM entries WHERE game = ? AND number > ? AND number <= ?"
        return self._run(f"{sql} AND number <> action", game, after, until)

    def _rows(self, condition: str, game: int, *parameters: object) -> Iterator[Row]:
        for row, sound in self._checked(condition, game, *parameters):
            if not sound:
                raise self.damaged(game, row.number)
            yield row

    def _checked(self, condition: str, game: int, *values: object) -> Iterator[tuple[Row, bool]]:
        sql = "SELECT number, action, body, request, checksum FROM entries WHERE game = ? AND "
        for *stored, checksum in self._run(sql + condition, game, *values):
            row = Row._make(stored)
            yield row, row.checksum() == checksum

    def damaged_rows(self, game: int) -> Iterator[Row]:
        """Each entry that is not as it was written. One that is missing has no body."""
        # A snapshot tells of entries that have gone from the end.
        [(snapshot,)] = self._run("SELECT max(number) FROM snapshots WHERE game = ?", game)
        last = max(self.last_number(game), snapshot or 0)
        for after in range(0, last, _PAGE):
            numbers = range(after + 1, min(after + _PAGE, last) + 1)
            page = self._checked("number > ? AND number <= ?", game, after, numbers[-1])
            found = {row.number: None if sound else row for row, sound in page}
            yield from filter(None, (found.get(n, Row(n, n, "")) for n in numbers))

    def replace_row(self, game: int, row: Row) -> None:
        self._run("DELETE FROM entries WHERE game = ? AND number = ?", game, row.number)
        self.append(game, row)

    def damaged(self, game: int, number: int) -> Damaged:
        return Damaged(f"Entry {number} of the game {self._name(game)} is damaged.", REPAIR)

    def too_new(self, game: int) -> TooNew:
        return too_new(f"Some of the game {self._name(game)}")

    def _name(self, game: int) -> str:
        return str(self._run("SELECT max(name) FROM games WHERE id = ?", game)[0][0])

    def snapshot(self, game: int, version: str, until: int) -> bytes | None:
        """The latest snapshot that was taken at or before an entry."""
        found = self._run(
            "SELECT body FROM snapshots WHERE game = ? AND version = ? AND number <= ?"
            " ORDER BY number DESC LIMIT 1",
            *(game, version, until),
        )
        return found[0][0] if found else None

    def since_snapshot(self, game: int, version: str, until: int) -> SinceSnapshot:
        found = self._run(
            "SELECT number, length(body) FROM snapshots WHERE game = ? AND version = ?"
            " ORDER BY number DESC LIMIT 1",
            *(game, version),
        )
        number, size = found[0] if found else (0, 0)
        [(written,)] = self._run(
            "SELECT sum(length(body)) FROM entries WHERE game = ? AND number > ? AND number <= ?",
            *(game, number, until),
        )
        return SinceSnapshot(until - number, written or 0, size)

    def snapshots(self, game: int) -> Iterator[Snapshot]:
        """The latest first."""
        keys = "SELECT version, number FROM snapshots WHERE game = ? ORDER BY number DESC"
        sql = (
            "SELECT version, number, body FROM snapshots"
            " WHERE game = ? AND version = ? AND number = ?"
        )
        for key in self._run(keys, game):
            yield from map(Snapshot._make, self._run(sql, game, *key))

    def keep_snapshots(self, game: int, snapshots: Iterable[Snapshot]) -> None:
        sql = "INSERT INTO snapshots VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        self.database.run_many(sql, ((game, *snapshot) for snapshot in snapshots))

    def drop_snapshots(self, game: int, after: int = 0) -> None:
        self._run("DELETE FROM snapshots WHERE game = ? AND number > ?", game, after)

    def setting(self, name: str) -> str | None:
        found = self._run("SELECT value FROM settings WHERE name = ?", name)
        return found[0][0] if found else None

    def set_setting(self, name: str, value: str) -> None:
        self._run(
            "INSERT INTO settings VALUES (?, ?)"
            " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            *(name, value),
        )
