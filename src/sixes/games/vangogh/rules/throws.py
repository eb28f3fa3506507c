"""A roll as the log keeps it, and the roll that it leads to."""

from typing import TypeAlias

from sixes.engine.effects import Source
from sixes.engine.game import NOBODY
from sixes.engine.record import Record
from sixes.games.vangogh.pool import Roll
from sixes.story import Line, Who, aside


class Throw(Record, frozen=True):
    """A roll, with who made it and where its pool came from."""

    who: Who
    trait: str
    roll: Roll
    sources: tuple[Source, ...] = ()
    hidden: bool = False
    """Whether the difficulty is secret."""

    def tell(self) -> Line:
        """Everything but the stakes and the verdict."""
        sources = ", ".join(f"{source} {dice:+}D" for source, dice in self.sources)
        trait = "" if self.trait[0].isdigit() else f" {self.trait}"
        pool = (f"{trait} {self.roll.pool}", *aside(sources), ": ", *self.roll.tell_dice())
        return (self.who, " rolls", *self.who.veil(*pool))


Rung: TypeAlias = tuple[int, str]
Ladder: TypeAlias = tuple[Rung, ...]


class Sequel(Record, frozen=True):
    """The resolving roll that a setup leads to. With a target, it is for damage."""

    who: int
    trait: str
    difficulty: int
    hidden: bool = False
    wager: int = 0
    sources: tuple[Source, ...] = ()
    target: int = NOBODY
    assist: bool = False
