"""Building and Maintenance challenges, linked ones too."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from sixes.games.vangogh.odds import successes
from sixes.games.vangogh.pool import Pool
from sixes.games.vangogh.rules.challenges import Building, Maintenance, challenge_dice, contribution
from sixes.odds import progress
from sixes.odds.answer import ALWAYS, NEVER
from sixes.odds.chain import Chain
from sixes.odds.forecast import NEGLIGIBLE, Array, Floats, Forecast, chance_of
from sixes.odds.sampling import Batch, Budget, draw, sample

_SPREAD_ROUNDS = 60_000
_LINKED_WORK = 1e10
_HEADROOM = 500
_ENDINGS = {"won": 0, "lost": 1}


def gains(pools: Sequence[Pool], difficulty: int | None) -> Floats:
    """The chance of each total that these rolls add in an interval."""
    total = np.ones(1)
    for pool in pools:
        chances = successes.chances(pool)
        added = [contribution(count, difficulty) for count in range(len(chances))]
        total = np.convolve(total, np.bincount(added, chances))
    return total


def _mean(chances: Floats) -> float:
    return float(chances @ np.arange(len(chances)))


def visits(gain: Floats, goal: int) -> Floats:
    """The intervals that a Building challenge spends at each tally below its goal, on average.

    The known part doubles each time: whatever lands beyond it goes on as a fresh start would.
    """
    moving = gain[1:].sum()
    spent = np.array([1 / moving])
    while len(spent) < goal:
        known = len(spent)
        landing = np.convolve(spent, gain[: 2 * known])[known : 2 * known]
        onward = np.convolve(landing, spent)[:known]
        spent = np.concatenate([spent, onward])
    return spent[:goal]


def _building_spread(gain: Floats, goal: int, mean: float) -> Floats | None:
    if mean > _SPREAD_ROUNDS:
        return None
    mass, left, gain = np.ones(1), [1.0], gain[:goal]
    while left[-1] > NEGLIGIBLE:
        if len(left) > _SPREAD_ROUNDS:
            return None
        mass = np.convolve(mass, gain)[:goal]
        left.append(mass.sum())
        if len(left) % 32 == 0 and left[-1] > NEGLIGIBLE:
            # Only the tallies that carry weight are worth moving.
            weighty = np.flatnonzero(mass > NEGLIGIBLE**2)
            mass, goal = mass[weighty[0] : weighty[-1] + 1], goal - weighty[0]
    return np.maximum(-np.diff(left, prepend=1), 0)


def building(gain: Floats, goal: int) -> Forecast:
    if len(gain) == 1:
        return Forecast([NEVER], None)
    mean = float(visits(gain, goal).sum())
    return Forecast([ALWAYS], mean, lambda: _building_spread(gain, goal, mean))


def against_time(gains: Sequence[Floats], goal: int) -> Forecast:
    """A Building challenge with a deadline, from what each interval that is left adds."""
    mass, left = np.ones(1), [1.0]
    for gain in gains:
        mass = np.convolve(mass, gain)[:goal]
        left.append(float(mass.sum()))
    chance = NEVER if sum(len(gain) - 1 for gain in gains) < goal else chance_of(1 - left[-1])
    ending = np.maximum(-np.diff([*left[:-1], 0], prepend=1), 0)
    return Forecast([chance], sum(left[:-1]), lambda: ending)


def _drain(rating: int) -> Floats:
    return np.array(successes.chances(challenge_dice(rating)))


def _landings(challenge: Maintenance, tallies: int, raw: range) -> Array:
    """Where each moved tally rests. `tallies` stands for a win, and the number after for a loss."""
    rests = [challenge.held(tally) for tally in raw]
    outcomes = map(challenge.outcome, rests)
    return np.array(
        [tallies + _ENDINGS[o] if o else r for r, o in zip(rests, outcomes, strict=True)]
    )


def _tallies(challenge: Maintenance) -> int:
    """How many tallies it can stand at, from 0."""
    return min(filter(None, [challenge.goal, challenge.maximum and challenge.maximum + 1]))


def _chain(challenge: Maintenance, gain: Floats) -> Chain:
    drain, tallies = _drain(challenge.rating), _tallies(challenge)
    most = tallies + len(drain)
    if len(gain) > most:
        gain = np.append(gain[:most], gain[most:].sum())
    net = np.convolve(gain, drain[::-1])
    landings = _landings(challenge, tallies, range(1 - len(drain), tallies + len(gain)))
    source = np.arange(tallies)
    target = landings[source[:, None] + np.arange(len(net))]
    return Chain(tallies, 2, source.repeat(len(net)), target.ravel(), np.tile(net, tallies))


def maintenance(challenge: Maintenance, gain: Floats) -> Forecast:
    """The chance of reaching the goal."""
    if challenge.goal is None and challenge.maximum is None:
        return _holding_out(challenge, gain)
    reachable = (
        challenge.goal and len(gain) > 1 and challenge.held(challenge.goal) == challenge.goal
    )
    if not (reachable or challenge.loses):
        return Forecast([NEVER], None)
    solved = _chain(challenge, gain).solve(challenge.tally)
    return solved._replace(
        chances=[NEVER if not reachable else solved.chances[0] if challenge.loses else ALWAYS]
    )


def _holding_out(challenge: Maintenance, gain: Floats) -> Forecast:
    """With no goal and no maximum, it ends for sure only if the drain is the stronger."""
    drain = _drain(challenge.rating)
    if _mean(gain) > _mean(drain) - 1e-9:
        return Forecast([NEVER], None)
    near, far = (
        maintenance(replace(challenge, maximum=challenge.tally + room), gain)
        for room in (_HEADROOM, 2 * _HEADROOM)
    )
    settled = np.isclose(near.mean_rounds or 0, far.mean_rounds or 0, rtol=1e-9)
    return far if settled else sample(_Linked(challenge, gain, []), 0)._replace(chances=[NEVER])


class Repair(NamedTuple):
    building: Building
    gain: Floats


def linked(
    challenge: Maintenance, gain: Floats, repairs: Sequence[Repair], seed: int | None
) -> Forecast:
    """The chance of wearing the challenge down to 0D, or of reaching its goal."""
    repairs = [repair for repair in repairs if len(repair.gain) > 1]
    if not repairs:
        return maintenance(challenge, gain)
    solved = _solve_linked(challenge, gain, repairs[0]) if len(repairs) == 1 else None
    forecast = solved or sample(_Linked(challenge, gain, repairs), seed)
    return forecast if challenge.loses else forecast._replace(chances=[ALWAYS])


def _removed(challenge: Maintenance, repair: Repair) -> Array:
    """The dice that are gone after each further success, up to the first that leaves none."""
    work, removed = repair.building, [0]
    while removed[-1] < challenge.rating:
        removed.append(work.dice_removed(work.tally + len(removed)))
    return np.array(removed)


def _solve_linked(challenge: Maintenance, gain: Floats, repair: Repair) -> Forecast | None:
    ratings = challenge.rating - _removed(challenge, repair)[:-1]
    levels = len(ratings)
    lasting = _building_spread(repair.gain, levels, levels / _mean(repair.gain))
    if lasting is None:
        return None
    # From this high the drain cannot bring the tally to 0 before the repair is done.
    safe = max(challenge.tally, len(lasting) * len(_drain(challenge.rating)))
    if challenge.goal is None:
        challenge = replace(challenge, maximum=min(safe, challenge.maximum or safe))
    tallies = _tallies(challenge)
    if len(lasting) * (levels + 500) * tallies * (tallies + 20 * len(repair.gain)) > _LINKED_WORK:
        return None
    steps = {
        rating: _chain(replace(challenge, rating=rating), gain).dense()
        for rating in set(ratings.tolist())
    }
    mass, won, ending = np.zeros((levels, tallies)), 0.0, [0.0]
    mass[0, challenge.tally] = 1
    finishing = np.append(np.cumsum(repair.gain[::-1])[::-1], np.zeros(levels))[levels:0:-1]
    while mass.sum() > NEGLIGIBLE:
        repaired = np.zeros_like(mass)
        for added, chance in enumerate(repair.gain[:levels]):
            repaired[added:] += chance * mass[: levels - added]
        ends = np.array([finishing @ mass.sum(axis=1), 0])
        for rating, step in steps.items():
            moved = repaired[ratings == rating] @ step
            mass[ratings == rating] = moved[:, :tallies]
            ends += moved[:, tallies:].sum(axis=0)
        won += ends[0]
        ending.append(ends.sum())
        progress.report(len(ending) / len(lasting))
    spread = np.array(ending)
    return Forecast([chance_of(won)], _mean(spread), lambda: spread)


class _Linked:
    def __init__(self, challenge: Maintenance, gain: Floats, repairs: Sequence[Repair]) -> None:
        self.challenge, self.gain = challenge, gain.cumsum()
        self.repairs = [(repair.gain.cumsum(), _removed(challenge, repair)) for repair in repairs]
        self.drains = {rating: _drain(rating).cumsum() for rating in range(1, challenge.rating + 1)}

    def __call__(self, random: np.random.Generator, count: int, budget: Budget) -> Batch:
        challenge = self.challenge
        won, rounds = np.zeros((count, 1), bool), np.zeros(count, int)
        running, tally = np.arange(count), np.full(count, challenge.tally)
        work = np.zeros((len(self.repairs), count), int)
        while len(running) and budget.spend(len(running) * (2 + len(work)), 3 + len(work)):
            rating = np.full(len(running), challenge.rating)
            for done, (gain, removed) in zip(work, self.repairs, strict=True):
                done += draw(random, gain, len(running))
                rating -= removed.take(done, mode="clip")
            tally += draw(random, self.gain, len(running))
            for dice, drain in self.drains.items():
                tally[rating == dice] -= draw(random, drain, int(np.sum(rating == dice)))
            raw, which = np.unique(tally, return_inverse=True)
            rests = list(map(challenge.held, raw.tolist()))
            outcome = np.array([_ENDINGS.get(challenge.outcome(rest) or "", -1) for rest in rests])[
                which
            ]
            budget.spend(len(raw) * 15, 0)
            outcome[rating <= 0] = _ENDINGS["won"]
            rounds[running] += 1
            won[running, 0], going = outcome == _ENDINGS["won"], outcome < 0
            running, tally, work = running[going], np.array(rests)[which][going], work[:, going]
        rounds[running] = 0
        return Batch(won, rounds)
