"""Forecasts of what is running, from where it stands and from what one seat may see."""

from collections.abc import Sequence

import numpy as np

from sixes import limits
from sixes.engine.encounters import prepared
from sixes.engine.game import Character as AnyCharacter
from sixes.odds import outlook, planner
from sixes.odds.answer import Odds
from sixes.odds.combat import Fight
from sixes.odds.extended import Repair, gains
from sixes.odds.forecast import Floats
from sixes.odds.pursuit import Runner
from sixes.odds.successes import advantage_chances
from sixes.pools.vangogh import Stakes
from sixes.refusal import Forbidden, Illegal
from sixes.story import Toned
from sixes.table.foresight import Forecast
from sixes.table.view import View
from sixes.text import fold
from sixes.vangogh import game as vangogh
from sixes.vangogh.challenges import Building, Challenge, Maintenance, Opposed
from sixes.vangogh.interval import ASSIST_DIFFICULTY
from sixes.vangogh.rolls import dice_of
from sixes.vital import game as vital
from sixes.vital.character import Character

_MOST_AT_ONCE = 6


def forecast(view: View, asked: Forecast) -> Odds:
    if isinstance(view.game, vital.Game):
        return _vital(asked, view, view.game)
    assert isinstance(view.game, vangogh.Game)
    return _vangogh(asked, view, view.game)


def _vital(asked: Forecast, view: View, game: vital.Game) -> Odds:
    scene = game.scene
    if asked.against or asked.chance or scene is None:
        return _fight_to_come(asked, view, game)
    _check_open(
        [game.characters[member] for member in scene.members],
        scene.hide_tn and not view.seat.is_gm,
    )
    _check_settled(scene.phase == "turns")
    if scene.kind == "initiative":
        raise Illegal("This scene has no sides to forecast. Name foes to forecast a fight.")
    if scene.kind == "combat":
        party = [game.characters[member.id] for member in game.standing("friend")]
        foes = [game.characters[member.id] for member in game.standing("hostile")]
        return _fight(asked, party, foes, _opening(game))
    role: vital.Role = "racer" if scene.kind == "race" else "chaser"
    members = game.standing(role)
    runners = [Runner(game.characters[m.id].pool(scene.traits[0]), m.distance) for m in members]
    if not runners:
        raise Illegal("Nobody is left running, so there is nothing to forecast.")
    if scene.kind == "chase":
        targets = [
            game.characters[m.id].pool(scene.target_traits[0]) for m in game.standing("target")
        ]
        return outlook.chase(targets, scene.lowest, runners, asked.seed)
    if scene.tn is None:
        raise Illegal("The race has no TN yet. Set one, as in: race roll --tn 4")
    return outlook.race(runners, [game.who(m.id).name for m in members], scene.tn, asked.seed)


def _fight_to_come(asked: Forecast, view: View, game: vital.Game) -> Odds:
    standing = [c for c in game.characters.values() if not c.out_of_action]
    encounters = {fold(name): cast for name, cast in prepared(game).items()}
    foes = encounters.get(fold(" ".join(asked.against))) or view.characters(asked.against)
    foes = foes or [c for c in standing if c.npc and c.stage != "off"]
    party = [c for c in standing if not c.npc and c not in foes]
    foes = [foe for foe in foes if not foe.out_of_action]
    _check_open(foes)
    if not asked.chance:
        return _fight(asked, party, foes, None)
    _check_sides(party, foes[:1])
    return planner.foes_for(
        party, foes[0], planner.read_chance(asked.chance), asked.tactics, asked.seed
    )


def _fight(
    asked: Forecast,
    party: list[Character],
    foes: list[Character],
    turns: list[int] | None,
) -> Odds:
    _check_sides(party, foes)
    places = [character.id for character in (*party, *foes)]
    fight = Fight.between(party, foes, asked.tactics)
    fight = fight._replace(opening=None if turns is None else list(map(places.index, turns)))
    odds = outlook.fight(fight, [character.name for character in party], asked.seed)
    odds.assumes += " This round counts, but not an attack that is still being resolved." * (
        turns is not None
    )
    return odds


def _vangogh(asked: Forecast, view: View, game: vangogh.Game) -> Odds:
    if asked.chance or asked.tactics != "focus":
        raise Illegal("A chance to aim for and tactics are for a VitalRPG fight. Leave them out.")
    _check_settled(game.interval is None)
    named = game.named(asked.against)
    challenges = named or [c for c in game.running() if not getattr(c, "wears_down", 0)]

    limits.at_most(len(challenges), _MOST_AT_ONCE, "challenges in one forecast. Name one")
    linked = (other for challenge in challenges for other in game.linked_with(challenge))
    _check_open([], not view.seat.is_gm and any(other.hide_difficulty for other in linked))
    answers = {c.name: _challenge(game, c, asked.seed) for c in challenges}
    if len(answers) == 1:
        return answers[challenges[0].name]
    lines = [
        line
        for name, odds in answers.items()
        for line in [(Toned(name, "strong"),), *(("  ", *told) for told in odds.lines)]
    ]
    return Odds(
        lines,
        {"challenges": {name: odds.figures for name, odds in answers.items()}},
        assumes=answers[challenges[0].name].assumes,
    )


def _check_settled(settled: bool) -> None:
    if not settled:
        raise Illegal("Rolls are still coming in. Forecast once they are all answered.")


def _check_open(characters: Sequence[AnyCharacter], hidden: bool = False) -> None:
    limits.at_most(len(characters), limits.FORECAST_POOLS, "characters in a forecast")
    if hidden or any(character.veiled for character in characters):
        raise Forbidden("Some of this is the GM's secret, so there is no forecast to show.")


def _check_sides(party: list[Character], foes: list[Character]) -> None:
    if not (party and foes):
        raise Illegal(
            "A fight needs someone standing on each side. Name the foes, as in: forecast Ghouls"
        )
    limits.at_most(len(party) + len(foes), limits.FORECAST_POOLS, "fighters in a forecast")


def _opening(game: vital.Game) -> list[int] | None:
    """The turns left in this round: those under way, those to come, then those who wait."""
    scene = game.running()
    order = sorted(game.turn_order(), key=lambda member: member.status == "waiting")
    turns = dict.fromkeys([*reversed(scene.turns), *(m.id for m in order if m.status != "done")])
    return [member for member in turns if not scene.members[member].acted] or None


def _gain(game: vangogh.Game, challenge: Challenge, side: int = 0) -> Floats:
    """What a side adds in an interval, with the Advantage that its assistants may earn."""
    _check_open([game.characters[who] for who in challenge.at_work(side)])
    rolling, assisting = (
        [game.pool(dice_of(game.characters[who], challenge.workers[who].trait)) for who in workers]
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


def _challenge(game: vangogh.Game, challenge: Challenge, seed: int | None) -> Odds:
    match challenge:
        case Building():
            odds = outlook.building(_gain(game, challenge), game.goal(challenge) - challenge.tally)
        case Maintenance():
            repairs = [Repair(work, _gain(game, work)) for work in game.repairs(challenge.id)]
            odds = outlook.maintenance(challenge, _gain(game, challenge), repairs, seed)
        case Opposed():
            sides = range(len(challenge.sides))
            odds = outlook.opposed(
                challenge, [_gain(game, challenge, side) for side in sides], seed
            )
    odds.assumes += " Bonus dice and held Advantage are left out."
    return odds
