"""Who may enter which game. These are secrets, so they live outside the log and its exports."""

from typing import NamedTuple

from sixes.store.database import Database


class Place(NamedTuple):
    game: int
    role: str
    seat: int = 0


class Keys:
    """A link is a secret that leads to a place. A pass says that its holder has that place."""

    def __init__(self, database: Database) -> None:
        self._run = database.run

    def link(self, place: Place) -> str | None:
        found = self._run(
            "SELECT secret FROM links WHERE game = ? AND role = ? AND seat = ? AND used_by IS NULL",
            *place,
        )
        return found[0][0] if found else None

    def add_link(self, secret: str, place: Place) -> None:
        self._run(
            "DELETE FROM links WHERE game = ? AND role = ? AND seat = ? AND used_by IS NOT NULL",
            *place,
        )
        self._run(
            "INSERT INTO links VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING", secret, *place
        )

    def follow(self, secret: str, holder: str) -> Place | None:
        found = self._run(
            "SELECT game, role, seat FROM links WHERE secret = ? AND coalesce(used_by, ?) = ?",
            *(secret, holder, holder),
        )
        return Place._make(found[0]) if found else None

    def use_up_link(self, place: Place, holder: str) -> None:
        """It still works for that holder, whose first try may have lost its reply."""
        sql = "UPDATE links SET used_by = ? WHERE game = ? AND role = ? AND seat = ?"
        self._run(sql, holder, *place)

    def drop_link(self, place: Place) -> None:
        self._run("DELETE FROM links WHERE game = ? AND role = ? AND seat = ?", *place)

    def places_of(self, holder: str) -> list[Place]:
        return list(
            map(
                Place._make,
                self._run("SELECT game, role, seat FROM passes WHERE holder = ?", holder),
            )
        )

    def passes(self, game: int) -> list[tuple[str, Place]]:
        rows = self._run(
            "SELECT holder, role, seat FROM passes WHERE game = ? ORDER BY holder", game
        )
        return [(holder, Place(game, role, seat)) for holder, role, seat in rows]

    def add_pass(self, holder: str, place: Place) -> None:
        self._run(
            "INSERT INTO passes VALUES (?, ?, ?, ?)"
            " ON CONFLICT (holder, game, role) DO UPDATE SET seat = excluded.seat",
            holder,
            *place,
        )

    def drop_pass(self, holder: str, place: Place) -> None:
        self._run(
            "DELETE FROM passes WHERE holder = ? AND game = ? AND role = ?", holder, *place[:2]
        )
