"""VitalRPG's deeds in a line each: "Jo fells Ghoul 1", with the three rolls behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sixes.games.vital.rules.attack import Attacked
from sixes.games.vital.rules.auto import AutoBegan
from sixes.games.vital.rules.damage import DamageRolled, HeartsLost
from sixes.games.vital.rules.defense import Defended, HazardMet
from sixes.games.vital.rules.distances import DistanceRolled
from sixes.games.vital.rules.initiative import InitiativeRolled
from sixes.games.vital.rules.opposed import Opposed, Reacted
from sixes.games.vital.rules.rolls import Thrown
from sixes.games.vital.rules.scene import RoundBegan, round_name
from sixes.games.vital.rules.turns import TurnEnded
from sixes.games.vital.rules.unopposed import Checked, Requested
from sixes.screens.deeds import Deed, Heard, Throw, as_an_aside, lines_of, throw_in
from sixes.story import Line, Part, Who, each, named_in, purpose, verdict

_PENDING, _HIT, _HARMLESS = "attacks", "hits", "hits harmlessly"


@dataclass
class _Blow:
    """An attack or a hazard. Its defenses and damage may come long after, among other blows'."""

    attacker: Who | None
    outcomes: dict[Who, str]
    """What it has done to each target so far, as a verb."""
    heard: list[Heard] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    source: str = "The blow"

    def target(self, who: Who, *outcomes: str) -> Who | None:
        fitting = (
            one for one, now in self.outcomes.items() if one.id == who.id and now in outcomes
        )
        return next(fitting, None)

    def deed(self) -> Deed:
        gist: list[Part] = [self.attacker or self.source]
        for at, verb in enumerate(dict.fromkeys(self.outcomes.values())):
            whom = each(who for who, outcome in self.outcomes.items() if outcome == verb)
            gist += [", and " if at else " ", *self._saying(verb, whom)]
        return Deed((*gist, "."), "deed", lines_of(self.heard), self.throws, "attack")

    def _saying(self, verb: str, whom: Line) -> Line:
        if verb == _HARMLESS:
            return ("hits ", *whom, ", but does no harm")
        return ("threatens " if verb == _PENDING and not self.attacker else f"{verb} ", *whom)


@dataclass
class _Round:
    title: str
    heard: list[Heard] = field(default_factory=list)

    def deed(self) -> Deed:
        return Deed((self.title,), "heading", lines_of(self.heard))


class _Telling:
    def __init__(self) -> None:
        self.told: list[_Blow | _Round | Deed | Heard] = []
        self._aimed_at: dict[int, list[_Blow]] = {}
        self._damaged: tuple[_Blow, Who] | None = None

    def hear(self, heard: Heard) -> None:
        match event := heard.event:
            case Attacked(throw=made):
                _, *targets = named_in(heard.lines[0])
                blow = self._begin(made.who, targets)
                weapon = event.weapon if made.who.stage == "open" else ""
                self._add(
                    blow, heard, throw_in(heard, made.who, made.who, f"'s {weapon or 'attack'}")
                )
            case HazardMet():
                self._hazard(heard)
            case Defended(throw=made):
                blow, target = self._aimed(made.who, None, _PENDING)
                blow.outcomes[target] = "misses" if made.roll.success else _HIT
                self._add(blow, heard, throw_in(heard, made.who, made.who, " defends"))
            case DamageRolled():
                blow, target = self._damaged = self._aimed(event.who, event.source, _HIT, _PENDING)
                blow.outcomes[target] = _HARMLESS
                whom = (" to ", target) if len(blow.outcomes) > 1 else ()
                self._add(blow, heard, throw_in(heard, None, "Damage", *whom))
            case HeartsLost() if self._damaged and self._damaged[1].id == event.who.id:
                (blow, target), self._damaged = self._damaged, None
                blow.outcomes[target] = "wounds" if event.vp else "fells"
                blow.heard.append(heard)
            case RoundBegan():
                self.told.append(_Round(round_name(event.round)))
            case InitiativeRolled():
                self._round().heard.append(heard)
            case TurnEnded() | Requested() | AutoBegan():
                self.told.append(as_an_aside(heard))
            case Thrown():
                self.told.append(_a_roll(event, heard))
            case _:
                self.told.append(heard)

    def _hazard(self, heard: Heard) -> None:
        """Each meets it alone, so each has a deed with their own dice."""
        targets = list(named_in(heard.lines[0]))
        if targets[1:]:
            self.told.append(as_an_aside(heard))
        for target in targets:
            blow = self._begin(None, [target])
            blow.source, blow.heard = "The hazard", [] if targets[1:] else [heard]

    def _begin(self, attacker: Who | None, targets: Sequence[Who]) -> _Blow:
        blow = _Blow(attacker, dict.fromkeys(targets, _PENDING))
        self.told.append(blow)
        for target in targets:
            self._aimed_at.setdefault(target.id, []).append(blow)
        return blow

    def _aimed(self, who: Who, by: Who | None, *outcomes: str) -> tuple[_Blow, Who]:
        """The oldest blow that has got this far. One from an earlier action is told anew."""
        for outcome in outcomes:
            for blow in self._aimed_at.get(who.id, ()):
                theirs = by is None or (blow.attacker and blow.attacker.id == by.id)
                if theirs and (target := blow.target(who, outcome)):
                    return blow, target
        return self._begin(None, [who]), who

    @staticmethod
    def _add(blow: _Blow, heard: Heard, throw: Throw) -> None:
        blow.heard.append(heard)
        blow.throws.append(throw)

    def _round(self) -> _Round:
        if not (latest := next((t for t in reversed(self.told) if isinstance(t, _Round)), None)):
            self.told.append(latest := _Round("Initiative"))
        return latest


def tell(heard: Sequence[Heard]) -> Iterator[Deed | Heard]:
    telling = _Telling()
    for one in heard:
        telling.hear(one)
    for told in telling.told:
        yield told.deed() if isinstance(told, _Blow | _Round) else told


def _a_roll(event: Thrown, heard: Heard) -> Deed:
    made = event.throw
    trait, success = made.trait.title(), made.roll.success
    throw = throw_in(heard, made.who, made.who, f"'s {trait}")
    outcome: Line
    match event:
        case DistanceRolled():
            outcome = tuple(throw.verdict)
        case Reacted():
            outcome = (verdict(bool(success), "resists", "fails to resist"),)
        case Opposed() if success is not False:
            outcome = ("acts against ", event.target, f" with {trait}")
        case Checked() | Opposed() if success is not None:
            outcome = (verdict(success, "succeeds", "fails"), f" at {trait}")
        case _:
            outcome = (f"rolls {throw.result} on {trait}" if throw.result else f"rolls {trait}",)
    why = purpose(event.why) if isinstance(event, Checked) else ()
    return Deed((made.who, " ", *outcome, *(why or (".",))), "deed", heard.lines, [throw])
