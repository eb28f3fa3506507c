"""The store in PostgreSQL, which any number of servers can share."""

import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict

from sixes.refusal import StoreFault
from sixes.store.database import FORMAT, TABLES, check_format

Connection: TypeAlias = psycopg.Connection[tuple[Any, ...]]

_CONNECTIONS = 8
_RECONNECT = 0.5
# Keeps Sixes' advisory locks apart from other programs'.
_LOCKS = int.from_bytes(b"Six6")
_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 20,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}
_SESSION = (
    "SET search_path = sixes; SET synchronous_commit = on; SET lock_timeout = '30s';"
    " SET default_transaction_isolation = 'read committed'; SET client_encoding = 'UTF8'"
)


class Postgres:
    def __init__(self, url: str) -> None:
        try:
            self._options: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):
            # The library's own message would repeat the URL, password and all.
            raise StoreFault(
                "That is not a PostgreSQL URL. Write it as postgresql://user@host/database"
            ) from None
        self._idle: list[Connection] = []
        self._room = threading.Semaphore(_CONNECTIONS)
        self._thread = threading.local()
        self._name = secrets.token_hex(8)
        self._set_up()

    def _set_up(self) -> None:
        if self._is_new():
            with self.transaction():
                if self._is_new():
                    self.run("CREATE SCHEMA IF NOT EXISTS sixes")
                    for table in TABLES:
                        self.run(table.format(bytes="BYTEA"))
                    self.run(f"CREATE TABLE sixes_format AS SELECT {FORMAT} AS version")

    def _is_new(self) -> bool:
        tables = self.run("SELECT tablename FROM pg_tables WHERE schemaname = 'sixes'")
        if tables and ("sixes_format",) not in tables:
            raise StoreFault(
                "The schema 'sixes' holds another program's tables. Use another database."
            )
        for (version,) in self.run("SELECT version FROM sixes_format") if tables else ():
            check_format(version, "The PostgreSQL store")
        return not tables

    def _connect(self) -> Connection:
        connection = psycopg.connect(autocommit=True, **self._options)
        connection.execute(_SESSION)
        return connection

    @contextmanager
    def _lent(
        self, sql: str, parameters: Sequence[object]
    ) -> Iterator[tuple[Connection, psycopg.Cursor[Any]]]:
        """A connection, and the result of a first statement that is safe to repeat."""
        with self._room, _guarded():
            while True:
                try:
                    connection, fresh = self._idle.pop(), False
                except IndexError:
                    connection, fresh = self._connect(), True
                try:
                    cursor = connection.execute(sql, parameters or None)
                    break
                except psycopg.Error:
                    # One that lay idle may have died in a restart of the server.
                    stale = connection.broken and not fresh
                    connection.close()
                    if not stale:
                        raise
            try:
                yield connection, cursor
            finally:
                if connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE:
                    self._idle.append(connection)
                else:
                    connection.close()

    def run(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        sql = sql.replace("?", "%s")
        if connection := getattr(self._thread, "connection", None):
            with _guarded():
                return _rows(connection.execute(sql, parameters or None))
        with self._lent(sql, parameters) as (_, cursor):
            return _rows(cursor)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with _guarded():
            self._thread.connection.cursor().executemany(sql.replace("?", "%s"), rows)

    @contextmanager
    def transaction(self, game: int | None = None) -> Iterator[None]:
        # The notice goes out with the commit, and never if there is none.
        key = int(game or 0)
        lock = f"SELECT pg_advisory_xact_lock({_LOCKS}, {key}),"
        lock += f" pg_notify('sixes', '{self._name} {key}')"
        if getattr(self._thread, "connection", None):
            self.run(lock)
            yield
            return
        with self._lent(f"BEGIN; {lock}", ()) as (connection, _):
            self._thread.connection = connection
            try:
                yield
            except BaseException:
                with suppress(psycopg.Error):
                    connection.execute("ROLLBACK")
                raise
            finally:
                self._thread.connection = None
            _commit(connection)

    def watch(self, changed: Callable[[int | None], None], stop: threading.Event) -> None:
        while not stop.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                connection.execute("LISTEN sixes")
                # Anything may have happened while nobody was listening.
                changed(None)
                while not stop.is_set():
                    for notice in connection.notifies(timeout=_RECONNECT):
                        sender, _, game = notice.payload.partition(" ")
                        if sender != self._name:
                            changed(int(game) or None if game.isdecimal() else None)
            stop.wait(_RECONNECT)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


def _rows(cursor: psycopg.Cursor[Any]) -> list[tuple[Any, ...]]:
    return cursor.fetchall() if cursor.description else []


def _commit(connection: Connection) -> None:
    try:
        # PostgreSQL answers a commit after a failed statement with a rollback, and no error.
        if connection.execute("COMMIT").statusmessage != "COMMIT":
            raise StoreFault("PostgreSQL did not store that. Try again.")
    except psycopg.OperationalError as error:
        raise StoreFault(
            "PostgreSQL was lost while it stored that. See the log before you repeat it."
        ) from error


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise StoreFault(
            f"Cannot use the PostgreSQL store: {cause}. Check its server, and try again."
        ) from error
