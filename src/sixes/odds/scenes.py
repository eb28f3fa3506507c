"""Questions about a whole scene, as they are typed."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from sixes import limits
from sixes.fields import About
from sixes.odds import outlook
from sixes.odds.answer import Odds
from sixes.odds.combat import Fight, Tactics
from sixes.odds.extended import Repair, gains
from sixes.odds.forecast import Floats
from sixes.odds.pursuit import Runner
from sixes.odds.question import Cap, Seed, question
from sixes.pools.notation import read_cap, read_distance, read_vangogh, read_vital
from sixes.pools.vangogh import DIE_CAP
from sixes.refusal import Illegal, Unreadable
from sixes.text import numbered, quoted
from sixes.vangogh.challenges import Building, Maintenance, Opposed, Side
from sixes.vital.character import Character
from sixes.vital.chase import FARTHEST_START
from sixes.vital.pace import FARTHEST
from sixes.vital.sheet import read_character

Team: TypeAlias = Annotated[Sequence[str], About("The pool of each who rolls, such as 3D.", "pool")]
Difficulty: TypeAlias = Annotated[int | None, About("A roll below this adds nothing.")]
Party: TypeAlias = Annotated[
    Sequence[str], About("A sheet or a stat line, for each of the party.", "sheet")
]
Aim: TypeAlias = Annotated[Tactics, About("Attack the first enemy who stands, or one at random.")]
_TALLY = limits.MAINTENANCE_GOAL


def _each(pools: Sequence[str]) -> list[str]:
    pools = [pool for text in pools for pool in text.split(",") if pool.strip()]
    limits.within(len(pools), 1, limits.FORECAST_POOLS, "The pools in a forecast")
    return pools


def team_gain(pools: Sequence[str], difficulty: int | None, cap: str | int) -> Floats:
    return gains([read_vangogh(pool, read_cap(cap)) for pool in _each(pools)], difficulty)


@question("odds building 3D 2D --goal 20")
def building(
    pools: Team,
    *,
    goal: Annotated[int, About("The successes that win it.", low=1, high=limits.BUILDING_GOAL)],
    difficulty: Difficulty = None,
    cap: Cap = DIE_CAP,
) -> Odds:
    """How long a Building challenge takes."""
    return outlook.building(team_gain(pools, difficulty, cap), goal)


@question("odds maintenance 3D --challenge 2D --start 5 --goal 10")
def maintenance(
    pools: Team,
    *,
    challenge: Annotated[str, About("The Challenge dice, 1D to 5D.", "pool")],
    start: Annotated[int, About("The tally that it starts with.", high=_TALLY)] = 0,
    goal: Annotated[int | None, About("The successes that win it.", low=1, high=_TALLY)] = None,
    max: Annotated[
        int | None, About("The highest that the tally goes.", low=1, high=_TALLY)
    ] = None,
    difficulty: Difficulty = None,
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
        raise Illegal("A repair needs both its pool and --per-die. Give both.")
    rating = read_vangogh(challenge).dice
    upkeep = Maintenance(rating=rating, tally=start, goal=goal, maximum=max, loses=not no_loss)
    upkeep.check_start()
    repairs = [Repair(Building(per_die=per_die), team_gain(repair, None, cap))] if repair else []
    return outlook.maintenance(upkeep, team_gain(pools, difficulty, cap), repairs, seed)


@question("odds opposed 4D 3D --goal 5")
def opposed(
    pools: Annotated[Sequence[str], About("The pool of each side.", "pool")],
    *,
    goal: Annotated[int, About("The successes that win it.", low=1, high=limits.OPPOSED_GOAL)],
    lead: Annotated[int, About("The first side's lead.", high=limits.OPPOSED_GOAL)] = 0,
    tug_of_war: Annotated[bool, About("Net successes first erase the rival's tally.")] = False,
    difficulty: Difficulty = None,
    cap: Cap = DIE_CAP,
    seed: Seed = None,
) -> Odds:
    """Each side's chance in an Opposed challenge."""
    pools = _each(pools)
    if len(pools) < 2:
        raise Illegal("An Opposed challenge needs two sides or more. Give a pool for each.")
    sides = tuple(
        Side(f"side {n} ({read_vangogh(p)})", lead * (n == 1)) for n, p in enumerate(pools, 1)
    )
    contest = Opposed(goal=goal, sides=sides, tug_of_war=tug_of_war)
    contest.check_start()
    return outlook.opposed(contest, [team_gain([pool], difficulty, cap) for pool in pools], seed)


def _runners(typed: Sequence[str], farthest: int) -> list[Runner]:
    runners = []
    for text in _each(typed):
        pool, distance = read_distance(text)
        if distance is None:
            raise Unreadable(f"{quoted(text)} has no distance. Write it as 2d6@3.")
        runners.append(
            Runner(read_vital(pool), limits.within(distance, 1, farthest, "A starting distance"))
        )
    return runners


@question("odds chase --target 2d6 3d6@3 2d6-1@2")
def chase(
    chasers: Annotated[Sequence[str], About("Each chaser's pool and distance: 3d6@3.", "pool")],
    *,
    target: Annotated[Sequence[str], About("The pool of one who flees.", "pool")],
    lowest: Annotated[bool, About("Several targets go at the pace of the slowest.")] = False,
    seed: Seed = None,
) -> Odds:
    """The chance that a chase ends in contact."""
    targets = list(map(read_vital, _each(target)))
    return outlook.chase(targets, lowest, _runners(chasers, FARTHEST_START), seed)


@question("odds race 2d6@6 3d6@6 --tn 4")
def race(
    racers: Annotated[Sequence[str], About("Each racer's pool and distance: 2d6@6.", "pool")],
    *,
    tn: Annotated[int, About("The race TN.")],
    seed: Seed = None,
) -> Odds:
    """Each racer's chance to win."""
    runners = _runners(racers, FARTHEST)
    names = [f"racer {n} ({pool}@{distance})" for n, (pool, distance) in enumerate(runners, 1)]
    return outlook.race(runners, names, tn, seed)


def read_fighters(sheets: Sequence[str], others: int = 0) -> list[Character]:
    limits.at_most(len(sheets) + others, limits.FORECAST_POOLS, "fighters in a forecast")
    read = {sheet: read_character(sheet) for sheet in set(sheets)}
    return [read[sheet] for sheet in sheets]


@question("odds fight --party jo.toml --foe 'VCs 2d6, Attack 3d6, Defense 1d6, Health 2' --count 2")
def fight(
    *,
    party: Party,
    foe: Annotated[Sequence[str], About("A sheet or a stat line, for each foe.", "sheet")],
    count: Annotated[int, About("How many of each foe.", low=1, high=limits.FORECAST_POOLS)] = 1,
    tactics: Aim = "focus",
    seed: Seed = None,
) -> Odds:
    """The chance to win a fight, its length, and who goes down."""
    foes = read_fighters([sheet for sheet in foe for _ in range(count)], len(party))
    friends = read_fighters(party)
    names: list[str] = []
    for friend in friends:
        names += numbered(friend.name, names)
    return outlook.fight(Fight.between(friends, foes, tactics), names, seed)
