"""The event log of every game. It knows no rule: an entry is text to it."""

from sixes.refusal import StoreFault
from sixes.store.database import Database
from sixes.store.sqlite import SQLite
from sixes.store.store import Row, Snapshot, Store, StoredGame

__all__ = ["Row", "Snapshot", "Store", "StoredGame", "open_store", "scratch_store"]


def open_store(location: str | None = None) -> Store:
    """Open a SQLite file or a PostgreSQL URL. The default is a file in the user's data folder."""
    if location and "://" in location:
        return Store(_postgres(location))
    if not location:
        import platformdirs

        location = str(platformdirs.user_data_path("sixes", appauthor=False) / "games.db")
    return Store(SQLite.open(location))


def scratch_store(in_memory: bool = True) -> Store:
    """A store that is gone once closed."""
    return Store(SQLite(":memory:" if in_memory else ""))


def _postgres(url: str) -> Database:
    if not url.startswith(("postgresql://", "postgres://")):
        raise StoreFault("A store is a file, or a URL that begins with postgresql://")
    try:
        from sixes.store.postgres import Postgres
    except ImportError:
        raise StoreFault(
            "PostgreSQL needs the postgres extra. In the checkout, run: pip install '.[postgres]'"
        ) from None
    return Postgres(url)
