"""Reading a pool of any game. Its notation tells which game it belongs to."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from sixes import limits
from sixes.dice import AnyPool
from sixes.games import GAMES, GameFolder
from sixes.refusal import Illegal, Unreadable
from sixes.story import AnyRoll
from sixes.text import MINUS_SIGNS, listed, quoted

_TO_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
# Digits that a space parts are never joined: "3d6 2" is not 3d62.
_SPARE_SPACE = re.compile("(?<![0-9]) | (?![0-9])")


class Notation(NamedTuple):
    example: str
    written: str
    """How so many dice are written, as a format."""
    parse: Callable[[str], AnyPool | None]
    """Reads text that has been `tidied`."""
    mistake: Callable[[str], str]
    """Says what is wrong with text that is nearly one of its pools."""
    roll: Callable[..., AnyRoll]
    """Takes a pool and the dice. Its keywords are the options of `sixes roll`."""
    options: frozenset[str]
    takes: str
    """What its pools are rolled against."""


def tidied(text: str) -> str:
    limits.at_most(len(text), limits.NAME, "characters in a pool")
    return _SPARE_SPACE.sub("", " ".join(text.lower().split())).translate(_TO_MINUS)


@lru_cache(maxsize=256)
def read_pool(text: str) -> tuple[GameFolder, AnyPool]:
    tidy = tidied(text)
    for game in GAMES.values():
        if pool := game.notation.parse(tidy):
            return game, pool
    how = listed((f"{g.notation.example} for {g.title}" for g in GAMES.values()), "or")
    why = next(filter(None, (game.notation.mistake(tidy) for game in GAMES.values())), "")
    if any(sides != "6" for sides in re.findall(r"d([0-9]+)", tidy)):
        why = "Only six-sided dice are used."
    raise Unreadable(f"{quoted(text)} is not a pool. {why} Write {how}.".replace("  ", " "))


def not_of(key: str, text: str) -> Unreadable:
    """The refusal for text that is no pool of this game's."""
    (other, pool), game = read_pool(text), GAMES[key]
    ours = game.notation.written.format(pool.dice)
    return Unreadable(f"{pool} is a {other.title} pool. {game.title} writes {ours}.")


def foreign_option(text: str, option: str, owners: list[GameFolder]) -> Illegal:
    game, pool = read_pool(text)
    ours = f"{pool} is a {game.title} pool, which takes {game.notation.takes}"
    theirs = "".join(
        f" It belongs to {other.title} pools, such as {other.notation.written.format(pool.dice)}."
        for other in owners
    )
    return Illegal(f"{ours}, and not {quoted(option.replace('_', ' '))}.{theirs}")
