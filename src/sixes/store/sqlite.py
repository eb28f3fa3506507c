"""The store in a SQLite file."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from sixes.refusal import Refusal, StoreFault
from sixes.store.database import FORMAT, TABLES, check_format

APPLICATION_ID = int.from_bytes(b"Six6")
_PATIENCE = 30.0
_POLL = 0.03
_WAYS_OUT = {
    "SQLITE_FULL": "Free some disk space, and try again.",
    "SQLITE_BUSY": "Another program holds it. Try again.",
    "SQLITE_NOTADB": "It is not a Sixes store. Name another file.",
    "SQLITE_CORRUPT": "It is damaged. Restore a backup, or import an export into a new store.",
}


def _read_only(path: str) -> str:
    from pathlib import Path

    return f"{Path(path).absolute().as_uri()}?mode=ro"


class SQLite:
    def __init__(self, path: str, read_only: bool = False) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._guarded():
            self._connection = sqlite3.connect(
                _read_only(path) if read_only else path,
                timeout=_PATIENCE,
                isolation_level=None,
                check_same_thread=False,
                uri=read_only,
            )
        try:
            # Switching to WAL changes a file, so a foreign one must be turned away first.
            new = self._is_new()
            if not read_only:
                self._set_up(new)
        except Refusal:
            self.close()
            raise

    @classmethod
    def open(cls, location: str) -> "SQLite":
        path = os.path.abspath(os.path.expanduser(location))
        try:
            if not os.path.exists(path):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                # It holds the GM's secrets, so other users of the machine are kept out.
                os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
            elif os.path.getsize(path) == 1:
                # SQLite would take a file of one byte for an empty one, and write over it.
                raise StoreFault(f"Cannot use the store {path}. {_WAYS_OUT['SQLITE_NOTADB']}")
        except OSError as error:
            raise StoreFault(f"Cannot make the store {path}: {error.strerror}.") from error
        return cls(path)

    def _set_up(self, new: bool) -> None:
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA fullfsync = ON")
        self._use_wal()
        if new:
            with self.transaction():
                if self._is_new():
                    for table in TABLES:
                        self.run(table.format(bytes="BLOB"))
                    self.run(f"PRAGMA application_id = {APPLICATION_ID}")
                    self.run(f"PRAGMA user_version = {FORMAT}")

    def _is_new(self) -> bool:
        [(application, version, tables)] = self.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if (application, version, tables) == (0, 0, 0):
            return True
        if application != APPLICATION_ID:
            raise StoreFault(f"{self.path} is another program's database. Name another file.")
        check_format(version, self.path)
        return False

    def _use_wal(self) -> None:
        """The switch does not wait for its lock, so processes that start together must retry."""
        deadline = time.monotonic() + _PATIENCE
        with self._guarded():
            while True:
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if "BUSY" not in error.sqlite_errorname or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.Error as error:
                name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
                way_out = _WAYS_OUT.get(
                    name, "Check the file, its folder, and that the disk has room."
                )
                raise StoreFault(f"Cannot use the store {self.path}: {error}. {way_out}") from error

    def run(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        with self._guarded():
            try:
                return self._connection.execute(sql, parameters).fetchall()
            except UnicodeDecodeError:
                # SQLite's complaint quotes the damaged bytes, which sqlite3 then cannot decode.
                way_out = _WAYS_OUT["SQLITE_CORRUPT"]
                raise StoreFault(f"Cannot use the store {self.path}. {way_out}") from None

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._guarded():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self, game: int | None = None) -> Iterator[None]:
        with self._guarded():
            if self._connection.in_transaction:
                yield
                return
            # A deferred write would fail at once, whatever the timeout.
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield

    def watch(self, changed: Callable[[int | None], None], stop: threading.Event) -> None:
        seen = None
        while not stop.wait(_POLL):
            with suppress(StoreFault):
                if seen != (seen := self.run("PRAGMA data_version")):
                    changed(None)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
