"""The character builder's forms, as the sheets that `add` reads."""

from collections import Counter

from sixes import limits
from sixes.engine.sheet import write
from sixes.vangogh import character as standard
from sixes.vital.character import HEARTS, VITALS, FullSheet
from sixes.vital.possessions import ARMOR
from sixes.web.form import Form


def draft(form: Form) -> tuple[dict[str, list[str]], dict[str, str]]:
    """What has been placed so far, and the pools that it gives."""
    placed = {
        key: [on for on in form.all(key) if on in VITALS] for key in ("hearts", "attack", "defense")
    }
    sheet = FullSheet(*map(tuple, placed.values()))  # type: ignore[arg-type]
    traits = [*VITALS, *(key for key in ("attack", "defense") if len(placed[key]) == 2)]
    return placed, {trait: str(sheet.tally(trait, ()).pool) for trait in traits}


def complete(placed: dict[str, list[str]]) -> bool:
    return list(map(len, placed.values())) == [HEARTS, 2, 2]


def bought(form: Form) -> tuple[dict[str, int], dict[str, int]]:
    """A Van Gogh draft's attributes and skills."""
    attributes = {name: form.number(name, 2, limits.DICE) or 1 for name in standard.ATTRIBUTES}
    skills = {name: form.number(name, 0, limits.DICE) or 0 for name in standard.LINKED}
    if own := form.text("own_skill").strip():
        skills[own] = form.number("own_dice", 1, limits.DICE) or 0
    return attributes, {name: dice for name, dice in skills.items() if dice > 0}


def sheet_of(system: str, form: Form) -> str:
    sheet: dict[str, object] = {
        "game": system,
        "name": form.text("name", " "),
        "description": form.text("description"),
    }
    if system == "vangogh":
        attributes, skills = bought(form)
        signs = {skill: form.text(f"sign {skill}") for skill in skills}
        passive = {name: form.text(name, "2") for name in standard.PASSIVES}
        return write(
            sheet | {"attributes": attributes, "skills": skills, "signs": signs, "passive": passive}
        )
    possessions: list[dict[str, object]] = []
    if weapon := form.text("weapon"):
        possessions.append(
            {
                "name": weapon,
                "damage": form.text("damage", "1d6"),
                "range": form.text("range", "melee"),
            }
        )
    if (armor := form.text("armor")) in ARMOR:
        possessions.append({"name": f"{armor.title()} armor", "modifiers": ARMOR[armor]})
    placed, _ = draft(form)
    return write(sheet | placed | {"hearts": Counter(placed["hearts"]), "possessions": possessions})
