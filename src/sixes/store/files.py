"""A game's adventures and pictures. They lie beside the log, and are known by their hash.

What is worked out from a file, such as a smaller picture, is kept under the file's name and a
slash. That is a cache: no export carries it.
"""

from collections.abc import Iterable

from sixes import limits
from sixes.refusal import PastLimit
from sixes.store.database import Database

_INSERT = "INSERT INTO files VALUES (?, ?, ?) ON CONFLICT DO NOTHING"


def name_of(body: bytes) -> str:
    # It takes longer to load than most commands can spare.
    import hashlib

    return hashlib.sha256(body).hexdigest()[:32]


class Files:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def names(self, game: int) -> list[str]:
        rows = self._run("SELECT name FROM files WHERE game = ? ORDER BY name", game)
        return [name for (name,) in rows if "/" not in name]

    def get(self, game: int, name: str) -> bytes | None:
        """None if it is missing, or is not what was stored."""
        body = self._get(game, name)
        return body if body is not None and name_of(body) == name else None

    def keep(self, game: int, bodies: Iterable[bytes]) -> None:
        """Within a transaction only."""
        size = None
        for body in bodies:
            if self.get(game, name := name_of(body)) is None:
                size = (self._size(game) if size is None else size) + len(body)
                if size > limits.FILES_BYTES:
                    raise PastLimit("The limit is 500 MB for a game's pictures and adventures.")
                self.drop(game, name)
                self._run(_INSERT, game, name, body)

    def drop(self, game: int, name: str) -> None:
        self._run("DELETE FROM files WHERE game = ? AND name = ?", game, name)

    def made_from(self, game: int, name: str, what: str) -> bytes | None:
        return self._get(game, f"{name}/{what}")

    def keep_made(self, game: int, name: str, what: str, body: bytes) -> None:
        self.drop(game, f"{name}/{what}")
        self._run(_INSERT, game, f"{name}/{what}", body)

    def drop_made(self, game: int, name: str) -> None:
        self._run("DELETE FROM files WHERE game = ? AND name LIKE ?", game, f"{name}/%")

    def _get(self, game: int, name: str) -> bytes | None:
        found = self._run("SELECT body FROM files WHERE game = ? AND name = ?", game, name)
        return bytes(found[0][0]) if found else None

    def _size(self, game: int) -> int:
        sql = "SELECT sum(length(body)) FROM files WHERE game = ? AND name NOT LIKE ?"
        return int(self._run(sql, game, "%/%")[0][0] or 0)
