"""G2 to G6: successes, difficulty, Advantage, Wagers and the Die Cap."""

from typing import NamedTuple

from sixes import limits
from sixes.dice import Dice
from sixes.refusal import Illegal
from sixes.story import Die, Faces, Line, Toned, aside, plain, secret_if, verdict
from sixes.text import counted

DIE_CAP = 6
SUCCESSES_OF_FACE = {1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2}


class Stakes(NamedTuple):
    """What a roll is made against."""

    difficulty: int | None = None
    wager: int = 0
    free_wagers: int = 0

    def succeeds(self, successes: int) -> bool | None:
        return None if self.difficulty is None else successes >= self.difficulty + self.wager

    def advantage(self, successes: int) -> int:
        """G3 to G5. Free Wagers carry no risk, so they are always put to their best use."""
        if self.difficulty is None or not self.succeeds(successes):
            return 0
        return min(successes - self.difficulty, self.wager + self.free_wagers + 1)


UNOPPOSED = Stakes()


def carries_on(success: bool | None, assist: bool) -> bool:
    """G8: whether the resolving roll is made. A setup is required, unless it only assists."""
    return bool(success) or assist


class Pool(NamedTuple):
    dice: int
    cap: int | None = DIE_CAP

    def __str__(self) -> str:
        return f"{self.dice}D"

    @property
    def rolled(self) -> int:
        return self.dice if self.cap is None else min(self.dice, self.cap)

    def plus(self, dice: int) -> "Pool":
        return Pool(self.dice + dice, self.cap)

    def raise_stakes(self, stakes: Stakes) -> Stakes:
        """G6: each die over the cap becomes a Free Wager."""
        if stakes.wager and stakes.difficulty is None:
            raise Illegal("A Wager raises a difficulty, and this roll has none. Give it one.")
        if self.dice == self.rolled:
            return stakes
        return stakes._replace(free_wagers=stakes.free_wagers + self.dice - self.rolled)

    def roll(self, dice: Dice, stakes: Stakes = UNOPPOSED, what: str = "") -> "Roll":
        stakes = self.raise_stakes(stakes)
        count = limits.within(self.rolled, 1, limits.DICE, "The dice in a pool")
        if count < self.dice:
            what = f"{what or self}, under a Die Cap of {count},"
        by_hand = dice.by_hand
        faces = dice.plain(count, what)
        successes = sum(map(SUCCESSES_OF_FACE.__getitem__, faces))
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

    def tell(self) -> Line:
        return (f"{self.pool}: ", *self.tell_dice(), *self.tell_stakes(), *self.tell_verdict())

    def tell_dice(self) -> Line:
        faces = Faces(tuple(Die(face, SUCCESSES_OF_FACE[face]) for face in self.dice))
        over = self.pool.dice - len(self.dice)
        notes = ["real dice"] * self.by_hand + [f"{over} over the Die Cap"] * (over > 0)
        successes = Toned(counted(self.successes, "success", "successes"), "strong")
        return (faces, *aside(", ".join(notes)), " → ", successes)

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
