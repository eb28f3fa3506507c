"""Van Gogh's words in an adventure: rolls, and the four kinds of challenge."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from sixes import limits
from sixes.adventure.grammar import Cast, Phrase
from sixes.adventure.lists import KnownNames
from sixes.adventure.parts import PARTY, Cue
from sixes.adventure.slips import Slips
from sixes.engine.command import Command
from sixes.games.vangogh.challenge_terms import Traits, read_terms
from sixes.games.vangogh.odds import successes
from sixes.games.vangogh.pool import Stakes
from sixes.games.vangogh.rules.character import LINKED, Character
from sixes.games.vangogh.rules.checks import Request
from sixes.games.vangogh.rules.extended import (
    StartBuilding,
    Starting,
    StartMaintenance,
    StartOpposed,
)
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.rules.joining_challenges import Join
from sixes.games.vangogh.rules.simple import Simple
from sixes.odds.answer import spread_of

LABELS: tuple[str, ...] = ("Simple", "Building", "Maintenance", "Opposed")
WITH_A_LIST: tuple[str, ...] = ("simple",)
THE_PARTY = "The party"

_DIFFICULTY = r"difficulty(?: of| ?[:=])? ?([0-9]{1,9})\b"


def phrases_among(characters: Collection[Character]) -> Callable[[str], Iterator[Phrase]]:
    traits = Traits(characters)
    roll = r"(?: (?:roll|check|test)s?)?"
    against = r"(?:[,:]| [-–—]| at| against| vs\.?| with)?(?: an?)? ?"
    pattern = re.compile(
        rf"(?i)\b(?:(?P<traits>{traits.pattern}){roll}{against}(?:\({_DIFFICULTY}\)|{_DIFFICULTY})"
        rf"|{_DIFFICULTY},? (?P<traits_after>{traits.pattern})\b{roll})"
    )

    def phrases(text: str) -> Iterator[Phrase]:
        for found in pattern.finditer(text) if "difficulty" in text.lower() else ():
            yield Phrase(*found.span(), partial(_roll, found, traits))

    slips = Slips(traits.names, "trait", has_tn=False)
    return lambda text: slips.among(text, phrases(text))


def _roll(found: re.Match[str], traits: Traits) -> Cue:
    number = next(group for group in found.groups() if group and group.isdigit())
    difficulty = limits.within(int(number), 0, limits.NUMBER, "A difficulty")
    named = traits.named(found["traits"] or found["traits_after"])
    return Cue(kind="roll", label=found[0], terms={"traits": named, "against": difficulty})


def challenges_among(
    characters: Collection[Character],
) -> Callable[[str, str, list[str]], Cue | None]:
    known = KnownNames([character.name for character in characters])
    return partial(read_terms, Traits(characters), known)


def best_trait(character: Character, traits: Sequence[str]) -> str:
    """One who is untrained rolls the skill's attribute, and with none of that, one die."""
    own = [trait for trait in traits if trait in character.traits]
    linked = [LINKED[t] for t in traits if LINKED.get(t) in character.traits]
    return max(own or linked, key=character.dice, default="1D")


def _best_first(characters: Sequence[Character], traits: Sequence[str]) -> list[Character]:
    able = [c for c in characters if not c.fallen] or list(characters)
    # Of two with as many dice, one who is trained comes first.
    return sorted(able, key=lambda c: (-c.dice(best := best_trait(c, traits)), best not in traits))


def _shortlist(character: Character, traits: Sequence[str]) -> str:
    return ",".join(t for t in traits if t in character.traits) or best_trait(character, traits)


def commands(cue: Cue, cast: Cast) -> list[Command]:
    traits, name = cue.names("traits"), str(cue.terms.get("name", ""))
    team = _best_first(cast[PARTY], traits)
    difficulty = cue.number("against") if "against" in cue.terms else None
    if cue.kind == "roll":
        asked = (character for character in cast[PARTY] if character in team)
        return [
            Request(who=(c.name,), trait=_shortlist(c, traits), difficulty=difficulty)
            for c in asked
        ]
    if cue.kind == "simple":
        skills = _shortlist(team[0], traits)
        rungs = cue.names("rungs")
        return [Simple(who=(team[0].name,), skills=skills, rung=rungs, difficulty=difficulty)]
    if "wears_down" in cue.terms:
        # The others are needed for the challenge that it wears down.
        team = team[:1]
    side = THE_PARTY if cue.kind == "opposed" else ""
    joining = [
        Join(challenge=name, who=c.name, trait=best_trait(c, traits), side=side) for c in team
    ]
    for listed in cue.npcs:
        theirs = cue.names("their_traits") or traits
        joining += (
            Join(challenge=name, who=c.name, trait=best_trait(c, theirs), side=listed.name)
            for c in _best_first(cast[listed.name], theirs)
        )
    starting = replace(_starting(cue, name), difficulty=difficulty)
    return [replace(starting, interval=str(cue.terms.get("interval", ""))), *joining]


def _starting(cue: Cue, name: str) -> Starting:
    goal = cue.number("goal") or None
    if cue.kind == "building":
        linked, per_die = str(cue.terms.get("wears_down", "")), cue.number("per_die") or None
        return StartBuilding(
            name=name,
            goal=goal,
            start=cue.number("start"),
            wears_down=linked,
            per_die=per_die,
            within=cue.number("within") or None,
        )
    if cue.kind == "maintenance":
        return StartMaintenance(
            name=name,
            challenge=f"{cue.number('dice')}D",
            start=cue.number("start"),
            goal=goal,
            max=cue.number("max") or None,
        )
    rival = str(cue.terms["rival"])
    sides = (
        f"{THE_PARTY}=",
        f"{rival}={cue.number('dice')}D" if "dice" in cue.terms else f"{rival}=",
    )
    lead = cue.number("lead")
    return StartOpposed(
        name=name,
        sides=sides if lead >= 0 else sides[::-1],
        goal=goal or 5,
        lead=abs(lead),
        tug_of_war=bool(cue.terms.get("tug_of_war")),
    )


def chances(cue: Cue, party: Sequence[Character], game: Game) -> str:
    if cue.kind != "roll":
        return ""
    pools = (game.pool_of(c.id, best_trait(c, cue.names("traits"))) for c in party)
    return spread_of([successes.succeeds(pool, Stakes(cue.number("against"))) for pool in pools])
