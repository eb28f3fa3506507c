"""Everyone's faces, for the evening when someone says that the dice are rigged."""

from collections import Counter
from typing import NamedTuple

from sixes.dice import faces_of
from sixes.engine.game import NOBODY, Event
from sixes.engine.seat import GM, Seat, SeatEvent, holder
from sixes.story import Who
from sixes.table.table import Table

# Fair dice pass this value of chi-squared, on five degrees of freedom, once in a hundred times.
_SURPRISING = 15.086
_ENOUGH = 30


class Faces(NamedTuple):
    player: str
    counts: list[int]

    @property
    def verdict(self) -> str:
        expected = sum(self.counts) / 6
        if sum(self.counts) < _ENOUGH:
            return "Too few dice to judge."
        if sum((count - expected) ** 2 / expected for count in self.counts) < _SURPRISING:
            return "Nothing unusual for fair dice."
        return "Fair dice stray this far about one time in a hundred, or less."


class _Rolls(NamedTuple):
    """Rolls that one player made for one character, and that the same seats saw."""

    player: str
    who: Who | None
    secrecy: Event


class _Read(NamedTuple):
    until: int
    seats: dict[int, Seat]
    counts: dict[_Rolls, Counter[int]]


class DiceRecord:
    """It reads only what is new since it was last asked. Undone rolls count: they were rolled."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._read = _Read(0, {GM.id: GM}, {})

    def seen_by(self, seat: int) -> list[Faces]:
        sight = self._table.sight(seat)
        players: dict[str, Counter[int]] = {}
        for rolls, faces in self._caught_up().counts.items():
            if sight.sees_dice(rolls.secrecy, rolls.who):
                players.setdefault(rolls.player, Counter()).update(faces)
        return [
            Faces(name, [faces[face] for face in range(1, 7)]) for name, faces in players.items()
        ]

    def _caught_up(self) -> _Read:
        last, (until, seats, before) = self._table.refresh().number, self._read
        counts = {rolls: faces.copy() for rolls, faces in before.items()}
        for entry in self._table.history.entries(until, last):
            for event in entry.events:
                if isinstance(event, SeatEvent):
                    seats = event.reseat(seats)
                elif thrown := event.thrown():
                    player = holder(seats, thrown.who.id if thrown.who else NOBODY).name
                    secrecy = Event(audience=event.audience, heard_by=event.heard_by)
                    faces = counts.setdefault(_Rolls(player, thrown.who, secrecy), Counter())
                    faces.update(face for die in thrown.dice for face in faces_of(die))
        read = self._read = _Read(last, seats, counts)
        return read
