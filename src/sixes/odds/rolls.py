"""Questions about one roll, or a pair of them. All are answered in fractions or tables."""

import math
import re
from fractions import Fraction
from typing import Annotated, TypeAlias

from sixes import limits
from sixes.fields import About
from sixes.odds import exploding, successes
from sixes.odds.answer import (
    ALWAYS,
    Chance,
    Grid,
    Odds,
    bucketed,
    headline,
    percent,
    written,
)
from sixes.odds.question import Cap, question
from sixes.odds.successes import Step, Then
from sixes.pools import vangogh, vital
from sixes.pools.notation import MINUS_SIGNS, read_cap, read_pool, read_vangogh, read_vital
from sixes.pools.rolling import check_vital, staked
from sixes.pools.vangogh import DIE_CAP, Stakes
from sixes.refusal import Illegal, Unreadable
from sixes.story import Line, aside
from sixes.text import quoted

VanGoghPool: TypeAlias = Annotated[str, About("The pool, such as 5D.", "pool")]
Difficulty: TypeAlias = Annotated[int, About("The successes needed.")]
FreeWagers: TypeAlias = Annotated[int, About("Wagers placed after the roll.")]
Assist: TypeAlias = Annotated[bool, About("A failed setup does not stop the second roll.")]
_STEPS_SHOWN = 12
_USUAL_TNS = "2-10"


def _fraction(chance: Chance) -> Line:
    text = written(chance) or ""
    return aside(text if len(text) < 25 and chance not in (0, 1) else "")


@question("odds 3d6-1 --tn 5")
def roll(
    pool: Annotated[str, About("The pool, such as 3d6-1 or 5D.", "pool")],
    *,
    tn: Annotated[int | None, About("VitalRPG: the target number.")] = None,
    vs: Annotated[str, About("VitalRPG: the pool that reacts.", "pool")] = "",
    difficulty: Annotated[int | None, About("Van Gogh: the successes needed.")] = None,
    wager: Annotated[int | None, About("Van Gogh: raise the difficulty by this.")] = None,
    free_wagers: Annotated[int | None, About("Van Gogh: Wagers placed after the roll.")] = None,
    cap: Annotated[str | int | None, About("Van Gogh: the Die Cap, or none.")] = None,
) -> Odds:
    """The chance of one roll, or its whole distribution."""
    read = read_pool(pool)
    if isinstance(read, vital.Pool):
        check_vital(read, tn, difficulty, wager, free_wagers, cap)
        return of_opposed(read, read_vital(vs), tn) if vs else of_pool(read, tn)
    if vs:
        raise Illegal(
            f"{read} is a Van Gogh pool, which takes a difficulty. For a contest, see: odds opposed"
        )
    return of_successes(*staked(read, tn, difficulty, wager, free_wagers, cap))


def of_pool(pool: vital.Pool, tn: int | None) -> Odds:
    if tn is not None:
        chance = exploding.meets_exactly(pool, tn)
        line = (*headline(chance, f"that {pool} meets TN {tn}"), *_fraction(chance))
        return Odds([line], {"chance": chance})
    results = exploding.results(pool)
    mean = math.fsum(result * chance for result, chance in enumerate(results))
    figures = {"mean": mean, "distribution": results}
    return Odds(
        [(f"{pool} gives {mean:.2f} on average.",)], figures, lambda: bucketed("Result", results)
    )


def of_opposed(actor: vital.Pool, target: vital.Pool, tn: int | None) -> Odds:
    chance = exploding.beats_exactly(actor, target, tn or 0)
    first = "" if tn is None else f"meets TN {tn} and "
    line = (*headline(chance, f"that {actor} {first}beats {target}"), *_fraction(chance))
    return Odds([line], {"chance": chance})


def of_successes(pool: vangogh.Pool, stakes: Stakes) -> Odds:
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


def _tell_step(pool: vangogh.Pool, stakes: Stakes, step: Step) -> list[Line]:
    wagered = f" with a Wager of {stakes.wager}" if stakes.wager else ""
    meets = headline(step.chance, f"that {pool} meets difficulty {stakes.difficulty}{wagered}")
    return [
        (*meets, *_fraction(step.chance)),
        (f"It earns {float(step.mean_advantage):.2f} Advantage on average.",),
    ]


def of_wager(pool: vangogh.Pool, stakes: Stakes, then: Then | None) -> Odds:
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


@question("odds wager 5D --difficulty 1")
def wager(
    pool: VanGoghPool, *, difficulty: Difficulty, free_wagers: FreeWagers = 0, cap: Cap = DIE_CAP
) -> Odds:
    """What each size of Wager risks and gains."""
    return of_wager(read_vangogh(pool, read_cap(cap)), Stakes(difficulty, 0, free_wagers), None)


@question("odds detailed 5D --difficulty 1 --then 3D --then-difficulty 4")
def detailed(
    pool: VanGoghPool,
    *,
    difficulty: Difficulty,
    then: Annotated[str, About("The pool of the resolving roll.", "pool")],
    then_difficulty: Annotated[int, About("Its difficulty.")],
    wager: Annotated[int, About("The Wager on the setup.")] = 0,
    free_wagers: FreeWagers = 0,
    assist: Assist = False,
    cap: Cap = DIE_CAP,
) -> Odds:
    """A setup and a resolving roll, and the best Wager on the setup."""
    most = read_cap(cap)
    resolving = Then(read_vangogh(then, most), Stakes(then_difficulty), assist)
    odds = of_wager(read_vangogh(pool, most), Stakes(difficulty, wager, free_wagers), resolving)
    odds.assumes = "All of the setup's Advantage goes on the second roll."
    return odds


def _span(text: str, high: int, what: str) -> range:
    found = re.fullmatch(rf"([0-9]{{1,9}})(?: ?(?:[{MINUS_SIGNS}]|\.\.|to) ?([0-9]{{1,9}}))?", text)
    if not found:
        raise Unreadable(f"{quoted(text)} is not a range. Write it as 2-10.")
    ends = [limits.within(int(end), 1, high, what) for end in (found[1], found[2] or found[1])]
    return range(min(ends), max(ends) + 1)


def _rounded_down(chance: Chance) -> str:
    if isinstance(chance, Fraction):
        return "100"
    return str(min(99, math.floor(chance * 100 + 1e-9)) or "<1")


@question("odds table --dice 1-8 --tn 2-12")
def table(
    *,
    dice: Annotated[str, About("The sizes of pool.")] = "1-5",
    tn: Annotated[str, About("The target numbers.")] = _USUAL_TNS,
    vs: Annotated[str, About("The sizes of pool that react, for the opposed table.")] = "",
) -> Odds:
    """VitalRPG's table of TNs, or of opposed rolls, for any range."""
    sizes = _span(dice, limits.DICE, "The dice in a pool")
    rows: list[list[Chance]]
    if vs and tn != _USUAL_TNS:
        raise Illegal("A table is of TNs or of opposed rolls. Give one of the two.")
    if vs:
        against, label = _span(vs, limits.DICE, "The dice in a pool"), "vs {}d6"
        actors = list(map(vital.Pool, sizes))
        rows = [
            [exploding.beats(actor, target) for actor in actors]
            for target in map(vital.Pool, against)
        ]
    else:
        against, label = _span(tn, limits.NUMBER, "A TN"), "TN {}"
        rows = list(
            map(list, zip(*exploding.tn_table(sizes[-1], against)[sizes[0] - 1 :], strict=True))
        )
        if against[0] == 1:
            rows[0] = [ALWAYS] * len(sizes)

    def grid() -> Grid:
        cells = [
            [label.format(key), *map(_rounded_down, row)]
            for key, row in zip(against, rows, strict=True)
        ]
        return Grid(["", *(f"{size}d6" for size in sizes)], cells)

    line = (
        "The chance to " + ("land an effect" if vs else "succeed") + ", in percent, rounded down.",
    )
    return Odds(
        [line], {"dice": list(sizes), "vs" if vs else "tn": list(against), "table": rows}, grid
    )
