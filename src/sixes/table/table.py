"""The path of an action: lock, catch up, decide, append."""

import time
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from sixes import limits
from sixes.dice import SYSTEM, Dice
from sixes.engine.answering import Answering
from sixes.engine.command import Command
from sixes.engine.game import AnyGame
from sixes.engine.seat import GM, SCREEN, Seat
from sixes.engine.view import AnyView, View
from sixes.games import game_named
from sixes.refusal import Forbidden, Illegal, PastLimit, StoreFault
from sixes.store import Row, Store, StoredGame
from sixes.story import Line
from sixes.table.declarations import commands_of
from sixes.table.entries import AnyEntry, AnyState, Entry
from sixes.table.history import History
from sixes.table.log import Action, Chapter, chapter, chapters
from sixes.table.moment import Moment, check_moment
from sixes.table.prompt_numbers import numbered_events
from sixes.table.sight import PUBLIC, Sight, players_ids
from sixes.table.undo import Redone, Rewinding, Undo, Undone

if TYPE_CHECKING:
    from sixes.adventure.book import Book
    from sixes.table.shelf import Shelf

_LOG_PAGE = 40


class Outcome(NamedTuple):
    entry: AnyEntry
    before: AnyState
    repeated: bool = False
    """Whether the request had been carried out already, and this is its first result."""


class _Shared(NamedTuple):
    """What every player sees of one state of the game, which is worked out once."""

    source: AnyGame
    ids: dict[int, int]
    game: AnyGame


class Table:
    """One game in a store. Other tables, in any process, may be playing it too."""

    def __init__(self, store: Store, game: StoredGame) -> None:
        self.store, self.game = store, game
        self.folder = game_named(game.system)
        self.system = self.folder.system
        self.commands = commands_of(self.system)
        self.history = History(store, game, self.system)
        self.state = self.history.latest()
        self.restores = 0
        """How often the store has turned out to be another, so that all was read anew."""
        self._shared: _Shared | None = None

    @cached_property
    def shelf(self) -> "Shelf":
        from sixes.table.shelf import Shelf

        return Shelf(self.store, self.game)

    def book(self, state: AnyState | None = None) -> "Book":
        """The adventure, which is for the GM's eyes alone."""
        return self.shelf.book((state or self.state).game.bookmark)

    def refresh(self) -> AnyState:
        """Catch up with what was played elsewhere."""
        state = self.state
        last, checksum = self.store.tip(self.game.id, state.number)
        if checksum != state.checksum:
            return self._read_anew()
        state = self.history.at(last, state)
        self._advance(state)
        return state

    def _read_anew(self) -> AnyState:
        kept = {(game.id, game.name, game.system) for game in self.store.every_game()}
        if self.game not in kept:
            raise StoreFault(f"The store was replaced by one without {self.game.name}.")
        self.state = self.history.latest()
        self.restores += 1
        return self.state

    def _advance(self, state: AnyState) -> None:
        if state.number > self.state.number:
            self.state = state

    def act(
        self,
        command: Command,
        seat: int = GM.id,
        *,
        request: str | None = None,
        dice: Dice = SYSTEM,
        files: Iterable[bytes] = (),
        seen: Moment | None = None,
    ) -> Outcome:
        """Carry a command out, once for each `request`. It is safely stored on return."""
        if not command.brings_files and self.commands.get(command.words()) is not type(command):
            raise Illegal(f"{command.words()} is not a command of {self.system.title}.")
        request, restores = request and f"{seat}:{request}", self.restores
        with self.store.writing(self.game.id):
            before = self.refresh()
            if self.restores != restores:
                raise Illegal("The game has been restored from a backup. Look, and try again.")
            if request and (row := self.store.answer_to(self.game.id, request)):
                return Outcome(self.history.read(row), before, repeated=True)
            if seat not in before.seats:
                raise Forbidden("You have no seat at this table. Ask the GM for an invitation.")
            if seen:
                check_moment(self.view(seat, before), command, seen)
            entry = self._decide(before, command, before.seats[seat], dice)
            body = self.history.codec.write_entry(entry)
            if len(body.encode()) > limits.ENTRY_BYTES:
                raise PastLimit("The limit is 1 MB for one action. Do it in smaller steps.")
            row = Row(entry.number, entry.action, body, request)
            self.store.files.keep(self.game.id, files)
            after = self.history.append(before, entry, row)
        self._advance(after)
        return Outcome(entry, before)

    def _decide(self, state: AnyState, command: Command, seat: Seat, dice: Dice) -> AnyEntry:
        number, now = state.number + 1, int(time.time())
        entry: AnyEntry = Entry(
            number, number, now, seat.name, state.serial, (), state.public_number
        )
        if isinstance(command, Rewinding):
            if not seat.is_gm:
                command.check_player_may()
            if isinstance(command, Undo):
                return replace(entry, action=command.check(state.latest), events=(Undone(),))
            return replace(entry, action=command.check(state.undone), events=(Redone(),))
        book = partial(self.book, state)
        play = self.system.decide(state.game, command, dice, seat, state.seats, state.serial, book)
        events = tuple(numbered_events(play, state.prompt_numbers))
        entry = replace(entry, serial=play.serial, events=events)
        if any(PUBLIC.each_line(events)):
            entry = replace(entry, public_number=state.public_number + 1)
        if not isinstance(command, Answering):
            return entry
        # An answer joins its action while that is the latest, so undo stays a plain stack.
        answered = tuple(prompt for prompt in play.answered if prompt <= state.serial)
        if min(answered) > state.latest_serial:
            return replace(entry, action=state.latest)
        return replace(entry, answers=answered)

    def sight(self, seat: int) -> Sight:
        return Sight(self.state.seats.get(seat, SCREEN))

    def view(self, seat: int = GM.id, state: AnyState | None = None) -> AnyView:
        state = state or self.state
        sight, game = Sight(state.seats.get(seat, SCREEN)), state.game
        if sight.seat.is_gm:
            questions = sight.questions(game, {p.who: p.who for p in game.prompts})
            seen, rewinds = replace(game, prompts=()), (state.latest, state.undone)
            return View(
                self.game.name,
                self.system,
                sight.seat,
                seen,
                questions,
                state.seats,
                *rewinds,
                game.prompts,
            )
        shared = self._shared
        if shared is None or shared.source is not game:
            ids = players_ids(game)
            shared = self._shared = _Shared(game, ids, game.for_players(ids))
        seats = {key: _seat_among(one, shared.ids) for key, one in state.seats.items()}
        return View(
            self.game.name,
            self.system,
            seats.get(seat, SCREEN),
            sight.own_game(game, shared.game, shared.ids),
            sight.questions(game, shared.ids),
            seats,
        )

    def tell(self, entry: AnyEntry, seat: int = GM.id) -> list[Line]:
        """An entry as news. An undo or a redo repeats what the seat may read of its action."""
        sight = self.sight(seat)
        if not entry.rewinds:
            return sight.lines(entry.events)
        word = "Undone: " if isinstance(entry.events[0], Undone) else "Redone: "
        [action] = self.actions(entry.action, entry.action)
        told = chapter([one for one in action if one.number <= entry.number], sight)
        return [(word, *line) for line in told.lines] if told else []

    def actions(self, first: int, last: int) -> Iterator[Action]:
        """Those that began from one entry to another, read a page at a time."""
        for start in range(first, last + 1, _LOG_PAGE):
            rows = self.store.rows_of_actions(self.game.id, start, min(last, start + _LOG_PAGE - 1))
            for _, entries in groupby(map(self.history.read, rows), lambda entry: entry.action):
                yield list(entries)

    def log(self, seat: int = GM.id) -> Iterator[Chapter]:
        """The whole log, oldest first."""
        return chapters(self.actions(1, self.state.number), self.sight(seat))

    def recent(self, count: int, seat: int = GM.id, skip: int = 0) -> list[Chapter]:
        """The last chapters, oldest first. `skip` leaves out so many of the very last."""
        sight, last, reach = self.sight(seat), self.state.number, count + skip + 1
        while True:
            first = max(1, last - reach)
            found = list(chapters(self.actions(first, last), sight))
            # The oldest may be the end of a chapter that began earlier, so there must be a spare.
            if first == 1 or len(found) > count + skip:
                return found[: max(0, len(found) - skip)][-count:]
            reach *= 2


def _seat_among(seat: Seat, ids: Mapping[int, int]) -> Seat:
    return replace(seat, characters=tuple(ids[key] for key in seat.characters if key in ids))
