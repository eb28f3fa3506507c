"""The forecast of a fight, chase or race in play, from what one seat may see."""

from sixes import limits
from sixes.engine.encounters import prepared
from sixes.engine.naming import Cast
from sixes.engine.rehearsal import check_known, check_settled
from sixes.engine.view import View
from sixes.games.vital.odds import answers, planner
from sixes.games.vital.odds.chase_and_race import Runner
from sixes.games.vital.odds.fight import Fight
from sixes.games.vital.odds.forecast_command import AskForecast
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.game import Game, Role
from sixes.games.vital.rules.race import no_tn_yet
from sixes.odds.answer import Odds
from sixes.odds.planning import read_chance
from sixes.refusal import Illegal, WayOut
from sixes.text import fold


def forecast(view: View[Game], asked: AskForecast) -> Odds:
    game, scene = view.game, view.game.scene
    if asked.against or asked.chance or scene is None:
        return _fight_to_come(asked, game)
    check_known(
        [game.characters[member] for member in scene.members],
        scene.hide_tn and not view.seat.is_gm,
    )
    check_settled(scene.phase == "turns")
    if scene.kind == "initiative":
        raise Illegal("This scene has no sides to forecast. Name foes to forecast a fight.")
    if scene.kind == "combat":
        party = [game.characters[member.id] for member in game.standing("friend")]
        foes = [game.characters[member.id] for member in game.standing("hostile")]
        return _fight(asked, game, party, foes, _opening(game))
    role: Role = "racer" if scene.kind == "race" else "chaser"
    members = game.standing(role)
    runners = [Runner(game.characters[m.id].pool(scene.traits[0]), m.distance) for m in members]
    if not runners:
        raise Illegal("Nobody is left running, so there is nothing to forecast.")
    if scene.kind == "chase":
        targets = [
            game.characters[m.id].pool(scene.target_traits[0]) for m in game.standing("target")
        ]
        return answers.chase(targets, scene.lowest, runners, asked.seed)
    if scene.tn is None:
        raise no_tn_yet()
    return answers.race(runners, [game.who(m.id).name for m in members], scene.tn, asked.seed)


def _fight_to_come(asked: AskForecast, game: Game) -> Odds:
    standing = [c for c in game.characters.values() if not c.out_of_action]
    encounters = {fold(name): cast for name, cast in prepared(game).items()}
    foes = encounters.get(fold(" ".join(asked.against)))
    foes = foes or Cast(game.characters.values()).several(asked.against)
    foes = foes or [c for c in standing if c.npc and c.stage != "off"]
    party = [c for c in standing if not c.npc and c not in foes]
    foes = [foe for foe in foes if not foe.out_of_action]
    check_known(foes)
    if not asked.chance:
        return _fight(asked, game, party, foes, None)
    _check_sides(party, foes[:1])
    return planner.foes_for(
        party, foes[0], read_chance(asked.chance), asked.tactics, asked.seed, game.rules
    )


def _fight(
    asked: AskForecast,
    game: Game,
    party: list[Character],
    foes: list[Character],
    turns: list[int] | None,
) -> Odds:
    _check_sides(party, foes)
    places = [character.id for character in (*party, *foes)]
    fight = Fight.between(party, foes, asked.tactics, game.rules)
    fight = fight._replace(opening=None if turns is None else list(map(places.index, turns)))
    odds = answers.fight(fight, [character.name for character in party], asked.seed)
    if turns is not None:
        odds.assumes += " This round counts, but not an attack that is still being resolved."
    return odds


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
    return [member for member in turns if not scene.members[member].acted] or None
