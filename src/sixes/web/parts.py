"""A page is a flat list of parts. Each is drawn again only when what it shows has changed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sixes.story import Line
from sixes.table.log import Chapter
from sixes.table.workers import Told
from sixes.web.form import Form
from sixes.web.render import macros


class Part(NamedTuple):
    id: str
    key: object
    draw: Callable[[], str]


def part(name: str, macro: str, *shown: object, **aids: object) -> Part:
    """`shown` is all that the part depends on. `aids` help to draw it, and are not compared."""
    return Part(name, (macro, shown), lambda: macros(macro)(*shown, **aids))


class Links(NamedTuple):
    origins: tuple[str, ...]
    shared: bool
    on_the_network: bool
    invitation: str
    screen: str
    gm: str
    games: list[str]
    """The other games of this system that the same GM runs."""


@dataclass
class Knobs:
    """What belongs to one screen, and not to the game."""

    home: str
    focus: int = 0
    turn: int | None = None
    """Whose turn it was when the screen was last drawn."""
    forms: dict[str, Form] = field(default_factory=dict)
    links: Links | None = None
    recap: list[Line] = field(default_factory=list)
    forecast: Told | None = None
    log: dict[tuple[int, ...], Chapter | None] = field(default_factory=dict)

    def form(self, name: str) -> Form:
        return self.forms.get(name, Form())
