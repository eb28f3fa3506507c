"""The state of a Van Gogh game: its cast, its Die Cap and its Extended challenges."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from sixes.engine import game, play
from sixes.engine.game import NOBODY, Audience
from sixes.engine.naming import Names, bare
from sixes.engine.record import Record
from sixes.games.vangogh.pool import DIE_CAP, Pool
from sixes.games.vangogh.rules.challenges import (
    Building,
    Challenge,
    Maintenance,
    Opposed,
    Participant,
)
from sixes.games.vangogh.rules.character import Character, Possession
from sixes.games.vangogh.rules.throws import Ladder, Sequel, Throw
from sixes.refusal import Unknown
from sixes.text import fold

Phase: TypeAlias = Literal["assist", "work", "challenge"]
DRAIN = -1
"""Stands for the side of the Challenge dice."""


class Interval(Record, frozen=True):
    """An interval whose rolls are coming in."""

    challenges: tuple[int, ...]
    phase: Phase = "assist"
    audience: Audience = "public"
    spending: tuple[int, ...] = ()
    successes: tuple[tuple[int, int, int], ...] = ()
    """Each roll so far: its challenge, its side, and what it added."""
    assists: tuple[tuple[int, int, int], ...] = ()
    """Likewise the Advantage that assisting rolls earned."""
    again: bool = False
    """Whether it is being settled anew, after a re-roll."""

    def total(self, challenge: int, side: int = 0) -> int:
        return sum(count for *place, count in self.successes if place == [challenge, side])

    def assisted(self, challenge: int, side: int) -> int:
        return sum(count for *place, count in self.assists if place == [challenge, side])


class Labor(Record, frozen=True):
    """What a roll did in an interval, and how its challenges stood before the tallies moved."""

    challenge: int
    side: int
    added: int
    phase: Phase
    before: tuple[Challenge, ...]
    rolled: Interval | None = None
    """The interval once all its work was rolled."""
    after: tuple[Challenge, ...] | None = None
    """Those of `before` that the interval left running, once it was over."""

    def running_in(self, game: "Game") -> tuple[Challenge, ...]:
        return tuple(game.challenges[c.id] for c in self.before if c.id in game.challenges)


class LastRoll(Record, frozen=True):
    """A roll that a Drama Point could replace, with all that is needed to follow it anew."""

    throw: Throw
    audience: Audience = "public"
    sequel: Sequel | None = None
    target: int = NOBODY
    """Whom a damage roll was against."""
    ladder: Ladder = ()
    labor: Labor | None = None

    def involved(self) -> tuple[int, ...]:
        following = (self.sequel.who, self.sequel.target) if self.sequel else ()
        return (self.throw.who.id, self.target, *following)


class Fight(Record, frozen=True):
    """Everyone on stage is in it, and acts in whatever order the GM likes."""

    round: int = 1
    acted: tuple[int, ...] = ()


class Game(game.Game[Character], frozen=True, kw_only=True):
    cap: int | None = DIE_CAP
    challenges: dict[int, Challenge] = {}
    interval: Interval | None = None
    fight: Fight | None = None
    stash: tuple[Possession, ...] = ()
    last_rolls: dict[int, LastRoll] = {}
    """Each that can still be re-rolled. Only a secret roll leaves the others here."""
    rolled_in_secret: tuple[int, ...] = ()
    """Those whose last roll only the GM heard of."""

    @property
    def in_scene(self) -> bool:
        return bool(self.challenges or self.fight)

    def pool(self, dice: int) -> Pool:
        return Pool(dice, self.cap)

    def dice_of(self, who: int, trait: str, damage: bool = False) -> int:
        character = self.characters[who]
        return character.dice(trait) + sum(dice for _, dice in character.sources(trait, damage))

    def pool_of(self, who: int, trait: str, extra: int = 0, damage: bool = False) -> Pool:
        """What a character rolls, in play and in every chance. Penalties stop at one die."""
        return self.pool(max(1, self.dice_of(who, trait, damage) + extra))

    def fighters(self) -> list[Character]:
        return [c for c in self.characters.values() if c.stage != "off" and not c.away]

    def running(self) -> list[Challenge]:
        if not self.challenges:
            raise Unknown("No challenge is running. Begin a Building, Maintenance or Opposed one.")
        return list(self.challenges.values())

    def challenge(self, name: str) -> Challenge:
        """An article counts for nothing, so Leak is The leak."""
        alike = [c for c in self.running() if fold(bare(c.name)) == fold(bare(name))]
        return alike[0] if len(alike) == 1 else self._by_name().one(name)

    def named(self, names: Iterable[str]) -> list[Challenge]:
        return self._by_name().several(names) if names else []

    def _by_name(self) -> Names[Challenge]:
        return Names({c.name: c for c in self.running()}, "running challenge")

    def without_hidden(self) -> Self:
        return replace(self, challenges={k: c for k, c in self.challenges.items() if not c.hidden})

    def linked_with(self, challenge: Challenge) -> list[Challenge]:
        """A Maintenance challenge and those that wear it down, given any one of them."""
        if isinstance(challenge, Building) and challenge.wears_down:
            challenge = self.challenges[challenge.wears_down]
        return [challenge, *self.repairs(challenge.id)]

    def with_challenge(self, challenge: Challenge) -> Self:
        return replace(self, challenges=self.challenges | {challenge.id: challenge})

    def repairs(self, maintenance: int) -> list[Building]:
        """The Building challenges that wear this one down."""
        buildings = (c for c in self.challenges.values() if isinstance(c, Building))
        return [building for building in buildings if building.wears_down == maintenance]

    def goal(self, building: Building) -> int:
        """Its own goal, or the tally at which the linked challenge reaches 0D."""
        linked = self.challenges.get(building.wears_down)
        if building.per_die and isinstance(linked, Maintenance):
            return (building.tally // building.per_die + linked.rating) * building.per_die
        return building.goal or 0

    def without(self, character: int) -> Self:
        challenges = {
            key: replace(c, workers={who: w for who, w in c.workers.items() if who != character})
            for key, c in self.challenges.items()
        }
        last_rolls = {
            k: last for k, last in self.last_rolls.items() if character not in last.involved()
        }
        return replace(super().without(character), challenges=challenges, last_rolls=last_rolls)

    def with_own(self, whole: Self, who: int, numbers: Mapping[int, int]) -> Self:
        """A player who could re-roll gets the roll, for its chance, unless some of it is secret."""
        shown, last = super().with_own(whole, who, numbers), whole.last_rolls.get(who)
        if last is None or last.throw.hidden or not whole.characters[who].drama_points:
            return shown
        sequel = last.sequel
        if sequel:
            if sequel.hidden or whole.characters[sequel.who].stage != "open":
                return shown
            sequel = replace(sequel, who=numbers[sequel.who], target=numbers.get(sequel.target, 0))
        throw = replace(last.throw, who=shown.who(numbers[who]))
        own = LastRoll(throw, sequel=sequel, ladder=last.ladder)
        return replace(shown, last_rolls=shown.last_rolls | {numbers[who]: own})

    def for_players(self, numbers: Mapping[int, int]) -> Self:
        shown = super().for_players(numbers)
        known = self.without_hidden().challenges
        places = {key: place for place, key in enumerate(known, 1)}
        challenges = {}
        for key, challenge in known.items():
            workers = {
                numbers[who]: worker
                if self.characters[who].stage == "open"
                else Participant("", worker.side, worker.away)
                for who, worker in challenge.workers.items()
                if who in numbers
            }
            challenges[places[key]] = _for_players(challenge, workers, places)
        rolling = self.interval.challenges if self.interval else ()
        due = tuple(places[key] for key in rolling if key in places)
        interval = Interval(due) if due else None
        fight = self.fight and Fight(
            self.fight.round, tuple(numbers[who] for who in self.fight.acted if who in numbers)
        )
        return replace(shown, cap=self.cap, challenges=challenges, interval=interval, fight=fight)


def _for_players(
    challenge: Challenge, workers: dict[int, Participant], places: Mapping[int, int]
) -> Challenge:
    shown: Challenge
    match challenge:
        case Building(goal=goal, tally=tally, per_die=per_die, within=within):
            shown = Building(
                goal=goal,
                tally=tally,
                per_die=per_die,
                within=within,
                wears_down=places.get(challenge.wears_down, 0),
            )
        case Maintenance(goal=goal, rating=rating, tally=tally, maximum=maximum, loses=loses):
            shown = Maintenance(goal=goal, rating=rating, tally=tally, maximum=maximum, loses=loses)
        case Opposed(goal=goal, sides=sides, tug_of_war=tug_of_war, summed=summed):
            shown = Opposed(goal=goal, sides=sides, tug_of_war=tug_of_war, summed=summed)
    return replace(
        shown,
        id=places[challenge.id],
        name=challenge.name,
        interval=challenge.interval,
        difficulty=None if challenge.hide_difficulty else challenge.difficulty,
        hide_difficulty=challenge.hide_difficulty,
        workers=workers,
        intervals=challenge.intervals,
    )


Play: TypeAlias = play.Play[Game, Character]


def as_known(play: Play) -> Game:
    """The game with only the challenges that this seat can name."""
    return play.game if play.seat.is_gm else play.game.without_hidden()
