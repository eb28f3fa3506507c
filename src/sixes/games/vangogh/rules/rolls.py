"""A character's roll, as every rule makes it, asks for it and tells it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.answering import Answering
from sixes.engine.conditions import spend_conditions
from sixes.engine.effects import Source
from sixes.engine.game import Event, Option, Prompt, Throws, minds_masks
from sixes.fields import About
from sixes.games.vangogh.pool import Pool, Stakes, read_vangogh
from sixes.games.vangogh.rules.advantage import known_advantage
from sixes.games.vangogh.rules.character import (
    LINKED,
    PASSIVES,
    Character,
    reaches,
    standard_spelling,
)
from sixes.games.vangogh.rules.drama import spend_drama
from sixes.games.vangogh.rules.game import Game, LastRoll, Play
from sixes.games.vangogh.rules.throws import Sequel, Throw
from sixes.refusal import Illegal, Unknown
from sixes.story import Line, Who, aside, purpose, secret_if, verdict
from sixes.text import fold, listed, pick_name

Trait: TypeAlias = Annotated[str, About("The skill or attribute to roll.", "trait")]
Shortlist: TypeAlias = Annotated[
    str, About("The trait, or a shortlist: athletics,fighting.", "trait", commas=True)
]
HideDifficulty: TypeAlias = Annotated[bool, About("Keep the difficulty from the players.", gm=True)]
FreeWagers: TypeAlias = Annotated[int, About("Free Wagers that the GM grants.", gm=True)]
Bonus: TypeAlias = Annotated[
    int, About("Dice that the GM adds, or takes.", low=-limits.DICE, high=limits.DICE, gm=True)
]
Spend: TypeAlias = Annotated[
    tuple[str, ...], About("Whose held Advantage goes on this roll.", "character")
]
Drama: TypeAlias = Annotated[bool, About("Spend a Drama Point: each of 3 to 6 counts two.")]
Talents: TypeAlias = Annotated[tuple[str, ...], About("A Talent that applies.", "talent")]


class Answer(Answering, frozen=True, kw_only=True, tag="answer"):
    """Answer an open prompt. With no name, answer for everyone whom no player holds."""

    example = "answer Ysolde fighting --wager 1"
    wager: Annotated[int | None, About("Raise the difficulty by this, for more Advantage.")] = None
    spend: Spend = ()
    bonus: Bonus = 0
    drama: Drama = False
    talent: Talents = ()
    sign: Annotated[bool, About("The skill's Sign fits, for +1D in a Simple challenge.")] = False
    description: Annotated[str, About("How it is done, for +1D in a Simple challenge.")] = ""


def rollable(play: Play, character: Character, name: str) -> str:
    """One of the character's traits. The GM can also name bare dice, such as 3D."""
    if play.seat.is_gm and name[:1].isdigit() and fold(name) not in map(fold, character.traits):
        return str(read_vangogh(name))
    return character.trait(name)


def shortlists(
    play: Play, who: Iterable[str], names: str
) -> Iterator[tuple[Character, tuple[str, ...]]]:
    """Each character, with those of the named traits that they have, the best first."""
    characters = play.find_all(who)
    characters = [c for c in characters if not c.out_of_action] or [characters[0].check_standing()]
    named = [name.strip() for name in re.split(r"(?i)[,/]| or ", names) if name.strip()] or [names]
    for character in characters:
        traits = _shortlist(play, character, named, in_a_group=len(characters) > 1)
        yield character, tuple(sorted(traits, key=lambda trait: -character.dice(trait)))


def _shortlist(play: Play, character: Character, named: list[str], in_a_group: bool) -> list[str]:
    traits, refusals = [], []
    for name in named:
        try:
            traits.append(rollable(play, character, name))
        except Unknown as refusal:
            refusals.append(refusal)
            known = (trait for c in play.game.characters.values() for trait in c.traits)
            if standard_spelling(name) not in (*known, *LINKED):
                raise
    if in_a_group and not traits:
        # One who is untrained must not hold up the rest, so rolls the skill's attribute.
        linked = (LINKED.get(standard_spelling(name), "") for name in named)
        traits = [attribute for attribute in linked if attribute in character.traits]
    if not traits:
        raise refusals[0]
    return list(dict.fromkeys(traits))


def passive_of(play: Play, character: Character, name: str) -> int:
    """A passive attribute is the difficulty of rolls against its owner."""
    if play.seat.is_gm or character.stage == "open":
        passive = character.passive_trait(name)
    else:
        # A refusal would tell which traits a masked NPC has, so players keep to the usual two.
        passive = standard_spelling(name)
        if passive not in PASSIVES or passive not in character.passive:
            raise Illegal(f"That roll cannot be made against {character.name}. Ask the GM.")
    character = play.now(character)
    spend_conditions(play, character, lambda effect: effect.names(passive))
    return character.difficulty(passive)


def talents(character: Character, names: Iterable[str]) -> list[Source]:
    what = f"Talent of {character.name}'s named"
    typed = (
        one for name in names for one in ([name] if name in character.talents else name.split(","))
    )
    ticked = dict.fromkeys(pick_name(name, character.talents, what) for name in typed)
    return [(name, character.talents[name].dice) for name in ticked]


def spenders(play: Play, names: Iterable[str]) -> dict[int, int]:
    """The points that each of these characters would spend."""
    characters = [play.own(character) for character in play.find_all(names)]
    points = {character.id: known_advantage(play, character) for character in characters}
    if characters and not any(points.values()):
        raise Illegal(f"{listed(c.name for c in characters)} holds no Advantage to spend.")
    return points


def tell_difficulty(difficulty: int | None, hidden: bool) -> Line:
    return () if difficulty is None else secret_if(hidden, f" against difficulty {difficulty}")


class Thrown(Event, frozen=True):
    throw: Throw

    def evolve(self, game: Game) -> Game:
        """A roll that players do not hear of leaves their re-rolls as they were."""
        roller, last = self.throw.who.id, self.as_last_roll(game)
        secretly = tuple(who for who in game.rolled_in_secret if who != roller)
        if self.audience == "gm" or self.throw.who.stage == "off":
            return replace(game, rolled_in_secret=(*secretly, roller))
        kept = {} if self.audience == "public" else game.last_rolls
        others = {who: theirs for who, theirs in kept.items() if who != roller}
        last_rolls = others | {roller: last} if last else others
        return replace(game, last_rolls=last_rolls, rolled_in_secret=secretly)

    def as_last_roll(self, game: Game) -> LastRoll | None:
        return None

    def facts(self) -> dict[str, object]:
        return self.throw.roll.facts()

    def thrown(self) -> Throws:
        return Throws(self.throw.who, self.throw.roll.dice)


class Checked(Thrown, frozen=True, tag="checked"):
    passes_on: bool = False
    """Whether its Advantage goes straight to the next roll, and so is not held."""
    sequel: Sequel | None = None
    why: str = ""

    def as_last_roll(self, game: Game) -> LastRoll | None:
        # A setup from format 1 does not say what it led to.
        known = self.sequel or not self.passes_on
        return LastRoll(self.throw, self.audience, self.sequel) if known else None

    def evolve(self, game: Game) -> Game:
        game = super().evolve(game)
        earned = 0 if self.passes_on else self.throw.roll.advantage
        return game.put(game[self.throw.who].earning(earned, self.audience)) if earned else game

    @minds_masks
    def tell(self) -> list[Line]:
        made, roll = self.throw, self.throw.roll
        stakes = made.who.veil(*roll.tell_stakes(made.hidden))
        outcome = () if roll.success is None else (": ", verdict(roll.success))
        earned = made.who.veil(*roll.tell_advantage())
        return [(*made.tell(), *stakes, *outcome, *earned, *purpose(self.why))]


class AdvantageSpent(Event, frozen=True, tag="advantage spent"):
    who: Who
    kept: int = 0
    """What a player left unspent, since only the GM knows of it."""

    def evolve(self, game: Game) -> Game:
        return game.put(game[self.who].holding(0).earning(self.kept, "gm"))


def throw(
    play: Play,
    character: Character,
    trait: str,
    stakes: Stakes,
    sources: Sequence[Source] = (),
    spend: Mapping[int, int] = {},
    hidden: bool = False,
    *,
    drama: bool = False,
    damage: bool = False,
) -> Throw:
    """Each point of Advantage is +1D, and all that a character holds goes on one roll."""
    character, extra = play.now(character).check_standing(), list(sources)
    if drama:
        spend_drama(play, character)
    for key, points in spend.items():
        spender = play.game.characters[key]
        if points:
            shown = spender.id != character.id and spender.stage == "open"
            extra.append((f"{spender.name}'s Advantage" if shown else "Advantage", points))
            play.emit(AdvantageSpent(spender.who, spender.advantage - points))
    extra = [source for source in extra if source[1]]
    pool = play.game.pool_of(character.id, trait, sum(dice for _, dice in extra), damage)
    what = f"{character.name}'s {'damage' if damage else 'roll'} of {pool}"
    roll = pool._replace(doubled=drama).roll(play.dice, stakes, what)
    spend_conditions(play, character, lambda effect: reaches(effect, trait, damage))
    every_source = (*character.sources(trait, damage), *extra)
    return Throw(character.who, trait, roll, every_source, hidden)


class RollPrompt(Prompt, frozen=True, kw_only=True):
    """Asks a character to roll one of some traits."""

    takes: ClassVar[tuple[str, ...]] = ("wager", "spend", "bonus", "drama", "talent")
    for_damage: ClassVar[bool] = False
    traits: tuple[str, ...]
    difficulty: int | None = None
    hidden: bool = False
    sources: tuple[Source, ...] = ()
    wager: int = 0
    spend: tuple[int, ...] = ()

    @minds_masks
    def ask(self, game: Game) -> Line:
        who, against = game.who(self.who), tell_difficulty(self.difficulty, self.hidden)
        terms = (
            f" {listed(self.traits, 'or')}",
            *against,
            *aside(f"Wager {self.wager}" if self.wager else ""),
        )
        return (who, " rolls", *who.veil(*terms), *self.reason(game))

    def reason(self, game: Game) -> Line:
        return purpose(self.why)

    def pool(self, game: Game, trait: str) -> Pool:
        extra = sum(dice for _, dice in self.sources) + sum(self._ordered(game).values())
        return game.pool_of(self.who, trait, extra + self.granted(game, trait), self.for_damage)

    def options(self, game: Game) -> list[Option]:
        return [
            Option(trait, trait, self.pool(game, trait), self.difficulty, self.hidden)
            for trait in self.traits
        ]

    def _ordered(self, game: Game) -> dict[int, int]:
        """The Advantage that the GM has put on this roll."""
        return {who: game.characters[who].advantage for who in self.spend if who in game.characters}

    def granted(self, game: Game, trait: str) -> int:
        """The dice that any answer with this trait will earn."""
        return 0

    def resolve(self, play: Play, option: Option, answer: Answer | None) -> None:
        answer, character = answer or Answer(), play.game.characters[self.who]
        brought = [*talents(character, answer.talent), *self.earned(play, option, answer)]
        made = throw(
            play,
            character,
            option.choice,
            self.stakes(answer),
            [*self.sources, ("GM", answer.bonus), *brought],
            spenders(play, answer.spend) | self._ordered(play.game),
            self.hidden,
            drama=answer.drama,
            damage=self.for_damage,
        )
        self.rolled(play, made, answer)

    def stakes(self, answer: Answer) -> Stakes:
        return Stakes(self.difficulty, self.wager if answer.wager is None else answer.wager)

    def earned(self, play: Play, option: Option, answer: Answer) -> list[Source]:
        """More dice that the answer itself brings."""
        return []

    def rolled(self, play: Play, made: Throw, answer: Answer) -> None:
        play.emit(Checked(made, why=self.why))
