"""A character's roll, as every rule makes it, asks for it and tells it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, TypeAlias

from sixes import limits
from sixes.engine.answering import Answering
from sixes.engine.game import Event, Option, Prompt, Record, Throws, minds_masks
from sixes.fields import About
from sixes.games.vangogh.pool import Pool, Roll, Stakes, read_vangogh
from sixes.games.vangogh.rules.advantage import known_advantage
from sixes.games.vangogh.rules.character import LINKED, PASSIVES, Character, standard_spelling
from sixes.games.vangogh.rules.game import Game, Play
from sixes.refusal import Illegal, Unknown
from sixes.story import Line, Who, aside, secret_if, verdict
from sixes.text import fold, listed

Source: TypeAlias = tuple[str, int]
Trait: TypeAlias = Annotated[str, About("The skill or attribute to roll.", "trait")]
Shortlist: TypeAlias = Annotated[
    str, About("The trait, or a shortlist: athletics,fighting.", "trait")
]
HideDifficulty: TypeAlias = Annotated[bool, About("Keep the difficulty from the players.", gm=True)]
FreeWagers: TypeAlias = Annotated[int, About("Free Wagers that the GM grants.", gm=True)]
Bonus: TypeAlias = Annotated[
    int, About("Dice that the GM adds, or takes.", low=-limits.DICE, high=limits.DICE, gm=True)
]
Spend: TypeAlias = Annotated[
    tuple[str, ...], About("Whose held Advantage goes on this roll.", "character")
]


class Answer(Answering, frozen=True, kw_only=True, tag="answer"):
    """Answer an open prompt. With no name, answer for everyone whom no player holds."""

    example = "answer Ysolde fighting --wager 1"
    wager: Annotated[int | None, About("Raise the difficulty by this, for more Advantage.")] = None
    spend: Spend = ()
    bonus: Bonus = 0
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
        return character.passive[character.passive_trait(name)]
    # A refusal would tell which traits a masked NPC has, so players keep to the usual two.
    usual = standard_spelling(name)
    if usual not in PASSIVES or usual not in character.passive:
        raise Illegal(f"That roll cannot be made against {character.name}. Ask the GM.")
    return character.passive[usual]


def spenders(play: Play, names: Iterable[str]) -> dict[int, int]:
    """The points that each of these characters would spend."""
    characters = [play.own(character) for character in play.find_all(names)]
    points = {character.id: known_advantage(play, character) for character in characters}
    if characters and not any(points.values()):
        raise Illegal(f"{listed(c.name for c in characters)} holds no Advantage to spend.")
    return points


def tell_difficulty(difficulty: int | None, hidden: bool) -> Line:
    return () if difficulty is None else secret_if(hidden, f" against difficulty {difficulty}")


class Throw(Record, frozen=True):
    """A roll, with who made it and where its pool came from."""

    who: Who
    trait: str
    roll: Roll
    sources: tuple[Source, ...] = ()
    hidden: bool = False
    """Whether the difficulty is secret."""

    def tell(self) -> Line:
        """Everything but the stakes and the verdict."""
        sources = ", ".join(f"{source} {dice:+}D" for source, dice in self.sources)
        trait = "" if self.trait[0].isdigit() else f" {self.trait}"
        pool = (f"{trait} {self.roll.pool}", *aside(sources), ": ", *self.roll.tell_dice())
        return (self.who, " rolls", *self.who.veil(*pool))


class Thrown(Event, frozen=True):
    throw: Throw

    def facts(self) -> dict[str, object]:
        return self.throw.roll.facts()

    def thrown(self) -> Throws:
        return Throws(self.throw.who, self.throw.roll.dice)


class Checked(Thrown, frozen=True, tag="checked"):
    passes_on: bool = False
    """Whether its Advantage goes straight to the next roll, and so is not held."""

    def evolve(self, game: Game) -> Game:
        earned = 0 if self.passes_on else self.throw.roll.advantage
        return game.put(game[self.throw.who].earning(earned, self.audience)) if earned else game

    @minds_masks
    def tell(self) -> list[Line]:
        made, roll = self.throw, self.throw.roll
        stakes = made.who.veil(*roll.tell_stakes(made.hidden))
        outcome = () if roll.success is None else (": ", verdict(roll.success))
        return [(*made.tell(), *stakes, *outcome, *made.who.veil(*roll.tell_advantage()))]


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
) -> Throw:
    """Each point of Advantage is +1D, and all that a character holds goes on one roll."""
    extra = list(sources)
    for key, points in spend.items():
        spender = play.game.characters[key]
        if points:
            shown = spender.id != character.id and spender.stage == "open"
            extra.append((f"{spender.name}'s Advantage" if shown else "Advantage", points))
            play.emit(AdvantageSpent(spender.who, spender.advantage - points))
    extra = [source for source in extra if source[1]]
    pool = play.game.pool_of(character.id, trait, sum(dice for _, dice in extra))
    roll = pool.roll(play.dice, stakes, f"{character.name}'s roll of {pool}")
    return Throw(play.now(character).who, trait, roll, tuple(extra), hidden)


class RollPrompt(Prompt, frozen=True, kw_only=True):
    """Asks a character to roll one of some traits."""

    takes: ClassVar[tuple[str, ...]] = ("wager", "spend", "bonus")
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
        return ()

    def pool(self, game: Game, trait: str) -> Pool:
        extra = sum(dice for _, dice in self.sources) + sum(self._ordered(game).values())
        return game.pool_of(self.who, trait, extra + self.granted(game, trait))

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
        answer = answer or Answer()
        made = throw(
            play,
            play.game.characters[self.who],
            option.choice,
            self.stakes(answer),
            [*self.sources, ("GM", answer.bonus), *self.earned(play, option, answer)],
            spenders(play, answer.spend) | self._ordered(play.game),
            self.hidden,
        )
        self.rolled(play, made, answer)

    def stakes(self, answer: Answer) -> Stakes:
        return Stakes(self.difficulty, self.wager if answer.wager is None else answer.wager)

    def earned(self, play: Play, option: Option, answer: Answer) -> list[Source]:
        """More dice that the answer itself brings."""
        return []

    def rolled(self, play: Play, made: Throw, answer: Answer) -> None:
        play.emit(Checked(made))
