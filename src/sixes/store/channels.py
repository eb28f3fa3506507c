"""Which game each Discord channel plays, and how far the channel has been told of it."""

from typing import NamedTuple

from sixes.store.database import Database


class Channel(NamedTuple):
    id: int
    game: int
    posted: int
    """The last entry that the channel has had."""
    scene: int = 0
    """The message that shows the scene."""


class Channels:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    def get(self, channel: int) -> Channel | None:
        found = self._run("SELECT id, game, posted, scene FROM channels WHERE id = ?", channel)
        return Channel._make(found[0]) if found else None

    def behind(self) -> list[int]:
        """The channels whose game has gone on since they were last told."""
        sql = (
            "SELECT id FROM channels"
            " WHERE posted < (SELECT max(number) FROM entries WHERE game = channels.game)"
        )
        return [channel for (channel,) in self._run(sql)]

    def bind(self, channel: Channel) -> None:
        """A game is in one channel at a time."""
        self._run("DELETE FROM channels WHERE id = ? OR game = ?", channel.id, channel.game)
        self._run("INSERT INTO channels VALUES (?, ?, ?, ?)", *channel)

    def update(self, channel: Channel) -> None:
        sql = "UPDATE channels SET posted = ?, scene = ? WHERE id = ? AND game = ?"
        self._run(sql, channel.posted, channel.scene, channel.id, channel.game)

    def unbind(self, channel: int) -> None:
        self._run("DELETE FROM channels WHERE id = ?", channel)
