"""Planning a Building challenge: which goal makes it last as long as is wanted."""

from typing import Annotated

import numpy as np

from sixes import limits
from sixes.fields import About
from sixes.games.vangogh.odds import extended
from sixes.games.vangogh.odds.answers import SAME_POOLS
from sixes.games.vangogh.odds.scenes import Team, Threshold, team_gain
from sixes.games.vangogh.pool import DIE_CAP, Cap
from sixes.odds.answer import Odds, amount
from sixes.odds.question import question
from sixes.story import Toned


@question("Plan: which goal?", "plan goal 3D 2D --intervals 6")
def plan_goal(
    pools: Team,
    *,
    intervals: Annotated[
        int, About("How long it should last, on average.", low=1, high=limits.BUILDING_GOAL)
    ],
    difficulty: Threshold = None,
    cap: Cap = DIE_CAP,
) -> Odds:
    """The goal that makes a Building challenge last so long."""
    gain = team_gain(pools, difficulty, cap)
    if len(gain) == 1:
        return Odds(
            [("No goal can be reached: no roll can add to the tally.",)],
            {"goal": None, "mean_rounds": None},
        )
    means = extended.visits(gain, limits.BUILDING_GOAL).cumsum()
    # Of goals that last equally long, or as near as floats can tell, take the highest.
    goal = len(means) - int(np.abs(means - intervals).round(9)[::-1].argmin())
    limit = " That is the highest goal there can be." if goal == limits.BUILDING_GOAL else ""
    line = (
        Toned(f"A goal of {goal:,}", "strong"),
        f" comes nearest to {amount(intervals)} intervals.{limit}",
    )
    return extended.building(gain, goal).odds([line], {"goal": goal}, "intervals", SAME_POOLS)
