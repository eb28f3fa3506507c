"""The three kinds of Extended challenge: Building, Maintenance and Opposed."""

from collections.abc import Mapping, Sequence
from operator import add
from typing import ClassVar, Literal, TypeAlias

from msgspec.structs import replace

from sixes import limits
from sixes.engine.game import Audience
from sixes.engine.record import Record
from sixes.games.vangogh.pool import Pool
from sixes.refusal import Illegal, WayOut

Outcome: TypeAlias = Literal["won", "lost"]
HIGHEST_RATING = 5


def contribution(successes: int, difficulty: int | None) -> int:
    """A roll below the difficulty adds nothing, and any other adds all its successes."""
    return successes if successes >= (difficulty or 0) else 0


def challenge_dice(rating: int) -> Pool:
    return Pool(rating, cap=None)


class Participant(Record, frozen=True):
    trait: str
    side: int = 0
    away: bool = False


class Extended(Record, frozen=True, kw_only=True, tag_field="kind"):
    highest_goal: ClassVar[int]
    id: int = 0
    name: str = ""
    interval: str = ""
    goal: int | None = None
    difficulty: int | None = None
    workers: dict[int, Participant] = {}
    intervals: int = 0
    """How many have passed."""
    hidden: bool = False
    """Whether the players know nothing of it."""
    hide_difficulty: bool = False

    @property
    def audience(self) -> Audience:
        return "gm" if self.hidden else "public"

    @property
    def kind(self) -> str:
        return type(self).__name__

    def at_work(self, side: int | None = None) -> list[int]:
        return [who for who, w in self.workers.items() if not w.away and side in (None, w.side)]

    @property
    def tallies(self) -> tuple[int, ...]:
        raise NotImplementedError

    def check(self) -> None:
        raise NotImplementedError

    @property
    def standing(self) -> list[int]:
        """Its sides that are still in it."""
        return [0]

    def crew(self, side: int) -> tuple[list[int], list[int]]:
        """Who rolls for a side, and who assists."""
        return self.at_work(side), []

    def check_start(self) -> None:
        self.check()
        if self.goal is not None and max(self.tallies) >= self.goal:
            raise Illegal(
                f"A start of {max(self.tallies)} meets the goal already. Give a higher goal."
            )

    def _check_numbers(self, **numbers: int | None) -> None:
        for what, number in numbers.items():
            if number is not None:
                low = 0 if what in ("tally", "lead") else 1
                limits.within(
                    number, low, self.highest_goal, f"In {self.kind}, the {what.replace('_', ' ')}"
                )


class Building(Extended, frozen=True, kw_only=True, tag="building"):
    """Successes add up. One that wears a Maintenance challenge down has `per_die` and no goal."""

    highest_goal = limits.BUILDING_GOAL
    tally: int = 0
    wears_down: int = 0
    per_die: int | None = None
    within: int | None = None
    """The intervals after which it is lost."""

    @property
    def tallies(self) -> tuple[int, ...]:
        return (self.tally,)

    def check(self) -> None:
        self._check_numbers(goal=self.goal, tally=self.tally, successes_per_die=self.per_die)
        if self.within is not None:
            limits.within(self.within, 1, limits.NUMBER, "A number of intervals")
            if self.per_die:
                raise Illegal("Only a challenge with a goal has a deadline. Leave it out.")

    def dice_removed(self, tally: int) -> int:
        """What reaching this tally takes off the rating. Spare successes carry over."""
        return tally // self.per_die - self.tally // self.per_die if self.per_die else 0

    def outcome(self, tally: int) -> Outcome | None:
        if self.goal is not None and tally >= self.goal:
            return "won"
        return "lost" if self.within and self.intervals >= self.within else None


class Maintenance(Extended, frozen=True, kw_only=True, tag="maintenance"):
    """Challenge dice drain the tally every interval."""

    highest_goal = limits.MAINTENANCE_GOAL
    rating: int
    tally: int = 0
    maximum: int | None = None
    loses: bool = True

    @property
    def tallies(self) -> tuple[int, ...]:
        return (self.tally,)

    def check(self) -> None:
        self._check_numbers(tally=self.tally, goal=self.goal, maximum=self.maximum)
        limits.within(self.rating, 1, HIGHEST_RATING, "The dice of a Challenge rating")
        if self.goal is None and not self.loses:
            raise Illegal("With no goal, falling to 0 loses. Give a goal, or let it be lost.")
        if self.loses and self.tally == 0:
            raise Illegal(
                "A tally of 0 is lost already.",
                WayOut("Give a start of 1 or more, or make 0 no loss", option="no_loss"),
            )
        if self.maximum is not None and self.tally > self.maximum:
            raise Illegal(f"The tally of {self.tally} is above the maximum of {self.maximum}.")

    def check_goal(self) -> None:
        if self.goal and self.maximum and self.goal > self.maximum:
            raise Illegal(
                f"A goal of {self.goal} is out of reach under a maximum of {self.maximum}."
            )

    def held(self, tally: int) -> int:
        """Where a tally rests, once the difference between the rolls has moved it."""
        return max(0, tally if self.maximum is None else min(tally, self.maximum))

    def outcome(self, tally: int) -> Outcome | None:
        if self.goal is not None and tally >= self.goal:
            return "won"
        return "lost" if self.loses and tally == 0 else None


class Side(Record, frozen=True):
    name: str
    tally: int = 0
    dice: int | None = None
    """Its own pool, for a side such as an army that no character rolls for."""
    bonus: int = 0
    opposes: int | None = None
    eliminated: bool = False


class Opposed(Extended, frozen=True, kw_only=True, tag="opposed"):
    """Sides race to a goal, and their rolls cancel each other."""

    highest_goal = limits.OPPOSED_GOAL
    goal: int
    sides: tuple[Side, ...]
    tug_of_war: bool = False
    summed: bool = False

    def check(self) -> None:
        self._check_numbers(goal=self.goal)
        for side in self.sides:
            self._check_numbers(lead=side.tally)

    @property
    def standing(self) -> list[int]:
        return [index for index, side in enumerate(self.sides) if not side.eliminated]

    @property
    def tallies(self) -> tuple[int, ...]:
        return tuple(side.tally for side in self.sides)

    def crew(self, side: int) -> tuple[list[int], list[int]]:
        """A side makes one roll, unless its members' are summed."""
        workers = self.at_work(side)
        rolling = len(workers) if self.summed else 0 if self.sides[side].dice else 1
        return workers[:rolling], workers[rolling:]

    def rivals(self, tallies: Sequence[int]) -> dict[int, int]:
        """Whom each standing side opposes: its choice, or else whoever leads among the rest."""
        standing, rivals = self.standing, {}
        for place, side in enumerate(standing):
            # Among equal leaders each takes the next in the ring, which favors no side.
            others = standing[place + 1 :] + standing[:place]
            chosen = [other for other in others if other == self.sides[side].opposes]
            rivals[side] = max(chosen or others, key=tallies.__getitem__, default=side)
        return rivals

    @staticmethod
    def net(rivals: Mapping[int, int], rolls: Sequence[int]) -> tuple[int, ...]:
        """What each side keeps after the larger of its rival's roll and its attackers' sum."""
        attackers, net = [0] * len(rolls), [0] * len(rolls)
        for side, rival in rivals.items():
            attackers[rival] += rolls[side]
        for side, rival in rivals.items():
            net[side] = max(0, rolls[side] - max(rolls[rival], attackers[side]))
        return tuple(net)

    def moved(
        self, rivals: Mapping[int, int], tallies: Sequence[int], net: Sequence[int]
    ) -> tuple[int, ...]:
        """Every side moves at once, so that no place in the list is favored."""
        if not self.tug_of_war:
            return tuple(map(add, tallies, net))
        aimed = [0] * len(tallies)
        for side, rival in rivals.items():
            aimed[rival] = max(aimed[rival], net[side])
        left = [max(0, tally - loss) for tally, loss in zip(tallies, aimed, strict=True)]
        if len(rivals) > 2:
            return tuple(map(add, left, net))
        # Between two, what erases the rival's tally is used up.
        for side, rival in rivals.items():
            left[side] += max(0, net[side] - tallies[rival])
        return tuple(left)

    def winner(self, tallies: Sequence[int]) -> int | None:
        """The highest tally at the goal wins, and a tie plays on."""
        standing = self.standing
        best = max(tallies[side] for side in standing)
        leaders = [side for side in standing if tallies[side] == best]
        won = len(leaders) == 1 and (best >= self.goal or len(standing) == 1)
        return leaders[0] if won else None

    def with_side(self, index: int, side: Side) -> "Opposed":
        return replace(self, sides=(*self.sides[:index], side, *self.sides[index + 1 :]))


Challenge: TypeAlias = Building | Maintenance | Opposed
