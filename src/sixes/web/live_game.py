"""One game on this server: its latest state and log, and the screens that follow it."""

import asyncio
from collections.abc import Hashable
from typing import NamedTuple

from sixes.engine.seat import GM
from sixes.refusal import StoreFault
from sixes.screens.spotlight import StoryLine
from sixes.store.keys import Place
from sixes.store.knocks import Knock
from sixes.table.access import HOST
from sixes.table.dice_record import DiceRecord
from sixes.table.entries import AnyEntry, AnyState
from sixes.table.table import Table
from sixes.web.parts import Drawn
from sixes.web.recent_log import RecentLog

_LONGEST_CATCH_UP = 100
_RETRY = 1.0


class Entrance(NamedTuple):
    """What the store says of who may come in. Screens check their passes when it changes."""

    passes: list[tuple[str, Place]]
    knocks: list[Knock]
    links: list[str | None]
    open: bool
    code_shown_at: str | None
    """How far play had come when the GM put the invitation on the shared screen."""


def code_setting(game: int) -> str:
    return f"game {game} shows its code"


class LiveGame:
    def __init__(self, table: Table) -> None:
        """This reads the store, so it is called off the event loop."""
        self.table, self.dice = table, DiceRecord(table)
        self.screens: dict[asyncio.Event, int] = {}
        """What wakes each, and its seat."""
        self.drawn: dict[str, Drawn] = {}
        """Parts that one screen has drawn, and that the next may need too."""
        self.told: dict[Hashable, list[StoryLine]] = {}
        """Likewise the story."""
        self.drafts: dict[int, str] = {}
        """Each player's, by seat."""
        self.state, self.restores = table.state, table.restores
        self.log = RecentLog(table, self.state.number)
        self.entrance = self._entrance()
        self._stirred = False
        self._catching_up: asyncio.Task[None] | None = None

    def _entrance(self) -> Entrance:
        store, game = self.table.store, self.table.game.id
        passes = store.keys.passes(game) + store.keys.passes(HOST.game)
        links = [store.keys.link(Place(game, role)) for role in ("guest", "gm", "screen")]
        return Entrance(
            passes,
            store.knocks.at(game),
            links,
            bool(store.game(game)),
            store.setting(code_setting(game)),
        )

    @property
    def present(self) -> frozenset[int]:
        """The seats that have a page open on this server."""
        return frozenset(list(self.screens.values()))

    @property
    def shows_its_code(self) -> bool:
        """It goes by itself as soon as anything is played."""
        return self.entrance.code_shown_at == str(self.state.played)

    def played(self, entry: AnyEntry) -> None:
        """An action of this server's own goes out without another visit to the store."""
        state = self.table.state
        if self.table.restores != self.restores:
            self.stir()
        elif entry.number == state.number == self.state.number + 1:
            self.state = state
            self.log.add([entry])
            self.redraw()
        elif entry.number > self.state.number:
            self.stir()

    def redraw(self) -> None:
        self.drawn, self.told = {}, {}
        for screen in self.screens:
            screen.set()

    def tell_the_gm(self) -> None:
        """Someone has come or gone."""
        for screen, seat in self.screens.items():
            if seat == GM.id:
                screen.set()

    def stir(self) -> None:
        """Something may have changed in the store."""
        self._stirred = True
        if self.screens and (self._catching_up is None or self._catching_up.done()):
            self._catching_up = asyncio.create_task(self._keep_up())

    async def _keep_up(self) -> None:
        while self._stirred and self.screens:
            self._stirred = False
            try:
                await self.catch_up()
            except StoreFault:
                self._stirred = True
                await asyncio.sleep(_RETRY)

    async def catch_up(self) -> None:
        known, restores = self.state.number, self.restores

        def read() -> tuple[AnyState, RecentLog | list[AnyEntry], Entrance]:
            state = self.table.refresh()
            if self.table.restores != restores or state.number - known > _LONGEST_CATCH_UP:
                return state, RecentLog(self.table, state.number), self._entrance()
            return state, list(self.table.history.entries(known, state.number)), self._entrance()

        state, news, entrance = await asyncio.to_thread(read)
        restored = isinstance(news, RecentLog) and self.table.restores != self.restores
        if restored:
            self.restores, self.dice = self.table.restores, DiceRecord(self.table)
        if restored or state.number > self.state.number:
            if isinstance(news, RecentLog):
                self.log = news
            else:
                self.log.add(entry for entry in news if entry.number > self.state.number)
            self.state = state
            self.redraw()
        if entrance != self.entrance:
            self.entrance = entrance
            self.redraw()
