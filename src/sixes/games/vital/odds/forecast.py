"""The forecast of a fight, chase or race in play, from what one seat may see."""

from collections.abc import Sequence
from functools import partial

from sixes import limits
from sixes.engine.encounters import prepared
from sixes.engine.naming import Cast
from sixes.engine.rehearsal import check_known, minding_conditions
from sixes.engine.view import View
from sixes.games.vital.odds import answers, mid_round, planner
from sixes.games.vital.odds.chase_and_race import Runner
from sixes.games.vital.odds.fight import Fight
from sixes.games.vital.odds.forecast_command import AskForecast
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.chase import target_is_masked
from sixes.games.vital.rules.game import Game, Member, Role
from sixes.games.vital.rules.race import FINISH, no_tn_yet
from sixes.games.vital.rules.rolls import best_first
from sixes.odds.answer import ALWAYS, Odds
from sixes.odds.branching import ended, over
from sixes.odds.forecast import Forecast
from sixes.odds.planning import read_chance
from sixes.refusal import Illegal, WayOut
from sixes.text import fold

_MOST_FIGHTS = 16
_AFRESH = " The rolls that are open are taken as not yet begun."


def forecast(view: View[Game], asked: AskForecast) -> Odds:
    return minding_conditions(view, partial(_forecast, asked))


def _forecast(asked: AskForecast, view: View[Game]) -> Odds:
    game, scene = view.game, view.game.scene
    if asked.against or asked.chance or scene is None:
        return _fight_to_come(asked, game)
    check_known(
        [game.characters[member] for member in scene.members],
        scene.hide_tn and not view.seat.is_gm,
    )
    if scene.kind == "initiative":
        raise Illegal("This scene has no sides to forecast. Name foes to forecast a fight.")
    if scene.kind == "combat":
        return _running_fight(asked, game, view.seat.is_gm)
    role: Role = "racer" if scene.kind == "race" else "chaser"
    members = game.standing(role)
    runners = [_runner(game, member) for member in members]
    if not runners:
        raise Illegal("Nobody is left running, so there is nothing to forecast.")
    # A player's view holds no prompt's terms.
    rolling, known = scene.phase == "pace" and view.seat.is_gm, None
    if scene.kind == "chase":
        targets = [_pools(game, m, scene.target_traits)[0] for m in game.standing("target")]
        known = mid_round.chase(game, runners, targets, asked.seed) if rolling else None
        odds = answers.chase(targets, scene.lowest, runners, asked.seed, known)
    elif scene.tn is None:
        raise no_tn_yet()
    else:
        known = mid_round.race(game, runners, scene.tn, asked.seed) if rolling else None
        if known is None and any(runner.distance == FINISH for runner in runners):
            known = mid_round.roll_off(runners, asked.seed)
        names = [game.who(member.id).name for member in members]
        odds = answers.race(runners, names, scene.tn, asked.seed, known)
    if scene.phase != "turns":
        counted = rolling and known
        odds.assumes += " The open rolls count." if counted else _AFRESH
    return odds


def _pools(game: Game, member: Member, traits: Sequence[str], tn: int | None = None) -> list[Pool]:
    character = game.characters[member.id]
    return [character.pool(trait) for trait in best_first(character, traits, tn)]


def _runner(game: Game, member: Member) -> Runner:
    """A racer keeps one pool. A chaser picks again for each TN that is rolled in the open."""
    scene = game.running()
    if scene.kind == "race":
        tn = None if scene.hide_tn else scene.tn
        return Runner(_pools(game, member, scene.traits, tn)[0], member.distance)
    best, *others = _pools(game, member, scene.traits)
    return Runner(best, member.distance, () if target_is_masked(game) else tuple(others))


def _sides(game: Game) -> tuple[list[Character], list[Character]]:
    return (
        [game.characters[member.id] for member in game.standing("friend")],
        [game.characters[member.id] for member in game.standing("hostile")],
    )


def _running_fight(asked: AskForecast, game: Game, all_known: bool) -> Odds:
    party, foes = _sides(game)
    _check_sides(party, foes)
    rolled = game.running().phase == "turns"

    def clash(game: Game) -> Fight:
        friends, hostiles = _sides(game)
        fight = Fight.between(friends, hostiles, asked.tactics, game.rules)
        places = [character.id for character in (*friends, *hostiles)]
        turns = _opening(game) if rolled else None
        return fight._replace(opening=None if turns is None else list(map(places.index, turns)))

    def after(wounds: tuple[tuple[int, int], ...]) -> Forecast:
        wounded = game
        for who, count in wounds:
            wounded = wounded.put(wounded.characters[who].wounded(count))
        down = [wounded.characters[friend.id].out_of_action for friend in party]
        if not all(_sides(wounded)):
            return ended([not all(down), *down])._replace(mean_rounds=1)
        onward = answers.forecast_fight(clash(wounded), asked.seed)
        falls = iter(onward.chances[1:])
        chances = [onward.chances[0], *(ALWAYS if fell else next(falls) for fell in down)]
        return onward._replace(chances=chances)

    blows = mid_round.open_blows(game)
    known = over(mid_round.after_blows(game), after, _MOST_FIGHTS, rounds=0) if blows else None
    odds = answers.fight(clash(game), [friend.name for friend in party], asked.seed, known)
    if not rolled:
        odds.assumes += _AFRESH
    elif known:
        odds.assumes += " This round counts, with the attack that is being resolved."
    elif blows or not all_known:
        odds.assumes += " This round counts, but not an attack that is still being resolved."
    elif _opening(game):
        odds.assumes += " This round counts."
    return odds


def _fight_to_come(asked: AskForecast, game: Game) -> Odds:
    standing = [c for c in game.characters.values() if not c.out_of_action]
    encounters = {fold(name): cast for name, cast in prepared(game).items()}
    foes = encounters.get(fold(" ".join(asked.against)))
    foes = foes or Cast(game.characters.values()).several(asked.against)
    present = [c for c in standing if c.npc and c.stage != "off"]
    foes = foes or [c for c in present if c.stance == "foe"]
    allies = [c for c in present if c.stance == "ally"]
    party = [c for c in (*(c for c in standing if c.in_party), *allies) if c not in foes]
    foes = [foe for foe in foes if not foe.out_of_action]
    check_known([*foes, *allies])
    if not asked.chance:
        _check_sides(party, foes)
        fight = Fight.between(party, foes, asked.tactics, game.rules)
        return answers.fight(fight, [character.name for character in party], asked.seed)
    _check_sides(party, foes[:1])
    return planner.foes_for(
        party, foes[0], read_chance(asked.chance), asked.tactics, asked.seed, game.rules
    )


def _check_sides(party: list[Character], foes: list[Character]) -> None:
    if not (party and foes):
        raise Illegal(
            "A fight needs someone standing on each side. Name the foes.",
            WayOut(example="forecast Ghouls"),
        )
    limits.at_most(len(party) + len(foes), limits.FORECAST_POOLS, "fighters in a forecast")


def _opening(game: Game) -> list[int] | None:
    """The turns left in this round: those under way, those to come, then those who wait."""
    scene = game.running()
    order = sorted(game.turn_order(), key=lambda member: member.status == "waiting")
    turns = dict.fromkeys([*reversed(scene.turns), *(m.id for m in order if m.status != "done")])
    left = (scene.members[member] for member in turns if game.characters[member].vp)
    return [member.id for member in left if not member.acted] or None
