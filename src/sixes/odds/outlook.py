"""Each kind of scene as an answer in words, whether it was typed in or is being played."""

from collections.abc import Sequence

from sixes.odds import combat_solver, contest, extended, pursuit
from sixes.odds.answer import NEVER, Chance, Odds
from sixes.odds.combat import Fight, Tactics
from sixes.odds.combat_simulator import Simulator
from sixes.odds.extended import Repair
from sixes.odds.forecast import Floats, Forecast
from sixes.odds.pursuit import Runner
from sixes.odds.sampling import TRIALS, WORK, sample
from sixes.pools.vital import Pool
from sixes.story import Line
from sixes.vangogh.challenges import Maintenance, Opposed

SAME_POOLS = "The same pools roll every interval."
_AIMS = {"focus": "the first enemy who stands", "spread": "a standing enemy at random"}
_CHARTED_FIGHTS = 4_000


def _certainly_not(chance: Chance) -> bool:
    return chance is NEVER


def forecast_fight(fight: Fight, seed: int | None, effort: float = 1) -> Forecast:
    solved = combat_solver.solve(fight, combat_solver.CELLS * effort)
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


def fight(clash: Fight, names: Sequence[str], seed: int | None) -> Odds:
    forecast = forecast_fight(clash, seed)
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
    targets: Sequence[Pool], lowest: bool, chasers: Sequence[Runner], seed: int | None
) -> Odds:
    forecast = pursuit.chase(targets, lowest, chasers, seed)
    (caught,) = forecast.chances
    line = forecast.headline(
        caught, "that a roll leaves a chaser at distance 1 before all drop out"
    )
    return forecast.odds(
        [line], forecast.of_one(caught), "rounds", "Chasers close in whenever they may."
    )


def _winners(forecast: Forecast, names: Sequence[str]) -> list[Line]:
    return [
        forecast.headline(chance, f"that {name} wins")
        for name, chance in zip(names, forecast.chances, strict=True)
    ]


def race(racers: Sequence[Runner], names: Sequence[str], tn: int, seed: int | None) -> Odds:
    forecast = pursuit.race(racers, tn, seed)
    assumes = (
        "The TN stays the same, racers advance whenever they may,"
        " and a roll off uses their racing pools."
    )
    return forecast.odds(_winners(forecast, names), forecast.of_each(), "rounds", assumes)


def building(gain: Floats, left: int) -> Odds:
    forecast = extended.building(gain, left)
    (chance,) = forecast.chances
    lines = (
        [("The goal cannot be reached: no roll can add to the tally.",)]
        if _certainly_not(chance)
        else []
    )
    return forecast.odds(lines, forecast.of_one(chance), "intervals", SAME_POOLS)


def maintenance(
    challenge: Maintenance, gain: Floats, repairs: Sequence[Repair], seed: int | None
) -> Odds:
    forecast = extended.linked(challenge, gain, repairs, seed)
    (chance,) = forecast.chances
    line = forecast.headline(chance, "that the team wins")
    if _certainly_not(chance):
        why = "no roll can add to the tally" if len(gain) == 1 else "it is above the maximum"
        line = (
            f"The goal cannot be reached: {why}."
            if challenge.goal
            else "With no goal and no repair, the team can only hold out.",
        )
    return forecast.odds([line], forecast.of_one(chance), "intervals", SAME_POOLS)


def opposed(challenge: Opposed, gains: Sequence[Floats], seed: int | None) -> Odds:
    forecast = contest.opposed(challenge, gains, seed)
    lines = _winners(forecast, [side.name for side in challenge.sides])
    if all(map(_certainly_not, forecast.chances)):
        lines = [("The goal cannot be reached: no side's roll can add to its tally.",)]
    rivals = " Each side keeps the rival that it named, or else opposes the leader." * (
        len(gains) > 2
    )
    return forecast.odds(lines, forecast.of_each(), "intervals", SAME_POOLS + rivals)
