"""Simple challenges, where one roll tells how fast or how well."""

import re
from collections.abc import Sequence
from typing import Annotated

from sixes import limits
from sixes.engine.command import Rolling, Several
from sixes.engine.effects import Source
from sixes.engine.game import Event, Memory, Option, minds_masks
from sixes.fields import About
from sixes.games.vangogh.pool import UNOPPOSED, Stakes
from sixes.games.vangogh.rules.game import Game, LastRoll, Play
from sixes.games.vangogh.rules.rolls import (
    Answer,
    Bonus,
    RollPrompt,
    Shortlist,
    Thrown,
    shortlists,
)
from sixes.games.vangogh.rules.throws import Ladder, Rung, Throw
from sixes.refusal import Illegal, Unreadable
from sixes.story import Line, Toned, Who, aside
from sixes.text import quoted


def reached(ladder: Sequence[Rung], successes: int) -> Rung | None:
    return max((rung for rung in ladder if rung[0] <= successes), default=None)


def _tell_ladder(ladder: Sequence[Rung]) -> Line:
    return aside("; ".join(f"{successes}: {outcome}" for successes, outcome in ladder))


class SimpleSet(Event, frozen=True, tag="simple set"):
    who: Who
    ladder: tuple[Rung, ...]

    @minds_masks
    def tell(self) -> list[Line]:
        return [("A Simple challenge for ", self.who, *_tell_ladder(self.ladder))]


class SimpleRolled(Thrown, frozen=True, tag="simple rolled"):
    outcome: str | None
    description: str = ""
    ladder: Ladder = ()

    def as_last_roll(self, game: Game) -> LastRoll | None:
        return LastRoll(self.throw, self.audience, ladder=self.ladder) if self.ladder else None

    @minds_masks
    def recall(self) -> Memory:
        deed = f" {self.description} —" if self.description else ""
        return Memory((self.throw.who, f":{deed} ", self._tell_outcome(), "."))

    def _tell_outcome(self) -> Toned:
        if self.outcome is None:
            return Toned("done, but too late or too poorly", "bad")
        return Toned(self.outcome, "good")

    @minds_masks
    def tell(self) -> list[Line]:
        described: list[Line] = (
            [(self.throw.who, f": {self.description}")] if self.description else []
        )
        return [*described, (*self.throw.tell(), ": ", self._tell_outcome())]

    def facts(self) -> dict[str, object]:
        return super().facts() | {"success": self.outcome is not None, "outcome": self.outcome}


class RollSimple(RollPrompt, frozen=True, kw_only=True, tag="roll simple"):
    takes = ("sign", "description", "bonus", "drama", "talent")
    may_be_secret = True
    ladder: tuple[Rung, ...]
    sign: bool = False
    description: str = ""

    def reason(self, game: Game) -> Line:
        return (" in a Simple challenge", *_tell_ladder(self.ladder))

    def _extras(self, game: Game, trait: str) -> dict[str, bool]:
        """What can earn this trait a die, and whether the GM has granted it already."""
        signed = trait in game.characters[self.who].signs
        return {"description": bool(self.description)} | ({"sign": self.sign} if signed else {})

    def granted(self, game: Game, trait: str) -> int:
        return sum(self._extras(game, trait).values())

    def options(self, game: Game) -> list[Option]:
        options = [
            option._replace(
                against=self.ladder[-1][0],
                earns=tuple(k for k, had in self._extras(game, option.choice).items() if not had),
            )
            for option in super().options(game)
        ]
        return sorted(options, key=lambda option: -self.granted(game, option.choice))

    def stakes(self, answer: Answer) -> Stakes:
        return UNOPPOSED

    def earned(self, play: Play, option: Option, answer: Answer) -> list[Source]:
        signed = option.choice in play.game.characters[self.who].signs
        if answer.sign and not signed:
            raise Illegal(f"{option.choice} carries no Sign. Roll without one.")
        sign = signed and (self.sign or answer.sign)
        return [
            ("Sign", int(sign)),
            ("description", int(bool(self.description or answer.description))),
        ]

    def rolled(self, play: Play, made: Throw, answer: Answer) -> None:
        climb(play, made, self.ladder, answer.description or self.description)


def climb(play: Play, made: Throw, ladder: Ladder, description: str = "") -> None:
    rung = reached(ladder, made.roll.successes)
    play.emit(SimpleRolled(made, rung[1] if rung else None, description, ladder))


class Simple(Rolling, frozen=True, tag="simple"):
    """Settle how fast or how well with one roll, on a ladder of outcomes."""

    has_odds = True
    example = "simple Ysolde fighting,athletics --rung '4=cuts him off' --rung '2=hangs on' --sign"
    who: Several
    skills: Shortlist
    rung: Annotated[tuple[str, ...], About("Successes and their outcome: 3=gets aboard.")] = ()
    difficulty: Annotated[int | None, About("A ladder of one rung.")] = None
    sign: Annotated[bool, About("The skill's Sign fits, for +1D.")] = False
    description: Annotated[str, About("How it is done, for +1D.")] = ""
    bonus: Bonus = 0

    def decide(self, play: Play) -> None:
        ladder = self._ladder()
        for character, traits in shortlists(play, self.who, self.skills):
            if self.sign and not character.signs.keys() & traits:
                raise Illegal(f"{character.name} has no Sign on that skill. Roll without one.")
            play.emit(SimpleSet(character.who, ladder))
            play.ask(
                RollSimple(
                    who=character.id,
                    traits=traits,
                    sources=(("GM", self.bonus),),
                    ladder=ladder,
                    sign=self.sign,
                    description=self.description,
                )
            )

    def _ladder(self) -> tuple[Rung, ...]:
        typed = [rung for text in self.rung for rung in re.split(r"[;,](?= ?[0-9]+ ?[=:])", text)]
        ladder = list(map(_read_rung, typed))
        if self.difficulty is not None:
            ladder.append((self.difficulty, "success"))
        if not ladder:
            raise Illegal("A Simple challenge needs a ladder. Give it rungs, or a difficulty.")
        limits.at_most(len(ladder), limits.ITEMS, "rungs")
        if len(dict(ladder)) < len(ladder):
            raise Illegal("Two rungs need the same number of successes. Keep one.")
        return tuple(sorted(ladder, reverse=True))


def _read_rung(text: str) -> Rung:
    found = re.fullmatch(r" ?([0-9]{1,9})\+?(?: ?[=:] ?| )(.+)", text)
    if not found:
        raise Unreadable(f"{quoted(text)} is not a rung. Write it as 3=gets aboard.")
    return limits.within(int(found[1]), 0, limits.NUMBER, "A rung"), found[2]
