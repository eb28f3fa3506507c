"""Making a character by question and answer. Each game has its questions, and a face asks them."""

import re
from collections.abc import Callable
from typing import Protocol, TypeAlias, TypeVar

from sixes import limits
from sixes.refusal import Unreadable
from sixes.text import quoted

T = TypeVar("T")


class Interviewer(Protocol):
    def ask(self, question: str, read: Callable[[str], T], default: str = "") -> T:
        """Ask until the answer can be read."""

    def offer(self, question: str) -> bool:
        """Whether someone wants a further step. A script never does."""

    def say(self, text: str) -> None: ...


Answers: TypeAlias = dict[str, object]
"""Values for the game's `build` command."""
Interview: TypeAlias = Callable[[Interviewer], Answers]


def number_from(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (found := re.fullmatch("([0-9]{1,9}) ?[dD]?", text)):
            raise Unreadable(f"{quoted(text)} is not a number. Type one from {low} to {high}.")
        return limits.within(int(found[1]), low, high, "The number")

    return read
