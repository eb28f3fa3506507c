"""Questions about a whole fight, chase or race, as they are typed."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from sixes import limits
from sixes.fields import About
from sixes.games.vital.house_rules import AS_WRITTEN
from sixes.games.vital.odds import answers
from sixes.games.vital.odds.chase_and_race import Runner
from sixes.games.vital.odds.fight import Aim, Fight
from sixes.games.vital.pasted import LINKS_EXAMPLE, read_all
from sixes.games.vital.pool import read_vital
from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.chase import FARTHEST_START
from sixes.games.vital.rules.distances import FARTHEST, read_distance
from sixes.odds.answer import Odds
from sixes.odds.question import Seed, each_pool, question
from sixes.refusal import Unreadable
from sixes.text import numbered, quoted

Party: TypeAlias = Annotated[
    Sequence[str], About("A sheet or a stat line, for each of the party.", "sheet")
]


def _runners(typed: Sequence[str], farthest: int) -> list[Runner]:
    runners = []
    for text in each_pool(typed):
        pool, distance = read_distance(text)
        if distance is None:
            raise Unreadable(f"{quoted(text)} has no distance. Write it as 2d6@3.")
        runners.append(
            Runner(read_vital(pool), limits.within(distance, 1, farthest, "A starting distance"))
        )
    return runners


@question("A chase", "odds chase --target 2d6 3d6@3 2d6-1@2")
def chase(
    chasers: Annotated[Sequence[str], About("Each chaser's pool and distance: 3d6@3.", "pool")],
    *,
    target: Annotated[Sequence[str], About("The pool of one who flees.", "pool")],
    lowest: Annotated[bool, About("Several targets go at the pace of the slowest.")] = False,
    seed: Seed = None,
) -> Odds:
    """The chance that a chase ends in contact."""
    targets = list(map(read_vital, each_pool(target)))
    return answers.chase(targets, lowest, _runners(chasers, FARTHEST_START), seed)


@question("A race", "odds race 2d6@6 3d6@6 --tn 4")
def race(
    racers: Annotated[Sequence[str], About("Each racer's pool and distance: 2d6@6.", "pool")],
    *,
    tn: Annotated[int, About("The race TN.")],
    seed: Seed = None,
) -> Odds:
    """Each racer's chance to win."""
    runners = _runners(racers, FARTHEST)
    names = [f"racer {n} ({r.pool}@{r.distance})" for n, r in enumerate(runners, 1)]
    return answers.race(runners, names, tn, seed)


def read_fighters(sheets: Sequence[str], others: int = 0) -> list[Character]:
    limits.at_most(len(sheets) + others, limits.FORECAST_POOLS, "fighters in a forecast")
    read = {sheet: read_all(sheet) for sheet in set(sheets)}
    fighters = [character for sheet in sheets for character in read[sheet]]
    limits.at_most(len(fighters) + others, limits.FORECAST_POOLS, "fighters in a forecast")
    if unlinked := next((one for one in fighters if one.links_open), None):
        raise Unreadable(f"{unlinked.name} has no links yet. Add a line such as: {LINKS_EXAMPLE}")
    return fighters


@question(
    "A fight",
    "odds fight --party jo.toml --foe 'VCs 2d6, Attack 3d6, Defense 1d6, Health 2' --count 2",
)
def fight(
    *,
    party: Party,
    foe: Annotated[Sequence[str], About("A sheet or a stat line, for each foe.", "sheet")],
    count: Annotated[int, About("How many of each foe.", low=1, high=limits.FORECAST_POOLS)] = 1,
    tactics: Aim = "focus",
    seed: Seed = None,
) -> Odds:
    """The chance to win a fight, its length, and who goes down."""
    friends = read_fighters(party)
    foes = read_fighters([sheet for sheet in foe for _ in range(count)], len(friends))
    names: list[str] = []
    for friend in friends:
        names += numbered(friend.name, names)
    return answers.fight(Fight.between(friends, foes, tactics, AS_WRITTEN), names, seed)
