"""A page is a flat list of parts. A part is sent again only when what it shows has changed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, ParamSpec, TypeAlias

from sixes.screens.views import Shown
from sixes.web.render import draw

P = ParamSpec("P")
News: TypeAlias = dict[str, str | Sequence[str]]
"""The HTML of each part that has changed, or the ids of the parts in a list."""


class Part(NamedTuple):
    id: str
    make: Callable[..., Shown | None]
    of: tuple[object, ...]
    """All that it depends on."""


class Listing(NamedTuple):
    """A part that only holds others. It comes before them."""

    id: str
    ids: Sequence[str]


Parts: TypeAlias = Iterable[Part | Listing]


def part(id: str, make: Callable[P, Shown | None], /, *of: P.args, **nothing: P.kwargs) -> Part:
    return Part(id, make, of)


def as_it_is(shown: Shown | None) -> Shown | None:
    return shown


def ready(id: str, shown: Shown | None) -> Part:
    return Part(id, as_it_is, (shown,))


class Drawn(NamedTuple):
    part: Part | Listing
    shown: Shown | None
    sent: str | Sequence[str]


class Canvas:
    """What one page holds."""

    def __init__(self) -> None:
        self._drawn: dict[str, Drawn] = {}

    def news(self, parts: Parts, shared: dict[str, Drawn]) -> News:
        """`shared` holds what the table's other pages have just drawn, which this may need too."""
        news: News = {}
        before, self._drawn = self._drawn, {}
        for one in parts:
            was = now = before.get(one.id)
            if now is None or now.part != one:
                now = shared.get(one.id)
                if now is None or now.part != one:
                    now = shared[one.id] = _draw(one, was, now)
                if was is None or was.sent != now.sent:
                    news[one.id] = now.sent
            self._drawn[one.id] = now
        return news


def _draw(one: Part | Listing, *earlier: Drawn | None) -> Drawn:
    if isinstance(one, Listing):
        return Drawn(one, None, one.ids)
    shown = one.make(*one.of)
    same = next((drawn for drawn in earlier if drawn and drawn.shown == shown), None)
    return Drawn(one, shown, same.sent if same else str(draw(shown)))
