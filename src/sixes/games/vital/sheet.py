"""VitalRPG characters to and from TOML sheets."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Literal, cast, get_args

from msgspec.structs import replace

from sixes import limits
from sixes.engine.sheet import Section, write
from sixes.games.vital.pool import Pool, read_vital
from sixes.games.vital.rules.character import (
    HEARTS,
    MOST_HEARTS,
    TRAITS,
    VITALS,
    Character,
    FullSheet,
    Possession,
    Range,
    SimplifiedSheet,
    in_order,
)
from sixes.games.vital.stat_line import read_stat_line
from sixes.refusal import Refusal, Unreadable
from sixes.text import fold, pick_name

_SIMPLIFIED_KEYS = ("characteristics", "damage", "range", "health")
_KEYS = ("hearts", "granted", "attack", "defense", "possessions", *_SIMPLIFIED_KEYS)


def read_character(text: str, revising: Character | None = None) -> Character:
    """Read a sheet, or a stat line. One that revises an NPC need give only what changes."""
    sheet = revising and revising.sheet
    known = _simplified_table(sheet) if isinstance(sheet, SimplifiedSheet) else {}
    stat_line = partial(read_stat_line, known=known)
    return character_of(Section.read(text, ("vital", "VitalRPG"), _KEYS, stat_line))


def character_of(top: Section) -> Character:
    simplified = "hearts" not in top and any(key in top for key in _SIMPLIFIED_KEYS)
    identity = top.identity()
    identity["npc"] |= simplified
    sheet = _simplified(top) if simplified else _full(top)
    return Character(**identity, sheet=sheet, possessions=top.possessions(read_possession))


def _full(top: Section) -> FullSheet:
    if stray := [key for key in _SIMPLIFIED_KEYS if key in top]:
        raise Unreadable(f"'{stray[0]}' is for simplified NPCs, who have no hearts. Remove one.")
    placed = top.section("hearts", VITALS)
    hearts = tuple(on for on in VITALS if on in placed for _ in range(placed.number(on, 0, HEARTS)))
    if len(hearts) != HEARTS:
        raise Unreadable(
            f"A character has exactly {HEARTS} hearts, and this one has {len(hearts)}."
        )
    attack, defense = _link(top, "attack"), _link(top, "defense")
    if both := [on for on in attack if on in defense]:
        raise Unreadable(f"{both[0].title()} is linked to both attack and defense. Choose one.")
    more = top.section("granted", VITALS)
    granted = tuple(
        on for on in VITALS if on in more for _ in range(more.number(on, 0, MOST_HEARTS))
    )
    limits.at_most(HEARTS + len(granted), MOST_HEARTS, "hearts")
    return FullSheet(in_order((*hearts, *granted)), attack, defense, granted)


def _link(top: Section, key: str) -> tuple[str, str]:
    linked = {
        pick_name(on, VITALS, "characteristic") for on in top.need(key, list) if type(on) is str
    }
    if len(linked) != 2 or len(top.need(key, list)) != 2:
        raise Unreadable(f"Link exactly two different characteristics to {key}.")
    first, second = sorted(linked, key=VITALS.index)
    return first, second


def _simplified(top: Section) -> SimplifiedSheet:
    if isinstance(top.raw("characteristics"), Mapping):
        each = top.section("characteristics", VITALS)
        pools = {trait: _pool(each, trait) for trait in VITALS}
    else:
        pools = dict.fromkeys(VITALS, _pool(top, "characteristics"))
    pools |= {trait: _pool(top, trait) for trait in ("attack", "defense")}
    damage = _pool(top, "damage") if "damage" in top else Pool(1)
    return SimplifiedSheet(pools, top.number("health", 1, limits.HEALTH), damage, _range(top))


def _pool(section: Section, key: str) -> Pool:
    text = section.scalar(key)
    try:
        return read_vital(f"{text}d6" if re.fullmatch("[0-9]+", text) else text)
    except Refusal as refusal:
        raise type(refusal)(f"In {section.where}, '{key}': {refusal}") from None


def _range(section: Section) -> Range:
    return cast(Range, pick_name(section.get("range", str, "melee"), get_args(Range), "range"))


def read_possession(table: object) -> Possession:
    section = Section(table, "a possession", Possession.__struct_fields__)
    given = section.section("modifiers", TRAITS)
    modifiers = {
        on: given.number(on, -limits.NUMBER, limits.NUMBER) for on in TRAITS if on in given
    }
    possession = Possession(
        **section.counted(),
        damage=_pool(section, "damage") if "damage" in section else None,
        range=_range(section),
        several=section.get("several", bool, False),
        ignores_armor=section.get("ignores_armor", bool, False),
        modifiers={on: modifier for on, modifier in modifiers.items() if modifier},
        body_armor=section.get("body_armor", bool, False),
        healing=_healing(section) if "healing" in section else 0,
        free=section.get("free", bool, False),
    )
    if "uses" not in section:
        return possession
    uses = section.number("uses", 0, limits.COUNT) * possession.count
    return replace(possession, count=1, uses=limits.within(uses, 0, limits.COUNT, "Its uses"))


def _healing(section: Section) -> int | Literal["all"]:
    if fold(section.scalar("healing")) == "all":
        return "all"
    return section.number("healing", 0, limits.HEALTH)


def write_sheet(character: Character) -> str:
    """The character at full health, without the GM's notes."""
    sheet = character.sheet
    table: dict[str, object] = {
        "game": "vital",
        "name": character.name,
        "description": character.description,
        "npc": character.npc,
    }
    if isinstance(sheet, FullSheet):
        granted = Counter(sheet.granted)
        table |= {"hearts": Counter(sheet.hearts) - granted, "granted": granted}
        table |= {"attack": sheet.attack, "defense": sheet.defense}
    else:
        table |= _simplified_table(sheet)
    return write(table | {"possessions": [possession_table(p) for p in character.possessions]})


def _simplified_table(sheet: SimplifiedSheet) -> dict[str, object]:
    each = {trait: str(sheet.pools[trait]) for trait in VITALS}
    return {
        "characteristics": each["vigor"] if len(set(each.values())) == 1 else each,
        "attack": str(sheet.pools["attack"]),
        "damage": str(sheet.damage),
        "range": sheet.range,
        "defense": str(sheet.pools["defense"]),
        "health": sheet.health,
    }


def possession_table(possession: Possession) -> dict[str, object]:
    table = {key: getattr(possession, key) for key in Possession.__struct_fields__}
    table |= {"damage": str(possession.damage)} if possession.damage else {"range": None}
    if possession.count == 1:
        del table["count"]
    return {key: value for key, value in table.items() if value or (key, value) == ("uses", 0)}
