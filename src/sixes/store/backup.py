"""Copying a whole store while it is in use, between any two kinds of database."""

from collections.abc import Iterator

from sixes.refusal import Damaged
from sixes.store.store import Row, Store

# Entries come last and are only ever added to, so all that these rows refer to is there.
_BESIDE_THE_LOG = ("settings", "links", "passes", "channels", "games")


def copy_store(source: Store, target: Store) -> list[Damaged]:
    """The copy needs no lock. It holds every action that was stored when it began.

    A damaged game is copied as far as its damage, so that it keeps no other from being saved.
    """
    faults = []

    def sound_rows(game: int) -> Iterator[Row]:
        try:
            yield from source.all_rows(game)
        except Damaged as fault:
            faults.append(fault)

    with target.writing():
        for table in _BESIDE_THE_LOG:
            if rows := source.database.run(f"SELECT * FROM {table}"):
                places = ", ".join("?" * len(rows[0]))
                target.database.run_many(
                    f"INSERT INTO {table} VALUES ({places}) ON CONFLICT DO NOTHING", rows
                )
        for game in target.every_game():
            target.append_all(game.id, sound_rows(game.id))
    return faults
