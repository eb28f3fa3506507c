"""Dice Rolls and Target Numbers: exploding dice, of which the highest counts."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple, TypeAlias

from sixes import limits
from sixes.dice import Dice
from sixes.fields import About
from sixes.games.notation import Notation, not_of, tidied
from sixes.story import Die, Faces, Line, Toned, plain, real_dice, secret_if, verdict


class Pool(NamedTuple):
    dice: int
    modifier: int = 0

    def __str__(self) -> str:
        return f"{self.dice}d6{self.modifier:+}" if self.modifier else f"{self.dice}d6"

    def plus(self, modifier: int) -> "Pool":
        return Pool(self.dice, self.modifier + modifier)

    def result(self, die: int) -> int:
        """A die with the modifier, never below 0."""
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
    """Meeting the TN is enough, which gives a tie to whoever rolls against it."""
    return result >= tn


def damage_tn(vp: int) -> int:
    """A die must beat the VPs held before the roll."""
    return vp + 1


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
        by_hand = real_dice(self.by_hand)
        return (faces, *by_hand, f"{modifier} → ", Toned(str(self.result), "strong"))

    def tell_tn(self, hidden: bool = False) -> Line:
        return () if self.tn is None else secret_if(hidden, f" against TN {self.tn}")

    def tell_verdict(self, good: str = "success", bad: str = "failure") -> Line:
        return () if self.success is None else (": ", verdict(self.success, good, bad))

    def facts(self) -> dict[str, object]:
        return self._asdict() | {"pool": str(self.pool)}


def _parse(text: str) -> Pool | None:
    if not (found := re.fullmatch("([0-9]*)d6((?:[+-][0-9]+)*)", text)):
        return None
    modifier = sum(map(int, re.findall(r"[+-][0-9]+", found[2])))
    limits.within(modifier, -limits.NUMBER, limits.NUMBER, "A modifier")
    return Pool(limits.dice_in_pool(int(found[1] or 1)), modifier)


def _mistake(text: str) -> str:
    summed = text.count("d6") > 1
    return "VitalRPG never adds dice together: it keeps the highest of one pool." if summed else ""


@lru_cache(maxsize=256)
def read_vital(text: str) -> Pool:
    if pool := _parse(tidied(text)):
        return pool
    raise not_of("vital", text)


TN: TypeAlias = Annotated[int | None, About("The target number.")]


def _roll(pool: Pool, dice: Dice, *, tn: TN = None) -> Roll:
    if tn is not None:
        limits.within(tn, 0, limits.NUMBER, "A TN")
    return pool.roll(dice, tn)


NOTATION = Notation("3d6-2", "{}d6", _parse, _mistake, _roll, frozenset({"tn"}), "a TN")
