"""What mattered in the last evening, as one seat saw it."""

from sixes.engine.seat import GM
from sixes.refusal import Illegal
from sixes.story import Line, Toned
from sixes.table.table import Table

_ENTRIES_READ, _LINES_KEPT = 2_000, 15


def recap(table: Table, seat: int = GM.id) -> list[Line]:
    before, last = table.state.evenings
    if not last:
        raise Illegal("No evening has ended yet. The GM marks one with: evening end")
    chapters = table.chapters(max(before, last - _ENTRIES_READ) + 1, last, seat, memorable=True)
    lines = [line for told in chapters if not told.undone for line in told.lines]
    quiet: list[Line] = [("It was a quiet one.",)]
    return [(Toned("Last evening", "strong"),), *(lines[-_LINES_KEPT:] or quiet)]


def on_reopening(table: Table, seat: int = GM.id) -> list[Line]:
    """The recap and a blank line, for as long as nothing has been played since."""
    return [*recap(table, seat), ()] if table.state.resting else []
