"""Van Gogh characters to and from TOML sheets, and from a line of traits."""

import re
from collections.abc import Callable

from sixes import limits
from sixes.engine.effects import Effect
from sixes.engine.sheet import Section, split_heading, write
from sixes.games.vangogh.pool import read_vangogh
from sixes.games.vangogh.rules.character import (
    ARMOR,
    ATTRIBUTES,
    LINKED,
    MOST_TALENTS,
    PASSIONS,
    PASSIVES,
    Character,
    Damage,
    Possession,
    is_rolled,
    standard_spelling,
)
from sixes.refusal import Refusal, Unreadable
from sixes.text import MINUS_SIGNS, clean, clean_name, fold, quoted, unknown, visible

EXAMPLE = "Bandit: Fighting 3D, Might 2D, Defense 2, Toughness 2"
SEPARATORS = "[,;|—–]| - "
TRAIT = r"(?:[-*•] )?([^0-9:=]*[^\W0-9])(?: ?[:=]? ?|-)([0-9]+)( ?[dD])?\.?"
STANDARD = (*ATTRIBUTES, *LINKED, *PASSIVES)
_KEYS = ("attributes", "skills", "signs", "passive", "possessions", "talents", "passions", "drama")
_POSSESSION_KEYS = ("name", "count", "description", "armor", "damage", "skill", "bonus", "on")
DAMAGE_DICE = r"([0-9]{1,9}) ?[dD]|([^\W0-9][^0-9+-]*?) ?(?:([+-]) ?([0-9]{1,9}) ?[dD])?"


def read_character(text: str) -> Character:
    """Read a sheet, or a stat line."""
    return character_of(Section.read(text, ("vangogh", "Van Gogh"), _KEYS, read_stat_line))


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
    talents = _dice(top.section("talents"), str)
    limits.at_most(len(talents), MOST_TALENTS, "Talents")
    stirs = top.section("passions", list(map(fold, PASSIONS)))
    return Character(
        **top.identity(),
        attributes=attributes,
        skills=skills,
        signs=signs,
        passive=passive,
        possessions=top.possessions(read_possession),
        talents={name: Effect(dice) for name, dice in talents.items()},
        passions={p: clean(stirs.need(p, str), "A Passion") for p in PASSIONS if fold(p) in stirs},
        drama=top.number("drama", 0, limits.NUMBER) if "drama" in top else 0,
    )


def read_possession(table: object) -> Possession:
    section = Section(table, "a possession", _POSSESSION_KEYS)
    if "skill" in section and "damage" not in section:
        raise Unreadable("Only a weapon has a skill. Give it its damage.")
    if "on" in section and "bonus" not in section:
        raise Unreadable("That names traits, and does nothing to them. Give it a bonus.")
    on = (
        standard_spelling(clean_name(str(name), "A trait")) for name in section.get("on", list, [])
    )
    bonus = section.number("bonus", -limits.DICE, limits.DICE) if "bonus" in section else 0
    return Possession(
        **section.counted(),
        armor=_armor(section) if "armor" in section else 0,
        damage=_damage(section.scalar("damage")) if "damage" in section else None,
        skill=standard_spelling(clean_name(section.get("skill", str, "Fighting"), "A skill")),
        effect=Effect(bonus, on=tuple(on) if bonus else ()),
    )


def _armor(section: Section) -> int:
    return ARMOR.get(fold(section.scalar("armor"))) or section.number("armor", 0, len(ARMOR))


def _damage(text: str) -> Damage:
    found = re.fullmatch(DAMAGE_DICE, re.sub(f"[{MINUS_SIGNS}]", "-", clean_name(text, "Damage")))
    if not found:
        raise Unreadable(f"{quoted(text)} is not a weapon's damage. Write Might+1D, or 4D.")
    fixed, trait, sign, more = found.groups()
    if fixed:
        return Damage("", limits.dice_in_pool(int(fixed)))
    dice = limits.within(int(sign + more) if more else 0, -limits.DICE, limits.DICE, "Damage dice")
    return Damage(standard_spelling(trait), dice)


def possession_table(possession: Possession) -> dict[str, object]:
    table = {
        "name": possession.name,
        "count": possession.count if possession.count > 1 else None,
        "description": possession.description,
        "armor": possession.armor,
        "damage": possession.damage and str(possession.damage),
        "skill": possession.damage and possession.skill,
        "bonus": possession.effect.dice,
        "on": list(possession.effect.on),
    }
    return {key: value for key, value in table.items() if value}


def _dice(section: Section, spelling: Callable[[str], str] = standard_spelling) -> dict[str, int]:
    dice = {}
    for name in section.names:
        text = section.scalar(name)
        try:
            dice[spelling(name)] = read_vangogh(f"{text}D" if text.isdigit() else text).dice
        except Refusal as refusal:
            raise type(refusal)(f"In {section.where}, {quoted(name)}: {refusal}") from None
    return dice


def _holds_figures(line: str, first: bool) -> bool:
    traits = [re.fullmatch(TRAIT, part.strip()) for part in re.split(SEPARATORS, line)]
    if not first:
        return any(traits)
    known = (
        found and (found[3] or standard_spelling(found[1]) in STANDARD or len(traits) > 1)
        for found in traits
    )
    return any(known) or bool(re.search(f": ?{TRAIT}(?:{SEPARATORS}|$)", line))


def read_stat_line(text: str) -> dict[str, object]:
    name, description, figures = split_heading(visible(text), _holds_figures)
    line = clean(figures.replace("\n", "; "), "The stat line")
    if not name and (named := re.fullmatch(r"([^:0-9][^:]*): ?([^0-9 ].*)", line)):
        name, line = named.groups()
    parts = [part.strip() for part in re.split(SEPARATORS, line) if part.strip()]
    if not name and len(parts) > 1 and not re.search("[0-9]", parts[0]):
        name = parts.pop(0)
    kinds: dict[str, dict[str, str]] = {key: {} for key in ("attributes", "skills", "passive")}
    for part in parts:
        found = re.fullmatch(TRAIT, part)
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
    """The character without harm, conditions, held Advantage or the GM's notes."""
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
            "drama": character.drama,
            "talents": {name: f"{effect.dice}D" for name, effect in character.talents.items()},
            "passions": {p: character.passions[p] for p in PASSIONS if p in character.passions},
            "possessions": list(map(possession_table, character.possessions)),
        }
    )
