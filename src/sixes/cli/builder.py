"""`sixes build`: a character by question and answer."""

import re
import sys
from collections.abc import Callable
from typing import TypeVar

import click

from sixes import limits
from sixes.cli import output
from sixes.pools.notation import read_vital
from sixes.refusal import Illegal, Refusal, Unreadable
from sixes.text import clean, clean_name, pick_name, quoted
from sixes.vangogh import character as standard
from sixes.vangogh.cast import read_skill
from sixes.vital.cast import Build
from sixes.vital.character import HEARTS, VITALS

T = TypeVar("T")
Answers = dict[str, object]


def _ask(question: str, read: Callable[[str], T], default: str = "") -> T:
    """Ask until the answer can be read."""
    while True:
        click.echo(f"{question}{f' [{default}]' if default else ''}: ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            raise Unreadable(
                "The answers ended before the character was finished. Nobody was added."
            )
        try:
            return read(line.strip() or default)
        except Refusal as refusal:
            if not sys.stdin.isatty():
                raise
            output.complain(str(refusal))


def _number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (found := re.fullmatch("([0-9]{1,9}) ?[dD]?", text)):
            raise Unreadable(f"{quoted(text)} is not a number. Type one from {low} to {high}.")
        return limits.within(int(found[1]), low, high, "The number")

    return read


def _characteristics(count: int, among: list[str], distinct: bool) -> Callable[[str], list[str]]:
    def read(text: str) -> list[str]:
        named = [pick_name(name, among, "choice") for name in re.split("[ ,]+", text) if name]
        if len(set(named) if distinct else named) != count or len(named) != count:
            raise Illegal(f"Name {count}{' different ones' * distinct}. A first letter will do.")
        return named

    return read


def _vital() -> Answers:
    output.complain(
        f"The characteristics: {', '.join(map(str.title, VITALS))}. Each heart adds a die."
    )
    hearts = _ask(
        "Three hearts, which may share one (v v l)", _characteristics(HEARTS, list(VITALS), False)
    )
    attack = _ask("Two to link to attack", _characteristics(2, list(VITALS), True))
    rest = [trait for trait in VITALS if trait not in attack]
    defense = _ask(f"Two to link to defense ({', '.join(rest)})", _characteristics(2, rest, True))
    answers: Answers = {
        "hearts": ",".join(hearts),
        "attack": ",".join(attack),
        "defense": ",".join(defense),
    }
    fields = Build.fields()
    if weapon := _ask("A weapon, or nothing", fields["weapon"].read):
        answers |= {
            "weapon": weapon,
            "damage": _ask("Its damage", lambda text: str(read_vital(text)), "1d6"),
        }
        answers["range"] = _ask("melee, ranged or both", fields["range"].read, "melee")
    answers["armor"] = _ask("Armor: none, light, medium or heavy", fields["armor"].read, "none")
    answers["potions"] = _ask("Healing potions, of 1 VP each", fields["potions"].read, "0")
    output.complain("For anything else that they carry, use: possession give")
    return answers


def _vangogh() -> Answers:
    attributes: dict[str, int] = {}
    for name in standard.ATTRIBUTES:
        left = standard.ATTRIBUTE_DICE - sum(attributes.values())
        even = max(1, left // (len(standard.ATTRIBUTES) - len(attributes)))
        question = f"{name}, usually 1 to {standard.HIGHEST_ATTRIBUTE} ({left} dice left)"
        attributes[name] = _ask(question, _number(1, limits.DICE), str(even))
    for name, linked in standard.SKILLS.items():
        output.complain(f"{name} {attributes[name]}D: {', '.join(linked)}")
    output.complain(
        "A level costs 1 up to the attribute, and 2 above it. Other skills are welcome."
    )
    skills: dict[str, int] = {}
    while True:
        spent = (
            f"{standard.skill_points(attributes, skills)} of {standard.SKILL_POINTS} points spent"
        )
        if not (
            bought := _ask(
                f"A skill and its dice, or nothing to go on ({spent})",
                lambda text: read_skill(text) if text else None,
            )
        ):
            break
        if bought[0] not in standard.LINKED:
            output.complain(f"{bought[0]} is a skill of your own. To drop it, give it 0 dice.")
        skills = {name: dice for name, dice in (skills | dict([bought])).items() if dice}
    signs = {}
    while skills and (
        skill := _ask(
            "A skill with a Sign, or nothing", lambda t: t and pick_name(t, skills, "skill")
        )
    ):
        signs[skill] = _ask(f"The Sign of {skill}", lambda text: clean(text, "The Sign"))
    passive = {name: _ask(name, _number(0, limits.NUMBER), "2") for name in standard.PASSIVES}
    numbers = {name.lower(): number for name, number in (attributes | passive).items()}
    listed = [f"{name} {dice}" for name, dice in skills.items()]
    return {
        **numbers,
        "skills": listed,
        "signs": [f"{name}={sign}" for name, sign in signs.items()],
    }


def interview(system: str) -> Answers:
    """The values of `build`."""
    answers: Answers = {"name": _ask("Name", clean_name)}
    answers["description"] = _ask("Description", lambda text: clean(text, "The description"))
    return answers | (_vital() if system == "vital" else _vangogh())
