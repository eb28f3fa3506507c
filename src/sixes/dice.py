"""Sources of faces: the operating system, a seed, or dice rolled by hand.

An exploded die is kept as its total, which fixes its faces: 9 is 6+3, and 12 is 6+6.
"""

import os
import re
from collections import deque
from collections.abc import Callable
from typing import Protocol

from sixes import limits
from sixes.refusal import DiceWanted, Unreadable
from sixes.text import counted, quoted

_FACE_OF_BYTE = bytes(byte % 6 + 1 for byte in range(256))
# 252 is the last multiple of six, so keeping these would favour the low faces.
_UNFAIR_BYTES = bytes(range(252, 256))


def faces_of(total: int) -> tuple[int, ...]:
    sixes, last = divmod(limits.within(total, 1, 10 * limits.NUMBER, "A die"), 6)
    return (6,) * sixes + ((last,) if last else ())


class Dice:
    """Fair dice. They keep no buffer, so threads and forks can share them."""

    by_hand = False
    """Whether the next roll was typed in."""

    def __init__(self, random_bytes: Callable[[int], bytes] = os.urandom) -> None:
        self._random_bytes = random_bytes

    @staticmethod
    def seeded(seed: int) -> "Dice":
        import random

        return Dice(random.Random(seed).randbytes)

    def plain(self, count: int, what: str = "") -> tuple[int, ...]:
        """Faces from 1 to 6. `what` names the roll, should typed dice not fit it."""
        while True:
            faces = self._random_bytes(count).translate(_FACE_OF_BYTE, _UNFAIR_BYTES)
            if len(faces) == count:
                return tuple(faces)

    def exploding(self, count: int, what: str = "") -> tuple[int, ...]:
        """Each 6 adds another roll to its own die."""
        dice = self.plain(count)
        if 6 not in dice:
            return dice
        totals = list(dice)
        for index, face in enumerate(dice):
            while face == 6:
                (face,) = self.plain(1)
                totals[index] += face
        return tuple(totals)

    def pick(self, count: int) -> int:
        """A fair place in a list of this length. It is no roll, so is never typed in."""
        return int.from_bytes(self._random_bytes(8)) % count

    def single(self, what: str) -> int:
        """One plain die of a series, such as a round's initiative."""
        return self.plain(1, what)[0]


SYSTEM = Dice()


class TypedDice(Dice):
    """Rolls typed in the order of play. `rest` rolls those that are left blank or left off."""

    def __init__(self, text: str, rest: Dice = SYSTEM, insist: bool = False) -> None:
        """With `insist`, a roll that was not typed is asked for."""
        limits.at_most(len(text), limits.TEXT, "characters of typed dice")
        self._rolls = deque(_read_roll(roll) for roll in text.split("/"))
        self.rest, self.insist = rest, insist
        if text and not self.waiting:
            raise Unreadable(f"{quoted(text)} holds no dice. Type faces such as 2,5,6+3.")

    @property
    def by_hand(self) -> bool:  # type: ignore[override]
        return bool(self._rolls and self._rolls[0])

    @property
    def waiting(self) -> bool:
        return any(self._rolls)

    def plain(self, count: int, what: str = "") -> tuple[int, ...]:
        dice = self._take(count, what)
        if dice and max(dice) > 6:
            raise Unreadable(f"A die shows 1 to 6, not {max(dice)}. These dice do not explode.")
        return dice or self.rest.plain(count)

    def exploding(self, count: int, what: str = "") -> tuple[int, ...]:
        return self._take(count, what, explodes=True) or self.rest.exploding(count)

    def single(self, what: str) -> int:
        # People type a round's initiative as one list, so commas serve as well as slashes.
        if self._rolls and len(self._rolls[0]) > 1:
            self._rolls.extendleft((die,) for die in reversed(self._rolls.popleft()))
        return super().single(what)

    def pick(self, count: int) -> int:
        return self.rest.pick(count)

    def check_spent(self) -> None:
        if left := [",".join(map(str, roll)) for roll in self._rolls if roll]:
            raise Unreadable(
                f"No roll was made for the dice {quoted(' / '.join(left))}: the action ended"
                " sooner, as it does on a miss. Leave them off."
            )

    def _take(self, count: int, what: str, explodes: bool = False) -> tuple[int, ...]:
        dice = self._rolls.popleft() if self._rolls else ()
        if self.insist and not dice:
            raise DiceWanted(what, count, explodes)
        if dice and len(dice) != count:
            raise Unreadable(
                f"{what or 'The roll'} takes {counted(count, 'die', 'dice')}, not {len(dice)}."
                " Put commas between dice, and / between rolls."
            )
        return dice


def _read_roll(text: str) -> tuple[int, ...]:
    joined = "+".join(part.strip() for part in text.split("+"))
    return tuple(_read_die(die) for die in re.split(r"[\s,;]+", joined) if die)


def _read_die(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,4}(\+[0-9]{1,4})*", text):
        raise Unreadable(f"{quoted(text)} is not a die. Type faces such as 2,5,6+3.")
    *exploded, last = map(int, text.split("+"))
    if any(face != 6 for face in exploded):
        raise Unreadable(f"{quoted(text)} is not a die: only a 6 rolls again.")
    if last == 0 or (exploded and last > 6):
        raise Unreadable(f"{quoted(text)} is not a die: a face shows 1 to 6.")
    return limits.within(sum(exploded) + last, 1, limits.NUMBER, "A typed die")


class AnyPool(Protocol):
    """Some dice, in a game's own notation."""

    @property
    def dice(self) -> int: ...
