"""Copying a whole store while it is in use, between any two kinds of database."""

from sixes.store.store import Store

# Entries come last and are only ever added to, so all that these rows refer to is there.
_BESIDE_THE_LOG = ("settings", "links", "passes", "channels", "games")


def copy_store(source: Store, target: Store) -> None:
    """The copy needs no lock. It holds every action that was stored when it began."""
    with target.writing():
        for table in _BESIDE_THE_LOG:
            if rows := source.database.run(f"SELECT * FROM {table}"):
                places = ", ".join("?" * len(rows[0]))
                target.database.run_many(
                    f"INSERT INTO {table} VALUES ({places}) ON CONFLICT DO NOTHING", rows
                )
        for game in *target.games(), *target.games(deleted=True):
            target.append_all(game.id, source.rows(game.id, until=source.last_number(game.id)))
