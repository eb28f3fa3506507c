"""Questions about one roll, its Wager, or a Detailed challenge. All are answered in fractions."""

import math
from typing import Annotated, TypeAlias

from sixes.fields import About
from sixes.games.vangogh.odds import successes
from sixes.games.vangogh.odds.successes import Step, Then
from sixes.games.vangogh.pool import (
    DIE_CAP,
    Cap,
    Difficulty,
    PlacedAfter,
    Pool,
    Stakes,
    Wager,
    read_cap,
    read_vangogh,
)
from sixes.odds.answer import (
    Grid,
    Odds,
    bucketed,
    headline,
    in_fractions,
    percent,
)
from sixes.odds.planning import Wanted, hardest
from sixes.odds.question import TypedPool, question
from sixes.story import Line, aside

Needed: TypeAlias = Annotated[int, About("The successes needed.")]
Assist: TypeAlias = Annotated[bool, About("A failed setup does not stop the second roll.")]
_STEPS_SHOWN = 12


@question("One roll", "odds 5D --difficulty 2")
def roll(
    pool: TypedPool,
    *,
    difficulty: Difficulty = None,
    wager: Wager = 0,
    free_wagers: PlacedAfter = 0,
    cap: Cap = DIE_CAP,
) -> Odds:
    """The chance of one roll, or its whole distribution."""
    return of_successes(read_vangogh(pool, read_cap(cap)), Stakes(difficulty, wager, free_wagers))


@question("Plan: which difficulty?", "plan tn 5D --chance 50%")
def plan_tn(pool: TypedPool, *, chance: Wanted, cap: Cap = DIE_CAP) -> Odds:
    """The highest TN or difficulty that still leaves a chance."""
    read = read_vangogh(pool, read_cap(cap))
    return hardest("difficulty", read, chance, lambda n: successes.succeeds(read, Stakes(n)))


def of_successes(pool: Pool, stakes: Stakes) -> Odds:
    pool.raise_stakes(stakes)
    capped = aside(f"{pool.rolled} dice, under the Die Cap" if pool.rolled < pool.dice else "")
    if stakes.difficulty is None:
        counts = successes.chances(pool)
        mean = math.fsum(count * chance for count, chance in enumerate(counts))
        line = (str(pool), *capped, f" gives {mean:.2f} successes on average.")
        return Odds(
            [line], {"mean": mean, "distribution": counts}, lambda: bucketed("Successes", counts)
        )
    step = successes.step(pool, stakes)
    return Odds(
        _tell_step(pool, stakes, step),
        {"chance": step.chance, "mean_advantage": step.mean_advantage},
    )


def _tell_step(pool: Pool, stakes: Stakes, step: Step) -> list[Line]:
    wagered = f" with a Wager of {stakes.wager}" if stakes.wager else ""
    meets = headline(step.chance, f"that {pool} meets difficulty {stakes.difficulty}{wagered}")
    return [
        (*meets, *in_fractions(step.chance)),
        (f"It earns {float(step.mean_advantage):.2f} Advantage on average.",),
    ]


def of_wager(pool: Pool, stakes: Stakes, then: Then | None) -> Odds:
    """The roll as it is staked, and what every other Wager would come to."""
    step, steps = successes.step(pool, stakes, then), successes.ladder(pool, stakes, then)
    best = successes.best(steps)
    lines, aim = _tell_step(pool, stakes, step), "the most Advantage"
    if then and step.then is not None:
        aim = "the second roll"
        lines.insert(
            0,
            headline(step.then, f"that {then.pool} then meets difficulty {then.stakes.difficulty}"),
        )
    lines.append((f"For {aim}, wager {best.wager or 'nothing'}.",))
    figures = {
        "chance": step.chance if step.then is None else step.then,
        "mean_advantage": step.mean_advantage,
        "best_wager": best.wager,
        "wagers": [one._asdict() for one in steps],
    }
    return Odds(lines, figures, lambda: _wager_grid(steps, best))


def _wager_grid(steps: tuple[Step, ...], best: Step) -> Grid:
    first = max(0, best.wager - _STEPS_SHOWN // 2)
    rows = [
        [
            str(step.wager),
            percent(step.chance),
            percent(steps[0].chance - step.chance),
            f"{float(step.mean_advantage):.2f}",
            *([] if step.then is None else [percent(step.then)]),
        ]
        for step in steps[first : best.wager + _STEPS_SHOWN // 2]
    ]
    heading = ["Wager", "succeeds", "risks", "Advantage", "second roll"]
    mark = "most Advantage" if best.then is None else "best"
    return Grid(heading[: len(rows[0])], rows, best.wager - first, mark)


@question("A Wager", "odds wager 5D --difficulty 1")
def wager(
    pool: TypedPool, *, difficulty: Needed, free_wagers: PlacedAfter = 0, cap: Cap = DIE_CAP
) -> Odds:
    """What each size of Wager risks and gains."""
    return of_wager(read_vangogh(pool, read_cap(cap)), Stakes(difficulty, 0, free_wagers), None)


@question("A Detailed challenge", "odds detailed 5D --difficulty 1 --then 3D --then-difficulty 4")
def detailed(
    pool: TypedPool,
    *,
    difficulty: Needed,
    then: Annotated[str, About("The pool of the resolving roll.", "pool")],
    then_difficulty: Annotated[int, About("Its difficulty.")],
    wager: Annotated[int, About("The Wager on the setup.")] = 0,
    free_wagers: PlacedAfter = 0,
    assist: Assist = False,
    cap: Cap = DIE_CAP,
) -> Odds:
    """A setup and a resolving roll, and the best Wager on the setup."""
    most = read_cap(cap)
    resolving = Then(read_vangogh(then, most), Stakes(then_difficulty), assist)
    odds = of_wager(read_vangogh(pool, most), Stakes(difficulty, wager, free_wagers), resolving)
    odds.assumes = "All of the setup's Advantage goes on the second roll."
    return odds
