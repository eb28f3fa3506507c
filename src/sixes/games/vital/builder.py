"""The questions that make a character."""

import re
from collections.abc import Callable

from sixes.engine.interview import Answers, Interviewer
from sixes.games.vital.pool import read_vital
from sixes.games.vital.rules.cast import Build
from sixes.games.vital.rules.character import HEARTS, VITALS
from sixes.refusal import Illegal
from sixes.text import pick_name


def _characteristics(count: int, among: list[str], distinct: bool) -> Callable[[str], list[str]]:
    def read(text: str) -> list[str]:
        named = [pick_name(name, among, "choice") for name in re.split("[ ,]+", text) if name]
        if len(set(named) if distinct else named) != count or len(named) != count:
            raise Illegal(
                f"Name {count}{' different ones' if distinct else ''}. A first letter will do."
            )
        return named

    return read


def interview(face: Interviewer) -> Answers:
    face.say(f"The characteristics: {', '.join(map(str.title, VITALS))}. Each heart adds a die.")
    hearts = face.ask(
        "Three hearts, which may share one (v v l)", _characteristics(HEARTS, list(VITALS), False)
    )
    attack = face.ask("Two to link to attack", _characteristics(2, list(VITALS), True))
    rest = [trait for trait in VITALS if trait not in attack]
    defense = face.ask(
        f"Two to link to defense ({', '.join(rest)})", _characteristics(2, rest, True)
    )
    answers: Answers = {
        "hearts": ",".join(hearts),
        "attack": ",".join(attack),
        "defense": ",".join(defense),
    }
    fields = Build.fields()
    if weapon := face.ask("A weapon, or nothing", fields["weapon"].read):
        answers |= {
            "weapon": weapon,
            "damage": face.ask("Its damage", lambda text: str(read_vital(text)), "1d6"),
        }
        answers["range"] = face.ask("melee, ranged or both", fields["range"].read, "melee")
    answers["armor"] = face.ask("Armor: none, light, medium or heavy", fields["armor"].read, "none")
    answers["potions"] = face.ask("Healing potions, of 1 VP each", fields["potions"].read, "0")
    return answers
