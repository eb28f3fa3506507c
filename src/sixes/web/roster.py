"""The GM's list of who is there. Copies are one row that opens."""

from collections.abc import Iterator, Sequence

from sixes.engine.character import Character
from sixes.screens.figures import (
    Figure,
    Place,
    Tally,
    Track,
    copies_in,
    figure_of,
    figures_of,
    kind_of,
    track_of,
)
from sixes.screens.game import AnyScreens
from sixes.screens.taps import Does, Toggle, opens
from sixes.screens.views import Button, Shown
from sixes.story import Toned, plain
from sixes.table.odds_workers import Told
from sixes.web.parts import Listing, Part, part, ready
from sixes.web.sitting import Sitting


class RosterHead(Shown, frozen=True):
    heading: str
    forecast: Button | None
    track: Track | None
    tallies: Sequence[Tally]


class RosterRow(Shown, frozen=True):
    figure: Figure
    player: str
    pick: Does
    picked: bool
    does: Does
    opened: bool | None
    """None for one who has no copies."""
    copy: bool


def parts(sitting: Sitting) -> Iterator[Part | Listing]:
    yield ready("roster-head", _head(sitting))
    rows = list(_rows(sitting))
    yield Listing("roster", [row.id for row in rows])
    yield from rows


def _head(sitting: Sitting) -> RosterHead:
    running, cast = sitting.running, sitting.view.game.characters
    if running is None:
        return RosterHead("Who is here", None, None, ())
    track = (
        track_of(figures_of(cast, sitting.screens.gauge, running), running)
        if running.course
        else None
    )
    return RosterHead(running.heading, _headline(sitting.kept.forecast), track, running.tallies)


def _headline(forecast: Told | None) -> Button | None:
    for first, *rest in filter(None, forecast.lines if forecast else ()):
        if isinstance(first, Toned) and first.text.endswith("%"):
            words = plain(tuple(rest)).strip().removeprefix("that ").partition(",")[0].rstrip(".")
            return Button(
                words, opens("forecast"), "quiet", chance=first.text, spoken=f"Forecast: {words}"
            )
    # A single line only says why there is none.
    return (
        Button("Forecast", opens("forecast"), "quiet") if forecast and forecast.lines[1:] else None
    )


def _rows(sitting: Sitting) -> Iterator[Part]:
    view, page, picked = sitting.view, sitting.page, set(sitting.page.picked)
    places = sitting.running.places if sitting.running else {}
    players = {who: seat.name for seat in view.seats.values() for who in seat.characters}

    def row(name: str, copies: list[Character], opened: bool | None, copy: bool = False) -> Part:
        own = {c.id: places[c.id] for c in copies if c.id in places}
        is_picked = bool(picked) and all(c.name in picked for c in copies)
        player = players.get(copies[0].id, "")
        return part(name, _row, sitting.screens, copies, own, player, is_picked, opened, copy)

    for copies in copies_in(view.game.characters, sitting.running):
        if all(copy.stage == "off" and copy.fallen for copy in copies):
            continue
        if len(copies) == 1:
            yield row(f"c{copies[0].id}", copies, None)
            continue
        opened = kind_of(copies[0].name) in page.opened
        yield row(f"g{min(copy.id for copy in copies)}", copies, opened)
        yield from (
            row(f"c{copy.id}", [copy], None, copy=True) for copy in (copies if opened else ())
        )


def _row(
    screens: AnyScreens,
    copies: Sequence[Character],
    places: dict[int, Place],
    player: str,
    picked: bool,
    opened: bool | None,
    copy: bool,
) -> RosterRow:
    figure = figure_of(copies, screens.gauge, places)
    does = (
        opens("character", who=figure.name) if opened is None else Toggle("opened", [figure.name])
    )
    return RosterRow(figure, player, Toggle("picked", figure.names), picked, does, opened, copy)
