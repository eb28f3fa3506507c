"""The state of a Van Gogh game: its cast, its Die Cap and its Extended challenges."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from sixes.engine import game, play
from sixes.engine.game import Audience, Record
from sixes.engine.naming import Names
from sixes.games.vangogh.pool import DIE_CAP, Pool
from sixes.games.vangogh.rules.challenges import (
    Building,
    Challenge,
    Maintenance,
    Opposed,
    Participant,
)
from sixes.games.vangogh.rules.character import Character
from sixes.refusal import Unknown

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

    def total(self, challenge: int, side: int = 0) -> int:
        return sum(count for *place, count in self.successes if place == [challenge, side])

    def assisted(self, challenge: int, side: int) -> int:
        return sum(count for *place, count in self.assists if place == [challenge, side])


class Game(game.Game[Character], frozen=True, kw_only=True):
    cap: int | None = DIE_CAP
    challenges: dict[int, Challenge] = {}
    interval: Interval | None = None

    @property
    def in_scene(self) -> bool:
        return bool(self.challenges)

    def pool(self, dice: int) -> Pool:
        return Pool(dice, self.cap)

    def pool_of(self, who: int, trait: str, extra: int = 0) -> Pool:
        """What a character rolls, in play and in every chance. Penalties stop at one die."""
        return self.pool(max(1, self.characters[who].dice(trait) + extra))

    def running(self) -> list[Challenge]:
        if not self.challenges:
            raise Unknown("No challenge is running. Begin a Building, Maintenance or Opposed one.")
        return list(self.challenges.values())

    def challenge(self, name: str) -> Challenge:
        return self._by_name().one(name)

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
        return replace(super().without(character), challenges=challenges)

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
        return replace(shown, cap=self.cap, challenges=challenges, interval=interval)


def _for_players(
    challenge: Challenge, workers: dict[int, Participant], places: Mapping[int, int]
) -> Challenge:
    shown: Challenge
    match challenge:
        case Building(goal=goal, tally=tally, per_die=per_die):
            shown = Building(
                goal=goal,
                tally=tally,
                per_die=per_die,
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
