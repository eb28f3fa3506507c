"""V1 to V3: pools of exploding dice, and target numbers."""

from typing import NamedTuple

from sixes.dice import Dice
from sixes.story import Die, Faces, Line, Toned, aside, plain, secret_if, verdict


class Pool(NamedTuple):
    dice: int
    modifier: int = 0

    def __str__(self) -> str:
        return f"{self.dice}d6{self.modifier:+}" if self.modifier else f"{self.dice}d6"

    def plus(self, modifier: int) -> "Pool":
        return Pool(self.dice, self.modifier + modifier)

    def result(self, die: int) -> int:
        """V2: a die with the modifier, never below 0."""
        result = die + self.modifier
        return result if result > 0 else 0

    def needs(self, tn: int) -> int:
        """The lowest die whose result meets the TN."""
        return 1 if meets(self.result(1), tn) else tn - self.modifier

    def roll(self, dice: Dice, tn: int | None = None, what: str = "") -> "Roll":
        by_hand = dice.by_hand
        rolled = dice.exploding(self.dice, what)
        result = self.result(max(rolled))
        success = None if tn is None else meets(result, tn)
        return Roll(self, rolled, result, tn, success, by_hand)


def meets(result: int, tn: int) -> bool:
    """V3: meeting the TN is enough, which gives a tie to whoever rolls against it."""
    return result >= tn


class Roll(NamedTuple):
    """A VitalRPG roll. Each of `dice` is a die's total, explosions included."""

    pool: Pool
    dice: tuple[int, ...]
    result: int
    tn: int | None
    success: bool | None
    by_hand: bool

    def __str__(self) -> str:
        return plain(self.tell())

    def tell(self) -> Line:
        return (f"{self.pool}: ", *self.tell_dice(), *self.tell_tn(), *self.tell_verdict())

    def tell_dice(self) -> Line:
        kept = self.dice.index(max(self.dice))
        faces = Faces(tuple(Die(die, int(at == kept)) for at, die in enumerate(self.dice)))
        modifier = f" {self.pool.modifier:+}" if self.pool.modifier else ""
        by_hand = aside("real dice" if self.by_hand else "")
        return (faces, *by_hand, f"{modifier} → ", Toned(str(self.result), "strong"))

    def tell_tn(self, hidden: bool = False) -> Line:
        return () if self.tn is None else secret_if(hidden, f" against TN {self.tn}")

    def tell_verdict(self, good: str = "success", bad: str = "failure") -> Line:
        return () if self.success is None else (": ", verdict(self.success, good, bad))

    def facts(self) -> dict[str, object]:
        return self._asdict() | {"pool": str(self.pool)}
