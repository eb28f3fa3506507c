"""Bonus dice for an interval, which also carry a result from one challenge to another."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from sixes import limits
from sixes.engine.command import Command
from sixes.engine.game import Event
from sixes.fields import About
from sixes.games.vangogh.rules.advantage import AdvantageTraded, holding
from sixes.games.vangogh.rules.challenges import Opposed
from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Game, Play
from sixes.refusal import Ambiguous, Illegal
from sixes.story import Line, Who
from sixes.text import begun, listed, quoted, spelled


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
            return game.put(replace(game[self.to], bonus=self.total))
        opposed = game.challenges[self.challenge]
        assert isinstance(opposed, Opposed)
        side = replace(opposed.sides[self.side], bonus=self.total)
        return game.with_challenge(opposed.with_side(self.side, side))

    def tell(self) -> list[Line]:
        why = f": {self.reason}" if self.reason else "."
        line = ("The GM grants ", self.to, f" +{self.granted}D for the next interval{why}")
        return [line] if self.granted else []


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
    challenge: Annotated[str, About("The challenge that they are for.", "challenge")] = ""

    def decide(self, play: Play) -> None:
        takers, count = self._takers(play), self.count or (0 if self.advantage else 1)
        if self.advantage:
            if len(takers) > 1:
                raise Illegal("Advantage goes on one roll. Name one side or character for it.")
            earner = holding(play, play.find(self.advantage))
            play.emit(AdvantageTraded(earner.who, earner.advantage, "bonus dice"))
            count += earner.advantage
        for taker in takers:
            total = limits.within(taker.total + count, 1, limits.DICE, "Bonus dice")
            play.emit(replace(taker, total=total, granted=count, reason=self.reason))

    def _takers(self, play: Play) -> list[BonusSet]:
        """A side that is named after a character gets them, whoever then rolls for it."""
        within = play.game.named([self.challenge] if self.challenge else [])
        sides = {
            f"{side.name} in {opposed.name}": BonusSet(
                side.name, side.bonus, challenge=opposed.id, side=index, audience=opposed.audience
            )
            for opposed in within or play.game.challenges.values()
            if isinstance(opposed, Opposed)
            for index, side in enumerate(opposed.sides)
            if not side.eliminated
        }
        names, cast = {str(side.to) for side in sides.values()}, play.known()
        characters = cast.readings(self.to)
        fitting = spelled(self.to, names)
        if not (fitting or any(reading.exact for reading in characters)):
            fitting = begun(self.to, names)
        if not fitting:
            return [BonusSet(c.who, c.bonus) for c in cast.several([self.to])]
        meant = {label: side for label, side in sides.items() if side.to in fitting}
        readings = [*meant]
        for reading in characters:
            if reading.label not in fitting and not spelled(self.to, fitting):
                readings.append(reading.label)
            elif reading.exact and not within:
                readings += _work_elsewhere(play.game, reading.members[0], meant.values())
        if len(readings) > 1:
            raise Ambiguous(
                f"{quoted(self.to)} could be {listed(readings, 'or', 8)}. Name the challenge too."
            )
        return list(meant.values())


def _work_elsewhere(game: Game, character: Character, sides: Iterable[BonusSet]) -> list[str]:
    own = {side.challenge for side in sides}
    return [
        f"{character.name} in {challenge.name}"
        for challenge in game.challenges.values()
        if challenge.id not in own and character.id in challenge.at_work()
    ]
