"""One game on this server: its latest state and log, and the screens that follow it."""

import asyncio
from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from sixes.engine.game import Event
from sixes.refusal import StoreFault
from sixes.store.keys import Place
from sixes.table.access import HOST
from sixes.table.dice_record import DiceRecord
from sixes.table.record import Entry, State
from sixes.table.table import Table

ACTIONS_KEPT = 40
_RETRY = 1.0


class Door(NamedTuple):
    """What the store says of who may come in. Screens check their passes when it changes."""

    passes: list[tuple[str, Place]]
    invitation: str | None
    open: bool


class Room:
    def __init__(self, table: Table) -> None:
        """This reads the store, so it is called off the event loop."""
        self.table, self.dice = table, DiceRecord(table)
        self.screens: set[asyncio.Event] = set()
        self.drawn: dict[str, tuple[object, str]] = {}
        """Parts that one screen has drawn, and that the next may need too."""
        self.state: State[Any] = table.state
        self.actions = self._latest(self.state)
        self.door = self._door()
        self._stirred = False
        self._catching_up: asyncio.Task[None] | None = None

    def _latest(self, state: State[Any]) -> dict[int, tuple[Entry[Event], ...]]:
        rows = self.table.store.rows_of_actions(
            self.table.game.id, state.number - ACTIONS_KEPT, state.number
        )
        entries = (self.table.history.read(row) for row in rows if row.number <= state.number)
        return {
            action: tuple(group) for action, group in groupby(entries, lambda entry: entry.action)
        }

    def _door(self) -> Door:
        store, game = self.table.store, self.table.game.id
        passes = store.keys.passes(game) + store.keys.passes(HOST.game)
        return Door(passes, store.keys.link(Place(game, "guest")), bool(store.game(game)))

    def played(self, entry: Entry[Event]) -> None:
        """An action of this server's own goes out without another visit to the store."""
        state = self.table.state
        if entry.number == state.number == self.state.number + 1:
            self._advance(state, [entry])
        elif entry.number > self.state.number:
            self.stir()

    def _advance(self, state: State[Any], entries: Iterable[Entry[Event]]) -> None:
        actions = dict(self.actions)
        for entry in entries:
            if entry.number > self.state.number and (
                entry.action in actions or entry.action == entry.number
            ):
                actions[entry.action] = (*actions.get(entry.action, ()), entry)
        self.state, self.actions = state, dict(list(actions.items())[-ACTIONS_KEPT:])
        self.redraw()

    def redraw(self) -> None:
        self.drawn = {}
        for screen in self.screens:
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
        known = self.state.number

        def read() -> tuple[State[Any], list[Entry[Event]], Door]:
            state = self.table.refresh()
            since = max(known, state.number - 3 * ACTIONS_KEPT)
            return state, list(self.table.history.entries(since, state.number)), self._door()

        state, entries, door = await asyncio.to_thread(read)
        if state.number - known > len(entries):
            self.actions = {}
        if state.number > self.state.number:
            self._advance(state, entries)
        if door != self.door:
            self.door = door
            self.redraw()
