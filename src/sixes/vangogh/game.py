"""The state of a Van Gogh game: its cast, its Die Cap and its Extended challenges."""

from collections.abc import Iterable
from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from sixes.engine import game, play
from sixes.engine.game import Audience, Record
from sixes.pools.vangogh import DIE_CAP, Pool
from sixes.refusal import Unknown
from sixes.text import fold, pick
from sixes.vangogh.challenges import Building, Challenge, Maintenance
from sixes.vangogh.character import Character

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

    def running(self) -> list[Challenge]:
        if not self.challenges:
            raise Unknown(
                "No challenge is running. Begin one with: building, maintenance or opposed"
            )
        return list(self.challenges.values())

    def challenge(self, name: str) -> Challenge:
        return pick(name, {c.name: c for c in self.running()}, "running challenge")

    def named(self, names: Iterable[str]) -> list[Challenge]:
        """Challenges by name, or in a list with commas."""
        whole = {fold(challenge.name) for challenge in self.challenges.values()}
        parts = (
            part for name in names for part in ([name] if fold(name) in whole else name.split(","))
        )
        return list(map(self.challenge, parts))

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

    def for_players(self) -> Self:
        challenges = {}
        for key, challenge in self.challenges.items():
            workers = {
                who: worker if self.characters[who].stage == "open" else replace(worker, trait="")
                for who, worker in challenge.workers.items()
            }
            challenges[key] = replace(challenge, workers=workers)
        interval = self.interval and Interval(self.interval.challenges)
        return replace(self, challenges=challenges, interval=interval)


Play: TypeAlias = play.Play[Game, Character]
