"""The path of an action: lock, catch up, decide, append."""

import time
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sixes import limits
from sixes.dice import SYSTEM, Dice
from sixes.engine.answering import Answering
from sixes.engine.command import Command
from sixes.engine.game import Event, Game
from sixes.engine.seat import GM, SCREEN, Seat
from sixes.refusal import Forbidden, Illegal, PastLimit
from sixes.store import Row, Store, StoredGame
from sixes.story import Line
from sixes.table.declarations import commands_of
from sixes.table.history import History
from sixes.table.log import Chapter, chapter
from sixes.table.record import Entry, State
from sixes.table.sight import Sight
from sixes.table.systems import system_named
from sixes.table.undo import Redone, Rewinding, Undo, Undone
from sixes.table.view import View

_LOG_PAGE = 40


class Outcome(NamedTuple):
    entry: Entry[Event]
    before: State[Any]
    repeated: bool = False
    """Whether the request had been carried out already, and this is its first result."""


class Table:
    """One game in a store. Other tables, in any process, may be playing it too."""

    def __init__(self, store: Store, game: StoredGame) -> None:
        self.store, self.game = store, game
        self.system = system_named(game.system)
        self.commands = commands_of(self.system)
        self.history = History(store, game, self.system)
        self._seen: dict[bool, tuple[Game[Any], Game[Any]]] = {}
        self.state = self.history.at(store.last_number(game.id))

    def refresh(self) -> State[Any]:
        """Catch up with what was played elsewhere."""
        state = self.state
        state = self.history.at(max(state.number, self.store.last_number(self.game.id)), state)
        self._advance(state)
        return state

    def _advance(self, state: State[Any]) -> None:
        if state.number > self.state.number:
            self.state = state

    def act(
        self,
        command: Command,
        seat: int = GM.id,
        *,
        request: str | None = None,
        dice: Dice = SYSTEM,
    ) -> Outcome:
        """Carry a command out, once for each `request`. It is safely stored on return."""
        if self.commands.get(command.words()) is not type(command):
            raise Illegal(f"{command.words()} is not a command of {self.system.title}.")
        request = request and f"{seat}:{request}"
        with self.store.writing(self.game.id):
            before = self.refresh()
            if request and (row := self.store.answer_to(self.game.id, request)):
                return Outcome(self.history.read(row), before, repeated=True)
            if seat not in before.seats:
                raise Forbidden("You have no seat at this table. Ask the GM for an invitation.")
            entry = self._decide(before, command, before.seats[seat], dice)
            body = self.history.codec.write_entry(entry)
            if len(body.encode()) > limits.ENTRY_BYTES:
                raise PastLimit("The limit is 1 MB for one action. Do it in smaller steps.")
            after = self.history.after(before, entry)
            self.store.append(self.game.id, Row(entry.number, entry.action, body, request))
            self.history.keep(after, entry)
        self._advance(after)
        return Outcome(entry, before)

    def _decide(self, state: State[Any], command: Command, seat: Seat, dice: Dice) -> Entry[Event]:
        number, serial = state.number + 1, state.serial
        events: list[Event]
        if isinstance(command, Rewinding):
            if not seat.is_gm:
                command.check_player_may()
            undoing = isinstance(command, Undo)
            action = command.check(state.latest if undoing else state.undone)
            events = [Undone() if undoing else Redone()]
        else:
            play = self.system.decide(state.game, command, dice, seat, state.seats, serial)
            events, serial = play.events, play.serial
            # An answer joins its action while that is the latest, so undo stays a plain stack.
            joins = isinstance(command, Answering) and min(play.answered) > state.latest_serial
            action = state.latest if joins else number
        return Entry(number, action, int(time.time()), seat.name, serial, tuple(events))

    def sight(self, seat: int) -> Sight:
        return Sight(self.state.seats.get(seat, SCREEN))

    def view(self, seat: int = GM.id, state: State[Any] | None = None) -> View:
        state = state or self.state
        sight = Sight(state.seats.get(seat, SCREEN))
        # Every seat but the GM's sees the same game, so it is worked out once.
        source, game = self._seen.get(sight.seat.is_gm, (None, state.game))
        if source is not state.game:
            game = sight.game(state.game)
            self._seen[sight.seat.is_gm] = state.game, game
        questions = sight.questions(state.game)
        rewinds = (state.latest, state.undone) if sight.seat.is_gm else (0, 0)
        return View(self.game.name, self.system, sight.seat, game, questions, state.seats, *rewinds)

    def tell(self, entry: Entry[Event], seat: int = GM.id) -> list[Line]:
        """An entry as news. An undo or a redo repeats what the seat saw of its action."""
        if not entry.rewinds:
            return self.sight(seat).lines(entry.events)
        word = "Undone: " if isinstance(entry.events[0], Undone) else "Redone: "
        told = self.chapters(entry.action, entry.action, seat)
        return [(word, *line) for one in told for line in one.lines]

    def chapters(
        self, first: int, last: int, seat: int = GM.id, memorable: bool = False
    ) -> list[Chapter]:
        rows, sight = self.store.rows_of_actions(self.game.id, first, last), self.sight(seat)
        actions = groupby(map(self.history.read, rows), key=lambda entry: entry.action)
        return [
            told for _, entries in actions if (told := chapter(list(entries), sight, memorable))
        ]

    def log(self, seat: int = GM.id) -> Iterator[Chapter]:
        """The whole log, oldest first, read a page at a time."""
        for first in range(1, self.state.number + 1, _LOG_PAGE):
            yield from self.chapters(first, first + _LOG_PAGE - 1, seat)

    def recent(self, count: int, seat: int = GM.id, before: int | None = None) -> list[Chapter]:
        """The last chapters before an action, oldest first."""
        found: list[Chapter] = []
        last = self.state.number if before is None else min(before - 1, self.state.number)
        while last > 0 and len(found) < count:
            found[:0] = self.chapters(last - _LOG_PAGE + 1, last, seat)
            last -= _LOG_PAGE
        return found[-count:]
