"""A challenge's terms as a GM writes them: `The leak, Athletics, Challenge 2D, from 8, goal 15`."""

import re
from collections import Counter
from collections.abc import Collection
from typing import cast

from sixes import limits
from sixes.adventure.lists import KnownNames, parts_of, read_listed
from sixes.adventure.parts import Cue, Listed, Term
from sixes.engine.naming import bare
from sixes.games.vangogh.rules.challenges import Building, Maintenance, Opposed, Side
from sixes.games.vangogh.rules.character import ATTRIBUTES, LINKED, Character
from sixes.refusal import Unreadable
from sixes.text import clean_name, listed, quoted

# Each is tried at every word of the text.
_MOST_TRAITS = 200
_N = "([0-9]{1,9})"
_NUMBERS = {
    "goal": rf"(?:goal(?: of|:)?|(?:first )?to) {_N}(?: successes)?|{_N} successes",
    "against": rf"difficulty:? {_N}",
    "start": rf"(?:from|start(?:s|ing)?(?: at|:)?) {_N}",
    "max": rf"(?:at most|max(?:imum)?:?|up to) {_N}",
    "dice": rf"(?:challenge(?: dice| rating)?:? |against )?{_N} ?d",
    "per_die": rf"{_N}(?: successes)? (?:a|per|for each) die",
    "within": rf"(?:with)?in {_N} intervals?",
    "lead": rf"(?:(?:the party|we) leads? by|(?:a )?lead(?: of|:)?) {_N}",
    "their_lead": rf"(?:they lead by|their lead:?) {_N}",
}
_ALLOWED = {
    "simple": {"against", "rungs"},
    "building": {"goal", "against", "start", "per_die", "wears_down", "within"},
    "maintenance": {"goal", "against", "start", "max", "dice"},
    "opposed": {"goal", "against", "dice", "lead", "rival", "their_traits", "tug_of_war"},
}
EXAMPLES = {
    "simple": "Simple: Athletics or Fighting; 4 = cuts him off; 2 = hangs on",
    "building": "Building: The raft, Repair, goal 10",
    "maintenance": "Maintenance: The leak, Athletics, Challenge 2D, from 8, goal 15",
    "opposed": "Opposed: The run, Helm against Cutter 4D, goal 5",
}
_RUNG = rf"{_N}\+?(?: or more)?(?: success(?:es)?)? ?[=:–—-] ?"
_A_FIGURE = (
    rf"(?i)^(?:{_RUNG}|{_N}$)|\b(?:goal|difficulty|tn|lead|first to)(?: of| by|:)? ?[0-9]"
    r"|\b[0-9]+ ?(?:d|d6|success(?:es)?|intervals?)\b"
)


class Traits:
    """The standard ones, and any others that an adventure's characters have."""

    def __init__(self, characters: Collection[Character]) -> None:
        own = Counter(trait for character in characters for trait in character.traits)
        names = (*ATTRIBUTES, *LINKED, *dict(own.most_common(_MOST_TRAITS)))
        self._names = {name.lower(): name for name in names}
        self.names = tuple(self._names.values())
        self._one = f"(?:{'|'.join(map(re.escape, sorted(self._names, key=len, reverse=True)))})"
        one = self._one
        self.pattern = rf"{one}(?:(?:, {one}){{0,4}},? or {one}| ?/ ?{one}){{0,5}}"

    def named(self, text: str) -> tuple[str, ...]:
        found = re.findall(rf"(?i)(?<!\w){self._one}(?!\w)", text)
        return tuple(dict.fromkeys(self._names.get(name.lower(), name) for name in found))


def read_terms(
    traits: Traits, known: KnownNames, kind: str, text: str, items: list[str]
) -> Cue | None:
    """None for prose, such as `Building: the old customs house`."""
    reader = _Terms(kind, traits, known)
    parts = [*parts_of(text), *items]
    if not any(_looks_like_a_term(part, traits) for part in parts):
        return None
    label = ", ".join(parts)
    if kind == "simple":
        # An outcome may hold commas of its own.
        before, *rungs = re.split(rf"(?i)(?:^|[;,] ?)(?={_RUNG.replace(_N, '[0-9]+')})", text)
        parts = [*parts_of(before), *rungs, *items]
        label = "; ".join(filter(None, [before, *rungs, *items]))
    for part in parts:
        reader.take(part.strip())
    return reader.cue(label)


def _looks_like_a_term(part: str, traits: Traits) -> bool:
    """Within prose only its capital tells a trait from a word such as "will"."""
    return bool(
        re.search(_A_FIGURE, part)
        or any(trait in part for trait in traits.named(part))
        or re.fullmatch(rf"(?i){traits.pattern}(?: (?:against|vs\.?|versus) .+)?", part)
    )


class _Terms:
    def __init__(self, kind: str, traits: Traits, known: KnownNames) -> None:
        self._kind, self._traits, self._known = kind, traits, known
        self._terms: dict[str, Term] = {}
        self._rungs: list[str] = []
        self._npcs: tuple[Listed, ...] = ()

    def _refusal(self, cause: str) -> Unreadable:
        return Unreadable(f"{cause} Write it as: {EXAMPLES[self._kind]}")

    def _set(self, **terms: Term) -> None:
        for name, value in terms.items():
            if name == "traits":
                value = (
                    *cast(tuple[str, ...], self._terms.get(name, ())),
                    *cast(tuple[str, ...], value),
                )
            elif name in self._terms:
                raise self._refusal("One of its terms is given twice.")
            self._terms[name] = value

    def take(self, part: str) -> None:
        def fits(pattern: str) -> re.Match[str] | None:
            return re.fullmatch(pattern, part, re.IGNORECASE)

        traits = rf"(?:with |on |using |or )?({self._traits.pattern})"
        if self._kind == "simple" and (found := fits(f"{_RUNG}(.+)")):
            self._rungs.append(f"{found[1]}={found[2].rstrip('.')}")
        elif found := fits(f"from {_N} of {_N}"):
            self._set(start=int(found[1]), max=int(found[2]))
        elif self._take_number(part):
            return
        elif found := fits(traits):
            self._set(traits=self._traits.named(found[1]))
        elif found := fits(rf"(?:{traits} )?(?:against|vs\.?|versus) (.+)"):
            self._set(traits=self._traits.named(found[1] or ""))
            self._take_rival(found[2])
        elif fits("(a )?tug[ -]of[ -]war"):
            self._set(tug_of_war=True)
        elif found := fits("wears? down (.+)"):
            self._set(wears_down=found[1])
        elif found := fits(r"(?:an? |each )?interval(?: is| lasts| of|:)? (.+)|(.+) an interval"):
            self._set(interval=clean_name(found[1] or found[2], "An interval"))
        elif not self._terms:
            self._set(name=clean_name(part, "A challenge's name"))
        else:
            raise self._refusal(f"Cannot read {quoted(part)}.")

    def _take_number(self, part: str) -> bool:
        for name, pattern in _NUMBERS.items():
            if found := re.fullmatch(pattern, part, re.IGNORECASE):
                number = int(next(filter(None, found.groups())))
                self._set(**({"lead": -number} if name == "their_lead" else {name: number}))
                return True
        return False

    def _take_rival(self, text: str) -> None:
        own_trait = rf"(?i)(.+?)(?:['’]s | \(| with | on )({self._traits.pattern})\)?"
        if found := re.fullmatch(rf"(?i)(.+?)(?:['’]s)?[ :(]{{1,3}}{_N} ?d\)?", text):
            name = clean_name(bare(found[1]), "A side's name")
            self._set(rival=name[:1].upper() + name[1:], dice=int(found[2]))
            return
        found = re.fullmatch(own_trait, text)
        self._npcs = (read_listed(found[1] if found else text, self._known),)
        self._set(
            rival=self._npcs[0].name, their_traits=self._traits.named(found[2] if found else "")
        )

    def cue(self, label: str) -> Cue:
        terms = {"name": self._kind.title()} | self._terms
        terms |= {"rungs": tuple(self._rungs)} if self._rungs else {}
        if terms.keys() - _ALLOWED[self._kind] - {"name", "traits", "interval"}:
            raise self._refusal("One of its terms belongs to another kind of challenge.")
        if not terms.get("traits"):
            raise self._refusal("It does not say what the party rolls.")
        cue = Cue(kind=self._kind, label=label, npcs=self._npcs, terms=terms)
        if missing := _missing(cue):
            raise self._refusal(f"It lacks {missing}.")
        if "goal" in terms and terms.keys() & {"wears_down", "per_die"}:
            raise self._refusal("One that wears another down has no goal of its own.")
        _check_numbers(cue)
        return cue


def _missing(cue: Cue) -> str:
    has = cue.terms.keys()
    match cue.kind:
        case "simple":
            return "" if has & {"rungs", "against"} else "its outcomes, or a difficulty"
        case "building" if has & {"wears_down", "per_die"} and "goal" not in has:
            needed = {"wears_down": "what it wears down", "per_die": "the successes a die"}
        case "building":
            needed = {"goal": "a goal"}
        case "maintenance":
            needed = {"dice": "its Challenge dice", "start": "the tally that it starts from"}
        case _:
            needed = {"rival": "a rival"}
    return listed(words for term, words in needed.items() if term not in has)


def _check_numbers(cue: Cue) -> None:
    """By the rules' own checks, so that the GM learns of a slip before the evening."""

    def given(term: str) -> int | None:
        return cue.number(term) if term in cue.terms else None

    limits.within(cue.number("against"), 0, limits.NUMBER, "A difficulty")
    goal, start = given("goal"), cue.number("start")
    if cue.kind == "building":
        Building(
            goal=goal, tally=start, per_die=given("per_die"), within=given("within")
        ).check_start()
    elif cue.kind == "maintenance":
        upkeep = Maintenance(
            rating=cue.number("dice"), goal=goal, tally=start, maximum=given("max")
        )
        upkeep.check_start()
        upkeep.check_goal()
    elif cue.kind == "opposed":
        limits.dice_in_pool(1 if "dice" not in cue.terms else cue.number("dice"))
        sides = (Side("", abs(cue.number("lead"))),)
        Opposed(goal=5 if goal is None else goal, sides=sides).check_start()
    elif len({rung.partition("=")[0] for rung in cue.names("rungs")}) < len(cue.names("rungs")):
        raise Unreadable("Two rungs need the same number of successes. Keep one.")
