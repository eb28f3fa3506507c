"""Everyone's faces, for the evening when someone says that the dice are rigged."""

from collections import Counter
from typing import NamedTuple

from sixes.dice import faces_of
from sixes.engine.game import Event
from sixes.engine.seat import holder
from sixes.story import Who
from sixes.table.sight import Sight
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


class DiceRecord:
    """It reads only what is new since it was last asked. Undone rolls count: they were rolled."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._read: tuple[int, dict[tuple[Event, Who], Counter[int]]] = 0, {}

    def seen_by(self, seat: int) -> list[Faces]:
        state, (done, before) = self._table.refresh(), self._read
        counts = {key: faces.copy() for key, faces in before.items()}
        for entry in self._table.history.entries(done, state.number):
            for event in entry.events:
                if thrown := event.thrown():
                    faces = counts.setdefault(
                        (Event(audience=event.audience), thrown[0]), Counter()
                    )
                    faces.update(face for die in thrown[1] for face in faces_of(die))
        self._read = state.number, counts
        sight: Sight = self._table.sight(seat)
        players: dict[str, Counter[int]] = {}
        for (event, who), faces in counts.items():
            if sight.sees_dice(event, who):
                players.setdefault(holder(state.seats, who.id).name, Counter()).update(faces)
        return [
            Faces(name, [faces[face] for face in range(1, 7)]) for name, faces in players.items()
        ]
