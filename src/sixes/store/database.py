"""What the store needs of a database."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeAlias

from sixes.refusal import WayOut

Record: TypeAlias = tuple[Any, ...]


REPAIR = WayOut("Rescue what is sound", "sixes repair")


class Database(Protocol):
    """SQL with `?` for parameters. Every failure is a `StoreFault`."""

    def run(self, sql: str, *parameters: object) -> list[Record]: ...

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Within a transaction only."""

    def transaction(self, game: int | None = None) -> AbstractContextManager[None]:
        """Hold the write lock of a game, or of the list of games. An inner one joins the outer."""

    def watch(self, changed: Callable[[int | None], None], stop: threading.Event) -> None:
        """Until stopped, tell of other processes' writes: to one game, or None for any."""

    def every_row(self, table: str, page: int) -> Iterator[list[Record] | None]:
        """A table a page at a time, with None wherever the database cannot read it."""

    def is_sound(self) -> bool:
        """Whether the database's own structure is."""

    def format(self) -> int:
        """0 for an empty database. Another program's, or a newer Sixes', is refused."""

    def change_format(self, version: int) -> None:
        """Make the tables those of the next format. Within a transaction only."""

    def stop_writers(self) -> None:
        """Hold off every other writer until the transaction ends."""

    def backup_stem(self) -> str:
        """How the path of a backup that Sixes takes by itself begins."""

    def close(self) -> None: ...
