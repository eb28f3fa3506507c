"""Reading what people call things: a name, a prefix, a plural, or a list of them with commas."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from sixes import limits
from sixes.engine.game import C
from sixes.refusal import Ambiguous, Illegal
from sixes.text import ambiguous, begun, counted, fold, listed, quoted, spelled, unknown

T = TypeVar("T", covariant=True)

_RESERVED = ("party", "npcs", "everyone")
_IRREGULAR_PLURALS = {"y$": "ies", "fe?$": "ves", "man$": "men", "ouse$": "ice"}


class Reading(NamedTuple, Generic[T]):
    """One thing that some words could mean."""

    label: str
    members: list[T]
    exact: bool


class Names(Generic[T]):
    """Things that are known by name. Where two readings fit, both are named in a refusal."""

    def __init__(self, named: Mapping[str, T], what: str) -> None:
        self.named, self._what = named, what

    def one(self, typed: str) -> T:
        found = self.several([typed])
        if len(found) > 1:
            names = [name for name, thing in self.named.items() if thing in found[:9]]
            raise Ambiguous(
                f"{quoted(typed)} names {counted(len(found), self._what)}, and this takes one."
                f" Choose {listed(names, 'or', 8)}."
            )
        return found[0]

    def several(self, typed: Iterable[str]) -> list[T]:
        found: dict[int, T] = {}
        for text in typed:
            for words in self.split(text):
                found |= {id(member): member for member in self._meant(words)}
        return list(found.values())

    def readings(self, words: str) -> list[Reading[T]]:
        if words in self.named:
            return [Reading(words, [self.named[words]], exact=True)]
        exact = spelled(words, self.named)
        names = exact or begun(words, self.named)
        return [Reading(name, [self.named[name]], bool(exact)) for name in names]

    def _meant(self, words: str) -> list[T]:
        readings = self.readings(words)
        if not readings:
            raise unknown(words, self.named, self._what)
        if len(readings) > 1:
            raise ambiguous(words, (reading.label for reading in readings))
        if not readings[0].members:
            raise Illegal(f"{quoted(words)} is nobody yet. Add a {self._what}, or bring one back.")
        return readings[0].members

    def split(self, text: str) -> list[str]:
        """The names in a list. A name may hold commas of its own."""
        if text in self.named:
            return [text]
        parts = [part for part in text.split(",") if part.strip()]
        limits.at_most(len(parts), limits.CHARACTERS, "names in a list")
        if len(parts) < 2:
            return [text] if self.readings(text) else [part.strip() for part in parts] or [text]
        ways = self._ways(parts, exact=True)[:1] or self._ways(parts, exact=False)
        if len(ways) > 1:
            told = (listed(quoted(self.readings(words)[0].label) for words in way) for way in ways)
            raise ambiguous(text, told)
        return ways[0] if ways else [part.strip() for part in parts]

    def _ways(self, parts: list[str], exact: bool) -> list[list[str]]:
        """Up to two ways to join the parts into names, the one with longer names first."""
        longest = 1 + max((name.count(",") for name in self.named), default=0)
        ways_from: dict[int, list[list[str]]] = {len(parts): [[]]}
        for start in reversed(range(len(parts))):
            ways = []
            for end in range(min(len(parts), start + longest), start, -1):
                words = ",".join(parts[start:end]).strip()
                if ways_from[end] and any(r.exact or not exact for r in self.readings(words)):
                    ways += [[words, *rest] for rest in ways_from[end]]
            ways_from[start] = ways[:2]
        return ways_from[0]


class Cast(Names[C]):
    """Characters, who also go by `party`, `npcs`, `everyone` and the plural of their copies.

    A group means those who are on stage, if any are. With `backstage` it means the others.
    """

    def __init__(self, characters: Iterable[C], backstage: bool = False) -> None:
        super().__init__({character.name: character for character in characters}, "character")
        self._backstage = backstage

    def readings(self, words: str) -> list[Reading[C]]:
        if fold(words) in _RESERVED:
            return [Reading(words, self._everyone_in(fold(words)), exact=True)]
        by_name = super().readings(words)
        if by_name and by_name[0].exact:
            return by_name
        groups = [self._plurals[plural] for plural in spelled(words, self._plurals)]
        # Someone who has no copies goes by a plural only where nothing else fits.
        by_plural = [
            reading
            for copies in groups
            if not by_name or copies[-1].name != copies[-1].group
            for reading in self._among(copies)
        ]
        return by_plural + by_name

    def _everyone_in(self, word: str) -> list[C]:
        characters = self.named.values()
        if word == "party":
            return [character for character in characters if character.in_party]
        named = [c for c in characters if c.npc or (word == "everyone" and c.in_party)]
        return [c for c in named if (c.stage == "off") == self._backstage] or named

    def _among(self, copies: list[C]) -> Iterator[Reading[C]]:
        """Copies that wait in an encounter are a group apart."""
        label = f"all {copies[0].group}"
        waiting: dict[str, list[C]] = {}
        for copy in copies:
            if copy.stage == "off":
                waiting.setdefault(copy.encounter, []).append(copy)
        on_stage = [copy for copy in copies if copy.stage != "off"]
        if on_stage and not (self._backstage and waiting):
            yield Reading(label, on_stage, exact=True)
        elif "" in waiting:
            yield Reading(label, waiting[""], exact=True)
        else:
            for encounter, members in waiting.items():
                yield Reading(f"{label} in {encounter}", members, exact=True)

    @cached_property
    def _plurals(self) -> dict[str, list[C]]:
        groups: dict[str, list[C]] = {}
        for character in self.named.values():
            if character.group:
                groups.setdefault(fold(character.group), []).append(character)
        plurals = {
            plural: copies
            for group, copies in groups.items()
            for plural in (f"all{group}", *plurals_of(group))
        }
        for copy in self.named.values():
            if copy.group and copy.encounter:
                plurals.setdefault(fold(f"all {copy.group} in {copy.encounter}"), []).append(copy)
        return plurals


def plurals_of(name: str) -> list[str]:
    irregular = (re.sub(ending, plural, name) for ending, plural in _IRREGULAR_PLURALS.items())
    return [f"{name}s", f"{name}es", *(one for one in irregular if one != name)]


def bare(name: str) -> str:
    """A name without its article, so that Belfry is The belfry."""
    return re.sub("(?i)^(?:the|an?) +(?=.)", "", name)


def check_name(name: str) -> None:
    if spelled(name, _RESERVED):
        raise Illegal(f"'{name}' stands for a whole group. Choose another name.")
