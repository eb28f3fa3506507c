"""Reading who takes part in an Extended challenge: `Raiders=4D`, `Ysolde,Bram=athletics`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sixes.games.vangogh.rules.game import Play
from sixes.refusal import Refusal
from sixes.text import spelled

_OWN_DICE = re.compile(r"(?i)(.*?)[ :(]*(?<![0-9])([0-9]+ ?d[0-9]*(?: ?\+ ?[0-9]+ ?d)*)\)?")


def side_name(leader: str, members: int) -> str:
    return f"{leader}'s side" if members > 1 else leader


def read_sides(play: Play, typed: Iterable[str]) -> list[tuple[str, str]]:
    """Each side's name, and its dice or trait if it has any."""
    sides: list[tuple[str, str]] = []
    for name, rolls in (side for text in typed for side in _read_part(play, text)):
        if not name and sides and not sides[-1][1]:
            # The shell has parted `Raiders 4D`.
            name, _ = sides.pop()
        sides.append((name or rolls, rolls))
    return sides


def _read_part(play: Play, text: str) -> Iterator[tuple[str, str]]:
    """Names before a trait are one team."""
    names: list[str] = []
    for part in filter(str.strip, text.split(",")):
        name, rolls = _name_and_rolls(play, part.strip())
        if not rolls:
            names.append(name)
        elif rolls[0].isdigit():
            yield from ((other, "") for other in names)
            yield name, rolls
            names = []
        else:
            yield ",".join([*names, name]), rolls
            names = []
    yield from ((name, "") for name in names)


def _name_and_rolls(play: Play, text: str) -> tuple[str, str]:
    """People part the two with a colon or a space as readily as with an equals sign."""
    if "=" in text:
        name, _, rolls = text.rpartition("=")
        return name.strip(), rolls.strip()
    if spelled(text, play.known().named):
        return text, ""
    if found := _OWN_DICE.fullmatch(text):
        return found[1], found[2]
    for gap in re.finditer("[: ]+", text):
        name, trait = text[: gap.start()], text[gap.end() :]
        with suppress(Refusal):
            if all(spelled(trait, one.traits) for one in play.find_all([name])):
                return name, trait
    return text, ""
