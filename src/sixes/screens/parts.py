"""A page is a flat list of parts. Each is drawn again only when what it shows has changed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from sixes.engine.game import AnyGame
from sixes.engine.view import View
from sixes.screens.form import Form

G = TypeVar("G", bound=AnyGame)


class PagePart(NamedTuple):
    id: str
    macro: str
    """`vital/scene.turn` is the macro `turn` in that game's scene.html."""
    shown: tuple[object, ...]
    """All that the part depends on."""
    aids: Mapping[str, object]
    """What helps to draw it, and is not compared."""


def part(name: str, macro: str, *shown: object, **aids: object) -> PagePart:
    return PagePart(name, macro, shown, aids)


class Choices(NamedTuple):
    """What someone has chosen on their own page."""

    focus: int
    """The character whose sheet shows, or 0."""
    forms: Mapping[str, Form]

    def form(self, name: str) -> Form:
        return self.forms.get(name, Form())


class Screens(NamedTuple, Generic[G]):
    """What one game puts on the web table. Its templates lie beside the module that makes this."""

    scene: Callable[[View[G], Choices], Iterable[PagePart]]
    sheet: Callable[[View[G], Choices], Iterable[PagePart]]
    tools: Callable[[G], PagePart]
    whose_turn: Callable[[G], int | None]
    helpers: Mapping[str, object]
    """The names that its templates use."""


AnyScreens: TypeAlias = Screens[AnyGame]
