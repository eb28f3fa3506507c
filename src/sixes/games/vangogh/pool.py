"""Successes, difficulty, Advantage, Wagers and the Die Cap."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple, TypeAlias

from sixes import limits
from sixes.dice import Dice
from sixes.fields import About
from sixes.games.notation import Notation, not_of, tidied
from sixes.refusal import Illegal, Unreadable
from sixes.story import Die, Faces, Line, Toned, aside, plain, secret_if, verdict
from sixes.text import counted, quoted

DIE_CAP = 6
SUCCESSES_OF_FACE = {1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2}
_DOUBLED = {1: 0, 2: 0, 3: 2, 4: 2, 5: 2, 6: 2}


class Stakes(NamedTuple):
    """What a roll is made against."""

    difficulty: int | None = None
    wager: int = 0
    free_wagers: int = 0

    def succeeds(self, successes: int) -> bool | None:
        return None if self.difficulty is None else successes >= self.difficulty + self.wager

    def advantage(self, successes: int) -> int:
        """Free Wagers carry no risk, so they are always put to their best use."""
        if self.difficulty is None or not self.succeeds(successes):
            return 0
        return min(successes - self.difficulty, self.wager + self.free_wagers + 1)


UNOPPOSED = Stakes()


def carries_on(success: bool | None, assist: bool) -> bool:
    """Whether the resolving roll is made. A setup is required, unless it only assists."""
    return bool(success) or assist


class Pool(NamedTuple):
    dice: int
    cap: int | None = DIE_CAP
    doubled: bool = False
    """Whether a Drama Point makes each of 3 to 6 count two."""

    def __str__(self) -> str:
        return f"{self.dice}D"

    @property
    def rolled(self) -> int:
        return self.dice if self.cap is None else min(self.dice, self.cap)

    def plus(self, dice: int) -> "Pool":
        return Pool(self.dice + dice, self.cap, self.doubled)

    @property
    def successes_of_face(self) -> dict[int, int]:
        return _DOUBLED if self.doubled else SUCCESSES_OF_FACE

    def raise_stakes(self, stakes: Stakes) -> Stakes:
        """Each die over the cap becomes a Free Wager."""
        if stakes.wager and stakes.difficulty is None:
            raise Illegal("A Wager raises a difficulty, and this roll has none. Give it one.")
        if self.dice == self.rolled:
            return stakes
        return stakes._replace(free_wagers=stakes.free_wagers + self.dice - self.rolled)

    def roll(self, dice: Dice, stakes: Stakes = UNOPPOSED, what: str = "") -> "Roll":
        stakes = self.raise_stakes(stakes)
        count = limits.dice_in_pool(self.rolled)
        if count < self.dice:
            what = f"{what or self}, under a Die Cap of {count},"
        by_hand = dice.by_hand
        faces = dice.plain(count, what)
        successes = sum(map(self.successes_of_face.__getitem__, faces))
        success, advantage = stakes.succeeds(successes), stakes.advantage(successes)
        return Roll(self, faces, successes, stakes, success, advantage, by_hand)


class Roll(NamedTuple):
    """A Van Gogh roll. The Free Wagers of its `stakes` include the dice over the cap."""

    pool: Pool
    dice: tuple[int, ...]
    successes: int
    stakes: Stakes
    success: bool | None
    advantage: int
    by_hand: bool

    def __str__(self) -> str:
        return plain(self.tell())

    @property
    def free_wagers_used(self) -> int:
        return max(0, self.advantage - self.stakes.wager - 1)

    def stakes_as_set(self) -> Stakes:
        """Without the Free Wagers that the dice over the cap became."""
        over = self.pool.dice - self.pool.rolled
        return self.stakes._replace(free_wagers=self.stakes.free_wagers - over)

    def tell(self) -> Line:
        return (f"{self.pool}: ", *self.tell_dice(), *self.tell_stakes(), *self.tell_verdict())

    def tell_dice(self) -> Line:
        faces = Faces(tuple(Die(face, self.pool.successes_of_face[face]) for face in self.dice))
        over = self.pool.dice - len(self.dice)
        notes = ["real dice" if self.by_hand else "", f"{over} over the Die Cap" if over else ""]
        notes.append("doubled by a Drama Point" if self.pool.doubled else "")
        successes = Toned(counted(self.successes, "success", "successes"), "strong")
        return (faces, *aside(*notes), " → ", successes)

    def tell_stakes(self, hidden: bool = False) -> Line:
        difficulty, wager, _ = self.stakes
        if difficulty is None:
            return ()
        against = secret_if(hidden, f" against difficulty {difficulty}")
        raised = secret_if(hidden, f", so {difficulty + wager}")
        return (*against, f" with a Wager of {wager}", *raised) if wager else against

    def tell_verdict(self) -> Line:
        return () if self.success is None else (": ", verdict(self.success), *self.tell_advantage())

    def tell_advantage(self) -> Line:
        if not self.advantage:
            return ()
        used = self.free_wagers_used
        free = aside(f"{counted(used, 'Free Wager')} used" if used else "")
        return (", ", Toned(f"{self.advantage} Advantage", "good"), *free)

    def facts(self) -> dict[str, object]:
        facts = self._asdict() | self.stakes._asdict()
        del facts["stakes"]
        return facts | {"pool": str(self.pool), "free_wagers_used": self.free_wagers_used}


def _parse(text: str) -> Pool | None:
    if not re.fullmatch("[0-9]+d(?:[+-][0-9]+d)*", text):
        return None
    return Pool(limits.dice_in_pool(sum(map(int, text.split("d")[:-1]))))


def _mistake(text: str) -> str:
    adds_a_number = re.fullmatch(r"[0-9]+d[+-][0-9]+", text)
    return "Van Gogh adds dice, not numbers, as in 3D+2D." if adds_a_number else ""


@lru_cache(maxsize=256)
def read_vangogh(text: str, cap: int | None = DIE_CAP) -> Pool:
    if pool := _parse(tidied(text)):
        return Pool(pool.dice, cap)
    raise not_of("vangogh", text)


def read_cap(typed: str | int | None) -> int | None:
    text = str(typed).strip().lower()
    if text == "none":
        return None
    if not (text.isdecimal() and len(text) < 10):
        raise Unreadable(f"{quoted(text)} is not a Die Cap. Give a number of dice, or none.")
    return limits.within(int(text), 1, limits.DICE, "The Die Cap")


Difficulty: TypeAlias = Annotated[int | None, About("The successes needed.")]
Wager: TypeAlias = Annotated[int, About("Raise the difficulty by this, for more Advantage.")]
Cap: TypeAlias = Annotated[str | int, About("The Die Cap: a number of dice, or none.")]
PlacedAfter: TypeAlias = Annotated[int, About("Wagers placed after the roll.")]


def _roll(
    pool: Pool,
    dice: Dice,
    *,
    difficulty: Difficulty = None,
    wager: Wager = 0,
    free_wagers: PlacedAfter = 0,
    cap: Cap = DIE_CAP,
) -> Roll:
    limits.within(difficulty or 0, 0, limits.NUMBER, "A difficulty")
    limits.within(wager, 0, limits.NUMBER, "A Wager")
    limits.within(free_wagers, 0, limits.NUMBER, "Free Wagers")
    capped = pool if cap == DIE_CAP else Pool(pool.dice, read_cap(cap))
    return capped.roll(dice, Stakes(difficulty, wager, free_wagers))


_OPTIONS = frozenset({"difficulty", "wager", "free_wagers", "cap"})
NOTATION = Notation("5D", "{}D", _parse, _mistake, _roll, _OPTIONS, "a difficulty")
