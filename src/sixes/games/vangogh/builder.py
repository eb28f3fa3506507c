"""The questions that make a character."""

from sixes import limits
from sixes.engine.interview import Answers, Interviewer, number_from
from sixes.games.vangogh.rules.cast import Build, read_skill
from sixes.games.vangogh.rules.character import (
    ATTRIBUTE_DICE,
    ATTRIBUTES,
    HIGHEST_ATTRIBUTE,
    LINKED,
    MOST_TALENTS,
    PASSIONS,
    PASSIVES,
    SKILL_POINTS,
    SKILLS,
    skill_points,
)
from sixes.games.vangogh.sheet import read_possession
from sixes.text import clean, pick_name


def interview(face: Interviewer) -> Answers:
    attributes: dict[str, int] = {}
    for name in ATTRIBUTES:
        left = ATTRIBUTE_DICE - sum(attributes.values())
        even = max(1, left // (len(ATTRIBUTES) - len(attributes)))
        question = f"{name}, usually 1 to {HIGHEST_ATTRIBUTE} ({left} dice left)"
        attributes[name] = face.ask(question, number_from(1, limits.DICE), str(even))
    for name, linked in SKILLS.items():
        face.say(f"{name} {attributes[name]}D: {', '.join(linked)}")
    face.say("A level costs 1 up to the attribute, and 2 above it. Other skills are welcome.")
    skills: dict[str, int] = {}
    while True:
        spent = f"{skill_points(attributes, skills)} of {SKILL_POINTS} points spent"
        if not (
            bought := face.ask(
                f"A skill and its dice, or nothing to go on ({spent})",
                lambda text: read_skill(text) if text else None,
            )
        ):
            break
        if bought[0] not in LINKED:
            face.say(f"{bought[0]} is a skill of your own. To drop it, give it 0 dice.")
        skills = {name: dice for name, dice in (skills | dict([bought])).items() if dice}
    signs = {}
    while skills and (
        skill := face.ask(
            "A skill with a Sign, or nothing", lambda t: t and pick_name(t, skills, "skill")
        )
    ):
        signs[skill] = face.ask(f"The Sign of {skill}", lambda text: clean(text, "The Sign"))
    passive = {name: face.ask(name, number_from(0, limits.NUMBER), "2") for name in PASSIVES}
    extras = _extras(face) if face.offer("Add gear, Talents or Passions? They can wait") else {}
    numbers = {name.lower(): number for name, number in (attributes | passive).items()}
    listed = [f"{name} {dice}" for name, dice in skills.items()]
    return {
        **numbers,
        **extras,
        "skills": listed,
        "signs": [f"{name}={sign}" for name, sign in signs.items()],
    }


def _extras(face: Interviewer) -> Answers:
    fields = Build.fields()
    answers: Answers = {}
    if weapon := face.ask("A weapon, or nothing", fields["weapon"].read):
        answers = {"weapon": weapon, "damage": face.ask("Its damage", _damage, "Might+1D")}
    answers["armor"] = face.ask("Armor: none, light, medium or heavy", fields["armor"].read, "none")
    talents: dict[str, int] = {}
    while len(talents) < MOST_TALENTS and (
        talent := face.ask(
            "A Talent and its dice, or nothing", lambda t: read_skill(t) if t else None
        )
    ):
        talents |= dict([talent])
    stirs = {
        passion: face.ask(f"What stirs {passion}, or nothing", lambda t: clean(t, "A Passion"))
        for passion in PASSIONS
    }
    return answers | {
        "talents": [f"{name} {dice}" for name, dice in talents.items()],
        "passions": [f"{passion}={text}" for passion, text in stirs.items() if text],
    }


def _damage(text: str) -> str:
    return str(read_possession({"name": "The weapon", "damage": text}).damage)
