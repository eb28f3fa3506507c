"""A random table: its results, and which rolls give each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sixes import limits
from sixes.dice import Dice
from sixes.refusal import Unreadable
from sixes.text import MINUS_SIGNS

_DASH = f"[{MINUS_SIGNS}]"
_ROLLS = rf"([0-9]{{1,3}})(?: ?(?:{_DASH}|to|or) ?([0-9]{{1,3}}))? ?(?:[:.)=]|{_DASH} ) ?(.+)"


class RandomTable(NamedTuple):
    results: dict[int, str]

    @classmethod
    def of(cls, items: Sequence[str]) -> "RandomTable":
        """Items may each begin with their rolls, as in `1-2: Rain`. Otherwise all are as likely."""
        if not items:
            raise Unreadable("A random table needs a list of results below it.")
        limits.at_most(len(items), limits.NUMBER, "results in a random table")
        numbered = list(filter(None, (re.fullmatch(_ROLLS, item) for item in items)))
        if len(numbered) < len(items):
            return cls(dict(enumerate(items, 1)))
        results: dict[int, str] = {}
        for found in numbered:
            rolls = range(int(found[1]), int(found[2] or found[1]) + 1)
            if not rolls or (results and rolls[0] != next(reversed(results)) + 1):
                raise Unreadable("The table's numbers must rise, with no gap and no overlap.")
            results |= dict.fromkeys(rolls, found[3])
        return cls(results)

    def roll(self, dice: Dice) -> tuple[tuple[int, ...], str]:
        """The faces, and the result. A table from 2 to 12 takes the sum of two dice, and so on."""
        count = min(self.results)
        if count and max(self.results) == 6 * count:
            faces = dice.plain(count, "The table")
            return faces, self.results[sum(faces)]
        return (), self.results[count + dice.pick(len(self.results))]
