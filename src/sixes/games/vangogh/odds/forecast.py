"""The forecast of the challenges in play, from what one seat may see."""

from functools import partial

from msgspec.structs import replace

from sixes import limits
from sixes.engine.rehearsal import check_known, minding_conditions
from sixes.engine.view import View
from sixes.games.vangogh.odds import answers, next_interval
from sixes.games.vangogh.odds.extended import Repair
from sixes.games.vangogh.odds.forecast_command import AskForecast
from sixes.games.vangogh.odds.next_interval import usual_gain
from sixes.games.vangogh.rules.challenges import Building, Challenge, Maintenance, Opposed
from sixes.games.vangogh.rules.game import Game
from sixes.odds.answer import Odds
from sixes.story import Toned

_MOST_AT_ONCE = 6


def forecast(view: View[Game], asked: AskForecast) -> Odds:
    return minding_conditions(view, partial(_forecast, asked))


def _forecast(asked: AskForecast, view: View[Game]) -> Odds:
    # A player's view holds no roll of the interval that is under way.
    game = view.game if view.seat.is_gm else replace(view.game, interval=None)
    named = game.named(asked.against)
    challenges = named or [c for c in game.running() if game.linked_with(c)[0] is c]

    limits.at_most(len(challenges), _MOST_AT_ONCE, "challenges in one forecast. Name one")
    linked = (other for challenge in challenges for other in game.linked_with(challenge))
    check_known([], not view.seat.is_gm and any(other.hide_difficulty for other in linked))
    each = {c.name: _challenge(game, c, asked.seed) for c in challenges}
    if view.game.interval and not game.interval:
        each[challenges[0].name].assumes += " The open rolls are taken as not yet begun."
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


def _challenge(game: Game, challenge: Challenge, seed: int | None) -> Odds:
    linked = game.linked_with(challenge) if isinstance(challenge, Maintenance) else [challenge]
    check_known([game.characters[who] for one in linked for who in one.at_work()])
    unusual, known = any(next_interval.is_unusual(game, one) for one in linked), None
    match challenge:
        case Building(within=int(within)):
            known = next_interval.against_time(game, challenge, usual_gain(game, challenge), within)
            odds = answers.against_time(known)
        case Building():
            gain = usual_gain(game, challenge)
            if unusual:
                known = next_interval.building(game, challenge, gain)
            odds = answers.building(gain, game.goal(challenge) - challenge.tally, known)
        case Maintenance():
            gain = usual_gain(game, challenge)
            repairs = [Repair(work, usual_gain(game, work)) for work in game.repairs(challenge.id)]
            if unusual:
                known = next_interval.maintenance(game, challenge, gain, repairs, seed)
            odds = answers.maintenance(challenge, gain, repairs, seed, known)
        case Opposed():
            gains = [usual_gain(game, challenge, side) for side in range(len(challenge.sides))]
            if unusual:
                known = next_interval.opposed(game, challenge, gains, seed)
            odds = answers.opposed(challenge, gains, seed, known)
    if unusual:
        count = "count" if known else "are too many to count, and are left out"
        odds.assumes += f" This interval's bonus dice and rolls so far {count}."
    odds.assumes += " Held Advantage and Drama Points are left out."
    return odds
