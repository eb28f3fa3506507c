"""G10 and G16: who works on an Extended challenge, and the bonus dice that they get."""

from typing import Annotated, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Command
from sixes.engine.game import Event, Prompt
from sixes.fields import About
from sixes.refusal import Forbidden, Illegal
from sixes.story import Line, Toned, Who
from sixes.text import fold, listed, pick
from sixes.vangogh.advantage import AdvantageTraded, holding
from sixes.vangogh.challenges import Opposed, Worker
from sixes.vangogh.character import Character
from sixes.vangogh.game import Game, Play
from sixes.vangogh.rolls import rollable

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


class WorkerSet(Event, frozen=True, tag="worker set"):
    who: Who
    challenge: int
    name: str
    worker: Worker | None
    side: str = ""

    def evolve(self, game: Game) -> Game:
        challenge = game.challenges[self.challenge]
        # Whoever comes back goes to the end, so a side keeps the roller that it has.
        workers = {who: worker for who, worker in challenge.workers.items() if who != self.who.id}
        if self.worker:
            workers[self.who.id] = self.worker
        return game.with_challenge(replace(challenge, workers=workers))

    def tell(self) -> list[Line]:
        name = Toned(self.name, "strong")
        if self.worker is None or self.worker.away:
            return [(self.who, " steps away from " if self.worker else " gives up on ", name, ".")]
        side = f" for {self.side}" if self.side not in ("", self.who.name) else ""
        return [
            (self.who, " works on ", name, side, *self.who.veil(f" with {self.worker.trait}"), ".")
        ]


def _check_idle(play: Play, character: Character) -> None:
    interval = play.game.interval
    busy = (play.game.challenges.get(key) for key in interval.challenges) if interval else ()
    if any(challenge and character.id in challenge.at_work() for challenge in busy):
        raise Illegal(f"{character.name} is in the interval under way. Wait until it is rolled.")


def step_away(play: Play, character: Character, give_up: bool = False) -> None:
    _check_idle(play, character)
    for challenge in play.game.challenges.values():
        worker = challenge.workers.get(character.id)
        if worker and (give_up or not worker.away):
            after = None if give_up else replace(worker, away=True)
            play.emit(WorkerSet(play.now(character).who, challenge.id, challenge.name, after))


def enlist(play: Play, key: int, character: Character, trait: str, side: int | None = None) -> None:
    """A character works on one challenge in an interval, so steps away from any other."""
    challenge = play.game.challenges[key]
    before = challenge.workers.get(character.id)
    if not trait and before is None:
        raise Illegal(f"Say which trait {character.name} rolls for {challenge.name}.")
    _check_idle(play, character)
    trait = before.trait if before and not trait else rollable(play, character, trait)
    worker = Worker(trait, side if side is not None else before.side if before else 0)
    if before and before.side != worker.side and not play.seat.is_gm:
        raise Forbidden("Changing sides is the GM's call. Ask the GM.")
    play.bring_in(character)
    if character.id not in challenge.at_work():
        step_away(play, character)
    named = challenge.sides[worker.side].name if isinstance(challenge, Opposed) else ""
    play.emit(WorkerSet(play.now(character).who, key, challenge.name, worker, named))


class Join(Command, frozen=True, tag="challenge join"):
    """Put characters to work on a challenge, or bring them back to it."""

    example = "challenge join Leak Bram athletics"
    for_players = True
    challenge: Named
    who: Annotated[str, About("A character, a group in the plural, or party.", "character")]
    trait: Annotated[
        str, About("What they roll. As before, if none.", "trait", positional=True)
    ] = ""
    side: Annotated[str, About("Their side, in an Opposed challenge.", "side")] = ""

    def decide(self, play: Play) -> None:
        challenge = play.game.challenge(self.challenge)
        if self.side and not isinstance(challenge, Opposed):
            raise Illegal(f"{challenge.name} has no sides. Leave the side out.")
        for character in map(play.own, play.find_all([self.who])):
            side = None
            if isinstance(challenge, Opposed) and (
                self.side or character.id not in challenge.workers
            ):
                side = side_of(challenge, self.side)
            enlist(play, challenge.id, character, self.trait, side)


class BonusSet(Event, frozen=True, tag="bonus set"):
    """The bonus dice of a character, or of one side of a challenge, are granted or used."""

    to: Who | str
    total: int
    granted: int = 0
    reason: str = ""
    challenge: int = 0
    side: int = 0

    def evolve(self, game: Game) -> Game:
        if isinstance(self.to, Who):
            return game.change(self.to, bonus=self.total)
        opposed = game.challenges[self.challenge]
        assert isinstance(opposed, Opposed)
        return game.with_challenge(opposed.with_side(self.side, bonus=self.total))

    def tell(self) -> list[Line]:
        why = f": {self.reason}" if self.reason else "."
        line = ("The GM grants ", self.to, f" +{self.granted}D for the next interval{why}")
        if not self.granted:
            return []
        return [self.to.veil(*line) if isinstance(self.to, Who) else line]


class Grant(Command, frozen=True, tag="challenge bonus"):
    """Grant a character or a side bonus dice for their next interval."""

    example = 'challenge bonus Ysolde 2 --reason "the cannon is silenced"'
    to: Annotated[str, About("A side, or a character.", "side")]
    count: Annotated[
        int | None, About("How many dice.", low=1, high=limits.DICE, positional=True)
    ] = None
    advantage: Annotated[
        str, About("Turn this character's held Advantage into them.", "character")
    ] = ""
    reason: Annotated[str, About("What earned them.")] = ""

    def decide(self, play: Play) -> None:
        count = self.count or (0 if self.advantage else 1)
        if self.advantage:
            earner = holding(play.find(self.advantage))
            play.emit(AdvantageTraded(earner.who, earner.advantage, "bonus dice"))
            count += earner.advantage
        takers: dict[str, BonusSet] = {
            fold(c.name): BonusSet(c.who, c.bonus) for c in play.game.characters.values()
        }
        for key, opposed in play.game.challenges.items():
            if isinstance(opposed, Opposed):
                for index in opposed.standing:
                    side = opposed.sides[index]
                    held = BonusSet(side.name, side.bonus, challenge=key, side=index)
                    takers.setdefault(fold(side.name), held)
        named = {t.to.name if isinstance(t.to, Who) else t.to: t for t in takers.values()}
        taker = pick(self.to, named, "side or character")
        total = limits.within(taker.total + count, 1, limits.DICE, "Bonus dice")
        play.emit(replace(taker, total=total, granted=count, reason=self.reason))
