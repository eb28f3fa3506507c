"""What the store needs of a database, and the tables that it keeps there."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from sixes.refusal import Unreadable

FORMAT = 1

TABLES = (
    """CREATE TABLE games (
        id BIGINT PRIMARY KEY, name TEXT NOT NULL, system TEXT NOT NULL,
        deleted INTEGER NOT NULL DEFAULT 0)""",
    """CREATE TABLE entries (
        game BIGINT NOT NULL, number BIGINT NOT NULL, action BIGINT NOT NULL,
        body TEXT NOT NULL, request TEXT, checksum BIGINT NOT NULL, PRIMARY KEY (game, number))""",
    "CREATE INDEX entries_by_action ON entries (game, action, number)",
    "CREATE UNIQUE INDEX entries_by_request ON entries (game, request) WHERE request IS NOT NULL",
    """CREATE TABLE snapshots (
        game BIGINT NOT NULL, version TEXT NOT NULL, number BIGINT NOT NULL,
        body {bytes} NOT NULL, PRIMARY KEY (game, version, number))""",
    """CREATE TABLE links (
        secret TEXT PRIMARY KEY, game BIGINT NOT NULL, role TEXT NOT NULL, seat BIGINT NOT NULL,
        UNIQUE (game, role, seat))""",
    """CREATE TABLE passes (
        holder TEXT NOT NULL, game BIGINT NOT NULL, role TEXT NOT NULL, seat BIGINT NOT NULL,
        PRIMARY KEY (holder, game, role))""",
    "CREATE INDEX passes_by_game ON passes (game)",
    """CREATE TABLE channels (
        id BIGINT PRIMARY KEY, game BIGINT NOT NULL UNIQUE,
        posted BIGINT NOT NULL, scene BIGINT NOT NULL)""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
)


def check_format(version: int, where: str) -> None:
    if version > FORMAT:
        raise Unreadable(
            f"{where} was written by a newer Sixes (format {version}; this one reads {FORMAT})."
            " Upgrade Sixes to open it."
        )


class Database(Protocol):
    """SQL with `?` for parameters. Every failure is a `StoreFault`."""

    def run(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]: ...

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Within a transaction only."""

    def transaction(self, game: int | None = None) -> AbstractContextManager[None]:
        """Hold the write lock of a game, or of the list of games. An inner one joins the outer."""

    def watch(self, changed: Callable[[int | None], None], stop: threading.Event) -> None:
        """Until stopped, tell of other processes' writes: to one game, or None for any."""

    def close(self) -> None: ...
