"""The event log of every game. It knows no rule: an entry is text to it."""

import re

from sixes.refusal import StoreFault
from sixes.store.database import Database
from sixes.store.schema import FORMAT
from sixes.store.sqlite import SQLite
from sixes.store.store import Row, Snapshot, Store, StoredGame

__all__ = ["Row", "Snapshot", "Store", "StoredGame", "connect", "open_store", "scratch_store"]

# Anything that is meant for a server may hold a password, so must never become a file's name.
_SERVER = r"(?i).*://|postgres(ql)?:|(.*\s)?(host(addr)?|port|dbname|user|password|service)\s*="


def open_store(location: str | None = None) -> Store:
    """Open a SQLite file or a PostgreSQL URL. The default is a file in the user's data folder."""
    return _current(connect(location))


def scratch_store(in_memory: bool = True) -> Store:
    """A store that is gone once closed."""
    return _current(SQLite(":memory:" if in_memory else ""))


def connect(location: str | None, read_only: bool = False) -> Database:
    """The database as it is, in whatever format."""
    if location and not set(":=").isdisjoint(location) and re.match(_SERVER, location):
        return _postgres(location.strip())
    if not location:
        import platformdirs

        location = str(platformdirs.user_data_path("sixes", appauthor=False) / "games.db")
    return SQLite.read(location) if read_only else SQLite.open(location)


def _current(database: Database) -> Store:
    try:
        if database.format() != FORMAT:
            from sixes.store.migrations import migrate

            migrate(database)
    except BaseException:
        database.close()
        raise
    return Store(database)


def _postgres(location: str) -> Database:
    location = re.sub("(?i)^postgres(ql)?://", "postgresql://", location)
    if re.match(r"[\w+]+:", location) and not location.startswith("postgresql://"):
        raise StoreFault("A store is a file, or a URL that begins with postgresql://")
    try:
        from sixes.store.postgres import Postgres
    except ImportError:
        raise StoreFault(
            "PostgreSQL needs the postgres extra. In the checkout, run: pip install '.[postgres]'"
        ) from None
    return Postgres(location)
