"""Changing an Extended challenge that is running: rivals, numbers, secrecy and its end."""

from typing import Annotated, Literal, TypeAlias

from msgspec.structs import replace

from sixes.engine.command import Command, Several
from sixes.fields import About
from sixes.games.vangogh.rules.challenges import Building, Challenge, Maintenance, Opposed
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.extended import (
    ANY_TALLY,
    Goal,
    check_outcome,
    end_challenge,
    introduce,
    set_challenge,
)
from sixes.games.vangogh.rules.fights import end_scene
from sixes.games.vangogh.rules.game import Play, as_known
from sixes.games.vangogh.rules.interval import IntervalSet
from sixes.games.vangogh.rules.joining_challenges import (
    Named,
    check_idle,
    interval_prompts,
    set_participant,
    side_of,
    step_away,
)
from sixes.games.vangogh.rules.sides import side_name
from sixes.refusal import Ambiguous, Illegal
from sixes.story import Who
from sixes.text import fold, listed

SideName: TypeAlias = Annotated[str, About("The side.", "side")]


def _opposed(play: Play, name: str) -> Opposed:
    challenge = as_known(play).challenge(name)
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
        if _being_rolled(play, opposed):
            raise Illegal("Rivals are named before the roll. Wait for the next interval.")
        opposed = opposed.with_side(side, replace(opposed.sides[side], opposes=rival))
        set_challenge(play, opposed, " opposes ".join(names))


def _being_rolled(play: Play, challenge: Challenge) -> bool:
    return play.game.interval is not None and challenge.id in play.game.interval.challenges


def _eliminate(play: Play, opposed: Opposed, side: int) -> None:
    play.close(*interval_prompts(play.game, opposed.id, side))
    workers = {who: worker for who, worker in opposed.workers.items() if worker.side != side}
    eliminated = replace(opposed.sides[side], eliminated=True)
    opposed = replace(opposed.with_side(side, eliminated), workers=workers)
    set_challenge(play, opposed, f"{eliminated.name} is eliminated")
    check_outcome(play, opposed)


def _eliminate_if_left_empty(play: Play, challenge: Challenge, leaving: int, side: int) -> None:
    """A side with no dice of its own is out once its last member has gone."""
    staying = (worker.side for who, worker in challenge.workers.items() if who != leaving)
    if isinstance(challenge, Opposed) and not challenge.sides[side].dice and side not in staying:
        _eliminate(play, challenge, side)


def before_removal(play: Play, who: Who) -> None:
    for challenge in play.game.challenges.values():
        if worker := challenge.workers.get(who.id):
            _eliminate_if_left_empty(play, challenge, who.id, worker.side)


def on_moving_on(play: Play) -> None:
    for key in play.game.challenges:
        # A repair ends with the challenge that it wears down.
        if challenge := play.game.challenges.get(key):
            end_challenge(play, challenge, "over")
    if interval := play.game.interval:
        play.emit(IntervalSet(None, audience=interval.audience))
    end_scene(play, quietly=play.game.fight is None)


def after_renaming(play: Play, was: Who) -> None:
    """A side that is named after a character follows their name, as far as players know it."""
    renamed = {side_name(was.name, size): side_name(play.game[was].name, size) for size in (1, 2)}
    for opposed in play.game.challenges.values():
        if isinstance(opposed, Opposed) and (opposed.hidden or was.stage != "off"):
            taken = {fold(side.name) for side in opposed.sides if side.name not in renamed}
            for index, side in enumerate(opposed.sides):
                on_it = was.id in opposed.workers and opposed.workers[was.id].side == index
                if on_it and side.name in renamed and fold(renamed[side.name]) not in taken:
                    opposed = opposed.with_side(index, replace(side, name=renamed[side.name]))
                    set_challenge(play, opposed)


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
        challenge = self._adjusted(play.game.challenge(self.challenge))
        challenge.check()
        given = {"tally": self.tally, "goal": self.goal, "rating": self.rating}
        changes = [f"the {key} to {value}" for key, value in given.items() if value is not None]
        known = changes.copy()
        if self.difficulty is not None:
            changes.append(f"the difficulty to {self.difficulty}")
            known.append("the difficulty" if challenge.hide_difficulty else changes[-1])
        if not changes:
            raise Illegal("Give a number to set: tally, goal, rating or difficulty.")
        whose = ""
        if isinstance(challenge, Opposed) and self.tally is not None:
            whose = f" for {challenge.sides[side_of(challenge, self.side)].name}"
        elif self.side:
            raise Illegal(
                "Only an Opposed challenge's tally belongs to a side. Leave the side out."
            )
        for_gm, for_players = (f"the GM sets {listed(told)}{whose}" for told in (changes, known))
        set_challenge(play, challenge, for_gm, for_players)
        check_outcome(play, challenge)

    def _adjusted(self, challenge: Challenge) -> Challenge:
        follows = isinstance(challenge, Building) and challenge.per_die
        if follows and (self.goal or self.tally is not None):
            raise Illegal(
                f"{challenge.name} follows the challenge it wears down. Set that one's rating."
            )
        if self.difficulty is not None:
            challenge = replace(challenge, difficulty=self.difficulty)
        if self.goal:
            challenge = replace(challenge, goal=self.goal)
            if isinstance(challenge, Maintenance):
                challenge.check_goal()
        if self.rating:
            if not isinstance(challenge, Maintenance):
                raise Illegal(f"{challenge.name} has no Challenge dice. Only Maintenance has.")
            challenge = replace(challenge, rating=self.rating)
        if self.tally is None:
            return challenge
        if not isinstance(challenge, Opposed):
            return replace(challenge, tally=self.tally)
        side = side_of(challenge, self.side)
        return challenge.with_side(side, replace(challenge.sides[side], tally=self.tally))


class Hide(Command, frozen=True, tag="challenge hide"):
    """Keep a running challenge from the players, or only its difficulty."""

    example = "challenge hide Leak --difficulty"

    challenge: Named
    difficulty: Annotated[bool, About("Hide only its difficulty.")] = False

    def decide(self, play: Play) -> None:
        challenge = _between_intervals(play, self.challenge)
        if self.difficulty:
            set_challenge(
                play, replace(challenge, hide_difficulty=True), "its difficulty is hidden"
            )
            return
        for linked in play.game.linked_with(challenge):
            set_challenge(play, replace(linked, hidden=True), "it is hidden from the players")


class Reveal(Command, frozen=True, tag="challenge reveal"):
    """Show the players a hidden challenge, or else its hidden difficulty."""

    example = "challenge reveal Leak"

    challenge: Named

    def decide(self, play: Play) -> None:
        challenge = _between_intervals(play, self.challenge)
        if challenge.hidden:
            for linked in play.game.linked_with(challenge):
                play.bring_in(*(play.game.characters[who] for who in linked.workers))
                introduce(play, replace(linked, hidden=False), "it comes to light", revealed=True)
        elif challenge.hide_difficulty:
            shown = replace(challenge, hide_difficulty=False)
            introduce(play, shown, "its difficulty comes to light", revealed=True)
        else:
            raise Illegal(f"The players can see all of {challenge.name} already.")


def _between_intervals(play: Play, name: str) -> Challenge:
    challenge = play.game.challenge(name)
    if _being_rolled(play, challenge):
        raise Illegal(f"An interval of {challenge.name} is being rolled. Let it finish first.")
    return challenge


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
    challenge: Annotated[str, About("Which, if not the one they work on.", "challenge")] = ""

    def decide(self, play: Play) -> None:
        characters = list(map(play.own, play.find_all(self.who)))
        leaving = [(c, left.id) for c in characters if (left := self._left_by(play, c))]
        if not leaving:
            raise Illegal(
                f"No challenge has {listed((c.name for c in characters), 'or')} at work on it."
            )
        for character, key in leaving:
            check_idle(play, character)
            # One who gave up before them may have ended it.
            if (challenge := play.game.challenges.get(key)) is None:
                continue
            if self.give_up:
                side = challenge.workers[character.id].side
                set_participant(play, challenge, character, None)
                _eliminate_if_left_empty(play, play.game.challenges[key], character.id, side)
            else:
                step_away(play, character, challenge)

    def _left_by(self, play: Play, character: Character) -> Challenge | None:
        game = as_known(play)
        among = [game.challenge(self.challenge)] if self.challenge else game.challenges.values()
        left = [challenge for challenge in among if character.id in challenge.at_work()]
        if self.give_up and not left:
            left = [challenge for challenge in among if character.id in challenge.workers]
        if len(left) > 1:
            names = listed((challenge.name for challenge in left), "and", 8)
            raise Ambiguous(f"{character.name} has stepped away from {names}. Name the challenge.")
        return next(iter(left), None)
