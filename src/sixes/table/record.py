"""How entries and snapshots are written down."""

import os
import zlib
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

import sixes
from sixes.engine.game import Event, Game, Record
from sixes.engine.seat import GM, Seat
from sixes.engine.system import System
from sixes.table.undo import Redone, Undone

E = TypeVar("E", bound=Event)
G = TypeVar("G", bound=Game[Any])


class Entry(Record, Generic[E], frozen=True):
    """What one command led to. An answer, an undo or a redo names an earlier `action`."""

    number: int
    action: int
    at: int
    """Seconds since 1970."""
    by: str
    serial: int
    """The last id given out. Ids are never reused, so a late tap cannot hit something new."""
    events: tuple[E, ...]

    @property
    def rewinds(self) -> bool:
        return bool(self.events) and isinstance(self.events[0], Undone | Redone)


class State(Record, Generic[G], frozen=True):
    """A table after an entry. Undo's trail runs through earlier states, so this stays small."""

    game: G
    seats: dict[int, Seat] = msgspec.field(default_factory=lambda: {GM.id: GM})
    number: int = 0
    serial: int = 0
    latest: int = 0
    """The action that undo would take back."""
    latest_serial: int = 0
    """Prompts with a higher id were opened by that action."""
    undo_entry: int = 0
    undone: int = 0
    """The action that redo would put back, which `undo_entry` took back."""
    evenings: tuple[int, int] = (0, 0)
    """The entries that ended the last two evenings."""

    @property
    def resting(self) -> bool:
        return self.latest == self.evenings[1] != 0


class _Snapshot(Record, Generic[G, E], frozen=True):
    """Prompts stand apart, since only the whole system knows all their types."""

    state: State[G]
    prompts: tuple[E, ...]


class Codec:
    def __init__(self, system: System) -> None:
        self._events = reduce(or_, [*system.events, Undone, Redone])
        self._game = type(system.new_game())
        self._entries = msgspec.json.Decoder(Entry[self._events])  # type: ignore[name-defined]

    @staticmethod
    def write_entry(entry: Entry[Any]) -> str:
        return msgspec.json.encode(entry).decode()

    def read_entry(self, body: str | bytes) -> Entry[Event]:
        return self._entries.decode(body)

    @staticmethod
    def write_snapshot(state: State[Any]) -> bytes:
        bare = replace(state, game=replace(state.game, prompts=()))
        return zlib.compress(msgspec.json.encode(_Snapshot(bare, state.game.prompts)), 1)

    def read_snapshot(self, body: bytes) -> State[Any]:
        kind = _Snapshot[self._game, self._events]  # type: ignore[name-defined]
        snapshot = msgspec.json.decode(zlib.decompress(body), type=kind)
        return replace(snapshot.state, game=replace(snapshot.state.game, prompts=snapshot.prompts))


codec_of = cache(Codec)


@cache
def code_version() -> str:
    """A mark of the code that shapes a state, so that its snapshots die with it."""
    mark = zlib.crc32(sixes.__version__.encode())
    for package in "pools", "engine", "vital", "vangogh", "table":
        folder = os.path.join(sixes.__path__[0], package)
        for name in sorted(os.listdir(folder)):
            if name.endswith(".py"):
                with open(os.path.join(folder, name), "rb") as source:
                    mark = zlib.crc32(source.read(), mark)
    return f"{mark:08x}"
