"""VitalRPG's words in an adventure: rolls, hazards, chases and races."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import prod

from msgspec.structs import replace

from sixes import limits
from sixes.adventure.grammar import Cast, Phrase
from sixes.adventure.lists import KnownNames, parts_of, read_npcs
from sixes.adventure.parts import PARTY, Cue, Listed, Term
from sixes.adventure.slips import Slips
from sixes.engine.command import Command
from sixes.games.vital.odds.blow import meeting
from sixes.games.vital.pool import read_vital
from sixes.games.vital.rules.character import VITALS, Character
from sixes.games.vital.rules.chase import FARTHEST_START, StartChase
from sixes.games.vital.rules.defense import Hazard
from sixes.games.vital.rules.distances import FARTHEST, read_distance
from sixes.games.vital.rules.game import Game
from sixes.games.vital.rules.groups import Group
from sixes.games.vital.rules.race import StartRace
from sixes.games.vital.rules.unopposed import Request
from sixes.odds.answer import rounded, spread_of
from sixes.refusal import Unreadable
from sixes.text import MINUS_SIGNS

LABELS: tuple[str, ...] = ("Chase", "Race")
WITH_A_LIST: tuple[str, ...] = ()

_TRAIT = f"(?:{'|'.join(VITALS)})"
_TRAITS = rf"{_TRAIT}(?:(?:, {_TRAIT}){{0,4}},? or {_TRAIT}| ?/ ?{_TRAIT}){{0,5}}"
_TN = r"(?:tn|target number)(?: of| ?[:=]| ?-)? ?([0-9]{1,9})\b"
_AGAINST = r"(?:[,:]| [-–—]| at| against| vs\.?| versus| with)?(?: an?)? ?"
_ROLL = r"(?: (?:roll|check|test|action)s?)?"
_SLOWEST = r"(?P<lowest>,? \(?(?:the )?(?:lowest|worst)(?: counts)?\)?)?"
# Fire or falling, but not a weapon's reach, a bonus, or the rats in "2d6 rats damage the sacks".
_KIND_OF_DAMAGE = (
    r"(?!(?:melee|ranged|extra|more|less|bonus|additional|for|to|and|or|as|in|on|no|the) )"
    r"[a-z]{2,20}(?:(?<!s)|(?<=ous))"
)
# Not compiled here: a command that only plays a scene should not wait for that.
_PHRASE = (
    rf"(?ai)\b(?:(?P<group>group(?: (?:roll|check) (?:on|of|for))? )?"
    rf"(?:(?P<traits>{_TRAITS}){_ROLL}{_AGAINST}(?:\({_TN}\)|{_TN})"
    rf"|{_TN},? (?P<group_after>group )?(?P<traits_after>{_TRAITS})\b{_ROLL})"
    rf"|(?P<damage>[0-9]{{0,9}}d6(?: ?[{MINUS_SIGNS}+] ?[0-9]{{1,9}})?)"
    rf"(?:(?: points)? of)?(?: {_KIND_OF_DAMAGE})? damage\b"
    rf"(?:{_AGAINST}(?:\((?:defense )?{_TN}\)|(?:defense )?{_TN}(?!,? {_TRAIT}\b)))?)"
    rf"(?(group){_SLOWEST})"
)
_THE_PARTY = r"(?i)(the )?(party|pcs|players|heroes|characters)"
_DISTANCE = r"(?:starting |start )?(?:at |from )?(?:a )?distance(?: of|:)? ([0-9]{1,9})"
_WHERE_TO = r"(?i)(to|for|across|up|down|through|over|along|into|out of|back|towards?) .+"


def phrases_among(characters: Collection[Character]) -> Callable[[str], Iterator[Phrase]]:
    slips = Slips(map(str.title, VITALS), "characteristic", has_tn=True)
    return lambda text: slips.among(text, _phrases(text))


def _phrases(text: str) -> Iterator[Phrase]:
    if re.search("(?i)tn|target n|d6", text):
        for found in re.finditer(_PHRASE, text):
            yield Phrase(*found.span(), partial(_roll_or_hazard, found))


def _roll_or_hazard(found: re.Match[str]) -> Cue:
    terms: dict[str, Term] = {}
    if tn := re.search(f"(?i){_TN}", found[0]):
        terms["against"] = limits.within(int(tn[1]), 0, limits.NUMBER, "A TN")
    if found["damage"]:
        terms["damage"] = str(read_vital(found["damage"]))
        return Cue(kind="hazard", label=found[0], terms=terms)
    terms["traits"] = _named(found["traits"] or found["traits_after"])
    if found["group"] or found["group_after"]:
        terms["counts"] = "lowest" if found["lowest"] else "highest"
    return Cue(kind="roll", label=found[0], terms=terms)


def _named(traits: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(_TRAIT, traits.lower())))


def challenges_among(characters: Collection[Character]) -> Callable[[str, str, list[str]], Cue]:
    return partial(_challenge, KnownNames([character.name for character in characters]))


def _challenge(known: KnownNames, label: str, terms: str, items: list[str]) -> Cue:
    reader = _Runners(known, label)
    parts = [*parts_of(terms), *items]
    for part in parts:
        reader.take(part)
    return reader.cue(", ".join(parts))


class _Runners:
    """Reads `Sexton flees, distance 2, Agility` and `the party against Tide, TN 4`."""

    def __init__(self, known: KnownNames, kind: str) -> None:
        self._known, self._kind = known, kind
        self._npcs: list[Listed] = []
        self._fleeing: list[str] = []
        self._running: list[str] = []
        self._terms: dict[str, Term] = {"traits": ("agility",)}

    def take(self, part: str) -> None:
        def fits(pattern: str) -> re.Match[str] | None:
            return re.fullmatch(pattern, part, re.IGNORECASE | re.ASCII)

        if found := fits(rf"(?:on |with |rolling )?({_TRAITS}){_ROLL}(?:{_AGAINST}\(?{_TN}\)?)?"):
            self._terms["traits"] = _named(found[1])
            self._terms |= {"against": int(found[2])} if found[2] else {}
        elif found := fits(_TN):
            self._terms["against"] = int(found[1])
        elif found := fits(_DISTANCE):
            self._terms["distance"] = int(found[1])
        elif fits("(at )?the (pace of the )?slowest( sets the pace)?|slowest"):
            self._terms["lowest"] = True
        elif found := fits(r"(.+?) (?:flees?|runs?|escapes?|bolts?)(?: from (.+)| .+)?"):
            self._fleeing += self._names(found[1])
            self._running += self._names(found[2]) if found[2] else []
        elif found := fits(r"(.+?) (?:chases?|pursues?|follows?|after)(?: (.+))?"):
            self._running += self._names(found[1])
            self._fleeing += self._names(found[2]) if found[2] else []
        elif found := fits(r"(?:(.+?) )?(?:against|races?|vs\.?|versus) (.+)"):
            self._running += [*self._names(found[1] or PARTY), *self._names(found[2])]
        elif self._kind == "chase" and not self._fleeing and not fits(f".+ {_DISTANCE}"):
            self._fleeing += self._names(part)
        elif not fits(_WHERE_TO):
            self._running += self._names(part)

    def _names(self, text: str) -> list[str]:
        """Each with any distance of its own, as `Tide@4`."""
        placed = re.fullmatch(rf"(?i)(.+?) (?:starts? )?{_DISTANCE}", text)
        names = []
        for one in re.split("(?i) and ", placed[1] if placed else text):
            npcs = () if re.fullmatch(_THE_PARTY, one) else read_npcs([one], self._known)
            self._npcs += npcs
            names += [listed.name for listed in npcs] or [PARTY]
        return [f"{name}@{placed[2]}" if placed else name for name in names]

    def cue(self, label: str) -> Cue:
        running = self._running
        if PARTY not in (read_distance(name)[0] for name in (*running, *self._fleeing)):
            running = [PARTY, *running]
        if self._kind == "race" and "against" not in self._terms:
            raise Unreadable("A race needs a TN. Write it as: Race: against Tide, Agility TN 4")
        if self._kind == "race":
            running = [*running, *self._fleeing]
        elif not (self._fleeing and running) or "against" in self._terms:
            raise Unreadable(
                "A chase has someone who flees, someone who follows, and no TN."
                " Write it as: Chase: Thief flees, distance 3"
            )
        farthest = FARTHEST if self._kind == "race" else FARTHEST_START
        for distance in *(read_distance(name)[1] for name in running), self._terms.get("distance"):
            if isinstance(distance, int):
                limits.within(distance, 1, farthest, "A starting distance")
        tn = self._terms.get("against", 0)
        limits.within(tn if isinstance(tn, int) else 0, 0, limits.NUMBER, "A TN")
        terms = self._terms | {"fleeing": tuple(self._fleeing), "running": tuple(running)}
        return Cue(kind=self._kind, label=label, npcs=tuple(self._npcs), terms=terms)


def commands(cue: Cue, cast: Cast) -> list[Command]:
    party, traits = tuple(c.name for c in cast[PARTY]), ",".join(cue.names("traits"))
    tn = cue.number("against") if "against" in cue.terms else None

    def members(term: str) -> tuple[str, ...]:
        placed = map(read_distance, cue.names(term))
        return tuple(
            f"{character.name}@{distance}" if distance else character.name
            for name, distance in placed
            for character in cast[name]
        )

    match cue.kind, cue.terms.get("counts"):
        case "hazard", _:
            standing = tuple(c.name for c in cast[PARTY] if not c.fallen) or party
            return [Hazard(who=standing, pool=str(cue.terms["damage"]), tn=tn)]
        case "roll", "highest" | "lowest" as counts:
            return [Group(who=party, trait=traits, tn=tn, counts=counts)]
        case "roll", _:
            return [Request(who=party, trait=traits, tn=tn)]
    running = tuple(name for name in members("running") if not _is_down(name, cast))
    if cue.kind == "race":
        distance = cue.number("distance") or FARTHEST
        return [StartRace(racers=running, distance=distance, trait=traits, tn=tn)]
    chase = StartChase(target=",".join(members("fleeing")), chasers=running, trait=traits)
    lowest = bool(cue.terms.get("lowest"))
    return [replace(chase, distance=cue.number("distance") or chase.distance, lowest=lowest)]


def _is_down(name: str, cast: Cast) -> bool:
    return any(c.fallen and c.name == read_distance(name)[0] for c in cast[PARTY])


def chances(cue: Cue, party: Sequence[Character], game: Game) -> str:
    if cue.kind not in ("roll", "hazard") or "against" not in cue.terms:
        return ""
    traits, tn = cue.names("traits") or ("defense",), cue.number("against")
    each = [max(meeting(character.pool(trait), tn) for trait in traits) for character in party]
    match cue.terms.get("counts"):
        case "highest":
            return rounded(1 - prod(1 - chance for chance in each))
        case "lowest":
            return rounded(prod(each))
    return spread_of(each) + (" to escape" if cue.kind == "hazard" else "")
