"""Armor and weapons. `engine/possessions.py` counts and moves them, as it does all else."""

import re
from typing import Annotated

from sixes import limits
from sixes.engine import possessions
from sixes.engine.possessions import ArmorWeight
from sixes.engine.printed import Printed
from sixes.fields import About
from sixes.games.vangogh.rules.character import ARMOR, LINKED, Possession, standard_spelling
from sixes.games.vangogh.sheet import DAMAGE_DICE, possession_table, read_possession


class Given(possessions.Given, frozen=True, tag="possession given"):
    possession: Possession


class Give(possessions.Giving, frozen=True, tag="possession give"):
    """Give a possession, more of one, or new effects for one."""

    given = Given
    example = "possession give Bram Cutlass --damage Might+1D"
    damage: Annotated[str, About("A weapon's damage: Might+1D, or 4D.", "pool", gm=True)] = ""
    skill: Annotated[str, About("Its skill. Fighting, unless you say.", "trait", gm=True)] = ""
    armor: Annotated[ArmorWeight, About("Armor of +1, +2 or +3.", gm=True)] = "none"
    bonus: Annotated[
        int, About("Dice that it adds, or takes.", low=-limits.DICE, high=limits.DICE, gm=True)
    ] = 0
    on: Annotated[tuple[str, ...], About("The traits that it adds them to.", "trait", gm=True)] = ()

    def described(self, printed: Printed, held: Possession | None) -> Possession:
        table = possession_table(held) if held else {"name": printed.name}
        options = {
            "damage": self.damage,
            "skill": self.skill,
            "armor": ARMOR.get(self.armor),
            "bonus": self.bonus,
            "on": [name for typed in self.on for name in typed.split(",") if name.strip()],
        }
        given = {key: value for key, value in options.items() if value}
        return read_possession(table | _read_notes(printed.notes) | given)


def _read_notes(notes: list[str]) -> dict[str, object]:
    """The keys of a sheet's possession, from words such as `Shooting, damage 4D`."""
    noted: dict[str, object] = {}
    skills, rest = [], []
    for note in notes:
        words = " ".join(re.sub("(?i)damage:?|armou?r:?", " ", note).split())
        if re.search("(?i)armou?r", note) and re.fullmatch(
            r"(?i)\+?[1-3]|light|medium|heavy", words
        ):
            noted["armor"] = words
        elif found := re.fullmatch(r"(?i)([+-][0-9]{1,2}) ?D (?:to |on )?(\w[\w ]*)", note):
            noted |= {"bonus": found[1], "on": [found[2]]}
        elif re.fullmatch(DAMAGE_DICE, words) and (words != note or re.search("[0-9]", words)):
            noted["damage"] = words
        elif standard_spelling(note) in LINKED:
            skills.append(note)
        else:
            rest.append(note)
    if skills and "damage" in noted:
        noted["skill"] = skills.pop(0)
    return noted | ({"description": ", ".join(skills + rest)} if skills or rest else {})
