"""Rolls that are nearly right: a misspelled trait, or the other game's word for the number."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache, partial
from itertools import dropwhile

from sixes.adventure.grammar import Phrase
from sixes.adventure.parts import Cue
from sixes.refusal import Unreadable
from sixes.text import quoted

_NUMBER = r"(?i)\b(?:(tn|target number)|difficulty)(?: of| ?[:=]| ?-)? ?([0-9]{1,9})\b"
_BETWEEN = r"(?i)(roll|check|test|action)s?|at|against|vs\.?|versus|with|an?"
_REACH = 80


class Slips:
    def __init__(self, traits: Iterable[str], what: str, has_tn: bool) -> None:
        """`what` is the game's word for a trait. Without a TN, it has a difficulty."""
        self._traits = {word: trait for trait in traits for word in trait.lower().split()[-1:]}
        self._what, self._has_tn = what, has_tn
        self._nearest = lru_cache(maxsize=4096)(self._seek)

    def among(self, text: str, phrases: Iterable[Phrase]) -> Iterator[Phrase]:
        """The phrases, with a refusal in place of any that a slip would leave half read."""
        slips = {
            found.start(): Phrase(*found.span(), partial(_refuse, fault))
            for found in re.finditer(_NUMBER, text)
            if (fault := self._fault(text, found))
        }
        sound = (p for p in phrases if slips.keys().isdisjoint(range(p.start, p.end)))
        return iter(sorted([*sound, *slips.values()], key=lambda phrase: phrase.start))

    def _fault(self, text: str, number: re.Match[str]) -> str:
        start, end = number.span()
        words = list(self._before(text[max(0, start - _REACH) : start]))
        words = words or list(self._after(text[end : end + _REACH]))
        if words and bool(number[1]) != self._has_tn:
            own, other = (" TN", "difficulty") if self._has_tn else (", difficulty", "TN")
            return (
                f"This game has no {other}. Write it as: {self._nearest(words[0])}{own} {number[2]}"
            )
        for word in words:
            if word.lower() not in self._traits:
                return (
                    f"There is no {self._what} {quoted(word)}. Did you mean {self._nearest(word)}?"
                )
        return ""

    def _before(self, text: str) -> Iterator[str]:
        """The traits that lead up to the number, the nearest first."""
        backwards = reversed(re.findall(r"(?i)\bvs\.|\w+|[.!?;/]", text))
        choice = False
        for place, word in enumerate(dropwhile(partial(re.fullmatch, _BETWEEN), backwards)):
            if place and word.lower() in ("or", "/"):
                choice = True
            elif (choice or not place) and self._nearest(word):
                yield word
            else:
                return

    def _after(self, text: str) -> Iterator[str]:
        found = re.match(
            r"(?i) (?:group )?(\w+)(?:(?: or | ?/ ?)(\w+))?( roll| check| test)?", text
        )
        if found and (found[3] or found[1].istitle()) and self._nearest(found[1]):
            yield from filter(self._nearest, filter(None, found.group(1, 2)))

    def _seek(self, word: str) -> str:
        """The trait that a word is meant for. One in lower case is likelier to be prose."""
        typed = word.lower()
        if typed in self._traits:
            return self._traits[typed]
        alike = [name for name in self._traits if name[0] == typed[0]]
        if word.islower():
            near = get_close_matches(typed, [n for n in alike if not typed.startswith(n)], 1, 0.88)
        else:
            jumbled = [name for name in alike if sorted(name) == sorted(typed)]
            near = jumbled or get_close_matches(typed, alike, 1, 0.8)
        return self._traits[near[0]] if near else ""


def _refuse(fault: str) -> Cue:
    raise Unreadable(fault)
