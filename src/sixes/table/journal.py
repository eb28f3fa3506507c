"""The journal: each scene, passage and handout that the players have been shown, in order."""

from collections.abc import Iterable, Iterator

from sixes.engine.game import Event
from sixes.story import Line
from sixes.table.sight import PUBLIC
from sixes.table.table import Table


def shown(table: Table, numbers: Iterable[int]) -> Iterator[Event]:
    for number in numbers:
        for entry in table.history.entries(number - 1, number):
            yield from (event for event in entry.events if event.in_journal)


def journal(table: Table) -> list[Line]:
    """It holds no secret, so every seat's is the same."""
    return PUBLIC.lines(shown(table, table.state.journal))
