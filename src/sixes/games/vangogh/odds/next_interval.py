"""What each side adds in an interval, and forecasts whose first interval is unlike the rest."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from sixes.games.vangogh.odds import contest, extended
from sixes.games.vangogh.odds.extended import Repair, gains
from sixes.games.vangogh.odds.successes import advantage_chances
from sixes.games.vangogh.pool import Pool, Stakes
from sixes.games.vangogh.rules.challenges import (
    Building,
    Challenge,
    Maintenance,
    Opposed,
    challenge_dice,
)
from sixes.games.vangogh.rules.game import DRAIN, Game, Interval
from sixes.games.vangogh.rules.interval import ASSIST_DIFFICULTY, Assist, RollSide, Work
from sixes.games.vangogh.rules.joining_challenges import interval_prompts
from sixes.odds.branching import ended, outcomes, over
from sixes.odds.forecast import Floats, Forecast

_MOST_SOLVED = 400


def usual_gain(game: Game, challenge: Challenge, side: int = 0, bonus: bool = False) -> Floats:
    """What a side adds, with the Advantage that its assistants may earn, and any bonus dice."""
    rolling, assisting = (
        [
            game.pool_of(who, challenge.workers[who].trait, game.characters[who].bonus * bonus)
            for who in workers
        ]
        for workers in challenge.crew(side)
    )
    sure = 0
    if isinstance(challenge, Opposed):
        own = challenge.sides[side]
        sure = own.bonus if bonus else 0
        if own.dice:
            rolling = [] if own.eliminated else [game.pool(own.dice), *rolling]
    if bonus and (interval := _under_way(game, challenge)):
        assisting = _open_pools(game, challenge, side)
        sure += interval.assisted(challenge.id, side)
    extra = _surely(sure)
    for pool in assisting:
        earned = advantage_chances(pool, Stakes(challenge.difficulty or ASSIST_DIFFICULTY))
        extra = np.convolve(extra, earned)
    if len(extra) == 1 or not rolling:
        return gains(rolling, challenge.difficulty)
    first, *others = rolling
    each = [gains([first.plus(dice), *others], challenge.difficulty) for dice in range(len(extra))]
    mixed: Floats = extra @ np.array([np.pad(g, (0, len(each[-1]) - len(g))) for g in each])
    return mixed


def _surely(count: int) -> Floats:
    return np.append(np.zeros(count), 1.0)


def _under_way(game: Game, challenge: Challenge) -> Interval | None:
    return game.interval if game.interval and challenge.id in game.interval.challenges else None


def _open_pools(game: Game, challenge: Challenge, side: int) -> list[Pool]:
    pools = []
    for prompt in interval_prompts(game, challenge.id, side):
        if isinstance(prompt, RollSide):
            pools.append(prompt.pool)
        elif isinstance(prompt, Assist | Work):
            pools.append(prompt.pool(game, prompt.traits[0]))
    return pools


def is_unusual(game: Game, challenge: Challenge) -> bool:
    """Whether its next interval has begun, or has bonus dice."""
    sides = challenge.sides if isinstance(challenge, Opposed) else ()
    granted = [game.characters[who].bonus for who in challenge.at_work()]
    return bool(_under_way(game, challenge)) or any(granted) or any(side.bonus for side in sides)


def _next_gain(game: Game, challenge: Challenge, side: int = 0) -> list[tuple[int, float]]:
    interval = _under_way(game, challenge)
    if isinstance(challenge, Maintenance) and side == DRAIN:
        if interval is None or interval.phase != "challenge":
            return list(enumerate(gains([challenge_dice(challenge.rating)], None).tolist()))
    elif interval is None or interval.phase == "assist":
        return list(enumerate(usual_gain(game, challenge, side, bonus=True).tolist()))
    elif isinstance(challenge, Building) and interval.phase == "challenge":
        return [(0, 1.0)]  # Its tally has moved already.
    difficulty = None if side == DRAIN else challenge.difficulty
    still_open = gains(_open_pools(game, challenge, side), difficulty)
    return list(enumerate(still_open.tolist(), interval.total(challenge.id, side)))


def against_time(game: Game, challenge: Building, gain: Floats, within: int) -> Forecast:
    each = [gain] * (within - challenge.intervals)
    interval = _under_way(game, challenge)
    # In an interval's last phase, this challenge has counted it already.
    if interval is None or interval.phase != "challenge":
        added, chances = zip(*_next_gain(game, challenge), strict=True)
        each[:1] = [np.bincount(added, chances).astype(float)]
    return extended.against_time(each, game.goal(challenge) - challenge.tally)


def building(game: Game, challenge: Building, gain: Floats) -> Forecast | None:
    left = game.goal(challenge) - challenge.tally
    states = outcomes([_next_gain(game, challenge)], lambda added: max(0, left - added[0]))
    return over(states, lambda n: extended.building(gain, n) if n else ended([True]), _MOST_SOLVED)


def maintenance(
    game: Game, challenge: Maintenance, gain: Floats, repairs: Sequence[Repair], seed: int | None
) -> Forecast | None:
    """The repairs come first, since a die that they wear down is not rolled."""

    def after_repairs(added: tuple[int, ...]) -> Forecast | None:
        moved, rating = [], challenge.rating
        for (work, usual), more in zip(repairs, added, strict=True):
            rating -= work.dice_removed(work.tally + more)
            moved.append(Repair(replace(work, tally=work.tally + more), usual))
        if rating <= 0:
            return ended([True])
        worn = replace(challenge, rating=rating)

        def onward(tally: int) -> Forecast:
            if outcome := worn.outcome(tally):
                return ended([outcome == "won"])
            return extended.linked(replace(worn, tally=tally), gain, moved, seed)

        rolls = [_next_gain(game, worn), _next_gain(game, worn, DRAIN)]
        states = outcomes(rolls, lambda each: worn.held(worn.tally + each[0] - each[1]))
        return over(states, onward, _MOST_SOLVED // len(mending), rounds=0)

    mending = outcomes([_next_gain(game, work) for work, _ in repairs], tuple) or {}
    return over(mending or None, after_repairs, _MOST_SOLVED)


def opposed(
    game: Game, challenge: Opposed, usual: Sequence[Floats], seed: int | None
) -> Forecast | None:
    rivals, places = challenge.rivals(challenge.tallies), range(len(challenge.sides))

    def moved(rolls: tuple[int, ...]) -> tuple[int, ...]:
        return challenge.moved(rivals, challenge.tallies, challenge.net(rivals, rolls))

    def onward(tallies: tuple[int, ...]) -> Forecast:
        if (winner := challenge.winner(tallies)) is not None:
            return ended(side == winner for side in places)
        sides = (replace(s, tally=t) for s, t in zip(challenge.sides, tallies, strict=True))
        return contest.opposed(replace(challenge, sides=tuple(sides)), usual, seed)

    states = outcomes([_next_gain(game, challenge, side) for side in places], moved)
    return over(states, onward, _MOST_SOLVED)
