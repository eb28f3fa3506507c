"""Copying a store whole, and mending in the copy whatever games are damaged."""

import logging
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from sixes.engine.seat import GM
from sixes.games import GAMES
from sixes.refusal import Refusal, StoreFault
from sixes.store import Row, Snapshot, Store, StoredGame
from sixes.store.backup import copy_database
from sixes.store.database import Database
from sixes.store.migrations import migrate
from sixes.store.upgrades import Upgrade
from sixes.story import plain
from sixes.table.entries import AnyEntry, AnyState, Entry, codec_of
from sixes.table.history import DAMAGE, History
from sixes.table.losses import Lost, Repaired
from sixes.table.prompt_numbers import series_of
from sixes.text import counted, listed, quoted

_MOST_LISTED = 10
_log = logging.getLogger(__name__)


class Loss(NamedTuple):
    """What one game lost."""

    game: str
    kept: int
    entries: dict[int, str]
    """Each damaged entry, with what it seems to have said."""
    without_effect: list[int]
    """Sound entries that could not be carried out without them."""
    state_from: int
    """The snapshot that the game's state was taken from, or 0 if a replay gave it."""
    undo_reaches: bool

    def tell(self) -> Iterator[str]:
        kept = counted(self.kept, "sound entry", "sound entries")
        yield f"{self.game} keeps {kept}, and loses {len(self.entries):,}."
        for number, text in list(self.entries.items())[:_MOST_LISTED]:
            yield f"  Entry {number} is lost." + (f" It seems to have read {text}." if text else "")
        if self.without_effect:
            numbers = listed(map(str, self.without_effect), most=_MOST_LISTED)
            yield f"  These stay in the log, but could not be carried out: {numbers}."
        if self.state_from:
            yield f"  The game stands as it did, from a sound snapshot of entry {self.state_from}."
        else:
            yield "  The game stands as the sound entries leave it. Look it over."
        if not self.undo_reaches:
            yield "  Undo starts afresh from here."


class Rescue(NamedTuple):
    games: int
    losses: list[Loss]
    faults: list[str]
    """What else was wrong with the store."""

    @property
    def whole(self) -> bool:
        return not (self.losses or self.faults)

    def tell(self) -> list[str]:
        return [*(line for loss in self.losses for line in loss.tell()), *self.faults]


def rescue(source: Database, target: Database) -> Rescue:
    """The source is only read. The copy is in this release's format, and every game opens."""
    unread = copy_database(source, target)
    migrate(target, back_up=False)
    store = Store(target)
    with store.writing():
        faults = list(_relist_games(store))
        known = [game for game in store.every_game() if game.system in GAMES]
        damaged = {game: list(store.damaged_rows(game.id)) for game in known}
        losses = [_mend(store, game, rows) for game, rows in damaged.items() if rows]
        faults += (fault for game in known for fault in _drop_damaged_files(store, game))
    if unread:
        faults.append(f"Some of the store's {listed(unread)} could not be read at all.")
    elif not source.is_sound():
        faults.append("The file's indexes or layout were damaged. The copy has new ones.")
    if "entries" in unread:
        faults += (f"{game.name} ends at entry {store.last_number(game.id)}." for game in known)
    return Rescue(len(store.games()), losses, faults)


def _relist_games(store: Store) -> Iterator[str]:
    """A game whose own row is lost or damaged is known again by its entries."""
    run, listed_games = store.database.run, {game.id: game for game in store.every_game()}
    for (key,) in run("SELECT DISTINCT game FROM entries ORDER BY game"):
        game = listed_games.get(key, StoredGame(key, f"Game {key}", ""))
        if game.system not in GAMES and (system := _system_of(store, key)):
            run("DELETE FROM games WHERE id = ?", key)
            run("INSERT INTO games VALUES (?, ?, ?, 0)", key, game.name, system)
            yield f"The list of games was damaged. {game.name} is back on it."


def _drop_damaged_files(store: Store, game: StoredGame) -> Iterator[str]:
    lost = [name for name in store.files.names(game.id) if not store.files.get(game.id, name)]
    for name in lost:
        store.files.drop(game.id, name)
    if lost:
        what = counted(len(lost), "picture or text", "pictures or texts")
        yield f"{game.name} loses {what}. Loading its adventure again brings back what that holds."


def _system_of(store: Store, game: int) -> str | None:
    """The one that can read the most of its first entries."""
    first = "SELECT body FROM entries WHERE game = ? ORDER BY number LIMIT 100"
    readable = Counter[str]()
    for (body,) in store.database.run(first, game):
        for key, folder in GAMES.items():
            with suppress(*DAMAGE):
                readable[key] += bool(codec_of(folder.system).read_entry(body))
    return max(readable, key=readable.__getitem__, default=None)


def warn_of_damage(store: Store) -> None:
    """Play reads only the latest entries, so would not notice an earlier one's damage."""
    with suppress(StoreFault):
        for game in store.games():
            for row in islice(store.damaged_rows(game.id), 1):
                _log.warning("%s Run: sixes repair", store.damaged(game.id, row.number).cause)


def _mend(store: Store, game: StoredGame, damaged: list[Row]) -> Loss:
    history, last = (
        History(store, game, GAMES[game.system].system),
        max(store.last_number(game.id), damaged[-1].number),
    )
    snapshots = (_readable(history, one) for one in store.snapshots(game.id) if one.number <= last)
    snapshot = next((state for state in snapshots if state), None)
    store.drop_snapshots(game.id)
    _stand_in(store, game, history, damaged, mattered=False)
    replayed, failed = _replay(store, game, history, None)
    state, without_effect = replayed, failed
    if snapshot and snapshot.number >= damaged[0].number:
        state, without_effect = _replay(store, game, history, snapshot)
    else:
        snapshot = None
    harmless = not failed and (state.game, state.seats) == (replayed.game, replayed.seats)
    if not harmless:
        _stand_in(store, game, history, damaged[:1], mattered=True)
        sound = replace(state, latest=0, latest_serial=state.serial, undo_entry=0, undone=0)
        repaired = Repaired(msgspec.Raw(history.codec.write_state(sound)), audience="gm")
        at = next(history.entries(last - 1, last)).at
        entry: AnyEntry = Entry(last + 1, last + 1, at, GM.name, state.serial, (repaired,))
        store.append(game.id, Row(entry.number, entry.action, history.codec.write_entry(entry)))
    history.latest()
    return Loss(
        game.name,
        last - len(damaged),
        {row.number: _seems_to_say(history, row) for row in damaged},
        without_effect,
        snapshot.number if snapshot else 0,
        harmless,
    )


def _readable(history: History, snapshot: Snapshot) -> AnyState | None:
    """Its game and seats, even if other code took it. zlib checks that it is whole."""
    version, colon, _ = snapshot.version.partition(":")
    with suppress(zlib.error, *DAMAGE):
        stored = msgspec.json.decode(zlib.decompress(snapshot.body))
        stored = Upgrade(int(version) if colon else 1).snapshot(stored)
        kept = ("game", "seats", "number", "serial")
        stored["state"] = {key: value for key, value in stored["state"].items() if key in kept}
        return history.codec.read_state(msgspec.json.encode(stored))
    return None


def _stand_in(
    store: Store, game: StoredGame, history: History, damaged: list[Row], mattered: bool
) -> None:
    for number in sorted(row.number for row in damaged):
        before = next(history.entries(number - 2, number - 1)) if number > 1 else None
        at, serial = (before.at, before.serial) if before else (0, 0)
        lost = Lost(mattered, audience="gm")
        entry: AnyEntry = Entry(number, number, at, GM.name, serial, (lost,))
        store.replace_row(game.id, Row(number, number, history.codec.write_entry(entry)))


def _replay(
    store: Store, game: StoredGame, history: History, snapshot: AnyState | None
) -> tuple[AnyState, list[int]]:
    """Every entry that can be carried out, and the numbers of the others.

    The snapshot knows what the lost entries did, so it overrules the replay at its own entry.
    """
    last = store.last_number(game.id)
    wanted = {key - 1 for pair in store.later_entries(game.id, 0, last) for key in pair}
    state, earlier, failed = history.start, {}, []
    for entry in history.entries(0, last):
        if state.number in wanted:
            earlier[state.number] = state
        try:
            if not entry.rewinds and entry.action not in (entry.number, state.latest):
                raise ValueError("It answers an action that is lost.")
            state = history.after(state, entry, earlier=earlier)
        except (*DAMAGE, Refusal):
            state = replace(state, number=entry.number, serial=entry.serial)
            failed.append(entry.number)
        if snapshot and snapshot.number == entry.number:
            state, failed = _overruled(state, snapshot), []
    return state, failed


def _overruled(state: AnyState, snapshot: AnyState) -> AnyState:
    numbers = sorted([*state.prompt_numbers.values(), *(p.number for p in snapshot.game.prompts)])
    return replace(
        state,
        game=snapshot.game,
        seats=snapshot.seats,
        serial=snapshot.serial,
        prompt_numbers={series_of(number): number for number in numbers},
    )


def _seems_to_say(history: History, row: Row) -> str:
    with suppress(*DAMAGE, RecursionError, Refusal):
        events = history.codec.read_entry(row.body).events
        return quoted(" ".join(plain(line) for event in events for line in event.tell()))
    return ""
