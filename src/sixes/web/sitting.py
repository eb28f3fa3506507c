"""Everything that one open page is drawn from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sixes.adventure.book import Book
from sixes.adventure.parts import Scene
from sixes.engine.view import AnyView
from sixes.screens.figures import Running
from sixes.screens.game import AnyScreens
from sixes.screens.page import Page
from sixes.screens.spotlight import StoryLine
from sixes.story import Line
from sixes.table.odds_workers import AdventureTold, Told
from sixes.web.address import Address
from sixes.web.games_and_visitors import Visitor


class Links(NamedTuple):
    address: Address
    host: str
    """The name that this page came by."""
    invitation: str = ""
    screen: str = ""
    gm: str = ""

    @property
    def shared(self) -> bool:
        return bool(self.address.share or self.address.public)

    def origins(self) -> list[str]:
        """Looked up each time, since a laptop's address can change under an open page."""
        return self.address.for_players(self.host)

    def to(self, secret: str) -> str:
        return f"{self.origins()[0]}/enter#{secret}"


@dataclass
class Kept:
    """What takes too long to work out for each drawing, and so is kept up to date beside it."""

    links: Links
    book: Book | None = None
    scenes: list[Scene] = field(default_factory=list)
    recap: list[Line] = field(default_factory=list)
    forecast: Told | None = None
    adventure_forecast: AdventureTold | None = None


class Sitting(NamedTuple):
    visitor: Visitor
    view: AnyView
    screens: AnyScreens
    running: Running | None
    page: Page
    story: list[StoryLine]
    kept: Kept
