"""What a server keeps for one open page."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sixes.screens.form import Form
from sixes.story import Line
from sixes.table.log import Chapter
from sixes.table.odds_workers import Told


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
class ScreenState:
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
