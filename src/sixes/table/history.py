"""The state of a game at any entry, from the nearest snapshot before it."""

import zlib
from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from sixes.engine.evening import EveningEnded
from sixes.engine.game import Event, Prompt
from sixes.engine.seat import SeatEvent, Unseated
from sixes.engine.seating import Said
from sixes.engine.system import AnySystem
from sixes.store import Row, Snapshot, Store, StoredGame
from sixes.table.entries import AnyEntry, AnyState, State, code_version, codec_of
from sixes.table.losses import Lost, Repaired
from sixes.table.prompt_numbers import series_of
from sixes.table.undo import Undone

SNAPSHOT_EVERY = 25
# What a damaged entry can make `evolve` or `tell` raise.
DAMAGE = (LookupError, ValueError, TypeError, AttributeError, AssertionError, ArithmeticError)


class History:
    """An undo drops the snapshots that it reaches behind, so no replay needs an earlier one."""

    def __init__(self, store: Store, game: StoredGame, system: AnySystem) -> None:
        self._store, self._game, self.codec = store, game.id, codec_of(system)
        self._version = code_version(system.key)
        self.start: AnyState = State(system.new_game())

    def read(self, row: Row) -> AnyEntry:
        try:
            return self.codec.read_entry(row.body)
        except (msgspec.DecodeError, RecursionError) as error:
            # Its checksum holds, so this is how it was written.
            raise self._store.too_new(self._game) from error

    def entries(self, after: int, until: int) -> Iterator[AnyEntry]:
        return map(self.read, self._store.rows(self._game, after, until))

    def latest(self) -> AnyState:
        number = self._store.last_number(self._game)
        snapshot = self._snapshot(number)
        if snapshot is None and number >= SNAPSHOT_EVERY:
            return self._rebuilt()
        return self._replayed(snapshot or self.start, number)

    def at(self, number: int, known: AnyState | None = None) -> AnyState:
        """The state after an entry. `known` is an earlier state that is at hand."""
        known = known or self.start
        if number - known.number >= SNAPSHOT_EVERY:
            known = max(known, self._snapshot(number) or known, key=lambda state: state.number)
        return self._replayed(known, number)

    def append(self, state: AnyState, entry: AnyEntry, row: Row) -> AnyState:
        after = self.after(state, entry, row.checksum())
        self._store.append(self._game, row)
        self._keep(state, entry, after)
        return after

    def after(
        self,
        state: AnyState,
        entry: AnyEntry,
        checksum: int = 0,
        earlier: Mapping[int, AnyState] = {},
    ) -> AnyState:
        """`earlier` holds states that an undo or a redo may go back to."""
        match entry.events:
            case [Repaired(state=sound)]:
                after = self.codec.read_state(sound)
            case [Lost(mattered=True)]:
                after = replace(state, adrift=True)
            case _ if state.adrift:
                after = state
            case _ if entry.rewinds:
                target = _target(state, entry)
                after = _rewound(state, earlier.get(target) or self.at(target), entry)
            case _:
                after = _played(state, entry)
        return replace(
            after,
            number=entry.number,
            checksum=checksum,
            serial=entry.serial,
            public_number=max(state.public_number, entry.public_number),
        )

    def _keep(self, before: AnyState, entry: AnyEntry, after: AnyState) -> None:
        """Take a snapshot now and then, but never more bytes of them than there are of entries."""
        if entry.rewinds and not before.adrift:
            self._store.drop_snapshots(self._game, after=_target(before, entry))
        elif entry.number % SNAPSHOT_EVERY:
            return
        since = self._store.since_snapshot(self._game, self._version, entry.number)
        if since.entries >= SNAPSHOT_EVERY and since.written >= since.snapshot:
            body = zlib.compress(self.codec.write_state(after), 1)
            if len(body) <= since.written:
                snapshot = Snapshot(self._version, entry.number, body)
                self._store.keep_snapshots(self._game, [snapshot])

    def _snapshot(self, number: int) -> AnyState | None:
        body = self._store.snapshot(self._game, self._version, number)
        try:
            return None if body is None else self.codec.read_state(zlib.decompress(body))
        except (zlib.error, msgspec.DecodeError, TypeError):
            return None

    def _replayed(self, state: AnyState, number: int) -> AnyState:
        if number <= state.number:
            return state
        # An undo goes back to before its action, and a redo to before its undo.
        later = self._store.later_entries(self._game, state.number, number)
        wanted = {key - 1 for pair in later for key in pair}
        earlier: dict[int, AnyState] = {}
        for row in self._store.rows(self._game, state.number, number):
            if state.number in wanted:
                earlier[state.number] = state
            state = self._step(state, self.read(row), row, earlier)
        return state

    def _rebuilt(self) -> AnyState:
        """Snapshots are missing, unreadable or from other code, so make them anew."""
        with self._store.writing(self._game):
            self._store.drop_snapshots(self._game)
            state = self.start
            for row in self._store.all_rows(self._game):
                entry = self.read(row)
                before, state = state, self._step(state, entry, row, {})
                self._keep(before, entry, state)
            return state

    def _step(
        self, state: AnyState, entry: AnyEntry, row: Row, earlier: Mapping[int, AnyState]
    ) -> AnyState:
        try:
            return self.after(state, entry, row.checksum(), earlier)
        except DAMAGE as error:
            raise self._store.damaged(self._game, entry.number) from error


def _target(state: AnyState, entry: AnyEntry) -> int:
    """The entry whose state an undo or a redo goes back to."""
    undoing = isinstance(entry.events[0], Undone)
    if entry.action != (state.latest if undoing else state.undone):
        raise ValueError("It names an action that is not the one to take back or put back.")
    return (state.latest if undoing else state.undo_entry) - 1


def _rewound(state: AnyState, past: AnyState, entry: AnyEntry) -> AnyState:
    undoing = isinstance(entry.events[0], Undone)
    return replace(
        state,
        game=past.game,
        latest=past.latest,
        latest_serial=past.latest_serial,
        undo_entry=entry.number if undoing else past.undo_entry,
        undone=state.latest if undoing else past.undone,
        evenings=past.evenings,
        journal=past.journal,
        played=past.played,
    )


def _played(state: AnyState, entry: AnyEntry) -> AnyState:
    game = state.game
    for event in entry.events:
        game = event.evolve(game)
        if isinstance(event, SeatEvent | Prompt | EveningEnded | Said):
            state = _noted(state, event, entry.number)
    if any(event.in_journal for event in entry.events):
        state = replace(state, journal=(*state.journal, entry.number))
    heard = entry.public_number > state.public_number
    if heard and not all(event.bookkeeping for event in entry.events):
        state = replace(state, played=entry.number)
    if any(event.undoable for event in entry.events):
        began = state.serial if entry.action == entry.number else state.latest_serial
        state = replace(state, latest=entry.action, latest_serial=began, undo_entry=0, undone=0)
    return replace(state, game=game)


def _noted(state: AnyState, event: Event, number: int) -> AnyState:
    """What an event means to the table, apart from the game."""
    match event:
        case SeatEvent():
            removed = state.removed_a_player or (isinstance(event, Unseated) and not event.quietly)
            return replace(state, seats=event.reseat(state.seats), removed_a_player=removed)
        case Prompt() if event.number > state.prompt_numbers.get(series_of(event.number), 0):
            last = {series_of(event.number): event.number}
            return replace(state, prompt_numbers=state.prompt_numbers | last)
        case EveningEnded():
            # With nothing played or narrated between them, two endings are one evening's.
            empty = state.resting and state.narrated < state.evenings[-1]
            earlier = state.evenings[:-1] if empty else state.evenings
            return replace(state, evenings=(*earlier, number))
        case Said(audience="public") if event.narration:
            return replace(state, narrated=number)
    return state
