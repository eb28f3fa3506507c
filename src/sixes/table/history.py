"""The state of a game at any entry, from the nearest snapshot before it."""

import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from sixes.engine.evening import EveningEnded
from sixes.engine.game import Event
from sixes.engine.seat import SeatEvent
from sixes.engine.system import System
from sixes.refusal import Damaged
from sixes.store import Row, Snapshot, Store, StoredGame
from sixes.table.record import Entry, State, code_version, codec_of
from sixes.table.undo import Undone

SNAPSHOT_EVERY = 25
# What a damaged entry can make `evolve` or `tell` raise.
DAMAGE = (LookupError, ValueError, TypeError, AttributeError, AssertionError, ArithmeticError)


class History:
    """Each undo and redo is followed by a snapshot, so a replay from one never meets another."""

    def __init__(self, store: Store, game: StoredGame, system: System) -> None:
        self._store, self._game, self.codec = store, game, codec_of(system)
        self._start: State[Any] = State(system.new_game())

    def read(self, row: Row) -> Entry[Event]:
        try:
            return self.codec.read_entry(row.body)
        except (msgspec.DecodeError, RecursionError) as error:
            raise self._damaged(row.number) from error

    def entries(self, after: int, until: int) -> Iterator[Entry[Event]]:
        return map(self.read, self._store.rows(self._game.id, after, until))

    def at(self, number: int, known: State[Any] | None = None) -> State[Any]:
        """The state after an entry. `known` is an earlier state that is at hand."""
        if known is None or number - known.number > SNAPSHOT_EVERY:
            known = self._snapshot(number)
            if known is None or number - known.number >= SNAPSHOT_EVERY:
                return self._rebuilt(number)
        return self._replayed(known, number)

    def after(self, state: State[Any], entry: Entry[Event]) -> State[Any]:
        if entry.rewinds:
            return self._rewound(state, entry)
        game, seats = state.game, state.seats
        for event in entry.events:
            game = event.evolve(game)
            if isinstance(event, SeatEvent):
                seats = event.reseat(seats)
            elif isinstance(event, EveningEnded):
                # With nothing played between them, two endings are one evening's.
                began = state.evenings[0 if state.resting else 1]
                state = replace(state, evenings=(began, entry.number))
        if any(event.undoable for event in entry.events):
            began = state.serial if entry.action == entry.number else state.latest_serial
            state = replace(state, latest=entry.action, latest_serial=began, undo_entry=0, undone=0)
        return replace(state, game=game, seats=seats, number=entry.number, serial=entry.serial)

    def keep(self, state: State[Any], entry: Entry[Event]) -> None:
        if entry.rewinds or entry.number % SNAPSHOT_EVERY == 0:
            snapshot = Snapshot(code_version(), state.number, self.codec.write_snapshot(state))
            self._store.keep_snapshots(self._game.id, [snapshot])

    def _rewound(self, state: State[Any], entry: Entry[Event]) -> State[Any]:
        if isinstance(entry.events[0], Undone):
            past = replace(self.at(state.latest - 1), undo_entry=entry.number, undone=state.latest)
        else:
            past = self.at(state.undo_entry - 1)
        return replace(past, seats=state.seats, number=entry.number, serial=state.serial)

    def _snapshot(self, number: int) -> State[Any] | None:
        body = self._store.snapshot(self._game.id, code_version(), number)
        try:
            return self._start if body is None else self.codec.read_snapshot(body)
        except (zlib.error, msgspec.DecodeError, TypeError):
            return None

    def _replayed(self, state: State[Any], number: int, keep: bool = False) -> State[Any]:
        for entry in self.entries(state.number, number):
            try:
                state = self.after(state, entry)
            except DAMAGE as error:
                raise self._damaged(entry.number) from error
            if keep:
                self.keep(state, entry)
        return state

    def _rebuilt(self, number: int) -> State[Any]:
        """Snapshots are missing, unreadable or from other code, so make them anew."""
        with self._store.writing(self._game.id):
            self._store.drop_snapshots(self._game.id)
            state = self._replayed(self._start, number, keep=True)
            self._replayed(state, max(number, self._store.last_number(self._game.id)), keep=True)
            return state

    def _damaged(self, number: int) -> Damaged:
        return self._store.damaged(self._game.id, number)
