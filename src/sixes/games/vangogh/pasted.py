"""Van Gogh characters in running text: a line of traits, and lines for Signs and the like."""

import re
from typing import cast

from sixes.adventure.grammar import Described
from sixes.adventure.lists import parts_of
from sixes.engine.sheet import Section, is_pasted, is_toml
from sixes.games.vangogh.rules.cast import read_skill
from sixes.games.vangogh.rules.character import PASSIONS, Character, standard_spelling
from sixes.games.vangogh.rules.possessions import Give
from sixes.games.vangogh.sheet import (
    SEPARATORS,
    STANDARD,
    TRAIT,
    character_of,
    read_character,
    read_stat_line,
)

_BEGINS_RATED = re.compile(r"[^,;|—–]{1,90}[0-9]")
_SIGN = r"(?i)sign(?: of| for| on)? \(?([^:()]{1,80})\)?: ?(.+)"
_TALENTS = r"(?i)talents?: ?(.+)"
_PASSION = rf"(?i)(?:passion:? \(?)?({'|'.join(PASSIONS)})\)?(?: passion)?: ?(.+)"
_DRAMA = r"(?i)drama(?: points?)?:? ([0-9]{1,9})\.?"


def _traits(line: str) -> list[re.Match[str] | None]:
    parts = (part.strip() for part in re.split(SEPARATORS, line))
    return [re.fullmatch(TRAIT, part) if len(part) < 100 else None for part in parts if part]


def _is_standard(trait: re.Match[str] | None) -> bool:
    return bool(trait and standard_spelling(trait[1]) in STANDARD)


def is_figures(line: str) -> bool:
    if not _BEGINS_RATED.match(line) or re.search(r"(?i)d6|difficulty", line):
        return False
    traits = _traits(line)
    standard, rated = sum(map(_is_standard, traits)), [trait for trait in traits if trait]
    if len(rated) == len(traits) and all(len(trait[1].split()) < 4 for trait in rated):
        return standard > 0 or all(trait[3] for trait in rated)
    # One with a slip in it still has several traits.
    return standard > 1 and 2 * len(rated) >= len(traits) and ": " not in line


def is_stat_line(figures: list[str]) -> bool:
    traits = [trait for trait in _traits(", ".join(figures)) if trait]
    return len(traits) > 1 and any(_is_standard(trait) and trait[3] for trait in traits)


def is_detail(line: str) -> bool:
    return any(re.fullmatch(pattern, line) for pattern in (_SIGN, _TALENTS, _PASSION, _DRAMA))


def character(described: Described) -> Character:
    signs, talents, passions, drama = {}, dict[str, int](), {}, 0
    for line in described.details:
        if found := re.fullmatch(_SIGN, line):
            signs[found[1].strip()] = found[2]
        elif found := re.fullmatch(_TALENTS, line):
            talents |= dict(read_skill(part.replace("+", " ")) for part in parts_of(found[1]))
        elif found := re.fullmatch(_PASSION, line):
            passions[found[1]] = found[2]
        elif found := re.fullmatch(_DRAMA, line):
            drama = int(found[1])
    table = read_stat_line(
        "NPC: " + ", ".join(figures.rstrip(".") for figures in described.figures)
    )
    table |= {"name": described.name, "npc": described.npc is not False, "drama": drama}
    table |= {"signs": signs, "talents": talents, "passions": passions}
    return character_of(Section(table, "the character"))


def giving(who: str, printed: str) -> Give:
    return Give(who=who, name=printed)


def read_all(text: str) -> list[Character]:
    """The characters in a sheet, a stat line or a paste."""
    if not is_toml(text) and (is_pasted(text) or any(map(is_detail, text.splitlines()[1:]))):
        from sixes.adventure.characters import read_pasted
        from sixes.games.vangogh import pasted

        if found := read_pasted(text, pasted):
            return cast(list[Character], found)
    return [read_character(text)]
