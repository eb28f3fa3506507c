"""The effects of a possession, from the words in its brackets: `1d6 melee damage, +1 Defense`."""

import re
from collections.abc import Iterable
from typing import TypedDict

from sixes.games.vital.rules.character import ARMOR, TRAITS
from sixes.refusal import Unreadable
from sixes.text import MINUS_SIGNS, fold, pick_name, quoted

_TRAIT = f"(?:{'|'.join(TRAITS)}|defence)"
_SIZE = "[+-] ?[0-9]{1,9}"
_ARMOR = "(?:body )?armou?r"
_POOL = r"[0-9]*d6(?: ?[+-] ?[0-9]+)?"
_WEAPON_WORDS = r"(?:melee|ranged|thrown|damage|dmg|weapon|or|and|[ /:])*"


class Noted(TypedDict, total=False):
    """The keys of a sheet's possession."""

    description: str
    damage: str
    range: str
    several: bool
    ignores_armor: bool
    modifiers: dict[str, int]
    body_armor: bool
    healing: str
    free: bool
    uses: int


def read_notes(notes: Iterable[str]) -> Noted:
    """Whatever is no effect is kept as the description."""
    noted: Noted = {}
    rest = [note for note in notes if not _take(_plain(note).rstrip("."), noted)]
    if rest:
        noted["description"] = ", ".join(rest)
    return noted


def _plain(text: str) -> str:
    return re.sub(f"[{MINUS_SIGNS}]", "-", text.lower())


def _take(note: str, noted: Noted) -> bool:
    if found := re.fullmatch(f"{_WEAPON_WORDS}({_POOL}){_WEAPON_WORDS}", note):
        noted["damage"] = found[1]
        if "ranged" in note:
            noted["range"] = "both" if "melee" in note else "ranged"
    elif note in ("melee", "ranged") and "damage" in noted:
        noted["range"] = note
    elif found := re.fullmatch(f"({_SIZE}) (?:to )?({_TRAIT})|({_TRAIT}) ?({_SIZE})", note):
        trait, size = read_modifier(f"{found[2] or found[3]}{found[1] or found[4]}")
        noted.setdefault("modifiers", {})[trait] = size
    elif found := re.fullmatch("(light|medium|heavy)(?: body)? armou?r", note):
        noted["modifiers"] = ARMOR[found[1]] | noted.get("modifiers", {})
        noted["body_armor"] = True
    elif found := re.fullmatch(f"{_ARMOR} ?({_SIZE})|({_SIZE}) {_ARMOR}", note):
        size = int((found[1] or found[2]).replace(" ", ""))
        noted.setdefault("modifiers", {})["defense"] = size
        noted["body_armor"] = True
    elif found := re.fullmatch(r"(?:heals?|restores?) (all|[0-9]{1,9})(?: lost)?(?: vps?)?", note):
        noted["healing"] = found[1]
        noted.setdefault("uses", 1)
    elif found := re.fullmatch("([1-9][0-9]{0,8}) uses?|(?:one|single)[ -]use", note):
        noted["uses"] = int(found[1] or 1)
    elif re.fullmatch("ignores (?:body )?armou?r", note):
        noted["ignores_armor"] = True
    elif note == "several targets":
        noted["several"] = True
    elif note == "free action":
        noted["free"] = True
    else:
        return False
    return True


def read_modifier(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"([a-z]+)[=:]?([+-]?[0-9]{1,9})", _plain(fold(text)))
    if not found:
        raise Unreadable(f"{quoted(text)} is not a modifier. Write it as agility-1 or defense+2.")
    return pick_name(found[1].replace("defence", "defense"), TRAITS, "trait"), int(found[2])
