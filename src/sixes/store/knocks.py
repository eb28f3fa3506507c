"""Who is waiting for a GM to let them in."""

from typing import NamedTuple

from sixes.store.database import Database


class Knock(NamedTuple):
    holder: str
    seat: int = 0
    """The seat that they ask for, or 0 for a new one."""
    name: str = ""
    """The name for a new seat."""
    turned_away: bool = False

    @property
    def code(self) -> str:
        """Shown to both, so that the GM lets in the right person."""
        return self.holder[-4:].upper()


class Knocks:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def at(self, game: int) -> list[Knock]:
        sql = "SELECT holder, seat, name, turned_away FROM knocks WHERE game = ? ORDER BY holder"
        rows = self._run(sql, game)
        return [Knock(holder, seat, name, bool(away)) for holder, seat, name, away in rows]

    def put(self, game: int, knock: Knock) -> None:
        self.drop(game, knock.holder)
        holder, seat, name, away = knock
        self._run("INSERT INTO knocks VALUES (?, ?, ?, ?, ?)", game, holder, seat, name, int(away))

    def drop(self, game: int, holder: str) -> None:
        self._run("DELETE FROM knocks WHERE game = ? AND holder = ?", game, holder)
