"""A place at the table: the GM's, a player's, or the shared screen's."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from sixes.engine.game import Event
from sixes.engine.record import Record
from sixes.story import Line

Rolls: TypeAlias = Literal["ask", "auto", "real"]


class Seat(Record, frozen=True):
    id: int
    name: str
    characters: tuple[int, ...] = ()
    rolls: Rolls = "ask"

    @property
    def is_gm(self) -> bool:
        return self.id == GM.id

    def holds(self, character: int) -> bool:
        return self.is_gm or character in self.characters


GM = Seat(0, "GM", rolls="auto")
SCREEN = Seat(-1, "Shared screen")


def holder(seats: Mapping[int, Seat], character: int) -> Seat:
    """Whoever answers for this character."""
    return next((seat for seat in seats.values() if character in seat.characters), seats[GM.id])


class SeatEvent(Event, frozen=True, kw_only=True):
    """Seats stand outside the rules, so undo leaves them alone."""

    undoable = False
    bookkeeping = True

    def reseat(self, seats: dict[int, Seat]) -> dict[int, Seat]:
        raise NotImplementedError


class Seated(SeatEvent, frozen=True, tag="seated"):
    seat: Seat
    new: bool = False

    def reseat(self, seats: dict[int, Seat]) -> dict[int, Seat]:
        return seats | {self.seat.id: self.seat}

    def tell(self) -> list[Line]:
        return [(f"{self.seat.name} joins the table.",)] if self.new else []


class Unseated(SeatEvent, frozen=True, tag="unseated"):
    seat: Seat
    quietly: bool = False

    def reseat(self, seats: dict[int, Seat]) -> dict[int, Seat]:
        return {key: seat for key, seat in seats.items() if key != self.seat.id}

    def tell(self) -> list[Line]:
        return [] if self.quietly else [(f"{self.seat.name} leaves the table.",)]
