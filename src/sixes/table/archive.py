"""A whole game as a file of JSON lines: a heading, each entry, and a seal."""

import hashlib
from collections.abc import Iterator
from typing import Any, BinaryIO, Literal

import msgspec

from sixes import limits
from sixes.engine.cast import Written
from sixes.engine.game import Event
from sixes.engine.seat import GM, SCREEN, Unseated
from sixes.refusal import PastLimit, Refusal, StoreFault, Unreadable
from sixes.store import Row, Store, StoredGame, scratch_store
from sixes.store.database import FORMAT, check_format
from sixes.story import plain
from sixes.table.games import new_game
from sixes.table.history import DAMAGE
from sixes.table.record import Entry, State
from sixes.table.table import Table
from sixes.table.undo import Undone

_SEAL = b'{"sha256"'
_YEAR_3000 = 32_503_680_000


class Heading(msgspec.Struct):
    format: Literal["sixes"]
    version: int
    name: str = ""
    system: str = ""


def export_game(store: Store, game: StoredGame) -> Iterator[bytes]:
    digest = hashlib.sha256()
    yield _sealed(digest, msgspec.json.encode(Heading("sixes", FORMAT, game.name, game.system)))
    for row in store.all_rows(game.id):
        yield _sealed(digest, row.body.encode())
    yield msgspec.json.encode({"sha256": digest.hexdigest()}) + b"\n"


def _sealed(digest: Any, line: bytes) -> bytes:
    digest.update(line)
    return line + b"\n"


def continues(store: Store, game: StoredGame, file: BinaryIO) -> bool:
    """Whether the game holds all that this file does, so that replacing it loses nothing."""
    for line in export_game(store, game):
        earlier = file.readline(len(line) + len(_SEAL) + 80)
        if earlier != line:
            return earlier.startswith(_SEAL) and not file.read(1)
    return not file.read(1)


def _read_heading(line: bytes, source: str) -> Heading:
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"), type=Heading)
    except (ValueError, RecursionError):
        raise Unreadable(f"{source} is not a game exported by Sixes.") from None


def import_game(store: Store, file: BinaryIO, source: str) -> StoredGame:
    """Replay the file aside, so that the store is locked only for the copy of a sound game."""
    lines = _lines(file, source)
    first = next(lines, b"")
    heading = _read_heading(first, source)
    check_format(heading.version, source)
    with scratch_store(in_memory=False) as scratch:
        with scratch.writing():
            table = Table(scratch, new_game(scratch, heading.system, heading.name))
            _replay(table, first, lines, source)
        with store.writing():
            game = new_game(store, heading.system, heading.name, renumber=True)
            store.append_all(game.id, scratch.all_rows(table.game.id))
            store.keep_snapshots(game.id, scratch.snapshots(table.game.id))
    return game


def _lines(file: BinaryIO, source: str) -> Iterator[bytes]:
    size = 0
    while line := file.readline(limits.ENTRY_BYTES + 8):
        size += len(line)
        if size > limits.IMPORT_BYTES or len(line.rstrip(b"\r\n")) > limits.ENTRY_BYTES:
            raise PastLimit(f"{source} is past the limits of an import: 2 GB, and 1 MB a line.")
        if line := line.removeprefix(b"\xef\xbb\xbf").strip():
            yield line


def _replay(table: Table, first: bytes, lines: Iterator[bytes], source: str) -> None:
    digest, state = hashlib.sha256(first), table.state
    try:
        for line in lines:
            if line.startswith(_SEAL):
                if msgspec.json.decode(line)["sha256"] != digest.hexdigest() or any(lines):
                    break
                _release_characters(table, state)
                return
            digest.update(line)
            entry = table.history.codec.read_entry(line)
            _check(table, state, entry)
            state = _append(table, state, entry)
    except (*DAMAGE, RecursionError, Refusal) as error:
        if isinstance(error, StoreFault):
            raise
        cause = f"{error} " if isinstance(error, Refusal) else ""
        raise Unreadable(
            f"{source} is damaged at entry {state.number + 1}. {cause}Export it again."
        ) from None
    raise Unreadable(f"{source} was cut off or altered after it was exported. Export it again.")


def _append(table: Table, state: State[Any], entry: Entry[Event]) -> State[Any]:
    state = table.history.after(state, entry)
    body = table.history.codec.write_entry(entry)
    table.store.append(table.game.id, Row(entry.number, entry.action, body))
    table.history.keep(state, entry)
    return state


def _check(table: Table, state: State[Any], entry: Entry[Event]) -> None:
    actions = {entry.number, state.latest}
    if entry.rewinds:
        actions = {state.latest if isinstance(entry.events[0], Undone) else state.undone}
    in_order = entry.number == state.number + 1 and entry.action in actions - {0}
    if not (in_order and state.serial <= entry.serial < 2**50 and 0 <= entry.at < _YEAR_3000):
        raise ValueError("out of order")
    for event in entry.events:
        if isinstance(event, Written):
            # A character that saves to a sheet which reads back is within every limit.
            table.system.read_sheet(table.system.write_sheet(event.character))
        list(map(plain, event.tell()))


def _release_characters(table: Table, state: State[Any]) -> None:
    """The players' secrets stayed behind, so nobody holds a seat. Then try the game out."""
    players = [seat for seat in state.seats.values() if not seat.is_gm]
    if players:
        events: list[Event] = [Unseated(seat, quietly=True) for seat in players]
        number = state.number + 1
        state = _append(
            table, state, Entry(number, number, 0, GM.name, state.serial, tuple(events))
        )
    table.state = state
    for seat in GM, SCREEN:
        table.view(seat.id).draw()
