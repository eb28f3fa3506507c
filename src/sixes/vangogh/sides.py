"""Reading who takes part in an Extended challenge: `Raiders=4D`, `Ysolde,Bram=athletics`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sixes.refusal import Refusal
from sixes.text import spelled
from sixes.vangogh.game import Play

_OWN_DICE = re.compile(r"(?i)(.*?)[ :(]*(?<![0-9])([0-9]+ ?d[0-9]*(?: ?\+ ?[0-9]+ ?d)*)\)?")


def side_names(leader: str) -> tuple[str, str]:
    """What a side is called after its first member: alone, and with others."""
    return leader, f"{leader}'s side"


def read_sides(play: Play, text: str) -> Iterator[tuple[str, str]]:
    """Each side's name, and its dice or trait if it has any. Names before a trait are one team."""
    names: list[str] = []
    for part in filter(str.strip, text.split(",")):
        name, rolls = _name_and_rolls(play, part.strip())
        if not rolls:
            names.append(name)
        elif rolls[0].isdigit():
            yield from ((other, "") for other in names)
            yield name or rolls, rolls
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
