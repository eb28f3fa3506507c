"""The store in PostgreSQL, which any number of servers can share."""

import logging
import re
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeAlias

import platformdirs
import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import ConnectionPool, PoolTimeout

from sixes.refusal import StoreFault
from sixes.store.database import Record
from sixes.store.schema import CHANGES, check_format

Connection: TypeAlias = psycopg.Connection[Record]

_CONNECTIONS = 8
_RECONNECT = 0.5
_LONGEST_WAIT = 30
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
# SQL_ASCII stores whatever bytes it is given.
_WHOLE_ENCODINGS = ("UTF8", "SQL_ASCII")
_MOVE_TO_UTF8 = "Use a database that was created with ENCODING 'UTF8'."

# Its failures reach the user as refusals, and need not be logged as well.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


def _connection_string(location: str) -> str:
    """From a URL, or from libpq's `host=… user=…`. No refusal repeats it, for its password."""
    if url := re.fullmatch(r"(\w+://)([^/]*)(@.*)", location):
        # libpq ends a password at its first @, and would print the rest as a host's name.
        location = url[1] + url[2].replace("@", "%40") + url[3]
    try:
        options = conninfo_to_dict(location)
    except (psycopg.Error, UnicodeError):
        options = None
    # After a / in a password, the rest of it would pass for the database's name.
    if options is None or "@" in str(options.get("dbname", "")):
        raise StoreFault(
            "That is not a PostgreSQL URL. Write it as postgresql://user:password@host/database,"
            " with %2F for a / in the password and %25 for a %."
        )
    return make_conninfo(**(_DEFAULTS | options))  # type: ignore[arg-type]


class Postgres:
    def __init__(self, location: str) -> None:
        self._conninfo = _connection_string(location)
        self._thread = threading.local()
        self._name = secrets.token_hex(8)
        # A pool only says that it timed out. A connection of our own says why, and at once.
        with _guarded():
            self._connect().close()
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            self._conninfo,
            kwargs={"autocommit": True},
            configure=_configure,
            min_size=0,
            max_size=_CONNECTIONS,
            timeout=_RECONNECT,
            reconnect_timeout=0,
            num_workers=1,
            open=True,
        )

    def _connect(self) -> Connection:
        return psycopg.connect(self._conninfo, autocommit=True, client_encoding="UTF8")

    def _borrow(self) -> Connection:
        for _ in range(int(_LONGEST_WAIT / _RECONNECT)):
            with suppress(PoolTimeout):
                return self._pool.getconn()
            self._connect().close()
        raise StoreFault("Every connection to PostgreSQL is busy. Try again.")

    @contextmanager
    def _lent(self, sql: str, parameters: Sequence[object]) -> Iterator[psycopg.Cursor[Record]]:
        """A connection's cursor, after a first statement that is safe to repeat."""
        with _guarded():
            connection = self._borrow()
            try:
                try:
                    cursor = connection.execute(sql, parameters or None)
                except psycopg.Error:
                    if not connection.broken:
                        raise
                    # Those that lay idle have died in a restart of the server.
                    self._pool.check()
                    dead, connection = connection, self._borrow()
                    self._pool.putconn(dead)
                    cursor = connection.execute(sql, parameters or None)
                yield cursor
            finally:
                self._pool.putconn(connection)

    def run(self, sql: str, *parameters: object) -> list[Record]:
        sql = sql.replace("?", "%s")
        if connection := getattr(self._thread, "connection", None):
            with _guarded():
                return _rows(connection.execute(sql, parameters or None))
        with self._lent(sql, parameters) as cursor:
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
        with self._lent(f"BEGIN; {lock}", ()) as cursor:
            self._thread.connection = cursor.connection
            try:
                yield
            except BaseException:
                with suppress(psycopg.Error):
                    cursor.connection.execute("ROLLBACK")
                raise
            finally:
                self._thread.connection = None
            _commit(cursor.connection)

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

    def every_row(self, table: str, page: int) -> Iterator[list[Record] | None]:
        """From a cursor on the server, so that a large table need not fit in memory."""
        with _guarded(), self._connect() as connection, connection.transaction():
            rows = connection.cursor("every_row").execute(f"SELECT * FROM sixes.{table}")
            while found := rows.fetchmany(page):
                yield found

    def is_sound(self) -> bool:
        """PostgreSQL watches over its own files."""
        return True

    def format(self) -> int:
        tables = self.run("SELECT tablename FROM pg_tables WHERE schemaname = 'sixes'")
        if not tables:
            return 0
        if ("sixes_format",) not in tables:
            raise StoreFault(
                "The schema 'sixes' holds another program's tables. Use another database."
            )
        [(version,)] = self.run("SELECT version FROM sixes_format")
        check_format(version, "The PostgreSQL store")
        return int(version)

    def change_format(self, version: int) -> None:
        if version == 1:
            self._move_in()
        for change in CHANGES[version]:
            self.run(change.format(bytes="BYTEA"))
        self.run("UPDATE sixes_format SET version = ?", version)

    def _move_in(self) -> None:
        [(encoding,)] = self.run("SHOW server_encoding")
        if encoding not in _WHOLE_ENCODINGS:
            raise StoreFault(
                f"The PostgreSQL database is in {encoding}, which cannot hold all that players"
                f" type. {_MOVE_TO_UTF8}"
            )
        # Even IF NOT EXISTS needs the right to create schemas, which a schema's owner may lack.
        if not self.run("SELECT 1 FROM pg_namespace WHERE nspname = 'sixes'"):
            self.run("CREATE SCHEMA sixes")
        self.run("CREATE TABLE sixes_format AS SELECT 0 AS version")

    def stop_writers(self) -> None:
        self.run("LOCK TABLE entries IN EXCLUSIVE MODE")

    def backup_stem(self) -> str:
        [(name,)] = self.run("SELECT current_database()")
        folder = platformdirs.user_data_path("sixes", appauthor=False)
        return str(folder / re.sub(r"\W", "_", f"postgresql {name}"))

    def close(self) -> None:
        self._pool.close()


def _configure(connection: Connection) -> None:
    connection.execute(_SESSION)


def _rows(cursor: psycopg.Cursor[Record]) -> list[Record]:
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
    except psycopg.errors.UntranslatableCharacter as error:
        raise StoreFault(
            f"The PostgreSQL database cannot hold that text. {_MOVE_TO_UTF8}"
        ) from error
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise StoreFault(
            f"Cannot use the PostgreSQL store: {cause}. Check its server, and try again."
        ) from error
