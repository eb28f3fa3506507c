"""The event log of every game. It knows no rule: an entry is text to it."""

from sixes.store.sqlite import SQLite
from sixes.store.store import Row, Snapshot, Store, StoredGame

__all__ = ["Row", "Snapshot", "Store", "StoredGame", "open_store", "scratch_store"]


def open_store(location: str | None = None) -> Store:
    """Open a SQLite file, making it if need be. The default is in the user's data folder."""
    if not location:
        import platformdirs

        location = str(platformdirs.user_data_path("sixes", appauthor=False) / "games.db")
    return Store(SQLite.open(location))


def scratch_store(in_memory: bool = True) -> Store:
    """A store that is gone once closed."""
    return Store(SQLite(":memory:" if in_memory else ""))
