"""One interval of every running challenge.

Assisting rolls come first, then the work, then the Challenge dice, which by then have been worn
down. Each phase waits for its prompts.
"""

from typing import Annotated

from msgspec.structs import replace

from sixes.engine.command import Rolling
from sixes.engine.conditions import pass_round
from sixes.engine.effects import Source
from sixes.engine.game import NOBODY, Audience, Event, Option, Prompt, Throws, Waits, minds_masks
from sixes.fields import About
from sixes.games.vangogh.pool import UNOPPOSED, Pool, Roll, Stakes
from sixes.games.vangogh.rules import tallying
from sixes.games.vangogh.rules.bonus_dice import BonusSet
from sixes.games.vangogh.rules.challenges import (
    Building,
    Challenge,
    Maintenance,
    Opposed,
    challenge_dice,
    contribution,
)
from sixes.games.vangogh.rules.game import DRAIN, Game, Interval, Labor, LastRoll, Phase, Play
from sixes.games.vangogh.rules.joining_challenges import OnChallenge, interval_prompts
from sixes.games.vangogh.rules.rolls import (
    Answer,
    Checked,
    RollPrompt,
    Thrown,
    spenders,
)
from sixes.games.vangogh.rules.throws import Throw
from sixes.refusal import Illegal, WayOut
from sixes.story import Line, Toned, aside, secret_if

ASSIST_DIFFICULTY = 1


class IntervalSet(Event, frozen=True, tag="interval"):
    interval: Interval | None

    def evolve(self, game: Game) -> Game:
        last_rolls = {who: self._noted_in(last, game) for who, last in game.last_rolls.items()}
        return replace(game, interval=self.interval, last_rolls=last_rolls)

    def _noted_in(self, last: LastRoll, game: Game) -> LastRoll:
        """Keep what a re-roll would need to settle this interval anew."""
        labor = last.labor
        if labor is None or labor.after is not None:
            return last
        if self.interval is None:
            return replace(last, labor=replace(labor, after=labor.running_in(game)))
        if self.interval.phase == "challenge":
            return replace(last, labor=replace(labor, rolled=game.interval))
        return last

    def tell(self) -> list[Line]:
        begins = self.interval is not None and self.interval.phase == "assist"
        return [(Toned("An interval passes.", "strong"),)] if begins else []


def _counting(game: Game, roll: tuple[int, int, int]) -> Game:
    assert game.interval
    successes = (*game.interval.successes, roll)
    return replace(game, interval=replace(game.interval, successes=successes))


def _labor(game: Game, challenge: int, side: int, added: int, phase: Phase) -> Labor:
    linked = game.linked_with(game.challenges[challenge])
    return Labor(challenge, side, added, phase, tuple(linked))


def _tell_shortfall(roll: Roll, added: int) -> Line:
    return aside("below the difficulty, so nothing" if added < roll.successes else "")


class Assisted(Checked, frozen=True, kw_only=True, tag="assisted"):
    challenge: int
    side: int

    def as_last_roll(self, game: Game) -> LastRoll:
        labor = _labor(game, self.challenge, self.side, self.throw.roll.advantage, "assist")
        return LastRoll(self.throw, self.audience, labor=labor)

    def evolve(self, game: Game) -> Game:
        # Its Advantage goes on the side's roll, so it is not held as a check's is.
        game = Thrown.evolve(self, game)
        assert game.interval
        assists = (*game.interval.assists, (self.challenge, self.side, self.throw.roll.advantage))
        return replace(game, interval=replace(game.interval, assists=assists))


class Assist(RollPrompt, OnChallenge, frozen=True, kw_only=True, tag="assist"):
    challenge: int
    side: int

    def reason(self, game: Game) -> Line:
        challenge = game.challenges[self.challenge]
        return secret_if(challenge.hidden, f" to assist in {challenge.name}")

    def rolled(self, play: Play, made: Throw, answer: Answer) -> None:
        play.emit(Assisted(made, challenge=self.challenge, side=self.side))


class Worked(Thrown, frozen=True, tag="worked"):
    challenge: int
    side: int
    name: str
    added: int

    def as_last_roll(self, game: Game) -> LastRoll:
        labor = _labor(game, self.challenge, self.side, self.added, "work")
        return LastRoll(self.throw, self.audience, labor=labor)

    def evolve(self, game: Game) -> Game:
        return _counting(super().evolve(game), (self.challenge, self.side, self.added))

    @minds_masks
    def tell(self) -> list[Line]:
        shortfall = self.throw.who.veil(*_tell_shortfall(self.throw.roll, self.added))
        return [(*self.throw.tell(), *shortfall, " for ", Toned(self.name, "strong"))]


class Work(RollPrompt, OnChallenge, frozen=True, kw_only=True, tag="work"):
    takes = ("spend", "bonus", "drama", "talent")
    challenge: int
    side: int

    def reason(self, game: Game) -> Line:
        challenge = game.challenges[self.challenge]
        return secret_if(challenge.hidden, f" for {challenge.name}")

    def stakes(self, answer: Answer) -> Stakes:
        return UNOPPOSED

    def rolled(self, play: Play, made: Throw, answer: Answer) -> None:
        count_work(play, made, play.game.challenges[self.challenge], self.side, self.difficulty)


def count_work(
    play: Play, made: Throw, challenge: Challenge, side: int, difficulty: int | None
) -> None:
    added = contribution(made.roll.successes, difficulty)
    play.emit(Worked(made, challenge.id, side, challenge.name, added))


class SideRolled(Event, frozen=True, tag="side rolled"):
    challenge: int
    side: int
    name: str
    roller: str
    roll: Roll
    added: int

    def evolve(self, game: Game) -> Game:
        return _counting(game, (self.challenge, self.side, self.added))

    def tell(self) -> list[Line]:
        rolled = (f"{self.roller} rolls {self.roll.pool}: ", *self.roll.tell_dice())
        if self.side == DRAIN:
            return [(*rolled, " against ", Toned(self.name, "strong"))]
        shortfall = _tell_shortfall(self.roll, self.added)
        return [(*rolled, *shortfall, " for ", Toned(self.name, "strong"))]

    def facts(self) -> dict[str, object]:
        return self.roll.facts()

    def thrown(self) -> Throws:
        return Throws(None, self.roll.dice)


class RollSide(Prompt, OnChallenge, frozen=True, kw_only=True, tag="roll side"):
    """The GM's roll for the Challenge dice, or for a side with dice of its own."""

    waits = Waits.FOR_REAL_DICE
    challenge: int
    side: int
    roller: str
    pool: Pool
    difficulty: int | None = None

    def ask(self, game: Game) -> Line:
        return (f"{self.roller} rolls {self.pool} in {game.challenges[self.challenge].name}",)

    def options(self, game: Game) -> list[Option]:
        return [Option("roll", "Roll", self.pool)]

    def resolve(self, play: Play, option: Option, answer: object) -> None:
        roll = self.pool.roll(play.dice, what=f"{self.roller}'s roll of {self.pool}")
        name, added = (
            play.game.challenges[self.challenge].name,
            contribution(roll.successes, self.difficulty),
        )
        play.emit(SideRolled(self.challenge, self.side, name, self.roller, roll, added))


def _ask(
    play: Play, kind: type[Assist | Work], challenge: Challenge, who: int, extra: list[Source]
) -> None:
    character, worker = play.game.characters[who], challenge.workers[who]
    if character.bonus:
        play.emit(BonusSet(character.who, 0))
    spending = play.game.interval.spending if play.game.interval else ()
    difficulty = challenge.difficulty
    play.ask(
        kind(
            who=who,
            challenge=challenge.id,
            side=worker.side,
            traits=(worker.trait,),
            difficulty=difficulty or ASSIST_DIFFICULTY if kind is Assist else difficulty,
            hidden=challenge.hidden or challenge.hide_difficulty,
            sources=(("bonus", character.bonus), *extra),
            spend=(who,) if who in spending else (),
        )
    )


def _ask_work(play: Play, interval: Interval, challenge: Challenge, index: int) -> None:
    extra: list[Source] = []
    if isinstance(challenge, Opposed):
        side = challenge.sides[index]
        extra = [("bonus", side.bonus), ("assistance", interval.assisted(challenge.id, index))]
        if side.bonus and (side.dice or challenge.at_work(index)):
            play.emit(BonusSet(side.name, 0, challenge=challenge.id, side=index))
        if side.dice:
            pool = play.game.pool(side.dice + sum(dice for _, dice in extra))
            extra = []
            play.ask(
                RollSide(
                    who=NOBODY,
                    challenge=challenge.id,
                    side=index,
                    roller=side.name,
                    pool=pool,
                    difficulty=challenge.difficulty,
                )
            )
    for who in challenge.crew(index)[0]:
        _ask(play, Work, challenge, who, extra)
        extra = []


def _ask_drain(play: Play, challenge: Maintenance) -> None:
    pool = challenge_dice(challenge.rating)
    with play.heard_by(challenge.audience):
        play.ask(
            RollSide(
                who=NOBODY, challenge=challenge.id, side=DRAIN, roller="The Challenge", pool=pool
            )
        )


def _running(game: Game, interval: Interval) -> list[Challenge]:
    return [game.challenges[key] for key in interval.challenges if key in game.challenges]


def _finish(play: Play, interval: Interval) -> Phase | None:
    """Do what the phase's rolls lead to, and ask for the next phase's."""
    if interval.phase == "assist":
        for challenge in _running(play.game, interval):
            with play.heard_by(challenge.audience):
                for side in challenge.standing:
                    _ask_work(play, interval, challenge, side)
        return "work"
    if interval.phase == "work":
        for key in interval.challenges:
            if isinstance(building := play.game.challenges.get(key), Building):
                tallying.build(play, building, interval.total(key))
        for challenge in _running(play.game, interval):
            if isinstance(challenge, Maintenance):
                _ask_drain(play, challenge)
        return "challenge"
    for challenge in _running(play.game, interval):
        if isinstance(challenge, Maintenance):
            tallying.maintain(
                play, challenge, interval.total(challenge.id) - interval.total(challenge.id, DRAIN)
            )
        elif isinstance(challenge, Opposed):
            tallying.contend(
                play,
                challenge,
                [interval.total(challenge.id, s) for s in range(len(challenge.sides))],
            )
    return None


def carry_on(play: Play) -> None:
    interval = play.game.interval
    if interval and not interval_prompts(play.game):
        with play.heard_by(interval.audience):
            phase = _finish(play, interval)
            play.emit(IntervalSet(phase and replace(interval, phase=phase)))
        if phase is None and not (play.game.fight or interval.again):
            # With no fight to keep rounds, an interval is one for those who are seen to work in it.
            seen = (c for c in _running(play.game, interval) if not c.hidden)
            pass_round(play, dict.fromkeys(who for c in seen for who in c.at_work()))


class RollInterval(Rolling, frozen=True, tag="interval"):
    """Roll one interval of the challenges named, or of all that are running."""

    example = "interval"
    challenges: Annotated[
        tuple[str, ...], About("Which challenges.", "challenge", positional=True)
    ] = ()
    spend: Annotated[
        tuple[str, ...], About("Who spends held Advantage on their roll.", "character")
    ] = ()

    def decide(self, play: Play) -> None:
        game = play.game
        if game.interval:
            raise Illegal("An interval is still being rolled. Answer its prompts, or cancel them.")
        # Linked challenges keep time together.
        named = {c.id for one in game.named(self.challenges) for c in game.linked_with(one)}
        due = [challenge for challenge in game.running() if not named or challenge.id in named]
        if shown := [challenge for challenge in due if not challenge.hidden]:
            play.in_the_open(f"the tally of {shown[0].name} shows, until the challenge is hidden")
        elif play.audience == "private":
            raise Illegal("A hidden challenge is rolled for the GM alone. Leave the audience out.")
        at_work = [who for challenge in due for who in challenge.at_work()]
        if not at_work and not any(map(_moves_by_itself, due)):
            raise Illegal("Nobody is at work.", WayOut("Put someone to it", "challenge join"))
        spending = tuple(spenders(play, self.spend))
        if idle := [game.who(who).name for who in spending if who not in at_work]:
            raise Illegal(
                f"{idle[0]} makes no roll in this interval.", WayOut("Pass it on", "advantage give")
            )
        audience: Audience = "public" if shown else "gm"
        interval = Interval(tuple(challenge.id for challenge in due), "assist", audience, spending)
        play.emit(IntervalSet(interval, audience=audience))
        for challenge in due:
            with play.heard_by(challenge.audience):
                for side in challenge.standing:
                    for who in challenge.crew(side)[1]:
                        _ask(play, Assist, challenge, who, [])


def _moves_by_itself(challenge: Challenge) -> bool:
    if isinstance(challenge, Opposed):
        return any(side.dice for side in challenge.sides)
    return isinstance(challenge, Maintenance)
