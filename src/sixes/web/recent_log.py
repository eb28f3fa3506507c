"""The end of a game's log, which a server keeps at hand for its screens."""

from collections.abc import Iterable

from sixes.table.entries import AnyEntry
from sixes.table.sight import PUBLIC
from sixes.table.table import Table

_KEPT = 30
_MOST_PRIVATE = 500


class RecentLog:
    """Enough actions to fill each seat's page, however many of the latest were secret."""

    def __init__(self, table: Table, until: int) -> None:
        """This reads the store, so it is called off the event loop."""
        self.actions: dict[int, list[AnyEntry]] = {}
        self._public: list[int] = []
        self._private: list[int] = []
        self._last: list[int] = []
        first, found = until + 1, 0
        while first > 1 and found < _KEPT:
            last, first = first - 1, max(1, first - _KEPT)
            found += sum(_is_public(action[0]) for action in table.actions(first, last))
        for action in table.actions(first, until):
            self.add(entry for entry in action if entry.number <= until)

    def add(self, entries: Iterable[AnyEntry]) -> None:
        for entry in entries:
            if entry.action == entry.number:
                self._begin(entry)
            elif entry.action in self.actions:
                self.actions[entry.action] = [*self.actions[entry.action], entry]

    def _begin(self, entry: AnyEntry) -> None:
        self.actions[entry.number] = [entry]
        self._last = [*self._last, entry.number][-_KEPT:]
        if _is_public(entry):
            self._public = [*self._public, entry.number][-_KEPT:]
        elif any(event.audience != "gm" for event in entry.events):
            self._private.append(entry.number)
        oldest = self._public[0] if len(self._public) == _KEPT else 0
        self._private = [number for number in self._private[-_MOST_PRIVATE:] if number > oldest]
        kept = {*self._public, *self._private, *self._last}
        self.actions = {key: action for key, action in self.actions.items() if key in kept}


def _is_public(entry: AnyEntry) -> bool:
    """Whether it begins a chapter that everyone reads."""
    return not entry.answers and any(PUBLIC.each_line(entry.events))
