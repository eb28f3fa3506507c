"""Steering a running Extended challenge: rivals, numbers, leaving it and ending it."""

from typing import Annotated, Literal, TypeAlias

from msgspec.structs import replace

from sixes.engine.command import Command, Several
from sixes.fields import About
from sixes.refusal import Illegal
from sixes.text import listed
from sixes.vangogh.challenges import Building, Maintenance, Opposed
from sixes.vangogh.extended import ANY_TALLY, ChallengeSet, Goal, check_outcome, end_challenge
from sixes.vangogh.game import Play
from sixes.vangogh.workers import Named, interval_prompts, side_of, step_away

SideName: TypeAlias = Annotated[str, About("The side.", "side")]


def _opposed(play: Play, name: str) -> Opposed:
    challenge = play.game.challenge(name)
    if not isinstance(challenge, Opposed):
        raise Illegal(f"{challenge.name} has no sides. Name an Opposed challenge.")
    return challenge


class Oppose(Command, frozen=True, tag="challenge oppose"):
    """Name the side that another opposes, until it names a new one."""

    example = "challenge oppose Battle Ysolde Raiders"
    for_players = True
    challenge: Named
    side: SideName
    rival: Annotated[str, About("The side that it opposes.", "side")]

    def decide(self, play: Play) -> None:
        opposed = _opposed(play, self.challenge)
        side, rival = side_of(opposed, self.side), side_of(opposed, self.rival)
        names = opposed.sides[side].name, opposed.sides[rival].name
        if not (play.seat.is_gm or any(map(play.seat.holds, opposed.crew(side)[0]))):
            raise Illegal(f"Whoever rolls for {names[0]} names its rival. Ask them.")
        if side == rival:
            raise Illegal("A side cannot oppose itself. Name another.")
        if play.game.interval and opposed.id in play.game.interval.challenges:
            raise Illegal("Rivals are named before the roll. Wait for the next interval.")
        play.emit(ChallengeSet(opposed.with_side(side, opposes=rival), " opposes ".join(names)))


def _eliminate(play: Play, opposed: Opposed, side: int) -> None:
    play.close(*interval_prompts(play.game, opposed.id, side))
    workers = {who: worker for who, worker in opposed.workers.items() if worker.side != side}
    opposed = replace(opposed.with_side(side, eliminated=True), workers=workers)
    play.emit(ChallengeSet(opposed, f"{opposed.sides[side].name} is eliminated"))
    check_outcome(play, opposed)


class Eliminate(Command, frozen=True, tag="challenge eliminate"):
    """Declare a side of an Opposed challenge eliminated."""

    example = "challenge eliminate Battle Raiders"
    challenge: Named
    side: SideName

    def decide(self, play: Play) -> None:
        opposed = _opposed(play, self.challenge)
        _eliminate(play, opposed, side_of(opposed, self.side))


class Adjust(Command, frozen=True, tag="challenge set"):
    """Set a running challenge's numbers."""

    example = "challenge set Leak --tally 4"
    challenge: Named
    tally: Annotated[int | None, About("Its tally, or a side's.", high=ANY_TALLY)] = None
    side: Annotated[str, About("The side whose tally it is.", "side")] = ""
    goal: Goal = None
    rating: Annotated[int | None, About("Its Challenge dice.", low=1)] = None
    difficulty: Annotated[int | None, About("A roll below this adds nothing.")] = None

    def decide(self, play: Play) -> None:
        challenge = play.game.challenge(self.challenge)
        given = {key: getattr(self, key) for key in ("tally", "goal", "rating", "difficulty")}
        changes = {key: value for key, value in given.items() if value is not None}
        if not changes:
            raise Illegal(f"Give a number to set: {listed(given, 'or')}.")
        news = "the GM sets " + listed(f"the {key} to {value}" for key, value in changes.items())
        if isinstance(challenge, Opposed) and self.tally is not None:
            side = side_of(challenge, self.side)
            challenge = challenge.with_side(side, tally=changes.pop("tally"))
            news += f" for {challenge.sides[side].name}"
        if self.rating and not isinstance(challenge, Maintenance):
            raise Illegal(f"{challenge.name} has no Challenge dice. Only Maintenance has.")
        if (
            isinstance(challenge, Building)
            and challenge.per_die
            and (self.goal or self.tally is not None)
        ):
            raise Illegal(
                f"{challenge.name} follows the challenge it wears down. Set that one's rating."
            )
        challenge = replace(challenge, **changes)
        challenge.check()
        play.emit(ChallengeSet(challenge, news))
        check_outcome(play, challenge)


class End(Command, frozen=True, tag="challenge end"):
    """End a challenge before its time."""

    example = "challenge end Leak"
    challenge: Named
    outcome: Annotated[Literal["over", "won", "lost"], About("How it ends.")] = "over"

    def decide(self, play: Play) -> None:
        end_challenge(play, play.game.challenge(self.challenge), self.outcome)


class Leave(Command, frozen=True, tag="challenge leave"):
    """Have characters step away from their challenge, or give it up."""

    example = "challenge leave Ysolde"
    for_players = True
    who: Several
    give_up: Annotated[bool, About("They are not coming back.")] = False

    def decide(self, play: Play) -> None:
        characters, before = list(map(play.own, play.find_all(self.who))), play.game.challenges
        for character in characters:
            step_away(play, character, self.give_up)
        if not play.events:
            raise Illegal(
                f"No challenge has {listed((c.name for c in characters), 'or')} at work on it."
            )
        # A side with no dice of its own is out once the last of its members gives up.
        for key, was in before.items():
            for side in sorted({worker.side for worker in was.workers.values()}):
                now = play.game.challenges.get(key)
                if (
                    isinstance(now, Opposed)
                    and not now.sides[side].dice
                    and all(w.side != side for w in now.workers.values())
                ):
                    _eliminate(play, now, side)
