"""Forecasts that count the rolls which are open: an attack, or a round of a chase or race."""

from collections.abc import Sequence

from sixes.games.vital.odds import chase_and_race, exploding
from sixes.games.vital.odds.blow import blow
from sixes.games.vital.odds.chase_and_race import Runner
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.chase import CONTACT
from sixes.games.vital.rules.defense import Defend, RollDamage
from sixes.games.vital.rules.distances import FARTHEST, DistanceRoll
from sixes.games.vital.rules.game import Game, Member
from sixes.games.vital.rules.race import FINISH
from sixes.odds.answer import NEVER, Chance
from sixes.odds.branching import ended, outcomes, over
from sixes.odds.forecast import Forecast

_MOST_RUNS = 64
_MOST_BLOWS = 8


def open_blows(game: Game) -> list[Defend | RollDamage]:
    members = game.running().members
    blows = (prompt for prompt in game.prompts if isinstance(prompt, Defend | RollDamage))
    return [prompt for prompt in blows if _target(prompt) in members]


def _target(prompt: Defend | RollDamage) -> int:
    return prompt.who if isinstance(prompt, Defend) else prompt.target


def after_blows(game: Game) -> dict[tuple[tuple[int, int], ...], float] | None:
    """The chance of each way that the open blows can wound: whom, and how often."""
    blows = open_blows(game)
    if len(blows) > _MOST_BLOWS:
        return None
    states: dict[tuple[tuple[int, int], ...], float] = {(): 1.0}
    for prompt in blows:
        before, states, who = states, {}, _target(prompt)
        for state, share in before.items():
            so_far = dict(state)
            wounds = _wounds(game, prompt, game.characters[who].wounded(so_far.get(who, 0)))
            for count, chance in enumerate([1 - sum(wounds), *wounds]):
                after = tuple(sorted((so_far | {who: so_far.get(who, 0) + count}).items()))
                states[after] = states.get(after, 0) + share * chance
    return {state: share for state, share in states.items() if share > 0}


def _wounds(game: Game, prompt: Defend | RollDamage, target: Character) -> list[float]:
    """Every defense is rolled before any damage, but each wound lowers the next damage TN."""
    if isinstance(prompt, RollDamage):
        return blow(0, None, prompt.damage, target.vp, game.rules).wounds
    defense = prompt.pool(game, "defense")
    return blow(prompt.tn or 0, defense, prompt.damage, target.vp, game.rules).wounds


def _distances(game: Game, members: Sequence[Member]) -> dict[tuple[int, ...], float] | None:
    asked = {prompt.who: prompt for prompt in game.asking(DistanceRoll)}
    rolls = []
    for member in members:
        if (prompt := asked.get(member.id)) is None:
            rolls.append([(member.distance, 1.0)])
            continue
        meets = exploding.meets(prompt.pool(game, prompt.traits[0]), prompt.tn or 0)
        closer = member.distance if prompt.hold else prompt.moved(member.distance, True)
        rolls.append([(closer, meets), (prompt.moved(member.distance, False), 1 - meets)])
    return outcomes(rolls, tuple)


def chase(
    game: Game, chasers: Sequence[Runner], targets: Sequence[Pool], seed: int | None
) -> Forecast | None:
    def onward(distances: tuple[int, ...]) -> Forecast:
        left = [
            c._replace(distance=d) for c, d in zip(chasers, distances, strict=True) if d < FARTHEST
        ]
        if not left or CONTACT in distances:
            return ended([bool(left)])
        return chase_and_race.chase(targets, game.running().lowest, left, seed)

    return over(_distances(game, game.standing("chaser")), onward, _MOST_RUNS)


def race(game: Game, racers: Sequence[Runner], tn: int, seed: int | None) -> Forecast | None:
    def onward(distances: tuple[int, ...]) -> Forecast:
        moved = [Runner(racer.pool, d) for racer, d in zip(racers, distances, strict=True)]
        return (
            roll_off(moved, seed) if FINISH in distances else chase_and_race.race(moved, tn, seed)
        )

    return over(_distances(game, game.standing("racer")), onward, _MOST_RUNS)


def roll_off(racers: Sequence[Runner], seed: int | None) -> Forecast:
    """Between those who have arrived. It is a race of one sure step, which takes no round."""
    arrived = [Runner(racer.pool, 1) for racer in racers if racer.distance == FINISH]
    forecast = chase_and_race.race(arrived, 0, seed)
    wins = iter(forecast.chances)
    chances: list[Chance] = [next(wins) if r.distance == FINISH else NEVER for r in racers]
    return Forecast(chances, 0, sampling=forecast.sampling)
