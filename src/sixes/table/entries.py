"""How entries and snapshots are written down."""

import os
import zlib
from collections.abc import Iterable
from functools import cache, cached_property, reduce
from operator import or_
from typing import Generic, TypeAlias, TypeVar

import msgspec
from msgspec.structs import replace

import sixes
from sixes.engine.game import AnyGame, Event, Prompt
from sixes.engine.record import Record
from sixes.engine.seat import GM, Seat
from sixes.engine.system import AnySystem
from sixes.store.schema import FORMAT
from sixes.table.losses import Lost, Repaired
from sixes.table.undo import Redone, Undone

E = TypeVar("E", bound=Event)
G = TypeVar("G", bound=AnyGame)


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
    public_number: int = 0
    """What players know it by. Only the entries that everyone hears are counted."""
    answers: tuple[int, ...] = ()
    """The prompts that it answered too late to join their action."""

    @property
    def rewinds(self) -> bool:
        return bool(self.events) and isinstance(self.events[0], Undone | Redone)


class State(Record, Generic[G], frozen=True):
    """A table after an entry. Undo's trail runs through earlier states, so this stays small."""

    # What undo takes back
    game: G
    latest: int = 0
    """The action that undo would take back."""
    latest_serial: int = 0
    """Prompts with a higher id were opened by that action."""
    undo_entry: int = 0
    undone: int = 0
    """The action that redo would put back, which `undo_entry` took back."""
    evenings: tuple[int, ...] = ()
    """The entry that ended each."""
    journal: tuple[int, ...] = ()
    """Each entry that showed the players a scene, a passage or a handout."""
    played: int = 0
    """The last entry that was play, which everyone saw."""

    # What it leaves alone
    seats: dict[int, Seat] = msgspec.field(default_factory=lambda: {GM.id: GM})
    number: int = 0
    checksum: int = 0
    """That entry's, which tells whether the store is still the one that was read."""
    serial: int = 0
    public_number: int = 0
    prompt_numbers: dict[int, int] = {}
    """The last that was given out in each series."""
    narrated: int = 0
    """The last entry that was the GM's narration."""
    removed_a_player: bool = False
    adrift: bool = False
    """Whether entries are only read, from one that was lost until the repair that follows."""

    @property
    def resting(self) -> bool:
        """Whether an evening has ended, and the next has not begun."""
        return bool(self.evenings) and self.evenings[-1] > self.played


AnyEntry: TypeAlias = Entry[Event]
AnyState: TypeAlias = State[AnyGame]


class _Snapshot(Record, Generic[G], frozen=True):
    """Prompts stand apart, since only the whole system knows all their types."""

    state: State[G]
    prompts: tuple[msgspec.Raw, ...]


class Codec:
    """It prepares for a kind of event when it first meets one, since a short command meets few."""

    def __init__(self, system: AnySystem) -> None:
        kinds: tuple[type[Event], ...] = (*system.events, Undone, Redone, Lost, Repaired)
        self._kinds = {f'"{kind.__struct_config__.tag}"': kind for kind in kinds}
        self._game = system.new_game
        self._met = frozenset[type[Event]]({Undone, Redone})
        self._entries = _decoder_of(self._met)

    def stored_types(self) -> tuple[object, ...]:
        """An entry, and the state that a repair writes into one."""
        entry = _decoder_of(self._kinds.values()).type
        return entry, State[self._game]  # type: ignore[name-defined]

    @staticmethod
    def write_entry(entry: AnyEntry) -> str:
        return msgspec.json.encode(entry).decode()

    def read_entry(self, body: str) -> AnyEntry:
        try:
            return self._entries.decode(body)
        except msgspec.ValidationError:
            met = self._met.union(kind for tag, kind in self._kinds.items() if tag in body)
            decoder = _decoder_of(met)
            self._met, self._entries = met, decoder
            return decoder.decode(body)

    @staticmethod
    def write_state(state: AnyState) -> bytes:
        bare = replace(state, game=replace(state.game, prompts=()))
        prompts = (msgspec.Raw(msgspec.json.encode(prompt)) for prompt in state.game.prompts)
        return msgspec.json.encode(_Snapshot(bare, tuple(prompts)))

    def read_state(self, body: bytes | msgspec.Raw) -> AnyState:
        snapshot = msgspec.json.decode(body, type=_Snapshot[self._game])  # type: ignore[name-defined]
        prompts = tuple(self._prompts.decode(prompt) for prompt in snapshot.prompts)
        return replace(snapshot.state, game=replace(snapshot.state.game, prompts=prompts))

    @cached_property
    def _prompts(self) -> msgspec.json.Decoder[Prompt]:
        kinds = (kind for kind in self._kinds.values() if issubclass(kind, Prompt))
        return msgspec.json.Decoder(reduce(or_, kinds))


def _decoder_of(kinds: Iterable[type[Event]]) -> msgspec.json.Decoder[AnyEntry]:
    events = reduce(or_, kinds)
    return msgspec.json.Decoder(Entry[events])  # type: ignore[valid-type]


codec_of = cache(Codec)


@cache
def code_version(system: str) -> str:
    """A mark of the code that shapes a game's state, so that its snapshots die with it."""
    return mark_of_code("engine", "table", f"games/{system}", f"games/{system}/rules")


def mark_of_code(*packages: str) -> str:
    mark = zlib.crc32(sixes.__version__.encode())
    for package in packages:
        folder = os.path.join(sixes.__path__[0], package)
        for name in sorted(os.listdir(folder)):
            if name.endswith(".py"):
                with open(f"{folder}/{name}", "rb", buffering=0) as source:
                    mark = zlib.crc32(source.read(), mark)
    return f"{FORMAT}:{mark:08x}"
