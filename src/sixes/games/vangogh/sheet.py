"""Van Gogh characters to and from TOML sheets, and from a line of traits."""

import re

from sixes import limits
from sixes.engine.sheet import Section, split_heading, write
from sixes.games.vangogh.pool import read_vangogh
from sixes.games.vangogh.rules.character import (
    ATTRIBUTES,
    LINKED,
    PASSIVES,
    Character,
    is_rolled,
    standard_spelling,
)
from sixes.refusal import Refusal, Unreadable
from sixes.text import clean, fold, quoted, unknown, visible

EXAMPLE = "Bandit: Fighting 3D, Might 2D, Defense 2, Toughness 2"
_SEPARATORS = "[,;|—–]| - "
_TRAIT = r"(?:[-*•] )?([^0-9:=]*[^\W0-9])(?: ?[:=]? ?|-)([0-9]+)( ?[dD])?\.?"
_STANDARD = (*ATTRIBUTES, *LINKED, *PASSIVES)
_KEYS = ("attributes", "skills", "signs", "passive")


def read_character(text: str) -> Character:
    """Read a sheet, or a stat line."""
    return character_of(Section.read(text, ("vangogh", "Van Gogh"), _KEYS, _read_stat_line))


def character_of(top: Section) -> Character:
    attributes, skills = _dice(top.section("attributes")), _dice(top.section("skills"))
    numbers, lines = top.section("passive"), top.section("signs")
    passive = {standard_spelling(n): numbers.number(n, 0, limits.NUMBER) for n in numbers.names}
    names = [*attributes, *skills, *passive]
    limits.at_most(len(names), limits.ITEMS, "traits")
    if twice := [name for name in names if list(map(fold, names)).count(fold(name)) > 1]:
        raise Unreadable(f"The sheet gives the trait {quoted(twice[0])} twice. Keep one.")
    by_fold = {fold(skill): skill for skill in skills}
    if stray := [name for name in lines.names if fold(standard_spelling(name)) not in by_fold]:
        raise unknown(stray[0], skills, "skill to carry the Sign of")
    signs = {
        by_fold[fold(standard_spelling(name))]: clean(lines.need(name, str), "A Sign")
        for name in lines.names
    }
    signs = {skill: sign for skill, sign in signs.items() if sign}
    return Character(
        **top.identity(), attributes=attributes, skills=skills, signs=signs, passive=passive
    )


def _dice(section: Section) -> dict[str, int]:
    dice = {}
    for name in section.names:
        text = section.scalar(name)
        try:
            dice[standard_spelling(name)] = read_vangogh(
                f"{text}D" if text.isdigit() else text
            ).dice
        except Refusal as refusal:
            raise type(refusal)(f"In {section.where}, {quoted(name)}: {refusal}") from None
    return dice


def _holds_figures(line: str, first: bool) -> bool:
    traits = [re.fullmatch(_TRAIT, part.strip()) for part in re.split(_SEPARATORS, line)]
    if not first:
        return any(traits)
    known = (
        found and (found[3] or standard_spelling(found[1]) in _STANDARD or len(traits) > 1)
        for found in traits
    )
    return any(known) or bool(re.search(f": ?{_TRAIT}(?:{_SEPARATORS}|$)", line))


def _read_stat_line(text: str) -> dict[str, object]:
    name, description, figures = split_heading(visible(text), _holds_figures)
    line = clean(figures.replace("\n", "; "), "The stat line")
    if not name and (named := re.fullmatch(r"([^:0-9][^:]*): ?([^0-9 ].*)", line)):
        name, line = named.groups()
    parts = [part.strip() for part in re.split(_SEPARATORS, line) if part.strip()]
    if not name and len(parts) > 1 and not re.search("[0-9]", parts[0]):
        name = parts.pop(0)
    kinds: dict[str, dict[str, str]] = {key: {} for key in ("attributes", "skills", "passive")}
    for part in parts:
        found = re.fullmatch(_TRAIT, part)
        if not found:
            raise Unreadable(f"Cannot read {quoted(part)} as a trait. A stat line reads: {EXAMPLE}")
        trait = standard_spelling(found[1])
        if not name and part is parts[0] and " " in trait and trait not in LINKED:
            raise Unreadable(f"Put a name and a colon before the traits, as in: {EXAMPLE}")
        if found[3] and trait in PASSIVES:
            raise Unreadable(
                f"{trait} is a plain number, and not dice. A stat line reads: {EXAMPLE}"
            )
        kind = "passive"
        if found[3] or is_rolled(trait):
            kind = "attributes" if trait in ATTRIBUTES else "skills"
        if trait in kinds[kind]:
            raise Unreadable(f"The stat line gives {quoted(trait)} twice. Keep one.")
        kinds[kind][trait] = found[2]
    if not parts:
        raise Unreadable(f"This is neither a sheet nor a stat line. A stat line reads: {EXAMPLE}")
    return {"name": name or "NPC", "description": description, "npc": True, **kinds}


def write_sheet(character: Character) -> str:
    """The character without conditions, held Advantage or the GM's notes."""
    return write(
        {
            "game": "vangogh",
            "name": character.name,
            "description": character.description,
            "npc": character.npc,
            "attributes": {name: f"{dice}D" for name, dice in character.attributes.items()},
            "skills": {name: f"{dice}D" for name, dice in character.skills.items()},
            "signs": character.signs,
            "passive": character.passive,
        }
    )
