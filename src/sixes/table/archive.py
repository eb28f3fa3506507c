"""A whole game as a file of JSON lines: a heading, its files in pieces, each entry, and a seal."""

import hashlib
from collections.abc import Iterator
from itertools import chain, groupby, islice
from typing import BinaryIO, Literal

import msgspec

from sixes import limits
from sixes.engine.cast import Written
from sixes.engine.seat import GM, SCREEN
from sixes.games import GAMES
from sixes.refusal import PastLimit, Refusal, StoreFault, Unreadable
from sixes.store import Row, Store, StoredGame, scratch_store
from sixes.store.files import name_of
from sixes.store.schema import FORMAT, check_format, too_new
from sixes.store.upgrades import Upgrade
from sixes.story import plain
from sixes.table import facts
from sixes.table.entries import AnyEntry, AnyState, codec_of
from sixes.table.games import new_game
from sixes.table.history import DAMAGE
from sixes.table.table import Table

_SEAL = b'{"sha256"'
_FILE = b'{"file"'
_PIECE = 512 * 1024
_YEAR_3000 = 32_503_680_000


class Heading(msgspec.Struct):
    format: Literal["sixes"]
    version: int
    name: str = ""
    system: str = ""


class Piece(msgspec.Struct):
    file: str
    data: bytes


def export_game(store: Store, game: StoredGame) -> Iterator[bytes]:
    digest = hashlib.sha256()
    yield _sealed(digest, msgspec.json.encode(Heading("sixes", FORMAT, game.name, game.system)))
    # The entries are counted first, so that every file that they name is there to be found.
    rows = store.all_rows(game.id)
    for name in store.files.names(game.id):
        body = store.files.get(game.id, name) or b""
        for start in range(0, len(body), _PIECE):
            yield _sealed(digest, msgspec.json.encode(Piece(name, body[start : start + _PIECE])))
    for row in rows:
        yield _sealed(digest, row.body.encode())
    yield _seal(digest) + b"\n"


def _seal(digest: "hashlib._Hash") -> bytes:
    return msgspec.json.encode({"sha256": digest.hexdigest()})


def _sealed(digest: "hashlib._Hash", line: bytes) -> bytes:
    digest.update(line)
    return line + b"\n"


def continues(store: Store, game: StoredGame, file: BinaryIO) -> bool:
    """Whether the game holds all that this file does, so that replacing it loses nothing."""
    try:
        lines = _lines(file, "The file")
        heading = _read_heading(next(lines, b""), "The file")
        upgrade, rows = Upgrade(heading.version), store.all_rows(game.id)
        read = codec_of(GAMES[game.system].system).read_entry
        files = {name for name in store.files.names(game.id) if store.files.get(game.id, name)}
        for line in lines:
            if line.startswith(_FILE):
                if msgspec.json.decode(line, type=Piece).file not in files:
                    return False
                continue
            if line.startswith(_SEAL):
                return heading.version <= FORMAT and not any(lines)
            earlier, kept = upgrade.entry(line.decode()), next(rows, Row(0, 0, "0")).body
            if earlier != kept and read(earlier) != read(kept):
                return False
    except (*DAMAGE, RecursionError, Unreadable, PastLimit):
        return False
    return False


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
            _try_out(table, source)
        with store.writing():
            game = new_game(store, heading.system, heading.name, renumber=True)
            store.append_all(game.id, scratch.all_rows(table.game.id))
            store.keep_snapshots(game.id, scratch.snapshots(table.game.id))
            bodies = (
                scratch.files.get(table.game.id, n) for n in scratch.files.names(table.game.id)
            )
            store.files.keep(game.id, filter(None, bodies))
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
    upgrade = Upgrade(_read_heading(first, source).version)
    leading = next(runs := groupby(lines, lambda line: line.startswith(_FILE)), (False, lines))
    if leading[0]:
        table.store.files.keep(table.game.id, _files(leading[1], digest, source))
    lines = chain(leading[1], chain.from_iterable(run for _, run in runs))
    for line in lines:
        if line.startswith(_SEAL):
            if not _seals(line, digest) or any(lines):
                break
            table.state = state
            return
        digest.update(line)
        try:
            state = _append(table, state, upgrade.entry(line.decode()))
        except (*DAMAGE, RecursionError, Refusal) as error:
            if isinstance(error, StoreFault):
                raise
            if isinstance(error, msgspec.ValidationError) and _is_whole(lines, digest):
                raise too_new(f"Entry {state.number + 1} of {source}") from None
            cause = f"{error} " if isinstance(error, Refusal) else ""
            raise Unreadable(
                f"{source} is damaged at entry {state.number + 1}. {cause}Export it again."
            ) from None
    raise Unreadable(f"{source} was cut off or altered after it was exported. Export it again.")


def _files(lines: Iterator[bytes], digest: "hashlib._Hash", source: str) -> Iterator[bytes]:
    def piece(line: bytes) -> Piece:
        digest.update(line)
        return msgspec.json.decode(line, type=Piece)

    damaged = Unreadable(f"{source} is damaged in a picture or an adventure. Export it again.")
    try:
        for name, pieces in groupby(map(piece, lines), lambda one: one.file):
            body = b"".join(one.data for one in islice(pieces, limits.PICTURE_BYTES // _PIECE))
            if name_of(body) != name:
                raise damaged
            yield body
    except (msgspec.DecodeError, RecursionError):
        raise damaged from None


def _seals(line: bytes, digest: "hashlib._Hash") -> bool:
    return line.replace(b" ", b"") == _seal(digest)


def _is_whole(rest: Iterator[bytes], digest: "hashlib._Hash") -> bool:
    for line in rest:
        if line.startswith(_SEAL):
            return _seals(line, digest)
        digest.update(line)
    return False


def _append(table: Table, state: AnyState, body: str) -> AnyState:
    entry = table.history.codec.read_entry(body)
    _check(state, entry)
    body = table.history.codec.write_entry(entry)
    return table.history.append(state, entry, Row(entry.number, entry.action, body))


def _check(state: AnyState, entry: AnyEntry) -> None:
    """Only what no play could have written is refused. The rules have judged the rest."""
    named = state.adrift or entry.rewinds or entry.action in (entry.number, state.latest)
    in_order = entry.number == state.number + 1 and 0 < entry.action <= entry.number and named
    if not (in_order and state.serial <= entry.serial < 2**50 and 0 <= entry.at < _YEAR_3000):
        raise ValueError("out of order")
    for event in entry.events:
        if isinstance(event, Written):
            event.character.check()
        list(map(plain, event.tell()))


def _try_out(table: Table, source: str) -> None:
    try:
        for seat in GM, SCREEN:
            view = table.view(seat.id)
            view.draw()
            facts.of_table(view)
    except (*DAMAGE, Refusal):
        raise Unreadable(f"{source} is damaged. Export it again.") from None
