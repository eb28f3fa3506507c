"""The forecast of the challenges in play, from what one seat may see."""

import numpy as np

from sixes import limits
from sixes.engine.rehearsal import check_known, check_settled
from sixes.engine.view import View
from sixes.games.vangogh.odds import answers
from sixes.games.vangogh.odds.extended import Repair, gains
from sixes.games.vangogh.odds.forecast_command import AskForecast
from sixes.games.vangogh.odds.successes import advantage_chances
from sixes.games.vangogh.pool import Stakes
from sixes.games.vangogh.rules.challenges import Building, Challenge, Maintenance, Opposed
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.rules.interval import ASSIST_DIFFICULTY
from sixes.odds.answer import Odds
from sixes.odds.forecast import Floats
from sixes.story import Toned

_MOST_AT_ONCE = 6


def forecast(view: View[Game], asked: AskForecast) -> Odds:
    game = view.game
    check_settled(game.interval is None)
    named = game.named(asked.against)
    challenges = named or [c for c in game.running() if game.linked_with(c)[0] is c]

    limits.at_most(len(challenges), _MOST_AT_ONCE, "challenges in one forecast. Name one")
    linked = (other for challenge in challenges for other in game.linked_with(challenge))
    check_known([], not view.seat.is_gm and any(other.hide_difficulty for other in linked))
    each = {c.name: _challenge(game, c, asked.seed) for c in challenges}
    if len(each) == 1:
        return each[challenges[0].name]
    lines = [
        line
        for name, odds in each.items()
        for line in [(Toned(name, "strong"),), *(("  ", *told) for told in odds.lines)]
    ]
    return Odds(
        lines,
        {"challenges": {name: odds.figures for name, odds in each.items()}},
        assumes=each[challenges[0].name].assumes,
    )


def _gain(game: Game, challenge: Challenge, side: int = 0) -> Floats:
    """What a side adds in an interval, with the Advantage that its assistants may earn."""
    check_known([game.characters[who] for who in challenge.at_work(side)])
    rolling, assisting = (
        [game.pool_of(who, challenge.workers[who].trait) for who in workers]
        for workers in challenge.crew(side)
    )
    if isinstance(challenge, Opposed) and (own := challenge.sides[side]).dice:
        rolling = [] if own.eliminated else [game.pool(own.dice), *rolling]
    if not assisting:
        return gains(rolling, challenge.difficulty)
    extra = np.ones(1)
    for pool in assisting:
        extra = np.convolve(
            extra, advantage_chances(pool, Stakes(challenge.difficulty or ASSIST_DIFFICULTY))
        )
    each = [gains([rolling[0].plus(dice)], challenge.difficulty) for dice in range(len(extra))]
    mixed: Floats = extra @ np.array([np.pad(g, (0, len(each[-1]) - len(g))) for g in each])
    return mixed


def _challenge(game: Game, challenge: Challenge, seed: int | None) -> Odds:
    match challenge:
        case Building():
            odds = answers.building(_gain(game, challenge), game.goal(challenge) - challenge.tally)
        case Maintenance():
            repairs = [Repair(work, _gain(game, work)) for work in game.repairs(challenge.id)]
            odds = answers.maintenance(challenge, _gain(game, challenge), repairs, seed)
        case Opposed():
            sides = range(len(challenge.sides))
            odds = answers.opposed(
                challenge, [_gain(game, challenge, side) for side in sides], seed
            )
    odds.assumes += " Bonus dice and held Advantage are left out."
    return odds
