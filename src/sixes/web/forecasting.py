"""The GM's forecasts, kept up to date in the time that play leaves over."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from sixes.engine.view import AnyView
from sixes.refusal import Refusal
from sixes.screens.page import Page
from sixes.table.odds_workers import AdventureTold, Asker, Busy, OddsWorkers, Told
from sixes.web.sitting import Kept

_AFTER_AN_ACTION = 0.2
_QUIET = 3.0
_MOST_SCENES_UNASKED = 30
_log = logging.getLogger(__name__)


class Forecasting:
    def __init__(
        self, workers: OddsWorkers, asker: Asker, kept: Kept, redraw: Callable[[], None]
    ) -> None:
        self._workers, self._asker, self._kept, self._redraw = workers, asker, kept, redraw
        self._changed = asyncio.Event()
        self._view: AnyView | None = None
        self._wanted = False
        self._known_scene: object = None
        self._known_adventure: object = None

    def notice(self, view: AnyView, page: Page) -> None:
        self._view = view
        self._wanted = bool(page.panel and page.panel.pane == "adventure forecast")
        self._changed.set()

    async def run(self) -> None:
        while await self._changed.wait():
            await asyncio.sleep(_AFTER_AN_ACTION)
            self._changed.clear()
            assert self._view
            try:
                await self._scene(self._view)
                await self._adventure(self._view)
            except Busy:
                # The table's other questions fill its queue, so try again.
                self._changed.set()
            except Exception:
                # Play goes on without a forecast.
                _log.exception("A forecast failed.")

    async def _scene(self, view: AnyView) -> None:
        if view.game == self._known_scene:
            return
        told = None
        try:
            if view.game.in_scene:
                told = await self._workers.forecast(self._asker, view, {"seed": 0}, picture=False)
        except Busy:
            raise
        except Refusal as refusal:
            told = Told([(str(refusal),)], None, "")
        self._known_scene = view.game
        if told != self._kept.forecast:
            self._kept.forecast = told
            self._redraw()

    async def _adventure(self, view: AnyView) -> None:
        book, party = self._kept.book, [c for c in view.game.characters.values() if c.in_party]
        if book is None or (book, party) == self._known_adventure:
            return
        if not self._wanted:
            small = 0 < len(book.adventure.scenes) <= _MOST_SCENES_UNASKED
            if view.game.in_scene or not small or not await self._stays_quiet():
                return
        try:
            told = await self._workers.adventure_forecast(self._asker, view, book)
        except Busy:
            raise
        except Refusal as refusal:
            told = AdventureTold(Told([(str(refusal),)], None, ""), [])
        self._kept.adventure_forecast, self._known_adventure = told, (book, party)
        self._redraw()

    async def _stays_quiet(self) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), _QUIET)
        return not self._changed.is_set()
