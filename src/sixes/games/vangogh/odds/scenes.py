"""Questions about a whole Extended challenge, as they are typed."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from sixes import limits
from sixes.fields import About
from sixes.games.vangogh.odds import answers
from sixes.games.vangogh.odds.extended import Repair, gains
from sixes.games.vangogh.pool import DIE_CAP, Cap, read_cap, read_vangogh
from sixes.games.vangogh.rules.challenges import Building, Maintenance, Opposed, Side
from sixes.odds.answer import Odds
from sixes.odds.forecast import Floats
from sixes.odds.question import Seed, each_pool, question
from sixes.refusal import Illegal, WayOut

Team: TypeAlias = Annotated[Sequence[str], About("The pool of each who rolls, such as 3D.", "pool")]
Threshold: TypeAlias = Annotated[int | None, About("A roll below this adds nothing.")]
_TALLY = limits.MAINTENANCE_GOAL


def team_gain(pools: Sequence[str], difficulty: int | None, cap: str | int) -> Floats:
    return gains([read_vangogh(pool, read_cap(cap)) for pool in each_pool(pools)], difficulty)


@question("A Building challenge", "odds building 3D 2D --goal 20")
def building(
    pools: Team,
    *,
    goal: Annotated[int, About("The successes that win it.", low=1, high=limits.BUILDING_GOAL)],
    difficulty: Threshold = None,
    cap: Cap = DIE_CAP,
) -> Odds:
    """How long a Building challenge takes."""
    return answers.building(team_gain(pools, difficulty, cap), goal)


@question("A Maintenance challenge", "odds maintenance 3D --challenge 2D --start 5 --goal 10")
def maintenance(
    pools: Team,
    *,
    challenge: Annotated[str, About("The Challenge dice, 1D to 5D.", "pool")],
    start: Annotated[int, About("The tally that it starts with.", high=_TALLY)] = 0,
    goal: Annotated[int | None, About("The successes that win it.", low=1, high=_TALLY)] = None,
    max: Annotated[
        int | None, About("The highest that the tally goes.", low=1, high=_TALLY)
    ] = None,
    difficulty: Threshold = None,
    no_loss: Annotated[bool, About("At 0 the tally just stops.")] = False,
    repair: Annotated[Sequence[str], About("The pool of one who wears it down.", "pool")] = (),
    per_die: Annotated[
        int | None,
        About("The repair's successes that remove 1D.", low=1, high=limits.BUILDING_GOAL),
    ] = None,
    cap: Cap = DIE_CAP,
    seed: Seed = None,
) -> Odds:
    """The chance of a Maintenance challenge, with a repair or without."""
    if bool(repair) != bool(per_die):
        missing = "per-die" if repair else "repair"
        raise Illegal(
            "A repair needs both its pool and its successes per die.",
            WayOut("Give the other", option=missing),
        )
    rating = read_vangogh(challenge).dice
    upkeep = Maintenance(rating=rating, tally=start, goal=goal, maximum=max, loses=not no_loss)
    upkeep.check_start()
    repairs = [Repair(Building(per_die=per_die), team_gain(repair, None, cap))] if repair else []
    return answers.maintenance(upkeep, team_gain(pools, difficulty, cap), repairs, seed)


@question("An Opposed challenge", "odds opposed 4D 3D --goal 5")
def opposed(
    pools: Annotated[Sequence[str], About("The pool of each side.", "pool")],
    *,
    goal: Annotated[int, About("The successes that win it.", low=1, high=limits.OPPOSED_GOAL)],
    lead: Annotated[int, About("The first side's lead.", high=limits.OPPOSED_GOAL)] = 0,
    tug_of_war: Annotated[bool, About("Net successes first erase the rival's tally.")] = False,
    difficulty: Threshold = None,
    cap: Cap = DIE_CAP,
    seed: Seed = None,
) -> Odds:
    """Each side's chance in an Opposed challenge."""
    pools = each_pool(pools)
    if len(pools) < 2:
        raise Illegal("An Opposed challenge needs two sides or more. Give a pool for each.")
    sides = tuple(
        Side(f"side {n} ({read_vangogh(p)})", lead if n == 1 else 0) for n, p in enumerate(pools, 1)
    )
    contest = Opposed(goal=goal, sides=sides, tug_of_war=tug_of_war)
    contest.check_start()
    return answers.opposed(contest, [team_gain([pool], difficulty, cap) for pool in pools], seed)
