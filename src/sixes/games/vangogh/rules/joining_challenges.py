"""Who works on an Extended challenge: joining one, and stepping away."""

from typing import Annotated, TypeAlias

from msgspec.structs import replace

from sixes.engine.command import Command, OneOrGroup
from sixes.engine.game import Event, Prompt, minds_masks
from sixes.fields import About
from sixes.games.vangogh.rules.challenges import Challenge, Opposed, Participant
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Game, Play, as_known
from sixes.games.vangogh.rules.rolls import rollable
from sixes.refusal import Forbidden, Illegal
from sixes.story import Line, Toned, Who
from sixes.text import listed, pick

Named: TypeAlias = Annotated[str, About("The challenge.", "challenge")]


class OnChallenge:
    """Marks the prompts that an interval waits for."""

    __slots__ = ()
    challenge: int
    side: int


def interval_prompts(
    game: Game, challenge: int | None = None, side: int | None = None
) -> list[Prompt]:
    return [
        prompt
        for prompt in game.prompts
        if isinstance(prompt, OnChallenge)
        and challenge in (None, prompt.challenge)
        and side in (None, prompt.side)
    ]


def side_of(opposed: Opposed, name: str) -> int:
    sides = {opposed.sides[index].name: index for index in opposed.standing}
    if not name:
        raise Illegal(f"Name the side: {listed(sides, 'or')}.")
    return pick(name, sides, "side")


class ParticipantSet(Event, frozen=True, tag="worker set"):
    who: Who
    challenge: int
    name: str
    worker: Participant | None
    side: str = ""

    def evolve(self, game: Game) -> Game:
        challenge = game.challenges[self.challenge]
        # Whoever comes back goes to the end, so a side keeps the roller that it has.
        workers = {who: worker for who, worker in challenge.workers.items() if who != self.who.id}
        if self.worker:
            workers[self.who.id] = self.worker
        return game.with_challenge(replace(challenge, workers=workers))

    @minds_masks
    def tell(self) -> list[Line]:
        name = Toned(self.name, "strong")
        if self.worker is None or self.worker.away:
            return [(self.who, " steps away from " if self.worker else " gives up on ", name, ".")]
        side = f" for {self.side}" if self.side not in ("", self.who.name) else ""
        return [
            (self.who, " works on ", name, side, *self.who.veil(f" with {self.worker.trait}"), ".")
        ]


def check_idle(play: Play, character: Character) -> None:
    interval = play.game.interval
    busy = (play.game.challenges.get(key) for key in interval.challenges) if interval else ()
    if any(challenge and character.id in challenge.at_work() for challenge in busy):
        raise Illegal(f"{character.name} is in the interval under way. Wait until it is rolled.")


def set_participant(
    play: Play, challenge: Challenge, who: Character, worker: Participant | None
) -> None:
    side = ""
    if worker and not worker.away and isinstance(challenge, Opposed):
        side = challenge.sides[worker.side].name
    with play.heard_by(challenge.audience):
        play.emit(ParticipantSet(play.now(who).who, challenge.id, challenge.name, worker, side))


def step_away(play: Play, character: Character, challenge: Challenge) -> None:
    set_participant(play, challenge, character, replace(challenge.workers[character.id], away=True))


def enlist(play: Play, key: int, character: Character, trait: str, side: int | None = None) -> None:
    """A character works on one challenge in an interval, so steps away from any other."""
    challenge = play.game.challenges[key]
    before = challenge.workers.get(character.id)
    if not trait and before is None:
        raise Illegal(f"Say which trait {character.name} rolls for {challenge.name}.")
    check_idle(play, character.check_standing())
    trait = before.trait if before and not trait else rollable(play, character, trait)
    worker = Participant(trait, side if side is not None else before.side if before else 0)
    if before and before.side != worker.side and not play.seat.is_gm:
        raise Forbidden("Changing sides is the GM's call. Ask the GM.")
    if not challenge.hidden:
        play.bring_in(character)
    for other in play.game.challenges.values():
        if other.id != key and character.id in other.at_work():
            step_away(play, character, other)
    set_participant(play, challenge, character, worker)


class Join(Command, frozen=True, tag="challenge join"):
    """Put characters to work on a challenge, or bring them back to it."""

    example = "challenge join Leak Bram athletics"
    for_players = True
    challenge: Named
    who: OneOrGroup
    trait: Annotated[
        str, About("What they roll. As before, if none.", "trait", positional=True)
    ] = ""
    side: Annotated[str, About("Their side, in an Opposed challenge.", "side")] = ""

    def decide(self, play: Play) -> None:
        challenge = as_known(play).challenge(self.challenge)
        if self.side and not isinstance(challenge, Opposed):
            raise Illegal(f"{challenge.name} has no sides. Leave the side out.")
        for character in play.actors(self.who):
            side = None
            if isinstance(challenge, Opposed) and (
                self.side or character.id not in challenge.workers
            ):
                side = side_of(challenge, self.side)
            enlist(play, challenge.id, character, self.trait, side)
