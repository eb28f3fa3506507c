"""The store in a SQLite file.

It goes through apsw for the current SQLite in its wheels. The ones that Python often comes with
can lose a commit when two processes write and checkpoint at once (the WAL-reset bug).
"""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import cast

import apsw

from sixes.refusal import Damaged, Refusal, StoreFault
from sixes.store.database import REPAIR, Record
from sixes.store.schema import CHANGES, FORMAT, POSTGRES_ONLY, check_format

APPLICATION_ID = int.from_bytes(b"Six6")
_PATIENCE = 30
# So many rows in a row that cannot be read are taken for the end of a table.
_LONGEST_GAP = 20_000
_POLL = 0.03
_NOT_OURS = "It is not a Sixes store. Name another file."
_WAYS_OUT: dict[type[Exception], str] = {
    apsw.FullError: "Free some disk space, and try again.",
    apsw.BusyError: "Another program holds it. Try again.",
    apsw.NotADBError: _NOT_OURS,
}


class SQLite:
    def __init__(self, path: str, read_only: bool = False) -> None:
        self.path, self._read_only = path, read_only
        self._lock = threading.RLock()
        self._connect()

    @classmethod
    def open(cls, location: str) -> "SQLite":
        path = os.path.abspath(os.path.expanduser(location))
        try:
            _create_if_missing(path)
            if os.path.getsize(path) == 1:
                # SQLite would take a file of one byte for an empty one, and write over it.
                raise StoreFault(f"Cannot use the store {path}. {_NOT_OURS}")
        except OSError as error:
            raise StoreFault(f"Cannot make the store {path}: {error.strerror}.") from error
        return cls(path)

    @classmethod
    def read(cls, location: str) -> "SQLite":
        """Open a file that must stay as it is."""
        return cls(os.path.abspath(os.path.expanduser(location)), read_only=True)

    def _connect(self) -> None:
        flags = apsw.SQLITE_OPEN_READONLY if self._read_only else apsw.SQLITE_OPEN_READWRITE
        file = _identity(self.path)
        with self._guarded():
            self._connection = apsw.Connection(self.path, flags=flags)
        self._file = file
        self._connection.set_busy_timeout(_PATIENCE * 1000)
        try:
            if self._read_only:
                # This lets SQLite read what is left of a file that was cut short.
                self.run("PRAGMA writable_schema = ON")
            # Switching to WAL changes a file, so a foreign one must be turned away first.
            self.format()
            if not self._read_only:
                self.run("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
                self._use_wal()
        except Refusal:
            self.close()
            raise

    def _use_wal(self) -> None:
        """The switch does not wait for its lock, so processes that start together must retry."""
        deadline = time.monotonic() + _PATIENCE
        with self._guarded():
            while True:
                try:
                    self._connection.pragma("journal_mode", "WAL")
                    return
                except apsw.BusyError:
                    if time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

    def _follow_the_path(self) -> bool:
        """If another file has taken this one's place, as in a restore, go over to it."""
        if _identity(self.path) == self._file:
            return False
        # The file that was moved away gets the last of its actions.
        with suppress(StoreFault):
            self.run("PRAGMA wal_checkpoint")
        if not os.path.exists(self.path):
            raise StoreFault(f"The store {self.path} was moved or deleted. Put it back.")
        successor = SQLite(self.path)
        if successor.format() != FORMAT:
            successor.close()
            raise StoreFault(f"The store {self.path} was replaced. Start Sixes again.")
        self.close()
        self._connection, self._file = successor._connection, successor._file
        return True

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (apsw.CorruptError, UnicodeDecodeError) as error:
                raise Damaged(f"The store {self.path} is damaged.", REPAIR) from error
            except apsw.Error as error:
                way_out = _WAYS_OUT.get(
                    type(error), "Check the file, its folder, and that the disk has room."
                )
                raise StoreFault(f"Cannot use the store {self.path}: {error}. {way_out}") from error

    def run(self, sql: str, *parameters: object) -> list[Record]:
        with self._guarded():
            return self._connection.execute(sql, cast("apsw.Bindings", parameters)).fetchall()

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._guarded():
            self._connection.executemany(sql, cast("Iterable[apsw.Bindings]", rows))

    @contextmanager
    def transaction(self, game: int | None = None) -> Iterator[None]:
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self._follow_the_path()
            # A deferred write would fail at once, whatever the timeout.
            self.run("BEGIN IMMEDIATE")
            try:
                yield
                self.run("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.run("ROLLBACK")

    def watch(self, changed: Callable[[int | None], None], stop: threading.Event) -> None:
        seen = None
        while not stop.wait(_POLL):
            with suppress(StoreFault):
                with self._lock:
                    replaced, version = self._follow_the_path(), self.run("PRAGMA data_version")
                if replaced or version != seen:
                    seen = version
                    changed(None)

    def every_row(self, table: str, page: int) -> Iterator[list[Record] | None]:
        """By rowid, which needs no index, and so gets past a damaged one."""
        sql = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT ?"
        after, size, unread = 0, page, 0
        while unread < _LONGEST_GAP:
            try:
                rows = self.run(sql, after, size)
            except Damaged:
                if size == 1:
                    after, unread = after + 1, unread + 1
                    yield None
                size = max(1, size // 2)
                continue
            if not rows:
                return
            yield [row[1:] for row in rows]
            after, size, unread = rows[-1][0], min(page, size * 2), 0

    def is_sound(self) -> bool:
        with suppress(Damaged):
            return self.run("PRAGMA quick_check(1)") == [("ok",)]
        return False

    def format(self) -> int:
        [(application, version, tables)] = self.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if (application, version, tables) != (0, 0, 0) and application != APPLICATION_ID:
            raise StoreFault(f"{self.path} is another program's database. Name another file.")
        check_format(version, self.path)
        return int(version)

    def change_format(self, version: int) -> None:
        for change in CHANGES[version]:
            if not change.startswith(POSTGRES_ONLY):
                self.run(change.format(bytes="BLOB"))
        self.run(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}")

    def stop_writers(self) -> None:
        """A transaction holds the whole file already."""

    def backup_stem(self) -> str:
        return os.path.splitext(self.path)[0]

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def _identity(path: str) -> tuple[int, int] | None:
    """Which file a path leads to now."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino


def _create_if_missing(path: str) -> None:
    beside = {name: _identity(name) for name in (f"{path}-wal", f"{path}-shm")}
    if os.path.exists(path):
        return
    # A store that was moved away in mid-use left these, and a new one must not share them.
    for name, file in beside.items():
        if file and file == _identity(name):
            os.remove(name)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    # It holds the GM's secrets, so other users of the machine are kept out.
    os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
