"""What a condition, a possession or a Talent does to a roll."""

from typing import NamedTuple, TypeAlias

from sixes.text import fold, listed

DAMAGE = "damage"

Source: TypeAlias = tuple[str, int]
"""What adds to a roll, and how much."""


class Effect(NamedTuple):
    dice: int = 0
    modifier: int = 0
    on: tuple[str, ...] = ()
    """The traits that it reaches. With none named, that is every roll but damage."""

    def __str__(self) -> str:
        parts = [f"{self.dice:+} {'die' if abs(self.dice) == 1 else 'dice'}" if self.dice else ""]
        parts.append(f"{self.modifier:+}" if self.modifier else "")
        size = " and ".join(filter(None, parts))
        return f"{size} on {listed(self.on)}" if self.on else size

    def names(self, trait: str) -> bool:
        return fold(trait) in map(fold, self.on)

    def reaches(self, trait: str) -> bool:
        return self.names(trait) if self.on else trait != DAMAGE


NO_EFFECT = Effect()
