"""Van Gogh's deeds in a line each: an attack with its two rolls, or an interval with all of its."""

from collections.abc import Iterator, Sequence

from sixes.engine.game import Event
from sixes.games.vangogh.rules.challenges import Challenge, Opposed
from sixes.games.vangogh.rules.checks import Requested
from sixes.games.vangogh.rules.detailed import Attacked, DamageRolled
from sixes.games.vangogh.rules.extended import ChallengeEnded, ChallengeSet
from sixes.games.vangogh.rules.interval import Assisted, IntervalSet, SideRolled, Worked
from sixes.games.vangogh.rules.joining_challenges import ParticipantSet
from sixes.games.vangogh.rules.rolls import Checked, Thrown
from sixes.games.vangogh.rules.simple import SimpleRolled, SimpleSet
from sixes.screens.deeds import Deed, Heard, Throw, as_an_aside, lines_of, throw_in
from sixes.story import Line, Who, purpose, verdict
from sixes.text import listed

_LABOR = (IntervalSet, Assisted, Worked, SideRolled)
_NEWS = (ChallengeSet, ChallengeEnded)


def tell(heard: Sequence[Heard]) -> Iterator[Deed | Heard]:
    told: list[list[Heard]] = []
    attacks: dict[int, list[Heard]] = {}
    interval: list[Heard] = []
    for one in heard:
        event = one.event
        if isinstance(event, _LABOR) or (interval and isinstance(event, _NEWS)):
            if not interval:
                told.append(interval)
            interval.append(one)
        elif isinstance(event, Attacked):
            told.append(attack := [one])
            attacks[event.who.id] = attack
        elif isinstance(event, Checked) and _target_of(event) and event.throw.who.id in attacks:
            attacks[event.throw.who.id].append(one)
        else:
            told.append([one])
    return map(_deed, told)


def _target_of(event: Checked) -> int:
    if isinstance(event, DamageRolled):
        return event.target.id
    return event.sequel.target if event.sequel else 0


def _deed(heard: list[Heard]) -> Deed | Heard:
    first = heard[0].event
    if isinstance(first, _LABOR):
        return _an_interval(heard)
    if isinstance(first, Attacked):
        return _an_attack(first.who, first.target, heard)
    if isinstance(first, DamageRolled):
        return _an_attack(first.throw.who, first.target, heard)
    if isinstance(first, Thrown):
        [throw] = _throws(heard)
        return Deed(_outcome(first, throw), "deed", heard[0].lines, [throw])
    return (
        as_an_aside(heard[0])
        if isinstance(first, Requested | SimpleSet | ParticipantSet)
        else heard[0]
    )


def _an_interval(heard: Sequence[Heard]) -> Deed:
    """The best roll leads, and each challenge's last news is its outcome."""
    news: dict[str, Line] = {}
    for one in heard:
        if isinstance(one.event, ChallengeSet):
            news[one.event.challenge.name] = (_standing(one.event.challenge),)
        elif isinstance(one.event, ChallengeEnded):
            news[one.event.name] = one.lines[0]
    gist = tuple(part for line in news.values() for part in (" ", *line))[1:]
    throws = _throws(heard)
    throws.sort(key=lambda throw: (not throw.by, -sum(die.counts for die in throw.dice)))
    return Deed(gist or ("An interval passes…",), "deed", lines_of(heard), throws, "interval")


def _standing(challenge: Challenge) -> str:
    if isinstance(challenge, Opposed):
        sides = (challenge.sides[index] for index in challenge.standing)
        return f"{challenge.name}: {listed(f'{side.name} {side.tally}' for side in sides)}."
    return f"{challenge.name} is at {challenge.tally}."


def _throws(heard: Sequence[Heard]) -> list[Throw]:
    return [throw for one in heard if (throw := _throw(one.event, one))]


def _throw(event: Event, heard: Heard) -> Throw | None:
    if isinstance(event, SideRolled):
        return throw_in(heard, None, event.roller)._replace(verdict=())
    if not isinstance(event, Thrown):
        return None
    who = event.throw.who
    trait = f"'s {event.throw.trait}" if who.stage == "open" else ""
    throw = throw_in(heard, who, *(["Damage"] if isinstance(event, DamageRolled) else [who, trait]))
    return throw._replace(verdict=()) if isinstance(event, Worked) else throw


def _an_attack(attacker: Who, target: Who, heard: Sequence[Heard]) -> Deed:
    verb, rest, last = "attacks", "", heard[-1].event
    if isinstance(last, DamageRolled):
        verb, rest = ("hurts", "") if last.throw.roll.success else ("hits", ", but not hard enough")
    elif isinstance(last, Checked):
        verb = "hits" if last.throw.roll.success else "misses"
    return Deed(
        (attacker, f" {verb} ", target, f"{rest}."),
        "deed",
        lines_of(heard),
        _throws(heard),
        "attack",
    )


def _outcome(event: Thrown, throw: Throw) -> Line:
    made = event.throw
    if isinstance(event, SimpleRolled):
        return (made.who, ": ", *throw.verdict, ".")
    trait = made.trait if made.who.stage == "open" else ""
    outcome: Line = (f"rolls {throw.result} on {trait}" if trait else "rolls",)
    if made.roll.success is not None:
        earned: Line = (", and wins ", *throw.verdict[1:]) if throw.verdict[1:] else ()
        outcome = (
            verdict(made.roll.success, "succeeds", "fails"),
            f" at {trait}" if trait else "",
            *earned,
        )
    why: Line = purpose(event.why) if isinstance(event, Checked) else ()
    return (made.who, " ", *outcome, *(why or (".",)))
