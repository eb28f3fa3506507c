"""A character's roll, as every rule makes it, asks for it and tells it."""

import re
from collections.abc import Sequence
from typing import Annotated, TypeAlias

from sixes import limits
from sixes.engine.answering import Answering
from sixes.engine.conditions import spend_conditions
from sixes.engine.effects import Source
from sixes.engine.game import Event, Option, Prompt, Throws, minds_masks
from sixes.engine.record import Record
from sixes.fields import About
from sixes.games.vital.odds.exploding import meets
from sixes.games.vital.pool import Pool, Roll
from sixes.games.vital.rules.character import VITALS, Character
from sixes.games.vital.rules.game import Game, Play
from sixes.story import Line, Who, aside, secret_if
from sixes.text import counted, listed, pick_name

Trait: TypeAlias = Annotated[str, About("The characteristic to roll.", "trait")]
Shortlist: TypeAlias = Annotated[
    str, About("The characteristic, or a shortlist: agility,technique.", "trait", commas=True)
]
HideTN: TypeAlias = Annotated[bool, About("Keep the TN from the players.", gm=True)]
Modifier: TypeAlias = Annotated[
    int, About("The GM's bonus or penalty.", low=-limits.NUMBER, gm=True)
]
_MIDDLING_TN = 4


def characteristic(name: str) -> str:
    return pick_name(name, map(str.title, VITALS), "characteristic").lower()


def characteristics(names: str) -> list[str]:
    return [characteristic(name) for name in re.split(r"(?i)[,/ ]+(?:or )?", names) if name]


def shortlist(names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(characteristics(names) or [characteristic(names)]))


def best_first(
    character: Character, traits: Sequence[str], tn: int | None = None
) -> tuple[str, ...]:
    """The traits by their chance. A prompt's first is its default, and so what forecasts count.

    Give no TN that is secret, since the order could betray it. A middling one stands in.
    """

    def chance(trait: str) -> float:
        return meets(character.pool(trait), _MIDDLING_TN if tn is None else tn)

    return tuple(sorted(traits, key=chance, reverse=True))


def either(traits: Sequence[str]) -> str:
    return listed(map(str.title, traits), "or")


def tell_tn(tn: int | None, hidden: bool) -> Line:
    return () if tn is None else secret_if(hidden, f" against TN {tn}")


class Throw(Record, frozen=True):
    """A roll, with who made it and where its pool came from."""

    who: Who
    trait: str
    roll: Roll
    hearts: int = 0
    modifiers: tuple[Source, ...] = ()
    hide_tn: bool = False
    dice: tuple[Source, ...] = ()

    def tell(self) -> Line:
        """Everything but the verdict, which each rule words for itself."""
        sources = [counted(self.hearts, "heart")] if self.hearts else []
        sources += [f"{source} {dice:+}d6" for source, dice in self.dice]
        sources += [f"{source} {modifier:+}" for source, modifier in self.modifiers]
        pool = (f" {self.roll.pool}", *aside(", ".join(sources)), ": ")
        return self.who.veil(*pool, *self.roll.tell_dice(), *self.roll.tell_tn(self.hide_tn))

    def tell_rolled(self) -> Line:
        return (self.who, f" rolls {self.trait.title()}", *self.tell())


def throw(
    play: Play,
    character: Character,
    trait: str,
    tn: int | None = None,
    modifier: int = 0,
    hide_tn: bool = False,
    others: Sequence[Source] = (),
) -> Throw:
    """`modifier` is the GM's, and `others` are any more that the situation brings."""
    character = play.now(character)
    tally = character.tally(trait)
    for source in *others, ("GM", modifier):
        tally = tally.plus(*source)
    roll = tally.pool.roll(play.dice, tn, f"{character.name}'s {trait} of {tally.pool}")
    spend_conditions(play, character, lambda effect: effect.reaches(trait))
    return Throw(character.who, trait, roll, tally.hearts, tally.modifiers, hide_tn, tally.dice)


def sets_secret_tn(play: Play, made: Throw) -> bool:
    """Whether a roll that others must match is hidden from them."""
    return made.who.stage != "open" or play.audience == "gm"


class Thrown(Event, frozen=True):
    throw: Throw

    @minds_masks
    def tell(self) -> list[Line]:
        return [(*self.throw.tell_rolled(), *self.throw.roll.tell_verdict())]

    def facts(self) -> dict[str, object]:
        return self.throw.roll.facts()

    def thrown(self) -> Throws:
        return Throws(self.throw.who, self.throw.roll.dice)


class Answer(Answering, frozen=True, kw_only=True, tag="answer"):
    """Answer an open prompt. With no name, answer for everyone whom no player holds."""

    example = "answer Jo technique"
    tn: Annotated[int | None, About("The TN of an appeal that is allowed.", gm=True)] = None
    modifier: Modifier = 0


class RollPrompt(Prompt, frozen=True, kw_only=True):
    """Asks a character to roll one of some traits. An appeal can add to them."""

    takes = ("modifier",)
    traits: tuple[str, ...]
    tn: int | None = None
    hide_tn: bool = False
    modifier: int = 0

    @minds_masks
    def ask(self, game: Game) -> Line:
        tn = tell_tn(self.tn, self.hide_tn)
        return (game.who(self.who), f" rolls {either(self.traits)}", *tn, *self.reason(game))

    def reason(self, game: Game) -> Line:
        return ()

    def pool(self, game: Game, trait: str) -> Pool:
        modifier = self.modifier + sum(size for _, size in self.others(game))
        return game.characters[self.who].pool(trait).plus(modifier)

    def others(self, game: Game) -> Sequence[Source]:
        """The modifiers that this kind of roll brings."""
        return ()

    def options(self, game: Game) -> list[Option]:
        return [
            Option(trait, trait.title(), self.pool(game, trait), self.tn, self.hide_tn)
            for trait in self.traits
        ]

    def resolve(self, play: Play, option: Option, answer: Answer | None) -> None:
        modifier = self.modifier + (answer.modifier if answer else 0)
        trait = option.choice.split()[-1]
        character = play.game.characters[self.who]
        others = self.others(play.game)
        made = throw(play, character, trait, self.tn, modifier, self.hide_tn, others)
        self.rolled(play, made, option)

    def rolled(self, play: Play, made: Throw, option: Option) -> None:
        raise NotImplementedError
