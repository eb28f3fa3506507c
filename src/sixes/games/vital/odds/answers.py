"""A fight, a chase or a race as an answer in words, whether it was typed in or is being played."""

from collections.abc import Sequence

from sixes.games.vital.odds import chase_and_race, fight_solver
from sixes.games.vital.odds.chase_and_race import Runner
from sixes.games.vital.odds.fight import Fight
from sixes.games.vital.odds.fight_simulator import Simulator
from sixes.games.vital.pool import Pool
from sixes.games.vital.rules.game import Tactics
from sixes.odds.answer import Odds
from sixes.odds.forecast import Floats, Forecast
from sixes.odds.sampling import TRIALS, WORK, sample

_AIMS = {"focus": "the first enemy who stands", "spread": "a standing enemy at random"}


_CHARTED_FIGHTS = 4_000


def forecast_fight(fight: Fight, seed: int | None, effort: float = 1) -> Forecast:
    solved = fight_solver.solve(fight, fight_solver.CELLS * effort)
    if solved is None:
        return sample(Simulator(fight), seed, int(TRIALS * effort), WORK * effort)

    def spread() -> Floats | None:
        # Solving round by round would cost a hundred times the answer.
        sampled = sample(Simulator(fight), seed or 0, _CHARTED_FIGHTS, WORK / 10)
        return sampled.spread() if sampled.mean_rounds else None

    return solved._replace(spread=spread)


def fight_assumptions(tactics: Tactics) -> str:
    return (
        f"Each rolls initiative every round, and attacks {_AIMS[tactics]} with their first"
        " weapon. Hearts go in the default order. Nobody waits, heals or flees."
    )


def fight(
    clash: Fight, names: Sequence[str], seed: int | None, known: Forecast | None = None
) -> Odds:
    """`known` is the forecast, where the caller has counted a round that is under way."""
    forecast = known or forecast_fight(clash, seed)
    won, *down = forecast.chances
    falls = ", ".join(
        f"{name} {forecast.in_words(chance)}" for name, chance in zip(names, down, strict=True)
    )
    assumes = fight_assumptions(clash.tactics)
    lines = [forecast.headline(won, "that the party wins"), (f"Going down: {falls}",)]
    falling = [{"name": n} | forecast.of_one(c) for n, c in zip(names, down, strict=True)]
    figures = forecast.of_one(won) | {"down": falling}
    return forecast.odds(lines, figures, "rounds", assumes, "Rounds, in simulated fights")


def chase(
    targets: Sequence[Pool],
    lowest: bool,
    chasers: Sequence[Runner],
    seed: int | None,
    known: Forecast | None = None,
) -> Odds:
    forecast = known or chase_and_race.chase(targets, lowest, chasers, seed)
    (caught,) = forecast.chances
    line = forecast.headline(
        caught, "that a roll leaves a chaser at distance 1 before all drop out"
    )
    return forecast.odds(
        [line], forecast.of_one(caught), "rounds", "Chasers close in whenever they may."
    )


def race(
    racers: Sequence[Runner],
    names: Sequence[str],
    tn: int,
    seed: int | None,
    known: Forecast | None = None,
) -> Odds:
    forecast = known or chase_and_race.race(racers, tn, seed)
    assumes = (
        "The TN stays the same, racers advance whenever they may,"
        " and a roll off uses their racing pools."
    )
    return forecast.odds(forecast.winners(names), forecast.of_each(), "rounds", assumes)
