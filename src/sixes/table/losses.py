"""What a repair leaves in the log."""

import msgspec

from sixes.engine.game import Event
from sixes.story import Line, Toned


class Lost(Event, frozen=True, tag="lost"):
    """Stands in the place of an entry that was damaged."""

    undoable = False
    bookkeeping = True

    mattered: bool = False
    """Whether the entries after it cannot be replayed without it."""

    def tell(self) -> list[Line]:
        return [(Toned("An entry was damaged here, and is lost.", "faint"),)]


class Repaired(Event, frozen=True, tag="repaired"):
    """The latest sound state, from which play goes on."""

    undoable = False
    bookkeeping = True

    state: msgspec.Raw

    def tell(self) -> list[Line]:
        return [(Toned("The game was repaired. Undo reaches back no further.", "faint"),)]
